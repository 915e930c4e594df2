"""Decide whether a sheet has weights, and read them however the numbers are written."""

import re

from optimal.game.errors import InputError
from optimal.game.files import quote
from optimal.game.weights import checked_weight
from optimal.wordfiles import names
from optimal.wordfiles.layout import column_choices, find_column, used_columns
from optimal.wordfiles.sheet import Line, Sheet, some
from optimal.wordfiles.text import body_sample

_DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])[0-3]\d")
_SPACING = re.compile(r"(?<=\d)[\s'’_](?=\d{3}(?!\d))|\s(?=%)")
# A number, by its decimal mark. The other mark may group thousands.
_NUMBER = {
    point: re.compile(
        rf"[+-]?(?:(?:[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+|\d+)(?:[{point}]\d*)?|[{point}]\d+)(?:[eE][+-]?\d{{1,3}})?%?"
    )
    for point, group in (".,", ",.")
}


def _marks(cell: str) -> str:
    """The decimal marks under which the cell is a number."""
    if cell.isdecimal():
        return ".,"
    cell = _SPACING.sub("", cell)
    return "".join(point for point, pattern in _NUMBER.items() if pattern.fullmatch(cell))


def find_weights(sheet: Sheet, words: int, wanted: str | None) -> int | None:
    """The column of weights, if any. Numbers become weights only when the user or the file says so."""
    if wanted is not None:
        column = find_column(sheet, wanted)
        if column is None and wanted.lower() == "none":
            return None
        if column is None or column == words:
            raise sheet.error(f"there is no column {quote(wanted)} for weights. It has {column_choices(sheet)}.")
        return column
    others = [column for column in used_columns(sheet) if column != words]
    numeric = [column for column in others if _holds_numbers(sheet, column)]
    header = sheet.header or []
    chosen = [column for column in others if column < len(header) and names.names_weights(header[column])]
    if len(chosen) > 1:
        options = some([sheet.label(column) for column in chosen])
        raise sheet.error(f"the weights could be in {options}. Choose with --weights COLUMN, or --weights none.")
    if not header and others == numeric and len(others) == 1 and others[0] > words:
        chosen = others
    if chosen:
        sheet.say(f"read weights from {sheet.label(chosen[0])}. For equally likely answers, use --weights none.")
        return chosen[0]
    if numeric:
        ignored = some([sheet.label(column) for column in numeric])
        sheet.say(f"ignored the numbers in {ignored}. If they are weights, use --weights {numeric[-1] + 1}.")
    return None


def _holds_numbers(sheet: Sheet, column: int) -> bool:
    rows = sheet.rows[:100] + body_sample(sheet.rows)
    cells = [cell for row in rows if (cell := row.cell(column))]
    return 2 * sum(bool(_marks(cell)) for cell in cells) >= len(cells) and not all(map(_DATE.fullmatch, cells))


def read_weights(sheet: Sheet, words: int, column: int) -> list[int | float]:
    """The weight in each row."""
    point = _decimal_mark(sheet, words, column)
    group = "," if point == "." else "."
    weights = []
    for row in sheet.rows:
        cell = _SPACING.sub("", row.cell(column)).replace(group, "").replace(point, ".")
        number = float(cell.removesuffix("%"))
        if cell.endswith("%"):
            number = float(f"{number / 100:.15g}")
        try:
            weights.append(checked_weight(row.cell(words), number))
        except InputError as error:
            raise sheet.error(f"t{str(error)[1:]}", row) from None
    return weights


def _decimal_mark(sheet: Sheet, words: int, column: int) -> str:
    """The decimal mark of the whole column, once every cell is known to be a number."""
    settled: dict[str, Line] = {}
    doubtful: Line | None = None  # A row such as 1,234, which either mark can read.
    plain = False
    for row in sheet.rows:
        cell = row.cell(column)
        marks = _marks(cell)
        if not marks:
            found = f"the weight {quote(cell)}, which is not a number" if cell else "no weight"
            raise sheet.error(f"{quote(row.cell(words))} has {found}. Correct it, or use --weights none.", row)
        if sheet.separator == "," and sheet.header and any(row.cells[len(sheet.header) :]):
            raise sheet.error("more cells than the header. Put a weight with a decimal comma in quotes.", row)
        if len(marks) == 1:
            settled.setdefault(marks, row)
        elif "." in cell or "," in cell:
            doubtful = doubtful or row
        else:
            plain = True
    if len(settled) == 2:
        first, second = sorted(settled.values())
        raise sheet.error(
            f"{quote(second.cell(column))} and {quote(first.cell(column))} ({sheet.unit} {first.number}) "
            "have different decimal marks. Use one throughout.",
            second,
        )
    if settled or doubtful is None:
        return next(iter(settled), ".")
    cell = doubtful.cell(column)
    mark = "." if "." in cell else ","
    if mark == "." and sheet.separator != ";":  # Semicolons come from places where a point groups thousands.
        return mark
    if plain:
        raise sheet.error(
            f"the weight {quote(cell)} could be a decimal or thousands. "
            f"Write {cell}0 for the decimal, or {cell.replace(mark, '')}.",
            doubtful,
        )
    sheet.say(f"read {quote(cell)} and the weights like it as decimals, not thousands.")
    return mark
