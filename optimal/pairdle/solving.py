"""Best play on a board, from the start or after some rows."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Unpack

from optimal.api.options import SearchOptions, open_budget, resources
from optimal.api.solving import solve
from optimal.base.errors import NoAnswerError
from optimal.coach.advice import SEARCH_SHARE
from optimal.coach.record import Record
from optimal.coach.typos import no_fit
from optimal.game.feedback import fitting, is_win
from optimal.game.game import Game
from optimal.game.rules import History
from optimal.pairdle.board import TURNS, PairBoard
from optimal.pairdle.rows import spell
from optimal.tree.strategy import Tree

SolutionStatus = Literal["optimal", "bounded", "infeasible", "solved", "lost"]


class NamedRow(NamedTuple):
    """A row, with its colours by name."""

    guess: str
    colours: str


class AnswerPath(NamedTuple):
    """How the tree reaches one answer: the rows before the winning guess."""

    answer: str
    rows: tuple[NamedRow, ...]


@dataclass(frozen=True)
class Solution(Record):
    """The figures are about `candidates`, all equally likely, and count from `guess` on."""

    status: SolutionStatus
    tiles: tuple[str, ...]
    words: tuple[str, ...]
    """Every word that the tiles spell."""
    history: tuple[NamedRow, ...]
    candidates: tuple[str, ...]
    """The words that fit the history."""
    guess: str | None = None
    total: float | None = None
    lower_bound: float | None = None
    average: float | None = None
    max_depth: int | None = None
    distribution: tuple[int, ...] | None = None
    win_chance: float | None = None
    """Where no win can be guaranteed, what `guess` achieves."""
    proven: bool = False
    """Whether it is proven that no guess is better."""
    tree: tuple[AnswerPath, ...] | None = None

    def to_dict(self) -> dict[str, object]:
        """The fields, and the names that `solve` and `next` have for some of them."""
        count = len(self.candidates)
        return super().to_dict() | {"opener": self.guess, "answers": count, "remaining": count}


def solve_board(
    board: PairBoard,
    history: History = (),
    *,
    any_arrangement: bool = False,
    whole_words: bool = False,
    **options: Unpack[SearchOptions],
) -> Solution:
    """The tree with the least total. Its guesses are words that the tiles spell, or any arrangement of them.

    With `whole_words`, it knows that the tiles are four whole words, and that the answer is one of those.
    """
    words = [board.encode(word) for word in board.words]
    rows = [(board.encode(guess), colours) for guess, colours in history]
    if whole_words and not board.sources:
        raise NoAnswerError("These tiles are not four whole words of the dictionary. Check them.")
    answers = _fitting(board, list(map(board.encode, board.sources)) if whole_words else words, rows)
    found = Solution("lost", board.tiles, board.words, _steps(board, rows), tuple(map(board.decode, answers)))
    if rows and is_win(rows[-1][1]):
        return replace(found, status="solved", total=0)
    if len(rows) >= TURNS:
        return found

    game = Game(answers, words, max_depth=TURNS - len(rows))
    if any_arrangement:
        from optimal.pairdle.arrangements import ArrangementGame, distinct_guesses

        guesses = distinct_guesses(board.encode("".join(board.tiles)), answers, words)
        game = ArrangementGame(answers, guesses, game.max_depth)
    with open_budget(game, options) as budget:
        best = solve(game, budget=budget.share(SEARCH_SHARE), **resources(options))
        found = replace(found, status=best.status, lower_bound=best.lower_bound, proven=best.status == "optimal")
        if best.status != "infeasible":
            return found if best.tree is None else _with_tree(found, board, best.tree)
        gamble = solve(game, objective="wins", budget=budget, **resources(options))
    assert gamble.opener is not None
    wins = len(answers) - len(gamble.missed)
    proven = gamble.status == "optimal"
    return replace(found, guess=board.decode(gamble.opener), win_chance=wins / len(answers), proven=proven)


def _fitting(board: PairBoard, words: list[str], rows: History) -> list[str]:
    # The game that was played may know a word that the dictionary does not.
    if rows and is_win(rows[-1][1]) and fitting([rows[-1][0]], rows):
        return [rows[-1][0]]
    if not words:
        raise NoAnswerError(f"These tiles spell no word of {2 * board.boxes} letters. Check them.")
    if answers := fitting(words, rows):
        return answers
    raise no_fit(dict.fromkeys(words, 1.0), rows, board.decode, spell)


def _with_tree(found: Solution, board: PairBoard, tree: Tree) -> Solution:
    wins = (visit for visit in tree.visits if visit.wins)
    return replace(
        found,
        guess=board.decode(tree.opener),
        total=tree.total,
        average=tree.average,
        max_depth=tree.max_depth,
        distribution=tree.distribution,
        tree=tuple(AnswerPath(board.decode(visit.node.guess), _steps(board, visit.history)) for visit in wins),
    )


def _steps(board: PairBoard, rows: History) -> tuple[NamedRow, ...]:
    return tuple(NamedRow(board.decode(guess), spell(colours)) for guess, colours in rows)
