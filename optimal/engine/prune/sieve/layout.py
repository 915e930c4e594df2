"""Every guess's groups as lists of members, laid out for `counting.py`. Members go by their place in the set.

A *chunk* is eight runs of one length, followed by a word that gives the length. Each run is a group, padded with
NOBODY; or the eight together are one large group. A guess's chunks go from its largest groups to its smallest.
"""

from __future__ import annotations

from optimal.engine.data.state import Frame, GameData, Worker
from optimal.engine.runtime.arena import Arena, new_ints, new_longs, new_shorts
from optimal.engine.runtime.jit import small_step, step
from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.pointers import at, highest_bit, lowest_bit, without_lowest
from optimal.engine.runtime.simd import above, filled, load, store
from optimal.engine.runtime.structs import Cells, Ints, Longs, Shorts, Struct

CHUNK = 8
PATTERNS_A_MASK = 64  # A tally is read this many patterns at a time, so its length is a multiple of it.
LINE = 32  # The entries of a list in one cache line.
# Many processors hold a read until the places of all earlier writes are known, so columns are read several at a time.
ABREAST = 8
NOBODY, EVERYBODY, FIRST_MEMBER = 0, 1, 2  # Two members that only pad: one in no subset, and one in all.
# Lists hold a member's number times this. The rest of its vector's size is a factor that an address takes.
SCALE = LANES // 8
MOST_MEMBERS = (1 << 16) // SCALE - FIRST_MEMBER


class Layout(Struct):
    """The groups of every column of a compacted table."""

    lists: Shorts
    capacity: int
    scores: Ints  # By column: its number of groups.
    chunks_of: Longs  # By column: where its chunks start in `lists`.
    groups_of: Ints  # By column: where its larger groups start in `group_start` and `group_size`.
    group_start: Ints
    group_size: Ints
    room: int
    order: Longs  # The columns, best score first, in the lower halves.

    patterns: int  # More than any pattern. The last stands for the guess itself.
    tallies: Ints  # [column, pattern], for a few columns.
    cursors: Ints  # The same.
    classes: Ints
    sorted: Ints


