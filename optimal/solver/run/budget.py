"""How long a search may run, who may cancel it, and who hears of its progress."""

from __future__ import annotations

import copy
import math
import threading
from collections.abc import Callable
from typing import NamedTuple

from optimal.base.errors import InputError
from optimal.base.native import clock

WORK_A_SECOND = 100_000_000  # Most machines do more.


class Progress(NamedTuple):
    """`done` out of `size` of the current stage, with the best first guess so far and its total in units."""

    stage: str
    done: float
    size: float
    best: str | None = None
    total: int | None = None


class Budget:
    """A deadline, `seconds` from now, that any thread can bring forward with `cancel`.

    The time that kernels take to load or compile does not count.
    """

    def __init__(self, seconds: float | None = None, on_progress: Callable[[Progress], None] | None = None) -> None:
        if seconds is not None and not (isinstance(seconds, int | float) and seconds >= 0):
            raise InputError(f"The time limit is {seconds!r}. Give a number of seconds, or none.")
        self._deadline = math.inf if seconds is None else clock.now() + seconds
        self._cancelled = threading.Event()
        self._on_progress = on_progress

    def cancel(self) -> None:
        self._cancelled.set()

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    @property
    def seconds_left(self) -> float:
        return 0.0 if self.cancelled else max(0.0, self._deadline - clock.now())

    @property
    def expired(self) -> bool:
        return self.cancelled or (self.is_limited and clock.now() >= self._deadline)

    @property
    def is_limited(self) -> bool:
        return self._deadline < math.inf

    def work_left(self, most: int) -> int:
        """Roughly how much a task can do in the time left, up to `most`."""
        return int(min(most, self.seconds_left * WORK_A_SECOND))

    def share(self, fraction: float) -> Budget:
        """A part of the time left. It is cancelled along with this budget."""
        return self.at_most(self.seconds_left * fraction) if self.is_limited else self

    def at_most(self, seconds: float) -> Budget:
        """This budget, ending after `seconds` if that is sooner."""
        part = copy.copy(self)
        part._deadline = min(self._deadline, clock.now() + seconds)
        return part

    def unhurried(self) -> Budget:
        """This budget without its deadline, for short steps that every result needs."""
        part = copy.copy(self)
        part._deadline = math.inf
        return part

    def report(self, progress: Progress) -> None:
        if self._on_progress is not None:
            self._on_progress(progress)
