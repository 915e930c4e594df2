"""Errors that say where in a game they arose, so that a front end can show them there."""

from optimal.game.errors import InputError, NoAnswerError, OptimalError
from optimal.game.rules import Row
from optimal.tree.nodes import spell


class RowError(OptimalError):
    """An error caused by `history[row]`. The index counts from 0, and the message from 1."""

    def __init__(self, row: int, problem: str) -> None:
        super().__init__(row, problem)
        self.row = row
        self.problem = problem

    def __str__(self) -> str:
        return f"Row {self.row + 1}: {self.problem}"


class BadRowError(RowError, InputError):
    """The row is misspelt, breaks the mode's rule, or comes after the end of the game."""


class NoFitError(RowError, NoAnswerError):
    """No word fits the colours, and this is the row most likely to be mistyped."""


class PlayerError(InputError):
    """Someone's own player broke a rule, raised an exception or never won. `history` is the game up to then."""

    def __init__(self, problem: str, history: tuple[Row, ...], answer: str) -> None:
        super().__init__(problem, history, answer)
        self.problem = problem
        self.history = list(history)
        self.answer = answer

    def __str__(self) -> str:
        rows = spell(self.history[:8]) + " ..." * (len(self.history) > 8)
        where = f"After {rows}" if rows else "At the start"
        return f"{where}, with the answer {self.answer}, the player {self.problem.rstrip('.')}."
