"""Past answers from a file as people keep them: a table in any format, a diary or just words, with or without dates."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, timedelta
from itertools import takewhile
from os import PathLike
from typing import Any, NamedTuple

from optimal.base.dates import MARK, ORDERS, DateOrder, WrittenDate, from_number, one_date, take_dates, to_days
from optimal.base.errors import InputError, notice
from optimal.base.files import StrPath, file_name, quote
from optimal.base.reading import read_bytes
from optimal.base.tables import names
from optimal.base.tables.reader import read_table
from optimal.base.tables.table import Line, Table
from optimal.game.daily.answers import FIRST_DAY, LENGTH, PastAnswer, checked, valid_words

PastSource = StrPath | Iterable[str | tuple[date | str | None, str]] | Mapping[Any, str]
"""A file; or words, (date, word) pairs, or a mapping from dates to words."""

MAX_ROWS, MAX_BYTES = 50_000, 4 * 2**20
_WORD_HEADERS = names.ANSWERS, names.WORDS - names.GUESSES - names.ANSWERS - {"opener", "openers"}
_HEADERS = names.DATES.union(*_WORD_HEADERS, {"wordle"})
_NOISE = re.compile(
    r"\b(?:wordle|puzzle|answer|solution|word|no|day|was|is|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)"
    r"(?:day)?)\b|\b[\dx]/6\*?|\([^()]*\)"
)
_NUMBER = r"(\d[,.'’ ]\d{3}|\d{1,4})\b"
_PUZZLE, _HASHED = re.compile(rf"(?:wordle|puzzle) *(?:#|no\.?)? *{_NUMBER}"), re.compile(rf"#{_NUMBER}")
_NO_DATE = ("", "n/a", "na", "null", "none", "unknown")


class _Entry(NamedTuple):
    """A line, in lower case and with MARK for each of its dates."""

    place: str
    cells: list[str]
    dates: list[WrittenDate]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


_Found = tuple[str, WrittenDate | None, object]
"""Where an answer stands, its date and its word."""


def read_past(source: PastSource, order: DateOrder | None = None) -> list[PastAnswer]:
    """The answers in a file, on standard input for "-", or in a Python collection."""
    if isinstance(source, str | PathLike):
        return parse_past(read_bytes(source), file_name(source), order)
    if not isinstance(source, Iterable):
        raise InputError(f"The past answers must be a file or a list of words, not {quote(source)}.")
    found: list[_Found] = []
    for item in source.items() if isinstance(source, Mapping) else source:
        day, word = item if isinstance(item, tuple | list) and len(item) == 2 else (None, item)
        if isinstance(day, str) and _is_word(day.strip()) and not _is_word(str(word)):
            day, word = word, day
        found.append(("", None if day is None else one_date(day), word))
    return _checked(found, order)


def parse_past(data: bytes, name: str, order: DateOrder | None = None) -> list[PastAnswer]:
    """The answers in a file's content. `name` is what messages call it."""
    table = Table(name, "exclude")
    if len(data) <= MAX_BYTES:
        read_table(table, data)
    if len(data) > MAX_BYTES or len(table.rows) > MAX_ROWS:
        raise InputError(f"{name} is past the limit of {MAX_ROWS:,} lines or {MAX_BYTES >> 20} MB. Cut it.")
    if table.ragged:
        _keep_one_list(table)
    for message in table.notices:
        notice(message)
    header, entries = [names.key(cell.rpartition(".")[2]) for cell in table.header or ()], list(_entries(table))
    if table.header is None and not table.keyed:
        header, entries = _under_header(entries)
    column = _word_column(header, entries, name)
    dated = next((place for place, cell in enumerate(header) if names.DATES & set(_tokens(cell))), None)
    entries = _dated_by_puzzle(_dated_by_serial(entries, header, dated, name), name)
    found = [answer for entry in entries for answer in _answers(entry, column, dated)]
    if not found:
        raise InputError(f"{name} holds no answers. Put a word on each line, with its date if you have it.")
    return _checked(found, order)


def _checked(found: list[_Found], order: DateOrder | None) -> list[PastAnswer]:
    days = iter(to_days([(place, written) for place, written, _ in found if written], order))
    answers = []
    for place, written, word in found:
        try:
            answers.append(checked(next(days) if written else None, word))
        except InputError as error:
            raise InputError(f"{place}{error}") from None
    return answers


