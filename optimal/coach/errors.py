"""The errors that only the coach raises."""

from optimal.base.errors import InputError
from optimal.game.nodes import spell
from optimal.game.rules import Row


class AnswerNeededError(InputError):
    """A lost game was given as bare guesses, so its colours cannot be worked out."""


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
