"""The process behind `process.ask`.

It reads pickled (number, Call) pairs from its parent, where a Call of None cancels that number, and answers
each with (number, result or exception). Searches have a queue of their own, so a lookup never waits for a search.
"""

import math
import os
import pickle
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import BinaryIO

import pyarrow  # noqa: F401 (it crashes if it is first imported on a thread that has ended since)

from optimal.background.jobs import JobQueue
from optimal.background.process import Call
from optimal.base.errors import OptimalError
from optimal.game.cached import cached_game
from optimal.solver.run.budget import Budget


def _run(call: Call, budget: Budget) -> object:
    options = call.options if call.seconds is None else call.options | {"budget": budget}
    return call.function(cached_game(*call.game), *call.args, **options)


def serve(requests: BinaryIO, replies: BinaryIO) -> None:
    # Each search uses every core, so more at once would only run each other out of time.
    searches, lookups = JobQueue(2, math.inf), JobQueue(16, math.inf)
    budgets: dict[int, Budget] = {}
    lock = threading.Lock()

    def answer(number: int, future: Future[object]) -> None:
        result = future.exception() or future.result()
        if isinstance(result, MemoryError):
            result = OptimalError("The solver ran out of memory. Close other programs, and try again.")
        del budgets[number]
        with lock, suppress(OSError):
            replies.write(pickle.dumps((number, result)))
            replies.flush()

    with suppress(EOFError):
        while True:
            number, call = pickle.load(requests)
            if call is not None:
                queue = lookups if call.seconds is None else searches
                future, budgets[number] = queue.submit(partial(_run, call), call.seconds or math.inf)
                future.add_done_callback(partial(answer, number))
            elif budget := budgets.get(number):
                budget.cancel()


if __name__ == "__main__":
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever else is printed stays out of the replies.
    serve(sys.stdin.buffer, pipe)
    os._exit(0)  # A normal shutdown could crash a thread that is inside the compiler.
