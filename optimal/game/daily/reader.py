"""Past answers from a file as people keep them: a table, a diary, JSON or just words, with or without dates."""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, timedelta
from itertools import takewhile
from os import PathLike
from typing import Any, NamedTuple

from optimal.base.dates import MARK, ORDERS, DateOrder, Spelled, from_number, settle, spell_one, take_dates
from optimal.base.errors import InputError, notice
from optimal.base.files import StrPath, file_name, quote
from optimal.base.reading import read_text
from optimal.game.daily.answers import FIRST_DAY, LENGTH, PastAnswer, checked, valid_words

PastSource = StrPath | Iterable[str | tuple[date | str | None, str]] | Mapping[Any, str]
"""A file; or words, (date, word) pairs, or a mapping from dates to words."""

MAX_LINES, MAX_CHARACTERS = 50_000, 1_000_000
_WORD_HEADERS = ({"answer", "answers", "solution", "solutions"}, {"word", "words", "palavra", "palabra", "wort", "mot"})
_DATE_HEADERS = {"date", "dates", "day", "data", "datum", "fecha"}
_HEADERS = _DATE_HEADERS.union(*_WORD_HEADERS, {"wordle"})
# "#" also heads a column of numbers, and "#12" is a puzzle.
_COMMENT = re.compile(r'(?m)^"?sep=.*|^```.*|(?:^"?|[ \t])(?:#(?![\d,;|\t]| +(?:\d|date\b|\|))|//).*')
_NOISE = re.compile(
    r"\b(?:wordle|puzzle|answer|solution|word|no|day|was|is|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)"
    r"(?:day)?)\b|\b[\dx]/6\*?|\([^()]*\)"
)
_PUZZLE = re.compile(r"(?:wordle|puzzle) *(?:#|no\.?)? *(\d[,. ]\d{3}|\d{1,4})\b")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060")) | dict.fromkeys(map(ord, "\u00a0\u202f"), " ")


class _Entry(NamedTuple):
    """A line, in lower case and with MARK for each of its dates."""

    place: str
    cells: list[str]
    dates: list[Spelled]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


_Found = tuple[str, Spelled | None, object]
"""Where an answer stands, its date and its word."""


def read_past(source: PastSource, order: DateOrder | None = None) -> list[PastAnswer]:
    """The answers in a file, on standard input for "-", or in a Python collection."""
    if isinstance(source, str | PathLike):
        return parse_past(read_text(source), file_name(source), order)
    if not isinstance(source, Iterable):
        raise InputError(f"The past answers must be a file or a list of words, not {quote(source)}.")
    found: list[_Found] = []
    for item in source.items() if isinstance(source, Mapping) else source:
        day, word = item if isinstance(item, tuple | list) and len(item) == 2 else (None, item)
        if isinstance(day, str) and day.strip().lower() in valid_words() and str(word).lower() not in valid_words():
            day, word = word, day
        found.append(("", None if day is None else spell_one(day), word))
    return _settled(found, order)


def parse_past(text: str, name: str, order: DateOrder | None = None) -> list[PastAnswer]:
    """The answers in a file's text. `name` is what messages call it."""
    text = text.translate(_INVISIBLE).lower()
    if len(text) > MAX_CHARACTERS or text.count("\n") > MAX_LINES:
        raise InputError(f"{name} is past the limit of {MAX_LINES:,} lines or {MAX_CHARACTERS:,} characters. Cut it.")
    if re.match(r'(?:\s|(?:#|//|```).*\n)*+[\[{]\s*[\[{"\]]', text):
        entries = list(_json_entries(re.sub(r"(?m)^\s*(?:#|//|```).*|,(?=\s*[\]}])", "", text), name))
    else:
        entries = list(_text_entries(_COMMENT.sub("", text).split("\n"), name))
    header, entries = _under_header(entries)
    column = _word_column(header, entries, name)
    dated = next((place for place, cell in enumerate(header) if _DATE_HEADERS & set(_tokens(cell))), None)
    found = [answer for entry in entries for answer in _answers(entry, column, dated)]
    if not found:
        raise InputError(f"{name} holds no answers. Put a word on each line, with its date if you have it.")
    return _settled(found, order)


