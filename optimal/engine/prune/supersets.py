"""Caps borrowed from supersets, which let a sweep over the openers skip most of each scan.

A guess has no more groups in a set than in any set that contains it, and an opener's groups lie inside broad sets
that many openers share, such as "has an E, and no S or A". Each way of having or lacking a *triple* of facts is one
such superset. Their counts are worked out once, eight to a lane.
"""

from __future__ import annotations

from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray

from optimal.engine import tuning
from optimal.engine.data.positions import has_fact
from optimal.engine.data.state import Frame, GameData, PatternTable, Worker
from optimal.engine.runtime.jit import kernel, step
from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.pointers import at
from optimal.engine.runtime.simd import above, add, bit_of, either, load, minimum, store, zeros
from optimal.engine.runtime.structs import Cells, Ints, Longs, Struct, aligned_zeros

PASS = 8 * LANES  # A lane holds one bit for each of eight supersets.
_TRIPLE = 3
# The triples of an opener, as places among its letters, commonest first. Each letter in its place makes one too.
_CHOICES = [*combinations(range(4), 3), (0, 1, 4), (0, 2, 4), *product(range(3), (3, 4)), (3, 4)]


class Supersets(Struct):
    """Every guess's groups in broad sets of the answers."""

    choices: int  # How many triples each guess has; 0 until they are counted.
    triple_of: Ints  # [guess, choice]
    facts: Ints  # [triple, place]
    row_of: Longs  # [triple, a bit for each fact held]: where that superset's row starts, or -1.
    rows: Cells


