"""Find the words in a table: which rows are titles, which is the header, and which column to read.

Only rows above the first word are ever dropped, and each with a notice. Anything odd below is left for
the reader to refuse.
"""

from itertools import pairwise

from optimal.base.files import quote
from optimal.base.limits import MAX_COLUMNS
from optimal.base.tables import names
from optimal.base.tables.table import Line
from optimal.base.tables.text import body_sample, pieces
from optimal.formats.words.columns import (
    Column,
    WordTable,
    admit_symbols,
    choose_column,
    describe,
    find_column,
    no_column,
    numeric,
)
from optimal.game.letters import lower

_TOP = 30  # Titles and the header stand within this many rows.
_HEADERS_ONLY = names.WORDS - names.EVERYDAY


def find_words(table: WordTable) -> int:
    """Leave only data in `table.rows`, and return the column of words."""
    if table.reading.symbols is None:
        admit_symbols(table)
    if len(table.rows) == 1 and table.titled and _bare_header(table, table.rows[0]):
        table.rows = []
        return 0
    if table.ragged or len(table.used_columns()) > 1:
        if (start := _run_start(table)) is None:
            return _several_columns(table)
        _skip(table, start, "a title or header")
        if len(table.rows) > 1 and table.wanted is None:
            table.say("read every cell as a word. To read one column only, use --column.")
        table.flatten()
    if table.titled:
        _one_column(table)
    if table.wanted not in (None, "all") and find_column(table, str(table.wanted)) is None:
        table.say(f"has one column, so --column {quote(table.wanted)} does not apply to it.")
    return table.used_columns()[0]


def _bare_header(table: WordTable, row: Line) -> bool:
    """Whether a file's only row is a header, as in the export of an empty table."""
    cells = row.filled
    if len(cells) > 20 or any(map(numeric, cells)) or (len(cells) > 1 and len(set(map(table.size, cells))) == 1):
        return False
    return any(names.key(cell) in _HEADERS_ONLY for cell in cells)


def _run_start(table: WordTable) -> int | None:
    """If the cells are a run of words and not columns, the index of its first row."""
    rows = table.rows
    sample = [cell for row in body_sample(rows) for cell in row.filled[:50]]
    length = describe(table, sample).length
    whole = [all(table.size(cell) == length for cell in row.filled[:MAX_COLUMNS]) for row in rows[:_TOP]]
    if table.wanted == "all":
        return int(table.header is None and len(rows) > 1 and not whole[0] and _is_header(rows[0]))
    if table.header is not None or table.keyed or (table.wanted is not None and len(rows) > 1):
        return None
    mixed = len(set(map(numeric, sample))) > 1
    if len(rows) == 1:
        return None if mixed and len(sample) <= 3 else 0  # A few mixed cells are one record.
    if mixed or not length or sum(table.size(cell) == length for cell in sample) < 0.9 * len(sample):
        return None
    start = whole.index(True) if any(whole) else 0
    if len(rows) > start + 1 and all(len(row.filled) == 2 for row in rows[start:]):
        return None  # As likely to be two lists side by side.
    if table.separator != " " and any(len(row.filled) > 1 and _is_header(row) for row in rows[:start]):
        return None
    return start if all(_is_title(table, " ".join(row.filled), length) for row in rows[:start]) else 0


def _skip(table: WordTable, count: int, reason: str) -> None:
    for row in table.rows[:count]:
        table.say(f"skipped {table.unit} {row.number}, {quote(' '.join(row.filled))}, as {reason}.")
    table.rows = table.rows[count:]


def _is_title(table: WordTable, text: str, length: int) -> bool:
    """Whether a line that is not a word is a title, and not words with a mistake in one."""
    parts = pieces(text[:200])
    if names.mentions_words(text) or text.endswith(":") or not any(map(str.isalnum, text)):
        return True
    lettered = [part for part in parts if any(map(str.isalpha, part))]
    words = sum(table.size(part) == length for part in lettered)
    phrase = words < len(lettered) <= 4 and not (text.islower() or text.isupper())
    return len(parts) > 1 and bool(lettered) and (2 * words <= len(lettered) or phrase)


