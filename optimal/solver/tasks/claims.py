"""A certificate in pieces. A piece may rest on those that were stored before it, and all are merged in any order."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from optimal.base.errors import InputError
from optimal.base.files import atomic_write
from optimal.engine.proof.ledger import Ledger

PARENT, GUESS, ANSWER, BOUND, KEY_A, KEY_B, LISTED = range(7)
NEEDS_MEMORY = "The certificate needs more memory. Raise --memory, or leave the certificate out."
_MERGING = 4  # Merging takes this many times the room of the pieces.
_LEDGER_SHARE = 8


class ProofPiece(NamedTuple):
    """Claims that hold if the earlier pieces do, with words numbered as in the engine. Row 0 is the start of the game.

    Two rows have the same key if they are about the same position. `listed` holds each row's own answers in turn.
    """

    rows: NDArray[np.int64]
    listed: NDArray[np.int32]

    @property
    def nbytes(self) -> int:
        return self.rows.nbytes + self.listed.nbytes + 400

    def save(self, path: Path, job: str) -> None:
        with atomic_write(path) as file:
            np.savez(file, rows=self.rows, listed=self.listed, job=job)

    @staticmethod
    def load(path: Path, job: str) -> ProofPiece | None:
        """The claims in the file, unless it is missing, damaged or another job's."""
        from zipfile import BadZipFile

        try:
            with path.open("rb") as file, np.load(file) as stored:
                return ProofPiece(stored["rows"], stored["listed"]) if stored["job"] == job else None
        except (OSError, EOFError, ValueError, KeyError, TypeError, BadZipFile):
            return None


def merge(pieces: Sequence[ProofPiece]) -> ProofPiece:
    """One claim for each position, with the highest bound that any piece has proven for it.

    A claim holds if those that it rests on do, and these are only ever raised.
    """
    rows, counts = np.concatenate([piece.rows for piece in pieces]), [len(piece.rows) for piece in pieces]
    parents = rows[:, PARENT] + np.repeat(np.cumsum(counts) - counts, counts)
    order = np.lexsort((rows[:, KEY_B], rows[:, KEY_A]))  # Stable, so the first of each position leads.
    leads = np.concatenate([[True], np.diff(rows[order, KEY_A : KEY_B + 1], axis=0).any(axis=1)])
    first = np.empty_like(order)
    first[order] = order[leads][np.cumsum(leads) - 1]
    kept = first == np.arange(len(rows))
    rows[order[leads], BOUND] = np.maximum.reduceat(rows[order, BOUND], np.flatnonzero(leads))
    rows[:, PARENT] = np.where(rows[:, PARENT] < 0, -1, (np.cumsum(kept) - 1)[first[parents]])
    listed = np.concatenate([piece.listed for piece in pieces])
    return ProofPiece(rows[kept], listed[np.repeat(kept, rows[:, LISTED])])


class PieceStore:
    """The pieces so far, from any thread, within `room` bytes.

    Only a stored piece enters the ledger, so whatever a later piece leaves out is in every merge that holds that piece.
    """

    def __init__(self) -> None:
        self.room, self.ledger = 2**63, Ledger()
        self._pieces: list[ProofPiece] = []
        self._size = 0
        self._lock = threading.RLock()

    def add(self, piece: ProofPiece) -> None:
        with self._lock:
            self._pieces.append(piece)
            self._size += piece.nbytes
            self.ledger.enter(piece.rows[:, KEY_A : KEY_B + 1], piece.rows[:, BOUND], self.room // _LEDGER_SHARE)
            left = self.room - self.room // _LEDGER_SHARE
            if _MERGING * self._size > left:
                self.merged()
                if (_MERGING + 1) * self._size > left:
                    raise InputError(NEEDS_MEMORY)

    def merged(self) -> ProofPiece | None:
        with self._lock:
            if len(self._pieces) > 1:
                self._pieces = [merge(self._pieces)]
                self._size = self._pieces[0].nbytes
            return self._pieces[0] if self._pieces else None
