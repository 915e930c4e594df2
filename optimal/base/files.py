"""Write files that are never half there, and spell values for messages and for CSV."""

import io
import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

from optimal.base.errors import InputError

StrPath = str | os.PathLike[str]
T = TypeVar("T")

_RENAME_WAITS = (0.01, 0.05, 0.2, 0.5, 1.0, 1.0)


def printable(text: str) -> str:
    """The text with control and invisible characters spelled as escapes, so that a terminal only shows it."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def quote(value: object) -> str:
    """A user's value for a message: printable, short and in quotes."""
    text = str(value)
    return f"'{printable(text[:40])}{'...' if len(text) > 40 else ''}'"


def amount(value: float | None) -> str:
    """A whole number in full, and any other to ten digits."""
    if value is None:
        return "-"
    return str(value) if isinstance(value, int) else f"{value:.10g}"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def some(items: Sequence[T], show: Callable[[T], str] = str, most: int = 5) -> str:
    """The first few, and how many more there are."""
    shown = items if len(items) == most + 1 else items[:most]  # An item is shorter than "and 1 more".
    return ", ".join(map(show, shown)) + f" and {len(items) - most:,} more" * (len(items) > len(shown))


def csv_cell(value: object) -> object:
    """The value for a CSV file. Text that a spreadsheet would run as a formula gets the usual apostrophe in front."""
    return f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@")) else value


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """A whole CSV file. Without a byte-order mark, spreadsheets misread letters outside ASCII."""
    import csv

    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(csv_cell, row) for row in rows)
    return "\ufeff" * (not text.getvalue().isascii()) + text.getvalue()


def file_name(path: StrPath) -> str:
    """What messages call a file."""
    return "standard input" if path == "-" else printable(os.fspath(path))


@contextmanager
def atomic_write(path: StrPath) -> Iterator[BinaryIO]:
    """Write a file that replaces `path` only once it is whole and on disk. Missing folders are made."""
    try:
        given = Path(path).expanduser()
        if given.exists() and not given.is_file():
            # A rename would replace a device or a pipe instead of writing to it.
            with given.open("wb") as stream:
                yield stream
            return
        target = given.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        temporary = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.tmp")
        try:
            with temporary.open("xb") as file:
                if target.exists():
                    temporary.chmod(target.stat().st_mode & 0o777)
                yield file
                if not file.closed:
                    file.flush()
                    os.fsync(file.fileno())
            _replace(temporary, target)
        finally:
            with suppress(OSError):
                temporary.unlink()
    except OSError as error:
        raise InputError(f"Cannot write {file_name(path)}: {reason_of(error)}. Choose another path.") from error


def write_bytes(path: StrPath, data: bytes) -> None:
    with atomic_write(path) as file:
        file.write(data)


def _replace(source: Path, target: Path) -> None:
    """Windows refuses while another program has the target open, as a virus scanner or a viewer may for a moment."""
    for seconds in _RENAME_WAITS:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(seconds)
    source.replace(target)


def reason_of(error: Exception) -> str:
    reason = str(getattr(error, "strerror", None) or error).rstrip(".")
    return reason[:1].lower() + reason[1:]
