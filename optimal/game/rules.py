"""Which guesses each mode allows."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from optimal.game.feedback import fitting, score
from optimal.game.letters import upper

Mode = Literal["normal", "hard", "strict"]
MODES: tuple[Mode, ...] = ("normal", "hard", "strict")
Row = tuple[str, str]
"""A guess and its colours."""
History = Sequence[Row]
Clue = Literal["green", "not here", "at least", "at most", "no fit"]

_NUMBERS = {1: "one", 2: "two", 3: "three", 4: "four"}


class Violation(NamedTuple):
    """A clue of this row that a guess ignores. As text, it is the reason for people."""

    clue: Clue
    letter: str
    number: int
    """The letter's place, from 1, or for "at least" and "at most" its copies."""
    row: Row
    mode: Mode

    def __str__(self) -> str:
        letter, number = upper(self.letter), self.number
        copies = f"{_NUMBERS.get(number, number)} {letter}{'s' * (number > 1)}"
        reasons = {
            "green": f"letter {number} must be {letter}",
            "not here": f"letter {number} must not be {letter}",
            "at least": f"the guess must contain {copies if number > 1 else letter}",
            "at most": f"the guess must contain only {copies}" if number else f"the guess must not contain {letter}",
            "no fit": "no word fits the clues",
        }
        return f"{reasons[self.clue]} after {':'.join(self.row)} in {self.mode} mode"


def violation(guess: str, history: History, mode: Mode) -> Violation | None:
    """The first rule of the mode that the guess breaks, or None if it is legal."""
    if mode == "normal":
        return None
    for played, colours in history:
        broken = _unused_hint(guess, played, colours)
        if broken is None and mode == "strict" and score(played, guess) != colours:
            broken = _ignored_clue(guess, played, colours)
        if broken is not None:
            return Violation(*broken, (played, colours), mode)
    return None


def legal_guesses(words: Sequence[str], history: History, mode: Mode) -> Sequence[str]:
    """Those of the words that have no `violation`."""
    if mode == "normal" or not history:
        return words
    if mode == "strict":
        return fitting(words, history)
    # Most words miss a green or a yellow, and that is far cheaper to test than the whole rule.
    for guess, colours in history:
        for at, letter in enumerate(guess):
            if colours[at] == "G":
                words = [word for word in words if word[at] == letter]
            elif colours[at] == "Y":
                words = [word for word in words if letter in word]
    return [word for word in words if violation(word, history, mode) is None]


def _shown(played: str, colours: str) -> list[str]:
    return [letter for letter, colour in zip(played, colours, strict=True) if colour != "B"]


def _unused_hint(guess: str, played: str, colours: str) -> tuple[Clue, str, int] | None:
    for place, (letter, colour) in enumerate(zip(played, colours, strict=True)):
        if colour == "G" and guess[place] != letter:
            return "green", letter, place + 1
    shown = _shown(played, colours)
    for letter in shown:
        if guess.count(letter) < shown.count(letter):
            return "at least", letter, shown.count(letter)
    return None


def _ignored_clue(guess: str, played: str, colours: str) -> tuple[Clue, str, int]:
    shown = _shown(played, colours)
    for place, (letter, colour) in enumerate(zip(played, colours, strict=True)):
        if colour == "B" and guess.count(letter) > shown.count(letter):
            return "at most", letter, shown.count(letter)
        if colour != "G" and guess[place] == letter:
            return "not here", letter, place + 1
    return "no fit", "", 0  # A grey stands left of a yellow of the same letter.
