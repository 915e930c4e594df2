"""Rows of text cells: what every file format is reduced to."""

from dataclasses import dataclass, field
from typing import NamedTuple

from optimal.base.errors import InputError
from optimal.base.files import quote
from optimal.base.limits import MAX_CELLS, MAX_WORDS
from optimal.game.alphabet import Alphabet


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
class CellGrid:
    """The rows of one file, and what the user should be told about how they were read."""

    name: str
    alphabet: Alphabet
    only: int | None
    """The length of the words to keep, if the others are to be skipped."""
    finds_symbols: bool
    """Symbols that most words hold become tiles."""
    rows: list[Line] = field(default_factory=list)
    header: list[str] | None = None
    unit: str = "line"
    """What messages call a row."""
    typed: bool = False
    """The format itself says where the header is and how numbers are written."""
    ragged: bool = False
    """The columns are separate arrays, so a row is not one record."""
    keyed: bool = False
    """The first column holds an object's keys, so no row is a header and the cells are no run of words."""
    pooled: bool = False
    """The words are picked from a dictionary or a corpus, where one word may have several entries."""
    separator: str | None = None
    notices: list[str] = field(default_factory=list)

    def say(self, message: str) -> None:
        self.notices.append(f"{self.name}: {message}".replace(" ....", " ..."))

    def error(self, message: str, row: Line | None = None) -> InputError:
        where = "" if row is None else f", {self.unit} {row.number}"
        return InputError(f"{self.name}{where}: {message}")

    def label(self, column: int) -> str:
        """A column as messages name it."""
        named = self.header is not None and column < len(self.header) and self.header[column]
        return f"column {column + 1}" + (f" ({quote(named)})" if named else "")

    def size(self, cell: str) -> int:
        """The cell's length as a word; 0 if it is not one."""
        word = self.alphabet.lower(cell)
        return 0 if self.alphabet.stranger(word) else len(self.alphabet.tiled(word))

    def height(self, column: int) -> int:
        return sum(bool(row.cell(column)) for row in self.rows)

    def flatten(self) -> None:
        """Give every cell a row of its own."""
        self.check_size(sum(len(row.filled) for row in self.rows), 0)
        self.rows = [Line(row.number, [cell]) for row in self.rows for cell in row.filled]
        self.header, self.ragged = None, False

    def check_size(self, rows: int, cells: int) -> None:
        """Refuse a sheet before it is built, if it would be past the limits."""
        if rows > MAX_WORDS + 100 or cells > MAX_CELLS:  # With room for titles.
            raise self.error(
                f"too long. The limits are {MAX_WORDS:,} words and {MAX_CELLS:,} cells. Use a shorter list."
            )


def counted(count: int, noun: str) -> str:
    """A count with its noun, singular or plural."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def some(items: list[str]) -> str:
    """The first few items, for a message."""
    return ", ".join(items[:5]) + (", ..." if len(items) > 5 else "")
