"""From bytes to a checked list of words, with a notice for all that was skipped, merged or assumed."""

from dataclasses import dataclass

from optimal.base.errors import InputError, notice
from optimal.base.files import StrPath, file_name, printable, quote
from optimal.base.reading import read_bytes
from optimal.base.tables.names import Role
from optimal.formats.words.entries import read_words
from optimal.formats.words.formats import read_sheet
from optimal.formats.words.layout import find_words
from optimal.formats.words.sheet import CellGrid, counted, some
from optimal.formats.words.weighting import find_weights, raise_zeros, read_weights, skip_total
from optimal.game.alphabet import Alphabet

_PLAIN = Alphabet()


@dataclass(frozen=True)
class WordList:
    """Distinct lower-case words of one length, in the file's order and with their accents."""

    words: tuple[str, ...]
    weights: dict[str, int | float] | None
    notices: tuple[str, ...]
    alphabet: Alphabet
    """The one asked for, with what the words showed: their symbols, and whether I is the capital of ı."""


def read_list(path: StrPath, *, column: str | None = None, weights: str | None = None) -> WordList:
    """The list in a file, or on standard input for "-". See `parse_list`."""
    return parse_list(read_bytes(path), file_name(path), column=column, weights=weights)


def parse_list(
    data: bytes,
    name: str,
    *,
    column: str | None = None,
    weights: str | None = None,
    decimal_mark: str | None = None,
    role: Role = "answers",
    only: int | None = None,
    length: int | None = None,
    alphabet: Alphabet = _PLAIN,
    find_symbols: bool = True,
    quiet: bool = False,
) -> WordList:
    """The list in a file's content, whatever its format. `name` is what messages call it.

    `column` and `weights` choose columns by name or number; only answers have weights. An entry that is not a word
    of `only` letters is skipped, while one that is not of `length` is an error. Notices are logged unless `quiet`.
    """
    sheet = CellGrid(printable(name), alphabet, only, find_symbols)
    read_sheet(sheet, data)
    if sheet.rows:
        place = find_words(sheet, column, role)
        _skip_wordless(sheet, place)
    if not sheet.rows:
        raise InputError(f"{sheet.name} holds no words. Put one word on each line.")
    weighted = find_weights(sheet, place, weights) if role == "answers" else None
    if weighted is not None:
        skip_total(sheet, place, weighted, decimal_mark)
    words = read_words(sheet, place, alphabet, length)
    numbers = None if weighted is None else read_weights(sheet, place, weighted, decimal_mark)
    merged = _merge(sheet, words, numbers)
    by_word = None if numbers is None else raise_zeros(sheet, merged)
    if not quiet:
        for message in sheet.notices:
            notice(message)
    return WordList(tuple(merged), by_word, tuple(sheet.notices), sheet.alphabet)


def _skip_wordless(sheet: CellGrid, column: int) -> None:
    if all(row.cell(column) for row in sheet.rows):
        return
    last = max((row.number for row in sheet.rows if row.cell(column)), default=0)
    # Below the end of a short array there is only the rest of a longer one.
    empty = [str(row.number) for row in sheet.rows if not row.cell(column) and not (sheet.ragged and row.number > last)]
    if empty:
        sheet.say(f"skipped {counted(len(empty), sheet.unit)} with nothing in {sheet.label(column)}: {some(empty)}.")
    sheet.rows = [row for row in sheet.rows if row.cell(column)]


def _merge(sheet: CellGrid, words: list[str], numbers: list[int | float] | None) -> dict[str, int | float]:
    """Each distinct word and its weight."""
    first: dict[str, int] = {}
    merged: dict[str, int | float] = {}
    repeated, added = [], False
    for index, word in enumerate(words):
        earlier = first.setdefault(word, index)
        if earlier == index:
            merged[word] = 1 if numbers is None else numbers[index]
            continue
        if numbers is not None and sheet.pooled:
            merged[word], added = float(f"{merged[word] + numbers[index]:.15g}"), True
        elif numbers is not None and numbers[earlier] != numbers[index]:
            raise sheet.error(
                f"{quote(word)} has the weight {numbers[index]}, but {numbers[earlier]} in "
                f"{sheet.unit} {sheet.rows[earlier].number}. Keep one of the two.",
                sheet.rows[index],
            )
        repeated.append(f"{word} ({sheet.unit} {sheet.rows[index].number})")
    if repeated:
        sheet.say(f"merged {counted(len(repeated), 'duplicate')}{', adding the weights' * added}: {some(repeated)}.")
    return merged
