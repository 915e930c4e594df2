"""Whatever happens to the cache, a kernel still runs and gives the right result."""

import errno
import functools
import os
import runpy
import subprocess
import sys
from typing import NamedTuple

import numpy as np
import pytest

from optimal.base.native import cache, compiler
from optimal.base.native.kernels import Kernel, Step

SOURCE = """
from optimal.base.native.kernels import Kernel

def plus(x):
    return x + {step}

add, other_build = Kernel(plus), Kernel(plus, "checked")

@Kernel
def twice(x):
    return add(add(x))

@Kernel
def first(x):
    return x[0]
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("OPTIMAL_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def run(tmp_path, folder, monkeypatch):
    """Load a kernel afresh, as a new process would. Gives its result, and how many kernels had to be compiled."""
    emit, new_linker, compiled = compiler.emit, cache._linker.__wrapped__, []
    monkeypatch.setattr(compiler, "emit", lambda *given: compiled.append(1) or emit(*given))
    cache._say_once.cache_clear()

    def run(argument=1, step=1, name="add"):
        (tmp_path / "tiny.py").write_text(SOURCE.format(step=step))
        cache.sources_digest.cache_clear()
        compiled.clear()
        monkeypatch.setattr(cache, "_addresses", {})
        monkeypatch.setattr(cache, "_linker", functools.cache(new_linker))
        return runpy.run_path(str(tmp_path / "tiny.py"))[name](argument), len(compiled)

    return run


def files(folder):
    return sorted(folder.glob("*/*.kernel"))


def test_each_signature_build_and_source_has_its_own_code(run, tmp_path):
    for compiles in 1, 0:
        assert run() == (2, compiles)
        assert run(name="other_build") == (2, compiles)
        assert run(step=2) == (3, compiles)
        assert run(np.array([258], np.int16), name="first") == (258, compiles)
        assert run(np.array([2], np.uint8), name="first") == (2, compiles)
    (tmp_path / "below").mkdir()
    (tmp_path / "below" / "new.py").write_text("LIMIT = 3")
    assert run() == (2, 1)


def test_another_processor_compiles_its_own_code(run, monkeypatch):
    run()
    monkeypatch.setattr(cache, "processor", lambda: ("generic", ""))
    assert [run(), run()] == [(2, 1), (2, 0)]


def test_a_kernel_that_another_calls_is_compiled_once(run, folder):
    assert [run(), run(name="twice"), run(name="twice")] == [(2, 1), (3, 1), (3, 0)]
    files(folder)[0].unlink()
    assert [run(name="twice")[0], run(name="twice"), run()] == [3, (3, 0), (2, 0)]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: bytes(len(data)),
        lambda data: data[:100] + bytes(byte ^ 255 for byte in data[100:164]) + data[164:],
    ],
    ids=["empty", "cut", "zeros", "flipped"],
)
def test_a_damaged_file_is_compiled_again_and_replaced(run, folder, damage):
    run()
    [file] = files(folder)
    file.write_bytes(damage(file.read_bytes()))
    assert [run(), run()] == [(2, 1), (2, 0)]


def test_one_kernel_cannot_pass_for_another(run, folder):
    run(), run(step=2)
    first, second = files(folder)
    contents = first.read_bytes(), second.read_bytes()
    first.write_bytes(contents[1])
    second.write_bytes(contents[0])
    assert [run(), run(step=2)] == [(2, 1), (3, 1)]


def test_a_full_disk_is_mentioned_once_and_leaves_nothing(run, folder, monkeypatch, caplog):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert [run(), run()] == [(2, 1), (2, 1)]
    [message] = [message for message in caplog.messages if "OPTIMAL_CACHE_DIR" in message]
    assert "no space left" in message
    assert [file for file in folder.glob("*/*") if file.suffix != ".lock"] == []
    assert [run(), run()] == [(2, 1), (2, 0)]


def test_a_file_in_the_way_of_the_folder(run, folder, caplog):
    folder.touch()
    assert run() == (2, 1)
    assert "OPTIMAL_CACHE_DIR" in caplog.text


class Parts(NamedTuple):
    flag: bool
    grid: np.ndarray
    row: int


@Step
def countdown(parts, turns):
    return weigh(parts, turns - 1)


@Kernel
def weigh(parts, turns):
    if turns < 0:
        raise ValueError("too few turns")
    return parts.grid[parts.row, 1] * parts.flag + len(parts.grid) if turns == 1 else 100 + countdown(parts, turns)


def test_arguments_results_and_exceptions_cross_a_recursion():
    parts = Parts(True, np.arange(-6, 0, dtype=np.int16).reshape(3, 2), 2)
    assert weigh(parts, np.int32(3)) == weigh.py_func(parts, 3) == 202
    with pytest.raises(ValueError, match="too few turns"):
        weigh(parts, 0)


def test_a_second_run_imports_no_numba_and_the_checker_no_engine(tmp_path):
    def imports(*arguments):
        code = "import sys, atexit; atexit.register(lambda: print(*sys.modules)); import optimal;" + ";".join(arguments)
        subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path)
        return subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).split()

    game = "optimal.Game(['bumpy', 'dumpy', 'jumpy'])"
    searching = imports(f"optimal.solve({game}, certificate='proof.parquet')")
    checking = imports("assert optimal.verify(certificate='proof.parquet').valid")
    assert {"optimal.engine", "numba"} & set(searching) == {"optimal.engine"}
    assert {"optimal.audit.checker", "optimal.engine", "numba"} & set(checking) == {"optimal.audit.checker"}
