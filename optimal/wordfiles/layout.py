"""Find the words in a sheet: which rows are titles, which is the header, and which column to read.

Only rows above the first word are ever dropped, and each with a notice. Anything odd below is left for
the reader to refuse.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import NamedTuple

from optimal.game.files import quote
from optimal.game.letters import lower, non_letter
from optimal.game.limits import MAX_COLUMNS
from optimal.wordfiles import names
from optimal.wordfiles.sheet import Line, Sheet, some
from optimal.wordfiles.text import body_sample, pieces

_TOP = 30  # Titles and the header stand within this many rows.


class _Column(NamedTuple):
    """What most of a column's cells are like."""

    length: int  # The usual length of its words; 0 if it does not hold words.
    numeric: bool  # Numbers or dates.
    listlike: bool  # Words of one length that do not keep repeating.


def _size(cell: str) -> int:
    """The cell's length as a word; 0 if it is not one."""
    word = lower(cell)
    return 0 if non_letter(word) else len(word)


def _numeric(cell: str) -> bool:
    """Whether the cell is a number or a date, and not a word with a digit in it."""
    if cell.isalnum():
        return cell[0].isdigit() and cell.lower().replace("e", "", 1).isdigit()
    return any(map(str.isdigit, cell))


def _case(cell: str) -> tuple[bool, bool]:
    return cell.islower(), cell.isupper()


def _describe(cells: Iterable[str]) -> _Column:
    filled = [cell for cell in cells if cell]
    sizes = Counter(size for size in map(_size, filled) if size > 1)
    length, count = sizes.most_common(1)[0] if 2 * sizes.total() >= max(len(filled), 1) else (0, 0)
    listlike = count >= 0.8 * len(filled) and 2 * len(set(filled)) > len(filled)
    return _Column(length, 2 * sum(map(_numeric, filled)) > len(filled), listlike)


def find_column(sheet: Sheet, wanted: str) -> int | None:
    """The column with this name or, failing that, this number."""
    keys = [names.key(cell) for cell in sheet.header or ()]
    if names.key(wanted) in keys:
        return keys.index(names.key(wanted))
    if wanted.isascii() and wanted.isdigit() and len(wanted) < 9:
        return int(wanted) - 1 if 1 <= int(wanted) <= max(len(row.cells) for row in sheet.rows) else None
    return None


def used_columns(sheet: Sheet) -> list[int]:
    """The columns in which some row has a value."""
    return sorted({column for row in sheet.rows for column, cell in enumerate(row.cells) if cell})


def column_choices(sheet: Sheet) -> str:
    """The columns, for a message."""
    return some([sheet.label(column) for column in used_columns(sheet)])


def find_words(sheet: Sheet, wanted: str | None, preferred: frozenset[str]) -> int:
    """Leave only data in `sheet.rows`, and return the column of words.

    `wanted` is the user's choice of column. `preferred` are the headers that settle a tie.
    """
    if len(sheet.rows) == 1 and not sheet.typed and _bare_header(sheet.rows[0]):
        sheet.rows = []
        return 0
    if len(used_columns(sheet)) > 1:
        start = _run_start(sheet, wanted)
        if start is None:
            return _several_columns(sheet, wanted, preferred)
        _skip(sheet, start, "a title or header")
        if len(sheet.rows) > 1 and wanted is None:
            sheet.say("read every cell as a word. To read one column only, use --column.")
        sheet.flatten()
    if not sheet.typed:
        _one_column(sheet, wanted)
    if wanted not in (None, "all") and find_column(sheet, str(wanted)) is None:
        sheet.say(f"has one column, so --column {quote(wanted)} does not apply to it.")
    return used_columns(sheet)[0]


def _bare_header(row: Line) -> bool:
    """Whether a file's only row is a header, as in the export of an empty sheet."""
    cells = row.filled
    if len(cells) > 20 or any(map(_numeric, cells)) or (len(cells) > 1 and len(set(map(_size, cells))) == 1):
        return False
    return any(names.key(cell) in names.WORDS - names.EVERYDAY for cell in cells)


def _run_start(sheet: Sheet, wanted: str | None) -> int | None:
    """If the cells are a run of words and not columns, the index of its first row."""
    rows = sheet.rows
    if wanted == "all":
        return int(sheet.header is None and len(rows) > 1 and _is_header(rows[0], None))
    if sheet.header is not None or (wanted is not None and len(rows) > 1):
        return None
    sample = [cell for row in body_sample(rows) for cell in row.filled[:50]]
    mixed = len(set(map(_numeric, sample))) > 1
    if len(rows) == 1:
        return None if mixed and len(sample) <= 3 else 0  # A few mixed cells are one record.
    length = _describe(sample).length
    if mixed or not length or sum(_size(cell) == length for cell in sample) < 0.9 * len(sample):
        return None
    whole = (all(_size(cell) == length for cell in row.filled) for row in rows[:_TOP])
    start = next((index for index, found in enumerate(whole) if found), 0)
    if len(rows) > start + 1 and all(len(row.filled) == 2 for row in rows[start:]):
        return None  # As likely to be two lists side by side.
    if sheet.separator != " " and any(len(row.filled) > 1 and _is_header(row, None) for row in rows[:start]):
        return None
    return start if all(_is_title(" ".join(row.filled), length) for row in rows[:start]) else 0


def _skip(sheet: Sheet, count: int, reason: str) -> None:
    for row in sheet.rows[:count]:
        sheet.say(f"skipped {sheet.unit} {row.number}, {quote(' '.join(row.filled))}, as {reason}.")
    sheet.rows = sheet.rows[count:]


