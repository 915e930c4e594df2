"""A whole game from its parts: a history, guesses and the answer, or guesses and a share grid."""

from datetime import date, timedelta
from typing import NamedTuple

from optimal.base.errors import BadRowError, InputError
from optimal.coach.position import require_answer
from optimal.game.daily.answers import FIRST_DAY
from optimal.game.feedback import fitting, is_win, score
from optimal.game.game import Game
from optimal.game.paste import Paste, Rows, mismatch, parse_paste
from optimal.game.rules import Mode, Row


class AnswerNeededError(InputError):
    """A lost game was given as bare guesses, so its colours cannot be worked out."""


class Transcript(NamedTuple):
    game: Game
    """As the player met it: in their mode, and on their day."""
    rows: tuple[Row, ...]
    answer: str | None
    notices: list[str]


def read_game(
    game: Game, played: Rows, answer: str | None = None, share: str | None = None, mode: Mode | None = None
) -> Transcript:
    paste = _with_share(game, played, share)
    if (answer := paste.answer if answer is None else answer) is not None:
        answer = require_answer(game, answer, (guess for guess, _ in paste.rows))
    rows, notices = _coloured_rows(paste, answer), list(paste.notices)
    answer = rows[-1][0] if is_win(rows[-1][1]) else answer
    if not mode and paste.mode not in (None, "normal") and game.mode == "normal":
        mode = paste.mode
        why = f"The link has mode={mode}" if paste.whole else "The grid is marked *"
        notices.append(f"{why}, so the game is reviewed in {mode} mode.")
    game = _on_its_day(game.replace(mode=mode) if mode else game, paste.number, rows, answer)
    if game.past:
        notices += filter(None, [game.past.note_on(answer), None if game.past.is_cut_short else game.past.summary])
    return Transcript(game, rows, answer, notices)


def _on_its_day(game: Game, number: int | None, rows: tuple[Row, ...], answer: str | None) -> Game:
    """A daily game that knows neither this game's answer nor, if the puzzle's number says its day, any later one."""
    if game.past and not game.past.as_of and number is not None and number <= (date.today() - FIRST_DAY).days:
        game = game.with_past(game.past.on(FIRST_DAY + timedelta(number)))
    if game.past and answer is None and len(rows) == game.max_depth:
        # A lost game does not show its answer, but the one that was recorded last may fit it.
        answer = next(iter(fitting([word for _, word in game.past.own[-1:]], rows)), None)
    return game.before_game(answer) if answer else game


def _with_share(game: Game, played: Rows, share: str | None) -> Paste:
    """What was played, with the colours of the `share` grid, and its guesses if it has them."""
    typed = parse_paste(played, game)
    if share is None:
        return typed
    grid = parse_paste(share, game, guessed=bool(typed.rows))
    notices = (*typed.notices, *grid.notices)
    if not any(colours for _, colours in grid.rows):
        if typed.rows and grid.score and not grid.rows:  # The header alone.
            return grid._replace(rows=typed.rows, answer=typed.answer, notices=notices)
        raise InputError("The text holds no rows of colours. Paste the whole grid that the game shares.")
    if any(guess is None for guess, _ in typed.rows):
        raise InputError("There is a grid among the guesses and another in --share. Give only one.")
    missing = len(grid.rows) - len(typed.rows)
    if typed.rows and missing not in (0, is_win(grid.rows[-1][1])):
        raise mismatch([guess for guess, _ in typed.rows], len(grid.rows), notices)
    rows = list(grid.rows)
    for index, ((guess, colours), (beside, shown)) in enumerate(zip(typed.rows, grid.rows, strict=False)):
        if beside not in (None, guess):
            raise BadRowError(index, f"the grid has {beside} beside it, not {guess}. Give the guesses only once.")
        if colours and shown not in (None, colours):
            raise BadRowError(index, f"the grid shows {shown}, not the colours typed. Leave them out.")
        rows[index] = guess, shown or colours
    header = grid if grid.score else typed
    mode, answer = grid.mode or typed.mode, grid.answer or typed.answer
    return Paste(tuple(rows), mode, answer, notices=notices, number=header.number, score=header.score)


def _coloured_rows(played: Paste, answer: str | None) -> tuple[Row, ...]:
    """Every row whole. Missing colours come from the answer, which is the last guess if no row has colours."""
    rows, words = list(played.rows), [guess for guess, _ in played.rows if guess]
    if rows and rows[-1][0] is None and is_win(rows[-1][1]) and answer:
        rows[-1] = answer, rows[-1][1]
    elif not words:
        raise InputError(
            " ".join(["There are no guesses to review. Give the words that were played.", *played.notices])
        )
    if any(guess is None for guess, _ in rows):
        raise mismatch(list(words), len(rows), played.notices)
    if not any(colours for _, colours in rows):
        words, answer = _by_its_score(words, answer, played.score)
        rows = [(word, None) for word in words]
    return tuple(_row(guess or "", colours, index, answer) for index, (guess, colours) in enumerate(rows))


def _by_its_score(words: list[str], answer: str | None, stated: str | None) -> tuple[list[str], str]:
    """Bare guesses and their answer, as far as they agree with the score in a share's header."""
    if stated == "X":
        if answer is None:
            raise AnswerNeededError("The game was lost, so its guesses do not show the answer. Give it with --answer.")
        if answer in words:
            raise InputError(f"The header says that the game was lost, but {answer} was guessed. Check the answer.")
        return words, answer
    if stated and answer and answer not in words and len(words) + 1 == int(stated):
        return [*words, answer], answer
    if stated and answer is None and len(words) != int(stated):
        raise InputError(
            f"The header says a win in {stated}, but the number of guesses is {len(words)}. Give them all."
        )
    return words, answer or words[-1]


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
