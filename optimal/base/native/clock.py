"""The clock of every time limit. It stands still while kernels load, so a first run answers like any other."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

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
def stopped() -> Iterator[None]:
    _hold(+1)
    try:
        yield
    finally:
        _hold(-1)
