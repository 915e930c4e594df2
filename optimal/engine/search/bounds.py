"""Lower bounds on a set's cost, cheapest first. W is the set's weight.

They all rest on one sum. A guess costs W, then W again less its own weight if it is a member, and then its
*spill*: the weight of the members that are not the heaviest of their group, which need a third guess. With k
groups the spill is at least `tail[k]`, the weight of all but the k heaviest members. Unweighted, the sum is
3n - k, less 1 for a member. `spill.py` does better than `tail[k]` where weights differ.
"""

from optimal.engine.data.memo import fetch, recall, remember
from optimal.engine.data.positions import find_legal
from optimal.engine.data.state import EXACT, LOOSE, SCANNED, Frame, Worker
from optimal.engine.prune.spill import column_bound, least_spill, weigh, weigh_tail
from optimal.engine.questions import DEPTH, NO_TREE
from optimal.engine.runtime.jit import inlined, step
from optimal.engine.runtime.pointers import at, widen
from optimal.engine.runtime.structs import Masks
from optimal.engine.search.scan import scan
from optimal.engine.tuning import OFF

_MEMBERS_FIRST = 12  # Up to this size, trying each member as the guess is cheaper than asking the memo.
_ROUGH_ABOVE = 64  # Up to this size, weighing guesses one by one costs little beside the scan.


@step
def least_conceivable(node: Frame) -> int:
    """At best the heaviest member is the first guess, and every other is the second."""
    return int(2 * node.weight - node.weights[node.members[0]])


@step
def glance(worker: Worker, node: Frame) -> int:
    """The best bound to be had without a scan. Sets `node.known`, and `node.best` if that is EXACT."""
    node.known, node.best = EXACT, worker.data.guess_of[node.members[0]]
    if node.depth < min(node.size, 2):
        return NO_TREE
    bound = least_conceivable(node)
    # Members are legal in every mode, so they can be guessed one after another.
    if node.size <= 2 or (node.size <= node.depth and node.goal == DEPTH):
        return bound
    node.known = LOOSE
    fetch(worker, node.key_a)
    if node.size <= _MEMBERS_FIRST and worker.switches.members != OFF:
        bound = _try_members(worker, node)
        if node.known == EXACT:
            return bound
    return recall(worker, node, bound)


@step
def _try_members(worker: Worker, node: Frame) -> int:
    """Any guess from outside the set costs 2W at least, so a member that costs no more than that is best."""
    outside, bound, found = 2 * node.weight, 2 * node.weight, NO_TREE
    for index in range(node.size):
        answer = node.members[index]
        base = outside - node.weights[answer]
        if base >= found:
            break
        spill, clashes = spill_of(worker, node, node.table.column_of[answer], outside - base)
        if clashes and node.depth == 2:
            continue
        bound = min(bound, base + spill)
        if clashes <= 1 and base + spill < found:  # No group holds more than two, so the sum is exact.
            found, node.best = base + spill, worker.data.guess_of[answer]
    if found == bound:
        node.known = EXACT
    return bound


@step
def members_bound(worker: Worker, node: Frame) -> int:
    """The least of the sum over the members as guesses, or 2W if that is less, whatever the turns left."""
    bound = 2 * node.weight
    for index in range(node.size):
        answer = node.members[index]
        base = 2 * node.weight - node.weights[answer]
        if base < bound:
            bound = min(bound, base + spill_of(worker, node, node.table.column_of[answer], bound - base)[0])
    return bound


@step
def spill_of(worker: Worker, node: Frame, column: int, enough: int) -> tuple[int, int]:
    """A guess's spill, and how many members make it up. Gives up once two or more weigh over `enough`."""
    cells, row_of, seen = at(node.table.cells, column), node.table.row_of, worker.seen
    worker.stamp += 1
    stamp, spill, clashes = worker.stamp, 0, 0
    for index in range(node.size):
        answer = node.members[index]
        pattern = cells[row_of[answer]]
        clash = seen[pattern] == stamp
        seen[pattern] = stamp
        spill += node.weights[answer] * clash
        clashes += clash
        if clashes > 1 and spill >= enough:
            break
    return spill, clashes


@inlined
def scan_for(worker: Worker, node: Frame, wanted: Masks, cutoff: int, rising: int) -> int:
    """After `weigh_tail`: scan for a cost below `cutoff`. Returns the count at or below which no guess has one."""
    floor = node.size
    while floor > 1 and outside_bound(node, floor) < cutoff:
        floor -= 1
    node.most = scan(worker, node, wanted, floor, rising)
    return floor


@step
def outside_bound(node: Frame, groups: int) -> int:
    """A bound for a guess from outside the set that has at most this many groups."""
    if groups < node.size and node.depth == 2:
        return NO_TREE
    return int(2 * node.weight + node.tail[groups])


@step
def member_groups(node: Frame, answer: int) -> int:
    """After a scan: a cap on the groups of a member as the guess."""
    return min(node.counts[node.table.column_of[answer]], node.most)


@step
def member_bound(node: Frame, answer: int) -> int:
    """After a scan: a bound for a member as the guess."""
    bound = outside_bound(node, member_groups(node, answer))
    return bound if bound == NO_TREE else bound - node.weights[answer]


@step
def scan_bound(worker: Worker, node: Frame, enough: int, rough: bool) -> int:
    """The least of the sum over all legal guesses, or at least `enough`. Sets `node.known`.

    If `rough`, a large set whose weights differ gets a cheaper bound, and stays LOOSE.
    """
    find_legal(node)
    weigh_tail(worker, node)
    rough = rough and node.uneven != 0 and node.size > _ROUGH_ABOVE * worker.switches.rough
    # Unless the mean is well above the median, the number of groups makes a fair rough bound by itself.
    if node.uneven and not (rough and 2 * node.weight < 3 * node.size * node.weights[node.members[node.size // 2]]):
        bound = _uneven_bound(worker, node, enough, rough)
        complete = bound < enough
    else:
        bound, complete = _even_bound(worker, node, enough)
    node.known = SCANNED if complete and not rough else LOOSE
    remember(worker, node, bound)
    return bound


@inlined
def _even_bound(worker: Worker, node: Frame, enough: int) -> tuple[int, bool]:
    floor = scan_for(worker, node, node.legal, enough, widen(1))
    bound = outside_bound(node, node.most)
    for index in range(node.size):
        answer = node.members[index]
        if member_bound(node, answer) < bound:  # Its count may be only a cap, so work the sum out.
            base = 2 * node.weight - node.weights[answer]
            spill, clashes = spill_of(worker, node, node.table.column_of[answer], bound - base)
            if not (clashes and node.depth == 2):
                bound = min(bound, base + spill)
    return bound, node.most > floor or bound < enough


@inlined
def _uneven_bound(worker: Worker, node: Frame, enough: int, rough: bool) -> int:
    bound = 2 * node.weight + least_spill(worker, node, enough - 2 * node.weight, rough)
    for index in range(node.size):
        answer = node.members[index]
        base, column = 2 * node.weight - node.weights[answer], node.table.column_of[answer]
        if base + column_bound(node, column) < bound:
            bound = min(bound, base + weigh(worker, node, column, bound - base))
    return bound
