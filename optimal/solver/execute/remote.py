"""What runs on a Dask worker. Its threads share one table and one memo, which outlive each batch."""

from __future__ import annotations

import hashlib
import json
import re
import threading
import time
import zlib
from functools import lru_cache
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from optimal import __version__
from optimal.base.errors import InputError
from optimal.game.game import Game
from optimal.solver.execute.executor import Executor
from optimal.solver.execute.workspace import Workspace
from optimal.solver.run.budget import Budget
from optimal.solver.tasks.task import Outcome, Task

BATCH_SECONDS = 0.25
_POLL_SECONDS = 0.1
_JOBS_KEPT = 2
_PACKAGE = Path(__file__).parents[2]
_NOT_HASHED = re.compile(r"__pycache__|_artifacts|\..*")  # These differ between a wheel and a checkout.
_building = threading.Lock()


def _build() -> str:
    """A hash of all that a finding could rest on: every source and data file of the package."""
    digest = hashlib.sha256()
    for file in sorted(_PACKAGE.rglob("*")):
        name = file.relative_to(_PACKAGE)
        if file.is_file() and not any(map(_NOT_HASHED.fullmatch, name.parts)):
            content = file.read_bytes().replace(b"\r\n", b"\n")
            digest.update(f"{name.as_posix()} {len(content)} ".encode() + content)
    return digest.hexdigest()[:12]


# Worked out on import, so that it describes the code that is running even if the files are then replaced.
RELEASE = f"{__version__} (build {_build()})"


def describe(workspace: Workspace) -> bytes:
    """All that a worker needs to build the same workspace. It goes with every batch, so one can join at any time."""
    job = {"game": workspace.game.to_json(), "history": workspace.history, "memory": workspace.memory}
    return zlib.compress(json.dumps(job | {"version": RELEASE}).encode(), 1)


@lru_cache(_JOBS_KEPT)
def _executors(description: bytes, threads: int, memory_limit: int | None) -> SimpleQueue[Executor]:
    """The idle executors of a job on this worker."""
    job = json.loads(zlib.decompress(description))
    if job["version"] != RELEASE:
        raise InputError(f"It has optimal {RELEASE}. Install {job['version']} there.")
    # Dask pauses a worker that nears its limit.
    memory = job["memory"] or (memory_limit // (_JOBS_KEPT + 1) if memory_limit else None)
    history = [(guess, colours) for guess, colours in job["history"]]
    workspace = Workspace(Game.from_json(job["game"]), history, threads=threads, memory=memory, long_job=True)
    idle: SimpleQueue[Executor] = SimpleQueue()
    for _ in range(workspace.threads):
        idle.put(Executor(workspace))
    return idle


def run_batch(description: bytes, is_sweep: bool, tasks: list[Task]) -> tuple[list[Outcome], float]:
    """The outcomes of the first few tasks, and the seconds that they took. It returns early when it has run long.

    It stops in mid-search when Dask cancels the batch, which also happens if the client is killed.
    """
    from distributed import get_worker

    worker: Any = get_worker()
    batch, done, outcomes = worker.state.tasks.get(worker.get_current_task()), threading.Event(), list[Outcome]()
    with _building:
        idle = _executors(description, worker.state.nthreads, worker.memory_manager.memory_limit)
    executor = idle.get()
    stop = executor.stop

    def watch() -> None:
        while not done.wait(_POLL_SECONDS):
            stop[0] |= batch is None or batch.state == "cancelled" or worker.status.name in ("closing", "closed")

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        if is_sweep:
            with _building:
                executor.workspace.make_supersets(Budget())
        started = time.monotonic()
        for task in tasks:
            outcome = executor.run(task)
            if stop[0]:
                break
            outcomes.append(outcome)
            if time.monotonic() - started > 2 * BATCH_SECONDS:
                break
        return outcomes, time.monotonic() - started
    finally:
        done.set()
        watcher.join()
        stop[0] = 0
        idle.put(executor)
