"""The questions that a search takes, and its special answers."""

from typing import NamedTuple

STOPPED = -1  # Returned in place of a cost by a search that was told to stop.
ANY = -1  # In place of a guess: every legal guess.


class Subproblem(NamedTuple):
    """A set of answers by number, ascending; the clues that bind later guesses; and the turns left."""

    members: tuple[int, ...]
    clues: tuple[int, ...]
    depth: int


class StoppedError(Exception):
    """The search was told to stop, or used up the effort that it was allowed."""
