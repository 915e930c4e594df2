"""The data of the joint search.

A guess is *wasted* if it wins no board. A game that is won takes a guess for each distinct answer, whatever the play,
and the wasted ones. So the search minimises the expected waste, or else the chance of a loss.

Every board sees the same guesses. So two boards have no answer in common, unless they have shown the same colours
all along. Then they are *twins*, with the same set.
"""

from __future__ import annotations

from optimal.engine.data.state import Frame, Worker
from optimal.engine.objective import NO_TREE
from optimal.engine.runtime.jit import small_step
from optimal.engine.runtime.structs import Cells, Ints, Longs, Struct

ONE = 1 << 48  # Costs and chances are whole numbers of 1 / ONE.
TOLERANCE = 1 << 12  # Costs that are this close are equal. It is far more than rounding adds up to.
LEVELS = 24  # For `next_miss`, chances are rounded down to these steps. They hold 1/2, 2/3 and 3/4 exactly.


class Sets(Struct):
    """Sets of answers, one after another. Each has its heaviest answer first."""

    members: Ints
    start: Ints  # By set, and one more for the end of the last.
    weight: Longs


class JointNode(Struct):
    """One level of the search: a position, and the guess being tried."""

    sets: Sets
    boards: Ints  # The set of each open board.
    count: int
    depth: int  # Turns left.

    # What `quick_bound` finds.
    spare: int  # The turns left, less one for each board that is not the twin of an earlier one.
    twins: int  # 1 if any are.
    known: int  # A board's only answer, or -1.
    exact: int  # 1 if the bound is the cost itself.

    # The guesses to try, and the best so far.
    shortlist: Longs  # An estimate of the cost in the upper bits, and the guess in the lower.
    listed: int
    length: int  # How many guesses it takes that cannot win.
    bounds: Longs  # By guess, for those that cannot win.
    margin: int  # How much more a guess may cost, and still replace one that comes later in the order of ties.
    best: int  # -1 until a guess costs less than the cutoff.
    cost: int

    # The guess being tried.
    groups: Sets  # Those of the first board, then those of the second, and so on.
    first: Ints  # By board, and one more: its first group.
    won: Ints  # By board: the group that holds the guess itself, or -1.
    levels: Ints  # By group: the least chance that the next guess misses it, in steps of 1 / LEVELS.
    picked: Ints  # By board: its group in the outcome being searched.

    child: JointNode


class Joint(Struct):
    """What the levels share. Either a wasted guess costs ONE and a loss NO_TREE, or they cost 0 and ONE."""

    waste: int
    loss: int
    beam: int  # If not 0, try only this many guesses a node, once one is found that wins in time.

    worker: Worker
    frame: Frame  # For the engine's scan, its memo, and its search of one board.
    cells: Cells  # [answer, guess]: the patterns.
    stride: int
    guesses: int
    ties: Longs  # By guess: its place in the order of ties.

    group_of: Ints  # By pattern. All -1 between uses.
    cursors: Ints  # By group.
    scores: Ints  # By guess.
    leaders: Longs
    shares: Longs  # By number of groups, or by level.
    reached: Longs  # By level.
    seed: int


@small_step
def size_of(sets: Sets, index: int) -> int:
    return int(sets.start[index + 1] - sets.start[index])


@small_step
def heaviest(sets: Sets, index: int) -> int:
    return int(sets.members[sets.start[index]])


@small_step
def priced(price: int, chance: float) -> int:
    """The expected cost of an event. Any chance at all of NO_TREE is NO_TREE."""
    return NO_TREE if price == NO_TREE and chance > 0 else int(price * chance)


@small_step
def price_of_waste(joint: Joint, spare: int) -> int:
    """A wasted guess loses the game if there is no turn to spare."""
    return joint.waste if spare > 0 else joint.loss
