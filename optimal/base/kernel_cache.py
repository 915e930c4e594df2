"""Where machine code is kept between runs, for the engine and the checker alike.

Numba's own cache misses edits to a callee in another file, runs whatever a damaged file holds, and fails on a full
disk. Here each kernel and signature has one file with a checksum, and whatever cannot be loaded is compiled again.
"""

import hashlib
import inspect
import os
import pickle
import sys
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
import platformdirs
from numba.core import caching, compiler, serialize

from optimal.base.errors import InputError, notice
from optimal.base.files import atomic_write, file_name

_TOOLS = sys.implementation.cache_tag, getattr(sys, "abiflags", ""), numba.__version__, llvmlite.__version__
_CHECKSUM_BYTES = hashlib.sha256().digest_size


def keep_compiled(dispatcher: Any, build: str = "") -> Any:
    """Cache a `numba.njit` function on disk. Its code may depend only on the sources in its folder, and on `build`."""
    if not numba.config.DISABLE_JIT:
        dispatcher._cache = KernelCache(dispatcher.py_func, build, dispatcher.targetoptions.get("_nrt", True))
    return dispatcher


@cache
def _sources_digest(folder: Path) -> str:
    digest = hashlib.sha256()
    for source in Path(__file__), *sorted(folder.rglob("*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


@cache
def _say_uncached(root: Path, reason: str) -> None:
    notice(
        f"Cannot keep the compiled kernels in {file_name(root)}: {reason}. "
        "Every run will compile them until that is fixed, or OPTIMAL_CACHE_DIR names another folder."
    )


class KernelCache(caching.NullCache):  # type: ignore[misc]
    """One function's files."""

    def __init__(self, function: Any, build: str, counts_references: bool) -> None:
        sources = Path(inspect.getfile(sys.modules[".".join(function.__module__.split(".")[:2])])).parent
        root = os.environ.get("OPTIMAL_CACHE_DIR") or platformdirs.user_cache_dir("optimal")
        self._folder = Path(root) / f"{sources.name}-{_sources_digest(sources)}"
        self._function, self._build, self._counts_references = function, build, counts_references

    def _path(self, signature: Any, codegen: Any) -> Path:
        code = self._function.__module__, self._function.__qualname__, self._function.__code__.co_firstlineno
        key = repr((code, self._build, signature, codegen.magic_tuple(), _TOOLS, np.__version__))
        return self._folder / f"{self._function.__name__}-{hashlib.sha256(key.encode()).hexdigest()[:24]}.kernel"

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Numba's own cache first loads its compiler's tables and its runtime, a sixth of a short job. Code that is
        # compiled already needs no tables, and code that counts no references needs no runtime.
        if self._counts_references:
            context.refresh()
        path = self._path(signature, context.codegen())
        try:
            stored = path.expanduser().read_bytes()
        except (OSError, RuntimeError):
            return None
        checksum, payload = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        if checksum != _checksum(path, payload):
            return None
        return compiler.CompileResult._rebuild(context, *pickle.loads(payload))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        assert not compiled.library.has_dynamic_globals, "An address of this process is no use to the next."
        path, payload = self._path(signature, compiled.codegen), serialize.dumps(compiled._reduce())
        try:
            with atomic_write(path) as file:
                file.write(_checksum(path, payload) + payload)
        except (InputError, RuntimeError) as error:
            _say_uncached(self._folder.parent, str(getattr(error.__cause__, "strerror", None) or error).lower())


def _checksum(path: Path, payload: bytes) -> bytes:
    """It covers the name, so that one kernel's file cannot pass for another's."""
    return hashlib.sha256(f"{path.parent.name}/{path.name}".encode() + payload).digest()
