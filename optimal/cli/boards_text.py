"""Several boards as text: side by side, and the advice for them."""

import shutil
from collections.abc import Sequence

import click

from optimal.api import percent
from optimal.api.boards import WON, BoardsAdvice
from optimal.cli.advice_text import WORDS_SHOWN, facts_text
from optimal.cli.output import table, tiles
from optimal.game.game import Game
from optimal.game.nodes import some_words

_MARGIN, _GAP = 5, 3  # Columns: for the numbers of the rows, and between boards.


def boards_text(game: Game, advice: BoardsAdvice) -> str:
    """The boards side by side, as many as the terminal has room for, and the rest below them."""
    columns = [
        [
            f"Board {board + 1}",
            *("" if by[board] == WON else tiles(game.capitals(guess), by[board]) for guess, by in advice.rows),
            f"{left:,} left" if left else "won",
        ]
        for board, left in enumerate(advice.remaining)
    ]
    width = max(len(click.unstyle(cell)) for column in columns for cell in column) + _GAP
    abreast = max(1, (shutil.get_terminal_size().columns - _MARGIN + _GAP) // width)
    abreast = -(-len(columns) // -(-len(columns) // abreast))  # Eight boards go four and four, not five and three.
    return "\n\n".join(_side_by_side(columns[first : first + abreast]) for first in range(0, len(columns), abreast))


def _side_by_side(columns: Sequence[Sequence[str]]) -> str:
    numbers = ["   ", *(f"{number:>3}" for number in range(1, len(columns[0]) - 1)), ""]
    lines = [[number, *(f"{cell} " for cell in cells)] for number, *cells in zip(numbers, *columns, strict=True)]
    return table([line for line in lines if "".join(line[1:]).strip()], "<" * (len(columns) + 1))


def advice_text(game: Game, advice: BoardsAdvice) -> str:
    if advice.status == "solved":
        return f"Solved all {len(advice.remaining)} boards in {advice.turn}."
    facts = [(f"Board {board}", _words_left(game, words)) for board, words in enumerate(advice.candidates, 1) if words]
    if not advice.rows:
        facts = [("Answers left", f"{advice.remaining[0]:,} on each of {len(facts)} boards")]
    if advice.guess is None:
        heading = "Out of guesses."
    else:
        heading, facts = f"{game.capitals(advice.guess)}  ({advice.verdict})", facts + _outlook(advice)
    return f"{heading}\n{facts_text(facts)}"


def _words_left(game: Game, words: Sequence[str]) -> str:
    return f"{len(words):,} left: {some_words(game, words, WORDS_SHOWN - 1)}"


def _outlook(advice: BoardsAdvice) -> list[tuple[str, str]]:
    facts, turns = [], advice.max_depth - len(advice.rows)
    if advice.expected is not None:
        figure = f"about {advice.expected:.1f}" if advice.samples else f"{advice.expected:.4f}"
        facts.append(("Expected", f"{figure} guesses from here, of the {turns} left"))
    if advice.status == "bounded" and advice.lower_bound is not None:
        facts.append(("Bound", f"no play that always wins averages under {advice.lower_bound // 0.0001 / 10000:.4f}"))
    if advice.samples and advice.win_chance is not None:
        won = round(advice.win_chance * advice.samples)
        facts.append(("Win chance", f"won {won} of {advice.samples} random games"))
    elif advice.win_chance is not None:
        certain = advice.status != "infeasible"
        facts.append(("Win chance", "certain, if the answers are listed" if certain else percent(advice.win_chance)))
    return facts
