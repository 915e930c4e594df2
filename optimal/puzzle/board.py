"""One puzzle and the guesses made at it."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Literal

from optimal.base.errors import InputError
from optimal.game.feedback import score
from optimal.game.game import Game
from optimal.game.rules import Row, violation
from optimal.puzzle.answers import TURNS, Language, daily_number, daily_word, game_for, practice_word

Squares = Literal["standard", "contrast", "ascii"]
_SQUARES: dict[Squares, str] = {"standard": "⬛🟨🟩", "contrast": "⬛🟦🟧", "ascii": ".YG"}
Reason = Literal["spelling", "unknown", "repeated", "misplaced", "missing", "over", "recorded", "empty", "stale"]


class RefusedError(InputError):
    """The move was not made, and cost no turn. From `reason` and `values`, a front end can say so in its own words."""

    def __init__(self, reason: Reason, message: str, *values: str) -> None:
        super().__init__(message)
        self.reason, self.values = reason, values


@dataclass(frozen=True)
class Board:
    """`puzzle` is the date of a daily puzzle, or the seed of a practice one."""

    language: Language
    puzzle: date | int
    hard: bool = False
    guesses: tuple[str, ...] = ()

    @property
    def game(self) -> Game:
        return game_for(self.language, self.hard)

    @property
    def day(self) -> date | None:
        return self.puzzle if isinstance(self.puzzle, date) else None

    @property
    def number(self) -> int | None:
        return None if self.day is None else daily_number(self.day)

    @cached_property
    def _secret(self) -> str:
        if isinstance(self.puzzle, date):
            return daily_word(self.language, self.puzzle)
        return practice_word(self.language, self.puzzle)

    @property
    def answer(self) -> str | None:
        """None until the game is over."""
        return self._secret if self.over else None

    @cached_property
    def rows(self) -> tuple[Row, ...]:
        return tuple((guess, score(guess, self._secret)) for guess in self.guesses)

    @property
    def won(self) -> bool:
        return self._secret in self.guesses

    @property
    def over(self) -> bool:
        return self.won or len(self.guesses) >= TURNS

    @property
    def recorded(self) -> bool:
        """Whether this is a daily result, which counts in the statistics and can no longer change."""
        return self.day is not None and self.over

    @property
    def letters(self) -> dict[str, str]:
        """The best colour that each played letter has had."""
        tiles = [tile for row in self.rows for tile in zip(*row, strict=True)]
        return dict(sorted(tiles, key=lambda tile: "BYG".index(tile[1])))

    @property
    def obeys_hard_mode(self) -> bool:
        return not any(violation(guess, self.rows[:turn], "hard") for turn, guess in enumerate(self.guesses))

    def play(self, text: str) -> "Board":
        """The board after this guess, typed in any case and with or without its accents."""
        if self.over:
            raise RefusedError("over", "This game is over. Start a practice game, or wait for the next daily puzzle.")
        try:
            guess = self.game.require_word(text)
        except InputError as error:
            raise RefusedError("spelling", str(error)) from None
        word = self.game.capitals(guess)
        if not self.game.is_guess(guess):
            raise RefusedError("unknown", f"{word} is not in the word list. Try another word.", word)
        if guess in self.guesses:
            raise RefusedError("repeated", f"{word} was already played. Try another word.", word)
        if rule := violation(guess, self.rows, self.game.mode):
            message, letter = f"{word} is not allowed: {rule}.", rule.letter.upper()
            if rule.clue == "green":
                raise RefusedError("misplaced", message, str(rule.number), letter)
            raise RefusedError("missing", message, f"{rule.number} {letter}s" if rule.number > 1 else letter)
        return replace(self, guesses=(*self.guesses, guess))

    def rewind(self, keep: int) -> "Board":
        """The board with only its first `keep` guesses."""
        if self.recorded:
            raise RefusedError("recorded", "This daily result is recorded and cannot change. Start a practice game.")
        if not self.guesses:
            raise RefusedError("empty", "There is no guess to take back.")
        return replace(self, guesses=self.guesses[:keep])

    def share(self, squares: Squares = "standard") -> str:
        """The result without its letters, in a form that `optimal review --share` reads."""
        name = "practice" if self.language == "en" else "treino"
        puzzle = name if self.day is None else f"#{self.number}"
        result = f"{len(self.guesses) if self.won else 'X'}/{TURNS}{'*' * self.hard}"
        marks = str.maketrans("BYG", _SQUARES[squares])
        grid = [colours.translate(marks) for _, colours in self.rows]
        return "\n".join([f"optimal {self.language.upper()} {puzzle} {result}", *grid])
