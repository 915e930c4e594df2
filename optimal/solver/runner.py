"""The threads of a search, and the engine that they share."""

from __future__ import annotations

import copy
import os
import threading
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from optimal.engine.questions import DEPTH, StoppedError
from optimal.game.errors import InputError
from optimal.game.feedback import fitting
from optimal.game.game import Game
from optimal.game.rules import History, violation
from optimal.solver import clock
from optimal.solver import memory as budgeting
from optimal.solver.budget import Budget
from optimal.solver.trees import TieOrder

if TYPE_CHECKING:
    from optimal.engine.searcher import Searcher

Task = TypeVar("Task")

MAX_THREADS = 1024
_POLL_SECONDS = 0.01
_POLLS_A_TICK = 10
_FEWEST_TO_HINT = 500  # With fewer answers, a sweep is over before hints would pay.


def default_threads() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Runner:
    """Searches the position after `history`. The table covers only the answers and guesses left there."""

    def __init__(
        self,
        game: Game,
        history: History = (),
        *,
        threads: int | None = None,
        memory: int | None = None,
        long_job: bool = False,
    ) -> None:
        self.game, self.history, self.memory = game, tuple(history), memory
        self.threads = _whole_number("threads", default_threads() if threads is None else threads, MAX_THREADS)
        if memory is not None:
            _whole_number("memory", memory, 2**63)
        self.answers, self.guesses = game.remaining(history), _legal_guesses(game, history)
        depth = game.max_depth - len(history)
        if not self.answers or depth < 1:
            raise InputError("There is nothing to search: no answer fits, or no turn is left.")
        if len(self.answers) > budgeting.MAX_ANSWERS:
            size = len(self.answers) * len(self.guesses) // budgeting.MB
            raise InputError(
                f"A search takes at most {budgeting.MAX_ANSWERS:,} answers, and this one has {len(self.answers):,}, "
                f"with a pattern table of {size:,} MB. Use a shorter list."
            )
        scratch = budgeting.ample_scratch(len(self.answers), len(self.guesses), game.length, depth)
        reserve = partial(budgeting.require, memory=memory, to_come=scratch)
        reserve(len(self.answers) * len(self.guesses))

        with clock.loading_kernels():
            from optimal.engine.engine import Engine
            from optimal.engine.searcher import fixed_bytes

        weights = [game.units[answer] for answer in self.answers]
        self.engine = Engine(self.answers, weights, self.guesses, game.mode, reserve)
        self.ties = TieOrder(game, self.engine)
        self.start = self.engine.start(depth)
        table, each = self.engine.patterns.nbytes, fixed_bytes(self.engine, depth)
        left = budgeting.require(table + each, memory)
        self.threads = min(self.threads, 1 + left // (2 * each))  # Tight memory costs threads, not the job.
        left -= (self.threads - 1) * each
        self._shares = budgeting.share_out(
            left, len(self.answers), self.threads, sweeps=long_job, granted=memory is not None
        )
        self.engine.make_memo(self._shares.memo)
        self._stop = np.zeros(1, np.int64)
        self._searchers: list[Searcher] = []
        # Load or compile the kernels here, where Ctrl-C is heard.
        self.searcher().cost(self.engine.start(0), goal=DEPTH)

    def searcher(self, index: int = 0) -> Searcher:
        """One thread's searcher. Outside `run`, the first may be used for questions that take no time."""
        from optimal.engine.searcher import Searcher

        while len(self._searchers) <= index:
            self._searchers.append(Searcher(self.engine, self.start.depth, self._shares.spare, self._stop))
        return self._searchers[index]

    def prepare_sweep(self, budget: Budget) -> None:
        """Before trying every opener for its total: work out the hints that they share."""
        if len(self.answers) >= _FEWEST_TO_HINT and not self.engine.has_hints and not budget.expired:
            self.engine.make_hints(self._shares.hints, lambda jobs: self.run(jobs, lambda _, job: job(), budget))

    def disband(self) -> list[Runner]:
        """A runner of one for each thread, on this engine. They run and stop independently."""
        members = [copy.copy(self) for _ in range(self.threads)]
        for member in members:
            member.threads, member._stop, member._searchers = 1, np.zeros(1, np.int64), []
        return members

    def halt(self) -> None:
        """End the current `run` early, from any thread."""
        self._stop[0] = 1

    def run(
        self,
        tasks: Iterable[Task],
        work: Callable[[Searcher, Task], object],
        budget: Budget,
        tick: Callable[[], None] = lambda: None,
    ) -> bool:
        """Do the tasks, started in order, and say whether all were finished.

        The calling thread only watches: it calls `tick` ten times a second, and stops the others when the
        budget runs out or Ctrl-C arrives.
        """
        if budget.expired:
            return False
        count = min(self.threads, len(tasks)) if isinstance(tasks, list) else self.threads
        queue, lock = iter(tasks), threading.Lock()
        errors: list[BaseException] = []

        def serve(searcher: Searcher, done: threading.Event) -> None:
            try:
                while not self._stop[0]:
                    with lock:
                        taken = list(islice(queue, 1))
                    if not taken:
                        return
                    work(searcher, taken[0])
                raise StoppedError
            except StoppedError:
                errors.append(StoppedError())  # Without the traceback, which would keep the memo alive.
                self.halt()
            except BaseException as error:
                errors.append(error)
                self.halt()
            finally:
                done.set()

        running: list[threading.Event] = []
        try:
            for index in range(count):
                done = threading.Event()
                threading.Thread(target=serve, args=(self.searcher(index), done), daemon=True).start()
                running.append(done)
            self._watch(running, budget, tick)
        finally:
            self.halt()
            for done in running:
                done.wait()
            self._stop[0] = 0
        for error in errors:
            if not isinstance(error, StoppedError):
                raise error
        tick()
        return not errors

    def _watch(self, running: list[threading.Event], budget: Budget, tick: Callable[[], None]) -> None:
        polls = 0
        for done in running:
            while not done.wait(_POLL_SECONDS):
                if budget.expired:
                    self.halt()
                if polls % _POLLS_A_TICK == 0:
                    tick()
                polls += 1


def _whole_number(name: str, value: object, most: int) -> int:
    if not isinstance(value, int) or not 1 <= value <= most:
        raise InputError(f"The value of {name} is {value!r}. Give a whole number from 1 to {most:,}.")
    return value


def _legal_guesses(game: Game, history: History) -> list[str]:
    if game.mode == "normal" or not history:
        return list(game.guesses)
    if game.mode == "strict":
        return fitting(game.guesses, history)
    shown = {
        letter for guess, colours in history for letter, colour in zip(guess, colours, strict=True) if colour != "B"
    }
    return [word for word in game.guesses if shown.issubset(word) and violation(word, history, "hard") is None]
