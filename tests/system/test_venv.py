"""The scripts clear only an environment that they made. A stand-in for Python keeps this quick and offline."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="The scripts need a POSIX shell.")
PYTHON = """#!/bin/sh
[ "$2" = venv ] || exit 0
for venv; do :; done
case "$*" in *--clear*) rm -rf "$venv"/* ;; esac
mkdir -p "$venv/bin"
cp "$0" "$venv/bin/python"
printf '#!/bin/sh\\necho "$0"\\n' >"$venv/bin/optimal"
chmod +x "$venv/bin/optimal"
"""


@pytest.fixture
def clone(tmp_path):
    clone = tmp_path.resolve() / "clone"
    shutil.copytree(Path(__file__).parents[2] / "scripts", clone / "scripts")
    (clone / "pyproject.toml").touch()
    (tmp_path / "python").write_text(PYTHON)
    (tmp_path / "python").chmod(0o755)
    return clone


def run(clone):
    environment = os.environ | {"PYTHON": str(clone.parent / "python")}
    return subprocess.run([clone / "scripts/run"], env=environment, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("linked", [False, True])
def test_a_users_own_environment_is_left_alone(clone, linked):
    own = clone.parent / "elsewhere" if linked else clone / ".venv"
    own.mkdir()
    (own / "work").touch()
    if linked:  # Even to one that another clone's scripts made.
        (own / ".made").write_text("another clone\n")
        (clone / ".venv").symlink_to(own)
    before = sorted(own.iterdir())
    assert [run(clone).stdout for _ in range(2)] == [f"{clone}/.venv-optimal/bin/optimal\n"] * 2
    assert sorted(own.iterdir()) == before


def test_with_no_name_left_it_stops(clone):
    (clone / ".venv").symlink_to("nowhere")
    (clone / ".venv-optimal").mkdir()
    result = run(clone)
    assert result.returncode == 2
    assert "left alone" in result.stderr


def test_its_own_is_made_again_once_the_clone_has_moved(clone):
    run(clone)
    (clone / ".venv/stale").touch()
    moved = clone.rename(clone.with_name("moved"))
    assert run(moved).stdout == f"{moved}/.venv/bin/optimal\n"
    assert not (moved / ".venv/stale").exists()
