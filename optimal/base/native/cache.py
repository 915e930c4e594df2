"""Machine code, kept between runs and loaded by llvmlite: it needs no Numba, no linker and no C compiler.

A file's name covers the sources, the processor and the kernel's arguments, and its checksum covers its name. Whatever
is missing or fails that check is compiled again.
"""

import hashlib
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import llvmlite
import llvmlite.binding as llvm
import platformdirs

from optimal.base.errors import InputError, notice
from optimal.base.files import atomic_write, file_name
from optimal.base.native import clock

_CHECKSUM_BYTES = hashlib.sha256().digest_size
_loading = threading.RLock()
_addresses: dict[str, int] = {}


class Code(NamedTuple):
    object_file: bytes
    calls: list[str]  # The symbols of other kernels.


@cache
def processor() -> tuple[str, str]:
    """Its name and its features. On some systems LLVM cannot list those."""
    with suppress(RuntimeError):
        return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    return llvm.get_host_cpu_name(), ""


def host() -> Any:
    """LLVM's target machine for this computer."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    reloc = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(*processor(), opt=3, reloc=reloc, jit=True)


@cache
def sources_digest(packages: tuple[Path, ...]) -> str:
    """A hash of every source file in these packages, and in this one."""
    digest = hashlib.sha256()
    for package in Path(__file__).parent, *packages:
        for source in sorted(package.rglob("*.py")):
            digest.update(source.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


def symbol(name: str, packages: tuple[Path, ...], details: object) -> str:
    """What a kernel's code is called. It is also its file's path in the cache."""
    key = repr((details, llvm.get_process_triple(), processor(), llvmlite.__version__))
    folder = f"{packages[0].name}-{sources_digest(packages)}"
    return f"{folder}/{name}-{hashlib.sha256(key.encode()).hexdigest()[:16]}"


def address_of(symbol: str, compile_it: Callable[[], Code]) -> int:
    """Where a kernel's code is in memory, once it has been loaded or compiled."""
    with _loading, clock.stopped():
        if not _load(symbol):
            _say_once("Compiling the kernels, which can take 20 seconds or more. Later runs reuse them.")
            with _one_compiler(symbol):
                if not _load(symbol):
                    code = compile_it()
                    _store(symbol, code)
                    _link(symbol, code)
        return _addresses[symbol]


def _folder() -> str:
    return os.path.expanduser(os.environ.get("OPTIMAL_CACHE_DIR") or platformdirs.user_cache_dir("optimal"))  # noqa: PTH111


def _checksum(symbol: str, content: bytes) -> bytes:
    return hashlib.sha256(symbol.encode() + content).digest()


def _load(symbol: str) -> bool:
    """Load a kernel from the cache, with those that it calls, if all are there and whole."""
    with suppress(OSError):
        if symbol not in _addresses:
            stored = Path(_folder(), f"{symbol}.kernel").read_bytes()
            checksum, content = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            calls, _, object_file = content.partition(b"\n")
            if checksum == _checksum(symbol, content) and all(map(_load, calls.decode().split())):
                _link(symbol, Code(object_file, []))
    return symbol in _addresses


def _store(symbol: str, code: Code) -> None:
    content = " ".join(code.calls).encode() + b"\n" + code.object_file
    try:
        with atomic_write(Path(_folder(), f"{symbol}.kernel")) as file:
            file.write(_checksum(symbol, content) + content)
    except InputError as error:
        reason = str(getattr(error.__cause__, "strerror", None) or error).lower()
        _say_once(
            f"Cannot keep the compiled kernels in {file_name(_folder())}: {reason}. "
            "Every run will compile them until that is fixed, or OPTIMAL_CACHE_DIR names another folder."
        )


@cache
def _linker() -> Any:
    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), host())


def _link(symbol: str, code: Code) -> None:
    _linker().add_object_file(llvm.ObjectFileRef.from_data(code.object_file))
    _linker().finalize_object()
    _addresses[symbol] = _linker().get_function_address(symbol)


@contextmanager
def _one_compiler(symbol: str) -> Iterator[None]:
    """Wait while another process compiles this kernel."""
    import filelock

    with ExitStack() as held:
        with suppress(OSError):  # Then nothing can be stored there either.
            held.enter_context(filelock.FileLock(Path(_folder(), f"{symbol}.lock")))
        yield


_say_once = cache(notice)
