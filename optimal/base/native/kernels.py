"""A *kernel* is compiled code that Python calls, and a *step* is compiled code that only compiled code calls.

A kernel takes ints, contiguous arrays, named tuples of those, and structs. It returns an int or None, allocates
nothing, and runs without the GIL. It may call itself, through steps too, and no other recursion is allowed.
"""

import ctypes
import os
import pickle
import struct
from collections.abc import Callable, Iterable
from functools import cached_property, update_wrapper
from pathlib import Path
from typing import Any

import numpy as np

from optimal.base.native import cache

#: entry(&result, &exception, arguments) is 0, or else it has raised. Every argument is a run of 8-byte words.
_ENTRY = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)
_INTERPRETED = os.environ.get("NUMBA_DISABLE_JIT", "0") != "0"


class Step:
    """Called from Python, it runs as plain Python."""

    def __init__(self, function: Callable[..., Any], *, inline: bool = False) -> None:
        update_wrapper(self, function)
        self.py_func, self.inline = function, inline

    def __call__(self, *arguments: Any) -> Any:
        return self.py_func(*arguments)

    @cached_property
    def _numba_type_(self) -> Any:
        from optimal.base.native import compiler

        return compiler.step_type(self.py_func, self.inline)


class Kernel:
    """Its code may depend only on `build`, and on the sources in its own folder and in the one that it `uses`."""

    def __init__(self, function: Callable[..., Any], build: str = "", uses: Path | None = None) -> None:
        update_wrapper(self, function)
        self.py_func, self._build = function, build
        own = Path(function.__code__.co_filename).parent
        self._packages = (own,) if uses is None else (uses,) if own.is_relative_to(uses) else (own, uses)
        self._returns_nothing = function.__annotations__.get("return", int) in (None, "None")
        self._entries: dict[tuple[str, ...], Callable[..., int]] = {}

    def __call__(self, *arguments: Any) -> Any:
        if _INTERPRETED:
            return self.py_func(*arguments)
        words = [0, 0]
        kinds = tuple([_add_words(argument, words) for argument in arguments])
        if kinds not in self._entries:
            self._entries[kinds] = _ENTRY(self._load(kinds, lambda compiler: compiler.types_of(arguments)))
        block = (ctypes.c_int64 * len(words))(*words)
        start = ctypes.addressof(block)
        if self._entries[kinds](start, start + 8, start + 16):
            raise _exception_at(block[1])
        return None if self._returns_nothing else block[0]

    def symbol(self, kinds: Iterable[object]) -> str:
        """The name of its code, for arguments of these kinds."""
        function = self.py_func
        details = function.__module__, function.__qualname__, [str(kind) for kind in kinds], self._build
        return cache.symbol(function.__name__, self._packages, details)

    def _load(self, kinds: Iterable[object], types: Callable[[Any], Any]) -> int:
        def compile_it() -> cache.Code:
            from optimal.base.native import compiler

            module, called = compiler.translate({symbol: (self, types(compiler))})
            for kernel, signature in called.values():
                kernel._load(signature, lambda _, signature=signature: signature)
            return cache.Code(compiler.emit(module, cache.host(), [symbol]), list(called))

        symbol = self.symbol(kinds)
        return cache.address_of(symbol, compile_it)

    @cached_property
    def _numba_type_(self) -> Any:
        from optimal.base.native import compiler

        return compiler.kernel_type(self)


def _add_words(value: Any, words: list[int]) -> str:
    """Lay a value out as Numba does, and name its kind."""
    if isinstance(value, int | np.integer):
        words.append(int(value))
        return "int64"
    if isinstance(value, np.ndarray):
        assert value.flags.c_contiguous, "A kernel's array must be in one piece."
        words += 0, 0, value.size, value.itemsize, value.ctypes.data, *value.shape, *value.strides
        return f"{value.dtype.str}{value.ndim}"
    if isinstance(value, tuple):
        return f"{type(value).__name__}{[_add_words(member, words) for member in value]}"
    words.append(value._address)
    return str(value._kind)


def _exception_at(address: int) -> BaseException:
    """Numba compiles each `raise` to a constant: where its pickle is, and how long."""
    start, size = struct.unpack("Pi", ctypes.string_at(address, 12))
    kind, arguments, _ = pickle.loads(ctypes.string_at(start, size))
    raised: BaseException = kind(*arguments or ())
    return raised
