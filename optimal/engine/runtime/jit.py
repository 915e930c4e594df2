"""How kernels are compiled."""

import os
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.extending import register_jitable

from optimal.base.errors import notice
from optimal.base.kernel_cache import keep_compiled
from optimal.engine.runtime.lanes import LANES

Function = TypeVar("Function", bound=Callable[..., Any])

#: The checked build tests every pointer access, and has the search assert its contract. It is several times slower.
CHECKED = os.environ.get("OPTIMAL_CHECKED", "") not in ("", "0")
_BUILD = f"{LANES} lanes{', checked' * CHECKED}"

# Kernels allocate nothing, so they need no reference counts, and they never divide by zero.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL and is cached on disk."""
    return cast(Function, keep_compiled(numba.njit(nogil=True, **_OPTIONS)(function), _BUILD))


def step(function: Function) -> Function:
    """Compile a function that only kernels call."""
    return cast(Function, register_jitable(**_OPTIONS)(function))


def small_step(function: Function) -> Function:
    """A step for an inner loop, which LLVM must inline. A call would pass its vectors through memory."""
    return cast(Function, register_jitable(forceinline=True, **_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """Paste a function into its caller. Cached kernels may recurse only into themselves, so helpers that
    call back are written with this."""
    return cast(Function, numba.njit(inline="always", **_OPTIONS)(function))


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Says once why the program has gone quiet."""

    said = False

    def on_start(self, started: Any) -> None:
        if self.said or not started.data["dispatcher"].py_func.__module__.startswith("optimal.engine"):
            return
        self.said = True
        notice("Compiling the kernels, which can take half a minute. Later runs reuse them.")

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())
