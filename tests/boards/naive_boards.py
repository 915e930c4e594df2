"""A joint solver with no bounds and no shortcuts: every guess, against every choice of answers, in fractions."""

import itertools
import math
from fractions import Fraction
from functools import cache

from optimal.game.feedback import score, split


def played(guesses, answers):
    """The rows that these guesses get."""
    return [
        (guess, ["-" if answer in guesses[:turn] else score(guess, answer) for answer in answers])
        for turn, guess in enumerate(guesses)
    ]


class NaiveBoards:
    """A position is a sorted tuple of the open boards' answers. Its value is the least chance of a loss, and the least
    expected guesses among plays that never lose (infinite if there is none)."""

    def __init__(self, game):
        self.guesses, self.units = game.guesses, game.units
        self.value, self._groups = cache(self._value), cache(self._split)

    def _value(self, boards, turns):
        if not boards:
            return 0, 0
        if not turns:
            return 1, math.inf
        return tuple(map(min, zip(*(self.after(boards, turns, guess) for guess in self.guesses), strict=True)))

    def after(self, boards, turns, guess):
        loss, guesses = 0, 1
        for outcome in itertools.product(*(self._groups(board, guess) for board in boards)):
            left = tuple(sorted(group for group, _ in outcome if group != (guess,)))
            chance, (lost, more) = math.prod(chance for _, chance in outcome), self.value(left, turns - 1)
            loss, guesses = loss + chance * lost, guesses + chance * more
        return loss, guesses

    def _split(self, board, guess):
        whole = sum(map(self.units.get, board))
        return [
            (tuple(group), Fraction(sum(map(self.units.get, group)), whole)) for group in split(guess, board).values()
        ]