def _settled(found: list[_Found], order: DateOrder | None) -> list[PastAnswer]:
    days = iter(settle([(place, spelled) for place, spelled, _ in found if spelled], order))
    answers = []
    for place, spelled, word in found:
        try:
            answers.append(checked(next(days) if spelled else None, word))
        except InputError as error:
            raise InputError(f"{place}{error}") from None
    return answers


def _text_entries(lines: list[str], name: str) -> Iterator[_Entry]:
    for index, line in enumerate(lines):  # A spreadsheet's cell may hold several lines, in quotes.
        if line.count('"') % 2 and re.search(r'[,;\t]"[^"]*$', line):
            end = next((at for at in range(index + 1, min(index + 20, len(lines))) if lines[at].count('"') % 2), index)
            lines[index : end + 1] = [" ".join(lines[index : end + 1]), *[""] * (end - index)]
    marked = [(number, *take_dates(line)) for number, line in enumerate(lines, 1) if re.search(r"[^\W_]", line)]
    separator = max("\t;|,", key=lambda mark: sum(mark in line for _, line, _ in marked))
    for number, line, dates in marked:
        yield _Entry(f"{name}, line {number}: ", _cells(line, separator), dates)


def _cells(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator))
    except csv.Error:  # A cell that is longer than that module allows.
        return line.split(separator)


def _json_entries(text: str, name: str) -> Iterator[_Entry]:
    try:
        try:
            value = json.loads(text)
        except ValueError:
            value = [json.loads(line) for line in text.split("\n") if line.strip()]
    except (ValueError, RecursionError):
        raise InputError(f"{name} is JSON that is broken or cut short. Correct it.") from None
    if isinstance(value, dict):
        lists = [item for item in value.values() if isinstance(item, list)]
        single = any(str(value.get(key)) in valid_words() for key in _HEADERS)
        value = lists[0] if len(lists) == 1 else [value] if single else list(map(list, value.items()))
    if value and all(isinstance(item, dict) for item in value):
        keys = list(dict.fromkeys(key for item in value for key in item))
        yield _Entry(f"{name}: ", keys, [])
        value = [list(map(item.get, keys)) for item in value]
    for number, item in enumerate(value, 1):
        cells = ("" if cell is None else str(cell) for cell in (item if isinstance(item, list) else [item]))
        line, dates = take_dates("\t".join(cell[:200].replace("\t", " ").replace(MARK, "") for cell in cells))
        yield _Entry(f"{name}, item {number}: ", line.split("\t"), dates)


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
    for names in _WORD_HEADERS if len(header) > 1 else ():
        columns = [place for place, cell in enumerate(header) if names.intersection(_tokens(cell))]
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


def _dates(entry: _Entry, dated: int | None) -> list[Spelled]:
    """The entry's dates: in the column that is headed so, or anywhere, or from a serial or a puzzle's number."""
    cell = "" if dated is None else entry.cell(dated).strip()
    if MARK in cell:
        return [entry.dates["".join(entry.cells[:dated]).count(MARK)]]
    if entry.dates:
        return entry.dates
    if serials := [found for each in entry.cells if (found := from_number(each.strip()))]:
        return serials[:1]
    if number := _PUZZLE.search(" ".join(entry.cells)):
        day = FIRST_DAY + timedelta(int(re.sub(r"\D", "", number[1])))
        return [Spelled(number[0], dict.fromkeys(ORDERS, day))]
    if re.search(r"\w", cell) and cell not in ("n/a", "na", "null", "none", "unknown") and not cell.isdigit():
        raise InputError(f"{entry.place}{quote(cell)} is not a date with a day, a month and a year. Correct it.")
    return []
