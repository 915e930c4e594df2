"""The least worst case. These searches ask only whether a tree exists, and pay nothing for averages.

The depth is closed in on from both sides, in slices of time that double: narrow searches hunt for a shallower
tree, and exhaustive ones refute the least depth that is still open.
"""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from optimal.engine.questions import DEPTH, NO_TREE, StoppedError, Subproblem
from optimal.solver.budget import Budget, Progress
from optimal.solver.findings import Ledger
from optimal.solver.runner import Runner
from optimal.solver.sweep import Sweep
from optimal.solver.trees import any_tree
from optimal.tree.nodes import Node, tally

if TYPE_CHECKING:
    from optimal.engine.searcher import Searcher

_FIRST_SLICE = 1.0
_POOL = 16  # How many openers a hunt starts with.
_FAMILY_EFFORT = 100_000_000  # For each second of a slice.


class Hunt:
    """A search for one opener's tree within a depth. It keeps the groups that it has solved."""

    def __init__(self, runner: Runner, opener: str, depth: int) -> None:
        self.runner, self.root, self.width, self.refuted = runner, Node(opener), 1, False
        self.unsolved = runner.engine.groups(runner.start._replace(depth=depth), runner.engine.guess_number[opener])

    def run(self, width: int, budget: Budget) -> bool:
        """Try the unsolved groups at this width, or exhaustively for 0, and say whether that was finished."""

        def work(searcher: Searcher, colours: str) -> None:
            with searcher.limited(width=width):
                tree = any_tree(searcher, self.unsolved[colours], DEPTH)
            if tree is not None:
                self.root.children[colours] = tree
                del self.unsolved[colours]
            elif width == 0:
                self.refuted = True
                self.runner.halt()

        stage, size = f"Opener {self.root.guess}", len(self.unsolved)
        # Small groups first when refuting: a trap among them is the cheapest proof.
        order = list(self.unsolved)[:: -1 if width == 0 else 1]
        return self.runner.run(
            order, work, budget, lambda: budget.report(Progress(stage, size - len(self.unsolved), size))
        )

    def answers_left(self) -> int:
        return sum(len(group.members) for group in self.unsolved.values())


class DepthSearch:
    """After `run`, no tree is shallower than `lower`, and `root`, if there is one, is `upper` deep."""

    def __init__(self, runner: Runner, opener: str | None, ledger: Ledger, scheduler: str | None) -> None:
        self.runner, self.opener, self.ledger, self.scheduler = runner, opener, ledger, scheduler
        self.lower, self.upper = max(1, ledger.get("depth").bound), runner.start.depth + 1
        self.root: Node | None = None
        self._hunts: dict[int, list[Hunt]] = {}
        self._sweeps: dict[int, Sweep] = {}

    def run(self, budget: Budget) -> None:
        seconds = _FIRST_SLICE
        self._hunt(budget.unhurried().at_most(10 * seconds), widest=1)
        while self.lower < self.upper and not budget.expired:
            self._hunt(budget.at_most(seconds))
            self._refute(budget.at_most(2 * seconds), int(seconds * _FAMILY_EFFORT), budget)
            seconds *= 2

    def _found(self, root: Node) -> None:
        self.root, self.upper = root, tally(root, self.runner.answers, self.runner.game.units).worst

    def _openers(self) -> list[str]:
        if self.opener is not None:
            return [self.opener]
        runner = self.runner
        return [runner.engine.guesses[guess] for guess in runner.searcher().candidates(runner.start)[0][:_POOL]]

    def _hunt(self, budget: Budget, widest: int = NO_TREE) -> None:
        """Widen the hunts in turn. The fewer answers a hunt has left, the further ahead it may run."""
        while self.lower < self.upper:
            depth = self.upper - 1
            if depth not in self._hunts:
                self._hunts[depth] = [Hunt(self.runner, opener, depth) for opener in self._openers()]
            hunts = [hunt for hunt in self._hunts[depth] if hunt.width <= min(widest, len(self.runner.guesses))]
            if not hunts:
                return
            hunts.sort(key=Hunt.answers_left)
            hunt = min(enumerate(hunts, 1), key=lambda ranked: ranked[0] * ranked[1].width)[1]
            if not hunt.run(hunt.width, budget):
                return
            hunt.width *= 2
            if not hunt.unsolved:
                self._found(hunt.root)
            elif widest == 1:
                return

    def _refute(self, budget: Budget, effort: int, whole_budget: Budget) -> None:
        while self.lower < self.upper and not budget.expired:
            position = self.runner.start._replace(depth=self.lower)
            if not (self._family_fails(position, effort, budget) or self._fails(position, budget, whole_budget)):
                return
            self.lower += 1
            self.ledger.note("depth", self.lower, 0)

    def _family_fails(self, position: Subproblem, effort: int, budget: Budget) -> bool:
        costs: list[int] = []

        def work(searcher: Searcher, family: Subproblem) -> None:
            with suppress(StoppedError), searcher.limited(effort=effort):
                costs.append(searcher.cost(family, 1, DEPTH))

        self.runner.run([self.runner.engine.largest_family(position)], work, budget)
        return costs == [NO_TREE]

    def _fails(self, position: Subproblem, budget: Budget, whole_budget: Budget) -> bool:
        """Search a depth exhaustively. That may as well turn up a tree, or run out of time."""
        opener = self.opener
        if opener is None:
            if position.depth not in self._sweeps:
                self._sweeps[position.depth] = Sweep(self.runner, position, self.ledger, goal=DEPTH)
            sweep = self._sweeps[position.depth]
            complete = sweep.run(budget, self.scheduler)
            if not sweep.leaders:
                return complete
            opener, budget = sweep.leaders[0][0], whole_budget
        hunt = Hunt(self.runner, opener, position.depth)
        hunt.run(0, budget)
        if not hunt.unsolved:
            self._found(hunt.root)
        return hunt.refuted
