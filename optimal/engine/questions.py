"""The questions that a search takes, and its special answers. Importing this loads no Numba."""

from typing import NamedTuple

NO_TREE = 1 << 60  # The cost of a set that cannot be won in time. As a cutoff, it cuts nothing off.
STOPPED = -1  # Returned in place of a cost by a search that was told to stop.
ANY = -1  # In place of a guess: every legal guess.

# What a search counts: nothing, so that every tree costs 0; the guesses made; or the answers lost.
DEPTH, TOTAL, LOSSES = 0, 1, 2


class Subproblem(NamedTuple):
    """A set of answers by number, ascending; the clues that bind later guesses; and the turns left."""

    members: tuple[int, ...]
    clues: tuple[int, ...]
    depth: int


class StoppedError(Exception):
    """The search was told to stop, or used up the effort that it was allowed."""
