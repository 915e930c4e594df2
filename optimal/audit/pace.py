"""Choices that decide how long a check takes, and never what it finds."""

import math
from typing import Any

import numpy as np

from optimal.audit.positions import Array, Claims, Rules, step

BYTES = 128  # Four vector registers. A row for each answer then fits the second-level cache.
LANES = 8 * BYTES
LEVELS = 8  # The most distinct weights that a tally keeps.
STINT = 1 << 21  # Answers looked at in one compiled call, which Ctrl-C cannot end.
_TALLY_COST = 4  # An answer in a tally takes as long as this many in a single spill.
_CALL_COST = 8
_SORTING_FACTS = 16
_CACHE_LINE = 64


def aligned(kind: Any, *shape: int) -> Array:
    """Zeros that start on a cache line."""
    room = np.zeros(math.prod(shape) + _CACHE_LINE, kind)
    return room[-room.ctypes.data % _CACHE_LINE // room.itemsize :][: math.prod(shape)].reshape(shape)


def sorting_key(rules: Rules, claims: Claims) -> Array:
    """Claims whose answers agree on the same facts come together, so that a batch holds few answers in all."""
    evenness = np.minimum(rules.has.sum(axis=1), (~rules.has).sum(axis=1))
    facts = np.argsort(-evenness)[:_SORTING_FACTS]
    bits = np.zeros(len(rules.weights) + len(rules.keeping), np.uint16)
    bits[: len(rules.weights)] = (rules.has[facts].T << np.arange(len(facts))).sum(axis=1)
    bits, edges = bits[claims.pool], np.stack([claims.start[:-1], claims.start[:-1] + claims.size], axis=1).ravel()
    in_all, in_any = np.bitwise_and.reduceat(bits, edges)[::2], np.bitwise_or.reduceat(bits, edges)[::2]
    key = -claims.turns
    for bit in range(len(facts)):
        key = 3 * key + (in_all >> bit & 1) + (in_any >> bit & 1)
    return key


@step
def effort_of(claims: Claims, claim: int, needed: int) -> int:
    """What a tally saves this claim for one guess: nothing, if no spill can be as large as is needed."""
    return int(claims.size[claim]) + _CALL_COST if needed < claims.weight[claim] else 0


@step
def worth_a_tally(effort: Array, left: Array, bit: np.uint8, answers: int) -> bool:
    saved = 0
    for lane in range(LANES):
        saved += effort[lane] * (left[lane] & bit != 0)
    return bool(saved > _TALLY_COST * answers)
