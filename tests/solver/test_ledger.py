"""A piece of a certificate leaves out what the stored pieces have proven, and nothing else."""

import numpy as np
import pytest

from optimal.audit.checker import check
from optimal.engine.objective import NO_TREE
from optimal.engine.proof.claims import held_bound, open_buffer
from optimal.engine.proof.ledger import Ledger
from optimal.engine.questions import StoppedError
from optimal.engine.runtime.jit import kernel
from optimal.solver.analysis import Analysis
from optimal.solver.tasks.claims import PieceStore
from optimal.solver.tasks.proving import Prover
from tests.solver.jobs import sample

AMPLE = 2**30


@kernel
def held(buffer, key_a, key_b):
    return held_bound(buffer, key_a, key_b)


def read(ledger, keys):
    """What the prover would find for each key."""
    buffer = open_buffer(np.dtype(np.uint8), 16, ledger.table)
    return [held(buffer, key_a, key_b) for key_a, key_b in keys.tolist()]


def claims(count, seed=0):
    """Keys that no table of `count` slots or more puts in one slot, and a bound for each."""
    random = np.random.default_rng(seed)
    keys = random.integers(-(2**63), 2**63, (count, 2))
    keys[:, 0] = keys[:, 0] << 32 | np.arange(count)
    return keys, random.integers(1, 10**6, count)


def test_claims_outlast_the_growth_of_the_table():
    ledger, (keys, bounds) = Ledger(), claims(3000)
    bounds[7], first = NO_TREE, ledger.table
    for start in range(0, 3000, 100):
        ledger.enter(keys[start : start + 100], bounds[start : start + 100], AMPLE)
    assert read(ledger, keys) == bounds.tolist()
    assert len(ledger.table) > len(first)
    assert first.any()  # A thread may still be reading it.


def test_a_full_ledger_loses_claims_and_invents_none():
    ledger, (keys, bounds) = Ledger(), claims(10_000)
    ledger.enter(keys, bounds, 100_000)
    found = np.array(read(ledger, keys))
    assert ledger.table.nbytes <= 100_000
    assert np.count_nonzero(found) == len(ledger.table)
    assert ((found == 0) | (found == bounds)).all()


def test_a_claim_of_nothing_does_not_replace_one_of_something():
    ledger, (keys, bounds) = Ledger(), claims(5)
    ledger.enter(keys, bounds, AMPLE)
    ledger.enter(keys, 0 * bounds, AMPLE)
    assert read(ledger, keys) == bounds.tolist()


@pytest.mark.parametrize("written", [[0], [1], [2], [0, 1], [0, 2], [1, 2]])
def test_an_entry_that_is_half_written_gives_neither_key_a_bound(written):
    keys, old, new = np.array([[5 << 32, 11], [9 << 32, 17]]), Ledger(), Ledger()
    old.enter(keys[:1], np.array([100]), AMPLE)
    new.enter(keys[1:], np.array([900]), AMPLE)
    old.table[0, written] = new.table[0, written]
    assert read(old, keys) == [0, 0]


def certified(monkeypatch, mode="normal", **options):
    """The problems that the checker finds in a proof for every opener, and the rows of the pieces that made it."""
    rows, add = [], PieceStore.add
    monkeypatch.setattr(PieceStore, "add", lambda store, piece: (rows.append(len(piece.rows)), add(store, piece)))
    analysis = Analysis(sample(3, 40).replace(mode=mode), **options)
    return check(analysis.certify(None, analysis.best().total), threads=1), sum(rows)


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_later_pieces_are_smaller_and_the_certificate_holds(monkeypatch, mode):
    problems, rows = certified(monkeypatch, mode, threads=1)
    monkeypatch.undo()
    monkeypatch.setattr(Ledger, "enter", lambda *_: None)
    assert problems == []
    assert rows < certified(monkeypatch, mode, threads=1)[1]


def test_no_piece_rests_on_one_that_was_thrown_away(monkeypatch):
    prove, seen = Prover.prove, set()

    def stopped_at_the_very_end(prover, task, problem):
        piece = prove(prover, task, problem)
        if task.effort is not None and len(piece.rows) > 20 and len(seen) < 20:
            seen.add(task.key)
            raise StoppedError
        return piece

    monkeypatch.setattr(Prover, "prove", stopped_at_the_very_end)
    assert certified(monkeypatch, threads=2)[0] == []
    assert seen
