"""Tasks on a Dask cluster. This side hands them out in batches; `remote` does them on the workers.

Every finding is true by itself, so batches may finish in any order, twice or not at all.
"""

from __future__ import annotations

import pkgutil
import time
import uuid
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any

from optimal.base.errors import InputError, notice
from optimal.base.extras import require_extra
from optimal.base.files import printable, quote
from optimal.solver.execute.remote import BATCH_SECONDS, RELEASE, describe, run_batch
from optimal.solver.execute.runner import Schedule
from optimal.solver.execute.workspace import Workspace
from optimal.solver.tasks.policy import Ticket
from optimal.solver.tasks.task import Outcome, Task

CONNECT_SECONDS = 5.0
FIRST_WORKER_SECONDS = 10.0
NEW_WORKER_SECONDS = 60.0
_POLL_SECONDS = 0.05
_CENSUS_SECONDS = 1.0
_BATCHES_A_THREAD = 2  # One to search and one waiting, so that no thread idles for a round trip.
_MOST_LOSSES = 5  # Of one task. Each stands for the death of four workers, by Dask's default.
_RELEASE = "optimal.solver.execute.remote:RELEASE"


class Cluster:
    """A connection to a scheduler whose workers all run this release."""

    def __init__(self, address: str, client: Any) -> None:
        self.address, self.client = address, client
        self._threads: dict[str, int] = {}
        self._counted = self._staffed = time.monotonic()

    def wait_for_workers(self) -> None:
        try:
            version = self.client.run_on_scheduler(pkgutil.resolve_name, _RELEASE)
        except (ImportError, AttributeError) as error:
            version = error
        _require_release(f"The scheduler at {self.address}", version)
        while not self.census(FIRST_WORKER_SECONDS):
            time.sleep(2 * _POLL_SECONDS)

    def threads(self) -> int:
        """How many the workers have between them, as of a second ago. Workers may come and go."""
        if time.monotonic() - self._counted > _CENSUS_SECONDS:
            staffed = bool(self._threads)
            if not self.census(NEW_WORKER_SECONDS) and staffed:
                notice("Every worker has left. Waiting a minute for a new one.")
        return sum(self._threads.values())

    def census(self, patience: float) -> bool:
        """Check any new workers, and say whether there are any. Gives up after `patience` seconds with none."""
        if self.client.status != "running":
            raise ConnectionError
        threads = self.client.nthreads(callback_timeout=CONNECT_SECONDS)
        for worker in threads.keys() - self._threads.keys():
            try:
                version = self.client.run(pkgutil.resolve_name, _RELEASE, workers=[worker], on_error="return")[worker]
            except (OSError, KeyError) as error:
                version = error
            if isinstance(version, OSError | KeyError):  # It has just left.
                del threads[worker]
            else:
                _require_release(f"The worker at {worker}", version)
        self._threads, self._counted = threads, time.monotonic()
        if threads:
            self._staffed = self._counted
        elif self._counted - self._staffed > patience:
            raise InputError(
                f"The scheduler at {self.address} has no workers. Start one with `dask worker {self.address}`."
            )
        return bool(threads)

    def work(self, schedule: Schedule, workspace: Workspace, is_sweep: bool, tick: Callable[[], None]) -> None:
        """Have the workers do the schedule's tasks, until it is over."""
        window = Window(self, schedule, partial(run_batch, describe(workspace), is_sweep))
        with _reporting_loss(self.address):
            try:
                while window.fill():
                    window.collect()
                    tick()
            finally:
                window.close()


def _require_release(who: str, version: object) -> None:
    if version != RELEASE:
        has = f"has optimal {printable(version)}" if isinstance(version, str) else "has no optimal, or another one"
        fix = "Install the same commit there, with the 'cluster' extra, and restart it."
        raise InputError(f"{who} {has}, and this is {RELEASE}. {fix}")


@contextmanager
def connect(address: str) -> Iterator[Cluster]:
    """A checked connection, for all of a job."""
    cluster = Cluster(address, _client(address))
    try:
        with _reporting_loss(address):
            cluster.wait_for_workers()
        yield cluster
    finally:
        with suppress(OSError):
            cluster.client.close(timeout=0.5)


