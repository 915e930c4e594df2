"""Past answers: the shipped ones, and how more are joined to them."""

from collections.abc import Iterable
from datetime import date
from functools import cache
from typing import NamedTuple

from optimal.base.errors import InputError
from optimal.base.files import quote
from optimal.game import bundled

FIRST_DAY = date(2021, 6, 19)
"""The day of puzzle 0."""
LENGTH = 5
# Time zones and late entries move a date by a little. The game has never repeated a word within a year.
SAME_PUZZLE_DAYS = 7


class PastAnswer(NamedTuple):
    day: date | None
    word: str

    def __str__(self) -> str:
        return self.word.upper() + f" for {self.day}" * bool(self.day)

    def to_dict(self) -> dict[str, str | None]:
        return {"date": self.day.isoformat() if self.day else None, "word": self.word}


@cache
def shipped() -> tuple[PastAnswer, ...]:
    """An answer for each day from the first."""
    _, *rows = (bundled.FOLDER / "past-answers.csv").read_text(encoding="utf-8").split()
    return tuple(PastAnswer(date.fromisoformat(row[:10]), row[11:]) for row in rows)


def last_shipped_day() -> date:
    return date.fromordinal(FIRST_DAY.toordinal() + len(shipped()) - 1)


@cache
def valid_words() -> frozenset[str]:
    return frozenset(bundled.words(bundled.DAILY_GUESSES))


def checked(day: date | None, text: object) -> PastAnswer:
    """The answer, if the game could have had it."""
    word = text.strip().lower() if isinstance(text, str) else None
    if word is None or word not in valid_words():
        raise InputError(f"{quote(text)} is not a word that the daily game accepts. Check the spelling.")
    if day is not None and day < FIRST_DAY:
        raise InputError(f"{day} is before the first puzzle, of {FIRST_DAY}. Check the date.")
    return PastAnswer(day, word)


def stored(items: object) -> tuple[PastAnswer, ...]:
    """The answers that `to_dict` described. Raises ValueError for anything else."""
    if not isinstance(items, list):
        raise ValueError("the answers are not a list")
    try:
        return tuple(
            checked(None if item["date"] is None else date.fromisoformat(item["date"]), item["word"]) for item in items
        )
    except (KeyError, TypeError):
        raise ValueError("an answer has no date or no word") from None


def in_order(answers: Iterable[PastAnswer]) -> list[PastAnswer]:
    """Oldest first, and those with no date last."""
    return sorted(answers, key=lambda answer: (answer.day or date.max, answer.word))


def unknown(answers: Iterable[PastAnswer], known: Iterable[PastAnswer]) -> list[PastAnswer]:
    """Those of `answers` that are news, in order. A known word is news only with a date that makes it a repeat."""
    days: dict[str, list[date | None]] = {}
    for day, word in known:
        days.setdefault(word, []).append(day)
    found = []
    for day, word in in_order(answers):
        others = days.setdefault(word, [])
        if not any(day is None or (other and abs((day - other).days) <= SAME_PUZZLE_DAYS) for other in others):
            others.append(day)
            found.append(PastAnswer(day, word))
    return found


def clash(answers: Iterable[PastAnswer], known: Iterable[PastAnswer]) -> str | None:
    """What is wrong, if one of these new answers shares its day with another."""
    words = dict(known)
    shared = [(day, words[day], word) for day, word in answers if day and words.setdefault(day, word) != word]
    if not shared:
        return None
    day, first, second = shared[0]
    more = f", and {len(shared) - 1:,} more have another's day" * (len(shared) > 1)
    return f"The answer on {day} was {first.upper()}, not {second.upper()}{more}."
