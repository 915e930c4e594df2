"""What all requests share: the library, the queues, and the limits of a search."""

import asyncio
import gc
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any, TypeVar

from anyio import from_thread
from fastapi import Depends, Request

from optimal.api import MB, warm_up
from optimal.api.advising import look_up
from optimal.api.options import Resources
from optimal.background.jobs import Job, JobQueue
from optimal.base.errors import InputError
from optimal.web.guard import RefusalError
from optimal.web.library import Library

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

    def search(self, request: Request, ask: Callable[..., T], seconds: float) -> T:
        """Call a function of the library when its turn comes, with a budget and the resources."""
        job = self.searches.submit(lambda budget: ask(budget=budget, **self.resources), min(seconds, self.time_limit))
        return outcome(job, request)

    def warm_up(self) -> None:
        """Read the first game's tree and load the kernels, compiling them if need be. Searches wait for this."""
        try:
            with suppress(InputError):  # The page will say what is wrong.
                look_up(self.library.game(self.library.first), tree=self.library.followed)
            warm_up()
            gc.freeze()  # All this stays for good, and sweeping it would stall a look-up for a tenth of a second.
        finally:
            self.ready.set()

    def stop(self) -> None:
        for queue in self.searches, self.solves, self.uploads:
            queue.cancel_all()


def outcome(job: Job[T], request: Request) -> T:
    """Wait for the work, and stop it if the client goes away. The queues hold fewer jobs than routes have threads."""
    return from_thread.run(_outcome, job, request)


async def _outcome(job: Job[T], request: Request) -> T:
    await request.body()  # After that, the only message left to receive is that the client has gone.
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
