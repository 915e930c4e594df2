"""Which guesses each mode allows."""

from collections.abc import Sequence
from typing import Literal

from optimal.game.feedback import fitting, score
from optimal.game.letters import upper

Mode = Literal["normal", "hard", "strict"]
MODES: tuple[Mode, ...] = ("normal", "hard", "strict")
Row = tuple[str, str]
"""A guess and its colours."""
History = Sequence[Row]


def violation(guess: str, history: History, mode: Mode) -> str | None:
    """The first rule of the mode that the guess breaks, in words, or None if it is legal."""
    if mode == "normal":
        return None
    for played, colours in history:
        broken = _unused_hint(guess, played, colours)
        if broken is None and mode == "strict" and score(played, guess) != colours:
            broken = _ignored_clue(guess, played, colours)
        if broken is not None:
            return f"{broken} after {played}:{colours} in {mode} mode"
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


def _copies(count: int, letter: str) -> str:
    number = ("one", "two", "three", "four")[count - 1] if count <= 4 else str(count)
    return f"{number} {upper(letter)}{'s' if count > 1 else ''}"


def _unused_hint(guess: str, played: str, colours: str) -> str | None:
    for place, (letter, colour) in enumerate(zip(played, colours, strict=True)):
        if colour == "G" and guess[place] != letter:
            return f"letter {place + 1} must be {upper(letter)}"
    shown = _shown(played, colours)
    for letter in shown:
        count = shown.count(letter)
        if guess.count(letter) < count:
            return f"the guess must contain {_copies(count, letter) if count > 1 else upper(letter)}"
    return None


def _ignored_clue(guess: str, played: str, colours: str) -> str:
    shown = _shown(played, colours)
    for place, (letter, colour) in enumerate(zip(played, colours, strict=True)):
        count = shown.count(letter)
        if colour == "B" and guess.count(letter) > count:
            if count == 0:
                return f"the guess must not contain {upper(letter)}"
            return f"the guess must contain only {_copies(count, letter)}"
        if colour != "G" and guess[place] == letter:
            return f"letter {place + 1} must not be {upper(letter)}"
    return "no word fits the clues"  # A grey stands left of a yellow of the same letter.
