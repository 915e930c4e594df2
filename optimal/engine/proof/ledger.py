"""The claims that a certificate already holds, so that no later piece of it proves them again.

    entry    key_a ^ bound | key_b ^ bound | bound

A slot has one entry, and losing one only means that the claim is proven twice. Threads read while another writes, with
no lock: an entry that is half written no longer matches either key, or else still has a bound that was entered.
"""

import numpy as np
from numpy.typing import NDArray

ENTRY = 3
_FEWEST_SLOTS = 1 << 10
_SLOTS_A_CLAIM = 4


class Ledger:
    """Only one thread may enter claims at a time. Growing replaces `table`, and leaves the old one as it was."""

    def __init__(self) -> None:
        self.table: NDArray[np.int64] = np.zeros((_FEWEST_SLOTS, ENTRY), np.int64)
        self._entered = 0

    def enter(self, keys: NDArray[np.int64], bounds: NDArray[np.int64], room: int) -> None:
        """`keys` has two words for each claim. The table stays within `room` bytes."""
        entries = np.column_stack([keys ^ bounds[:, None], bounds])[bounds > 0]
        self._entered += len(entries)
        slots = len(self.table)
        while slots < _SLOTS_A_CLAIM * self._entered and 2 * slots * self.table[0].nbytes <= room:
            slots *= 2
        if slots > len(self.table):
            self.table = _write(np.zeros((slots, ENTRY), np.int64), self.table[self.table[:, -1] > 0])
        _write(self.table, entries)


def _write(table: NDArray[np.int64], entries: NDArray[np.int64]) -> NDArray[np.int64]:
    table[(entries[:, 0] ^ entries[:, -1]) & (len(table) - 1)] = entries
    return table