def _entries(table: Table) -> Iterator[_Entry]:
    """Each row's dates are taken out before its cells count, since a date may hold the separator."""
    separator = table.separator or "\t"
    for number, cells in table.rows:
        line = separator.join(cell.replace(separator, " ") for cell in cells)
        line, dates = take_dates(re.sub(f"[{MARK}\u00a0\u202f\n]", " ", line).lower())
        if dates or re.search(r"[^\W_]", line):
            place = f"{table.name}, {table.unit} {number}: "
            yield _Entry(place, [line] if separator in " :" else line.split(separator), dates)


def _keep_one_list(table: Table) -> None:
    """Of several arrays, keep the one of answers, with those that have a cell for each of its own."""
    columns = [column for column in table.used_columns() if any(_is_word(row.cell(column)) for row in table.rows)]
    for role in "exclude", "answers", "words":
        columns = [column for column in columns if names.role(table.heading(column)) == role] or columns
    if len(columns) > 1:
        raise table.error(f"the answers could be in {table.labels(columns)}. Call one 'answers', or save it by itself.")
    for column in columns:
        of_records, height = "." in table.heading(column), table.height(column)
        kept = [other for other in table.columns_beside(column) if of_records or table.height(other) == height]
        skipped = table.labels([other for other in table.used_columns() if other not in (column, *kept)])
        table.say(f"read the answers from {table.label(column)}" + f", and skipped {skipped}" * bool(skipped) + ".")
        table.rows = [Line(row.number, [row.cell(each) for each in (column, *kept)]) for row in table.rows]
        table.header = ["answer", *(table.heading(other).replace("answer", "") for other in kept)]


def _is_word(cell: str) -> bool:
    return cell.lower() in valid_words()


def _tokens(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text)


def _words(text: str) -> list[str]:
    """What is left of a cell without its dates, numbers, scores and remarks in brackets."""
    return _tokens(_NOISE.sub(" ", text))


def _under_header(entries: list[_Entry]) -> tuple[list[str], list[_Entry]]:
    """The header's cells, if there is one, and the entries that are neither it nor a title above it."""
    top = list(takewhile(lambda entry: not _is_answer(entry), entries[:10]))
    headers = [index for index in range(min(len(top) + 1, len(entries))) if _is_header(entries[index:])]
    titles = entries[: headers[-1]] if headers else list(takewhile(_is_title, top))
    for entry in titles:
        notice(f"{entry.place}skipped as a title.")
    header = entries[headers[-1]].cells if headers else []
    return header, [entry for entry in entries[len(titles) :] if entry.cells != header]


def _is_answer(entry: _Entry) -> bool:
    return any(words and valid_words().issuperset(words) for words in map(_words, entry.cells))


def _is_header(entries: list[_Entry]) -> bool:
    """Whether the first of these is. WORDS and DATES are valid words too, so alone they are one only above a table."""
    first, below = entries[0], entries[1:2]
    named = {word for cell in map(_tokens, first.cells) if len(cell) <= 3 for word in cell} & _HEADERS
    if first.dates or re.search(r"\d", "".join(first.cells)):
        return False
    return bool(named - valid_words() or (named and len(first.cells) <= 2 and below and _is_answer(below[0])))


def _is_title(entry: _Entry) -> bool:
    text = " ".join(entry.cells)
    if entry.dates:
        return "answers" in text or all(abs(len(word) - LENGTH) > 1 for word in _words(text))
    return bool(re.search(r"wordle(?!\W*\d)", text)) or any(abs(len(word) - LENGTH) > 1 for word in _words(text))


def _word_column(header: list[str], entries: list[_Entry], name: str) -> int | None:
    """The column of the answers. None if they may stand anywhere on a line."""
    for known in _WORD_HEADERS if len(header) > 1 else ():
        columns = [place for place, cell in enumerate(header) if known.intersection(_tokens(cell))]
        columns = [place for place in columns if any(_words(entry.cell(place)) for entry in entries)]
        if len(columns) == 1:
            return columns[0]
    if not any(len(entry.dates) == 1 and len(_words(" ".join(entry.cells))) > 1 for entry in entries):
        return None
    counts = Counter(
        place
        for entry in entries
        for place, words in enumerate(map(_words, entry.cells))
        if len(words) == 1 and words[0] in valid_words()
    ).most_common(2)
    if len(counts) == 2 and counts[1][1] >= 0.8 * counts[0][1]:
        first, second = sorted(place + 1 for place, _ in counts)
        raise InputError(f"{name} has words in columns {first} and {second}. Put the header 'answer' over one.")
    return counts[0][0] if counts else None


