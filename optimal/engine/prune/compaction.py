"""Compaction: once a node has been searched for long, its children get a table of just its rows and useful columns.

The copy has the same patterns, so it changes no cost. `dominance.py` says why a legal guess may be left out of it.
"""

from optimal.engine import tuning
from optimal.engine.data.positions import is_marked, kill, mark_members
from optimal.engine.data.state import NORMAL, Frame, GameData, PatternTable, Worker
from optimal.engine.objective import NO_TREE
from optimal.engine.prune.dominance import is_dominated, open_dominance
from optimal.engine.runtime.jit import small_step, step
from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.pointers import at, bit_count, lowest_bit, prefetch, without_lowest
from optimal.engine.runtime.simd import ALL_LANES, MASKS_A_LOAD
from optimal.engine.runtime.structs import Cells, Ints
from optimal.engine.search.scan import scan


@step
def plan_compaction(worker: Worker, node: Frame, patience: float) -> None:
    """Compact once the node's search has cost `patience` times as much as that would."""
    legal, columns, switch = node.legal, 0, worker.switches.compaction
    for block in range(node.table.blocks):
        columns += bit_count(legal[block])
    blocks = columns // LANES + 1
    fits = node.size * blocks * LANES <= node.table.next.capacity and switch != tuning.OFF
    work = blocks * (tuning.COPY_A_ROW * node.size + tuning.COPY_A_BLOCK) + tuning.COPY_A_TABLE
    node.compact_at = worker.work + int(patience * work) * switch if fits else NO_TREE


@step
def compact(worker: Worker, node: Frame) -> None:
    """Copy the set's rows, and the columns that are legal and not dominated, to the next table."""
    data, wide, table = worker.data, node.table, node.table.next
    node.compact_at = NO_TREE
    if not node.counted:
        scan(worker, node, node.legal, 0, 0)
    count = _order_columns(worker, node)
    table.has_stride = (count // (LANES * MASKS_A_LOAD) + 1) * MASKS_A_LOAD
    for word in range(data.fact_count * table.has_stride):
        table.has[word] = 0

    open_dominance(worker, node, count)
    mark_members(worker, node)
    sources, kept = table.sources, 0
    for index in range(count):
        column = worker.order[index]
        guess = wide.guesses[column]
        answer = data.answer_of[guess]
        if answer >= 0 and is_marked(worker, answer):
            table.column_of[answer] = kept
        elif is_dominated(worker, node, guess, kept):
            kill(node, column)
            continue
        table.guesses[kept], table.caps[kept], sources[kept] = guess, node.counts[column], column
        _note_facts(data, table, kept)
        kept += 1

    _set_width(table, kept)
    for index in range(node.size):
        answer = node.members[index]
        table.row_of[answer] = index * table.blocks * LANES
        source, target = at(wide.cells, wide.row_of[answer]), at(table.cells, table.row_of[answer])
        following = at(wide.cells, wide.row_of[node.members[min(index + 1, node.size - 1)]])
        for block in range(wide.blocks):
            prefetch(following, block * LANES)
        _pick_cells(source, sources, kept, target)
        for column in range(kept, table.blocks * LANES):  # What an earlier table left here could be any patterns.
            target[column] = 0
    node.inner, node.inner_legal, node.inner_caps = table, table.columns, table.caps
    node.queue.sifted = -1


@small_step
def _pick_cells(source: Cells, columns: Ints, count: int, target: Cells) -> None:
    """Four are read before any is written. See ABREAST in `sieve/layout.py`."""
    for first in range(0, count - 3, 4):
        four, to = at(columns, first), at(target, first)
        to[0], to[1], to[2], to[3] = source[four[0]], source[four[1]], source[four[2]], source[four[3]]
    for index in range(count & ~3, count):
        target[index] = source[columns[index]]


@step
def _order_columns(worker: Worker, node: Frame) -> int:
    """List the legal columns in `worker.order`. In normal mode, most groups first: a guess then comes after
    those that dominate it, and a child's scan ends where the caps fall below what it needs."""
    starts, counts, legal = worker.tally, node.counts, node.legal
    top = min(node.size, worker.data.most_groups) if worker.data.mode == NORMAL else 0
    total = 0
    for placing in range(2):
        for block in range(node.table.blocks):
            columns = legal[block]
            while columns:
                column = block * LANES + lowest_bit(columns)
                columns = without_lowest(columns)
                rank = top - min(counts[column], top)
                if placing:
                    worker.order[starts[rank]] = column
                starts[rank] += 1
        total = 0
        for rank in range(top + 1):
            size, starts[rank] = starts[rank], 0 if placing else total
            total = size if placing else total + size
    return total


@step
def _note_facts(data: GameData, table: PatternTable, column: int) -> None:
    facts = at(data.facts, table.guesses[column] * 2 * data.length)
    for place in range(2 * data.length):
        table.has[facts[place] * table.has_stride + column // LANES] |= 1 << column % LANES


@step
def _set_width(table: PatternTable, columns: int) -> None:
    table.width, table.blocks = columns, (columns + LANES - 1) // LANES
    for block in range(table.blocks):
        table.columns[block] = ALL_LANES if (block + 1) * LANES <= columns else ~(-1 << columns % LANES)


@step
def index_table(data: GameData, table: PatternTable, columns: int) -> None:
    """Fill in the masks of the first table."""
    _set_width(table, columns)
    for column in range(columns):
        _note_facts(data, table, column)
