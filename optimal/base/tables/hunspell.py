"""Hunspell's .dic files: a count, and then a stem a line with its affix flags."""

import re
from contextlib import suppress
from pathlib import Path

from optimal.base.errors import InputError
from optimal.base.reading import read_bytes
from optimal.base.tables.table import Line, Table

_FLAGGED = re.compile(r"[^\W\d][^\s/,;=+*]*/(?!\d+[-.]\d)[^\s/]+(?:\s|$)")
_AFTER_STEM = re.compile(r"(?<!\\)/|\t| +(?:\w\w:|#|\[)")
_COUNT = re.compile(r"\d+(?:\s+#.*)?")


def _entries(lines: list[str]) -> list[tuple[int, str]]:
    """The numbered lines, less comments. These start with # or /, or are indented below entries that are not."""
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip()[:1] not in ("", "#", "/")]
    flush = [(number, line) for number, line in filled if not line[0].isspace()]
    return [(number, line.strip()) for number, line in (flush if len(flush) > 1 else filled)]


def looks_like_dictionary(table: Table, text: str) -> bool:
    """Whether there is a count above words, or there are flags on a good share of the lines."""
    lines = [line for _, line in _entries(text[:20_000].split("\n"))]
    if len(lines) < 2 or "/" in table.symbols:
        return False
    flagged = sum(bool(_FLAGGED.match(line)) for line in lines)
    if not _COUNT.fullmatch(lines[0]):
        return flagged > 1 and 3 * flagged >= len(lines)
    return bool(flagged) or table.name.lower().endswith(".dic") or all(map(str.isalpha, lines[1:]))


def read_stems(table: Table, text: str) -> None:
    """Fill the table with the stems."""
    table.check_size(text.count("\n"), 0)
    entries = _entries(text.split("\n"))
    if _COUNT.fullmatch(entries[0][1]):
        table.say(f"skipped line {entries.pop(0)[0]}, as the count of a Hunspell dictionary.")
    table.titled, table.pooled = False, True
    table.rows = [Line(number, [_AFTER_STEM.split(line, 1)[0].strip()]) for number, line in entries]
    if "/" in text:
        table.say("read the stems of a Hunspell dictionary. Their flags are left out, so no affix is added.")


def declared_encoding(path: str) -> str | None:
    """The encoding that the .aff file beside a dictionary names."""
    if path.lower().endswith(".dic"):
        with suppress(InputError):
            if found := re.search(rb"(?m)^SET\s+(?:microsoft-)?([\w-]+)", read_bytes(Path(path).with_suffix(".aff"))):
                return found[1].decode().removesuffix("-2533")  # Python calls TIS620-2533 only TIS620.
    return None
