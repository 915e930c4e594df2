"""Best play on a board, from the start or after some rows."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from optimal.base.errors import NoAnswerError, NoFitError
from optimal.coach.advice import SEARCH_SHARE
from optimal.coach.position import is_win
from optimal.coach.record import Record
from optimal.coach.typos import likeliest_typo
from optimal.game.feedback import fitting
from optimal.game.game import Game
from optimal.game.nodes import Node, tally, walk
from optimal.game.rules import History
from optimal.pairdle.board import TURNS, PairBoard
from optimal.pairdle.rows import spell
from optimal.solver.run.budget import Budget

SolutionStatus = Literal["optimal", "bounded", "infeasible", "solved", "lost"]


@dataclass(frozen=True)
class NamedRow(Record):
    """A row, with its colours by name."""

    guess: str
    colours: str


@dataclass(frozen=True)
class AnswerPath(Record):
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
    total: int | None = None
    lower_bound: int | None = None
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
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | None = None,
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

    from optimal.pairdle.arrangements import ArrangementGame, distinct_guesses
    from optimal.solver.analysis import Analysis

    game = Game(answers, words, max_depth=TURNS - len(rows))
    if any_arrangement:
        guesses = distinct_guesses(board.encode("".join(board.tiles)), answers, words)
        game = ArrangementGame(answers, guesses, game.max_depth)
    analysis, budget = Analysis(game, threads=threads, memory=memory), Budget(time_limit)
    plan = analysis.best(budget.share(SEARCH_SHARE))
    found = replace(found, status=plan.status, lower_bound=plan.lower_bound, proven=plan.status == "optimal")
    if plan.status == "infeasible":
        gamble = analysis.most_wins(budget)
        return replace(
            found, guess=board.decode(gamble.guess), win_chance=gamble.wins / len(answers), proven=gamble.exact
        )
    return found if plan.root is None else _with_tree(found, board, game, plan.root)


def _fitting(board: PairBoard, words: list[str], rows: History) -> list[str]:
    # The game that was played may know a word that the dictionary does not.
    if rows and is_win(rows[-1][1]) and fitting([rows[-1][0]], rows):
        return [rows[-1][0]]
    if not words:
        raise NoAnswerError(f"These tiles spell no word of {2 * board.boxes} letters. Check them.")
    if answers := fitting(words, rows):
        return answers
    index, colours = likeliest_typo(dict.fromkeys(words, 1.0), rows)
    row = f"{board.decode(rows[index][0])}:{spell(rows[index][1])}"
    if colours is None:
        raise NoFitError(index, f"no word fits {row}, and more than one row is wrong. Check them all, and the tiles.")
    raise NoFitError(index, f"no word fits these colours, and {row} is most likely mistyped. Was it {spell(colours)}?")


def _with_tree(found: Solution, board: PairBoard, game: Game, root: Node) -> Solution:
    figures = tally(root, game.answers, game.units)
    wins = (visit for visit in walk(root, game.answers) if visit.wins)
    return replace(
        found,
        guess=board.decode(root.guess),
        total=figures.total,
        average=figures.total / len(game.answers),
        max_depth=figures.worst,
        distribution=figures.distribution,
        tree=tuple(AnswerPath(board.decode(visit.node.guess), _steps(board, visit.history)) for visit in wins),
    )


def _steps(board: PairBoard, rows: History) -> tuple[NamedRow, ...]:
    return tuple(NamedRow(board.decode(guess), spell(colours)) for guess, colours in rows)
