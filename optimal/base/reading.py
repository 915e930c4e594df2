"""Read bytes and text as people save them."""

import codecs
import sys
from pathlib import Path

from optimal.base.errors import InputError
from optimal.base.files import StrPath, file_name, reason_of
from optimal.base.limits import MAX_FILE_BYTES
from optimal.base.outputs import note_input

# UTF-32 comes first: its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def check_size(size: int, name: str) -> None:
    """Refuse input that is past the size limit."""
    if size > MAX_FILE_BYTES:
        raise InputError(f"{name} is larger than the limit of {MAX_FILE_BYTES >> 20} MB. Use a smaller file.")


def read_bytes(path: StrPath) -> bytes:
    """The content of a file, or of standard input for "-", up to the size limit."""
    note_input(path)
    try:
        if path == "-":
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if sys.stdin else b""
        else:
            with Path(path).expanduser().open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"Cannot read {file_name(path)}: {reason_of(error)}. Check the path.") from error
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
