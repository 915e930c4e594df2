"""Lower bounds on a set's cost, cheapest first. Each is the least of `costs.guess_bound` over some of the guesses."""

from optimal.engine import tuning
from optimal.engine.data import memo
from optimal.engine.data.costs import guess_bound, trivial_bound
from optimal.engine.data.positions import find_legal
from optimal.engine.data.state import EXACT, LOOSE, ROUGH, SCANNED, Frame, Worker
from optimal.engine.objective import NO_TREE
from optimal.engine.prune.heavy import column_spill, has_mild_weights, least_spill, take_weights, weigh
from optimal.engine.runtime.jit import small_step, step
from optimal.engine.runtime.pointers import at
from optimal.engine.runtime.structs import Masks
from optimal.engine.search.scan import scan


@step
def quick_bound(worker: Worker, node: Frame) -> int:
    """The best bound to be had without a scan. Sets `node.known`, and `node.best` if that is EXACT."""
    node.known, node.best = EXACT, worker.data.guess_of[node.members[0]]
    bound = trivial_bound(node)
    # Members are legal in every mode, so they can be guessed one after another.
    if node.size <= 2 or node.depth <= 1 or (node.size <= node.depth and node.turn_cost == 0):
        return bound
    node.known = LOOSE
    memo.fetch(worker, node.key_a)
    if node.size <= tuning.MEMBERS_UP_TO and worker.switches.members != tuning.OFF:
        bound = _try_members(worker, node)
        if node.known == EXACT:
            return bound
    return memo.look_up(worker, node, bound)


@step
def _try_members(worker: Worker, node: Frame) -> int:
    """A member that costs no more than any guess from outside the set must is the best guess."""
    outside = bound = guess_bound(node, 0, 0)
    found = NO_TREE
    for index in range(node.size):
        answer = node.members[index]
        base = guess_bound(node, node.weights[answer], 0)
        if base >= found:
            break
        spill, clashes = spill_of(worker, node, answer, outside - base)
        cost = guess_bound(node, node.weights[answer], spill)
        bound = min(bound, cost)
        if clashes <= 1 and cost < found:  # No group holds more than two, so the sum is exact.
            found, node.best = cost, worker.data.guess_of[answer]
    if found == bound:
        node.known = EXACT
    return bound


@step
def spill_of(worker: Worker, node: Frame, member: int, enough: int) -> tuple[int, int]:
    """A member's spill as the guess, and how many answers make it up. Gives up once two or more weigh `enough`."""
    cells, row_of, seen = at(node.table.cells, node.table.column_of[member]), node.table.row_of, worker.seen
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


@step
def scan_for(worker: Worker, node: Frame, wanted: Masks, cutoff: int, rising: int) -> int:
    """After `take_weights`: scan for a cost below `cutoff`. Returns the count at or below which no guess has one."""
    floor = node.size
    while floor > 1 and guess_bound(node, 0, node.tail[floor]) < cutoff:
        floor -= 1
    node.most = scan(worker, node, wanted, floor, rising)
    return floor


@small_step
def member_groups(node: Frame, answer: int) -> int:
    """After a scan: a cap on the groups of a member as the guess."""
    return min(node.counts[node.table.column_of[answer]], node.most)


@step
def scan_bound(worker: Worker, node: Frame, enough: int, rough: bool) -> int:
    """The least of the sum over all legal guesses, or at least `enough`. Sets `node.known`.

    If `rough`, a large set whose weights differ gets a cheaper bound.
    """
    find_legal(node)
    take_weights(worker, node)
    rough = rough and node.weighted != 0 and node.size > tuning.ROUGH_ABOVE * worker.switches.rough
    if node.weighted and not (rough and has_mild_weights(node)):
        bound = _weighted_bound(worker, node, enough, rough)
        complete = bound < enough
    else:
        bound, complete = _counted_bound(worker, node, enough)
    node.known = (ROUGH if rough else SCANNED) if complete else LOOSE
    memo.record(worker, node, bound)
    return bound


@step
def _counted_bound(worker: Worker, node: Frame, enough: int) -> tuple[int, bool]:
    floor = scan_for(worker, node, node.legal, enough, 1)
    bound = guess_bound(node, 0, node.tail[node.most])
    for index in range(node.size):
        answer = node.members[index]
        own = node.weights[answer]
        if guess_bound(node, own, node.tail[member_groups(node, answer)]) < bound:  # Its count may be only a cap.
            spill = spill_of(worker, node, answer, bound - guess_bound(node, own, 0))[0]
            bound = min(bound, guess_bound(node, own, spill))
    return bound, node.most > floor or bound < enough


@step
def _weighted_bound(worker: Worker, node: Frame, enough: int, rough: bool) -> int:
    bound = guess_bound(node, 0, 0)
    bound += least_spill(worker, node, enough - bound, rough)
    for index in range(node.size):
        answer = node.members[index]
        base, column = guess_bound(node, node.weights[answer], 0), node.table.column_of[answer]
        if base + column_spill(node, column) < bound:
            bound = min(bound, base + weigh(worker, node, column, bound - base))
    return bound
