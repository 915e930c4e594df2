"""Read bytes and text as people save them."""

import re
import sys
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from pathlib import Path

from optimal.base.errors import InputError, notice
from optimal.base.files import StrPath, file_name, quote, reason_of
from optimal.base.limits import MAX_FILE_BYTES
from optimal.base.outputs import note_input

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_WINDOWS = (*(f"cp{page}" for page in (1252, 1250, 1251, *range(1253, 1259), 874, 932, 949)), "gb18030")
_CLEAR_LEAD = 1.5  # How much higher than the next a code page must score to be taken.

stated_encoding: ContextVar[str | None] = ContextVar("encoding", default=None)
"""What --encoding says of every file of this run."""


class AmbiguousEncodingError(InputError):
    """Two code pages fit. A reader to which letters outside ASCII do not matter may go on in the `likelier`."""

    def __init__(self, message: str, likelier: str = "") -> None:
        super().__init__(message)
        self.likelier = likelier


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


def is_parquet(data: bytes) -> bool:
    """PAR1 could be a word, but in Parquet a header follows it, never a letter or a separator."""
    return data[:5] in (b"PAR1\x15", b"PAR1\0", b"PAR1")


def decode(data: bytes, name: str, encoding: str | None = None, say: Callable[[str], object] = notice) -> str:
    """The text, with \\n line ends, and without byte-order marks or the fence that a chat or a README puts around it.

    `say` is told of a code page that was guessed.
    """
    if not (encoding := encoding or stated_encoding.get()):
        import chardet

        found = chardet.detect(data, include_encodings=_UNICODE + _WINDOWS, max_bytes=MAX_FILE_BYTES)
        if (encoding := found["encoding"]) is None:
            raise InputError(f"{name} is not plain text. Save it as UTF-8 text, or name its --encoding.")
        if not (encoding.lower().startswith("utf") or data.isascii()):
            encoding = _code_page(data, name)
            say(f"{name}: read as {encoding}, since it is not UTF-8. If its letters look wrong, use --encoding.")
    try:
        text = data.decode(encoding).rstrip("\0\x1a")
    except (LookupError, ValueError):
        raise InputError(f"{name} is not text in {quote(encoding)}. Name another --encoding, such as cp1252.") from None
    if "\0" in text:
        raise InputError(f"{name} holds a NUL byte, so it is not plain text. Save it as UTF-8 text.")
    return re.sub(r"(?m)^```\w*$", "", text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n"))


def _code_page(data: bytes, name: str) -> str:
    """chardet's models are of prose, and mistake a list in capitals. So each page is scored on its lower-case text."""
    import chardet

    scores = {page: 0.0 for page in _WINDOWS if "\ufffd" not in data.decode(page, "replace")}
    for page in scores:
        lowered = data.decode(page).lower().encode(page, "ignore")
        found = chardet.detect(lowered, include_encodings=[page], no_match_encoding=None, max_bytes=MAX_FILE_BYTES)
        scores[page] = found["confidence"]
    best, *others = sorted(scores, key=lambda page: -scores[page]) or ["utf-8"]
    for rival in (page for page in others if _CLEAR_LEAD * scores[page] >= scores[best]):
        words = (re.findall(r"[^\0-@]+", data.decode(page)) for page in (best, rival))
        if unlike := next(((ours, theirs) for ours, theirs in zip(*words, strict=False) if ours != theirs), None):
            readings = f"{best}, with {quote(unlike[0])}, or {rival}, with {quote(unlike[1])}"
            raise AmbiguousEncodingError(f"{name} could be {readings}. Name its --encoding, or save it as UTF-8.", best)
    return best


def lines_of(text: str) -> Iterator[str]:
    """Each line with its end, one at a time."""
    return (line[0] for line in re.finditer(r".*\n|.+", text))


def read_text(path: StrPath) -> str:
    """The text of a file, or of standard input for "-"."""
    return decode(read_bytes(path), file_name(path))
