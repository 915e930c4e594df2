"""Solving positions that do not depend on each other, such as the groups of one opener.

With no time limit each part is simply searched. With one, the order is: a quick tree for every part, even out of
time, so that there is something to return; a straight attempt at the optimum; then rounds of doubling effort that
raise the lower bounds with exhaustive searches under a cutoff, and improve the trees with ever wider ones that
are not exhaustive.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from optimal.engine.questions import DEPTH, NO_TREE, StoppedError, Subproblem
from optimal.solver.budget import Budget, Progress
from optimal.solver.findings import Finding, Ledger
from optimal.solver.runner import Runner
from optimal.solver.trees import any_tree, canonical_tree
from optimal.tree.nodes import Node, tally

if TYPE_CHECKING:
    from optimal.engine.searcher import Searcher

_FIRST_EFFORT = 4_000_000  # A few hundredths of a second.


@dataclass
class Part:
    name: str
    position: Subproblem
    tree: Node | None = None
    total: int = NO_TREE  # The tree's.
    width: int = 1  # Of the next search for a better tree.
    step: int = 1  # How far above the lower bound the next cutoff goes.


class Parts:
    """After `solve`, `lower_bound` is proven, and `total` is that of the trees, or NO_TREE if one is missing."""

    def __init__(self, runner: Runner, positions: dict[str, Subproblem], ledger: Ledger, guess: str | None) -> None:
        """`positions` are the groups of `guess`, by colours; or with no guess, just the position itself."""
        self.runner, self.ledger, self.guess = runner, ledger, guess
        self.parts = {key: Part(f"{guess or ''}:{key}", position) for key, position in positions.items()}
        self._hurried = False
        self._paid = 0 if guess is None else runner.engine.weight(runner.start)

    @property
    def lower_bound(self) -> int:
        return min(NO_TREE, self._paid + sum(self._finding(part).bound for part in self.parts.values()))

    @property
    def total(self) -> int:
        return min(NO_TREE, self._paid + sum(part.total for part in self.parts.values()))

    @property
    def root(self) -> Node | None:
        trees = {key: part.tree for key, part in self.parts.items() if part.tree is not None}
        if len(trees) < len(self.parts):
            return None
        return trees[""] if self.guess is None else Node(self.guess, trees)

    def solve(self, budget: Budget) -> None:
        self._hurried, parts = budget.is_limited, list(self.parts.values())
        untouched = [part for part in parts if part.width == 1]  # A second call goes on from the first.
        self._run("Looking for traps", self._probe, untouched, budget.unhurried())
        if self.lower_bound == NO_TREE:
            return
        if self._hurried:
            self._run("Finding a first tree", self._first_tree, untouched, budget.unhurried())
            # Smallest first: those are sure to finish.
            self._run("Searching", self._settle, self._unsettled()[::-1], budget.share(1 / 3))
            effort = _FIRST_EFFORT
            while self._unsettled() and not budget.expired:
                self._run("Tightening", partial(self._tighten, effort=effort), self._unsettled(), budget)
                effort *= 2
        else:
            self._run("Searching", self._settle, self._unsettled(), budget)
        if self.lower_bound < NO_TREE and not self._unsettled():
            self._run("Building the tree", self._build, parts, budget)

    def _finding(self, part: Part) -> Finding:
        engine = self.runner.engine
        return self.ledger.get(part.name, 2 * engine.weight(part.position) - engine.weights[part.position.members[0]])

    def _unsettled(self) -> list[Part]:
        if self.lower_bound == NO_TREE:
            return []
        findings = [(part, self._finding(part)) for part in self.parts.values()]
        return [part for part, found in findings if not found.exact and found.bound < part.total]

    def _run(self, stage: str, work: Callable[[Searcher, Part], None], parts: list[Part], budget: Budget) -> None:
        done: list[int] = []
        size = sum(len(part.position.members) for part in parts)

        def do(searcher: Searcher, part: Part) -> None:
            work(searcher, part)
            done.append(len(part.position.members))

        def tick() -> None:
            total = self.total
            budget.report(Progress(stage, sum(done), size, self.guess, None if total == NO_TREE else total))
            self.ledger.save_if_due()

        self.runner.run(parts, do, budget, tick)

    def _note(self, part: Part, cost: int, cutoff: int) -> None:
        self.ledger.note(part.name, cost, cutoff)
        if cost == NO_TREE:
            self.runner.halt()

    def _keep(self, part: Part, tree: Node | None) -> None:
        if tree is not None:
            answers = [self.runner.engine.answers[answer] for answer in part.position.members]
            total = tally(tree, answers, self.runner.game.units).total
            if total < part.total:
                part.tree, part.total = tree, total

    def _probe(self, searcher: Searcher, part: Part) -> None:
        with suppress(StoppedError), searcher.limited(effort=_FIRST_EFFORT):
            family = self.runner.engine.largest_family(part.position)
            if searcher.cost(family, 1, DEPTH) == NO_TREE:
                self._note(part, NO_TREE, 1)

    def _first_tree(self, searcher: Searcher, part: Part) -> None:
        self._widen(searcher, part, None)
        with suppress(StoppedError):
            while part.tree is None and part.width <= 8:
                self._widen(searcher, part, _FIRST_EFFORT)
        self._note(part, searcher.quick_bound(part.position), 0)

    def _widen(self, searcher: Searcher, part: Part, effort: int | None) -> None:
        with searcher.limited(width=part.width, effort=effort):
            self._keep(part, any_tree(searcher, part.position))
        part.width *= 2

    def _settle(self, searcher: Searcher, part: Part, cutoff: int = NO_TREE) -> None:
        cutoff = min(cutoff, part.total)
        cost = searcher.cost(part.position, cutoff)
        if cost < cutoff and self._hurried:  # There may be no time left to build the canonical tree.
            self._keep(part, any_tree(searcher, part.position))
        self._note(part, cost, cutoff)

    def _tighten(self, searcher: Searcher, part: Part, effort: int) -> None:
        with suppress(StoppedError):
            if part.width <= len(self.runner.guesses):
                self._widen(searcher, part, effort)
        with suppress(StoppedError), searcher.limited(effort=effort):
            while not (found := self._finding(part)).exact and found.bound < part.total:
                self._settle(searcher, part, found.bound + part.step)
                part.step *= 2
        part.step = max(1, part.step // 2)

    def _build(self, searcher: Searcher, part: Part) -> None:
        cost = self._finding(part).bound
        part.tree, part.total = canonical_tree(searcher, self.runner.ties, part.position, cost), cost
