"""What a sheet's columns hold, and which of them has the words. Where two are plausible, the user is asked."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import NamedTuple

from optimal.base.errors import InputError
from optimal.base.limits import MAX_COLUMNS
from optimal.base.tables import names
from optimal.formats.words.sheet import CellGrid, some
from optimal.game.symbols import usual_symbols

_EXPRESSION = re.compile(r"[^:]*?(?:[=*^×÷]|(?<=[\d)])\+)[^:]*")


class Column(NamedTuple):
    """What most of a column's cells are like."""

    length: int  # The usual length of its words; 0 if it does not hold words.
    numeric: bool  # Numbers or dates.
    listlike: bool  # Words that do not keep repeating, of one length unless the user picks the length.


def numeric(cell: str) -> bool:
    """Whether the cell is a number or a date, and not an equation or a word with a digit in it."""
    if cell.isalnum():
        return cell[0].isdigit() and cell.lower().replace("e", "", 1).isdigit()
    return any(map(str.isdigit, cell)) and not _EXPRESSION.fullmatch(cell[:40])


def describe(sheet: CellGrid, cells: Iterable[str]) -> Column:
    filled = [cell for cell in cells if cell]
    sizes = Counter(size for size in map(sheet.size, filled) if size > 1)
    length, count = sizes.most_common(1)[0] if 2 * sizes.total() >= max(len(filled), 1) else (0, 0)
    if length and sheet.only:
        length, count = sheet.only if sheet.only in sizes else length, sizes.total()
    listlike = count >= (0.6 if sheet.ragged or sheet.only else 0.8) * len(filled) and 2 * len(set(filled)) > len(
        filled
    )
    return Column(length, 2 * sum(map(numeric, filled)) > len(filled), listlike)


def admit_symbols(sheet: CellGrid) -> None:
    """Let the layout see a column of equations, or the like, as words."""
    top, known = sheet.rows[:200], sheet.alphabet
    for column in range(min(max(len(row.cells) for row in top), 20)):
        cells = [cell for row in top if (cell := row.cell(column))]
        if symbols := usual_symbols(cells[1:] if cells and names.role(cells[0]) else cells):
            sheet.alphabet = known._replace(symbols=known.symbols + symbols)
            if describe(sheet, cells[len(cells) // 2 :]).listlike:
                known = sheet.alphabet
    sheet.alphabet = known


def counts_rows(sheet: CellGrid, column: int) -> bool:
    """Whether the column goes up or down by one, as numbers of rows or puzzles do."""
    cells = [cell for row in sheet.rows[:50] if (cell := row.cell(column))]
    if len(cells) < 3 or not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return False
    return {second - first for first, second in pairwise(map(int, cells))} in ({1}, {-1})


def _holds_labels(sheet: CellGrid, column: int) -> bool:
    """Whether the cells are one word with a number after it, as in day01."""
    labels = [re.fullmatch(r"(\D+)\d+", cell) for row in sheet.rows[:50] if (cell := row.cell(column))]
    return all(labels) and len({label[1] for label in labels if label}) == 1


def find_column(sheet: CellGrid, wanted: str) -> int | None:
    """The column with this name or, failing that, this number. One part of a name such as data.words will do."""
    header = sheet.header or []
    keys = [names.key(cell) for cell in header]
    if names.key(wanted) in keys:
        return keys.index(names.key(wanted))
    if wanted.isascii() and wanted.isdigit() and len(wanted) < 9:
        return int(wanted) - 1 if 1 <= int(wanted) <= max(len(row.cells) for row in sheet.rows) else None
    partly = [column for column, cell in enumerate(header) if names.key(wanted) in map(names.key, cell.split("."))]
    return partly[0] if len(partly) == 1 else None


def used_columns(sheet: CellGrid) -> list[int]:
    """The columns in which some row has a value."""
    return sorted({column for row in sheet.rows for column, cell in enumerate(row.cells) if cell})


def column_choices(sheet: CellGrid) -> str:
    """The columns, for a message."""
    return some([sheet.label(column) for column in used_columns(sheet)])


def choose_column(sheet: CellGrid, sampled: dict[int, Column], role: names.Role) -> int:
    """The column of words, by what the columns hold and then by what they are called."""
    header = dict(enumerate(sheet.header or ()))
    likely = sorted({*used_columns(sheet), *(column for column, name in header.items() if name)})[:MAX_COLUMNS]
    roles = {column: names.role(header.get(column, "")) for column in likely}
    named = {column for column in likely if names.key(header.get(column, "").rpartition(".")[2]) in names.WORDS}
    # A short column has no cells in the sample, so judge it by its top.
    top = {column: describe(sheet, (row.cell(column) for row in sheet.rows[:200])) for column in likely}
    kinds = top | {column: kind for column, kind in sampled.items() if kind.length and not sheet.ragged}

    def holds_words(column: int) -> bool:
        weights = kinds[column].numeric and names.names_weights(header.get(column, ""))
        return column in named or (kinds[column].length > 0 and not weights and not counts_rows(sheet, column))

    def narrow(*clues: Callable[[int], object]) -> None:
        for clue in clues:
            likely[:] = list(filter(clue, likely)) or likely

    if not any(map(holds_words, likely)):
        raise sheet.error(f"no column holds words. It has {column_choices(sheet)}. Choose one with --column.")
    narrow(holds_words, lambda column: column in named or not kinds[column].numeric)
    narrow(lambda column: column in named or not _holds_labels(sheet, column))
    if sheet.ragged and sheet.only:
        narrow(lambda column: any(sheet.size(row.cell(column)) == sheet.only for row in sheet.rows))
    lists = [column for column in likely if kinds[column].listlike]
    if role not in map(roles.get, likely) and _unplaced(sheet, {c: (roles[c], kinds[c]) for c in likely}, role):
        raise _question(sheet, [column for column in likely if roles[column] or column in lists], role)
    narrow(lambda column: roles[column] == role, lambda column: roles[column] == "words", named.__contains__, roles.get)
    if not sheet.ragged or max(likely, key=sheet.height) in lists:
        narrow(lists.__contains__)
    if len(likely) > 1:
        raise _question(sheet, likely, role)
    message = f"read the words from {sheet.label(likely[0])}"
    others = [sheet.label(c) for c in lists if c != likely[0] and kinds[c].length == kinds[likely[0]].length]
    if others and role == "answers":
        message = f"read the answers from {sheet.label(likely[0])}, and not {some(others)}, which --guesses can read"
    sheet.say(f"{message}.")
    return likely[0]


def _unplaced(sheet: CellGrid, columns: dict[int, tuple[str | None, Column]], role: names.Role) -> bool:
    """Whether a list under a name that says nothing could be meant, beside one whose name is not the one wanted."""
    roles = {found for found, _ in columns.values()}
    lengths = {kind.length for found, kind in columns.values() if found}
    if "words" in roles and not (sheet.ragged and role != "answers"):
        return False
    return any(not found and kind.listlike and kind.length in lengths for found, kind in columns.values())


def _question(sheet: CellGrid, columns: list[int], role: names.Role) -> InputError:
    option = "--guesses-column" if role == "guesses" else "--column"
    labels = [sheet.label(column) for column in columns[:6]]
    if sheet.ragged:
        labels = [f"{label} with {sheet.height(column):,}" for label, column in zip(labels, columns, strict=False)]
    return sheet.error(
        f"the words could be in {some(labels)}. Choose one by name or number, as in {option} {columns[0] + 1}, "
        f"or read every cell with {option} all."
    )
