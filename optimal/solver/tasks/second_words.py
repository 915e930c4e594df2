"""One task of a ranking of fixed pairs: the best second words after a first."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from optimal.engine.objective import MISSES, NO_TREE, TOTAL
from optimal.engine.questions import StoppedError, Subproblem
from optimal.engine.runtime.structs import MASK
from optimal.game.rules import violation
from optimal.solver.execute.workspace import Workspace
from optimal.solver.tasks.task import Pairings, Task

if TYPE_CHECKING:
    from optimal.engine.searcher import Searcher


class SecondWordSearch:
    """Finds the `task.keep` cheapest second words below the cutoff, and all that tie with them."""

    def __init__(self, workspace: Workspace, searcher: Searcher, task: Task, problem: Subproblem) -> None:
        assert task.question.guess is not None
        self._workspace, self._searcher, self._problem, self._keep = workspace, searcher, problem, task.keep
        self._first, self._objective = workspace.engine.guess_number[task.question.guess], task.question.objective
        self._price, self._cutoff = workspace.price(task.question), task.cutoff

    def run(self) -> Pairings:
        found: dict[int, int] = {}
        for batch in self._batches():
            found |= self._costs(batch)
            if len(found) >= self._keep:
                last = sorted(found.values())[self._keep - 1]
                self._cutoff = last and last + 1
        words = self._workspace.engine.guesses
        return Pairings({words[second]: cost for second, cost in found.items()}, max(1, self._cutoff))

    def _batches(self) -> Iterator[list[int]]:
        """The second words that no bound refutes, most promising first, in batches that double."""
        from optimal.engine.search.pairs import SecondWords, add_spills, raise_bound

        searcher, engine, problem, first = self._searcher, self._workspace.engine, self._problem, self._first
        normal, depth = self._workspace.game.mode == "normal", problem.depth
        # A second word is one more choice for the first word's own tree, whose cost is then a bound.
        bounded = normal and depth >= 3 and (self._objective == TOTAL or depth == 3)
        weak = not bounded or self._cutoff == NO_TREE
        if weak and searcher.guess_cost(problem, first, self._cutoff, self._objective) >= self._cutoff:
            return
        weights = np.append(engine.data.weights, 0)[engine.data.answer_of]
        wanted, numbers = self._workspace.useful.copy(), np.arange(len(weights))
        # In normal mode, both orders leave the same cells. The heavier word is the better to play first.
        wanted &= (
            (weights < weights[first]) | (weights == weights[first]) & (numbers > first) if normal else numbers != first
        )
        bounds = np.zeros(engine.stride, np.int64)
        if bounded:
            masks = np.packbits(np.pad(wanted, (0, engine.stride - len(wanted))), bitorder="little").view(MASK)
            seconds = SecondWords(engine.cell, wanted=masks, bounds=bounds)
            searcher.open(problem, TOTAL)
            add_spills(searcher.worker, searcher.root, first, seconds)
            if self._objective == TOTAL:
                bounds[: len(weights)] += 3 * self._price - 2 * weights[first] - weights
        order = np.flatnonzero(wanted & (bounds[: len(weights)] < self._cutoff))
        order, batch, size = order[np.argsort(bounds[order], kind="stable")], [], self._keep
        for second, bound in zip(order.tolist(), bounds[order].tolist(), strict=True):
            if bound >= self._cutoff:
                break
            if searcher.worker.stop[0]:
                raise StoppedError
            slack = self._cutoff - bound
            if (
                bounded
                and self._objective != MISSES
                and raise_bound(searcher.worker, searcher.root, second, slack) >= slack
            ):
                continue
            batch.append(second)
            if len(batch) == size:
                yield batch
                batch, size = [], 2 * size
                if bounded:
                    seconds.wanted[:] = 0
                    searcher.open(problem, TOTAL)
                    add_spills(searcher.worker, searcher.root, first, seconds)  # Only to split the root again.
        if batch:
            yield batch

    def _costs(self, batch: list[int]) -> dict[int, int]:
        """The exact costs that are below the cutoff. Each group adds what the word costs there beyond the best."""
        searcher, engine, mode = self._searcher, self._workspace.engine, self._workspace.game.mode
        groups = engine.groups(self._problem, self._first)
        best = {colours: searcher.cost(group, NO_TREE, self._objective) for colours, group in groups.items()}
        totals = dict.fromkeys(batch, self._price + sum(best.values()))
        for colours, group in groups.items():
            row = [(engine.guesses[self._first], colours)]
            totals = {second: total for second, total in totals.items() if total < self._cutoff}
            for second, total in totals.items():
                if violation(engine.guesses[second], row, mode) is None:
                    cutoff = min(NO_TREE, best[colours] + self._cutoff - total)
                    cost = searcher.guess_cost(group, second, cutoff, self._objective)
                    totals[second] = NO_TREE if cost >= cutoff else total + cost - best[colours]
        return {second: total for second, total in totals.items() if total < self._cutoff}
