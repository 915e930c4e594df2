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
    column_choices,
    describe,
    find_column,
    numeric,
)
from optimal.game.letters import lower

_TOP = 30  # Titles and the header stand within this many rows.


def _case(cell: str) -> tuple[bool, bool]:
    return cell.islower(), cell.isupper()


def find_words(table: WordTable) -> int:
    """Leave only data in `table.rows`, and return the column of words."""
    wanted = table.wanted
    if table.reading.symbols is None:
        admit_symbols(table)
    if len(table.rows) == 1 and table.titled and _bare_header(table, table.rows[0]):
        table.rows = []
        return 0
    if table.ragged or len(table.used_columns()) > 1:
        start = _run_start(table, wanted)
        if start is None:
            return _several_columns(table, wanted)
        _skip(table, start, "a title or header")
        if len(table.rows) > 1 and wanted is None:
            table.say("read every cell as a word. To read one column only, use --column.")
        table.flatten()
    if table.titled:
        _one_column(table, wanted)
    if wanted not in (None, "all") and find_column(table, str(wanted)) is None:
        table.say(f"has one column, so --column {quote(wanted)} does not apply to it.")
    return table.used_columns()[0]


def _bare_header(table: WordTable, row: Line) -> bool:
    """Whether a file's only row is a header, as in the export of an empty table."""
    cells = row.filled
    if len(cells) > 20 or any(map(numeric, cells)) or (len(cells) > 1 and len(set(map(table.size, cells))) == 1):
        return False
    return any(names.key(cell) in names.WORDS - names.EVERYDAY for cell in cells)


def _run_start(table: WordTable, wanted: str | None) -> int | None:
    """If the cells are a run of words and not columns, the index of its first row."""
    rows = table.rows
    if wanted == "all":
        return int(table.header is None and len(rows) > 1 and _is_header(rows[0], None))
    if table.header is not None or table.keyed or (wanted is not None and len(rows) > 1):
        return None
    sample = [cell for row in body_sample(rows) for cell in row.filled[:50]]
    mixed = len(set(map(numeric, sample))) > 1
    if len(rows) == 1:
        return None if mixed and len(sample) <= 3 else 0  # A few mixed cells are one record.
    length = describe(table, sample).length
    if mixed or not length or sum(table.size(cell) == length for cell in sample) < 0.9 * len(sample):
        return None
    whole = (all(table.size(cell) == length for cell in row.filled) for row in rows[:_TOP])
    start = next((index for index, found in enumerate(whole) if found), 0)
    if len(rows) > start + 1 and all(len(row.filled) == 2 for row in rows[start:]):
        return None  # As likely to be two lists side by side.
    if table.separator != " " and any(len(row.filled) > 1 and _is_header(row, None) for row in rows[:start]):
        return None
    return start if all(_is_title(table, " ".join(row.filled), length) for row in rows[:start]) else 0


def _skip(table: WordTable, count: int, reason: str) -> None:
    for row in table.rows[:count]:
        table.say(f"skipped {table.unit} {row.number}, {quote(' '.join(row.filled))}, as {reason}.")
    table.rows = table.rows[count:]


def _is_title(table: WordTable, text: str, length: int) -> bool:
    """Whether a line that is not a word is a title, and not a word with a mistake in it."""
    parts = pieces(text[:200])
    if names.mentions_words(text) or text.endswith(":") or not any(map(str.isalnum, text)):
        return True
    lettered = [part for part in parts if any(map(str.isalpha, part))]
    words = sum(table.size(part) == length for part in lettered)
    return len(parts) > 1 and bool(lettered) and (2 * words <= len(lettered) or words < len(lettered) <= 4)


def _one_column(table: WordTable, wanted: str | None) -> None:
    table.rows = [row if len(row.cells) == 1 else Line(row.number, row.filled) for row in table.rows]
    sample = [piece for row in body_sample(table.rows) for piece in pieces(row.cells[0][:200])]
    length = table.reading.length or describe(table, sample).length
    for _ in range(min(_TOP, len(table.rows) - 1)):
        text = table.rows[0].cells[0]
        if table.size(text):
            if not _lone_header(table, text, length, wanted, {_case(cell) for cell in sample}):
                break
            if table.size(text) == length:
                table.say(
                    f"took {table.unit} {table.rows[0].number}, {quote(text)}, as a header. "
                    "If it is one of the words, move it down."
                )
                table.header, table.rows = [text], table.rows[1:]
                break
            table.header = [text]
        elif not _is_title(table, text, length):
            break
        _skip(table, 1, "a title or header")
    if not all(row.cells[0].isalnum() for row in table.rows):
        table.rows = [line for row in table.rows for line in _spread(table, row, length)]


