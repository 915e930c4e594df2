"""Putting one guess to a thousand claims at once, by rule 9 of docs/certificates.md.

Each claim of a batch has a *lane*. A set of lanes is BYTES bytes, and lane `bit * BYTES + byte` is that bit of that
byte. The innermost loops run over bytes or lanes, so the compiler turns them into vector code.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from optimal.audit.certificate import NONE
from optimal.audit.pace import BYTES, LANES, LEVELS, STINT, aligned, effort_of, worth_a_tally
from optimal.audit.positions import Array, Claims, Rules, Traps, answers_in, kernel, step
from optimal.audit.proof import Scratch, new_scratch, open_guesses, refutes, spill_needed


class Batch(NamedTuple):
    """A spare lane has no guess left."""

    claim: Array  # By lane.
    failed: Array  # By lane: the first guess that is not refuted, or NONE.
    needed: Array  # By lane: the spill that refutes a guess from outside the position.
    effort: Array  # By lane. Only the pace depends on it.
    left: Array  # [guess // 8, lane]: a bit for each guess to refute.
    holding: Array  # By answer: the lanes whose position holds it.
    doubtful: Array  # By lane: whether the tally may leave the guess open.


class BatchTally(NamedTuple):
    """Rule 9, for the rounded weights. A *level* is the answers of one weight."""

    held: Array  # The answers that some lane holds, ascending.
    ends: Array  # By level: where it ends in `held`.
    drops: Array  # By level: how much heavier it is than the next.
    weight: Array  # By lane.
    met: Array  # By colours: the lanes that hold an answer with those colours. Zeros between guesses.
    used: Array  # By colours: whether any lane does.
    groups: Array  # By lane.
    spill: Array  # By lane: no more than the guess's true spill.


def check_batch(rules: Rules, claims: Claims, traps: Traps, chosen: Array, stopped: Callable[[], bool]) -> Array:
    """For each of the `chosen` claims, a guess that it does not refute, or NONE. Nothing, if stopped."""
    scratch = new_scratch(rules)
    batch = new_batch(rules, claims, traps, scratch, chosen)
    tally, guess = new_tally(rules, batch.holding), 0
    while guess < len(rules.colours):
        if stopped():
            return batch.failed[:0]
        guess = check_guesses(rules, claims, scratch, batch, tally, guess)
    return batch.failed


def new_batch(rules: Rules, claims: Claims, traps: Traps, scratch: Scratch, chosen: Array) -> Batch:
    every_guess = np.packbits(np.ones(len(rules.colours), np.bool_), bitorder="little")
    left = np.tile(every_guess, (len(chosen), 1))
    batch = Batch(
        claim=chosen,
        failed=np.full(len(chosen), NONE),
        needed=aligned(np.int64, LANES),
        effort=aligned(np.int32, LANES),
        left=aligned(np.uint8, len(every_guess), LANES),
        holding=aligned(np.uint8, len(rules.weights), BYTES),
        doubtful=aligned(np.uint8, LANES),
    )
    fill_lanes(rules, claims, traps, scratch, batch, left)
    batch.left[:, : len(chosen)] = left.T
    return batch


@kernel
def fill_lanes(rules: Rules, claims: Claims, traps: Traps, scratch: Scratch, batch: Batch, left: Array) -> None:
    for lane, claim in enumerate(batch.claim):
        open_guesses(rules, claims, traps, scratch, claim, left[lane])
        for answer in answers_in(claims, claim):
            batch.holding[answer, lane % BYTES] |= 1 << lane // BYTES
        batch.needed[lane] = spill_needed(rules, claims, claim, 0)
        batch.effort[lane] = effort_of(claims, claim, batch.needed[lane])


def new_tally(rules: Rules, holding: Array) -> BatchTally:
    """Rule 9: each weight is rounded down to one of a few, the least of which is the least weight."""
    held = np.flatnonzero(holding.any(axis=1)).astype(np.uint32)
    kept = np.unique(rules.weights)
    kept = kept[:: -(-len(kept) // LEVELS)]
    rounded = kept[np.searchsorted(kept, rules.weights[held], side="right") - 1]
    drops = -np.diff(rounded, append=0)
    tally = BatchTally(
        held=held,
        ends=np.flatnonzero(drops) + 1,
        drops=drops[drops != 0],
        weight=aligned(np.int64, LANES),
        met=aligned(np.uint8, rules.colourings, BYTES),
        used=aligned(np.uint8, rules.colourings),
        groups=aligned(rules.colours.dtype, LANES),
        spill=aligned(np.int64, LANES),
    )
    weigh_lanes(holding[held], rounded, tally.weight)
    return tally


@kernel
def weigh_lanes(holding: Array, weights: Array, total: Array) -> None:
    for row, weight in enumerate(weights):
        for bit in range(8):
            for byte in range(BYTES):
                total[bit * BYTES + byte] += weight if holding[row, byte] >> bit & 1 else 0


@kernel
def check_guesses(rules: Rules, claims: Claims, scratch: Scratch, batch: Batch, tally: BatchTally, guess: int) -> int:
    """Put the guesses from `guess` on to the batch, for one stint. Returns the next guess."""
    spill, needed, doubtful, spent = tally.spill, batch.needed, batch.doubtful, 0
    while guess < len(rules.colours) and spent < STINT:
        left, bit = batch.left[guess // 8], np.uint8(1 << guess % 8)
        if worth_a_tally(batch.effort, left, bit, len(tally.held)):
            tally_spills(rules.colours[guess], batch.holding, tally)
        else:
            spill.fill(0)
        answer = rules.answer_of[guess]
        prize = 0 if answer == NONE else rules.weights[answer]
        for lane in range(LANES):  # Rule 9: a guess that wins at once needs at most its own weight more.
            doubtful[lane] = (left[lane] & bit != 0) & (spill[lane] < needed[lane] + prize)
        for run, any_doubtful in enumerate(doubtful.view(np.uint64)):  # Eight lanes at a time.
            for lane in range(8 * run, 8 * run + 8 if any_doubtful else 0):
                won = prize if batch.holding[answer, lane % BYTES] >> lane // BYTES & 1 else 0
                if doubtful[lane] and spill[lane] < needed[lane] + won and batch.failed[lane] == NONE:
                    spent += claims.size[batch.claim[lane]]
                    if not refutes(rules, claims, scratch, batch.claim[lane], guess, won):
                        batch.failed[lane] = guess
        spent += LANES
        guess += 1
    return guess


@step
def tally_spills(colours: Array, holding: Array, tally: BatchTally) -> None:
    """Rule 9: the spill is the weight, less for each level its drop times the groups met so far."""
    met, used, spill, first = tally.met, tally.used, tally.spill, 0
    for lane in range(LANES):
        spill[lane] = tally.weight[lane]
    for level, drop in enumerate(tally.drops):
        for answer in tally.held[first : tally.ends[level]]:
            code = colours[answer]
            used[code] = 1
            for byte in range(BYTES):
                met[code, byte] |= holding[answer, byte]
        first = tally.ends[level]
        count_groups(met, used, tally.groups)
        for lane in range(LANES):
            spill[lane] -= drop * tally.groups[lane]
    for code in range(len(used)):
        if used[code]:
            used[code] = 0
            met[code].fill(0)


@step
def count_groups(met: Array, used: Array, groups: Array) -> None:
    groups.fill(0)
    for code in range(len(used)):
        if used[code]:
            for bit in range(8):
                mask = np.uint8(1 << bit)
                for byte in range(BYTES):
                    groups[bit * BYTES + byte] += met[code, byte] & mask != 0
