"""The order in which a node tries its guesses: most groups first, and members before others.

Where weights differ, the order is by the bounds of `spill.py` instead, a lot at a time.
"""

from optimal.engine.data.positions import find_legal
from optimal.engine.data.state import Frame, Worker
from optimal.engine.prune.narrow import plan_narrowing
from optimal.engine.prune.sieve import SMALLEST_HOST
from optimal.engine.prune.spill import column_bound, pick, scan_uneven, spill_bound, weigh, weigh_tail
from optimal.engine.questions import NO_TREE, TOTAL
from optimal.engine.runtime.jit import inlined, step
from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.pointers import bit_count, lowest_bit, widen, without_lowest
from optimal.engine.runtime.simd import equal, load
from optimal.engine.search.bounds import least_conceivable, member_bound, member_groups, outside_bound, scan_for

NONE_LEFT = -1


@step
def revive(node: Frame) -> None:
    """Start with every legal guess alive."""
    find_legal(node)
    alive, legal, count = node.alive, node.legal, 0
    for block in range(node.table.blocks):
        alive[block] = legal[block]
        count += bit_count(legal[block])
    node.legal_count = count


@step
def open_candidates(worker: Worker, node: Frame, cutoff: int) -> None:
    """Scan the guesses that are alive, and get ready to hand out those that could cost less than `cutoff`."""
    weigh_tail(worker, node)
    node.queue_next, node.queue_end, node.sifted, node.untried = 0, 0, 0, NO_TREE
    patience = 1.0
    if node.uneven:
        node.counted = 0
        rest = scan_uneven(worker, node, cutoff - 2 * node.weight)
        node.untried = min(NO_TREE, 2 * node.weight + rest)
        node.level = least_conceivable(node) + spill_bound(node, node.heavy.most, worker.data.most_groups)
        node.reach = node.weights[node.members[node.size - 1]]
    else:
        floor = scan_for(worker, node, node.alive, cutoff, widen(0))
        node.counted, node.level = floor == 1, node.most + 1
        if node.goal == TOTAL and node.size >= SMALLEST_HOST:
            # Far above the floor, most guesses are candidates and the sieve is waiting. Near it, few will be tried.
            patience = 0.35 if 2 * floor < node.most else 5.0
    node.inner, node.inner_legal, node.inner_caps = node.table, node.legal, node.counts
    plan_narrowing(worker, node, patience)


@inlined
def open_survey(worker: Worker, node: Frame) -> None:
    """The same, with an exact count for every legal guess."""
    depth, node.depth = node.depth, 3  # With two turns left, a scan would look only for perfect splits.
    revive(node)
    open_candidates(worker, node, widen(NO_TREE))
    node.depth = depth


@step
def next_candidate(worker: Worker, node: Frame, cutoff: int) -> int:
    """The next column to try, or NONE_LEFT. `node.untried` bounds all that the cutoff ruled out."""
    if node.sifted > 0:
        return _next_sifted(node, cutoff)
    if node.uneven:
        return _next_uneven(worker, node, cutoff)
    while True:
        while node.queue_next == node.queue_end:
            if not _fill_queue(node, cutoff):
                return NONE_LEFT
        entry = node.queue[node.queue_next]
        node.queue_next += 1
        if node.queue_next <= node.queue_inside:
            column, bound = node.table.column_of[entry], member_bound(node, entry)
        else:
            column, bound = entry, outside_bound(node, node.level)
            if bound >= cutoff:
                node.queue_next = node.queue_end
        word, bit = column // LANES, 1 << column % LANES
        if node.alive[word] & bit:
            node.alive[word] ^= bit
            if bound < cutoff:
                return int(column)
            node.untried = min(node.untried, bound)


@step
def _next_sifted(node: Frame, cutoff: int) -> int:
    while node.queue_next < node.queue_end:
        column, bound = node.queue[node.queue_next], node.queue_bounds[node.queue_next]
        node.queue_next += 1
        if bound >= cutoff:
            node.untried = min(node.untried, bound)
        elif node.alive[column // LANES] >> column % LANES & 1:
            return int(column)
    return NONE_LEFT


@step
def _fill_queue(node: Frame, cutoff: int) -> bool:
    """Queue the guesses with one group fewer than the last lot. False when no such guess can help."""
    level = node.level - 1
    # A guess with one group tells nothing. Leaving it out of a tree saves a turn and lifts no other limit.
    if level < 2:
        return False
    outside = outside_bound(node, level)
    inside = outside if outside == NO_TREE else outside - node.weights[node.members[0]]
    if inside >= cutoff:
        node.untried = min(node.untried, inside)
        return False
    queue, end = node.queue, 0
    for index in range(node.size):
        queue[end] = node.members[index]
        end += member_groups(node, node.members[index]) == level
    node.level, node.queue_next, node.queue_inside = level, 0, end
    if outside < cutoff:
        end = queue_level(node, level, end)
    else:
        node.untried = min(node.untried, outside)
    node.queue_end = end
    return True


@step
def _next_uneven(worker: Worker, node: Frame, cutoff: int) -> int:
    while True:
        while node.queue_next == node.queue_end:
            if not _fill_uneven(worker, node, cutoff):
                return NONE_LEFT
        column, bound = node.queue[node.queue_next], 2 * node.weight
        node.queue_next += 1
        if node.queue_next <= node.queue_inside:
            column, bound = node.table.column_of[column], bound - node.weights[column]
        word, bit = column // LANES, 1 << column % LANES
        if node.alive[word] & bit:
            node.alive[word] ^= bit
            bound += weigh(worker, node, column, cutoff - bound)
            if bound < cutoff:
                return int(column)
            node.untried = min(node.untried, bound)


@step
def _fill_uneven(worker: Worker, node: Frame, cutoff: int) -> bool:
    """Queue the guesses whose bound is within reach of the lowest that is left. False when none can help."""
    if node.level >= cutoff:
        node.untried = min(node.untried, node.level)
        return False
    limit, outside = min(cutoff, node.level + node.reach), 2 * node.weight
    node.reach += node.reach // 2 + 1
    queue, end, level = node.queue, 0, min(NO_TREE, outside + pick(worker, node, limit - outside))
    for index in range(node.size):
        answer = node.members[index]
        column = node.table.column_of[answer]
        bound = outside - node.weights[answer] + column_bound(node, column)
        if bound >= limit and node.alive[column // LANES] >> column % LANES & 1:
            level = min(level, bound)
        queue[end] = answer
        end += bound < limit
    node.level, node.queue_next, node.queue_inside = level, 0, end
    for block in range(node.table.blocks):
        found = worker.picked[block]
        while found:
            queue[end] = block * LANES + lowest_bit(found)
            end += 1
            found = without_lowest(found)
    node.queue_end = end
    return True


@step
def queue_level(node: Frame, level: int, end: int) -> int:
    """Add the columns with `level` groups to the queue from `end` on, and return its new end."""
    queue, counts, alive = node.queue, node.counts, node.alive
    for block in range(node.table.blocks):
        found = equal(load(counts, block * LANES), level) & alive[block]
        while found:
            queue[end] = block * LANES + lowest_bit(found)
            end += 1
            found = without_lowest(found)
    return end
