"""The board's folder in the state folder: the lists that were added, and the trees that were solved.

    LIST/list.json                 the list's label and words, unless it is a bundled one
    LIST/GAME/game.json            which game the tree is for, and its status
    LIST/GAME/tree.parquet
    LIST/GAME/checkpoint/          the progress of a solve that has not finished

Removing either only puts a file named `removed` in its folder, so that it can be undone.
"""

import json
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar, cast

from optimal.base.errors import InputError, notice
from optimal.base.files import atomic_write, file_name

T = TypeVar("T")

VERSION = 1
REMOVED_DAYS = 30
"""How long a removal can be undone."""


def write(file: Path, fields: dict[str, Any]) -> None:
    with atomic_write(file) as stream:
        stream.write(json.dumps({"format_version": VERSION, **fields}, ensure_ascii=False).encode())
    restore(file.parent)


def read(file: Path, parse: Callable[[Path], T]) -> T | None:
    """What `parse` makes of the file, or None if it is missing or cannot be used. Such a file is left as it is."""
    try:
        return cast(T | None, _parsed(file, parse, file.stat().st_mtime_ns))
    except OSError:
        return None


@lru_cache(maxsize=256)
def _parsed(file: Path, parse: Callable[[Path], object], changed: int) -> object:
    try:
        return parse(file)
    except (ValueError, KeyError, TypeError, RecursionError):
        notice(f"{file_name(file)} is damaged or from a newer release, so the board leaves it out.")
        return None


def content(file: Path) -> Any:
    """What `write` wrote."""
    found = json.loads(file.read_bytes())
    if found["format_version"] != VERSION:
        raise ValueError
    return found


def is_removed(folder: Path) -> bool:
    return (folder / "removed").exists()


def remove(folder: Path) -> None:
    with atomic_write(folder / "removed"):
        pass


def restore(folder: Path) -> None:
    try:
        (folder / "removed").unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot change {file_name(folder)}: {error.strerror}.") from None


def purge(root: Path) -> None:
    """Delete what was removed long enough ago."""
    for marker in [*root.glob("*/*/removed"), *root.glob("*/removed")]:
        with suppress(OSError):
            if time.time() - marker.stat().st_mtime > REMOVED_DAYS * 86400:
                shutil.rmtree(marker.parent)
