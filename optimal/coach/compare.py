"""Play every answer with each greedy strategy, beside the optimum."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from optimal.base.errors import InputError
from optimal.base.limits import MAX_DEPTH
from optimal.coach.greedy import Greedy
from optimal.coach.greedy_play import Player
from optimal.coach.opening import read_aim
from optimal.coach.position import locate
from optimal.coach.record import Record
from optimal.coach.search import Planner
from optimal.game.aim import Aim, Opening
from optimal.game.game import Game
from optimal.game.nodes import Node, Tally, tally
from optimal.solver.run.budget import Budget
from optimal.tree.strategy import Tree

COMPARE_SECONDS = 60.0
"""The usual time limit."""


@dataclass(frozen=True)
class Performance(Record):
    """How a strategy does when every game is played to its end."""

    name: str
    status: str
    """unproven for a greedy strategy; optimal or bounded for the search."""
    proven: bool
    """Whether it is proven that no strategy with any opener does better."""
    opener: str
    total: int | float
    average: float
    max_depth: int
    failures: int
    """The answers that take more guesses than the depth limit."""
    distribution: tuple[int, ...]


@dataclass(frozen=True)
class Comparison(Record):
    strategies: tuple[Performance, ...]
    notices: tuple[str, ...]


@dataclass(frozen=True)
class RankedOpener(Record):
    opener: str
    total: int | float
    average: float


@dataclass(frozen=True)
class WinningOpener(RankedOpener):
    """The figures are those of playing for the most wins, and then on past the depth limit."""

    misses: int | float


@dataclass(frozen=True)
class GreedyOpener(RankedOpener):
    """The figures are those of opening with this word and then following the strategy."""

    score: float
    """In the strategy's own measure: expected greens, bits, or a group size."""
    max_depth: int
    failures: int


def compare_strategies(
    game: Game,
    strategies: Iterable[Greedy],
    *,
    aim: Aim,
    budget: Budget,
    threads: int | None = None,
    memory: int | None = None,
) -> Comparison:
    """The optimum, then each strategy. Without an opening, each picks its own."""
    position, opener = locate(game, aim=aim), aim.opener
    rows, notices = [], []
    for strategy in strategies:
        if root := Player(position, strategy).play(None, budget):
            rows.append(_measure(game, strategy.name, root))
        else:
            notices.append(f"The time ran out before {strategy.name} had played every answer.")

    choice = Planner(position, threads, memory).best(budget)
    plan, proven = choice.plan, choice.proven
    if plan.root is not None:
        name = "optimal" if plan.status == "optimal" else "best-found"
        rows.insert(0, _measure(game, name, plan.root, plan.status, proven))
    rows = [replace(row, opener=opener or row.opener) for row in rows]
    if len(aim.opening) > 1 and game.mode != "normal":
        notices.append("Where the clues forbid a word of the opening, each strategy makes its own guess instead.")
    if plan.status == "infeasible":
        which = "No strategy" if opener is None else f"No strategy that opens with {game.capitals(opener)}"
        notices.append(f"{which} wins every game within {game.max_depth} guesses, so there is no optimum.")
    elif plan.status == "bounded":
        notices.append("The time ran out before the search had proven an optimum.")
    elif not proven and plan.guess is not None:
        notices.append(f"The optimum shown is for the opener {game.capitals(opener or plan.guess)}.")
    return Comparison(tuple(rows), tuple(notices))


def greedy_tree(game: Game, strategy: Greedy, opener: Opening | None = None) -> Tree:
    """The strategy as a tree. If it overruns the depth limit, the tree's game has the limit that it needs."""
    root = Player(locate(game, aim=read_aim(game, opener)), strategy).play()
    assert root is not None
    tree = tree_of(game, root)
    if tree.max_depth > MAX_DEPTH:
        raise InputError(f"{strategy.name} needs {tree.max_depth} guesses here; a tree holds at most {MAX_DEPTH}.")
    return tree


def tree_of(game: Game, root: Node) -> Tree:
    """An unproven tree, under the depth limit that it needs."""
    worst = tally(root, game.answers, game.units).worst
    return Tree(game if worst <= game.max_depth else game.replace(max_depth=min(worst, MAX_DEPTH)), root, "unproven")


def rank_openers(game: Game, strategy: Greedy, count: int, *, budget: Budget | None = None) -> list[GreedyOpener]:
    """The `count` openers that the strategy scores best, in its order; fewer if the budget runs out."""
    player = Player(locate(game), strategy)
    openers = []
    for opener, score in player.ranked(count, budget):
        root = player.play(opener, budget)
        if root is None:
            break
        row = _measure(game, strategy.name, root)
        openers.append(GreedyOpener(opener, row.total, row.average, score, row.max_depth, row.failures))
    return openers


def _measure(game: Game, name: str, root: Node, status: str = "unproven", proven: bool = False) -> Performance:
    return measure(game, name, root.guess, tally(root, game.answers, game.units), status, proven)


def measure(
    game: Game, name: str, opener: str, figures: Tally, status: str = "unproven", proven: bool = False
) -> Performance:
    return Performance(
        name=name,
        status=status,
        proven=proven,
        opener=opener,
        total=game.amount(figures.total),
        average=figures.total / sum(game.units.values()),
        max_depth=figures.worst,
        failures=sum(figures.distribution[game.max_depth :]),
        distribution=figures.distribution,
    )
