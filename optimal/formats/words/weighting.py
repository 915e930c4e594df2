"""Decide whether a table has weights, and read them however the numbers are written."""

import math
import re
from contextlib import suppress
from dataclasses import replace

from optimal.base.errors import InputError
from optimal.base.files import counted, quote, some
from optimal.base.tables import names
from optimal.formats.words.columns import WordTable, counts_rows, find_column, no_column
from optimal.game.weights import checked_weight

_DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])[0-3]\d")
_SPACING = re.compile(r"(?<=\d)[\s'’_](?=\d{3}(?!\d))|\s(?=%)")
# A number, by its decimal mark. The other mark may group thousands, or lakhs as in 1,20,000.
_NUMBER = {
    point: re.compile(
        rf"[+-]?(?:(?:[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+|[1-9]\d?(?:[{group}]\d\d)+[{group}]\d{{3}}|\d+)"
        rf"(?:[{point}]\d*)?|[{point}]\d+)(?:[eE][+-]?\d{{1,3}})?%?"
    )
    for point, group in (".,", ",.")
}


def _marks(cell: str) -> str:
    """The decimal marks under which the cell is a number."""
    if cell.isdecimal():
        return ".,"
    cell = _SPACING.sub("", cell)
    return "".join(point for point, pattern in _NUMBER.items() if pattern.fullmatch(cell))


def find_weights(table: WordTable, words: int) -> int | None:
    """The column of weights, if any. Numbers become weights only when the user or the file says so."""
    if (wanted := table.reading.weights) is not None:
        column = find_column(table, wanted)
        if column is None and wanted.lower() == "none":
            return None
        if column is None or column == words:
            raise no_column(table, f"there is no column {quote(wanted)} for weights")
        return column
    others = table.columns_beside(words)
    numeric = [column for column in others if _holds_numbers(table, column)]
    chosen = [column for column in others if names.names_weights(table.heading(column))]
    if len(chosen) > 1:
        options = table.labels(chosen)
        raise table.error(f"the weights could be in {options}. Choose with --weights COLUMN, or --weights none.")
    if not table.header and others == numeric and len(others) == 1 and others[0] > words:
        # 1, 2, 3 may well be weights, but an index starts at 0, and a puzzle's number is large.
        first = table.rows[0].cell(others[0])
        chosen = [] if counts_rows(table, others[0]) and (first == "0" or len(first) > 2) else others
    if chosen:
        table.say(f"read weights from {table.label(chosen[0])}. For equally likely answers, use --weights none.")
        return chosen[0]
    if usable := [column for column in numeric if _could_weigh(table, column)]:
        ignored, name = table.labels(usable), table.heading(usable[-1])
        by_name = f" (or --weights {name})" if name.isidentifier() and len(name) < 40 else ""
        table.say(f"ignored the numbers in {ignored}. If they are weights, use --weights {usable[-1] + 1}{by_name}.")
    return None


def _could_weigh(table: WordTable, column: int) -> bool:
    cells = (row.cell(column) for row in table.rows)
    return not counts_rows(table, column) and all(_marks(cell) and not cell.startswith("-") for cell in cells)


def _holds_numbers(table: WordTable, column: int) -> bool:
    cells = table.top(column)
    return 2 * sum(bool(_marks(cell)) for cell in cells) >= len(cells) and not all(map(_DATE.fullmatch, cells))


def skip_total(table: WordTable, words: int) -> None:
    """Drop a spreadsheet's last row if it only adds up the others: TOTAL is a five-letter word."""
    last = table.rows[-1]
    for column in table.columns_beside(words) if names.key(last.cell(words)) in ("total", "sum") else ():
        with suppress(InputError):
            *numbers, total = read_weights(replace(table, notices=[]), words, column)
            if total and math.isclose(total, sum(numbers), rel_tol=0.02):  # The numbers may be rounded.
                table.say(f"skipped {table.unit} {last.number}, {quote(last.cell(words))}, as the sum of the others.")
                del table.rows[-1]
                return


def read_weights(table: WordTable, words: int, column: int) -> list[int | float]:
    """The weight in each row, which may be 0."""
    point = table.reading.decimal_mark or _decimal_mark(table, column)
    weights = []
    for row in table.rows:
        if table.separator == "," and table.header and any(row.cells[len(table.header) :]):
            raise table.error("more cells than the header. Put a weight with a comma in quotes.", row.number)
        try:
            weights.append(_weight(row.cell(words), row.cell(column), point))
        except InputError as error:
            raise table.error(str(error)[0].lower() + str(error)[1:], row.number) from None
    return weights


def _weight(word: str, cell: str, point: str) -> int | float:
    if not (marks := _marks(cell)):
        found = f"the weight {quote(cell)}, which is not a number" if cell else "no weight"
        raise InputError(f"{quote(word)} has {found}. Correct it, or use --weights none.")
    if point not in marks:
        raise InputError(f"The weight {quote(cell)} does not fit --decimal-mark '{point}'. Correct one of them.")
    digits = _SPACING.sub("", cell).replace("," if point == "." else ".", "").replace(point, ".")
    number = float(f"{float(digits[:-1]) / 100:.15g}" if cell.endswith("%") else digits)
    return number and checked_weight(word, number)


def raise_zeros(table: WordTable, weights: dict[str, int | float]) -> dict[str, int | float]:
    """A word that a corpus never saw can still be the answer, so it gets the least weight of the others."""
    zeros = [word for word, weight in weights.items() if not weight]
    if len(zeros) == len(weights):
        raise table.error("every weight is 0. Give some word a weight above 0, or use --weights none.")
    least = min(filter(None, weights.values()))
    if zeros:
        table.say(f"raised {counted(len(zeros), 'weight')} of 0 to the least of the others, {least:g}: {some(zeros)}.")
    return {word: weight or least for word, weight in weights.items()}


def _decimal_mark(table: WordTable, column: int) -> str:
    """The decimal mark of the whole column."""
    marked = [row for row in table.rows if re.search("[.,]", row.cell(column))]
    first = {_marks(row.cell(column)): row for row in reversed(marked)}
    if "." in first and "," in first:
        above, below = sorted([first["."], first[","]])
        raise table.error(
            f"{quote(below.cell(column))} and {quote(above.cell(column))} ({table.unit} {above.number}) "
            "have different decimal marks. Use one throughout.",
            below.number,
        )
    if "." in first or "," in first or ".," not in first:
        return "," if "," in first else "."
    cell = first[".,"].cell(column)  # Such as 1,234, which either mark can read.
    mark, other = (".", ",") if "." in cell else (",", ".")
    if (mark == "," or table.separator) and names.COUNTS.intersection(names.key(table.heading(column)).split()):
        table.say(
            f"read {quote(cell)} as thousands, since counts are whole. For a decimal, use --decimal-mark '{mark}'."
        )
        return other
    if mark == "." and table.separator != ";":  # Semicolons come from places where a point groups thousands.
        return mark
    if len(marked) < len(table.rows):
        raise table.error(
            f"the weight {quote(cell)} could be a decimal or thousands. "
            f"Use --decimal-mark '{mark}' for a decimal, or --decimal-mark '{other}' for thousands.",
            first[".,"].number,
        )
    table.say(f"read {quote(cell)} and the weights like it as decimals. For thousands, use --decimal-mark '{other}'.")
    return mark
