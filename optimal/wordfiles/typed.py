"""JSON and Parquet. These formats say for themselves what is a header and what is a number."""

import json
import re
from typing import Any

from optimal.game.errors import InputError
from optimal.game.limits import MAX_COLUMNS, MAX_FILE_BYTES
from optimal.wordfiles.nested import SHAPES, Members, fill
from optimal.wordfiles.sheet import CellGrid, Line

# A list copied out of a program may still have comments and its assignment in front.
_START = re.compile(
    r"(?:\s++|(?:#|//).*+)*+(?:export default\s*+|(?:(?:export|const|let|var) )*+\w++ *+= *+)?(?=[\[{])"
)


class BrokenJsonError(InputError):
    """The text starts as JSON does, and is not JSON."""


def json_start(text: str) -> int | None:
    """Where the JSON begins, if the text looks like JSON."""
    match = _START.match(text)
    return match.end() if match else None


def parse_json(sheet: CellGrid, text: str, start: int) -> list[Any]:
    """The array or object in JSON or JSON Lines."""
    sheet.check_size(0, sum(map(text.count, ",[{")))
    try:
        value: list[Any] = _parse("\n" * text.count("\n", 0, start) + text[start:].rstrip().removesuffix(";"))
    except RecursionError:
        raise sheet.error(f"the JSON is nested too deeply. {SHAPES}") from None
    except json.JSONDecodeError as error:
        problem = f"the JSON is broken or cut short ({error.msg.removesuffix(' at')}). Correct it there."
        raise BrokenJsonError(str(sheet.error(problem, Line(error.lineno, [])))) from None
    return value


def _parse(source: str) -> Any:
    # Numbers stay text: 12345 may be a word, and 0.1 is exactly a tenth.
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=Members)
    try:
        return decoder.decode(source)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
        try:
            return [decoder.decode(line) for line in source.split("\n") if line.strip()]
        except json.JSONDecodeError:
            raise error from None


def read_parquet_sheet(sheet: CellGrid, data: bytes) -> None:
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
    fill(sheet, rows)
