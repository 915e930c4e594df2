"""Play every answer with each greedy strategy, beside the optimum."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from optimal.coach.greedy import STRATEGIES, Greedy
from optimal.coach.player import Player
from optimal.coach.position import locate
from optimal.coach.record import Record
from optimal.coach.search import Planner
from optimal.game.errors import InputError
from optimal.game.game import Game
from optimal.game.limits import MAX_DEPTH
from optimal.solver.budget import Budget
from optimal.tree.nodes import Node, tally
from optimal.tree.strategy import Tree

COMPARE_SECONDS = 60.0
"""The time limit when the caller gives no budget."""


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
class GreedyOpener(Record):
    opener: str
    score: float
    """In the strategy's own measure: expected greens, bits, or a group size."""
    total: int | float
    """Of opening with this word and then following the strategy."""
    average: float
    max_depth: int
    failures: int


def compare(
    game: Game,
    strategies: Iterable[Greedy] | None = None,
    *,
    opener: str | None = None,
    budget: Budget | None = None,
    threads: int | None = None,
    memory: int | None = None,
) -> Comparison:
    """The optimum, then each strategy (by default all four). Without `opener`, each picks its own."""
    position = locate(game)
    opener = None if opener is None else game.require_guess(opener)
    budget = budget or Budget(COMPARE_SECONDS)
    rows, notices = [], []
    for strategy in map(Greedy, STRATEGIES) if strategies is None else strategies:
        if root := Player(position, strategy).play(opener, budget):
            rows.append(_measure(game, strategy.name, root))
        else:
            notices.append(f"The time ran out before {strategy.name} had played every answer.")

    planner = Planner(position, threads, memory)
    budget = planner.ready(budget, opener)
    if opener is None:
        choice = planner.best(budget)
        plan, proven = choice.plan, choice.proven
    else:
        plan = planner.after(opener, budget)
        proven = plan is planner.stored
    if plan.root is not None:
        name = "optimal" if plan.status == "optimal" else "best-found"
        rows.insert(0, _measure(game, name, plan.root, plan.status, proven))
    if plan.status == "infeasible":
        which = "No strategy" if opener is None else f"No strategy that opens with {game.capitals(opener)}"
        notices.append(f"{which} wins every game within {game.max_depth} guesses, so there is no optimum.")
    elif plan.status == "bounded":
        notices.append("The time ran out before the search had proven an optimum.")
    elif not proven and plan.guess is not None:
        notices.append(f"The optimum shown is for the opener {game.capitals(plan.guess)}.")
    return Comparison(tuple(rows), tuple(notices))


def greedy_tree(game: Game, strategy: Greedy, opener: str | None = None) -> Tree:
    """The strategy as a tree. If it overruns the depth limit, the tree's game has the limit that it needs."""
    root = Player(locate(game), strategy).play(None if opener is None else game.require_guess(opener))
    assert root is not None
    worst = tally(root, game.answers, game.units).worst
    if worst > MAX_DEPTH:
        raise InputError(f"{strategy.name} needs {worst} guesses here; a tree holds at most {MAX_DEPTH}.")
    return Tree(game if worst <= game.max_depth else game.replace(max_depth=worst), root, "unproven")


def rank_openers(game: Game, strategy: Greedy, count: int, *, budget: Budget | None = None) -> list[GreedyOpener]:
    """The `count` openers that the strategy scores best, in its order; fewer if the budget runs out."""
    if count < 1:
        raise InputError(f"The number of openers to rank must be at least 1, not {count}.")
    player = Player(locate(game), strategy)
    openers = []
    for opener, score in player.ranked(count, budget):
        root = player.play(opener, budget)
        if root is None:
            break
        row = _measure(game, strategy.name, root)
        openers.append(GreedyOpener(opener, score, row.total, row.average, row.max_depth, row.failures))
    return openers


def _measure(game: Game, name: str, root: Node, status: str = "unproven", proven: bool = False) -> Performance:
    figures = tally(root, game.answers, game.units)
    return Performance(
        name=name,
        status=status,
        proven=proven,
        opener=root.guess,
        total=game.amount(figures.total),
        average=figures.total / sum(game.units.values()),
        max_depth=figures.worst,
        failures=sum(figures.distribution[game.max_depth :]),
        distribution=figures.distribution,
    )
