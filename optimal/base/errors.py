"""The errors that reach users. Each message names the cause and the fix."""


class OptimalError(Exception):
    """Base of every error that this package raises on purpose."""


class InputError(OptimalError, ValueError):
    """The input is malformed or past a limit. The command line exits with 2."""


class NoAnswerError(OptimalError):
    """The input is well formed and the answer is no, as when no word fits. The command line exits with 1."""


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
    """No word fits the colours. `suspects` has each row that could be mistyped, with its likeliest colours, and `row`
    is the likeliest."""

    def __init__(self, row: int, problem: str, suspects: tuple[tuple[int, str], ...] = ()) -> None:
        super().__init__(row, problem)
        self.args, self.suspects = (row, problem, suspects), suspects

    def __str__(self) -> str:
        return super().__str__() if len(self.suspects) < 2 else self.problem[0].upper() + self.problem[1:]


def notice(message: str) -> None:
    """Tell the user something that is not an error. The command line prints it on stderr."""
    import logging  # Most runs have nothing to say, and this import costs milliseconds.

    logging.getLogger("optimal").warning("%s", message)
