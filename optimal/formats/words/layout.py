"""Find the words in a sheet: which rows are titles, which is the header, and which column to read.

Only rows above the first word are ever dropped, and each with a notice. Anything odd below is left for
the reader to refuse.
"""

from itertools import pairwise

from optimal.base.files import quote
from optimal.base.limits import MAX_COLUMNS
from optimal.base.tables import names
from optimal.formats.words.columns import (
    Column,
    admit_symbols,
    choose_column,
    column_choices,
    describe,
    find_column,
    numeric,
    used_columns,
)
from optimal.formats.words.sheet import CellGrid, Line
from optimal.formats.words.text import body_sample, pieces
from optimal.game.letters import lower

_TOP = 30  # Titles and the header stand within this many rows.


def _case(cell: str) -> tuple[bool, bool]:
    return cell.islower(), cell.isupper()


def find_words(sheet: CellGrid, wanted: str | None, role: names.Role) -> int:
    """Leave only data in `sheet.rows`, and return the column of words.

    `wanted` is the user's choice of column. `role` settles a tie between named columns.
    """
    if sheet.finds_symbols:
        admit_symbols(sheet)
    if len(sheet.rows) == 1 and not sheet.typed and _bare_header(sheet, sheet.rows[0]):
        sheet.rows = []
        return 0
    if sheet.ragged or len(used_columns(sheet)) > 1:
        start = _run_start(sheet, wanted)
        if start is None:
            return _several_columns(sheet, wanted, role)
        _skip(sheet, start, "a title or header")
        if len(sheet.rows) > 1 and wanted is None:
            sheet.say("read every cell as a word. To read one column only, use --column.")
        sheet.flatten()
    if not sheet.typed:
        _one_column(sheet, wanted)
    if wanted not in (None, "all") and find_column(sheet, str(wanted)) is None:
        sheet.say(f"has one column, so --column {quote(wanted)} does not apply to it.")
    return used_columns(sheet)[0]


def _bare_header(sheet: CellGrid, row: Line) -> bool:
    """Whether a file's only row is a header, as in the export of an empty sheet."""
    cells = row.filled
    if len(cells) > 20 or any(map(numeric, cells)) or (len(cells) > 1 and len(set(map(sheet.size, cells))) == 1):
        return False
    return any(names.key(cell) in names.WORDS - names.EVERYDAY for cell in cells)


def _run_start(sheet: CellGrid, wanted: str | None) -> int | None:
    """If the cells are a run of words and not columns, the index of its first row."""
    rows = sheet.rows
    if wanted == "all":
        return int(sheet.header is None and len(rows) > 1 and _is_header(rows[0], None))
    if sheet.header is not None or sheet.keyed or (wanted is not None and len(rows) > 1):
        return None
    sample = [cell for row in body_sample(rows) for cell in row.filled[:50]]
    mixed = len(set(map(numeric, sample))) > 1
    if len(rows) == 1:
        return None if mixed and len(sample) <= 3 else 0  # A few mixed cells are one record.
    length = describe(sheet, sample).length
    if mixed or not length or sum(sheet.size(cell) == length for cell in sample) < 0.9 * len(sample):
        return None
    whole = (all(sheet.size(cell) == length for cell in row.filled) for row in rows[:_TOP])
    start = next((index for index, found in enumerate(whole) if found), 0)
    if len(rows) > start + 1 and all(len(row.filled) == 2 for row in rows[start:]):
        return None  # As likely to be two lists side by side.
    if sheet.separator != " " and any(len(row.filled) > 1 and _is_header(row, None) for row in rows[:start]):
        return None
    return start if all(_is_title(sheet, " ".join(row.filled), length) for row in rows[:start]) else 0


def _skip(sheet: CellGrid, count: int, reason: str) -> None:
    for row in sheet.rows[:count]:
        sheet.say(f"skipped {sheet.unit} {row.number}, {quote(' '.join(row.filled))}, as {reason}.")
    sheet.rows = sheet.rows[count:]


def _is_title(sheet: CellGrid, text: str, length: int) -> bool:
    """Whether a line that is not a word is a title, and not a word with a mistake in it."""
    parts = pieces(text[:200])
    if names.mentions_words(text) or text.endswith(":") or not any(map(str.isalnum, text)):
        return True
    lettered = [part for part in parts if any(map(str.isalpha, part))]
    words = sum(sheet.size(part) == length for part in lettered)
    return len(parts) > 1 and bool(lettered) and (2 * words <= len(lettered) or words < len(lettered) <= 4)


