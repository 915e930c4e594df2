"""How the command ends. Exit code 1 is only ever a verdict, so every other way out is given its own code here."""

import atexit
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from optimal.base.errors import NoAnswerError, OptimalError
from optimal.base.files import file_name, printable

NO, BAD_INPUT, INTERNAL_ERROR, INTERRUPTED, CLOSED_PIPE = 1, 2, 70, 130, 141


def warn(message: str) -> None:
    """Print on stderr. If nobody can read it, the job and its exit code are the same."""
    with suppress(OSError):
        click.echo("\n".join(map(printable, message.split("\n"))), err=True)


@contextmanager
def exit_codes() -> Iterator[None]:
    """Turn whatever is raised into a message and an exit code. Left alone, click and Python would both exit with 1."""
    try:
        yield
    except click.exceptions.Exit:
        raise
    except BaseException as error:
        raise click.exceptions.Exit(_report(error)) from error


def _report(error: BaseException) -> int:
    while isinstance(error, BaseExceptionGroup) and len(error.exceptions) == 1:
        error = error.exceptions[0]
    if any(isinstance(cause, KeyboardInterrupt | click.Abort) for cause in _causes(error)):
        warn("Interrupted.")
        return INTERRUPTED
    match error:
        case BrokenPipeError() | OptimalError(__cause__=BrokenPipeError()):
            return CLOSED_PIPE  # Quietly, as `optimal export ... | head` should.
        case NoAnswerError():
            warn(str(error))
            return NO
        case click.ClickException():
            with suppress(OSError):
                error.show()
        case OptimalError() | OSError():
            warn(f"Error: {error}")
        case MemoryError():
            warn("Error: Out of memory. Use shorter lists, or a lower --memory.")
        case _:
            _report_fault(error)
            return INTERNAL_ERROR
    return BAD_INPUT


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    """The error and those behind it. A Ctrl-C inside an import or the compiler can come out as some other error."""
    for _ in range(20):  # A chain may loop.
        if error is None:
            return
        yield error
        error = error.__cause__ or (None if isinstance(error, OptimalError) else error.__context__)


def _report_fault(error: BaseException) -> None:
    import tempfile
    import traceback

    from optimal import __version__

    report = f"optimal {__version__}, Python {sys.version}\n{sys.argv}\n\n{''.join(traceback.format_exception(error))}"
    summary = f"{type(error).__name__}: {str(error).strip()}".partition("\n")[0][:200].rstrip(":. ")
    try:
        with tempfile.NamedTemporaryFile(prefix="optimal-error-", suffix=".txt", delete=False) as file:
            file.write(report.encode(errors="backslashreplace"))
        where = f"in {file_name(file.name)}"
    except OSError:
        warn(report)
        where = "above"
    warn(f"Internal error ({summary}). This is a fault in optimal, not a result. The traceback is {where}")


@contextmanager
def whole_process() -> Iterator[None]:
    """For a command that has the process to itself: mind its standard streams, and keep its exit code to the end."""
    for number, name in enumerate(["stdin", "stdout", "stderr"]):
        if getattr(sys, name) is None:  # It was closed. The next file to be opened would take its place.
            _discard(number)
            setattr(sys, name, os.fdopen(number, "w" if number else "r", encoding="utf-8", closefd=False))
    code = INTERNAL_ERROR

    def leave() -> None:
        # Finalising takes a tenth of a short job, and aborts the process if a thread is still inside the compiler.
        for stream in sys.stdout, sys.stderr:
            with suppress(OSError, ValueError):
                stream.flush()
        os._exit(code)

    atexit.register(leave)  # First in, so it runs after the others.
    try:
        yield
    except SystemExit as ending:
        code = ending.code if isinstance(ending.code, int) else 0
        raise


def _discard(number: int) -> None:
    if (null := os.open(os.devnull, os.O_RDWR)) != number:
        os.dup2(null, number)
        os.close(null)
    os.set_inheritable(number, True)
