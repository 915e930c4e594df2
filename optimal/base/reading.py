"""Read bytes and text as people save them."""

import sys
from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path

from optimal.base.errors import InputError, notice
from optimal.base.files import StrPath, file_name, quote, reason_of
from optimal.base.limits import MAX_FILE_BYTES
from optimal.base.outputs import note_input

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_WINDOWS = ("cp874", "shift_jis", "cp932", "cp949", "gb18030", *(f"cp{page}" for page in range(1250, 1259)))

stated_encoding: ContextVar[str | None] = ContextVar("encoding", default=None)
"""What --encoding says of every file of this run."""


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


def decode(data: bytes, name: str, encoding: str | None = None, say: Callable[[str], object] = notice) -> str:
    """The text, with no byte-order marks and with \\n line ends. `say` is told of a code page that was guessed."""
    if not (encoding := encoding or stated_encoding.get()):
        import chardet

        found = chardet.detect(data, include_encodings=_UNICODE + _WINDOWS, max_bytes=MAX_FILE_BYTES)
        if (encoding := found["encoding"]) is None:
            raise InputError(f"{name} is not plain text. Save it as UTF-8 text, or name its --encoding.")
        if not (encoding.lower().startswith("utf") or data.isascii()):
            say(f"{name}: read as {encoding}, since it is not UTF-8. If its letters look wrong, use --encoding.")
    try:
        text = data.decode(encoding).rstrip("\0\x1a")
    except (LookupError, ValueError):
        raise InputError(f"{name} is not text in {quote(encoding)}. Name another --encoding, such as cp1252.") from None
    if "\0" in text:
        raise InputError(f"{name} holds a NUL byte, so it is not plain text. Save it as UTF-8 text.")
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: StrPath) -> str:
    """The text of a file, or of standard input for "-"."""
    return decode(read_bytes(path), file_name(path))
