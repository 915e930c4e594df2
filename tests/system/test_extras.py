import re
import shlex
import sys
from importlib import metadata
from pathlib import Path

import pytest

from optimal import InputError
from optimal.base import extras

ROOT = Path(__file__).parents[2]


def hint(*modules):
    with pytest.raises(InputError, match="'web' extra") as refused:
        extras.require_extra("web", *modules)
    return shlex.split(str(refused.value).partition("Install it: ")[2])


@pytest.mark.parametrize("has_pip", [True, False])
def test_the_line_installs_the_extras_own_packages_into_this_python(monkeypatch, has_pip):
    monkeypatch.setattr(sys, "executable", "/my files/python")
    monkeypatch.setattr(extras, "_found", lambda module: has_pip and module == "pip")
    words = hint("fastapi")
    installer = [sys.executable, "-m", "pip", "install"] if has_pip else ["uv", "pip", "install", "--python"]
    assert words[:4] == installer
    assert sys.executable in words
    assert [word.partition(">=")[0] for word in words if ">=" in word] == ["fastapi", "uvicorn"]


def test_a_checkout_that_was_never_installed_names_the_modules(monkeypatch):
    monkeypatch.setattr(metadata, "requires", lambda name: metadata.distribution("no-such-package"))
    assert hint("json", "no_such_package.inner")[-2:] == ["json", "no_such_package.inner"]


def test_nothing_says_to_install_this_package_by_a_name_that_no_registry_has():
    files = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("optimal/**/*.py")]
    by_name = re.compile(r"install [^\n`]*?optimal-wordle(?!(\[[\w,]+\])? @)")
    assert [file.name for file in files if by_name.search(file.read_text(encoding="utf-8"))] == []
