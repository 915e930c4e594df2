"""Refuse now, not after a long search, a path that cannot be written."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from optimal.base.errors import InputError
from optimal.base.files import StrPath, file_name


def require_writable(path: StrPath) -> None:
    if problem := _obstacle(os.fspath(path)):
        raise InputError(f"Cannot write {file_name(Path(path))}: {problem}. Choose another path.")


def real_path(path: str) -> Path:
    return Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111 (pathlib raises on an unknown ~user)


def _obstacle(path: str) -> str | None:
    if path == "-":
        return "standard output is for the result"
    target = real_path(path)
    try:
        mode = stat.S_IFREG
        with suppress(FileNotFoundError):
            mode = target.stat().st_mode  # From Python 3.14, `exists` and `is_dir` hide every error.
        if path.endswith(os.sep) or stat.S_ISDIR(mode):
            return "it is a folder"
        if not stat.S_ISREG(mode):
            return None
        # Missing folders will be made, so try the nearest one that is there.
        probe = next(folder for folder in target.parents if folder.exists()) / f".optimal-{os.urandom(6).hex()}"
        probe.touch()
        probe.unlink()
    except OSError as error:
        return str(error.strerror).lower()
    return None
