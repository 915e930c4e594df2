"""Ask the coach from an event loop without ever blocking it.

The coach runs in a process of its own (see `worker`). In a thread, its Python code and the kernels' compiler
would keep the interpreter's lock from the screen, and a compilation could not be stopped on the way out.
"""

import asyncio
import atexit
import itertools
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from optimal.base.errors import OptimalError
from optimal.game.daily.past import Past
from optimal.game.game import Game
from optimal.game.rules import Mode

T = TypeVar("T")


class Call(NamedTuple):
    """`function(game, *args, **options)`, with a `budget` of `seconds` if it searches."""

    function: Callable[..., object]
    game: tuple[str, Mode, int, Past | None]
    args: tuple[object, ...]
    options: dict[str, object]
    seconds: float | None


class _Worker:
    """The worker process. It ends when its standard input closes, so it never outlives this one."""

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "optimal.background.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if os.isatty(2) else None,  # Its notices would scribble on the game.
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            start_new_session=True,
        )
        self.alive = True
        self.has_searched = False
        self._waiting: dict[int, Future[Any]] = {}
        self._numbers = itertools.count()
        self._lock = threading.Lock()
        threading.Thread(target=self._receive, daemon=True).start()
        atexit.register(self._end)

    def _end(self) -> None:
        self.process.kill()
        self.process.wait()

    async def run(self, call: Call) -> Any:
        number, future = next(self._numbers), Future[Any]()
        future.set_running_or_notify_cancel()
        with self._lock:
            if not self.alive:
                raise _stopped()
            self._waiting[number] = future
            self._send(number, call)
        try:
            result = await asyncio.wrap_future(future)
        except asyncio.CancelledError:
            with self._lock:
                self._send(number, None)
            raise
        self.has_searched |= call.seconds is not None
        return result

    def _send(self, number: int, call: Call | None) -> None:
        assert self.process.stdin
        with suppress(OSError, ValueError):  # The process has gone, which `_receive` reports.
            self.process.stdin.write(pickle.dumps((number, call)))
            self.process.stdin.flush()

    def _receive(self) -> None:
        assert self.process.stdout
        with suppress(OSError), self.process:
            with suppress(EOFError, pickle.UnpicklingError):
                while True:
                    number, result = pickle.load(self.process.stdout)
                    future = self._waiting.pop(number)
                    (future.set_exception if isinstance(result, Exception) else future.set_result)(result)
            with self._lock:
                self.alive = False
            for future in self._waiting.values():
                future.set_exception(_stopped())


def _stopped() -> OptimalError:
    return OptimalError("The solver stopped unexpectedly, perhaps for lack of memory. Try again.")


_worker: _Worker | None = None


async def ask(
    function: Callable[..., T], game: Game, *args: object, seconds: float | None = None, **options: object
) -> T:
    """Call a module's function on a bundled game. Cancelling the task stops the search.

    With `seconds`, it waits its turn among the searches, and is passed a `budget` of that long.
    """
    global _worker
    assert game.name is not None
    if _worker is None or not _worker.alive:
        _worker = _Worker()
    named = game.name, game.mode, game.max_depth, game.past
    result: T = await _worker.run(Call(function, named, args, options, seconds))
    return result


def kernels_loaded() -> bool:
    """If not, the next search may first have to compile them."""
    return _worker is not None and _worker.has_searched
