"""One task's piece of a certificate: the claims that lead to its position, and those that its bound rests on."""

from __future__ import annotations

import hashlib
from typing import TYPE_CHECKING

import numpy as np

from optimal.base.errors import InputError
from optimal.engine.questions import ANY, STOPPED, StoppedError, Subproblem
from optimal.solver.execute.workspace import Workspace
from optimal.solver.tasks.claims import BOUND, KEY_A, NEEDS_MEMORY, ProofPiece
from optimal.solver.tasks.task import Question, Task

if TYPE_CHECKING:
    from optimal.engine.proof.claims import ClaimBuffer
    from optimal.engine.searcher import Searcher

_FIRST_ROOM = 1 << 10
_BYTES_A_CLAIM = 512  # In a buffer of twice the room and the piece copied out of it, with half left for the rest.


class FalseBoundError(RuntimeError):
    """Only bounds that a search has found are proven, so this is a fault in the solver and never a verdict."""

    def __str__(self) -> str:
        return "That bound does not hold, so it has no certificate."


def path_to(workspace: Workspace, question: Question, bound: int = 0) -> ProofPiece:
    """Claims of nothing, which only lead from the start to the question's position; and there, `bound`."""
    whole = question._replace(guess=None, only=())
    rows = [[-1, 0, 0, 0, *_key(whole._replace(history=())), 0]]
    for turn, (guess, _) in enumerate(question.history):
        place = whole._replace(history=question.history[: turn + 1])
        answer = workspace.problem(place).members[0]
        rows.append([turn, workspace.engine.guess_number[guess], answer, 0, *_key(place), 0])
    listed = workspace.problem(question).members if question.only else ()
    if listed:
        rows.append([*rows[-1][:KEY_A], *_key(question), len(listed)])
    rows[-1][BOUND] = bound
    return ProofPiece(np.array(rows, np.int64), np.array(listed, np.int32))


def _key(question: Question) -> list[int]:
    digest = hashlib.sha256(repr((question.history, question.only)).encode()).digest()
    return [int.from_bytes(digest[start : start + 8], signed=True) for start in (0, 8)]


class Prover:
    """Writes pieces with one thread's searcher."""

    def __init__(self, workspace: Workspace, searcher: Searcher) -> None:
        self._workspace, self._searcher = workspace, searcher
        self._room = _FIRST_ROOM
        self.opened: tuple[Subproblem, int] | None = None
        """What is at the searcher's root, with no guess dropped as dominated. Any other task must clear this."""

    def prove(self, task: Task, problem: Subproblem) -> ProofPiece:
        """With a guess, the piece shows only that this guess costs the cutoff, and claims nothing of the position."""
        from optimal.engine.proof.prover import FALSE, FULL, prove

        question, searcher, workspace = task.question, self._searcher, self._workspace
        path = path_to(workspace, question, task.cutoff)
        claim = len(path.rows) - 1
        guess = ANY if question.guess is None else searcher.engine.guess_number[question.guess]
        most = max(2 * len(problem.members), workspace.shares.proof // (_BYTES_A_CLAIM * workspace.threads))
        while True:
            if self._room > 2 * len(path.listed):
                buffer = self._open_buffer(path)
                if question.guess is None or self.opened != (problem, question.objective):
                    searcher.open(problem, question.objective, survey=True)
                self.opened = None if question.guess is None else (problem, question.objective)
                if (outcome := prove(searcher.worker, buffer, searcher.root, claim, guess)) != FULL:
                    break
            if self._room > most:
                if task.effort is None:
                    raise InputError(NEEDS_MEMORY)
                raise StoppedError  # It is then split into smaller tasks.
            self._room *= 2
        if outcome == STOPPED:
            raise StoppedError
        if outcome == FALSE:
            raise FalseBoundError
        if question.guess is not None:
            buffer.bound[claim] = 0
        return self._copy(buffer)

    def _open_buffer(self, path: ProofPiece) -> ClaimBuffer:
        from optimal.engine.proof.claims import open_buffer

        buffer = open_buffer(self._searcher.engine.cell, self._room, self._workspace.ledger.table)
        buffer.count = count = len(path.rows)
        for column, values in enumerate(buffer.columns()):
            values[:] = path.rows[:, column]
        if size := len(path.listed):
            buffer.listed_at[count - 1], buffer.listed[1], buffer.listed[2 : size + 2] = 1, size, path.listed
            buffer.listed_end = size + 2
        return buffer

    def _copy(self, buffer: ClaimBuffer) -> ProofPiece:
        starts = buffer.listed_at[: buffer.count]
        sizes = buffer.listed[starts]  # Place 0, where the claims that list nothing point, holds 0.
        rows = np.column_stack([*buffer.columns(), sizes])
        if buffer.listed_end == 1:
            return ProofPiece(rows, np.zeros(0, np.int32))
        traps = np.flatnonzero(sizes)
        offsets = np.cumsum(sizes[traps]) - sizes[traps]
        listed = buffer.listed[np.repeat(starts[traps] + 1 - offsets, sizes[traps]) + np.arange(sizes.sum())]
        return ProofPiece(rows, listed)
