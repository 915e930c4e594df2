"""The arrays that one thread's kernels use, and their sizes. A technique makes its own.

Of its `spare` bytes, half are for compacted tables, three eighths for the sieve, and a little for traps.
"""

from optimal.engine.data.state import Frame, GameData, PatternTable, Worker
from optimal.engine.objective import NO_TREE
from optimal.engine.prune.dominance import make_dominance
from optimal.engine.prune.sieve.sieve import make_sieve
from optimal.engine.prune.traps import make_traps
from optimal.engine.runtime.arena import Arena, new, new_bytes, new_cells, new_ints, new_longs, new_masks
from optimal.engine.runtime.jit import kernel, step
from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.networks import RUN
from optimal.engine.runtime.pointers import highest_bit, item_size
from optimal.engine.search.best_move import make_moves


@step
def fixed_bytes(data: GameData, depth: int) -> int:
    """What a thread needs, at most, besides its spare room."""
    frames = (2 * depth + 2) * (28 * data.answers + 17 * data.stride + 8 * data.length * depth + 4608)
    return frames + (246 + data.fact_count) * data.stride + 464 * data.answers + 1600 * data.fact_count + 2**16


@step
def useful_spare(data: GameData, spare: int) -> int:
    """More than this would never be touched."""
    return min(spare, (64 * data.answers + 4096) * data.stride)


@step
def arena_size(data: GameData, depth: int, spare: int) -> int:
    return fixed_bytes(data, depth) + useful_spare(data, spare)


@kernel
def open_scratch(worker: Worker, root: Frame, arena: Arena, depth: int, spare: int) -> None:
    """Fill in a worker that has its game, and the frames for a search of `depth` turns."""
    data, node, spare = worker.data, root, useful_spare(worker.data, spare)
    _fill_worker(worker, arena)
    for _ in range(2 * depth + 2):  # A level for each turn, and one more at each for a family.
        _fill_frame(node, data, arena, depth)
        node = node.child
    root.members, root.caps, root.table = new_ints(arena, data.answers), data.no_caps, _copy_of(data.table, arena)
    table = root.table
    for share in (5, 2, 1):
        table = table.next
        _fill_table(table, data, arena, share * spare // 16)
    worker.dominance, worker.traps = new(arena, worker.dominance, 1), new(arena, worker.traps, 1)
    worker.moves, worker.sieve = new(arena, worker.moves, 1), new(arena, worker.sieve, 1)
    make_moves(worker.moves, data, arena)
    make_dominance(worker.dominance, data, arena)
    make_traps(worker.traps, data, arena, spare // 32)
    make_sieve(worker.sieve, data, arena, 3 * spare // 8)


@step
def _fill_worker(worker: Worker, arena: Arena) -> None:
    data, answers, blocks = worker.data, worker.data.answers, worker.data.stride // LANES
    runs, answers_or_patterns = answers // RUN + 2, max(answers, 256)
    worker.effort = NO_TREE
    worker.rows = new_longs(arena, answers + 2 * data.length + 4 * RUN)
    worker.blocks = new_ints(arena, blocks + 1)
    worker.runs = new_cells(arena, runs * RUN * LANES)
    worker.merges = new_longs(arena, runs * (highest_bit(runs) + 1) * (highest_bit(runs) + 1))
    worker.seen, worker.checked = new_longs(arena, answers_or_patterns), new_longs(arena, answers_or_patterns)
    worker.tally = new_ints(arena, answers_or_patterns * data.length + 1)
    worker.patterns, worker.holders = new_ints(arena, answers), new_ints(arena, data.fact_count)
    worker.order = new_longs(arena, max(data.stride, 256) + 1)
    worker.picked, worker.marked = new_masks(arena, blocks), new_masks(arena, blocks)


@step
def _fill_frame(node: Frame, data: GameData, arena: Arena, depth: int) -> None:
    answers, blocks, groups = data.answers, data.stride // LANES, data.answers // 3 + 1
    node.child, node.heavy, node.queue = new(arena, node, 1), new(arena, node, 1), new(arena, node.queue, 1)
    node.clues = new_ints(arena, 2 * data.length * depth)
    node.own_legal, node.alive = new_masks(arena, blocks), new_masks(arena, blocks)
    node.own_caps, node.counts = new_cells(arena, data.stride), new_cells(arena, data.stride)
    node.heavy.counts = new_cells(arena, data.stride)
    node.tail, node.grouped = new_longs(arena, answers + 1), new_ints(arena, answers + 1)
    node.group_start, node.group_size = new_ints(arena, groups), new_ints(arena, groups)
    node.group_bound, node.group_known = new_longs(arena, groups), new_bytes(arena, groups)
    node.queue.columns = new_ints(arena, data.stride + answers)
    node.queue.bounds = new_longs(arena, data.stride + answers)


@step
def _copy_of(first: PatternTable, arena: Arena) -> PatternTable:
    """The game's table, with a link to this thread's compacted ones."""
    table = new(arena, first, 1)
    table.blocks, table.width, table.cells, table.row_of = first.blocks, first.width, first.cells, first.row_of
    table.column_of, table.guesses, table.columns = first.column_of, first.guesses, first.columns
    table.has, table.has_stride, table.next = first.has, first.has_stride, new(arena, first, 1)
    return table


@step
def _fill_table(table: PatternTable, data: GameData, arena: Arena, size: int) -> None:
    """The table after it has no room until it is filled, so nothing is compacted into the last."""
    blocks, table.next = data.stride // LANES, new(arena, table, 1)
    table.row_of, table.column_of = new_longs(arena, data.answers), new_ints(arena, data.answers)
    table.guesses, table.sources = new_ints(arena, data.stride), new_ints(arena, data.stride)
    table.columns, table.has = new_masks(arena, blocks), new_masks(arena, data.fact_count * (blocks + LANES))
    table.capacity = min(size // item_size(table.cells), 2 * data.answers * data.stride)
    table.caps, table.cells = new_cells(arena, data.stride), new_cells(arena, table.capacity)
