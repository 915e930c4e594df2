"""Rows of text cells: what every file format is reduced to."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from optimal.base.errors import InputError
from optimal.base.files import T, quote, some
from optimal.base.limits import MAX_CELLS, MAX_WORDS
from optimal.base.tables.names import Role

_SPACES = " \t\n\u00a0\u202f\u3000\f\v"
_QUOTES = '"“”„«»'
_APOSTROPHES = "'`‘’‚"


class Line(NamedTuple):
    """A row that is not blank, and its number in the file."""

    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass
class Table:
    """The rows of one file, and what the user should be told about how they were read."""

    name: str
    role: Role = "answers"
    """What the list is for, which settles a choice among named sheets or columns."""
    wanted: str | None = None
    """The user's choice of column."""
    symbols: str = ""
    """Characters that are part of words, and so separate and quote nothing."""
    rows: list[Line] = field(default_factory=list)
    header: list[str] | None = None
    unit: str = "line"
    """What messages call a row."""
    separator: str | None = None
    titled: bool = True
    """Titles and a header may stand among the first rows."""
    ragged: bool = False
    """The columns are separate arrays, so a row is not one record."""
    keyed: bool = False
    """The first column holds an object's keys, so no row is a header and the cells are no run of words."""
    pooled: bool = False
    """The words are picked from a dictionary or a corpus, where one word may have several entries."""
    doubt: InputError | None = None
    """The error to raise if letters outside ASCII matter, since their encoding is not sure."""
    notices: list[str] = field(default_factory=list)

    def add(self, number: int, cells: list[str]) -> None:
        """Add a row, unless it is blank."""
        cells = [cell if cell.isalnum() else clean(cell, self.symbols) for cell in cells]
        if any(cells):
            self.rows.append(Line(number, cells))

    def say(self, message: str) -> None:
        self.notices.append(f"{self.name}: {message}")

    def error(self, message: str, number: int | None = None) -> InputError:
        where = "" if number is None else f", {self.unit} {number}"
        return InputError(f"{self.name}{where}: {message}")

    def heading(self, column: int) -> str:
        return self.header[column] if self.header and column < len(self.header) else ""

    def label(self, column: int) -> str:
        """A column as messages name it."""
        return f"column {column + 1}" + (f" ({quote(name)})" if (name := self.heading(column)) else "")

    def labels(self, columns: list[int]) -> str:
        return some(columns, self.label)

    def top(self, column: int) -> list[str]:
        """The column's values in the first rows."""
        return [cell for row in self.rows[:200] if (cell := row.cell(column))]

    def height(self, column: int) -> int:
        return sum(bool(row.cell(column)) for row in self.rows)

    def used_columns(self) -> list[int]:
        """The columns in which some row has a value."""
        return sorted({column for row in self.rows for column, cell in enumerate(row.cells) if cell})

    def columns_beside(self, column: int) -> list[int]:
        """The columns that describe this one's cells. Those of another array of records do not."""
        path = self.heading(column).rpartition(".")[0]
        others = [other for other in self.used_columns() if other != column]
        return [other for other in others if not self.ragged or self.heading(other).rpartition(".")[0] == path]

    def flatten(self) -> None:
        """Give every cell a row of its own."""
        self.check_size(sum(len(row.filled) for row in self.rows), 0)
        self.rows = [Line(row.number, [cell]) for row in self.rows for cell in row.filled]
        self.header, self.ragged = None, False

    def check_size(self, rows: int, cells: int) -> None:
        """Refuse a table before it is built, if it would be past the limits."""
        if rows > MAX_WORDS + 100 or cells > MAX_CELLS:  # With room for titles.
            raise self.error(
                f"too long. The limits are {MAX_WORDS:,} words and {MAX_CELLS:,} cells. Use a shorter list."
            )


def clean(cell: str, symbols: str = "") -> str:
    """A cell without the spaces and quotes around it. Apostrophes, and quotes among `symbols`, go only in pairs."""
    # Spreadsheets write ="01234" to keep a leading zero, and '=1+2 for text that is no formula.
    cell = cell[1:] if cell.startswith('="') else cell
    cell = cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) and not cell.endswith("'") else cell
    cell = cell.strip(_SPACES + (_QUOTES.translate(dict.fromkeys(map(ord, symbols))) if symbols else _QUOTES))
    paired = (cell[0] in _APOSTROPHES and cell[-1] in _APOSTROPHES) or cell[0] == cell[-1] == '"' if cell else False
    return cell[1:-1].strip(_SPACES) if paired and len(cell) > (3 if symbols else 1) else cell


def preferred(candidates: list[T], *clues: Callable[[T], object]) -> list[T]:
    """Those that pass each clue in turn. A clue that none of them passes is ignored."""
    for clue in clues:
        candidates = list(filter(clue, candidates)) or candidates
    return candidates
