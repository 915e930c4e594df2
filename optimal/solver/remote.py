"""What runs on a Dask worker. Its threads share one table and one memo, which outlive each batch."""

from __future__ import annotations

import json
import threading
import time
import zlib
from functools import lru_cache
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any

from optimal import __version__
from optimal.engine.questions import Subproblem
from optimal.game.errors import InputError
from optimal.game.game import Game
from optimal.solver.budget import Budget
from optimal.solver.runner import Runner
from optimal.solver.sweep import Trial, run_trial

if TYPE_CHECKING:
    from optimal.engine.searcher import Searcher

BATCH_SECONDS = 0.25
_JOBS_KEPT = 2
_building = threading.Lock()


def describe(runner: Runner) -> bytes:
    """All that a worker needs to build the same runner. It goes with every batch, so one can join at any time."""
    job = {"version": __version__, "game": runner.game.to_json(), "history": runner.history, "memory": runner.memory}
    return zlib.compress(json.dumps(job).encode(), 1)


class Site:
    """A job's engine on this worker, with a runner of one for each thread."""

    def __init__(self, description: bytes, threads: int, memory_limit: int | None) -> None:
        job = json.loads(zlib.decompress(description))
        if job["version"] != __version__:
            raise InputError(f"It has optimal {__version__}. Install {job['version']} there.")
        # Dask pauses a worker that nears its limit.
        memory = job["memory"] or (memory_limit // (_JOBS_KEPT + 1) if memory_limit else None)
        history = [(guess, colours) for guess, colours in job["history"]]
        runner = Runner(Game.from_json(job["game"]), history, threads=threads, memory=memory, long_job=True)
        runner.prepare_sweep(Budget())
        # One object for each depth, since a searcher reuses its scan of a position that it has just seen.
        self.positions: list[Subproblem] = [
            runner.start._replace(depth=depth) for depth in range(runner.start.depth + 1)
        ]
        self.idle: SimpleQueue[Runner] = SimpleQueue()
        for member in runner.disband():
            self.idle.put(member)


_site = lru_cache(_JOBS_KEPT)(Site)


def run_batch(description: bytes, depth: int, trials: list[Trial]) -> tuple[list[int], float]:
    """The costs of the first few trials, and the seconds that they took.

    It returns early when it has run long, or has a result that may lower everyone's cutoff. It stops in
    mid-search when Dask cancels the task, which also happens if the client is killed.
    """
    from distributed import get_worker

    worker: Any = get_worker()
    task, budget, costs = worker.state.tasks.get(worker.get_current_task()), Budget(), list[int]()
    with _building:
        site = _site(description, worker.state.nthreads, worker.memory_manager.memory_limit)
    runner = site.idle.get()
    started = time.monotonic()

    def work(searcher: Searcher, trial: Trial) -> None:
        costs.append(run_trial(searcher, site.positions[depth], trial))
        if costs[-1] < trial.cutoff or time.monotonic() - started > 2 * BATCH_SECONDS:
            runner.halt()

    def tick() -> None:
        if task is None or task.state == "cancelled" or worker.status.name in ("closing", "closed"):
            budget.cancel()

    try:
        runner.run(trials, work, budget, tick)
    finally:
        site.idle.put(runner)
    return costs, time.monotonic() - started
