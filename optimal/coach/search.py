"""The coach's use of the solver: a shipped tree where there is one, else a search within a budget."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING

from optimal.coach.greedy import Greedy
from optimal.coach.position import Position
from optimal.game.game import Game
from optimal.solver.budget import Budget
from optimal.solver.plan import Plan
from optimal.tree.nodes import Node, tally
from optimal.tree.shipped import artifact_path, shipped_tree
from optimal.tree.strategy import Tree

if TYPE_CHECKING:
    from optimal.solver.analysis import Analysis

ADVICE_SECONDS = 5.0
"""The time limit for one position when the caller gives no budget."""

_shipped_tree = lru_cache(maxsize=16)(shipped_tree)


def stored_tree(position: Position) -> Tree | None:
    """The shipped tree for this position's game. It is not even read once another opener has been played."""
    game, history = position.game, position.history
    if position.widened or (history and game.default_opener not in (None, history[0][0])):
        return None
    return _shipped_tree(game)


@lru_cache(maxsize=16)
def stored_ranking(game: Game) -> dict[str, int]:
    """The exact totals of the best openers, best first, if they are shipped for exactly this game."""
    path = artifact_path(f"rankings/{game.name}-{game.mode}-d{game.max_depth}.csv")
    if game.name is None or not path.is_file():
        return {}
    import csv

    with path.open(encoding="utf-8", newline="") as file:
        return {row["opener"]: int(row["total"]) for row in csv.DictReader(file)}


@cache
def warm_up(*, gambling: bool = False) -> None:
    """Load the kernels, or compile them on the very first run. A server may call this as it starts."""
    from optimal.solver.analysis import Analysis

    analysis = Analysis(Game(["aa", "bb"]), threads=1)
    if gambling:
        analysis.most_wins()


def once_loaded(budget: Budget, *, gambling: bool = False) -> Budget:
    """The budget with the time that `warm_up` takes given back, so that a first run answers like any other."""
    seconds = budget.seconds_left
    warm_up(gambling=gambling)
    return budget.unhurried().at_most(seconds)


def tree_node(position: Position, tree: Tree | None) -> Node | None:
    """The tree's node for this position, if the game has followed the tree."""
    return None if tree is None or position.widened else tree.find(position.history)


@dataclass(frozen=True)
class Choice:
    """The best plan found. With `fixed`, only its first guess was tried, so its status is that opener's."""

    plan: Plan
    fixed: bool = False

    @property
    def proven(self) -> bool:
        """Whether no other guess has a lower total."""
        return self.plan.status == "optimal" and not self.fixed


class Planner:
    """Exact plans for one position. It loads the solver only when nothing shipped has the answer."""

    def __init__(self, position: Position, threads: int | None = None, memory: int | None = None) -> None:
        self.position = position
        self.threads = threads
        self.memory = memory

    @cached_property
    def analysis(self) -> Analysis:
        return self._analyse(self.position.game)

    def _analyse(self, game: Game) -> Analysis:
        from optimal.solver.analysis import Analysis

        return Analysis(game, self.position.history, threads=self.threads, memory=self.memory)

    @cached_property
    def stored(self) -> Plan | None:
        """The plan of the shipped tree. Every part of an optimal tree is optimal for its own position."""
        position = self.position
        tree = stored_tree(position)
        node = tree_node(position, tree)
        if tree is None or node is None or tree.status != "optimal":
            return None
        total = tally(node, position.answers, position.game.units).total
        return Plan("optimal", node, total, total)

    def ready(self, budget: Budget, guess: str | None = None) -> Budget:
        """The budget for `best`, or for `after` this guess: see `once_loaded`."""
        return budget if self.stored and guess in (None, self.stored.guess) else once_loaded(budget)

    def best(self, budget: Budget) -> Choice:
        """The best guess and its tree. A bundled pair starts with its best known opener, if that can win."""
        if self.stored:
            return Choice(self.stored)
        opener = self._opener
        if opener and (plan := self.analysis.after(opener, budget)).status != "infeasible":
            return Choice(plan, fixed=True)
        return Choice(self.analysis.best(budget))

    def after(self, guess: str, budget: Budget) -> Plan:
        """This guess, then best play. The guess must obey the mode, but need not be in the list."""
        if self.stored and self.stored.guess == guess:
            return self.stored
        game = self.position.game
        if game.is_guess(guess):
            return self.analysis.after(guess, budget)
        # A word tells nothing the second time it is played, so adding it changes no later choice.
        return self._analyse(game.replace(guesses=(*game.guesses, guess))).after(guess, budget)

    def hunch(self, budget: Budget) -> str:
        """A sensible guess that takes no search."""
        from optimal.coach.player import Player

        return self._opener or Player(self.position, Greedy("entropy")).ranked(1, budget)[0][0]

    @property
    def _opener(self) -> str | None:
        return None if self.position.history else self.position.game.default_opener

    def with_depth(self, max_depth: int) -> Planner:
        """The same position under another depth limit."""
        game = self.position.game.replace(max_depth=max_depth)
        return Planner(replace(self.position, game=game), self.threads, self.memory)
