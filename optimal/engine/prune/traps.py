"""Traps: small sets that cannot be won in time.

A tree for a set is also a tree for each of its subsets, so a set that holds a trap has no tree either, and a
guess that gives all of a trap the same colours only passes it on with one turn fewer. In hard mode a
trap holds under the clues that it was found with, and under any more, since clues only take guesses away.

Traps for two turns are kept. With more turns, a trap serves only the position where it was found, as a *killer*.
"""

from __future__ import annotations

from optimal.engine import tuning
from optimal.engine.data.costs import must_win
from optimal.engine.data.positions import count_holders, find_legal, has_clue, is_marked, keep_columns, mark_members
from optimal.engine.data.state import STRICT, Frame, GameData, Worker
from optimal.engine.runtime.arena import Arena, new_ints
from optimal.engine.runtime.jit import step
from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.pointers import at, bit_count
from optimal.engine.runtime.simd import equal, load
from optimal.engine.runtime.structs import Ints, Struct

# A trap's entry: the next with the same first member, the serial of the last claims to hold it, and three counts. Then
# come so many members, clues, and facts that vary among the members.
NEXT, CLAIMED, SIZE, CLUES, FACTS, MEMBERS = range(6)


class Traps(Struct):
    """One thread's traps for two turns."""

    first: Ints  # By answer: where the first entry that starts with it is, or 0.
    entries: Ints
    used: int
    room: int
    facts: Ints  # Those that vary in a killer.


@step
def make_traps(traps: Traps, data: GameData, arena: Arena, size: int) -> None:
    traps.used, traps.room = 1, size // 4
    traps.first, traps.entries = new_ints(arena, data.answers), new_ints(arena, traps.room)
    traps.facts = new_ints(arena, data.fact_count)


@step
def uses_traps(worker: Worker, node: Frame) -> bool:
    """Traps are learnt for two turns. Strict clues are too particular to be met again."""
    large = node.size >= tuning.TRAPS_FROM * worker.switches.traps
    return node.depth == 3 and large and worker.data.mode != STRICT and must_win(node) and not worker.beam


@step
def is_inside(worker: Worker, node: Frame, trap: Ints) -> bool:
    """After `mark_members`: whether the trap is a proper subset of the node's set."""
    index, size = 0, trap[SIZE]
    while index < size and is_marked(worker, trap[MEMBERS + index]):
        index += 1
    return bool(index == size and size < node.size)


@step
def apply_traps(worker: Worker, node: Frame) -> None:
    """With three turns left: rule out each guess that leaves a known two-turn trap whole."""
    mark_members(worker, node)
    for index in range(node.size):
        entry, left = worker.traps.first[node.members[index]], tuning.NEWEST_TRAPS
        while entry and left:
            trap = at(worker.traps.entries, entry)
            if is_inside(worker, node, trap) and apply_trap(worker, node, trap) and none_alive(node):
                return
            entry, left = trap[NEXT], left - 1


@step
def apply_trap(worker: Worker, node: Frame, trap: Ints) -> bool:
    """Rule out each guess that leaves the trap whole and reveals its clues, and say whether there was one."""
    clues = at(trap, MEMBERS + trap[SIZE])
    return _rule_out(worker, node, clues, trap[CLUES], at(clues, trap[CLUES]), trap[FACTS])


@step
def apply_killer(worker: Worker, node: Frame) -> None:
    """The guess just tried has no tree. The group or family that showed it is a trap for the other guesses."""
    killer, facts = node.child if node.refuted_by == 1 else node.child.child, worker.traps.facts
    if node.refuted_by and node.depth > 3 and worker.switches.killers != tuning.OFF:
        count = _list_varying(worker, killer.members, killer.size, facts)
        _rule_out(worker, node, killer.clues, killer.clue_count, facts, count)


@step
def _list_varying(worker: Worker, members: Ints, size: int, facts: Ints) -> int:
    """List the facts that some members have and others lack, and return how many."""
    holders, count = count_holders(worker, members, size), 0
    for fact in range(worker.data.fact_count):
        if 0 < holders[fact] < size:
            facts[count] = fact
            count += 1
    return count


