"""The claims of one piece of a certificate, as the prover writes them.

A claim's key is its position's, with the turns mixed into the second word.
"""

from __future__ import annotations

import itertools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from optimal.engine.proof.ledger import ENTRY
from optimal.engine.runtime.jit import step
from optimal.engine.runtime.pointers import at
from optimal.engine.runtime.structs import Ints, Longs, Struct

LISTING = 1 << 62  # A claim that lists its answers can serve as a trap, so its key differs by this.
_serials = itertools.count(1)


class ClaimBuffer(Struct):
    """The claims so far. A claim's position is its parent's after its guess met its answer."""

    serial: int  # Marks the traps that this buffer has claimed.
    count: int
    room: int
    parent: Ints
    guess: Ints
    answer: Ints
    bound: Longs
    keys: Longs  # Two words for each claim.
    first_alike: Ints  # By key, modulo `room`: a chain of claims. Claim 0 ends it.
    next_alike: Ints
    listed_at: Ints  # For a trap: where in `listed` its size stands, followed by its members.
    listed: Ints
    listed_end: int
    ledger: Longs  # What other buffers have proven. See `ledger.py`.
    slots: int

    def columns(self) -> list[NDArray[Any]]:
        """Views of the claims so far: parent, guess, answer, bound, and the two words of the key."""
        columns = self.parent, self.guess, self.answer, self.bound, self.keys[::2], self.keys[1::2]
        return [column[: self.count] for column in columns]


def open_buffer(cell: np.dtype[Any], room: int, ledger: Longs) -> ClaimBuffer:
    """An empty buffer. `room` is a power of two."""
    ints = ("parent", "guess", "answer", "first_alike", "next_alike", "listed_at", "listed")
    buffer = ClaimBuffer(cell, room=room, listed_end=1, **{name: np.zeros(room, np.int32) for name in ints})
    buffer.bound, buffer.keys = np.zeros(room, np.int64), np.zeros(2 * room, np.int64)
    buffer.serial, buffer.ledger, buffer.slots = next(_serials), ledger, len(ledger)
    return buffer


@step
def _find(buffer: ClaimBuffer, key_a: int, key_b: int) -> int:
    """The claim with this key, or 0."""
    claim = buffer.first_alike[key_a & (buffer.room - 1)]
    while claim and (buffer.keys[2 * claim] != key_a or buffer.keys[2 * claim + 1] != key_b):
        claim = buffer.next_alike[claim]
    return int(claim)


@step
def held_bound(buffer: ClaimBuffer, key_a: int, key_b: int) -> int:
    """The highest bound that this buffer or an earlier one claims for the key, or 0."""
    claim, entry = _find(buffer, key_a, key_b), at(buffer.ledger, ENTRY * (key_a & (buffer.slots - 1)))
    bound = entry[2]  # Read once, since another thread may be writing it.
    earlier = bound if entry[0] ^ bound == key_a and entry[1] ^ bound == key_b else 0
    return int(max(earlier, buffer.bound[claim] if claim else 0))


@step
def claim_for(buffer: ClaimBuffer, key_a: int, key_b: int, parent: int, guess: int, answer: int) -> int:
    """The claim with this key, which starts with a bound of 0 if it is new."""
    claim, chain = _find(buffer, key_a, key_b), key_a & (buffer.room - 1)
    if claim == 0:
        claim = buffer.count
        buffer.count += 1
        buffer.parent[claim], buffer.guess[claim], buffer.answer[claim] = parent, guess, answer
        buffer.keys[2 * claim], buffer.keys[2 * claim + 1] = key_a, key_b
        buffer.next_alike[claim], buffer.first_alike[chain] = buffer.first_alike[chain], claim
    return int(claim)


@step
def list_members(buffer: ClaimBuffer, claim: int, members: Ints, size: int) -> None:
    buffer.listed_at[claim], buffer.listed[buffer.listed_end] = buffer.listed_end, size
    for index in range(size):
        buffer.listed[buffer.listed_end + 1 + index] = members[index]
    buffer.listed_end += size + 1
