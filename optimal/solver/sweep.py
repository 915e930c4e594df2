"""A sweep: every first guess, each searched only until it is shown not to be among the best."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from optimal.engine.questions import DEPTH, NO_TREE, TOTAL, Subproblem
from optimal.solver.budget import Budget, Progress
from optimal.solver.findings import Ledger
from optimal.solver.runner import Runner

if TYPE_CHECKING:
    from optimal.engine.searcher import Searcher


class Trial(NamedTuple):
    """One guess to search. Threads and cluster workers both get these, and both answer with `run_trial`."""

    guess: str
    cutoff: int
    goal: int


def run_trial(searcher: Searcher, position: Subproblem, trial: Trial) -> int:
    return searcher.guess_cost(position, searcher.engine.guess_number[trial.guess], trial.cutoff, trial.goal)


class Sweep:
    """Finds the `keep` cheapest guesses and all that tie with them; or, for DEPTH, one guess that has a tree.

    The cutoff only ever falls, so a guess that was refuted earlier stays refuted.
    """

    def __init__(self, runner: Runner, position: Subproblem, ledger: Ledger, keep: int = 1, goal: int = TOTAL) -> None:
        self.runner, self.position, self.ledger, self.keep, self.goal = runner, position, ledger, keep, goal
        guesses, bounds = runner.searcher().candidates(position)
        words = [runner.engine.guesses[guess] for guess in guesses]
        self._bounds = dict(zip(words, bounds, strict=True)) if goal == TOTAL else dict.fromkeys(words, 0)
        self._lock = threading.Lock()
        self._done = 0
        self._waiting: deque[str] = deque()
        self.cutoff = NO_TREE if goal == TOTAL else 1
        self._exact: list[tuple[int, str]] = []
        for word in words:
            if (finding := ledger.get(self._name(word))).exact:
                self._admit(word, finding.bound)

    @property
    def guesses(self) -> list[str]:
        """Every guess in the sweep, most promising first."""
        return list(self._bounds)

    @property
    def leaders(self) -> list[tuple[str, int]]:
        """The best guesses so far with their exact costs, ties included."""
        return [(word, cost) for cost, word in self._exact]

    @property
    def lower_bound(self) -> int:
        """A cost that no guess beats."""
        return min(self.ledger.get(self._name(word), bound).bound for word, bound in self._bounds.items())

    @property
    def is_complete(self) -> bool:
        return not any(map(self._is_open, self._bounds))

    def run(self, budget: Budget, scheduler: str | None = None) -> bool:
        """Search on the runner's threads, or on a Dask cluster. Says whether the sweep is complete."""
        self._waiting = deque(filter(self._is_open, self._in_working_order()))
        self._done = len(self._bounds) - len(self._waiting)
        if scheduler is None:
            if self.goal == TOTAL and self._waiting:
                self.runner.prepare_sweep(budget)
            self.runner.run(self.trials(), self._work, budget, lambda: self.tick(budget))
        else:
            from optimal.solver.cluster import run_on_cluster

            run_on_cluster(self, scheduler, budget)
        return self.is_complete

    def trials(self) -> Iterator[Trial]:
        """The guesses still to search, each with the cutoff that holds when it is taken."""
        while self._waiting:
            word = self._waiting.popleft()
            if self._is_open(word):
                yield Trial(word, self.cutoff, self.goal)
            else:
                self._done += 1

    def record(self, trial: Trial, cost: int) -> None:
        with self._lock:
            self._done += 1
            self.ledger.note(self._name(trial.guess), cost, trial.cutoff)
            if cost < trial.cutoff:
                self._admit(trial.guess, cost)

    def tick(self, budget: Budget) -> None:
        if self.goal == DEPTH:
            budget.report(Progress(f"Openers at depth {self.position.depth}", self._done, len(self._bounds)))
        else:
            best, total = self.leaders[0] if self._exact else (None, None)
            budget.report(Progress("Openers", self._done, len(self._bounds), best, total))
        self.ledger.save_if_due()

    def _in_working_order(self) -> Iterator[str]:
        """The most promising first, to bring the cutoff down. Then ever wider bands, each in the engine's order,
        where neighbours share letters and so find each other's work in the caches."""
        words, start, end = self.guesses, 0, 1
        while start < len(words):
            yield from sorted(words[start:end], key=self.runner.engine.guess_number.__getitem__)
            start, end = end, end + (1 if end < 16 * self.keep else 3 * end)

    def _work(self, searcher: Searcher, trial: Trial) -> None:
        self.record(trial, run_trial(searcher, self.position, trial))
        if self.cutoff == 0:
            self.runner.halt()

    def _name(self, word: str) -> str:
        return word if self.goal == TOTAL else f"{word}@{self.position.depth}"

    def _is_open(self, word: str) -> bool:
        finding = self.ledger.get(self._name(word), self._bounds[word])
        return not finding.exact and finding.bound < self.cutoff

    def _admit(self, word: str, cost: int) -> None:
        exact = sorted([*self._exact, (cost, word)])
        if len(exact) >= self.keep:
            self.cutoff = exact[self.keep - 1][0] + 1 if self.goal == TOTAL else 0
        self._exact = [entry for entry in exact if entry[0] < max(1, self.cutoff)]
