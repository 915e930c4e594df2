"""The order in which a node tries its guesses: most groups first, and members before others.

Where weights differ, the order is by the bounds of `prune/heavy.py` instead.
"""

from __future__ import annotations

from optimal.engine import tuning
from optimal.engine.data.costs import guess_bound, trivial_bound
from optimal.engine.data.positions import find_legal, is_alive, kill
from optimal.engine.data.state import Frame, Worker
from optimal.engine.objective import NO_TREE
from optimal.engine.prune.compaction import plan_compaction
from optimal.engine.prune.heavy import column_spill, pick, scan_weighted, spill_bound, take_weights, weigh
from optimal.engine.runtime.jit import small_step, step
from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.pointers import lowest_bit, without_lowest
from optimal.engine.runtime.simd import equal, load
from optimal.engine.runtime.structs import Ints, Longs, Struct
from optimal.engine.search.bounds import member_groups, scan_for

NONE_LEFT = -1


class Queue(Struct):
    """The guesses that a node tries next. It is refilled with the next most promising when it runs out."""

    columns: Ints
    bounds: Longs  # If the set is weighted and not sifted, they leave out the spill.
    next: int
    end: int
    level: int  # The groups of the guesses that were queued last. If weighted: a bound for those not yet queued.
    reach: int  # If weighted: how far above `level` the next refill may go.
    sifted: int  # 1 once the sieve has queued every guess that is left; -1 while it might.
    untried: int  # A bound for every guess that was passed over.


@step
def start_with_legal(node: Frame) -> None:
    """Make every legal guess alive."""
    find_legal(node)
    alive, legal = node.alive, node.legal
    for block in range(node.table.blocks):
        alive[block] = legal[block]


@step
def open_candidates(worker: Worker, node: Frame, cutoff: int) -> None:
    """Scan the guesses that are alive, and get ready to hand out those that could cost less than `cutoff`."""
    take_weights(worker, node)
    queue, patience = node.queue, 1.0
    queue.next, queue.end, queue.sifted, queue.untried = 0, 0, 0, NO_TREE
    if node.weighted:
        node.counted, base = 0, guess_bound(node, 0, 0)
        queue.untried = min(NO_TREE, base + scan_weighted(worker, node, cutoff - base))
        queue.level = trivial_bound(node) + spill_bound(node, node.heavy.most, worker.data.most_groups)
        queue.reach = node.weights[node.members[node.size - 1]]
    else:
        floor = scan_for(worker, node, node.alive, cutoff, 0)
        node.counted, queue.level = floor == 1, node.most + 1
        if node.turn_cost and node.size >= tuning.SIEVE_FROM:
            # Far above the floor, most guesses are candidates and the sieve is waiting. Near it, few will be tried.
            patience = tuning.EAGER if 2 * floor < node.most else tuning.PATIENT
    node.inner, node.inner_legal, node.inner_caps = node.table, node.legal, node.counts
    plan_compaction(worker, node, patience)


@step
def next_candidate(worker: Worker, node: Frame, cutoff: int) -> int:
    """The next column to try, or NONE_LEFT. `queue.untried` bounds all that the cutoff ruled out."""
    queue = node.queue
    while True:
        while queue.next == queue.end:
            queue.next = queue.end = 0
            if queue.sifted > 0:
                return NONE_LEFT
            if not (_refill_weighted(worker, node, cutoff) if node.weighted else _refill(node, cutoff)):
                return NONE_LEFT
        column, bound = queue.columns[queue.next], queue.bounds[queue.next]
        queue.next += 1
        if is_alive(node, column):
            kill(node, column)
            if node.weighted and queue.sifted <= 0:
                bound += weigh(worker, node, column, cutoff - bound)
            if bound < cutoff:
                return int(column)
            queue.untried = min(queue.untried, bound)


@step
def _refill(node: Frame, cutoff: int) -> bool:
    """Queue the guesses with one group fewer than the last. False when no such guess can help."""
    queue, level = node.queue, node.queue.level - 1
    # A guess with one group tells nothing. Leaving it out of a tree saves a turn and lifts no other limit.
    if level < 2:
        return False
    spill = node.tail[level]
    least, outside = guess_bound(node, node.weights[node.members[0]], spill), guess_bound(node, 0, spill)
    if least >= cutoff:
        queue.untried = min(queue.untried, least)
        return False
    queue.level = level
    for index in range(node.size):
        answer = node.members[index]
        if member_groups(node, answer) == level:
            _push(queue, node.table.column_of[answer], guess_bound(node, node.weights[answer], spill))
    if outside >= cutoff:
        queue.untried = min(queue.untried, outside)
        return True
    counts, alive = node.counts, node.alive
    for block in range(node.table.blocks):
        _push_block(queue, block, equal(load(counts, block * LANES), level) & alive[block], outside)
    return True


@step
def _refill_weighted(worker: Worker, node: Frame, cutoff: int) -> bool:
    """Queue the guesses whose bound is within reach of the lowest that is left. False when none can help."""
    queue = node.queue
    if queue.level >= cutoff:
        queue.untried = min(queue.untried, queue.level)
        return False
    limit, outside = min(cutoff, queue.level + queue.reach), guess_bound(node, 0, 0)
    queue.reach += queue.reach // 2 + 1
    queue.level = min(NO_TREE, outside + pick(worker, node, limit - outside))
    for index in range(node.size):
        answer = node.members[index]
        column, base = node.table.column_of[answer], guess_bound(node, node.weights[answer], 0)
        bound = base + column_spill(node, column)
        if bound < limit:
            _push(queue, column, base)
        elif is_alive(node, column):
            queue.level = min(queue.level, bound)
    for block in range(node.table.blocks):
        _push_block(queue, block, worker.picked[block], outside)
    return True


@small_step
def _push(queue: Queue, column: int, bound: int) -> None:
    end = queue.end
    queue.columns[end], queue.bounds[end], queue.end = column, bound, end + 1


@small_step
def _push_block(queue: Queue, block: int, lanes: int, bound: int) -> None:
    while lanes:
        _push(queue, block * LANES + lowest_bit(lanes), bound)
        lanes = without_lowest(lanes)
