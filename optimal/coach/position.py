"""Where a game stands: its checked rows and the words that still fit, from a wider list if need be."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING

from optimal.base.errors import BadRowError, InputError, NoFitError
from optimal.coach.typos import likeliest_typo
from optimal.formats.paste import Rows as Rows
from optimal.formats.paste import parse_history, parse_paste
from optimal.game import bundled
from optimal.game.aim import FREE, Aim
from optimal.game.feedback import fitting
from optimal.game.game import Game
from optimal.game.rules import Row, violation

if TYPE_CHECKING:
    from optimal.game.daily.past import Past

# How likely an unlisted word is to be the answer, beside a listed one. Used only to guess at typos.
UNLISTED_PRIOR = 0.005
# The bundled pair with the daily game's latest list of guesses.
NEWEST = "nyt-2022"


@dataclass(frozen=True)
class Position:
    """A legal history and the answers that fit it. With `widened`, `game` has a wider list of answers."""

    game: Game
    history: tuple[Row, ...]
    answers: tuple[str, ...]
    widened: bool = False
    notices: tuple[str, ...] = ()
    past: Past | None = None
    """What the game knew of past answers, before any widening."""
    lists: Game | None = None
    """The game whose guesses are the valid words, if that is not `game`."""
    aim: Aim = FREE

    @property
    def won(self) -> bool:
        return bool(self.history) and is_win(self.history[-1][1])

    @property
    def turns_left(self) -> int:
        return self.game.max_depth - len(self.history)

    @property
    def over(self) -> bool:
        return self.won or self.turns_left <= 0

    @cached_property
    def due(self) -> tuple[str, ...]:
        """The opening's words from this turn on, unless the rows have left it."""
        left = self.over or self.aim.departure(self.history, self.game.mode) is not None
        return () if left else self.aim.opening[len(self.history) :]

    @cached_property
    def fixed(self) -> tuple[str, ...]:
        """Those of them that still bind. A forbidden word stays forbidden, so any at the end are dropped."""
        words = self.due
        while words and violation(words[-1], self.history, self.game.mode):
            words = words[:-1]
        return words

    @property
    def replaced(self) -> str | None:
        """The opening's word for this turn, if the clues forbid it."""
        return self.due[0] if self.due and violation(self.due[0], self.history, self.game.mode) else None

    @property
    def forced(self) -> str | None:
        """The opening's word for this turn, if it is legal."""
        return self.due[0] if self.due and not self.replaced else None

    def fixed_after(self, guess: str) -> tuple[str, ...]:
        """The words that follow this guess: none if it leaves the opening."""
        return self.fixed[1:] if self.forced in (None, guess) else ()

    @cached_property
    def mass(self) -> int:
        """The weight of the remaining answers, in units."""
        return self.weigh(self.answers)

    @cached_property
    def also_fit(self) -> tuple[str, ...]:
        """The valid guesses that fit but are not among the answers. Those on the extended list come first."""
        lists = self.lists or self.game
        listed, likely = self.game.units, _runners_up(lists)
        words = [word for word in fitting(lists.guesses, self.history) if word not in listed]
        return tuple(sorted(words, key=likely.__contains__, reverse=True))

    def weigh(self, answers: Iterable[str]) -> int:
        return sum(map(self.game.units.__getitem__, answers))

    def likeliest_first(self, answers: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(answers, key=self.game.units.__getitem__, reverse=True))

    def spellings(self, words: Iterable[str]) -> dict[str, str]:
        """The accented spelling of each of these words that has one."""
        if not self.game.fold_accents:
            return {}
        return {word: shown for word in words if (shown := self.game.display(word)) != word}


def is_win(colours: str) -> bool:
    return set(colours) == {"G"}


def entropy(masses: Iterable[int]) -> float:
    """The bits needed to say which of these weighted outcomes happened."""
    parts = [mass for mass in masses if mass]
    whole = sum(parts)
    return math.fsum(mass / whole * math.log2(whole / mass) for mass in parts)


def locate(game: Game, history: Rows = (), answer: str | None = None, *, aim: Aim = FREE) -> Position:
    """Check a history and find the answers that fit. Raises BadRowError or NoFitError.

    A known `answer`, or a win, shows that the colours are right even where no listed answer fits them.
    """
    rows, notices = _check(game, history)
    lists, answer = game.unrestricted, rows[-1][0] if rows and is_win(rows[-1][1]) else answer
    unlisted = (f"{game.capitals(answer)} is not a listed answer.",) if answer and answer not in game.units else ()
    if answers := fitting(game.answers, rows):
        return Position(game, rows, tuple(answers), False, (*notices, *unlisted), game.past, lists, aim)
    # The game that was played may have known a word that this one does not.
    for pool, described in [*_wider_pools(lists), ([answer] if answer else [], "the one that was given")]:
        if answers := fitting(pool, rows):
            guesses = (*game.guesses, *(pool if lists is game else answers))
            wider = game.replace(answers=answers, guesses=guesses, weights=None)
            doubt = f"No listed answer fits, so the answers were widened to {described}. Check the colours."
            return Position(wider, rows, wider.answers, True, (*notices, *(unlisted or [doubt])), game.past, lists, aim)
    raise _no_fit(lists, rows)


