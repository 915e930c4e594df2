"""The scan: how many groups every guess splits a set into. Nearly all of a search's time is spent here."""

from typing import Any

from optimal.engine.data.state import Frame, Worker
from optimal.engine.runtime.jit import CHECKED, small_step, step
from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.networks import RUN, count_run, group_counter, merge_runs, row_sorter
from optimal.engine.runtime.pointers import at, lowest_bit, prefetch, without_lowest
from optimal.engine.runtime.simd import above, filled, largest, load, store
from optimal.engine.runtime.structs import Cells, Ints, Longs, Masks
from optimal.engine.search.assertions import assert_counts
from optimal.engine.tuning import OFF, SCOUTS

_count4, _count6, _count8, _count10, _count12, _count14, _count16, _count20, _count24, _count28, _count32 = (
    group_counter(size) for size in (4, 6, 8, 10, 12, 14, 16, 20, 24, 28, 32)
)
_sort_run, _sort_two_runs = row_sorter(RUN), row_sorter(2 * RUN)
_LARGEST_NETWORK = 32
_RUN_CELLS = RUN * LANES


@step
def scan(worker: Worker, node: Frame, wanted: Masks, floor: int, rising: int) -> int:
    """Fill `node.counts` with a cap on each guess's groups, and return the largest among `wanted`, or `floor`.

    A block is skipped, and keeps the caps it came with, when `node.caps` shows that none of its wanted guesses
    has more than `floor` groups. So each of their counts above `floor` is exact. If `rising`, the floor follows
    the largest count so far, and only the returned value is exact.
    """
    size = node.size
    most = min(floor, size, worker.data.most_groups)
    copy_caps(worker, node)
    live = _list_blocks(worker, node, wanted, most)
    if live and most < size:
        prepare_rows(worker, node)
        if rising and size > 2 * RUN * worker.switches.scouts and live > 2 * SCOUTS * worker.switches.scouts:
            # Raise the floor on a few promising blocks. The rest then go in order, which is kinder to the memory.
            scouts = _promote_likeliest(worker.blocks, live, node.counts)
            most = scan_blocks(worker, node, wanted, scouts, most, rising)
            live = _list_blocks(worker, node, wanted, most)
        most = scan_blocks(worker, node, wanted, live, most, rising)
    if CHECKED:
        assert_counts(worker, node, wanted, most)
    return most


@step
def copy_caps(worker: Worker, node: Frame) -> None:
    counts, caps = node.counts, worker.data.no_caps if worker.switches.caps == OFF else node.caps
    for column in range(0, node.table.blocks * LANES, LANES):
        store(counts, column, load(caps, column))
    worker.work += node.table.blocks


@step
def prepare_rows(worker: Worker, node: Frame) -> None:
    """Get ready for `scan_blocks`."""
    size = node.size
    worker.scans += 1
    # Networks come in a few sizes. A repeated row pads the set and adds no group.
    for row in range(size + RUN):
        worker.rows[row] = node.table.row_of[node.members[row if row < size else 0]]
    if size > _LARGEST_NETWORK:
        _plan_merges(worker.merges, (size + RUN - 1) // RUN)


@step
def _list_blocks(worker: Worker, node: Frame, wanted: Masks, floor: int) -> int:
    blocks, counts, live = worker.blocks, node.counts, 0
    for block in range(node.table.blocks):
        blocks[live] = block
        live += (above(load(counts, block * LANES), floor) & wanted[block]) != 0
    return live


@step
def _promote_likeliest(blocks: Ints, live: int, caps: Cells) -> int:
    """Cut the list into a stretch for each scout, and move the block with the largest cap of each to the front.
    Returns the number of scouts."""
    scouts = min(SCOUTS, live)
    for stretch in range(scouts):
        best, best_cap = 0, 0
        for index in range(stretch * live // scouts, (stretch + 1) * live // scouts):
            cap = largest(load(caps, blocks[index] * LANES))
            if cap > best_cap:
                best, best_cap = blocks[index], cap
        blocks[stretch] = best
    return scouts


@step
def scan_blocks(worker: Worker, node: Frame, wanted: Masks, live: int, most: int, rising: int) -> int:
    """Count the first `live` of `worker.blocks`. Returns `most`, raised to the largest count among `wanted`."""
    blocks, rows, size, counts, cells = worker.blocks, worker.rows, node.size, node.counts, node.table.cells
    scanned = 0
    for index in range(live):
        block = blocks[index]
        column = block * LANES
        if rising and not above(load(counts, column), most) & wanted[block]:
            continue
        if size > _LARGEST_NETWORK:
            ahead = at(cells, blocks[min(index + 2, live - 1)] * LANES)
            count = _count_large(worker, at(cells, column), ahead, (size + RUN - 1) // RUN)
        else:
            count = _count_small(at(cells, column), rows, size)
        store(counts, column, count)
        scanned += 1
        better = above(count, most) & wanted[block]
        while better:
            most = max(most, counts[column + lowest_bit(better)])
            better = without_lowest(better)
        if rising and most == size:
            break
    worker.work += scanned * size
    return most


@small_step
def _count_small(cells: Cells, rows: Longs, size: int) -> Any:
    if size <= 4:
        return _count4(cells, rows)
    if size <= 6:
        return _count6(cells, rows)
    if size <= 8:
        return _count8(cells, rows)
    if size <= 10:
        return _count10(cells, rows)
    if size <= 12:
        return _count12(cells, rows)
    if size <= 14:
        return _count14(cells, rows)
    if size <= 16:
        return _count16(cells, rows)
    if size <= 20:
        return _count20(cells, rows)
    if size <= 24:
        return _count24(cells, rows)
    if size <= 28:
        return _count28(cells, rows)
    return _count32(cells, rows)


@step
def _count_large(worker: Worker, cells: Cells, ahead: Cells, runs: int) -> Any:
    """Sort runs in registers, then run a second network whose comparators are merges of two runs."""
    rows, sorted_runs, plan = worker.rows, worker.runs, worker.merges
    for run in range(0, runs - 1, 2):
        for row in range(2 * RUN):
            prefetch(ahead, rows[run * RUN + row])
        _sort_two_runs(cells, at(rows, run * RUN), at(sorted_runs, run * _RUN_CELLS))
    if runs & 1:
        for row in range(RUN):
            prefetch(ahead, rows[(runs - 1) * RUN + row])
        _sort_run(cells, at(rows, (runs - 1) * RUN), at(sorted_runs, (runs - 1) * _RUN_CELLS))
    worker.work += plan[0]
    for merge in range(plan[0]):
        merge_runs(at(sorted_runs, plan[2 * merge + 1]), at(sorted_runs, plan[2 * merge + 2]))
    # The last row, once more, adds no change.
    store(sorted_runs, runs * _RUN_CELLS, load(sorted_runs, runs * _RUN_CELLS - LANES))
    count = filled(sorted_runs, 1)
    for run in range(runs):
        count = count_run(at(sorted_runs, run * _RUN_CELLS), count)
    return count


@step
def _plan_merges(plan: Longs, runs: int) -> None:
    """Batcher's network over runs that are already sorted in pairs: the number of merges, then the two runs of each."""
    width, merges = 2, 0
    while width < runs:
        gap = width
        while gap:
            for start in range(gap & (width - 1), runs - gap, 2 * gap):
                for low in range(start, min(start + gap, runs - gap)):
                    if low ^ (low + gap) < 2 * width:
                        plan[2 * merges + 1], plan[2 * merges + 2] = low * _RUN_CELLS, (low + gap) * _RUN_CELLS
                        merges += 1
            gap >>= 1
        width *= 2
    plan[0] = merges
