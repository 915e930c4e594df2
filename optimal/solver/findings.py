"""What a job has proven so far, and the checkpoint that keeps it."""

import hashlib
import json
import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from optimal.game.errors import InputError, notice
from optimal.game.files import atomic_write, file_name, printable
from optimal.game.game import Game

FORMAT_VERSION = 1
FILE_NAME = "checkpoint.json"
_SAVE_SECONDS = 1.0


class Finding(NamedTuple):
    """A lower bound on a cost, in units, and whether it is the cost itself."""

    bound: int
    exact: bool


_NOTHING = Finding(0, False)


class Ledger:
    """Findings by name, from any thread. Each is true by itself, so any snapshot of them is a sound start."""

    def __init__(self) -> None:
        self.findings: dict[str, Finding] = {}

    def get(self, name: str, bound: int = 0) -> Finding:
        """What is known of `name`, given that it costs at least `bound`."""
        return max(self.findings.get(name, _NOTHING), Finding(bound, False))

    def note(self, name: str, cost: int, cutoff: int) -> None:
        """Take in the result of a search that was run with this cutoff."""
        self.findings[name] = max(self.get(name), Finding(cost, cost < cutoff))

    def save_if_due(self) -> None:
        """Called often while a job runs."""


class Checkpoint(Ledger):
    """A ledger kept in one file that is only ever replaced whole, so that no crash can damage it."""

    def __init__(self, folder: Path, game: Game, job: str) -> None:
        super().__init__()
        self._path = folder / FILE_NAME
        lists = f"{len(game.answers)} answers and {len(game.guesses)} guesses"
        self._header = {
            "format": "optimal-checkpoint",
            "format_version": FORMAT_VERSION,
            "job": f"{job} on {lists}, {game.mode} mode, depth {game.max_depth}",
            "game": game.fingerprint,
        }
        self._saved: dict[str, Finding] | None = None
        if self._path.exists():
            self._resume(self._path.read_bytes())
        for leftover in folder.glob(f".{FILE_NAME}.*.tmp"):  # From a run that was killed in mid-write.
            leftover.unlink()
        self.save()

    def _resume(self, data: bytes) -> None:
        name, advice = file_name(self._path), "Use another --checkpoint folder, or delete that file."
        try:
            stored = json.loads(data)
            if stored["format"] == self._header["format"] and stored["format_version"] > FORMAT_VERSION:
                raise InputError(f"{name} was written by a newer release. Upgrade optimal to resume it.")
            if stored.pop("sha256") != _digest(stored):
                raise ValueError
            findings = {key: Finding(int(bound), bool(exact)) for key, (bound, exact) in stored.pop("findings").items()}
        except InputError:
            raise
        except (ValueError, OverflowError, KeyError, TypeError, AttributeError, RecursionError):
            raise InputError(f"{name} is damaged, or is not a checkpoint. {advice}") from None
        if stored != self._header:
            other = "other words or weights" if stored.get("job") == self._header["job"] else stored.get("job")
            raise InputError(f"{name} belongs to another job ({printable(str(other))}). {advice}")
        self.findings = findings
        if findings:
            notice(f"Resuming from {name}.")

    def save(self) -> None:
        findings = self.findings.copy()
        if findings != self._saved:
            content = self._header | {"findings": findings}
            with atomic_write(self._path) as file:
                file.write(json.dumps(content | {"sha256": _digest(content)}).encode())
        self._saved, self._saved_at = findings, time.monotonic()

    def save_if_due(self) -> None:
        if time.monotonic() - self._saved_at > _SAVE_SECONDS:
            self.save()


def _digest(content: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()


@contextmanager
def _reserved(folder: Path) -> Iterator[None]:
    """Keep other runs out of the folder. The system drops the lock when the process ends, however it ends."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    handle = os.open(folder, os.O_RDONLY)
    try:
        with suppress(OSError):  # Some network file systems have no locks.
            try:
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise InputError(
                    f"Another run is using the checkpoint in {file_name(folder)}. Stop it, or name another folder."
                ) from None
        yield
    finally:
        os.close(handle)


@contextmanager
def open_ledger(folder: str | os.PathLike[str] | None, game: Game, job: str) -> Iterator[Ledger]:
    """A ledger for the job, resumed from `folder` if one is named, and saved there however the job ends."""
    if folder is None:
        yield Ledger()
        return
    with ExitStack() as stack:
        try:
            path = Path(folder).expanduser()
            path.mkdir(parents=True, exist_ok=True)
            stack.enter_context(_reserved(path))
            checkpoint = Checkpoint(path, game, job)
        except (OSError, RuntimeError) as error:
            reason = "it is a file" if isinstance(error, FileExistsError) else getattr(error, "strerror", None) or error
            raise InputError(
                f"Cannot keep a checkpoint in {file_name(folder)}: {str(reason).lower().rstrip('.')}. "
                "Name another folder."
            ) from None
        stack.callback(checkpoint.save)
        yield checkpoint
