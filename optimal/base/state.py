"""The folder that keeps what a user has played and recorded, and the lock on a file in it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from optimal.base.errors import InputError
from optimal.base.files import file_name, write_bytes

LOCK_SECONDS = 3.0


def state_folder() -> Path:
    if chosen := os.environ.get("OPTIMAL_STATE_DIR"):
        return Path(chosen).expanduser()
    import platformdirs

    return Path(platformdirs.user_state_dir("optimal"))


@contextmanager
def locked(path: Path, what: str) -> Iterator[None]:
    """Keep other processes and threads from changing this file. Messages call it `what`."""
    import filelock

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(path.with_suffix(".lock")).acquire(LOCK_SECONDS, poll_interval=0.002):
            yield
    except filelock.Timeout:
        raise InputError(f"Another window has {what} locked. Close it, or try again.") from None
    except OSError as error:
        raise InputError(
            f"Cannot save {what} in {file_name(path.parent)}: {error.strerror or error}. "
            "Fix that, or set OPTIMAL_STATE_DIR to another folder."
        ) from error


def write_locked(path: Path, data: bytes) -> None:
    """Replace a file inside `locked`, which words any failure for it."""
    try:
        write_bytes(path, data)
    except InputError as error:
        raise error.__cause__ or error from None


def too_new(path: Path, version: object, newest: int) -> InputError:
    """The error for a file from a later release, which must not be written over."""
    return InputError(
        f"{file_name(path)} has format version {version}, and this release reads up to {newest}. "
        "Upgrade optimal, or set OPTIMAL_STATE_DIR to another folder."
    )
