"""Read a game however it was written down: a history, guesses and the answer, or guesses and a share grid."""

import re
from collections.abc import Iterable

from optimal.coach.errors import BadRowError
from optimal.coach.position import is_win, parse_row
from optimal.game.errors import InputError
from optimal.game.feedback import score
from optimal.game.game import Game
from optimal.game.history import parse_share
from optimal.game.rules import Row


def split_paste(items: Iterable[str]) -> tuple[list[str], str | None]:
    """Tell the guesses from a share grid that was pasted among them, header and all."""
    words, pasted = [], []
    for item in items:
        if _is_grid(item):
            pasted.append(item)
        else:
            words += item.split() if item.count(":") != 1 else [item]
    if pasted:  # An unquoted header arrives as three items: the game's name, the puzzle's number, the score.
        for at, word in enumerate(words):
            if at >= 2 and re.fullmatch(r"[\dXx]+/\d+\*?", word):
                return words[: at - 2] + words[at + 1 :], "\n".join([word, *pasted])
    return words, "\n".join(pasted) or None


def split_text(text: str) -> tuple[list[str], str | None]:
    """The guesses and the grid in a paste. A share's header, link and hash tags are no guesses."""
    lines = [line.replace(",", " ").strip() for line in text.splitlines()]
    words, grid = split_paste(lines)
    if grid is None:
        return words, None
    framing = [line for line in lines if "/" in line or line.startswith("#")]
    words, grid = split_paste(line for line in lines if line not in framing)
    return words, "\n".join([*framing, grid or ""])


def _is_grid(item: str) -> bool:
    has_squares = not item.isascii() or "_square:" in item
    if not has_squares or re.match(r"\w+:\S", item):
        return False
    try:
        parse_share(item)
    except InputError:
        return False
    return True


def read_game(
    game: Game, words: Iterable[str], *, answer: str | None = None, share: str | None = None
) -> tuple[Game, tuple[Row, ...]]:
    """The game and its rows. Each of `words` is GUESS or GUESS:COLOURS.

    Missing colours come from the `share` grid, or else from the answer. With neither, the last of a list of
    bare guesses is the answer. A grid marked with * turns a normal game into a hard one.
    """
    items = list(words)
    if not items:
        raise InputError("There are no guesses to review. Give the words that were played, in order.")
    if share is not None:
        grid = parse_share(share)
        if grid.hard and game.mode == "normal":
            game = game.replace(mode="hard")
        items = _colour_in(game, items, grid.rows, answer)
    elif answer is None and not any(":" in item for item in items):
        _word(game, items[-1], len(items) - 1)
        answer = items[-1]
    secret = None if answer is None else game.require_word(answer)
    return game, tuple(_row(game, item, index, secret) for index, item in enumerate(items))


def _colour_in(game: Game, items: list[str], grid: tuple[str, ...], answer: str | None) -> list[str]:
    if answer is not None and len(grid) == len(items) + 1 and is_win(grid[-1]):
        items = [*items, answer]
    if len(grid) != len(items):
        raise InputError(
            f"The grid has {len(grid)} rows, but the number of guesses is {len(items)}. Give one guess for each row."
        )
    for index, (item, colours) in enumerate(zip(items, grid, strict=True)):
        if ":" in item and _row(game, item, index, None)[1] != colours:
            raise BadRowError(index, f"the grid shows {colours}, not the colours typed. Leave them out.")
    return [f"{item.partition(':')[0]}:{colours}" for item, colours in zip(items, grid, strict=True)]


def _word(game: Game, text: str, index: int) -> str:
    return parse_row(game, (text, "G" * game.length), index)[0]


def _row(game: Game, item: str, index: int, answer: str | None) -> Row:
    if ":" not in item:
        guess = _word(game, item, index)
        if answer is None:
            raise BadRowError(index, f"{guess} has no colours. Write {guess}:COLOURS, or give the answer.")
        return guess, score(guess, answer)
    guess, colours = parse_row(game, item, index)
    if answer is not None and (right := score(guess, answer)) != colours:
        raise BadRowError(
            index, f"{guess} against {answer} gives {right}, not {colours}. Check the colours and the answer."
        )
    return guess, colours