def plan_supersets(data: GameData, stride: int, room: int, switch: int) -> tuple[Supersets, NDArray[np.bool_]]:
    """Choose the supersets that will save the most in `room` bytes. Returns them, with their rows still to be
    counted, and [row, answer]: whether the answer is in that row's superset."""
    length, answers, blank = data.length, len(data.guess_of), data.fact_count
    guesses = len(data.facts)
    # Facts of commoner letters have lower numbers. `blank` pads a triple: every answer lacks it.
    letters = np.pad(np.sort(data.facts[:, length:], axis=1), ((0, 0), (0, 5)), constant_values=blank)
    choices = [letters[:, choice] for choice in _CHOICES] + [data.facts[:, [place]] for place in range(length)]
    wanted = np.stack(
        [np.pad(facts, ((0, 0), (0, _TRIPLE - facts.shape[1])), constant_values=blank) for facts in choices], 1
    )
    as_bytes = np.ascontiguousarray(wanted).view(np.dtype((np.void, _TRIPLE * wanted.itemsize))).ravel()
    _, first, triple_of, uses = np.unique(as_bytes, return_index=True, return_inverse=True, return_counts=True)
    most = min(room // (stride * data.no_caps.itemsize), guesses // max(1, tuning.GUESSES_A_SUPERSET * switch))
    chosen = np.argsort(-uses, kind="stable")[: most // 2]
    triples = wanted.reshape(-1, _TRIPLE)[first]

    has = np.zeros((blank + 1, answers), np.uint8)
    has[data.facts[data.guess_of], np.arange(answers)[:, None]] = 1
    signs = np.zeros((len(chosen), answers), np.uint8)
    for place in range(_TRIPLE):
        signs |= has[triples[chosen, place]] << place
    sizes = np.array([np.bincount(row, minlength=1 << _TRIPLE) for row in signs]).reshape(-1, 1 << _TRIPLE)
    worth = uses[chosen, None] * sizes * ((sizes >= tuning.SUPERSETS_FROM * switch) & (4 * sizes < 3 * answers))
    best = np.argsort(-worth, axis=None, kind="stable")[: min(most, np.count_nonzero(worth))]
    triple, sign = np.divmod(best, 1 << _TRIPLE)
    row_of = np.full((len(triples), 1 << _TRIPLE), -1, np.int64)
    row_of[chosen[triple], sign] = np.arange(len(best)) * stride
    cell = data.no_caps.dtype
    supersets = Supersets(
        cell,
        choices=len(choices),
        triple_of=triple_of.astype(np.int32),
        facts=np.ascontiguousarray(triples),
        row_of=row_of,
        rows=aligned_zeros(len(best) * stride, cell),
    )
    return supersets, signs[triple] == sign[:, None].astype(np.uint8)


def count_supersets(
    data: GameData, table: PatternTable, supersets: Supersets, sets: NDArray[np.bool_], first: int
) -> None:
    """Fill in one pass of rows, from row `first` on. Passes may run side by side."""
    cell, batch = data.no_caps.dtype, sets[first : first + PASS]
    membership = np.zeros((sets.shape[1], LANES), cell)
    membership[:, : (len(batch) + 7) // 8] = np.packbits(batch.T, axis=1, bitorder="little")
    patterns = max(data.most_groups, 256)
    stride = len(data.no_caps)
    work = Pass(
        cell,
        tile=aligned_zeros(membership.size, cell),
        membership=aligned_zeros(membership.size, cell),
        met=aligned_zeros(patterns * LANES, cell),
        counts=aligned_zeros(PASS, cell),
        rows=supersets.rows[first * stride :],
    )
    work.membership[:] = membership.ravel()
    _count_pass(table, work, sets.shape[1], len(data.facts), patterns, len(batch), stride)


class Pass(Struct):
    """Room to count one pass of sets."""

    tile: Cells  # [answer, lane]: the patterns of one block.
    membership: Cells  # By answer: a vector with a bit for each set that holds it.
    met: Cells  # By pattern: the sets in which the guess meets it.
    counts: Cells  # [bit, lane]
    rows: Cells


@kernel
def _count_pass(
    table: PatternTable, work: Pass, answers: int, guesses: int, patterns: int, sets: int, stride: int
) -> None:
    tile, membership, met, counts, rows = work.tile, work.membership, work.met, work.counts, work.rows
    for guess in range(guesses):
        if guess % LANES == 0:  # Walking down the table itself would touch a new page for every cell.
            for answer in range(answers):
                store(tile, answer * LANES, load(table.cells, answer * stride + guess))
        column = at(tile, guess % LANES)
        for row in range(0, answers * LANES, LANES):
            place = column[row] * LANES
            store(met, place, either(load(met, place), load(membership, row)))
        for bit in range(8):
            store(counts, bit * LANES, zeros(counts))
        for place in range(0, patterns * LANES, LANES):
            sets_met = load(met, place)
            if above(sets_met, 0):
                store(met, place, zeros(met))
                for bit in range(8):
                    store(counts, bit * LANES, add(load(counts, bit * LANES), bit_of(sets_met, bit)))
        for number in range(sets):
            rows[number * stride + guess] = counts[(number & 7) * LANES + (number >> 3)]


@step
def cap_by_supersets(worker: Worker, node: Frame) -> None:
    """Lower the caps of `node.child`, which has just been entered."""
    data, child = worker.data, node.child
    supersets, table = data.supersets, child.table
    if not node.uses_supersets or child.size < tuning.SUPERSETS_FROM * worker.switches.supersets:
        return
    column, found, count = table.column_of[child.members[0]], worker.rows, 0
    for choice in range(supersets.choices):
        triple, sign = supersets.triple_of[node.guess * supersets.choices + choice], 0
        for place in range(_TRIPLE):
            fact = supersets.facts[triple * _TRIPLE + place]
            if fact < data.fact_count:
                sign |= has_fact(table, column, fact) << place
        found[count] = supersets.row_of[triple << _TRIPLE | sign]
        count += found[count] >= 0
    caps, own, rows = child.caps, child.own_caps, supersets.rows
    for start in range(0, table.blocks * LANES, LANES):
        cap = load(caps, start)
        for index in range(count):
            cap = minimum(cap, load(rows, found[index] + start))
        store(own, start, cap)
    child.caps = own
