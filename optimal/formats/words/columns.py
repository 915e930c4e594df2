"""What a table's columns hold, and which of them has the words. Where two are plausible, the user is asked."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from optimal.base.errors import InputError
from optimal.base.files import some
from optimal.base.limits import MAX_COLUMNS
from optimal.base.tables import names
from optimal.base.tables.table import Table, preferred
from optimal.game.alphabet import Alphabet, Letters
from optimal.game.symbols import usual_symbols

_EXPRESSION = re.compile(r"[^:]*?(?:[=*^×÷]|(?<=[\d)])\+)[^:]*")


class Reading(NamedTuple):
    """How to read the files. Each field is the command-line option of its name."""

    column: str | None = None
    guesses_column: str | None = None
    weights: str | None = None
    decimal_mark: str | None = None
    length: int | None = None
    """Of the words to keep. Every other entry is skipped."""
    letters: Letters = "nfc"
    symbols: str | None = None
    fold_accents: bool = False
    keep_letters: str | None = None
    tiles: str | None = None
    encoding: str | None = None

    @classmethod
    def of(cls, options: object) -> "Reading":
        """From a front end's options, which have these names."""
        return cls(*(getattr(options, name) for name in cls._fields))


@dataclass(kw_only=True)
class WordTable(Table):
    """A table, and what counts as a word in it."""

    reading: Reading
    alphabet: Alphabet

    def size(self, cell: str) -> int:
        """The cell's length as a word; 0 if it is not one."""
        word = self.alphabet.lower(cell)
        return 0 if self.alphabet.bad_character(word) else len(self.alphabet.tiled(word))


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


def describe(table: WordTable, cells: Iterable[str]) -> Column:
    filled = [cell for cell in cells if cell]
    sizes = Counter(size for size in map(table.size, filled) if size > 1)
    length, count = sizes.most_common(1)[0] if 2 * sizes.total() >= max(len(filled), 1) else (0, 0)
    if length and table.reading.length:
        length, count = table.reading.length if table.reading.length in sizes else length, sizes.total()
    share = 0.6 if table.ragged or table.reading.length else 0.8
    listlike = count >= share * len(filled) and 2 * len(set(filled)) > len(filled)
    return Column(length, 2 * sum(map(numeric, filled)) > len(filled), listlike)


def admit_symbols(table: WordTable) -> None:
    """Let the layout see a column of equations, or the like, as words."""
    known = table.alphabet
    for cells in filter(None, map(table.top, range(20))):
        if symbols := usual_symbols(cells[1:] if names.role(cells[0]) else cells):
            table.alphabet = known._replace(symbols=known.symbols + symbols)
            if describe(table, cells[len(cells) // 2 :]).listlike:
                known = table.alphabet
    table.alphabet = known


def counts_rows(table: WordTable, column: int) -> bool:
    """Whether the column goes up or down by one, as numbers of rows or puzzles do."""
    cells = table.top(column)[:50]
    if len(cells) < 3 or not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return False
    return {second - first for first, second in pairwise(map(int, cells))} in ({1}, {-1})


def _holds_labels(table: WordTable, column: int) -> bool:
    """Whether the cells are one word with a number after it, as in day01."""
    labels = [re.fullmatch(r"(\D+)\d+", cell) for cell in table.top(column)]
    return all(labels) and len({label[1] for label in labels if label}) == 1


def find_column(table: WordTable, wanted: str) -> int | None:
    """The column with this name or, failing that, this number. One part of a name such as data.words will do."""
    header = table.header or []
    keys = [names.key(cell) for cell in header]
    if names.key(wanted) in keys:
        return keys.index(names.key(wanted))
    if wanted.isascii() and wanted.isdigit() and len(wanted) < 9:
        return int(wanted) - 1 if 1 <= int(wanted) <= max(len(row.cells) for row in table.rows) else None
    partly = [column for column, cell in enumerate(header) if names.key(wanted) in map(names.key, cell.split("."))]
    return partly[0] if len(partly) == 1 else None


def no_column(table: WordTable, problem: str, fix: str = "") -> InputError:
    return table.error(f"{problem}. It has {table.labels(table.used_columns())}.{fix}")


def choose_column(table: WordTable, sampled: dict[int, Column]) -> int:
    """The column of words, by what the columns hold and then by what they are called."""
    role, length = table.role, table.reading.length
    headed = (column for column, name in enumerate(table.header or ()) if name)
    columns = sorted({*table.used_columns(), *headed})[:MAX_COLUMNS]
    roles = {column: names.role(table.heading(column)) for column in columns}
    named = {column for column in columns if names.key(table.heading(column).rpartition(".")[2]) in names.WORDS}
    # A short column has no cells in the sample, so judge it by its top.
    kinds = {column: describe(table, table.top(column)) for column in columns}
    kinds |= {column: kind for column, kind in sampled.items() if kind.length and not table.ragged}

    def holds_words(column: int) -> bool:
        weights = kinds[column].numeric and names.names_weights(table.heading(column))
        return column in named or (kinds[column].length > 0 and not weights and not counts_rows(table, column))

    if not (likely := list(filter(holds_words, columns))):
        raise no_column(table, "no column holds words", " Choose one with --column.")
    likely = preferred(
        likely,
        lambda column: column in named or not kinds[column].numeric,
        lambda column: column in named or not _holds_labels(table, column),
        lambda column: table.ragged and length and any(table.size(row.cell(column)) == length for row in table.rows),
    )
    lists = [column for column in likely if kinds[column].listlike]
    offered = {roles[column] for column in likely}
    if role not in offered and ("words" not in offered or (table.ragged and role != "answers")):
        # No name is the one wanted, so a list under a name that says nothing could be meant as well.
        lengths = {kinds[column].length for column in likely if roles[column]}
        if any(not roles[column] and kinds[column].length in lengths for column in lists):
            raise _question(table, [column for column in likely if roles[column] or column in lists])
    likely = preferred(likely, lambda c: roles[c] == role, lambda c: roles[c] == "words", named.__contains__, roles.get)
    if not table.ragged or max(likely, key=table.height) in lists:
        likely = preferred(likely, lists.__contains__)
    chosen, *rivals = likely
    if rivals:
        raise _question(table, likely)
    others = [column for column in lists if column != chosen and kinds[column].length == kinds[chosen].length]
    if others and role == "answers":
        passed_over = f"and not {table.labels(others)}, which --guesses can read"
        table.say(f"read the answers from {table.label(chosen)}, {passed_over}.")
    else:
        table.say(f"read the words from {table.label(chosen)}.")
    return chosen


def _question(table: WordTable, columns: list[int]) -> InputError:
    option = "--guesses-column" if table.role == "guesses" else "--column"
    labels = some(columns, lambda column: table.label(column) + f" with {table.height(column):,}" * table.ragged)
    return table.error(
        f"the words could be in {labels}. Choose one by name or number, as in {option} {columns[0] + 1}, "
        f"or read every cell with {option} all."
    )
