"""Read text as people save it, write files that are never half there, and quote text safely."""

import codecs
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from optimal.game.errors import InputError
from optimal.game.limits import MAX_FILE_BYTES

StrPath = str | os.PathLike[str]

_RENAME_WAITS = (0.01, 0.05, 0.2, 0.5, 1.0, 1.0)
# UTF-32 comes first: its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def printable(text: str) -> str:
    """The text with control and invisible characters spelled as escapes, so that a terminal only shows it."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def quote(value: object) -> str:
    """A user's value for a message: printable, short and in quotes."""
    text = str(value)
    return f"'{printable(text[:40])}{'...' if len(text) > 40 else ''}'"


def csv_cell(value: object) -> object:
    """The value for a CSV file. Text that a spreadsheet would run as a formula gets the usual apostrophe in front."""
    return f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@")) else value


def file_name(path: StrPath) -> str:
    """What messages call a file."""
    return "standard input" if path == "-" else printable(os.fspath(path))


def check_size(size: int, name: str) -> None:
    """Refuse input that is past the size limit."""
    if size > MAX_FILE_BYTES:
        raise InputError(f"{name} is larger than the limit of {MAX_FILE_BYTES >> 20} MB. Use a smaller file.")


def read_bytes(path: StrPath) -> bytes:
    """The content of a file, or of standard input for "-", up to the size limit."""
    try:
        if path == "-":
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if sys.stdin else b""
        else:
            with Path(path).expanduser().open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"Cannot read {file_name(path)}: {_reason(error)}. Check the path.") from error
    check_size(len(data), file_name(path))
    return data


def encoding_of(data: bytes) -> str:
    """The encoding that the bytes are most likely in."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:4096]
    # UTF-16 with no mark: the high byte of every line end and Latin letter is zero.
    zero_beside_line_ends = max(head.count(b"\n\0"), head.count(b"\0\n"))
    if b"\0" in head.rstrip(b"\0") and 2 * zero_beside_line_ends >= head.count(b"\n"):
        return "utf-16-le" if head[1::2].count(0) >= head[::2].count(0) else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def decode(data: bytes, name: str = "The input") -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252, with no byte-order marks and with \\n line ends."""
    check_size(len(data), name)
    try:
        text = data.decode(encoding_of(data)).rstrip("\0\x1a")
    except UnicodeDecodeError as error:
        raise InputError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.") from error
    if "\0" in text:
        raise InputError(f"{name} holds a NUL byte, so it is not plain text. Save it as UTF-8 text.")
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: StrPath) -> str:
    """The text of a file, or of standard input for "-"."""
    return decode(read_bytes(path), file_name(path))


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
        raise InputError(f"Cannot write {file_name(path)}: {_reason(error)}. Choose another path.") from error


def _replace(source: Path, target: Path) -> None:
    """Windows refuses while another program has the target open, as a virus scanner or a viewer may for a moment."""
    for seconds in _RENAME_WAITS:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(seconds)
    source.replace(target)


def _reason(error: Exception) -> str:
    reason = str(getattr(error, "strerror", None) or error).rstrip(".")
    return reason[:1].lower() + reason[1:]
