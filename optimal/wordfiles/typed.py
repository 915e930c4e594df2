"""JSON and Parquet as sheets. These formats say for themselves what is a header and what is a number."""

import json
import re
from itertools import zip_longest
from typing import Any

from optimal.game.limits import MAX_COLUMNS, MAX_FILE_BYTES
from optimal.wordfiles.sheet import Line, Sheet
from optimal.wordfiles.text import clean, read_text_sheet

# A list copied out of a program may still have comments and its assignment in front.
_START = re.compile(
    r"(?:\s++|(?:#|//).*+)*+(?:export default\s*+|(?:(?:export|const|let|var) )*+\w++ *+= *+)?(?=[\[{])"
)
_SHAPES = "Use an array of words, an array of rows, or an object that maps each word to its weight."


def json_start(text: str) -> int | None:
    """Where the JSON begins, if the text looks like JSON."""
    match = _START.match(text)
    return match.end() if match else None


def read_json_sheet(sheet: Sheet, text: str, start: int) -> None:
    """Fill the sheet from JSON, JSON Lines, or a list as a programming language writes it."""
    sheet.check_size(0, sum(map(text.count, ",[{")))
    source = "\n" * text.count("\n", 0, start) + text[start:].rstrip().removesuffix(";")
    try:
        value = _parse(source)
    except RecursionError:
        raise sheet.error(f"the JSON is nested too deeply. {_SHAPES}") from None
    except json.JSONDecodeError as error:
        flat = source.endswith("]") and source.count("[") == 1 and "{" not in source
        if not flat:
            problem = f"the JSON is broken or cut short ({error.msg.removesuffix(' at')}). Correct it there."
            raise sheet.error(problem, Line(error.lineno, [])) from None
        # Single quotes, a last comma or comments: between the brackets it is separated text.
        read_text_sheet(sheet, source.replace("[", "")[:-1])
        sheet.flatten()
        return
    sheet.unit, sheet.typed = "item", True
    rows = _rows(sheet, value)
    sheet.check_size(len(rows), 0)
    _fill(sheet, rows)


class _Object(list[tuple[str, Any]]):
    """A JSON object as its pairs, so that a repeated key is seen."""


def _parse(source: str) -> Any:
    # Numbers stay text: 12345 may be a word, and 0.1 is exactly a tenth.
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=_Object)
    try:
        return decoder.decode(source)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
        try:
            return [decoder.decode(line) for line in source.split("\n") if line.strip()]
        except json.JSONDecodeError:
            raise error from None


def _rows(sheet: Sheet, value: Any) -> list[Any]:
    sheet.check_size(len(value), 0)
    if isinstance(value, _Object):
        arrays = [(key, item) for key, item in value if type(item) is list]
        if not arrays:
            return [list(pair) for pair in value]
        if len(arrays) > 1 or not any(isinstance(item, list) for item in arrays[0][1]):
            sheet.header = [key for key, _ in arrays]
            sheet.check_size(0, len(arrays) * max(len(items) for _, items in arrays))
            return [list(row) for row in zip_longest(*(items for _, items in arrays))]
        value = arrays[0][1]
    if value and all(isinstance(item, _Object) for item in value):
        sheet.header = list(dict.fromkeys(key for item in value for key, _ in item))
        sheet.check_size(0, len(value) * len(sheet.header))
        return [list(map(dict(item).get, sheet.header)) for item in value]
    return [item if type(item) is list else [item] for item in value]


def _fill(sheet: Sheet, rows: list[Any]) -> None:
    for number, row in enumerate(rows, 1):
        cells = list(map(_cell, row))
        if any(cells):
            sheet.rows.append(Line(number, cells))


def _cell(value: object) -> str:
    if isinstance(value, list):
        return "[nested]"
    if isinstance(value, bool):
        return f"[{str(value).lower()}]"  # Not the word "false".
    return "" if value is None else clean(str(value))


def read_parquet_sheet(sheet: Sheet, data: bytes) -> None:
    """Fill the sheet from a Parquet file's flat columns."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    sheet.unit, sheet.typed = "row", True
    too_large = sheet.error(f"it unpacks to more than {4 * MAX_FILE_BYTES >> 20} MB. Use a smaller file.")
    rows: list[Any] = []
    try:
        file = pq.ParquetFile(pa.BufferReader(data))
        meta = file.metadata
        sheet.check_size(meta.num_rows, max(meta.num_rows, MAX_COLUMNS) * meta.num_columns)
        room = 4 * MAX_FILE_BYTES
        if sum(meta.row_group(group).total_byte_size for group in range(meta.num_row_groups)) > room:
            raise too_large
        sheet.header = [field.name for field in file.schema_arrow if not pa.types.is_nested(field.type)]
        # Small batches, as a dictionary can repeat one long value in every row.
        for batch in file.iter_batches(batch_size=256, columns=sheet.header, use_threads=False):
            texts = [column.cast(pa.string()) for column in batch.columns]
            room -= sum(column.nbytes for column in texts)
            if room < 0:
                raise too_large
            rows += zip(*(column.to_pylist() for column in texts), strict=True)
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise sheet.error("the Parquet file is damaged or cut short. Save it again.") from error
    _fill(sheet, rows)
