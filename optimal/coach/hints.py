"""Help that stops short of the word."""

from dataclasses import dataclass

from optimal.base.files import counted
from optimal.coach.position import Position
from optimal.coach.record import Record
from optimal.game.titles import list_title

HINTS = 3


@dataclass(frozen=True)
class Hint(Record):
    """Each level adds to the one before, and what is not given yet is None."""

    level: int
    remaining: int
    letter: str | None
    """From level 2, a letter of the best guess."""
    letters: tuple[str, ...] | None
    """At level 3, all its letters in alphabetical order."""
    text: str
    word_list: str
    notices: tuple[str, ...]


def hint_at(position: Position, guess: str | None, level: int) -> Hint:
    """Only the levels above 1 need the `guess`."""
    game, left = position.game, len(position.answers)
    letter = letters = None
    text = [f"{counted(left, 'answer is', 'answers are')} left."]
    if guess and level >= 2:
        letter = _worth_trying(position, guess)
        text.append(f"Try a word with {game.capitals(letter)}.")
    if guess and level >= 3:
        letters = tuple(sorted(guess))
        text.append(f"The letters to play, in alphabetical order: {' '.join(map(game.capitals, letters))}.")
    return Hint(level, left, letter, letters, " ".join(text), list_title(position.lists), position.notices)


def _worth_trying(position: Position, guess: str) -> str:
    """A letter that has not been played, or else has not been green; of those, the likeliest to be in the answer."""
    played = {letter for word, _ in position.history for letter in word}
    green = {letter for row in position.history for letter, colour in zip(*row, strict=True) if colour == "G"}

    def order(letter: str) -> tuple[bool, bool, int, str]:
        return letter in played, letter in green, -position.weigh(w for w in position.answers if letter in w), letter

    return min(guess, key=order)