@step
def _rule_out(worker: Worker, node: Frame, clues: Ints, clue_count: int, facts: Ints, fact_count: int) -> bool:
    """A guess leaves a trap whole if it has none of the facts that vary there. The members all have, or all lack, each
    clue's fact. So a guess reveals the clue if it has the fact itself."""
    table, alive, whole, ruled_out = node.table, node.alive, worker.marked, 0
    for block in range(table.blocks):
        whole[block] = alive[block]
    for index in range(clue_count):
        if not has_clue(node, clues[index]):
            keep_columns(table, whole, clues[index] | 1, whole)
    for index in range(fact_count):
        keep_columns(table, whole, 2 * facts[index], whole)
    for block in range(table.blocks):
        alive[block] ^= whole[block]
        ruled_out |= whole[block]
    return ruled_out != 0


@step
def none_alive(node: Frame) -> bool:
    alive = 0
    for block in range(node.table.blocks):
        alive |= node.alive[block]
    return alive == 0


@step
def learn_trap(worker: Worker, node: Frame) -> int:
    """`node.child` cannot be won in two turns. Keep a small trap from inside it, and put that to use.

    Returns the trap's entry, or 0 if there was no room or no small trap.
    """
    child, traps = node.child, worker.traps
    room = traps.room - (MEMBERS + tuning.LARGEST_TRAP + child.clue_count + worker.data.fact_count)
    if room < 1:
        return 0
    if traps.used > room:  # Start afresh: the traps that matter now will soon be back.
        traps.used = 1
        for answer in range(worker.data.answers):
            traps.first[answer] = 0
    entry = traps.used
    trap = at(traps.entries, entry)
    find_legal(child)
    size = _shrink(worker, child, at(trap, MEMBERS))
    if size == 0:
        return 0
    trap[NEXT], trap[CLAIMED], trap[SIZE], trap[CLUES] = traps.first[trap[MEMBERS]], 0, size, child.clue_count
    for index in range(child.clue_count):
        trap[MEMBERS + size + index] = child.clues[index]
    trap[FACTS] = _list_varying(worker, at(trap, MEMBERS), size, at(trap, MEMBERS + size + child.clue_count))
    traps.first[trap[MEMBERS]] = entry
    traps.used += MEMBERS + size + child.clue_count + trap[FACTS]
    apply_trap(worker, node, trap)
    return int(entry)


@step
def _shrink(worker: Worker, node: Frame, trap: Ints) -> int:
    """Pick members that no guess tells all apart, and return how many, or 0 if it takes too many.

    It starts from the member most like the others, and adds the one that foils the most guesses each time.
    """
    table, splitters = node.table, worker.marked
    for block in range(table.blocks):
        splitters[block] = node.legal[block]
    trap[0] = _most_typical(worker, node)
    for size in range(1, min(node.size, tuning.LARGEST_TRAP)):
        fewest = table.blocks * LANES + 1
        for index in range(node.size):
            answer, left = node.members[index], 0
            for earlier in range(size):
                left += fewest * (trap[earlier] == answer)
            for block in range(table.blocks):
                if left >= fewest:
                    break
                if splitters[block]:
                    left += bit_count(splitters[block] & _tell_apart(node, block, answer, trap, size))
            if left < fewest:
                fewest, trap[size] = left, answer
        if fewest == 0:
            return size + 1
        for block in range(table.blocks):
            splitters[block] &= _tell_apart(node, block, trap[size], trap, size)
    return 0


@step
def _tell_apart(node: Frame, block: int, answer: int, others: Ints, count: int) -> int:
    cells, row_of = at(node.table.cells, block * LANES), node.table.row_of
    own, clash = load(cells, row_of[answer]), 0
    for index in range(count):
        clash |= equal(own, load(cells, row_of[others[index]]))
    return ~clash


@step
def _most_typical(worker: Worker, node: Frame) -> int:
    signatures, members, best, best_score = worker.data.signatures, node.members, 0, -1
    for index in range(node.size):
        score = 0
        for other in range(node.size):
            score += 1 << max(0, 16 - bit_count(signatures[members[index]] ^ signatures[members[other]]))
        if score > best_score:
            best, best_score = members[index], score
    return best
