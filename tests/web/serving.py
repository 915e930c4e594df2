"""Start a server for a test, and wait for things to happen in it."""

import threading
import time
from contextlib import contextmanager

from optimal import Game
from optimal.web.library import Library
from optimal.web.server import Server
from optimal.web.service import Service

SMALL = ["bills", "fills", "hills", "kills", "mills", "flask", "chomp"]


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


@contextmanager
def running(library=None, port=0, **limits):
    server = Server(Service(library or Library(Game.named()), threads=1, **limits), "127.0.0.1", port)
    thread = threading.Thread(target=server.serve_forever, daemon=True)
    thread.start()
    try:
        until(lambda: server.started and server.service.ready.is_set())
        yield server
    finally:
        server.should_exit = True
        thread.join()


@contextmanager
def occupied(queue, jobs):
    """Fill a queue with jobs that last until the block ends."""
    release = threading.Event()
    until(lambda: len(queue) == 0)
    held = [queue.submit(lambda _: release.wait(), 1) for _ in range(jobs)]
    try:
        yield
    finally:
        release.set()
        for job in held:
            job.future.exception()
