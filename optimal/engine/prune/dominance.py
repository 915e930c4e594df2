"""Guesses that can do no better than some other, which compaction leaves out.

In normal mode a guess is *dominated* when another has every fact of it that varies within the set. The other's groups
then lie inside its groups, here and in every subset, and splitting a set never raises its cost: a tree for the whole
serves each part. In hard mode such a pair may leave different guesses legal, so a guess goes only if another has just
the same facts that any member has: the two then give the same groups and the same clues. Strict mode drops none.
Members are always kept, since they can win.
"""

from __future__ import annotations

from optimal.engine import tuning
from optimal.engine.data.positions import count_holders
from optimal.engine.data.state import HARD, NORMAL, STRICT, Frame, GameData, Worker
from optimal.engine.runtime.arena import Arena, new_longs
from optimal.engine.runtime.jit import step
from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.pointers import at
from optimal.engine.runtime.simd import MASKS_A_LOAD, above, both, load_masks
from optimal.engine.runtime.structs import Longs, Struct


class Dominance(Struct):
    """What `is_dominated` knows of the guesses before."""

    keys: Longs  # In hard mode: an open-addressed table of the 128-bit keys of the guesses kept.
    slots: int


@step
def make_dominance(own: Dominance, data: GameData, arena: Arena) -> None:
    own.keys = new_longs(arena, 8 * data.stride)


@step
def open_dominance(worker: Worker, node: Frame, guesses: int) -> None:
    count_holders(worker, node.members, node.size)
    own = worker.dominance
    own.slots = 1
    while worker.data.mode == HARD and own.slots < 2 * guesses:
        own.slots *= 2
    for word in range(2 * own.slots):
        own.keys[word] = 0


@step
def is_dominated(worker: Worker, node: Frame, guess: int, kept: int) -> bool:
    """Whether one of the `kept` columns of the next table is as good as this guess from outside the set."""
    if worker.switches.dominance == tuning.OFF or worker.data.mode == STRICT:
        return False
    return _is_covered(worker, node, guess, kept) if worker.data.mode == NORMAL else _is_repeat(worker, guess)


@step
def _is_covered(worker: Worker, node: Frame, guess: int, kept: int) -> bool:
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
def _is_repeat(worker: Worker, guess: int) -> bool:
    """Whether an earlier guess differs from this one only in facts that no member has. Notes it if not."""
    data, keys, slots = worker.data, worker.dominance.keys, worker.dominance.slots
    facts, key_a, key_b = at(data.facts, guess * 2 * data.length), 1, 0
    for place in range(2 * data.length):
        held = worker.holders[facts[place]] > 0
        key_a ^= data.clue_keys[4 * facts[place]] * held
        key_b ^= data.clue_keys[4 * facts[place] + 1] * held
    slot = key_b & (slots - 1)
    while keys[2 * slot]:
        if keys[2 * slot] == key_a and keys[2 * slot + 1] == key_b:
            return True
        slot = (slot + 1) & (slots - 1)
    keys[2 * slot], keys[2 * slot + 1] = key_a, key_b
    return False
