"""Hints: caps borrowed from supersets, which let a sweep over the openers skip most of each scan.

A guess has no more groups in a set than in any set that contains it, and an opener's groups lie inside broad
subsets that many openers share, such as "has an E, and no S or A". A *topic* is a few facts, and each way of
having or lacking them is one such subset. Their counts are worked out once, eight subsets to a lane.
"""

from __future__ import annotations

from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray

from optimal.engine.data.positions import has_fact
from optimal.engine.data.state import Frame, GameData, Hints, PatternTable, Worker
from optimal.engine.runtime.jit import kernel, step
from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.pointers import at
from optimal.engine.runtime.simd import above, add, bit_of, either, load, minimum, store, zeros
from optimal.engine.runtime.structs import Cells, Struct, aligned_zeros

PASS = 8 * LANES  # A lane holds one bit for each of eight subsets.
_GUESSES_A_ROW = 4  # More rows than this would cost more to count than they save.
_TOPIC = 3  # The most facts in a topic.
# The topics of an opener, as places among its letters, commonest first. Each letter in its place is one too.
_SHAPES = [*combinations(range(4), 3), (0, 1, 4), (0, 2, 4), *product(range(3), (3, 4)), (3, 4)]
_SMALLEST_SET = 16  # Below this, hints cost more than they save.


def plan_hints(data: GameData, stride: int, room: int, switch: int) -> tuple[Hints, NDArray[np.bool_]]:
    """Choose the subsets that will save the most in `room` bytes. Returns the hints, with their rows still to
    be counted, and [row, answer]: whether the answer is in that row's subset."""
    length, answers, blank = data.length, len(data.guess_of), data.fact_count
    guesses = len(data.facts)
    # Facts of commoner letters have lower numbers. `blank` pads a topic: every answer lacks it.
    letters = np.pad(np.sort(data.facts[:, length:], axis=1), ((0, 0), (0, 5)), constant_values=blank)
    shapes = [letters[:, shape] for shape in _SHAPES] + [data.facts[:, [place]] for place in range(length)]
    wanted = np.stack(
        [np.pad(facts, ((0, 0), (0, _TOPIC - facts.shape[1])), constant_values=blank) for facts in shapes], 1
    )
    as_bytes = np.ascontiguousarray(wanted).view(np.dtype((np.void, _TOPIC * wanted.itemsize))).ravel()
    _, first, topic_of, uses = np.unique(as_bytes, return_index=True, return_inverse=True, return_counts=True)
    most = min(room // (stride * data.no_caps.itemsize), guesses // max(1, _GUESSES_A_ROW * switch))
    chosen = np.argsort(-uses, kind="stable")[: most // 2]
    topics = wanted.reshape(-1, _TOPIC)[first]

    has = np.zeros((blank + 1, answers), np.uint8)
    has[data.facts[data.guess_of], np.arange(answers)[:, None]] = 1
    signs = np.zeros((len(chosen), answers), np.uint8)
    for place in range(_TOPIC):
        signs |= has[topics[chosen, place]] << place
    sizes = np.array([np.bincount(row, minlength=1 << _TOPIC) for row in signs]).reshape(-1, 1 << _TOPIC)
    worth = uses[chosen, None] * sizes * ((sizes >= _SMALLEST_SET * switch) & (4 * sizes < 3 * answers))
    best = np.argsort(-worth, axis=None, kind="stable")[: min(most, np.count_nonzero(worth))]
    topic, sign = np.divmod(best, 1 << _TOPIC)
    row_of = np.full((len(topics), 1 << _TOPIC), -1, np.int64)
    row_of[chosen[topic], sign] = np.arange(len(best)) * stride
    cell = data.no_caps.dtype
    hints = Hints(
        cell,
        shapes=len(shapes),
        topic_of=topic_of.astype(np.int32),
        facts=np.ascontiguousarray(topics),
        row_of=row_of,
        rows=aligned_zeros(len(best) * stride, cell),
    )
    return hints, signs[topic] == sign[:, None].astype(np.uint8)


def count_subsets(data: GameData, table: PatternTable, hints: Hints, subsets: NDArray[np.bool_], first: int) -> None:
    """Fill in one pass of rows, from row `first` on. Passes may run side by side."""
    cell, batch = data.no_caps.dtype, subsets[first : first + PASS]
    membership = np.zeros((subsets.shape[1], LANES), cell)
    membership[:, : (len(batch) + 7) // 8] = np.packbits(batch.T, axis=1, bitorder="little")
    patterns = max(data.most_groups, 256)
    stride = len(data.no_caps)
    work = Pass(
        cell,
        tile=aligned_zeros(membership.size, cell),
        membership=aligned_zeros(membership.size, cell),
        met=aligned_zeros(patterns * LANES, cell),
        counts=aligned_zeros(PASS, cell),
        rows=hints.rows[first * stride :],
    )
    work.membership[:] = membership.ravel()
    _count_pass(table, work, subsets.shape[1], len(data.facts), patterns, len(batch), stride)


class Pass(Struct):
    """Room to count one pass of subsets."""

    tile: Cells  # [answer, lane]: the patterns of one block.
    membership: Cells  # By answer: a vector with a bit for each subset that holds it.
    met: Cells  # By pattern: the subsets in which the guess meets it.
    counts: Cells  # [bit, lane]
    rows: Cells


@kernel
def _count_pass(
    table: PatternTable, work: Pass, answers: int, guesses: int, patterns: int, subsets: int, stride: int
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
            subsets_met = load(met, place)
            if above(subsets_met, 0):
                store(met, place, zeros(met))
                for bit in range(8):
                    store(counts, bit * LANES, add(load(counts, bit * LANES), bit_of(subsets_met, bit)))
        for subset in range(subsets):
            rows[subset * stride + guess] = counts[(subset & 7) * LANES + (subset >> 3)]


@step
def apply_hints(worker: Worker, node: Frame) -> None:
    """Lower the caps of `node.child`, which has just been entered."""
    data, child = worker.data, node.child
    hints, table = data.hints, child.table
    if not node.hinted or child.size < _SMALLEST_SET * worker.switches.hints:
        return
    column, found, count = table.column_of[child.members[0]], worker.rows, 0
    for shape in range(hints.shapes):
        topic, sign = hints.topic_of[node.guess * hints.shapes + shape], 0
        for place in range(_TOPIC):
            fact = hints.facts[topic * _TOPIC + place]
            if fact < data.fact_count:
                sign |= has_fact(table, column, fact) << place
        found[count] = hints.row_of[topic << _TOPIC | sign]
        count += found[count] >= 0
    caps, own, rows = child.caps, child.own_caps, hints.rows
    for start in range(0, table.blocks * LANES, LANES):
        cap = load(caps, start)
        for index in range(count):
            cap = minimum(cap, load(rows, found[index] + start))
        store(own, start, cap)
    child.caps = own
