"""Findings on disk. docs/long-runs.md has the format."""

import hashlib
import json
import re
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from optimal.base.errors import InputError, notice
from optimal.base.files import StrPath, atomic_write, file_name, printable
from optimal.base.outputs import reserve
from optimal.engine.objective import DEPTH, NO_TREE
from optimal.game.game import Game
from optimal.game.nodes import Node
from optimal.solver.tasks.claims import ProofPiece
from optimal.solver.tasks.findings import Findings
from optimal.solver.tasks.task import Finding, Question, Subtree

FORMAT = "optimal-checkpoint"
FORMAT_VERSION = 2
FILE_NAME = "checkpoint.json"
CLAIMS_NAME = "checkpoint.claims.npz"
_LOCK_NAME = ".checkpoint.lock"
_SAVE_SECONDS = 1.0
_SAVE_SHARE = 0.05  # A large checkpoint is saved less often, so that saving takes no more of the time than this.


class Checkpoint(Findings):
    """Its files are only ever replaced whole, so no crash can damage them."""

    def __init__(self, folder: Path, game: Game, job: str) -> None:
        super().__init__()
        self._folder, self._game = folder, game
        lists = f"{len(game.answers)} answers and {len(game.guesses)} guesses"
        self._job = f"{job} on {lists}, {game.mode} mode, depth {game.max_depth}"
        self._saved: dict[str, Any] = {}
        self._other_proof: tuple[str, int, dict[str, Finding]] | None = None  # Its job, its claims and its findings.
        if (folder / FILE_NAME).exists():
            self._resume(folder / FILE_NAME)
        for name in FILE_NAME, CLAIMS_NAME:
            for leftover in folder.glob(f".{name}.*.tmp"):  # From a run that was killed in mid-write.
                leftover.unlink()
        self.save()

    def _resume(self, path: Path) -> None:
        name, advice = file_name(path), "Use another --checkpoint folder, or delete that file."
        try:
            stored = json.loads(path.read_bytes())
            if stored["format"] == FORMAT and stored["format_version"] > FORMAT_VERSION:
                raise InputError(f"{name} was written by a newer release. Upgrade optimal to resume it.")
            if stored.pop("sha256") != _digest(json.dumps(stored)) or stored["format"] != FORMAT:
                raise ValueError
            job = stored["job"]
            if (_kind(job), stored["game"]) != (_kind(self._job), self._game.fingerprint):
                other = "other words or weights" if _kind(job) == _kind(self._job) else job
                raise InputError(f"{name} belongs to another job ({printable(str(other))}). {advice}")
            if stored["format_version"] == 1:
                stored = _from_version_1(stored["findings"], self._job, self._game.max_depth)
            self.bounds = {key: Finding(int(bound), bool(exact)) for key, (bound, exact) in stored["findings"].items()}
            self.spent = {key: int(work) for key, work in stored["spent"].items()}
            for key, (root, cost, final) in stored["trees"].items():
                self.trees[key] = Subtree(self._node(root), int(cost), bool(final))
            self._resume_proof(job, int(stored["claims"]))
        except InputError:
            raise
        except (ValueError, OverflowError, KeyError, TypeError, AttributeError, RecursionError):
            raise InputError(f"{name} is damaged, or is not a checkpoint. {advice}") from None
        if self.bounds:
            notice(f"Resuming from {name}.")

    def _node(self, stored: Any) -> Node:
        guess, children = (stored, {}) if isinstance(stored, str) else stored
        return Node(self._game.require_word(guess), {colours: self._node(child) for colours, child in children.items()})

    def _resume_proof(self, job: str, count: int) -> None:
        if job != self._job:  # A certificate's pieces serve one job. They stay until another has pieces of its own.
            proof = {key: self.bounds.pop(key) for key in list(self.bounds) if key.startswith("proof ")}
            self._other_proof = (job, count, proof) if count else None
            return
        path = self._folder / CLAIMS_NAME
        claims = ProofPiece.load(path, self._job + self._game.fingerprint) if count else None
        if claims is not None and len(claims.rows) >= count:
            self.claims.add(claims)
        elif count:
            notice(f"{file_name(path)} is missing or damaged, so the certificate starts again.")
            self.bounds = {key: finding for key, finding in self.bounds.items() if not key.startswith("proof ")}

    def save(self) -> None:
        started = time.monotonic()
        # The claims are read after the findings that speak of them, and written before.
        content: dict[str, Any] = {"findings": self.bounds.copy(), "spent": self.spent.copy()}
        content["trees"] = self.trees.copy()
        claims = self.claims.merged()
        content["claims"] = 0 if claims is None else len(claims.rows)
        job = self._job
        if claims is None and self._other_proof:
            job, content["claims"], proof = self._other_proof
            content["findings"] |= proof
        if content != self._saved:
            if claims is not None:
                claims.save(self._folder / CLAIMS_NAME, self._job + self._game.fingerprint)
            header = {"format": FORMAT, "format_version": FORMAT_VERSION, "job": job}
            text = json.dumps(header | {"game": self._game.fingerprint} | content, default=_nested)
            with atomic_write(self._folder / FILE_NAME) as file:
                file.write(f'{text[:-1]}, "sha256": "{_digest(text)}"}}'.encode())
        ended = time.monotonic()
        self._saved, self._due = content, ended + _SAVE_SECONDS * max(1, (ended - started) / _SAVE_SHARE)

    def save_if_due(self) -> None:
        if time.monotonic() > self._due:
            self.save()


