"""Moves that the game turns down, in a form that a front end can put into its own words."""

import re
from typing import Literal

from optimal.base.errors import InputError

Reason = Literal["spelling", "unknown", "repeated", "hard", "over", "recorded", "empty", "stale"]


class RefusedError(InputError):
    """The move was not made, and cost no turn. The message is in English."""

    def __init__(self, reason: Reason, message: str, *, word: str = "", rule: str = "") -> None:
        super().__init__(message)
        self.reason = reason
        self.word = word
        self.rule = rule

    @property
    def misplaced(self) -> tuple[int, str] | None:
        """The place, from 1, and the letter of a green that the guess gave up."""
        match = re.match(r"letter (\d+) must be (\w) ", self.rule)
        return (int(match[1]), match[2]) if match else None

    @property
    def missing(self) -> tuple[int, str] | None:
        """How many of which letter the guess needed."""
        match = re.match(r"the guess must contain (?:(two|three|four) )?(\w)s? ", self.rule)
        return ((None, "two", "three", "four").index(match[1]) + 1, match[2]) if match else None
