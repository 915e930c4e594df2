"""Where a game stands: its checked rows and the words that still fit, from a wider list if need be."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from optimal.base.errors import BadRowError, InputError
from optimal.coach.typos import no_fit
from optimal.game.aim import FREE, Aim
from optimal.game.alphabet import Alphabet
from optimal.game.familiarity import NEWEST, newer_words, runners_up, unlisted_weight
from optimal.game.feedback import fitting, is_win
from optimal.game.game import Game
from optimal.game.offensive import is_offensive
from optimal.game.paste import Rows, parse_paste
from optimal.game.rules import Row, violation

# How likely an unlisted word is to be the answer, beside a listed one. Used only to guess at typos.
UNLISTED_PRIOR = 0.005


@dataclass(frozen=True)
class Position:
    """A legal history and the answers that fit it. Where no listed answer does, `game` has a wider list."""

    game: Game
    history: tuple[Row, ...]
    answers: tuple[str, ...]
    notices: tuple[str, ...] = ()
    unwidened: Game | None = None
    """The game that was asked about, if that is not `game`."""
    aim: Aim = FREE

    @property
    def widened(self) -> bool:
        return self.unwidened is not None

    @property
    def lists(self) -> Game:
        """The game that was asked about, with all its valid words."""
        return (self.unwidened or self.game).unrestricted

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
        """The valid guesses that fit but are not among the answers: the extended list's, then the familiar ones."""
        listed, likely = self.game.units, runners_up(self.lists)
        words = [word for word in _fitting(self.lists, self.lists.guesses, self.history) if word not in listed]
        if likely and self.history:
            words.sort(key=lambda word: (is_offensive(word), -unlisted_weight(word)))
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
    if answers := _fitting(game, game.answers, rows):
        return Position(game, rows, tuple(answers), (*notices, *unlisted), None, aim)
    likely = runners_up(lists)
    pools: dict[str, Collection[str]] = {"the extended list": likely, "every valid guess": lists.guesses}
    pools["the one that was given"] = [answer] if answer else []  # Its game knew a word that this one does not.
    for described, pool in pools.items():
        if answers := fitting(pool, rows):
            weights = {word: unlisted_weight(word) for word in answers} if likely and pool is lists.guesses else None
            guesses = (*game.guesses, *(pool if lists is game else answers))
            wider = game.replace(answers=answers, guesses=guesses, weights=weights)
            doubt = f"No listed answer fits, so the answers were widened to {described}. Check the colours."
            return Position(wider, rows, wider.answers, (*notices, *(unlisted or [doubt])), game, aim)
    priors = dict.fromkeys(lists.guesses, UNLISTED_PRIOR) | dict.fromkeys(lists.answers, 1.0)
    raise no_fit(priors, rows, lists.display)


def _fitting(game: Game, words: tuple[str, ...], rows: tuple[Row, ...]) -> list[str]:
    """As `fitting`. The first row is most of the work, and games keep opening with the same few."""
    return fitting(_fitting_row(words, rows[0], game.alphabet) if rows else words, rows[1:])


@lru_cache(maxsize=1024)
def _fitting_row(words: tuple[str, ...], row: Row, _alphabet: Alphabet) -> list[str]:
    """The alphabet is part of the key, since equal words may be cut into other tiles."""
    return fitting(words, [row])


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


def legal_guess(position: Position, text: str) -> str:
    """The text as the next guess. Raises BadRowError, for the row that it would be."""
    try:
        guess = position.game.require_word(text)
    except InputError as error:
        raise BadRowError(len(position.history), str(error)) from None
    check_guess(position.unwidened or position.game, position.history, guess)
    return guess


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
    return word in newer_words(game)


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
