"""The languages, and the word behind each daily and practice puzzle.

Saved games name a puzzle by its date or its seed, never by its word. So nothing here may ever change, the
lists included, and the order comes from SHA-256 because `random` may differ between Python versions.
"""

import hashlib
from datetime import date
from functools import cache
from typing import Literal

from optimal.game.game import Game

Language = Literal["en", "pt"]
LISTS: dict[Language, str] = {"en": "original", "pt": "termo"}
LENGTH = 5
TURNS = 6
FIRST_DAY = date(2026, 1, 1)
# Listed answers that are unfit to be set as a puzzle, and the words that take their turns.
STAND_INS = {"lynch": "lunch", "negro": "nervo", "slave": "shave", "wench": "bench"}


@cache
def game_for(language: Language, hard: bool = False) -> Game:
    """The lists and rules that a language is played with."""
    return game_for(language).replace(mode="hard") if hard else Game.named(LISTS[language], max_depth=TURNS)


def daily_number(day: date) -> int:
    return (day - FIRST_DAY).days + 1


def daily_word(language: Language, day: date) -> str:
    """The calendar goes through every answer once, then again in a new order."""
    cycle, place = divmod(daily_number(day) - 1, len(game_for(language).answers))
    word = _shuffled(language, cycle)[place]
    return STAND_INS.get(word, word)


def practice_word(language: Language, seed: int) -> str:
    answers = game_for(language).answers
    word = answers[int.from_bytes(_digest(f"practice {language} {seed}"), "big") % len(answers)]
    return STAND_INS.get(word, word)


@cache
def _shuffled(language: Language, cycle: int) -> list[str]:
    return sorted(game_for(language).answers, key=lambda word: _digest(f"daily {language} {cycle} {word}"))


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()
