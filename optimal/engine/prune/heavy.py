"""The spill of a set whose weights differ, where the number of groups says too little.

`tail[k]` supposes that the k heaviest members all fall in different groups, and few guesses come near that. So
the set's *heavy* members, a prefix of it, are scanned by themselves. If a guess has h groups among those m, then
m - h of them spill, and weigh at least as much as the lightest m - h. With k groups in all, n - k - (m - h) of
the others spill too, and the same goes for them. With two tiers of weight, that is the spill exactly.
"""

import math

from optimal.engine import tuning
from optimal.engine.data.costs import charge, fill_tail
from optimal.engine.data.state import Frame, Worker
from optimal.engine.objective import NO_TREE
from optimal.engine.runtime.jit import step
from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.pointers import at, bit_count, lowest_bit, without_lowest
from optimal.engine.runtime.simd import above, load
from optimal.engine.runtime.structs import Masks
from optimal.engine.search.scan import copy_caps, prepare_rows, scan, scan_blocks


@step
def take_weights(worker: Worker, node: Frame) -> None:
    """Fill in `node.tail` and `node.weighted`. Weights play no part where a spill is free, or any is too much."""
    fill_tail(node)
    differ = node.weights[node.members[0]] > node.weights[node.members[node.size - 1]]
    node.weighted = differ and charge(node, 3, 1) == 1 and worker.switches.heavy != tuning.OFF


@step
def are_mild(weight: int, size: int, median: int) -> bool:
    """Whether the number of groups makes a fair bound by itself: the mean weight is not far above the median."""
    return weight < tuning.MILD_WEIGHTS * size * median


@step
def has_mild_weights(node: Frame) -> bool:
    return are_mild(node.weight, node.size, node.weights[node.members[node.size // 2]])


@step
def _scan_heavy(worker: Worker, node: Frame, wanted: Masks, enough: int) -> None:
    """Choose the heavy members, and count their groups for the wanted guesses that could spill less than `enough`."""
    heavy, weights, members, size, best = node.heavy, node.weights, node.members, 1, 0
    for index in range(1, node.size - 1):  # Any choice is sound. Take many that far outweigh the rest.
        lightest, typical = weights[members[index]], weights[members[(index + node.size + 1) // 2]]
        if lightest > tuning.HEAVY_RATIO * typical and index * (lightest - typical) > best:
            size, best = index + 1, index * (lightest - typical)
    if has_mild_weights(node):
        size = min(size, int(tuning.MOST_HEAVY * math.sqrt(node.size)))
    heavy.table, heavy.members, heavy.size, heavy.caps = node.table, members, size, node.caps
    floor = size
    while floor and spill_bound(node, floor, worker.data.most_groups) < enough:
        floor -= 1
    heavy.most = scan(worker, heavy, wanted, floor + (size == 1), 0)


@step
def spill_bound(node: Frame, heavy_groups: int, groups: int) -> int:
    """The least spill of a guess with at most this many groups among the heavy members, and among all."""
    tail, heavy = node.tail, node.heavy.size
    apart = min(heavy_groups, groups, heavy)
    return int(tail[apart] - tail[heavy] + tail[min(groups + heavy - apart, node.size)])


@step
def column_spill(node: Frame, column: int) -> int:
    """After both scans: `spill_bound` for one guess."""
    return spill_bound(node, node.heavy.counts[column], node.counts[column])


@step
def _groups_floor(node: Frame, heavy_groups: int, top: int, enough: int) -> int:
    """The most groups, from 1 to `top`, with which a guess with `heavy_groups` still spills `enough`."""
    low = 1
    while low < top:
        middle = (low + top + 1) >> 1
        if spill_bound(node, heavy_groups, middle) >= enough:
            low = middle
        else:
            top = middle - 1
    return low


@step
def weigh(worker: Worker, node: Frame, column: int, enough: int) -> int:
    """After a scan: a guess's spill, or a bound on it that is at least `enough`."""
    cells, row_of, seen = at(node.table.cells, column), node.table.row_of, worker.seen
    members, weights, tail, size = node.members, node.weights, node.tail, node.size
    worker.stamp += 1
    worker.work += size // 4
    stamp, spill, rest = worker.stamp, 0, min(node.counts[column], size)
    for index in range(size):
        answer = members[index]
        pattern = cells[row_of[answer]]
        clash = seen[pattern] == stamp
        seen[pattern] = stamp
        spill += weights[answer] * clash
        rest += clash  # At least `size - rest` more members spill, and they weigh no less than the lightest.
        if spill + tail[min(rest, size)] >= enough:
            return int(spill + tail[min(rest, size)])
    return spill


@step
def least_spill(worker: Worker, node: Frame, enough: int, rough: bool) -> int:
    """The least spill of the legal guesses that split the set, or `enough` if that is less. If `rough`, a bound
    on it from the counts alone."""
    _scan_heavy(worker, node, node.legal, enough)
    copy_caps(worker, node)
    prepare_rows(worker, node)
    top = min(node.size, worker.data.most_groups)
    counts, heavy_counts, waiting, counted = node.counts, node.heavy.counts, worker.picked, worker.marked
    for block in range(node.table.blocks):
        waiting[block], counted[block] = node.legal[block], 0
    for level in range(node.heavy.most, 0, -1):
        if spill_bound(node, level, top) >= enough:
            break
        floor = _groups_floor(node, level, top, enough)
        for block in range(node.table.blocks):
            start = block * LANES
            found = above(load(heavy_counts, start), level - 1) & above(load(counts, start), floor) & waiting[block]
            waiting[block] ^= found
            if bit_count(found) > (0 if rough else tuning.WEIGHED_UNSCANNED) and not counted[block]:
                worker.blocks[0], counted[block] = block, 1
                scan_blocks(worker, node, waiting, 1, 1, 0)
                found &= above(load(counts, start), floor)
            while found:
                column = start + lowest_bit(found)
                found = without_lowest(found)
                if counts[column] > floor:
                    spill = column_spill(node, column) if rough else weigh(worker, node, column, enough)
                    if spill < enough:
                        enough, floor = spill, _groups_floor(node, level, top, spill)
    return enough


@step
def scan_weighted(worker: Worker, node: Frame, enough: int) -> int:
    """Scan the living guesses that could spill less than `enough`. Returns a bound for the rest."""
    _scan_heavy(worker, node, node.alive, enough)
    copy_caps(worker, node)
    node.most = min(node.size, worker.data.most_groups)
    rest = pick(worker, node, enough)
    node.most = scan(worker, node, worker.picked, 1, 0)
    return rest


@step
def pick(worker: Worker, node: Frame, enough: int) -> int:
    """Set `worker.picked` to the living guesses that could spill less than `enough`. Returns a bound for the rest."""
    counts, heavy_counts, alive, picked = node.counts, node.heavy.counts, node.alive, worker.picked
    for block in range(node.table.blocks):
        picked[block] = 0
    rest, top = NO_TREE, node.most
    for level in range(node.heavy.most, 0, -1):
        floor = _groups_floor(node, level, top, enough)
        if floor > 1:
            rest = min(rest, spill_bound(node, level, floor))
        if floor >= top:
            break
        # Lower levels need as many groups or more. If no more, one pass serves them all.
        if level == 1 or _groups_floor(node, level - 1, top, enough) > floor:
            for block in range(node.table.blocks):
                found = above(load(heavy_counts, block * LANES), level - 1) & above(load(counts, block * LANES), floor)
                picked[block] |= found & alive[block]
    return rest
