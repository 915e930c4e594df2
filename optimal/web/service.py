"""What all requests share: the library, the queues, and the limits of a search."""

import asyncio
import gc
import os
import shutil
import threading
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Request

from optimal.api import MB, Budget, lookup, warm_up
from optimal.api.options import Resources
from optimal.background.jobs import Job, JobQueue
from optimal.web.guard import RefusalError
from optimal.web.library import MAX_KEPT, Library

T = TypeVar("T")

TIME_LIMIT = 300.0
MEMORY = 1024 * MB


class Service:
    """`time_limit` caps every search, and `memory` is for each one."""

    def __init__(
        self, library: Library, threads: int | None = None, time_limit: float | None = None, memory: int | None = None
    ) -> None:
        self.library = library
        self.time_limit = time_limit or TIME_LIMIT
        self.resources = Resources(threads=threads, memory=memory or MEMORY)
        self.ready = threading.Event()
        # A queue each, so that neither a long solve nor an upload keeps the board waiting.
        self.searches = JobQueue(2, 8, self.ready)
        self.solves = JobQueue(1, 1, self.ready)
        self.uploads = JobQueue(1, 2)

    async def search(self, request: Request, work: Callable[[Budget], T], seconds: float) -> T:
        return await outcome(self.searches.submit(work, min(seconds, self.time_limit)), request)

    @cached_property
    def _scratch(self) -> TemporaryDirectory[str]:
        return TemporaryDirectory(prefix="optimal-", ignore_cleanup_errors=True)

    def checkpoint(self, job: str) -> Path:
        """Where a solve keeps its progress until the server stops, so that the next one goes on from there."""
        folder = Path(self._scratch.name) / job
        others = sorted((path for path in folder.parent.iterdir() if path != folder), key=os.path.getmtime)
        for old in others[: 1 - MAX_KEPT]:
            shutil.rmtree(old, ignore_errors=True)
        return folder

    def drop_checkpoints(self) -> None:
        """A process that ends by a signal would leave them behind."""
        if scratch := vars(self).pop("_scratch", None):
            scratch.cleanup()

    def warm_up(self) -> None:
        """Read the shipped trees and load the kernels, compiling them if need be. Searches wait for this."""
        try:
            for choice in sorted(self.library.trees(), key=self.library.first.__ne__):
                lookup(self.library.game(choice), tree=self.library.given_tree(choice))
            warm_up()
            gc.freeze()  # All this stays for good, and sweeping it would stall a look-up for a tenth of a second.
        finally:
            self.ready.set()
        warm_up(gambling=True)

    def stop(self) -> None:
        for queue in self.searches, self.solves, self.uploads:
            queue.cancel_all()


async def outcome(job: Job[T], request: Request) -> T:
    """Wait for the work, and stop it if the client goes away. The request's body must have been read."""
    done, gone = asyncio.wrap_future(job.future), asyncio.ensure_future(request.receive())
    try:
        either: list[asyncio.Future[Any]] = [done, gone]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if not done.done():
            raise RefusalError(499, "The request was abandoned.")
        return done.result()
    finally:
        job.budget.cancel()
        done.cancel()
        gone.cancel()


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Shared = Annotated[Service, Depends(_service)]
