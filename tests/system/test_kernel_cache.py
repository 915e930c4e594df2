"""Whatever happens to the cache, a kernel still runs and gives the right result."""

import errno
import os
import runpy
import subprocess
import sys

import pytest

from optimal.base import kernel_cache

SOURCE = """
import numba
from optimal.base.kernel_cache import keep_compiled

def add(x):
    return x + {step}

add, other_build = keep_compiled(numba.njit(add)), keep_compiled(numba.njit(add), "checked")
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("OPTIMAL_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def run(tmp_path, folder):
    """Load the kernel afresh, as a new process would. Gives its result, and whether it had to be compiled."""

    def run(argument=1, step=1, name="add"):
        (tmp_path / "tiny.py").write_text(SOURCE.format(step=step))
        kernel_cache._sources_digest.cache_clear()
        kernel = runpy.run_path(str(tmp_path / "tiny.py"), run_name=__name__)[name]
        return kernel(argument), bool(kernel.stats.cache_misses)

    return run


def test_each_signature_build_and_source_has_its_own_code(run):
    for compiles in True, False:
        assert run() == (2, compiles)
        assert run(0.5) == (1.5, compiles)
        assert run(name="other_build") == (2, compiles)
        assert run(step=2) == (3, compiles)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: bytes(len(data)),
        lambda data: data[:500] + bytes(byte ^ 255 for byte in data[500:564]) + data[564:],
    ],
    ids=["empty", "cut", "zeros", "flipped"],
)
def test_a_damaged_file_is_compiled_again_and_replaced(run, folder, damage):
    run()
    [file] = folder.glob("*/*")
    file.write_bytes(damage(file.read_bytes()))
    assert [run(), run()] == [(2, True), (2, False)]


def test_one_kernel_cannot_pass_for_another(run, folder):
    run(), run(step=2)
    first, second = folder.glob("*/*")
    contents = first.read_bytes(), second.read_bytes()
    first.write_bytes(contents[1])
    second.write_bytes(contents[0])
    assert [run(), run(step=2)] == [(2, True), (3, True)]


def test_a_full_disk_is_mentioned_once_and_leaves_nothing(run, folder, monkeypatch, caplog):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert [run(), run()] == [(2, True), (2, True)]
    [message] = caplog.messages
    assert "no space left" in message
    assert "OPTIMAL_CACHE_DIR" in message
    assert list(folder.glob("*/*")) == []
    assert [run(), run()] == [(2, True), (2, False)]


def test_a_file_in_the_way_of_the_folder(run, folder, caplog):
    folder.touch()
    assert run() == (2, True)
    assert "OPTIMAL_CACHE_DIR" in caplog.text


def test_the_checker_uses_this_cache_without_the_engine(folder):
    code = (
        "import sys; from optimal.audit.proof import refutes;"
        "print(refutes._cache._folder.parent, any(name.startswith('optimal.engine') for name in sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == f"{folder} False"