def _client(address: str) -> Any:
    require_extra("cluster", "distributed")
    import distributed

    try:
        # Given no address, Dask would start a cluster of its own; given no port, it would guess one.
        if not (isinstance(address, str) and address.isprintable() and address.rpartition(":")[2].isdecimal()):
            raise ValueError
        client: Any = distributed.Client
        return client(address, timeout=CONNECT_SECONDS, set_as_default=False, name="optimal")
    except (ValueError, TypeError, OverflowError):
        raise InputError(f"{quote(address)} is not a scheduler's address. Write it as tcp://HOST:PORT.") from None
    except (OSError, RuntimeError):
        raise InputError(
            f"No Dask scheduler answers at {address}. Check the address, or start one with `dask scheduler`."
        ) from None


@contextmanager
def _reporting_loss(address: str) -> Iterator[None]:
    from distributed.client import ClosedClientError

    try:
        yield
    except (OSError, CancelledError, ClosedClientError):
        raise InputError(f"Lost the scheduler at {address}. Start it again, and rerun the job.") from None


class Window:
    """The batches under way, each sized to last about BATCH_SECONDS."""

    def __init__(self, cluster: Cluster, schedule: Schedule, search: Callable[..., object]) -> None:
        self._cluster, self._schedule, self._search = cluster, schedule, search
        self._size = 1
        self._losses = Counter[Task]()
        self._finished: SimpleQueue[Any] = SimpleQueue()
        self.batches: dict[Any, list[Ticket]] = {}

    def fill(self) -> bool:
        """Hand out what there is room for, and say whether the schedule goes on."""
        room = _BATCHES_A_THREAD * max(1, self._cluster.threads())
        while len(self.batches) < room and (tickets := self._take()):
            # As a partial, the batch is opaque to Dask, which would otherwise walk it for dependencies.
            batch = partial(self._search, [ticket.task for ticket in tickets])
            future = self._cluster.client.submit(batch, key=f"search-{uuid.uuid4().hex}")
            self.batches[future] = tickets
            future.add_done_callback(self._finished.put)
        return not self._schedule.over.is_set()

    def collect(self) -> None:
        """Record a finished batch, if one comes soon. What it did not get to is handed out again."""
        try:
            future = self._finished.get(timeout=_POLL_SECONDS)
        except Empty:
            return
        try:
            outcomes, seconds = self._result(future)
        except TimeoutError:  # The worker died holding the result.
            outcomes, seconds = [], BATCH_SECONDS
        tickets = self.batches.pop(future)
        future.release()
        self._schedule.finish(tickets, outcomes)
        self._size = max(1, min(2 * self._size, round(len(outcomes) * BATCH_SECONDS / max(seconds, 1e-6))))

    def close(self) -> None:
        """Let go of the batches under way. The scheduler then cancels them, and their workers stop."""
        for future in self.batches:
            future.release()

    def _take(self) -> list[Ticket]:
        tickets = list[Ticket]()
        while len(tickets) < self._size and (ticket := self._schedule.take(wait=False)):
            tickets.append(ticket)
        return tickets

    def _result(self, future: Any) -> tuple[list[Outcome], float]:
        from distributed import KilledWorker

        if future.status != "error":
            result: tuple[list[Outcome], float] = future.result(timeout=CONNECT_SECONDS)
            return result
        error = future.exception()
        self._cluster.census(NEW_WORKER_SECONDS)
        if not isinstance(error, KilledWorker):
            raise InputError(f"A worker failed: {printable(str(error) or repr(error))}")
        # Dask blames the batch, but machines also just go away. Only a task that is there every time is to blame.
        tasks = {ticket.task for ticket in self.batches[future]}
        self._losses.update(tasks)
        if max(self._losses[task] for task in tasks) >= _MOST_LOSSES:
            raise InputError("Workers keep dying on this job. See their logs; a lower --memory may help.")
        return [], BATCH_SECONDS
