"""Moving between positions: splitting a set, entering a group, and the guesses that stay legal there."""

from optimal.engine.data.costs import guess_bound
from optimal.engine.data.state import LOOSE, NORMAL, STRICT, Frame, PatternTable, Worker
from optimal.engine.runtime.jit import small_step, step
from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.pointers import at
from optimal.engine.runtime.structs import Ints, Masks


@step
def split(worker: Worker, node: Frame, column: int) -> int:
    """Split the set by a guess into the node's groups, and return its `guess_bound`.

    That is exact for groups of one and two, which are not listed.
    """
    table, members, size, weights = node.table, node.members, node.size, node.weights
    cells, row_of = at(table.cells, column), table.row_of
    tally, patterns, order = worker.tally, worker.patterns, worker.order
    node.guess = table.guesses[column]
    winner = worker.data.answer_of[node.guess]
    worker.tries += 1
    worker.work += 2 * size + 40

    spill, distinct, own = node.weight, 0, 0
    for index in range(size):
        patterns[index] = cells[row_of[members[index]]]
    for index in range(size):
        pattern = patterns[index]
        first = tally[pattern] == 0
        tally[pattern] += 1
        order[distinct] = pattern
        distinct += first
        spill -= weights[members[index]] * first
        own += weights[members[index]] * (members[index] == winner)

    # Sort the groups of three or more by size, then give each its place in `grouped`.
    groups = 0
    for index in range(distinct):
        pattern = order[index]
        entry = tally[pattern] << 16 | pattern
        tally[pattern] = 0
        if entry >= 3 << 16:
            place = groups
            while place and order[place - 1] < entry:
                order[place] = order[place - 1]
                place -= 1
            order[place] = entry
            groups += 1
    start = 1
    for group in range(groups):
        tally[order[group] & 0xFFFF] = start
        node.group_start[group], node.group_size[group] = start, order[group] >> 16
        node.group_bound[group], node.group_known[group] = 0, LOOSE
        start += order[group] >> 16
    grouped = node.grouped
    for index in range(size):
        place = tally[patterns[index]]  # 0, a spare place, for the members of smaller groups.
        grouped[place] = members[index]
        tally[patterns[index]] = place + (place != 0)
    for group in range(groups):
        tally[order[group] & 0xFFFF] = 0
    node.groups = groups
    return guess_bound(node, own, spill)


@step
def enter(worker: Worker, node: Frame, group: int) -> None:
    """Make `node.child` the position after the guess being tried, with one of its groups as the set."""
    child = node.child
    _inherit(node, child)
    child.depth = node.depth - 1
    child.table, child.legal, child.caps = node.inner, node.inner_legal, node.inner_caps
    members = at(node.grouped, node.group_start[group])
    if worker.data.mode != NORMAL:
        _add_clues(worker, child, node.guess, members[0])
    set_members(worker, child, members, node.group_size[group])


@step
def enter_subset(worker: Worker, node: Frame, size: int) -> None:
    """Make `node.child` the same position, with the first `size` entries of `node.grouped` as the set."""
    child = node.child
    _inherit(node, child)
    child.old_clues, child.depth = node.old_clues, node.depth
    child.table, child.legal, child.caps = node.table, node.legal, node.caps
    set_members(worker, child, node.grouped, size)


@step
def _inherit(node: Frame, child: Frame) -> None:
    for index in range(node.clue_count):
        child.clues[index] = node.clues[index]
    child.clue_count = child.old_clues = node.clue_count
    child.clue_key_a, child.clue_key_b = node.clue_key_a, node.clue_key_b
    child.turn_cost, child.miss_cost = node.turn_cost, node.miss_cost


@step
def set_members(worker: Worker, node: Frame, members: Ints, size: int) -> None:
    """Give the node its set, with the weight and the key that follow from it."""
    weights, keys = worker.data.weights, worker.data.answer_keys
    weight, key_a, key_b = 0, node.clue_key_a, node.clue_key_b
    for index in range(size):
        answer = members[index]
        weight += weights[answer]
        key_a ^= keys[2 * answer]
        key_b ^= keys[2 * answer + 1]
    node.members, node.size, node.weights, node.weight = members, size, weights, weight
    node.key_a, node.key_b = key_a, key_b


@step
def mark_members(worker: Worker, node: Frame) -> None:
    """Get ready for `is_marked`."""
    worker.stamp += 1
    for index in range(node.size):
        worker.seen[node.members[index]] = worker.stamp


@small_step
def is_marked(worker: Worker, answer: int) -> bool:
    return bool(worker.seen[answer] == worker.stamp)


@small_step
def is_alive(node: Frame, column: int) -> bool:
    return bool(node.alive[column // LANES] >> column % LANES & 1)


@small_step
def kill(node: Frame, column: int) -> None:
    node.alive[column // LANES] &= ~(1 << column % LANES)


@step
def has_fact(table: PatternTable, column: int, fact: int) -> int:
    return int(table.has[fact * table.has_stride + column // LANES] >> (column % LANES) & 1)


@step
def _add_clues(worker: Worker, node: Frame, guess: int, answer: int) -> None:
    """Add what a guess's colours reveal. Hard mode holds later guesses to the facts that the answer shares with
    it, and strict mode also bars the facts that the answer lacks."""
    data, table = worker.data, node.table
    facts = at(data.facts, guess * 2 * data.length)
    for index in range(2 * data.length):
        present = has_fact(table, table.column_of[answer], facts[index])
        if present or data.mode == STRICT:
            add_clue(worker, node, 2 * facts[index] + present)


@step
def has_clue(node: Frame, clue: int) -> bool:
    found = False
    for index in range(node.clue_count):
        found |= node.clues[index] == clue
    return found


@step
def add_clue(worker: Worker, node: Frame, clue: int) -> None:
    if has_clue(node, clue):
        return
    node.clues[node.clue_count] = clue
    node.clue_count += 1
    node.clue_key_a ^= worker.data.clue_keys[2 * clue]
    node.clue_key_b ^= worker.data.clue_keys[2 * clue + 1]


@step
def find_legal(node: Frame) -> None:
    """Bring `node.legal` up to date with the clues. Many positions are settled before they need this."""
    for index in range(node.old_clues, node.clue_count):
        keep_columns(node.table, node.legal, node.clues[index], node.own_legal)
        node.legal = node.own_legal
    node.old_clues = node.clue_count


@small_step
def keep_columns(table: PatternTable, columns: Masks, clue: int, kept: Masks) -> None:
    """Write to `kept` those of the columns whose guess fits the clue."""
    has, flip = at(table.has, (clue >> 1) * table.has_stride), (clue & 1) - 1
    for block in range(table.blocks):
        kept[block] = columns[block] & (has[block] ^ flip)


@step
def count_holders(worker: Worker, members: Ints, size: int) -> Ints:
    """By fact: how many of the members have it. It lasts until the next call."""
    data, holders = worker.data, worker.holders
    for fact in range(data.fact_count):
        holders[fact] = 0
    for index in range(size):
        facts = at(data.facts, data.guess_of[members[index]] * 2 * data.length)
        for place in range(2 * data.length):
            holders[facts[place]] += 1
    return holders
