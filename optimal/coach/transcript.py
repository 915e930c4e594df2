"""A whole game from its parts: a history, guesses and the answer, or guesses and a share grid."""

from optimal.base.errors import BadRowError, InputError
from optimal.coach.position import is_win
from optimal.formats.paste import Paste, Rows, mismatch, parse_paste
from optimal.game.feedback import score
from optimal.game.game import Game
from optimal.game.rules import Row


def read_played(game: Game, played: Rows, share: str | None = None) -> Paste:
    """What was played, with the colours of the `share` grid, and its guesses if it has them."""
    typed = parse_paste(played, game)
    if share is None:
        return typed
    grid = parse_paste(share, game, guessed=bool(typed.rows))
    notices = (*typed.notices, *grid.notices)
    if not any(colours for _, colours in grid.rows):
        raise InputError("The text holds no rows of colours. Paste the whole grid that the game shares.")
    if any(guess is None for guess, _ in typed.rows):
        raise InputError("There is a grid among the guesses and another in --share. Give only one.")
    missing = len(grid.rows) - len(typed.rows)
    if typed.rows and missing not in (0, is_win(grid.rows[-1][1] or "")):
        raise mismatch([guess for guess, _ in typed.rows], len(grid.rows), notices)
    rows = list(grid.rows)
    for index, ((guess, colours), (beside, shown)) in enumerate(zip(typed.rows, grid.rows, strict=False)):
        if beside not in (None, guess):
            raise BadRowError(index, f"the grid has {beside} beside it, not {guess}. Give the guesses only once.")
        if colours and shown not in (None, colours):
            raise BadRowError(index, f"the grid shows {shown}, not the colours typed. Leave them out.")
        rows[index] = guess, shown or colours
    return Paste(tuple(rows), grid.mode or typed.mode, grid.answer or typed.answer, notices=notices)


def coloured_rows(played: Paste, answer: str | None) -> tuple[Row, ...]:
    """Every row whole. Missing colours come from the answer, which is the last guess if no row has colours."""
    rows, words = list(played.rows), [guess for guess, _ in played.rows if guess]
    if rows and rows[-1][0] is None and is_win(rows[-1][1] or "") and answer:
        rows[-1] = answer, rows[-1][1]
    elif not words:
        raise InputError(
            " ".join(["There are no guesses to review. Give the words that were played.", *played.notices])
        )
    if any(guess is None for guess, _ in rows):
        raise mismatch(list(words), len(rows), played.notices)
    if answer is None and not any(colours for _, colours in rows):
        answer = words[-1]
    return tuple(_row(guess or "", colours, index, answer) for index, (guess, colours) in enumerate(rows))


def _row(guess: str, colours: str | None, index: int, answer: str | None) -> Row:
    if answer is None:
        if colours is None:
            raise BadRowError(index, f"{guess} has no colours. Write {guess}:COLOURS, or give the answer.")
        return guess, colours
    if colours not in (None, right := score(guess, answer)):
        raise BadRowError(
            index, f"{guess} against {answer} gives {right}, not {colours}. Check the colours and the answer."
        )
    return guess, right