def _kind(job: str) -> str:
    """Jobs of one kind share a checkpoint. Pairs stay apart, as their sweep would list any pair that was solved."""
    job = re.sub(r"^rank the top \d+ pairs( by wins)? on ", "pairs on ", job)
    return re.sub(r"^((solve|most wins) from|rank) .* on (?=\d+ answers)", "openers on ", job)


def _nested(node: Node) -> object:
    return [node.guess, node.children] if node.children else node.guess


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _from_version_1(findings: dict[str, Any], job: str, limit: int) -> dict[str, Any]:
    """It named "salet" and "salet:BYBBB" for totals, "salet@4" for a depth, and "depth" for the least depth."""
    renamed = {}
    depth_job = re.match(r"least depth from (?:any opener|(\S+)) on ", job)
    for key, (bound, exact) in findings.items():
        opener, _, depth = key.partition("@")
        if not depth_job:
            renamed[Question(limit, guess=key).key] = bound, exact
        elif depth:
            renamed[Question(int(depth), DEPTH, guess=opener).key] = bound, exact
        else:
            renamed[Question(bound - 1, DEPTH, guess=depth_job[1]).key] = NO_TREE, False
    return {"findings": renamed, "spent": {}, "trees": {}, "claims": 0}


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Keep other runs out of the folder. The system drops the lock when the process ends, however it ends."""
    import filelock

    try:
        held = filelock.FileLock(folder / _LOCK_NAME).acquire(timeout=0)
    except filelock.Timeout:
        raise InputError(
            f"Another run is using the checkpoint in {file_name(folder)}. Stop it, or name another folder."
        ) from None
    with held:
        try:
            yield
        finally:
            with suppress(OSError):  # A run that has just opened it sees that it is gone, and makes another.
                (folder / _LOCK_NAME).unlink()


@contextmanager
def open_checkpoint(folder: StrPath, game: Game, job: str) -> Iterator[Checkpoint]:
    """The job's findings, resumed from `folder`, and saved there however the job ends."""
    with ExitStack() as stack:
        try:
            path = Path(folder).expanduser()
            for name in () if path.is_file() else (FILE_NAME, CLAIMS_NAME, _LOCK_NAME):
                reserve(path / name, "the checkpoint")
            path.mkdir(parents=True, exist_ok=True)
            stack.enter_context(_locked(path))
            checkpoint = Checkpoint(path, game, job)
        except (OSError, RuntimeError) as error:
            reason = "it is a file" if isinstance(error, FileExistsError) else getattr(error, "strerror", None) or error
            raise InputError(
                f"Cannot keep a checkpoint in {file_name(folder)}: {str(reason).lower().rstrip('.')}. "
                "Name another folder."
            ) from None
        stack.callback(checkpoint.save)
        yield checkpoint
