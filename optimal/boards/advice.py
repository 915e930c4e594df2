"""The next guess on several boards, and how sure that is."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from optimal.boards.rows import BoardsRow, TypedRows, board_rows, game_for_boards, locate_board, read_rows
from optimal.coach.advice import AdviceStatus, advise_at
from optimal.coach.position import Position
from optimal.coach.record import Record
from optimal.coach.search import Planner
from optimal.game.game import Game
from optimal.solver.run.budget import Budget

_LONG_LIST = 5000  # With more answers, the whole game's table is slow to build, so it is built for those left.
_DIGITS = 12  # The search rounds its sums well below this.


@dataclass(frozen=True)
class BoardsAdvice(Record):
    """What to play on several boards. Figures count from this guess on, until the last board is won."""

    guess: str | None
    """None once the game is over."""
    status: AdviceStatus
    """optimal: no play that always wins takes fewer guesses. bounded: the best found in the time. infeasible: no win
    can be guaranteed, so this plays for the best chance of one. solved, lost: game over."""
    verdict: str
    """The status in a few words, for people."""
    turn: int
    max_depth: int
    rows: tuple[BoardsRow, ...]
    remaining: tuple[int, ...]
    """By board: how many answers fit, or 0 once it is won."""
    candidates: tuple[tuple[str, ...], ...]
    """By board: those answers, likeliest first."""
    notices: tuple[str, ...]
    proven: bool = False
    """Whether it is proven that no other guess is better."""
    expected: float | None = None
    lower_bound: float | None = None
    win_chance: float | None = None
    samples: int = 0
    """If not 0, `expected` and `win_chance` are only estimates, from this many random games."""


def advise_boards(
    game: Game, history: TypedRows, boards: int, budget: Budget, effort: int, memory: int | None = None
) -> BoardsAdvice:
    """The search ends after `effort` units of work, which is repeatable, or else with the budget."""
    game = game_for_boards(game, boards, game.depth_stated)
    rows, notices = read_rows(game, history, boards)
    positions = [locate_board(game, board_rows(rows, board), board) for board in range(boards)]
    for board, position in enumerate(positions, 1):
        notices += [f"Board {board}: {notice}" for notice in position.notices if notice not in notices]
    candidates = tuple(() if at.won else at.likeliest_first(at.answers) for at in positions)
    over = BoardsAdvice(
        None, "solved", "solved", len(rows), game.max_depth, rows, tuple(map(len, candidates)), candidates, (*notices,)
    )
    still_open = [position for position in positions if not position.won]
    if not still_open:
        return replace(over, expected=0.0, lower_bound=0.0, win_chance=1.0)
    if len(rows) == game.max_depth:
        return replace(over, status="lost", verdict="out of guesses", win_chance=0.0)
    advice = replace(over, turn=len(rows) + 1)
    if len(still_open) == 1:
        return _last_board(advice, still_open[0], budget, memory)
    return _joint(advice, game, still_open, budget, effort, memory)


def _last_board(advice: BoardsAdvice, position: Position, budget: Budget, memory: int | None) -> BoardsAdvice:
    alone = advise_at(Planner(position, threads=1, memory=memory), budget)
    weight = position.game.amount(position.mass)
    return replace(
        advice,
        guess=alone.guess,
        status=alone.status,
        verdict=alone.verdict,
        proven=alone.proven,
        expected=alone.expected,
        lower_bound=None if alone.lower_bound is None else alone.lower_bound / weight,
        win_chance=alone.win_chance,
    )


def _joint(
    advice: BoardsAdvice, game: Game, positions: Sequence[Position], budget: Budget, effort: int, memory: int | None
) -> BoardsAdvice:
    from optimal.boards.solving import JointSearch

    sets, turns = [position.answers for position in positions], positions[0].turns_left
    opener = None if advice.rows else game.default_opener
    if any(position.widened for position in positions) or (advice.rows and len(game.answers) > _LONG_LIST):
        units = {word: position.game.units[word] for position in positions for word in position.answers}
        game = game.replace(answers=list(units), weights=units)
    found, distinct = JointSearch(game, sets, turns, memory).run(budget, effort, opener), _distinct_answers(positions)
    known, lower_bound = min(map(len, sets)) == 1, round(distinct + found.lower_bound, _DIGITS)
    advice = replace(advice, guess=found.guess, proven=found.proven or known, samples=len(found.samples))
    chance = fmean(taken <= turns for taken in found.samples) if found.samples else round(1 - found.loss, _DIGITS)
    if found.infeasible:
        verdict = "wins most often" if advice.proven else "the most wins found so far"
        return replace(advice, status="infeasible", verdict=verdict, win_chance=chance)
    expected = max(lower_bound, fmean(found.samples)) if found.samples else round(distinct + found.waste, _DIGITS)
    advice = replace(advice, expected=expected, win_chance=chance)
    if found.proven:
        return replace(advice, status="optimal", verdict="optimal", lower_bound=lower_bound)
    verdict = "a known answer, so no guess is better" if known else "best so far, not proven"
    return replace(advice, status="bounded", verdict=verdict, lower_bound=lower_bound)


def _distinct_answers(positions: Sequence[Position]) -> float:
    """How many are expected. Only boards with the same history can share one."""
    twins, alike = Counter(position.history for position in positions), {at.history: at for at in positions}
    return math.fsum(
        1 - (1 - position.game.units[word] / position.mass) ** twins[history]
        for history, position in alike.items()
        for word in position.answers
    )
