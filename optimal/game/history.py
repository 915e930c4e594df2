"""Histories and share grids, in every spelling of the colours."""

import re
from collections.abc import Iterable
from typing import NamedTuple, Protocol

from optimal.game.errors import InputError
from optimal.game.files import quote
from optimal.game.rules import Row

# The high-contrast theme shows orange for green and blue for yellow.
_SQUARES = {"B": "⬛⬜◼◻◾◽▪▫■□🔲🔳⚫⚪🖤🤍", "Y": "🟨🟦🟡🔵💛💙", "G": "🟩🟧🟢🟠💚🧡"}
_TYPED = {"B": "Bb0.-_xX", "Y": "Yy1", "G": "Gg2"}
_COLOUR = {mark: colour for colour in "BYG" for mark in _SQUARES[colour] + _TYPED[colour]}
_ANY_SQUARE = frozenset("".join(_SQUARES.values()))
_NAMED = {"black": "⬛", "white": "⬜", "yellow": "🟨", "blue": "🟦", "green": "🟩", "orange": "🟧"}
_SHORTCODE = rf":(?:large_)?({'|'.join(_NAMED)})(?:_large|_medium|_small)*_(?:square|circle|heart):"
_HEADER = r"(?<![\d/])(?:\d{1,2}|[Xx])/\d{1,2}(?![\d/])(\\?\*)?"
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\u200d\u200e\u200f\u2060\ufeff"))


class Speller(Protocol):
    """What reading a row needs of a game."""

    @property
    def length(self) -> int: ...

    def require_word(self, text: str) -> str: ...


class Share(NamedTuple):
    """A pasted result: the colours of each row, and whether its header marks hard mode."""

    rows: tuple[str, ...]
    hard: bool


def _plain(text: str) -> str:
    """Spell shortcodes as squares, and undo what chat programs and phone keyboards add."""
    if ":" in text:
        text = re.sub(_SHORTCODE, lambda match: _NAMED[match[1]], text)
    return text.translate(_INVISIBLE).replace("…", "...").replace("—", "--").replace("–", "-")


def parse_colours(text: str, length: int) -> str:
    """B/Y/G from letters, 0/1/2, share squares or their shortcodes. `.`, `-`, `_` and `x` are grey too."""
    marks = "".join(_plain(text).split())
    for mark in marks:
        if mark not in _COLOUR:
            raise InputError(
                f"{quote(mark)} in {quote(text)} is not a colour. "
                "Use B for grey, Y for yellow and G for green, or 0/1/2, or the share squares."
            )
    if len(marks) != length:
        raise InputError(
            f"{quote(text)} has {len(marks)} colour{'' if len(marks) == 1 else 's'} for {length} letters. "
            "Give one colour a letter."
        )
    return "".join(_COLOUR[mark] for mark in marks)


def parse_history(items: Iterable[str | tuple[str, str]], game: Speller) -> tuple[Row, ...]:
    """Rows from `GUESS:COLOURS` texts or (guess, colours) pairs. Legality is not checked."""
    rows = []
    for number, item in enumerate(items.split() if isinstance(items, str) else items, 1):
        try:
            guess, colours = _halves(item, game.length)
            rows.append((game.require_word(guess), parse_colours(colours, game.length)))
        except InputError as error:
            raise InputError(f"Row {number}: {error}") from None
    return tuple(rows)


def _halves(item: object, length: int) -> tuple[str, str]:
    if isinstance(item, str):
        guess, colon, colours = _plain(item).partition(":")
        if colon:
            return guess, colours
    elif isinstance(item, tuple | list) and len(item) == 2 and all(isinstance(half, str) for half in item):
        return item[0], item[1]
    example = "salet:BYBBB" if length == 5 else f"WORD:{'BY'.ljust(length, 'B')}"
    raise InputError(f"{quote(item)} is not a guess with its colours. Write GUESS:COLOURS, as in {example}.")


def parse_share(text: str) -> Share:
    """The grid in a pasted result. The header, links and any chatter around the grid are skipped."""
    lines = _plain(text).splitlines()
    rows = [row for line in lines for row in _square_rows(line)]
    if not rows:  # A grid typed out, such as BYBBB on each line.
        typed = (line.split() for line in lines)
        rows = [row for line in typed if all(len(r) > 1 and set(r) <= _COLOUR.keys() for r in line) for row in line]
    if not rows:
        raise InputError("The text holds no rows of colours. Paste the whole grid that the game shares.")
    length = len(rows[0])
    for number, row in enumerate(rows, 1):
        if len(row) != length:
            raise InputError(
                f"Row {number} of the grid has {len(row)} squares, but row 1 has {length}. Paste it again."
            )
    header = re.search(_HEADER, text)
    return Share(tuple(parse_colours(row, length) for row in rows), bool(header and header[1]))


def _square_rows(line: str) -> list[str]:
    """The rows of squares in a line: several if the paste lost its line ends."""
    runs = "".join(mark if mark in _ANY_SQUARE else " " for mark in line).split()
    if all(len(run) == 1 for run in runs):  # Squares set apart by spaces, or a stray one in a sentence.
        return ["".join(runs)] if len(runs) > 1 and "".join(runs) in "".join(line.split()) else []
    return [run for run in runs if len(run) > 1]
