"""`compare`: every answer played with each greedy strategy, beside the optimum."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Unpack

from optimal.api.options import SearchOptions, check_call, open_budget, resources
from optimal.base.errors import InputError
from optimal.base.limits import MAX_DEPTH
from optimal.coach.greedy import STRATEGIES, Greedy
from optimal.coach.opening import read_aim, with_aim
from optimal.coach.position import locate
from optimal.coach.record import Record
from optimal.coach.search import Choice, Planner
from optimal.game.aim import Opening
from optimal.game.game import Game
from optimal.game.nodes import Node, Tally, tally
from optimal.game.titles import no_strategy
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


def compare(
    game: Game,
    strategies: Iterable[str] = STRATEGIES,
    *,
    opener: Opening | None = None,
    all_guesses: bool = False,
    **options: Unpack[SearchOptions],
) -> Comparison:
    """Play every answer with each greedy strategy, beside the optimum. Without `opener`, each picks its own.

    The `time_limit` is 60 seconds unless given.
    """
    check_call(game, options)
    names = [strategies] if isinstance(strategies, str) else dict.fromkeys(strategies)
    greedy = [Greedy(name, all_guesses) for name in names]
    game, aim = with_aim(game, opener)
    planner, opener = Planner(locate(game, aim=aim), **resources(options)), aim.opener
    rows, notices = [], []
    with open_budget(game, options, COMPARE_SECONDS) as budget:
        for strategy in greedy:
            if root := planner.player(strategy).play(None, budget):
                rows.append(measure(game, strategy.name, root.guess, tally(root, game.answers, game.units)))
            else:
                notices.append(f"The time ran out before {strategy.name} had played every answer.")
        choice = planner.best(budget)
    plan, rows = choice.plan, [replace(row, opener=opener or row.opener) for row in optimum_row(game, choice) + rows]
    if len(aim.opening) > 1 and game.mode != "normal":
        notices.append("Where the clues forbid a word of the opening, each strategy makes its own guess instead.")
    if plan.status == "infeasible":
        notices.append(f"There is no optimum: {no_strategy(game, opener)}.")
    elif plan.status == "bounded":
        notices.append("The time ran out before the search had proven an optimum.")
    elif not choice.proven and plan.guess is not None:
        notices.append(f"The optimum shown is for the opener {game.capitals(opener or plan.guess)}.")
    return Comparison(tuple(rows), tuple(notices))


def greedy_tree(game: Game, strategy: Greedy, opener: Opening | None = None) -> Tree:
    """The strategy as a tree. If it overruns the depth limit, the tree's game has the limit that it needs."""
    root = Planner(locate(game, aim=read_aim(game, opener))).player(strategy).play()
    assert root is not None
    tree = tree_of(game, root)
    if tree.max_depth > MAX_DEPTH:
        raise InputError(f"{strategy.name} needs {tree.max_depth} guesses here; a tree holds at most {MAX_DEPTH}.")
    return tree


def tree_of(game: Game, root: Node) -> Tree:
    """An unproven tree, under the depth limit that it needs."""
    worst = tally(root, game.answers, game.units).worst
    return Tree(game if worst <= game.max_depth else game.replace(max_depth=min(worst, MAX_DEPTH)), root, "unproven")


def optimum_row(game: Game, choice: Choice) -> list[Performance]:
    """The search's row, if it has found a tree."""
    root, status = choice.plan.root, choice.plan.status
    if root is None:
        return []
    name, figures = "optimal" if status == "optimal" else "best-found", tally(root, game.answers, game.units)
    return [replace(measure(game, name, root.guess, figures), status=status, proven=choice.proven)]


def measure(game: Game, name: str, opener: str, figures: Tally) -> Performance:
    total, average = game.amount(figures.total), figures.total / game.mass
    failures = sum(figures.distribution[game.max_depth :])
    return Performance(name, "unproven", False, opener, total, average, figures.worst, failures, figures.distribution)
