"""What a strategy is held to, besides the game's rules: a fixed opening, and an objective."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from optimal.base.errors import InputError
from optimal.base.files import quote
from optimal.game.rules import History, Mode, violation

Objective = Literal["total", "wins"]
OBJECTIVES: tuple[Objective, ...] = ("total", "wins")
Opening = str | Sequence[str]
"""As users give it: "salet", "parse,clint" or ["parse", "clint"]."""


class Aim(NamedTuple):
    """The words of `opening` are played in turn. One that the clues forbid gives its turn to any legal guess."""

    opening: tuple[str, ...] = ()
    objective: Objective = "total"

    @property
    def opener(self) -> str | None:
        """The opening as JSON and the command line write it."""
        return ",".join(self.opening) or None

    def departure(self, history: History, mode: Mode) -> int | None:
        """The index of the first row that plays another word where the opening's was legal."""
        for turn, (word, (guess, _)) in enumerate(zip(self.opening, history, strict=False)):
            if guess != word and not violation(word, history[:turn], mode):
                return turn
        return None


FREE = Aim()


def require_objective(objective: object) -> None:
    if objective not in OBJECTIVES:
        raise InputError(f"There is no objective {quote(objective)}. Choose from {', '.join(OBJECTIVES)}.")


def opening_words(opener: Opening | None) -> list[str]:
    """The words of an opening, as they were typed."""
    if isinstance(opener, str):
        return opener.replace(",", " ").split() or [opener]
    if opener is not None and not isinstance(opener, Sequence):
        raise InputError(f"{quote(opener)} is not an opening. Give a word, or words in order, as in 'parse,clint'.")
    return list(opener or ())
