"""The rows of a game on several boards, such as salet:BYBBB/GBBBY, and where they leave each board."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from optimal.base.errors import BadRowError, InputError, NoFitError
from optimal.base.files import quote
from optimal.base.limits import MAX_PASTE
from optimal.coach.position import Position, check_guess, locate
from optimal.game.colours import is_colours, parse_colours, plain
from optimal.game.feedback import is_win
from optimal.game.game import Game
from optimal.game.rules import Row

MAX_BOARDS = 16
SPARE_TURNS = 5  # Dordle allows 7 guesses, Quordle 9, Octordle 13 and Sedecordle 21.
WON = "-"  # In place of the colours of a board that was won earlier.

TypedRows = Iterable[str | tuple[str, str | Sequence[str]]]
"""A text, or items such as "salet:BYBBB/-", ("salet", "BYBBB/-") and ("salet", ["BYBBB", "-"])."""


class BoardsRow(NamedTuple):
    guess: str
    colours: tuple[str, ...]
    """By board."""


def game_for_boards(game: Game, boards: int, depth_stated: bool) -> Game:
    """The game with the depth limit that is usual for this many boards, unless its own was stated."""
    if isinstance(boards, bool) or not isinstance(boards, int) or not 1 <= boards <= MAX_BOARDS:
        raise InputError(f"The number of boards is {quote(boards)}. Give a whole number from 1 to {MAX_BOARDS}.")
    if game.mode != "normal":
        raise InputError(
            f"Several boards cannot be played in {game.mode} mode: each board's clues would bind every guess, and "
            "they soon contradict each other, so that no word is legal. Use normal mode."
        )
    return game if depth_stated else game.replace(max_depth=boards + SPARE_TURNS)


def read_rows(game: Game, history: TypedRows, boards: int) -> tuple[tuple[BoardsRow, ...], list[str]]:
    """The rows, each with a legal guess and colours for just the open boards, and the notices about their guesses."""
    rows: list[BoardsRow] = []
    notices = []
    for index, (word, typed) in enumerate(_cut_up(history, game, boards)):
        won = [bool(rows) and (rows[-1].colours[at] == WON or is_win(rows[-1].colours[at])) for at in range(boards)]
        if all(won):
            raise BadRowError(index, f"every board was won by row {index}. Remove the rows after that.")
        try:
            guess = game.require_word(word)
        except InputError as error:
            raise BadRowError(index, str(error)) from None
        notices.append(check_guess(game, tuple(board_rows(rows, won.index(False))), guess))
        if len(typed) != boards:
            example = "/".join(WON if is_won else "B" * game.length for is_won in won)
            fault = (
                f"board {len(typed) + 1} has no colours" if len(typed) < boards else f"there is no board {boards + 1}"
            )
            raise BadRowError(index, f"{fault}. Give colours for {boards} boards, as in {guess}:{example}.")
        rows.append(BoardsRow(guess, tuple(_colours(game, index, at, typed[at], won[at]) for at in range(boards))))
    return tuple(rows), list(dict.fromkeys(filter(None, notices)))


def board_rows(rows: Iterable[BoardsRow], board: int) -> list[Row]:
    """One board's own history."""
    return [(guess, colours[board]) for guess, colours in rows if colours[board] != WON]


def locate_board(game: Game, history: Sequence[Row], board: int) -> Position:
    """As for a single board, but that an error names it."""
    try:
        return locate(game, history)
    except NoFitError as error:
        raise NoFitError(error.row, f"on board {board + 1}, {error.problem}", error.suspects) from None


def _colours(game: Game, index: int, board: int, text: str, won: bool) -> str:
    if won and text != WON:
        raise BadRowError(index, f"board {board + 1} was won earlier. Write {WON} in place of its colours.")
    if text == WON and not won:
        raise BadRowError(index, f"board {board + 1} is not won yet. Give its colours in place of {WON}.")
    if not text:
        raise BadRowError(index, f"board {board + 1} has no colours. Give them between the slashes.")
    try:
        return WON if won else parse_colours(text, game.length)
    except InputError as error:
        raise BadRowError(index, f"on board {board + 1}, {error}") from None


def _cut_up(history: TypedRows, game: Game, boards: int) -> list[tuple[str, list[str]]]:
    """Each row's word and colours as typed. A space may stand for the colon or for a slash."""
    rows: list[tuple[str, list[str]]] = []
    items = [history] if isinstance(history, str) else list(history)
    texts = [item for item in items if isinstance(item, str)]
    if sum(map(len, texts)) > MAX_PASTE:
        raise InputError(f"The text has more than {MAX_PASTE:,} characters, the limit. Paste one game.")
    for item in [" ".join(texts)] if texts == items else items:  # A shell cuts a line at its spaces.
        match item:
            case str():
                for token in re.sub(r"\s*/\s*", "/", " ".join(plain(item).split())).split():
                    if rows and _goes_on(token, game, len(rows[-1][1]) < boards):
                        rows[-1][1].extend(_parts(token))
                    else:
                        word, _, colours = token.partition(":")
                        rows.append((word, _parts(colours)))
            case (str(word), str(colours)):
                rows.append((word, _parts(colours)))
            case (str(word), [*by_board]) if all(isinstance(colours, str) for colours in by_board):
                rows.append((word, by_board))
            case _:
                raise BadRowError(len(rows), f"{quote(item)} is not a row. Write GUESS:COLOURS/COLOURS.")
    return rows


def _goes_on(token: str, game: Game, unfinished: bool) -> bool:
    """Whether this is more of the last row's colours. With digits for letters, 01210 may also be the next word."""
    if ":" in token or game.is_guess(game.normalise(token)):
        return unfinished and is_colours(token)
    return unfinished or all(map(is_colours, _parts(token)))


def _parts(text: str) -> list[str]:
    """What stands between the slashes."""
    return [part.strip() for part in text.split("/")] if text else []