def _one_column(sheet: CellGrid, wanted: str | None) -> None:
    sheet.rows = [row if len(row.cells) == 1 else Line(row.number, row.filled) for row in sheet.rows]
    sample = [piece for row in body_sample(sheet.rows) for piece in pieces(row.cells[0][:200])]
    length = sheet.only or describe(sheet, sample).length
    for _ in range(min(_TOP, len(sheet.rows) - 1)):
        text = sheet.rows[0].cells[0]
        if sheet.size(text):
            if not _lone_header(sheet, text, length, wanted, {_case(cell) for cell in sample}):
                break
            if sheet.size(text) == length:
                sheet.say(
                    f"took {sheet.unit} {sheet.rows[0].number}, {quote(text)}, as a header. "
                    "If it is one of the words, move it down."
                )
                sheet.header, sheet.rows = [text], sheet.rows[1:]
                break
            sheet.header = [text]
        elif not _is_title(sheet, text, length):
            break
        _skip(sheet, 1, "a title or header")
    if not all(row.cells[0].isalnum() for row in sheet.rows):
        sheet.rows = [line for row in sheet.rows for line in _spread(sheet, row, length)]


def _spread(sheet: CellGrid, row: Line, length: int) -> list[Line]:
    """A row for each word of a line that holds several."""
    parts = pieces(row.cells[0])
    if parts and not sheet.size(row.cells[0]) and all(sheet.size(part) == length for part in parts):
        return [Line(row.number, [part]) for part in parts]
    return [row]


def _lone_header(sheet: CellGrid, text: str, length: int, wanted: str | None, cases: set[tuple[bool, bool]]) -> bool:
    """Whether the word at the top of a single column is its header."""
    name = names.key(text)
    if wanted is not None and name == names.key(wanted) and not name.isdigit():
        return True
    stands_out = _case(text) not in cases
    spreadsheet = sheet.name.lower().endswith((".csv", ".tsv"))
    if sheet.size(text) != length:
        return name in names.WORDS or (stands_out and not sheet.only and abs(sheet.size(text) - length) > 1)
    if sheet.header is not None:
        return False
    if name in names.WORDS:
        top = [lower(row.cells[0]) for row in sheet.rows[:_TOP]]
        in_order = len(top) > 3 and all(first < second for first, second in pairwise(top))
        if stands_out or (not in_order and (spreadsheet or name not in names.EVERYDAY)):
            return True
    elif not (stands_out and len(cases) == 1):
        return False
    sheet.say(f"took line {sheet.rows[0].number}, {quote(text)}, as a word. If it is a header, put # before it.")
    return False


def _is_header(row: Line, wanted: str | None) -> bool:
    """Whether a row names a column in a way that we know."""
    known = names.WORDS if wanted is None or wanted.isdigit() else names.WORDS | {names.key(wanted)}
    return any(names.key(cell) in known or names.names_weights(cell) for cell in row.filled[:MAX_COLUMNS])


def _several_columns(sheet: CellGrid, wanted: str | None, role: names.Role) -> int:
    used = used_columns(sheet)
    if len(used) > MAX_COLUMNS:
        raise sheet.error(f"more than {MAX_COLUMNS:,} columns. If every cell is a word, use --column all.")
    sample = body_sample(sheet.rows)
    columns = {column: describe(sheet, (row.cell(column) for row in sample)) for column in used}
    if sheet.header is None and not sheet.keyed:
        _take_header(sheet, columns, wanted)
    if wanted is None:
        return choose_column(sheet, columns, role)
    column = find_column(sheet, wanted)
    if column is None:
        raise sheet.error(f"there is no column {quote(wanted)}. It has {column_choices(sheet)}.")
    return column


def _take_header(sheet: CellGrid, columns: dict[int, Column], wanted: str | None) -> None:
    """Move the header, if there is one, out of the rows, and drop the titles above it."""
    numbers = [column for column, kind in columns.items() if kind.numeric]
    lengths = {column: kind.length for column, kind in columns.items() if kind.length}
    lengths = {column: length for column, length in lengths.items() if column not in numbers} or lengths
    header: int | None = None
    titles = 0
    for index, row in enumerate(sheet.rows[: min(_TOP, len(sheet.rows) - 1)]):
        has_numbers = any(numeric(row.cell(column)) for column in numbers)
        has_word = any(sheet.size(row.cell(column)) in (length, sheet.only) for column, length in lengths.items())
        if len(row.filled) == 1:
            text = row.filled[0]
            named = names.key(text) in names.WORDS - names.EVERYDAY
            if titles == index and (named or _is_title(sheet, text, max(lengths.values(), default=0))):
                titles += 1
        elif not has_numbers and _is_header(row, wanted):
            header = index
            break
        elif has_word:
            break
        elif not has_numbers and header is None:
            header = index  # Unless a row with a known name follows.
    _skip(sheet, titles if header is None else header, "a title")
    if header is not None:
        sheet.header = sheet.rows[0].cells
        _skip(sheet, 1, "the header")
