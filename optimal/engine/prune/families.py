"""Families: answers that differ in one place alone, such as _IGHT. They are what runs out of turns.

A tree for a set is also a tree for each of its subsets, so a family that cannot be won in time refutes the set around
it, and is far cheaper to search.
"""

from optimal.engine import tuning
from optimal.engine.data.costs import is_depth_only
from optimal.engine.data.positions import enter_subset
from optimal.engine.data.state import NORMAL, Frame, Worker
from optimal.engine.runtime.jit import step
from optimal.engine.runtime.pointers import at


@step
def relies_on_families(worker: Worker, node: Frame) -> bool:
    """Under clues and for depth alone, families are nearly all that refutes a guess. So all of them are searched. Even
    a beam search does that exhaustively, and does not count the guesses that they refute."""
    return worker.data.mode != NORMAL and is_depth_only(node)


@step
def list_families(worker: Worker, node: Frame, thorough: bool) -> int:
    """List the families that are worth a search, largest first, and return how many. The node's queue, which is not in
    use yet, holds the list."""
    most = min(tuning.MOST_FAMILIES, node.size) if thorough else 1
    data, members, tally, listed = worker.data, node.members, worker.tally, node.queue.bounds
    length, families, count = data.length, data.families, 0
    if node.size <= node.depth + 1 or worker.switches.families == tuning.OFF:
        return 0
    for index in range(node.size):
        for place in range(length):
            tally[families[members[index] * length + place]] += 1
    for index in range(node.size):
        for place in range(length):
            family = families[members[index] * length + place]
            size, tally[family] = tally[family], 0
            if node.depth < size < node.size and (count < most or size > listed[count - 1] >> 32):
                count = slot = min(count + 1, most)
                while slot > 1 and listed[slot - 2] >> 32 < size:
                    listed[slot - 1] = listed[slot - 2]
                    slot -= 1
                listed[slot - 1] = size << 32 | index * length + place
    return count


@step
def enter_family(worker: Worker, node: Frame, rank: int) -> None:
    """Make `node.child` ask whether one of the listed families can be won in time at all."""
    length, members, size = worker.data.length, node.members, node.queue.bounds[rank] >> 32
    index, place = divmod(node.queue.bounds[rank] & 0xFFFFFFFF, length)
    families, found = at(worker.data.families, place), 0
    family = families[members[index] * length]
    while found < size:
        node.grouped[found] = members[index]
        found += families[members[index] * length] == family
        index += 1
    enter_subset(worker, node, size)
    node.child.turn_cost = 0
