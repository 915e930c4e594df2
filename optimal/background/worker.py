"""The process behind `background.ask`.

It reads pickled (number, Call) pairs from its parent, where a Call of None cancels that number, and answers
each with (number, result or exception). Every job has a thread, so a lookup never waits for a search.
"""

import os
import pickle
import sys
import threading
from contextlib import suppress
from functools import cache, lru_cache
from typing import BinaryIO

from optimal.background.process import Call
from optimal.game.errors import OptimalError
from optimal.game.game import Game
from optimal.solver.budget import Budget

_named = lru_cache(maxsize=8)(Game.named)
# Each search uses every core, so more at once would only run each other out of time.
_searches = threading.Semaphore(2)


@cache
def _load_kernels() -> None:
    from optimal.solver.analysis import Analysis

    Analysis(Game(["batch", "catch", "hatch", "latch", "match"]), threads=1).top(1)


def _run(job: Call, budget: Budget) -> object:
    game = _named(*job.game)
    if job.seconds is None:
        return job.function(game, *job.args, **job.options)
    with _searches:
        _load_kernels()
        if budget.cancelled:
            return None
        return job.function(game, *job.args, budget=budget.at_most(job.seconds), **job.options)


def serve(requests: BinaryIO, replies: BinaryIO) -> None:
    budgets: dict[int, Budget] = {}
    lock = threading.Lock()

    def answer(number: int, job: Call) -> None:
        try:
            result = _run(job, budgets[number])
        except MemoryError:
            result = OptimalError("The solver ran out of memory. Close other programs, and try again.")
        except Exception as error:
            result = error
        del budgets[number]
        with lock, suppress(OSError):
            replies.write(pickle.dumps((number, result)))
            replies.flush()

    with suppress(EOFError):
        while True:
            number, job = pickle.load(requests)
            if job is not None:
                budgets[number] = Budget()
                threading.Thread(target=answer, args=(number, job), daemon=True).start()
            elif budget := budgets.get(number):
                budget.cancel()


if __name__ == "__main__":
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever else is printed stays out of the replies.
    serve(sys.stdin.buffer, pipe)
    os._exit(0)  # A normal shutdown could crash a thread that is inside the compiler.
