"""Narrower tables: once a node has been searched for long, its children scan only the columns that matter.

In normal mode a guess is dropped when another has every fact of it that varies within the set. The other's
groups then lie inside its groups, here and in every subset, and splitting a set never raises its cost: a
tree for the whole serves each part. Members are always kept, since they can win. In hard mode such a
pair may leave different guesses legal, so a guess goes only if another has just the same facts that any member
has: the two then give the same groups and the same clues. Strict mode drops only the illegal columns.
"""

from optimal.engine.data.state import HARD, NORMAL, STRICT, Frame, GameData, PatternTable, Worker
from optimal.engine.prune.traps import mark_members
from optimal.engine.questions import NO_TREE
from optimal.engine.runtime.jit import kernel, small_step, step
from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.pointers import at, lowest_bit, prefetch, widen, without_lowest
from optimal.engine.runtime.simd import ALL_LANES, MASKS_A_LOAD, above, both, load_masks
from optimal.engine.runtime.structs import Cells, Ints
from optimal.engine.search.scan import scan
from optimal.engine.tuning import OFF


@step
def plan_narrowing(worker: Worker, node: Frame, patience: float) -> None:
    """Narrow once the node's search has cost `patience` times as much as narrowing would."""
    blocks = node.legal_count // LANES + 1
    fits = node.size * blocks * LANES <= node.table.next.capacity
    fits &= worker.switches.narrowing != OFF
    price = int(patience * (blocks * (4 * node.size + 300) + 2000))
    node.narrow_at = worker.work + price * worker.switches.narrowing if fits else NO_TREE


@step
def narrow(worker: Worker, node: Frame) -> None:
    """Copy the set's rows and its useful columns to the next table, and hand that to the node's children."""
    data, wide, table = worker.data, node.table, node.table.next
    node.narrow_at = NO_TREE
    if not node.counted:
        scan(worker, node, node.legal, widen(0), widen(0))
    count = _order_columns(worker, node)
    table.has_stride = (count // (LANES * MASKS_A_LOAD) + 1) * MASKS_A_LOAD
    for word in range(data.fact_count * table.has_stride):
        table.has[word] = 0

    _count_holders(worker, node)
    mark_members(worker, node)
    mode = STRICT if worker.switches.dominance == OFF else data.mode
    slots = _clear_twins(worker, count if mode == HARD else 0)

    sources, kept = table.sources, 0
    for index in range(count):
        column = worker.order[index]
        guess = wide.guesses[column]
        answer = data.answer_of[guess]
        if answer >= 0 and worker.seen[answer] == worker.stamp:
            table.column_of[answer] = kept
        elif (mode == NORMAL and _is_dominated(worker, node, guess, kept)) or (
            mode == HARD and _is_twin(worker, guess, slots)
        ):
            node.alive[column // LANES] &= ~(1 << column % LANES)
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
    node.sifted = -1


@small_step
def _pick_cells(source: Cells, columns: Ints, count: int, target: Cells) -> None:
    """Four are read before any is written. See `lots.ABREAST`."""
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
def _count_holders(worker: Worker, node: Frame) -> None:
    data, holders = worker.data, worker.holders
    for fact in range(data.fact_count):
        holders[fact] = 0
    for index in range(node.size):
        facts = at(data.facts, data.guess_of[node.members[index]] * 2 * data.length)
        for place in range(2 * data.length):
            holders[facts[place]] += 1


@step
def _is_dominated(worker: Worker, node: Frame, guess: int, kept: int) -> bool:
    """Whether a column kept so far has every fact of the guess that varies within the set."""
    data, table, rows = worker.data, node.table.next, worker.rows
    facts, live = at(data.facts, guess * 2 * data.length), 0
    for place in range(2 * data.length):
        rows[live] = facts[place] * table.has_stride
        live += 0 < worker.holders[facts[place]] < node.size
    if live == 0:
        return True
    for word in range(0, kept // LANES + 1, MASKS_A_LOAD):
        holders = load_masks(table.has, rows[0] + word)
        for index in range(1, live):
            holders = both(holders, load_masks(table.has, rows[index] + word))
        if above(holders, 0):
            return True
    return False


@step
def _clear_twins(worker: Worker, guesses: int) -> int:
    """Empty an open-addressed table of 128-bit keys, and return its number of slots."""
    slots = 1
    while slots < 2 * guesses:
        slots *= 2
    for word in range(2 * slots):
        worker.twins[word] = 0
    return slots


@step
def _is_twin(worker: Worker, guess: int, slots: int) -> bool:
    """Whether an earlier guess differs from this one only in facts that no member has. Notes it if not."""
    data, twins = worker.data, worker.twins
    facts, key_a, key_b = at(data.facts, guess * 2 * data.length), 1, 0
    for place in range(2 * data.length):
        held = worker.holders[facts[place]] > 0
        key_a ^= data.clue_keys[4 * facts[place]] * held
        key_b ^= data.clue_keys[4 * facts[place] + 1] * held
    slot = key_b & (slots - 1)
    while twins[2 * slot]:
        if twins[2 * slot] == key_a and twins[2 * slot + 1] == key_b:
            return True
        slot = (slot + 1) & (slots - 1)
    twins[2 * slot], twins[2 * slot + 1] = key_a, key_b
    return False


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


@kernel
def index_table(data: GameData, table: PatternTable, columns: int) -> None:
    """Fill in the masks of the first table."""
    _set_width(table, columns)
    for column in range(columns):
        _note_facts(data, table, column)
