"""`evaluate`: a player's games beside the optimum, and the positions in which it loses most."""

import heapq
import math
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Unpack

from optimal.api.comparing import COMPARE_SECONDS, Performance, measure, optimum_row, tree_of
from optimal.api.options import SearchOptions, check_call, open_budget, resources
from optimal.base.files import amount
from optimal.coach.bots import Bot, merge, play_every_answer
from optimal.coach.position import Position, locate, require_count
from optimal.coach.record import Record
from optimal.coach.search import Planner
from optimal.coach.values import judge, least_conceivable
from optimal.game.feedback import split
from optimal.game.game import Game
from optimal.game.nodes import Node, Tally, figures_text, spell, tally
from optimal.game.rules import Row
from optimal.game.titles import no_strategy
from optimal.solver.run.budget import Budget, Progress
from optimal.tree import notebook
from optimal.tree.strategy import Tree

# The part of the budget that finding the optimum may take; the rest finds the mistakes.
OPTIMUM_SHARE = 0.7


@dataclass(frozen=True)
class Mistake(Record):
    history: tuple[Row, ...]
    remaining: int
    guess: str
    best: str
    loss: int | float
    """What the guess adds to the total, with best play after it."""
    forfeits: bool
    """Whether it gives up a guaranteed win."""


@dataclass(frozen=True)
class Evaluation(Record):
    """Every game is played to its end, so the figures include the guesses past the depth limit."""

    _NOT_JSON = ("tree",)

    total: int | float
    average: float
    max_depth: int
    failures: int
    """The answers that take more guesses than the depth limit."""
    distribution: tuple[int, ...]
    optimum: int | float | None
    """The least total with any opener. None if it was not proven in the time, or if no strategy always wins."""
    gap: int | float | None
    mistakes: tuple[Mistake, ...]
    """The costliest first."""
    complete: bool
    """Whether it is proven that no mistake left out costs more than the last one here."""
    strategies: tuple[Performance, ...]
    """The optimum and the player, as `compare` lists them."""
    notices: tuple[str, ...]
    tree: Tree | None = field(repr=False)
    """None if the player is not deterministic."""

    def _repr_html_(self) -> str:
        most = max((mistake.loss for mistake in self.mistakes), default=0)
        rows = []
        for mistake in self.mistakes:
            after, bar = spell(mistake.history) or "the start", notebook.bar(mistake.loss, most, notebook.RED)
            rows.append((after, mistake.remaining, mistake.guess, mistake.best, mistake.loss, bar))
        gap = "" if self.gap is None else f" The optimum is {amount(self.optimum)}, so the gap is {amount(self.gap)}."
        return notebook.card(
            figures_text(self.total, self.average, self.max_depth).capitalize(),
            f"Games over the depth limit: {self.failures}.{gap}",
            notebook.histogram(self.distribution),
            notebook.table(["After", "Answers", "Guess", "Best", "Loss", ""], rows),
            *self.notices,
        )


def evaluate(
    game: Game, player: Bot | Tree, *, top: int = 10, deterministic: bool = False, **options: Unpack[SearchOptions]
) -> Evaluation:
    """Play every answer with a tree, or with a function from the rows so far to a word, and find its `top` mistakes.

    Each game is played from its start to its end. With `deterministic`, the player is asked once about each
    position instead. An illegal guess, an endless game or an exception in the player raises PlayerError.
    The `time_limit`, 60 seconds unless given, is for the searches that follow the games.
    """
    check_call(game, options)
    if top:
        require_count(top)
    if isinstance(player, Tree):
        player, deterministic = player.next, True
    with open_budget(game, options) as budget:
        games = play_every_answer(game, player, budget, remember=deterministic)
    turns = Counter(map(len, games.values()))
    total = sum(game.units[answer] * len(rows) for answer, rows in games.items())
    figures = Tally(total, max(turns), tuple(turns[turn] for turn in range(1, max(turns) + 1)))
    own, root = measure(game, "player", games[game.answers[0]][0][0], figures), merge(games)

    planner = Planner(locate(game), **resources(options), every_opener=True)
    with open_budget(game, options, COMPARE_SECONDS) as budget:
        choice = planner.best(budget.share(OPTIMUM_SHARE))
        mistakes, complete = _mistakes(planner, root, top, budget) if root and top else ([], bool(root))
    optimum, notices = choice.plan.total if choice.proven else None, []
    if choice.plan.status == "infeasible":
        notices.append(f"There is no optimum: {no_strategy(game, None)}.")
    elif optimum is None:
        notices.append("The time ran out before the optimum was proven, so there is no gap. Raise the time limit.")
    elif own.failures:
        notices.append("The player overruns the depth limit, which the optimum keeps to.")
    if root is None:
        notices.append("The player is not deterministic, so it has no tree, and its mistakes are not listed.")
    elif not complete:
        notices.append("The time ran out, so costlier mistakes may be missing. Raise the time limit.")
    return Evaluation(
        total=own.total,
        average=own.average,
        max_depth=own.max_depth,
        failures=own.failures,
        distribution=own.distribution,
        optimum=None if optimum is None else game.amount(optimum),
        gap=None if optimum is None else game.amount(total - optimum),
        mistakes=tuple(mistakes),
        complete=complete,
        strategies=(*optimum_row(game, choice), own),
        notices=tuple(notices),
        tree=tree_of(game, root) if root else None,
    )


def _mistakes(start: Planner, root: Node, top: int, budget: Budget) -> tuple[list[Mistake], bool]:
    """Open the player's positions in the order of what they can hide, until none can hide a mistake that would count.

    Where the player keeps to the limit, the losses at and below a position add up to its total there less the
    least one, and none is negative. So that difference bounds each of them.
    """
    game = start.position.game
    found: list[tuple[int, Mistake]] = []
    waiting: list[tuple[float, tuple[Row, ...], Position, Node]] = [(-math.inf, (), start.position, root)]
    complete, opened = True, 0
    while waiting and -waiting[0][0] > (found[top - 1][0] if len(found) >= top else 0):
        if opened and budget.expired:
            complete = False
            break
        _, history, position, node = heapq.heappop(waiting)
        verdict = judge(start.at(position) if history else start, node.guess, budget.share(0.5))
        opened, complete = opened + 1, complete and verdict.exact
        budget.report(Progress("Positions", opened, opened + len(waiting)))
        if verdict.exact and verdict.loss > 0:
            loss, best, left = game.amount(verdict.loss), verdict.best.guess, len(position.answers)
            found.append((verdict.loss, Mistake(history, left, node.guess, best, loss, verdict.forfeits)))
            found.sort(key=lambda item: (-item[0], item[1].history))
        ideal = verdict.played.root if verdict.played.exact and not verdict.played.overtime else None
        for colours, group in split(node.guess, position.answers).items():
            if colours in node.children and position.turns_left > 1:
                after = replace(position, history=(*history, (node.guess, colours)), answers=tuple(group))
                own = tally(node.children[colours], group, game.units)
                least = tally(ideal.children[colours], group, game.units).total if ideal else least_conceivable(after)
                hidden = math.inf if own.worst > after.turns_left else own.total - least
                heapq.heappush(waiting, (-hidden, after.history, after, node.children[colours]))
    return [mistake for _, mistake in found[:top]], complete
