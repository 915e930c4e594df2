"""Pairdle's rows as people type them. Inside, colours are the usual G (blue), Y (red) and B (grey).

Two spellings clash with Wordle's. The initials of blue and grey are Wordle's grey and green, and a blue square is
the high-contrast theme's yellow. Each has one fixed reading, which is said aloud unless the history confirms it.
"""

import re
from collections.abc import Iterable, Sequence

from optimal.base.errors import BadRowError, InputError, notice
from optimal.base.files import quote
from optimal.game.colours import parse_colours
from optimal.game.feedback import is_win
from optimal.game.letters import lower
from optimal.game.rules import Row
from optimal.pairdle.board import TURNS, PairBoard, pieces

NAMES = {"G": "blue", "Y": "red", "B": "grey"}
_DIGITS = {"blue": "2", "red": "1", "grey": "0", "gray": "0"}
_NAME = re.compile("|".join(_DIGITS))
_SHORTCODE = re.compile(r":(?:large_)?(\w+?)(?:_large|_medium|_small)*_(?:square|circle|heart):")
_BLUE, _RED, _ORANGE = (
    re.compile(rf"[{squares}]|:(?:large_)?{name}_(?:square|circle|heart):")
    for name, squares in (("blue", "🟦🔵💙"), ("red", "🟥🔴❤"), ("orange", "🟧🟠🧡"))
)
_ADVICE = "Write blue, red and grey in full, as in blue,red,grey, or as 2, 1 and 0."


def spell(colours: str) -> str:
    """Colours by their Pairdle names, in a form that can be typed back in."""
    return ",".join(NAMES[colour] for colour in colours)


def split_arguments(arguments: Iterable[str]) -> tuple[list[str], list[str]]:
    """The tiles and the rows among a command's arguments. A row is whatever has a colon."""
    tiles: list[str] = []
    rows: list[str] = []
    for argument in arguments:
        guess, _, colours = argument.partition(":")
        one_row = colours and ":" not in _SHORTCODE.sub("", colours) and len("".join(pieces(guess))) <= 10
        for item in [argument] if one_row else argument.split():
            if ":" in item:
                rows.append(item)
            else:
                tiles += pieces(item)
    return tiles, rows


def parse_rows(board: PairBoard, items: Sequence[str]) -> tuple[Row, ...]:
    """Rows from GUESS:COLOURS texts. A guess may be any arrangement of the tiles."""
    typed = [lower(item.partition(":")[2]) for item in items]
    everything = " ".join(typed)
    rows: list[Row] = []
    for index, (item, marks) in enumerate(zip(items, typed, strict=True)):
        if rows and is_win(rows[-1][1]):
            raise BadRowError(index, f"the game was already won in row {index}. Remove the rows after that.")
        if index == TURNS:
            raise BadRowError(index, f"the game allows {TURNS} guesses. Remove the rows after those.")
        try:
            rows.append((board.require_guess(item.partition(":")[0]), _colours(marks, board.boxes, everything)))
        except InputError as error:
            raise BadRowError(index, str(error)) from None
        if reason := _doubt(marks, everything):
            notice(f"Row {index + 1} was read as {spell(rows[-1][1])}: {reason}. Names and 2/1/0 leave no doubt.")
    return tuple(rows)


def _colours(typed: str, boxes: int, history: str) -> str:
    marks = typed
    if _NAME.search(_SHORTCODE.sub("", marks)):
        if "".join(pieces(_NAME.sub("", marks))) or len(_NAME.findall(marks)) != boxes:
            raise InputError(f"{quote(typed)} is not {boxes} colours. {_ADVICE}")
        marks = "".join(_DIGITS[name] for name in _NAME.findall(marks))
    if not _ORANGE.search(history):
        marks = _RED.sub("1", _BLUE.sub("2", marks))
    elif _RED.search(history):
        raise InputError(f"there are both red and orange squares, so blue could mean either box. {_ADVICE}")
    if re.fullmatch(r"[\W_bgx]*r[\W_bgrx]*", marks):
        raise InputError(f"initials such as {quote(typed.upper())} clash with Wordle's, where B is grey. {_ADVICE}")
    try:
        return parse_colours(marks.replace(",", ""), boxes)
    except InputError:
        raise InputError(f"{quote(typed)} is not {boxes} colours. {_ADVICE}") from None


def _doubt(typed: str, history: str) -> str | None:
    """Why a row that could be read two ways was read as it was."""
    if {"b", "g"} & _initials(typed) and "y" not in _initials(history):
        return "B is grey and G is the right box, as in Wordle"
    if _BLUE.search(typed) and not (_RED.search(history) or _ORANGE.search(history)):
        return "a blue square is the right box in Pairdle"
    return None


def _initials(text: str) -> set[str]:
    return set(_NAME.sub("", _SHORTCODE.sub("", text)))
