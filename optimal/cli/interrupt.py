"""A Ctrl-C that cannot be missed. Python hears it only between calls, and a call into the compiler takes seconds."""

import os
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from optimal.cli.exits import INTERRUPTED

_GRACE_SECONDS = 0.7


@contextmanager
def prompt_interrupt() -> Iterator[None]:
    """End the process if this block is still running shortly after Ctrl-C.

    That loses nothing: every file is replaced whole, and a checkpoint survives any kind of exit.
    """
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    reader, writer = socket.socketpair()
    writer.setblocking(False)
    left, swallowed, report = threading.Event(), threading.Event(), sys.unraisablehook

    def hush(unraisable: Any) -> None:
        """The compiler's callbacks cannot raise, so Python would print a Ctrl-C that lands in one, and go on."""
        if unraisable.exc_type is KeyboardInterrupt:
            swallowed.set()
        else:
            report(unraisable)

    def watch() -> None:
        with reader:
            while number := reader.recv(1):
                if number[0] == signal.SIGINT and not left.wait(_GRACE_SECONDS):
                    with suppress(OSError):
                        os.write(2, b"\nInterrupted.\n")
                    os._exit(INTERRUPTED)

    threading.Thread(target=watch, daemon=True).start()
    previous, sys.unraisablehook = signal.set_wakeup_fd(writer.fileno()), hush
    try:
        yield
    finally:
        left.set()
        signal.set_wakeup_fd(previous)
        sys.unraisablehook = report
        writer.close()
        if swallowed.is_set():  # The compiler may since have failed for want of what that callback was to do.
            raise KeyboardInterrupt
