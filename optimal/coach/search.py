"""The coach's use of the solver: a shipped tree where there is one, else a search within a budget."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from optimal.coach.greedy import Greedy
from optimal.coach.kept import keep, kept_tree
from optimal.coach.position import Position
from optimal.formats.opener_tables import shipped_totals
from optimal.game.aim import Objective
from optimal.game.cached import with_rules
from optimal.game.game import Game
from optimal.game.nodes import Node, missed, tally
from optimal.game.rules import Row
from optimal.solver.plan import INFEASIBLE, Plan
from optimal.solver.run.budget import Budget
from optimal.tree.shipped import is_shipped, shipped_tree
from optimal.tree.strategy import Tree

if TYPE_CHECKING:
    from optimal.coach.greedy_play import Player
    from optimal.solver.analysis import Analysis

ADVICE_SECONDS = 5.0
"""The time limit for one position when the caller gives no budget."""

_RANKED = 100  # How many of a whole table's openers make its ranking, with those that tie with the last.
_is_shipped, _shipped_tree = lru_cache(maxsize=16)(is_shipped), lru_cache(maxsize=16)(shipped_tree)


def stored_tree(position: Position) -> Tree | None:
    """The shipped tree for this position's game, unless the opening parts from it.

    It is not even read once another opener has been played.
    """
    game, history, fixed = position.game, position.history, position.fixed
    other_opener = history and game.default_opener not in (None, history[0][0]) and (_is_shipped(game) or game.past)
    if position.widened or other_opener or len(fixed) > 1:
        return None
    tree = _shipped_tree(game) or kept_tree(game)
    return None if fixed and getattr(tree_node(position, tree), "guess", None) != fixed[0] else tree


def stored_ranking(game: Game) -> dict[str, int]:
    """The exact totals of the best openers, best first, if they are shipped for exactly this game."""
    totals = [(word, total) for word, total in shipped_totals(game).items() if total is not None]
    return {word: total for word, total in totals if total <= totals[min(_RANKED, len(totals)) - 1][1]}


@cache
def warm_up() -> None:
    """Load the kernels, or compile them on the very first run. A server may call this as it starts."""
    from optimal.solver.analysis import Analysis

    Analysis(Game(["aa", "bb"]), threads=1)


def tree_node(position: Position, tree: Tree | None) -> Node | None:
    """The tree's node for this position, if the game has followed the tree."""
    return None if tree is None or position.widened else tree.find(position.history)


class Choice(NamedTuple):
    """The best plan found. With an `opener`, no other was tried, so the plan's status is that opener's."""

    plan: Plan
    opener: str | None = None

    @property
    def proven(self) -> bool:
        """Whether no other guess has a lower total."""
        return self.plan.status == "optimal" and self.opener is None


def best_plan(analysis: Analysis, opener: str | None, budget: Budget, objective: Objective = "total") -> Choice:
    """The plan from the best known opener, if there is one and it can win. Otherwise every guess is searched."""
    if opener and (plan := analysis.after(opener, budget)).status != "infeasible":
        if objective == "total":
            return Choice(plan, opener)
        if plan.root is not None:
            return Choice(Plan("optimal", plan.root, plan.total, 0), opener)
    return Choice(analysis.best(budget, objective))


@lru_cache(maxsize=1024)
def _stored_plan(tree: Tree, history: tuple[Row, ...], answers: tuple[str, ...]) -> Plan:
    game, node = tree.game, tree.find(history)
    assert node is not None
    listed = None if history or tree.objective == "wins" else shipped_totals(game).get(node.guess)
    total = listed or tally(node, answers, game.units).total
    lost = missed(node, answers, game.max_depth - len(history)) if tree.objective == "wins" else []
    late = sum(game.units[word] for word in lost)
    return Plan("optimal", node, total, late or total, late)