@step
def make_layout(layout: Layout, data: GameData, arena: Arena, size: int) -> None:
    answers, columns = data.answers, data.stride + ABREAST
    layout.patterns = (max(255, data.most_groups) // PATTERNS_A_MASK + 1) * PATTERNS_A_MASK
    layout.scores, layout.groups_of = new_ints(arena, columns), new_ints(arena, columns)
    layout.chunks_of, layout.order = new_longs(arena, columns), new_longs(arena, columns)
    layout.tallies = new_ints(arena, ABREAST * layout.patterns)
    layout.cursors = new_ints(arena, ABREAST * layout.patterns)
    layout.classes, layout.sorted = new_ints(arena, 64), new_ints(arena, 256 + CHUNK)
    layout.room = min(size // 32, columns * (answers // 3 + 1) + ABREAST * answers)
    layout.group_start, layout.group_size = new_ints(arena, layout.room), new_ints(arena, layout.room)
    layout.capacity = min(3 * size // 8, (columns + ABREAST * CHUNK) * (3 * answers + 8 * LANES), (1 << 31) - 1)
    layout.lists = new_shorts(arena, layout.capacity)


@step
def lay_out(worker: Worker, node: Frame, smallest: int) -> bool:
    """List the chunks of every column of `node.inner`, and its groups of at least `smallest`. False if they do not fit.

    Where turns cost anything, a guess that is a member gets one more group, of itself.
    """
    layout, table, size = worker.sieve.layout, node.inner, node.size
    tile, own, spare_pattern = worker.runs, layout.order, layout.patterns - 1
    for column in range(table.width + ABREAST):
        own[column] = NOBODY
    for index in range(size if node.turn_cost else 0):
        own[table.column_of[node.members[index]]] = FIRST_MEMBER + index
    layout.chunks_of[0] = layout.groups_of[0] = 0
    for first in range(0, table.width, ABREAST):
        if layout.chunks_of[first] + ABREAST * CHUNK * (size + LANES) > layout.capacity:
            return False
        if layout.groups_of[first] + ABREAST * size > layout.room:
            return False
        if first % LANES == 0:  # Walking down the table itself would touch a new page for every cell.
            for index in range(size):
                store(tile, index * LANES, load(table.cells, index * table.blocks * LANES + first))
        _tally(layout, at(tile, first % LANES), size)
        for column in range(first, first + ABREAST):
            start = column % ABREAST * layout.patterns
            tally, cursors = at(layout.tallies, start), at(layout.cursors, start)
            tally[spare_pattern] = own[column] != NOBODY
            layout.scores[column] = _by_size(worker, tally, size)
            _place(layout, column, cursors, smallest)
            if own[column] != NOBODY:
                layout.lists[cursors[spare_pattern]] = own[column] * SCALE
        _deal(layout, at(tile, first % LANES), size)
    worker.work += table.width * (size + 200) // 4
    return True


@small_step
def answer_at(node: Frame, layout: Layout, place: int) -> int:
    return int(node.members[layout.lists[place] // SCALE - FIRST_MEMBER])


@step
def weigh_heads(node: Frame, layout: Layout, column: int) -> int:
    """The weight of the first member of each of a column's groups."""
    lists, end, weight = layout.lists, layout.chunks_of[column + 1], 0
    while end > layout.chunks_of[column]:
        length, alone = lists[end - 1] >> 1, lists[end - 1] & 1
        end -= CHUNK * length + 1
        for run in range(1 if alone else CHUNK):
            if lists[end + run * length] >= FIRST_MEMBER * SCALE:
                weight += node.weights[answer_at(node, layout, end + run * length)]
    return weight


@small_step
def _spots(cells: Cells, patterns: int) -> tuple[int, ...]:
    """Where the patterns of adjacent columns are in `tallies` and `cursors`."""
    return (
        cells[0],
        cells[1] + patterns,
        cells[2] + 2 * patterns,
        cells[3] + 3 * patterns,
        cells[4] + 4 * patterns,
        cells[5] + 5 * patterns,
        cells[6] + 6 * patterns,
        cells[7] + 7 * patterns,
    )


@step
def _tally(layout: Layout, tile: Cells, size: int) -> None:
    tallies, patterns = layout.tallies, layout.patterns
    following = _spots(tile, patterns)
    for index in range(size):
        spots, following = following, _spots(at(tile, (index + 1) * LANES), patterns)
        for column in range(ABREAST):
            tallies[spots[column]] += 1


@step
def _deal(layout: Layout, tile: Cells, size: int) -> None:
    lists, cursors, patterns = layout.lists, layout.cursors, layout.patterns
    following = _spots(tile, patterns)
    for index in range(size):
        a, b, c, d, e, f, g, h = spots = following
        following = _spots(at(tile, (index + 1) * LANES), patterns)
        places = cursors[a], cursors[b], cursors[c], cursors[d], cursors[e], cursors[f], cursors[g], cursors[h]
        for column in range(ABREAST):
            lists[places[column]], cursors[spots[column]] = (FIRST_MEMBER + index) * SCALE, places[column] + 1


@step
def _size_class(size: int) -> int:
    """Four classes for each doubling."""
    shift = highest_bit(size | 4) - 2
    return int(4 * shift + (size >> shift))


@step
def _by_size(worker: Worker, tally: Ints, size: int) -> int:
    """Move the tally to `layout.sorted`, as size << 16 | pattern, roughly largest first. Returns how many."""
    layout, groups = worker.sieve.layout, 0
    found, starts, ordered, top = worker.order, layout.classes, layout.sorted, _size_class(size)
    for rank in range(top + 1):
        starts[rank] = 0
    for first in range(0, layout.patterns, PATTERNS_A_MASK):
        met = 0
        for lane in range(0, PATTERNS_A_MASK, LANES):
            met |= above(load(tally, first + lane), 0) << lane
        while met:
            pattern = first + lowest_bit(met)
            rank = _size_class(tally[pattern])
            found[groups], tally[pattern] = rank << 32 | tally[pattern] << 16 | pattern, 0
            starts[rank] += 1
            met, groups = without_lowest(met), groups + 1
    total = 0
    for rank in range(top, 0, -1):
        starts[rank], total = total, total + starts[rank]
    for index in range(groups):
        rank = found[index] >> 32
        ordered[starts[rank]] = found[index]
        starts[rank] += 1
    for index in range(groups, groups + CHUNK):
        ordered[index] = 0
    return groups


@step
def _place(layout: Layout, column: int, cursors: Ints, smallest: int) -> None:
    """Make the column's chunks, empty, and point each pattern's cursor at its run."""
    lists, ordered, groups = layout.lists, layout.sorted, layout.scores[column]
    start, listed, first = layout.chunks_of[column], layout.groups_of[column], 0
    while first < groups:
        length = 0
        for index in range(first, first + CHUNK):
            length = max(length, ordered[index] >> 16)
        alone = ordered[first] >> 16 > 2 * (ordered[first + CHUNK - 1] >> 16) + CHUNK
        count = 1 if alone else min(CHUNK, groups - first)
        if alone:
            length = ((ordered[first] >> 16) + CHUNK - 1) // CHUNK
        for place in range(start, start + CHUNK * length, LANES):
            store(lists, place, filled(lists, NOBODY))
        for run in range(count):
            entry = ordered[first + run]
            cursors[entry & 0xFFFF] = layout.group_start[listed] = start + run * length
            layout.group_size[listed] = entry >> 16
            listed += entry >> 16 >= smallest
        for run in range(CHUNK if alone else count, CHUNK):
            lists[start + run * length] = EVERYBODY * SCALE
        lists[start + CHUNK * length] = length << 1 | alone
        start, first = start + CHUNK * length + 1, first + count
    layout.chunks_of[column + 1], layout.groups_of[column + 1] = start, listed
