"""The decorators of the engine's compiled code. `base/native/kernels.py` says what it may do."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

from optimal.base.native.kernels import Kernel, Step
from optimal.engine.runtime.lanes import LANES

Function = TypeVar("Function", bound=Callable[..., Any])

#: The checked build tests every pointer access, and has the search assert its contract. It is several times slower.
CHECKED = os.environ.get("OPTIMAL_CHECKED", "") not in ("", "0")


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, or that recurses."""
    return cast(Function, Kernel(function, f"{LANES} lanes{', checked' * CHECKED}", uses=Path(__file__).parents[1]))


def step(function: Function) -> Function:
    """Compile a function that only kernels call."""
    return cast(Function, Step(function))


def small_step(function: Function) -> Function:
    """A step for an inner loop, which LLVM must inline. A call would pass its vectors through memory."""
    return cast(Function, Step(function, inline=True))