def _spread(table: WordTable, row: Line, length: int) -> list[Line]:
    """A row for each word of a line that holds several."""
    parts = pieces(row.cells[0])
    if parts and not table.size(row.cells[0]) and all(table.size(part) == length for part in parts):
        return [Line(row.number, [part]) for part in parts]
    return [row]


def _lone_header(table: WordTable, text: str, length: int, wanted: str | None, cases: set[tuple[bool, bool]]) -> bool:
    """Whether the word at the top of a single column is its header."""
    name = names.key(text)
    if wanted is not None and name == names.key(wanted) and not name.isdigit():
        return True
    stands_out = _case(text) not in cases
    spreadsheet = table.name.lower().endswith((".csv", ".tsv")) or table.unit == "row"
    if table.size(text) != length:
        return name in names.WORDS or (stands_out and not table.reading.length and abs(table.size(text) - length) > 1)
    if table.header is not None:
        return False
    if name in names.WORDS:
        top = [lower(row.cells[0]) for row in table.rows[:_TOP]]
        in_order = len(top) > 3 and all(first < second for first, second in pairwise(top))
        if stands_out or (not in_order and (spreadsheet or name not in names.EVERYDAY)):
            return True
    elif not (stands_out and len(cases) == 1):
        return False
    table.say(
        f"took {table.unit} {table.rows[0].number}, {quote(text)}, as a word. If it is a header, put # before it."
    )
    return False


def _is_header(row: Line, wanted: str | None) -> bool:
    """Whether a row names a column in a way that we know."""
    known = names.WORDS if wanted is None or wanted.isdigit() else names.WORDS | {names.key(wanted)}
    return any(names.key(cell) in known or names.names_weights(cell) for cell in row.filled[:MAX_COLUMNS])


def _several_columns(table: WordTable, wanted: str | None) -> int:
    used = table.used_columns()
    if len(used) > MAX_COLUMNS:
        raise table.error(f"more than {MAX_COLUMNS:,} columns. If every cell is a word, use --column all.")
    sample = body_sample(table.rows)
    columns = {column: describe(table, (row.cell(column) for row in sample)) for column in used}
    if table.header is None and not table.keyed:
        _take_header(table, columns, wanted)
    if wanted is None:
        return choose_column(table, columns)
    column = find_column(table, wanted)
    if column is None:
        raise table.error(f"there is no column {quote(wanted)}. It has {column_choices(table)}.")
    return column


def _take_header(table: WordTable, columns: dict[int, Column], wanted: str | None) -> None:
    """Move the header, if there is one, out of the rows, and drop the titles above it."""
    numbers = [column for column, kind in columns.items() if kind.numeric]
    lengths = {column: kind.length for column, kind in columns.items() if kind.length}
    lengths = {column: length for column, length in lengths.items() if column not in numbers} or lengths
    header: int | None = None
    titles = 0
    for index, row in enumerate(table.rows[: min(_TOP, len(table.rows) - 1)]):
        has_numbers = any(numeric(row.cell(column)) for column in numbers)
        has_word = any(
            table.size(row.cell(column)) in (length, table.reading.length) for column, length in lengths.items()
        )
        if len(row.filled) == 1:
            text = row.filled[0]
            named = names.key(text) in names.WORDS - names.EVERYDAY
            if titles == index and (named or _is_title(table, text, max(lengths.values(), default=0))):
                titles += 1
        elif not has_numbers and _is_header(row, wanted):
            header = index
            break
        elif has_word:
            break
        elif not has_numbers and header is None:
            header = index  # Unless a row with a known name follows.
    _skip(table, titles if header is None else header, "a title")
    if header is not None:
        table.header = table.rows[0].cells
        _skip(table, 1, "the header")