def _dated_by_serial(entries: list[_Entry], header: list[str], dated: int | None, name: str) -> list[_Entry]:
    """Take a spreadsheet's serial numbers, or Unix times, for dates.

    They look like any count. So where no header says "date", their whole column must be days of the game.
    """
    undated = [entry for entry in entries if not entry.dates]
    columns = {place for entry in undated for place, cell in enumerate(entry.cells) if from_number(cell.strip())}
    for column in sorted(columns):
        heading = header[column] if column < len(header) else ""
        serials = [from_number(entry.cell(column).strip()) for entry in entries]
        if not names.DATES.intersection(_tokens(heading)):
            if dated is not None or names.names_weights(heading):
                continue
            if not all(_could_be_a_day(entry.cell(column).strip()) for entry in entries):
                notice(f"{name}: ignored the numbers in column {column + 1}. If they are dates, head it 'date'.")
                continue
            notice(f"{name}: read the numbers in column {column + 1} as dates. If they are not, head it 'count'.")
        return list(map(_with_date, entries, serials))
    return entries


def _could_be_a_day(cell: str) -> bool:
    if serial := from_number(cell):
        return FIRST_DAY <= serial.readings["ymd"] <= date.today() + timedelta(366)
    return MARK in cell or cell in _NO_DATE


def _dated_by_puzzle(entries: list[_Entry], name: str) -> list[_Entry]:
    """Take Wordle 1,820 or #1820 for that puzzle's day. But from #1 on, the numbers only count the lines."""

    def days(pattern: re.Pattern[str]) -> list[WrittenDate | None]:
        numbers = (None if entry.dates else pattern.search(" ".join(entry.cells)) for entry in entries)
        return [_puzzle_day(number[1]) if number else None for number in numbers]

    entries = list(map(_with_date, entries, days(_PUZZLE)))
    hashed = days(_HASHED)
    if min((day.readings["ymd"] for day in hashed if day), default=None) == FIRST_DAY + timedelta(1):
        notice(f"{name}: ignored the numbers from #1 on. If they are the puzzles', write them as Wordle #1.")
        return entries
    return list(map(_with_date, entries, hashed))


def _puzzle_day(number: str) -> WrittenDate:
    return WrittenDate(number, dict.fromkeys(ORDERS, FIRST_DAY + timedelta(int(re.sub(r"\D", "", number)))))


def _with_date(entry: _Entry, day: WrittenDate | None) -> _Entry:
    return entry._replace(dates=[day]) if day and not entry.dates else entry


def _answers(entry: _Entry, column: int | None, dated: int | None) -> list[_Found]:
    text = " ".join(entry.cells)
    words = _words(text if column is None else entry.cell(column))
    dates = _dates(entry, dated)
    if len(dates) == 1 and len(fitting := [word for word in words if len(word) == LENGTH]) == 1:
        words = fitting  # The rest is a remark.
    if not words:
        notice(f"{entry.place}skipped, as it has no answer.")
        return []
    if dates and len(dates) != len(words):
        raise InputError(f"{entry.place}cannot tell which word goes with which date. Keep one of each on a line.")
    if not dates and (partial := re.search(r"\b(?![\dx]/6(?!\d|/))\d\d?[/.-]\d\d?\b", text)) and dated is None:
        raise InputError(f"{entry.place}{quote(partial[0])} is not a whole date. Write it as 2026-06-30.")
    return [(entry.place, dates[index] if dates else None, word) for index, word in enumerate(words)]


def _dates(entry: _Entry, dated: int | None) -> list[WrittenDate]:
    """The entry's dates: in the column that is headed so, or else anywhere."""
    cell = "" if dated is None else entry.cell(dated).strip()
    if MARK in cell:
        return [entry.dates["".join(entry.cells[:dated]).count(MARK)]]
    if entry.dates:
        return entry.dates
    if re.search(r"\w", cell) and cell not in _NO_DATE and not cell.isdigit():
        raise InputError(f"{entry.place}{quote(cell)} is not a date with a day, a month and a year. Correct it.")
    return []