def _is_title(text: str, length: int) -> bool:
    """Whether a line that is not a word is a title, and not a word with a mistake in it."""
    parts = pieces(text[:200])
    if names.mentions_words(text) or text.endswith(":") or not any(map(str.isalnum, text)):
        return True
    lettered = [part for part in parts if any(map(str.isalpha, part))]
    words = sum(_size(part) == length for part in lettered)
    return len(parts) > 1 and bool(lettered) and (2 * words <= len(lettered) or words < len(lettered) <= 4)


def _one_column(sheet: Sheet, wanted: str | None) -> None:
    sheet.rows = [row if len(row.cells) == 1 else Line(row.number, row.filled) for row in sheet.rows]
    sample = [piece for row in body_sample(sheet.rows) for piece in pieces(row.cells[0][:200])]
    length = _describe(sample).length
    for _ in range(min(_TOP, len(sheet.rows) - 1)):
        text = sheet.rows[0].cells[0]
        if _size(text):
            if not _lone_header(sheet, text, length, wanted, {_case(cell) for cell in sample}):
                break
            if _size(text) == length:
                sheet.say(
                    f"took {sheet.unit} {sheet.rows[0].number}, {quote(text)}, as a header. "
                    "If it is one of the words, move it down."
                )
                sheet.header, sheet.rows = [text], sheet.rows[1:]
                break
            sheet.header = [text]
        elif not _is_title(text, length):
            break
        _skip(sheet, 1, "a title or header")
    if not all(row.cells[0].isalnum() for row in sheet.rows):
        sheet.rows = [line for row in sheet.rows for line in _spread(row, length)]


def _spread(row: Line, length: int) -> list[Line]:
    """A row for each word of a line that holds several."""
    parts = pieces(row.cells[0])
    if parts and all(_size(part) == length for part in parts):
        return [Line(row.number, [part]) for part in parts]
    return [row]


def _lone_header(sheet: Sheet, text: str, length: int, wanted: str | None, cases: set[tuple[bool, bool]]) -> bool:
    """Whether the word at the top of a single column is its header."""
    name = names.key(text)
    if wanted is not None and name == names.key(wanted) and not name.isdigit():
        return True
    stands_out = _case(text) not in cases
    spreadsheet = sheet.name.lower().endswith((".csv", ".tsv"))
    if _size(text) != length:
        return name in names.WORDS or (stands_out and abs(_size(text) - length) > 1)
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


def _several_columns(sheet: Sheet, wanted: str | None, preferred: frozenset[str]) -> int:
    used = used_columns(sheet)
    if len(used) > MAX_COLUMNS:
        raise sheet.error(f"more than {MAX_COLUMNS:,} columns. If every cell is a word, use --column all.")
    sample = body_sample(sheet.rows)
    columns = {column: _describe(row.cell(column) for row in sample) for column in used}
    if sheet.header is None:
        _take_header(sheet, columns, wanted)
    column = _likeliest(sheet, columns, preferred) if wanted is None else find_column(sheet, wanted)
    if column is None:
        raise sheet.error(f"there is no column {quote(wanted)}. It has {column_choices(sheet)}.")
    if wanted is None:
        sheet.say(f"read the words from {sheet.label(column)}.")
    return column


def _take_header(sheet: Sheet, columns: dict[int, _Column], wanted: str | None) -> None:
    """Move the header, if there is one, out of the rows, and drop the titles above it."""
    numeric = [column for column, kind in columns.items() if kind.numeric]
    lengths = {column: kind.length for column, kind in columns.items() if kind.length}
    lengths = {column: length for column, length in lengths.items() if column not in numeric} or lengths
    header: int | None = None
    titles = 0
    for index, row in enumerate(sheet.rows[: min(_TOP, len(sheet.rows) - 1)]):
        has_numbers = any(_numeric(row.cell(column)) for column in numeric)
        has_word = any(_size(row.cell(column)) == length for column, length in lengths.items())
        if len(row.filled) == 1:
            text = row.filled[0]
            named = names.key(text) in names.WORDS - names.EVERYDAY
            if titles == index and (named or _is_title(text, max(lengths.values(), default=0))):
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


def _likeliest(sheet: Sheet, columns: dict[int, _Column], preferred: frozenset[str]) -> int:
    header = dict(enumerate(sheet.header or ()))
    likely = sorted({*used_columns(sheet), *(column for column, name in header.items() if name)})[:MAX_COLUMNS]
    named = {column: names.key(header.get(column, "")) for column in likely}
    # A short column has no cells in the sample, so judge it by its top.
    top = {column: _describe(row.cell(column) for row in sheet.rows[:200]) for column in likely}
    kinds = top | {column: kind for column, kind in columns.items() if kind.length}
    clues: list[Callable[[int], object]] = [
        lambda column: named[column] in names.WORDS,
        lambda column: kinds[column].length and not names.names_weights(named[column]),
        lambda column: not kinds[column].numeric,
        lambda column: named[column] in preferred,
        lambda column: kinds[column].listlike,
    ]
    for clue in clues:
        likely = list(filter(clue, likely)) or likely
    if not any(kinds[column].length or named[column] in names.WORDS for column in likely):
        raise sheet.error(f"no column holds words. It has {column_choices(sheet)}. Choose one with --column.")
    if len(likely) > 1:
        raise sheet.error(
            f"the words could be in {some([sheet.label(column) for column in likely])}. Choose one by name "
            f"or number, as in --column {likely[0] + 1}, or read every cell with --column all."
        )
    return likely[0]
