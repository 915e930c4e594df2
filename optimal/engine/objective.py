"""What a search minimises. `data/costs.py` turns it into the one sum that every bound rests on."""

from enum import IntEnum

NO_TREE = 1 << 60  # The cost of a set that cannot be won in time. As a cutoff, it cuts nothing off.


class Objective(IntEnum):
    """For each unit of its weight, an answer pays `turn_cost` for every turn that it takes within the depth limit,
    and `miss_cost` if it is not won by then."""

    DEPTH = 0  # Any tree that always wins will do.
    TOTAL = 1  # The fewest guesses.
    MISSES = 2  # The most wins.

    @property
    def turn_cost(self) -> int:
        return 1 if self is Objective.TOTAL else 0

    @property
    def miss_cost(self) -> int:
        return 1 if self is Objective.MISSES else NO_TREE


DEPTH, TOTAL, MISSES = Objective