class Planner:
    """Exact plans for one position. It loads the solver only when nothing shipped has the answer."""

    def __init__(
        self, position: Position, threads: int | None = None, memory: int | None = None, *, every_opener: bool = False
    ) -> None:
        self.position = position
        self.threads = threads
        self.memory = memory
        self._opener = None if position.history or every_opener else position.game.default_opener
        self._most_wins: Plan | None = None

    @cached_property
    def analysis(self) -> Analysis:
        return self._analyse(self.position.game, warm=not self.position.widened)  # Other lists serve one position.

    def _analyse(self, game: Game, *, warm: bool) -> Analysis:
        from optimal.solver.analysis import Analysis

        history, answers = self.position.history, self.position.answers
        return Analysis(game, history, answers=answers, threads=self.threads, memory=self.memory, warm=warm)

    @cached_property
    def stored(self) -> Plan | None:
        """The plan of the shipped tree. Every part of an optimal tree is optimal for its own position.

        If it misses anything, so does every plan.
        """
        tree = stored_tree(self.position)
        is_proven = tree and tree.status == "optimal" and tree_node(self.position, tree)
        return _stored_plan(tree, self.position.history, self.position.answers) if is_proven else None

    def best(self, budget: Budget) -> Choice:
        """The guess with the least total and its tree, as far as the opening leaves a choice."""
        if (plan := self.stored) and (tree := stored_tree(self.position)):
            if self.position.history or tree.all_openers:
                return Choice(INFEASIBLE if plan.missed else plan)
            if self._opener:  # A kept tree is the best for its opener only.
                return Choice(plan, plan.guess)
        if fixed := self.position.fixed:
            return Choice(self._with_words(fixed).after(fixed, budget), self.position.aim.opener)
        if self.position.history and len(self.position.answers) == 1:  # That needs no engine.
            return Choice(Plan("optimal", Node(self.position.answers[0]), self.position.mass, self.position.mass))
        choice = best_plan(self.analysis, self._opener, budget)
        if choice.opener and choice.plan.root and choice.plan.status == "optimal":
            keep(self.position.game, choice.plan.root)
        return choice

    def most_wins(self, budget: Budget) -> Plan:
        """The plan that wins most often: the best one where `best` finds that no win can be guaranteed."""
        self._most_wins = self._most_wins or self.stored
        if self._most_wins is None and (fixed := self.position.fixed):
            self._most_wins = self._with_words(fixed).after(fixed, budget, "wins")
        self._most_wins = self._most_wins or self.analysis.best(budget, "wins")
        return self._most_wins

    def after(self, guess: str, budget: Budget, objective: Objective = "total") -> Plan:
        """This guess, what is left of the opening, then best play. The guess must obey the mode, but need not be
        in the list."""
        known = self.stored or (self._most_wins if objective == "wins" else None)
        if known and known.guess == guess:
            return INFEASIBLE if known.missed and objective == "total" else known
        words = guess, *self.position.fixed_after(guess)
        return self._with_words(words).after(words, budget, objective)

    def _with_words(self, words: Sequence[str]) -> Analysis:
        game = self.position.game
        if all(map(game.is_guess, words)):
            return self.analysis
        # A word tells nothing the second time it is played, so adding it changes no later choice.
        return self._analyse(game.replace(guesses=(*game.guesses, *words)), warm=False)

    def player(self, strategy: Greedy) -> Player:
        from optimal.coach.greedy_play import Player

        return Player(self.position, strategy)

    def hunch(self, budget: Budget) -> str:
        """A sensible guess that takes no search."""
        return self.position.forced or self._opener or self.player(Greedy("entropy")).ranked(1, budget)[0][0]

    def at(self, position: Position) -> Planner:
        """A planner with the same threads and memory."""
        return type(self)(position, self.threads, self.memory)

    def with_depth(self, max_depth: int) -> Planner:
        return self.at(replace(self.position, game=with_rules(self.position.game, max_depth=max_depth)))
