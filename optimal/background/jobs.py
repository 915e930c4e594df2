"""Bounded queues for work that takes long, so that it never holds up a look-up, and can be cancelled."""

import gc
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar

from optimal.base.errors import OptimalError
from optimal.solver.run.budget import Budget, Progress

T = TypeVar("T")

_POLL_SECONDS = 0.02
# A search fills every core, so it gives way to the look-ups and to the screen.
_NICENESS = 5


class QueueFullError(OptimalError):
    """There is no room for another job to wait."""


class NeverBeganError(OptimalError):
    """The job was cancelled while it waited."""


class Job(NamedTuple, Generic[T]):
    """Cancelling the budget stops the work, or takes it out of the queue."""

    future: Future[T]
    budget: Budget


class JobQueue:
    """Runs `width` jobs at once, lets `waiting` more wait, and refuses the rest. None starts before `gate` is set."""

    def __init__(self, width: int, waiting: float, gate: threading.Event | None = None) -> None:
        self._slots, self._capacity, self._gate = threading.Semaphore(width), width + waiting, gate
        self._budgets: set[Budget] = set()
        self._lock = threading.Lock()

    def __len__(self) -> int:
        """The jobs that are running or waiting."""
        return len(self._budgets)

    def submit(
        self,
        work: Callable[[Budget], T],
        seconds: float,
        on_progress: Callable[[Progress], None] | None = None,
    ) -> Job[T]:
        """Queue the work. Its `seconds` count from when it starts."""
        job: Job[T] = Job(Future(), Budget(None, on_progress))
        job.future.set_running_or_notify_cancel()
        with self._lock:
            if len(self._budgets) >= self._capacity:
                raise QueueFullError("The solver is busy with other searches. Try again in a moment.")
            self._budgets.add(job.budget)
        threading.Thread(target=self._run, args=(job, work, seconds), daemon=True).start()
        return job

    def cancel_all(self) -> None:
        for budget in self._budgets.copy():
            budget.cancel()

    def _run(self, job: Job[T], work: Callable[[Budget], T], seconds: float) -> None:
        if sys.platform == "linux":  # Only there is this the thread's own, passed on to the threads that it starts.
            with suppress(OSError):
                os.nice(_NICENESS)
        try:
            result = self._in_turn(job.budget, work, seconds)
        except Exception as error:
            job.future.set_exception(error)
        else:
            job.future.set_result(result)
        gc.collect()  # A search that was cut short can leave its table and memo in a reference cycle.

    def _in_turn(self, budget: Budget, work: Callable[[Budget], T], seconds: float) -> T:
        try:
            while not budget.cancelled:
                is_open = self._gate is None or self._gate.wait(_POLL_SECONDS)
                if is_open and self._slots.acquire(timeout=_POLL_SECONDS):
                    try:
                        return work(budget.at_most(seconds))
                    finally:
                        self._slots.release()
            raise NeverBeganError("The search was stopped before it began. Try again.")
        finally:
            self._budgets.discard(budget)
