"""Hunspell's .dic files: a count, and then a stem a line with its affix flags."""

import codecs
import re
from contextlib import suppress
from pathlib import Path

from optimal.base.errors import InputError
from optimal.base.reading import encoding_of, read_bytes
from optimal.formats.words.sheet import CellGrid, Line

_FLAGGED = re.compile(r"[^\W\d][^\s/,;=+*]*/[^\s/]+(?:\s|$)")
_AFTER_STEM = re.compile(r"(?<!\\)/|\t| +(?:\w\w:|#|\[)")
_COUNT = re.compile(r"\d+(?:\s+#.*)?")


def _entries(lines: list[str]) -> list[tuple[int, str]]:
    """The numbered lines, less comments. These start with # or /, or are indented below entries that are not."""
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip()[:1] not in ("", "#", "/")]
    flush = [(number, line) for number, line in filled if not line[0].isspace()]
    return [(number, line.strip()) for number, line in (flush if len(flush) > 1 else filled)]


def looks_like_dictionary(sheet: CellGrid, text: str) -> bool:
    """Whether there is a count above words, or there are flags on a good share of the lines."""
    lines = [line for _, line in _entries(text[:20_000].split("\n"))]
    if len(lines) < 2 or "/" in sheet.alphabet.symbols:
        return False
    flagged = sum(bool(_FLAGGED.match(line)) for line in lines)
    if not _COUNT.fullmatch(lines[0]):
        return flagged > 1 and 3 * flagged >= len(lines)
    return bool(flagged) or sheet.name.lower().endswith(".dic") or all(map(str.isalpha, lines[1:]))


def read_hunspell_sheet(sheet: CellGrid, text: str) -> None:
    """Fill the sheet with the stems."""
    sheet.check_size(text.count("\n"), 0)
    entries = _entries(text.split("\n"))
    if _COUNT.fullmatch(entries[0][1]):
        sheet.say(f"skipped line {entries.pop(0)[0]}, as the count of a Hunspell dictionary.")
    sheet.typed = sheet.pooled = True
    sheet.rows = [Line(number, [_AFTER_STEM.split(line, 1)[0].strip()]) for number, line in entries]
    if "/" in text:
        sheet.say("read the stems of a Hunspell dictionary. Their flags are left out, so no affix is added.")


def recoded(data: bytes, path: str) -> bytes:
    """A dictionary's content in UTF-8, if the .aff file beside it names another encoding."""
    if path.lower().endswith(".dic") and encoding_of(data) == "cp1252":
        with suppress(InputError, LookupError, ValueError):
            declared = re.search(rb"(?m)^SET\s+(?:microsoft-)?([\w-]+)", read_bytes(Path(path).with_suffix(".aff")))
            if declared:
                return data.decode(codecs.lookup(declared[1].decode()).name).encode()
    return data
