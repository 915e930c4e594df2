"""The clock of every time limit. It stands still while kernels load, so a first run answers like any other."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

_lock = threading.Lock()
_holds = 0  # How many loads are under way.
_stopped_at = 0.0
_lost = 0.0  # The seconds that it has stood still.


def now() -> float:
    with _lock:
        return (_stopped_at if _holds else time.monotonic()) - _lost


def _hold(change: int) -> None:
    global _holds, _stopped_at, _lost
    with _lock:
        if _holds == 0:
            _stopped_at = time.monotonic()
        _holds += change
        if _holds == 0:
            _lost += time.monotonic() - _stopped_at


@contextmanager
def loading_kernels() -> Iterator[None]:
    """Import the engine within this block. From then on the clock also stops by itself whenever Numba compiles."""
    _hold(+1)
    try:
        _follow_the_compiler()
        yield
    finally:
        _hold(-1)


@cache
def _follow_the_compiler() -> None:
    from numba.core import event

    class CompilerWatch(event.Listener):  # type: ignore[misc]
        """Numba holds this lock to read a cached kernel as well."""

        depth = threading.local()

        def on_start(self, _: Any) -> None:
            self.depth.value = getattr(self.depth, "value", 0) + 1
            _hold(+1)

        def on_end(self, _: Any) -> None:
            if getattr(self.depth, "value", 0):  # Otherwise the lock was taken before this watch began.
                self.depth.value -= 1
                _hold(-1)

    event.register("numba:compiler_lock", CompilerWatch())