def require_count(count: int) -> None:
    if not isinstance(count, int) or count < 1:
        raise InputError(f"The number to list must be a whole number, at least 1, not {count!r}.")


def require_answer(game: Game, text: str, played: Iterable[str | None]) -> str:
    """The answer of a game under review. Like a guess, it need not be a listed answer, but it must be a word."""
    game = game.unrestricted
    word = game.require_word(text)
    if not (game.is_guess(word) or is_newer(game, word) or (word in played and game.name is None)):
        raise InputError(f"{game.capitals(word)} is not in the word list. Check the spelling of the answer.")
    return word


def parse_row(game: Game, item: Row, index: int) -> Row:
    """One row as typed, whose errors name it as `history[index]`."""
    try:
        return parse_history([item], game)[0]
    except BadRowError as error:
        raise BadRowError(index, error.problem) from None


def check_guess(game: Game, history: tuple[Row, ...], guess: str) -> str | None:
    """Raise BadRowError if this guess cannot come next. Return a notice if it is legal but unknown."""
    index, shown = len(history), game.capitals(guess)
    if history and is_win(history[-1][1]):
        raise BadRowError(index, f"the game was already won in row {index}. Remove the rows after that.")
    if index >= game.max_depth:
        raise BadRowError(index, f"the game allows {game.max_depth} guesses. Remove this row or raise the depth limit.")
    if broken := violation(guess, history, game.mode):
        raise BadRowError(index, f"{shown} is not allowed: {broken}.")
    if game.is_guess(guess):
        return None
    # People play with newer lists than ours, but a word that no bundled list knows is far more often a typo.
    lists = game.unrestricted
    if lists.name is not None and not lists.is_guess(guess) and not is_newer(lists, guess):
        raise BadRowError(index, f"{shown} is not in the word list. Check the spelling.")
    return unlisted_guess(lists, guess)


def is_newer(game: Game, word: str) -> bool:
    """Whether the game has the daily game's vocabulary, and its latest list has this word."""
    return bool(_runners_up(game)) and word in bundled.words(bundled.pair(NEWEST).guesses)


def unlisted_guess(game: Game, word: str) -> str:
    source = f" The {NEWEST} lists have it." * (not game.is_guess(word) and is_newer(game, word))
    return f"{game.capitals(word)} is not in this game's list of guesses; it was taken as typed.{source}"


def _check(game: Game, history: Rows) -> tuple[tuple[Row, ...], tuple[str, ...]]:
    rows: tuple[Row, ...] = ()
    paste = parse_paste(history, game, coloured=True)
    notices = list(paste.notices)
    if paste.mode not in (None, game.mode):
        notices.append(f"These rows were played in {paste.mode} mode, but the advice is for {game.mode} mode.")
    for row in paste.history():
        if remark := check_guess(game, rows, row[0]):
            notices.append(remark)
        rows = (*rows, row)
    return rows, tuple(notices)


@cache
def _extended_answers() -> frozenset[str]:
    return frozenset(bundled.words(bundled.pair("extended").answers))


def _runners_up(game: Game) -> frozenset[str]:
    """The extended answers if this is the daily game's vocabulary, however it is weighted or thinned out."""
    words = _extended_answers()
    return words if len(words.intersection(game.guesses)) >= 0.9 * len(words) else frozenset()


def _wider_pools(game: Game) -> Iterator[tuple[Collection[str], str]]:
    yield _runners_up(game), "the extended list"
    yield game.guesses, "every valid guess"


def _no_fit(game: Game, rows: tuple[Row, ...]) -> NoFitError:
    priors = dict.fromkeys(game.guesses, UNLISTED_PRIOR) | dict.fromkeys(game.answers, 1.0)
    index, colours = likeliest_typo(priors, rows)
    guess, typed = game.display(rows[index][0]), rows[index][1]
    if colours is None:
        return NoFitError(index, f"no word fits {guess}:{typed}, and more than one row is wrong. Check them all.")
    return NoFitError(
        index, f"no word fits these colours, and {guess}:{typed} is most likely mistyped. Was it {colours}?"
    )