def _one_column(table: WordTable) -> None:
    table.rows = [row if len(row.cells) == 1 else Line(row.number, row.filled) for row in table.rows]
    sample = [piece for row in body_sample(table.rows) for piece in pieces(row.cells[0][:200])]
    length = table.reading.length or describe(table, sample).length
    for number, (text,) in table.rows[:-1][:_TOP]:
        if table.size(text) == length > 0:
            _first_word(table, number, text, sample)
            break
        if table.size(text) and _misfit_is_header(table, text, length, sample):
            table.header = [text]
        elif table.size(text) or not _is_title(table, text, length):
            break
        _skip(table, 1, "a title or header")
    if not all(row.cells[0].isalnum() for row in table.rows):
        table.rows = [Line(number, [word]) for number, (text,) in table.rows for word in _words_on(table, text, length)]


def _words_on(table: WordTable, text: str, length: int) -> list[str]:
    """The words of a line that holds several, or else the line."""
    parts = pieces(text)
    return parts if parts and not table.size(text) and all(table.size(part) == length for part in parts) else [text]


def _cases(cells: list[str]) -> set[tuple[bool, bool]]:
    return {(cell.islower(), cell.isupper()) for cell in cells}


def _is_wanted(table: WordTable, text: str) -> bool:
    return table.wanted is not None and not table.wanted.isdigit() and names.key(text) == names.key(table.wanted)


def _misfit_is_header(table: WordTable, text: str, length: int, sample: list[str]) -> bool:
    """Whether a word of another length, above a single column, is its header and no mistake."""
    unlike = _cases([text]).isdisjoint(_cases(sample)) and abs(table.size(text) - length) > 1
    return _is_wanted(table, text) or names.key(text) in names.WORDS or (unlike and not table.reading.length)


def _first_word(table: WordTable, number: int, text: str, sample: list[str]) -> None:
    """A word of the list's own length may be the header too. Where it could be either, say which it was taken for."""
    name, took = names.key(text), f"took {table.unit} {number}, {quote(text)}"
    stands_out = _cases([text]).isdisjoint(_cases(sample))
    spreadsheet = table.name.lower().endswith((".csv", ".tsv")) or table.unit == "row"
    top = [lower(row.cells[0]) for row in table.rows[:_TOP]]
    in_order = len(top) > 3 and all(first < second for first, second in pairwise(top))
    known = table.header is None and name in names.WORDS
    if _is_wanted(table, text) or (known and (stands_out or (not in_order and (spreadsheet or name in _HEADERS_ONLY)))):
        table.say(f"{took}, as a header. If it is one of the words, move it down.")
        table.header, table.rows = [text], table.rows[1:]
    elif known or (table.header is None and stands_out and len(_cases(sample)) == 1):
        table.say(f"{took}, as a word. If it is a header, put # before it.")


def _is_header(row: Line) -> bool:
    """Whether a row names a column in a way that we know."""
    return any(names.key(cell) in names.WORDS or names.names_weights(cell) for cell in row.filled[:MAX_COLUMNS])


def _several_columns(table: WordTable) -> int:
    used = table.used_columns()
    if len(used) > MAX_COLUMNS:
        raise table.error(f"more than {MAX_COLUMNS:,} columns. If every cell is a word, use --column all.")
    sample = body_sample(table.rows)
    columns = {column: describe(table, (row.cell(column) for row in sample)) for column in used}
    if table.header is None and not table.keyed:
        _take_header(table, columns)
    if table.wanted is None:
        return choose_column(table, columns)
    if (column := find_column(table, table.wanted)) is None:
        raise no_column(table, f"there is no column {quote(table.wanted)}")
    return column


def _take_header(table: WordTable, columns: dict[int, Column]) -> None:
    """Move the header, if there is one, out of the rows, and drop the titles above it."""
    numbers = [column for column, kind in columns.items() if kind.numeric]
    lengths = {column: kind.length for column, kind in columns.items() if kind.length}
    lengths = {column: length for column, length in lengths.items() if column not in numbers} or lengths
    header: int | None = None
    titles, longest = 0, max(lengths.values(), default=0)
    for index, row in enumerate(table.rows[:-1][:_TOP]):
        has_numbers = any(numeric(row.cell(column)) for column in numbers)
        if len(row.filled) == 1:
            text = row.filled[0]
            titles += titles == index and (names.key(text) in _HEADERS_ONLY or _is_title(table, text, longest))
        elif not has_numbers and (_is_header(row) or any(_is_wanted(table, cell) for cell in row.filled)):
            header = index
            break
        elif any(table.size(row.cell(column)) in (length, table.reading.length) for column, length in lengths.items()):
            break
        elif not has_numbers and header is None:
            header = index  # Unless a row with a known name follows.
    _skip(table, titles if header is None else header, "a title")
    if header is not None:
        table.header = table.rows[0].cells
        _skip(table, 1, "the header")
