"""Plain and separated text as a table: comments, separators and quotes."""

import csv
import re
from collections.abc import Iterable, Iterator

from optimal.base.files import T, counted
from optimal.base.limits import MAX_FILE_BYTES
from optimal.base.tables.table import Table, clean

_SEPARATORS = "\t;|,:"
_INVISIBLE = "\u00ad\u200b\u200e\u200f\u2060"
# "#" is also a usual name for a column of row numbers, and "#12" or "Wordle # 12" a usual cell.
# A comment that went through a spreadsheet has a quote in front.
_COMMENT = re.compile(r'(?i)(?:^|(?<=[ \t])(?<!wordle )(?<!puzzle ))(?:#(?![,;|\t]|\d| +\|)|//)|^#\d+$|^"# ')
_RULE = re.compile(r"[-=_*+|: ]+")
_QUOTED = re.compile(r'"[^"]*"')
_DIGIT_COMMA = re.compile(r"(?<=\d)[,:](?=\d)")


def body_sample(rows: list[T]) -> list[T]:
    """Rows that are surely data: the second half, since titles and headers stand at the top."""
    half = rows[len(rows) // 2 :]
    return half[:: len(half) // 200 + 1]


def pieces(cell: str) -> list[str]:
    """The parts of a cell that holds several words."""
    return [piece for piece in map(clean, re.split(r"[\s,;|]+", cell)) if piece]


def read_lines(table: Table, text: str) -> None:
    """Fill the table from decoded text."""
    # Counted on the raw text first, so that a refusal costs no memory. A word may have blank lines after it.
    table.check_size(text.count("\n") // 3, sum(map(text.count, _SEPARATORS + " \n")))
    for character in _INVISIBLE:
        text = text.replace(character, "")
    lines = text.splitlines()
    table.check_size(len(lines) - lines.count(""), 0)
    if lines and (declared := re.fullmatch(r'"?sep=([^"\w])"?\W*', lines[0])):
        table.separator, lines[0] = declared[1], ""
    _blank_comments(table, lines)
    table.separator = table.separator or _separator([line for line in lines if line.strip(' \t",;')], table.symbols)
    longest = max(lines, key=len, default="")
    table.check_size(longest.count(table.separator or " "), 0)
    for number, cells in _split(lines, table.separator):
        table.add(number, cells)


def _blank_comments(table: Table, lines: list[str]) -> None:
    """Empty the comments and ruled lines in place, so that lines keep their numbers."""
    comments = rules = 0
    for index, line in enumerate(lines):
        if line.isalnum() or (table.symbols and all(each.isalnum() or each in table.symbols for each in line)):
            continue
        if _RULE.fullmatch(line) and len(set(line).intersection("-=_*")) < 2:
            lines[index] = ""
            rules += bool(line.strip())
        elif (match := _COMMENT.search(line)) and line.count('"', 0, match.start()) % 2 == 0:
            lines[index] = line[: match.start()]
            comments += 1
    if rules:
        table.say(f"skipped {counted(rules, 'ruled line')}.")
    if comments:
        table.say(f"skipped {counted(comments, 'comment')}.")


def _separator(lines: list[str], symbols: str) -> str | None:
    """The separator that most data lines have: " " for runs of white space, None for a word a line."""
    sample = [_QUOTED.sub("q", line).strip(" ") for line in body_sample(lines)]
    if not any("\t" in line.strip() for line in [*lines[:1], *sample]):
        sample = [line.strip() for line in sample]  # These tabs only indent or pad.

    def usual(found: Iterable[bool]) -> bool:
        return 2 * sum(found) > len(sample)

    spaced = usual(len(line.split(maxsplit=1)) > 1 for line in sample)
    if spaced and not any("," in _DIGIT_COMMA.sub("", line) for line in [*lines[:1], *sample]):
        sample = [_DIGIT_COMMA.sub("", line) for line in sample]  # As in "crane 1,5".
    for separator in _SEPARATORS:
        if separator not in symbols and usual(separator in line for line in sample):
            return separator
    return " " if spaced else None


def _split(lines: list[str], separator: str | None) -> Iterable[tuple[int, list[str]]]:
    if separator is None:
        return enumerate(([line] for line in lines), 1)
    if separator == " ":
        return enumerate(map(str.split, lines), 1)
    try:
        return list(separated((line.rstrip(" ") + "\n" for line in lines), separator))
    except QuoteError:
        # A stray quote must not swallow the lines below it, so let quotes group nothing.
        return enumerate((line.split(separator) for line in lines), 1)


def separated(lines: Iterable[str], separator: str, first: int = 1) -> Iterator[tuple[int, list[str]]]:
    """The cells of each row of CSV, and the number of the line on which it starts."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))  # A cell may hold a whole transcript.
    reader, number = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), first
    try:
        for cells in reader:
            yield number, cells
            number = first + reader.line_num
    except csv.Error as error:
        raise QuoteError(f"line {number}: {error}. Check the quotes.") from None


class QuoteError(Exception):
    """A quote is never closed, or has text after it."""
