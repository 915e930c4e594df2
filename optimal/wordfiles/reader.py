"""From bytes to a checked list of words, with a notice for all that was skipped, merged or assumed."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from typing import Literal

from optimal.game.alphabet import Alphabet
from optimal.game.errors import InputError, notice
from optimal.game.files import (
    StrPath,
    check_size,
    decode,
    encoding_of,
    file_name,
    printable,
    quote,
    read_bytes,
)
from optimal.game.letters import looks_turkish, lower
from optimal.game.limits import MAX_LENGTH, MAX_WORDS, MIN_LENGTH
from optimal.wordfiles import names
from optimal.wordfiles.layout import find_words
from optimal.wordfiles.sheet import Line, Sheet, counted, some
from optimal.wordfiles.text import read_text_sheet
from optimal.wordfiles.typed import json_start, read_json_sheet, read_parquet_sheet
from optimal.wordfiles.weighting import find_weights, read_weights

Role = Literal["answers", "guesses", "exclude"]

_OTHER_FORMATS = {
    b"PK\x03\x04": "a workbook, a document or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"\x1f\x8b": "a gzip archive",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
}


@dataclass(frozen=True)
class WordList:
    """Distinct lower-case NFC words of one length, in the file's order and with their accents."""

    words: tuple[str, ...]
    weights: dict[str, int | float] | None
    notices: tuple[str, ...]
    turkish: bool
    """Whether I was read as the capital of ı."""


def read_list(path: StrPath, *, column: str | None = None, weights: str | None = None) -> WordList:
    """The list in a file, or on standard input for "-". See `parse_list`."""
    return parse_list(read_bytes(path), file_name(path), column=column, weights=weights)


def parse_list(
    data: bytes,
    name: str,
    *,
    column: str | None = None,
    weights: str | None = None,
    role: Role = "answers",
    length: int | None = None,
    turkish: bool = False,
    quiet: bool = False,
) -> WordList:
    """The list in text, CSV, JSON or Parquet content. `name` is what messages call it.

    `column` and `weights` choose columns by name or number; only answers have weights. `length` and
    `turkish` carry over what the game's other lists have settled. Notices are logged unless `quiet`.
    """
    sheet = _sheet(data, printable(name))
    if sheet.rows:
        place = find_words(sheet, column, names.GUESSES if role == "guesses" else names.ANSWERS)
        _skip_wordless(sheet, place)
    if not sheet.rows:
        raise InputError(f"{sheet.name} holds no words. Put one word on each line.")
    numbers = None
    if role == "answers" and (weighted := find_weights(sheet, place, weights)) is not None:
        numbers = read_weights(sheet, place, weighted)
        _skip_total(sheet, place, numbers)
    text = "\n".join(row.cells[place].replace("\n", " ") for row in sheet.rows)
    turkish = turkish or looks_turkish(text)
    if turkish and "I" in text:
        sheet.say("read I as the capital of ı, as in Turkish.")
    words = lower(text, turkish=turkish).split("\n")
    _check(sheet, words, length)
    first = _merge(sheet, words, numbers)
    if not quiet:
        for message in sheet.notices:
            notice(message)
    by_word = None if numbers is None else {word: numbers[index] for word, index in first.items()}
    return WordList(tuple(first), by_word, tuple(sheet.notices), turkish)


def _sheet(data: bytes, name: str) -> Sheet:
    check_size(len(data), name)
    sheet = Sheet(name)
    for magic, kind in _OTHER_FORMATS.items():
        if data.startswith(magic):
            raise InputError(f"{name} is {kind}. Save the words as CSV or plain text.")
    if data.startswith(b"PAR1\x15") or (data.startswith(b"PAR1") and b"\0" in data):
        read_parquet_sheet(sheet, data)
        return sheet
    text = decode(data, name)
    if encoding_of(data) == "cp1252":
        sheet.say("read as Windows-1252, since it is not UTF-8.")
    if "```" in text:  # The fence around a list that was copied from a chat or a README.
        text = re.sub(r"(?m)^```\w*$", "", text)
    if (start := json_start(text)) is not None:
        read_json_sheet(sheet, text, start)
    else:
        read_text_sheet(sheet, text)
    return sheet


def _skip_wordless(sheet: Sheet, column: int) -> None:
    empty = [str(row.number) for row in sheet.rows if not row.cell(column)]
    if empty:
        sheet.say(f"skipped {counted(len(empty), sheet.unit)} with nothing in {sheet.label(column)}: {some(empty)}.")
        sheet.rows = [row for row in sheet.rows if row.cell(column)]


def _skip_total(sheet: Sheet, column: int, numbers: list[int | float]) -> None:
    """Drop a spreadsheet's last row if it only adds up the others: TOTAL is a five-letter word."""
    last = sheet.rows[-1]
    if names.key(last.cell(column)) in ("total", "sum") and math.isclose(numbers[-1], sum(numbers[:-1])):
        sheet.say(f"skipped {sheet.unit} {last.number}, {quote(last.cell(column))}, as the sum of the weights.")
        del sheet.rows[-1], numbers[-1]


def _check(sheet: Sheet, words: list[str], length: int | None) -> None:
    if len(words) > MAX_WORDS:
        raise sheet.error(f"{len(words):,} words, but the limit is {MAX_WORDS:,}. Use a shorter list.")
    sizes = Counter(map(len, words))
    usual = length or sizes.most_common(1)[0][0]
    if sizes.keys() == {usual} and MIN_LENGTH <= usual <= MAX_LENGTH and "".join(words).isalnum():
        return
    for row, word in zip(sheet.rows, words, strict=True):
        if problem := Alphabet().problem(word, usual, "the words of this game" if length else "the other words"):
            raise sheet.error(f"{problem}. {_fix(sheet, row, word)}", row)


def _fix(sheet: Sheet, row: Line, word: str) -> str:
    if "\ufffd" in word or "?" in word:
        return "If a letter was lost when the file was saved, save the original as UTF-8."
    if row is sheet.rows[0] and len(sheet.rows) > 1 and not (sheet.typed or sheet.header):
        return "Correct it or, if it is a title, put # before it."
    return "Correct or remove it."


def _merge(sheet: Sheet, words: list[str], numbers: list[int | float] | None) -> dict[str, int]:
    """Each distinct word, and the index of the row that first has it."""
    first: dict[str, int] = {}
    repeated = []
    for index, word in enumerate(words):
        earlier = first.setdefault(word, index)
        if earlier == index:
            continue
        if numbers is not None and numbers[earlier] != numbers[index]:
            raise sheet.error(
                f"{quote(word)} has the weight {numbers[index]}, but {numbers[earlier]} in "
                f"{sheet.unit} {sheet.rows[earlier].number}. Keep one of the two.",
                sheet.rows[index],
            )
        repeated.append(f"{word} ({sheet.unit} {sheet.rows[index].number})")
    if repeated:
        sheet.say(f"merged {counted(len(repeated), 'duplicate')}: {some(repeated)}.")
    return first
