"""JSON and Parquet. These formats say for themselves what is a header and what is a number."""

import json
import re
from typing import Any

from optimal.base.errors import InputError
from optimal.base.limits import MAX_COLUMNS, MAX_UNPACKED_BYTES
from optimal.formats.words.nested import SHAPES, Members, fill
from optimal.formats.words.sheet import CellGrid, Line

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

    from optimal.base.parquet import PackedFile
    from optimal.base.thrift import TooLargeError

    sheet.unit, sheet.typed = "row", True
    rows: list[Any] = []
    try:
        packed = PackedFile(data)
        file, meta = packed.file, packed.file.metadata
        sheet.check_size(meta.num_rows, max(meta.num_rows, MAX_COLUMNS) * meta.num_columns)
        sheet.header = [field.name for field in file.schema_arrow if _is_flat(field.type)]
        packed.require_room(set(sheet.header), MAX_UNPACKED_BYTES)
        for batch in file.iter_batches(columns=sheet.header, use_threads=False):
            rows += zip(*(column.cast(pa.string()).to_pylist() for column in batch.columns), strict=True)
    except TooLargeError as error:
        raise sheet.error(f"{error}. Use a smaller file.") from None
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise sheet.error("the Parquet file is damaged or cut short. Save it again.") from error
    fill(sheet, rows)


def _is_flat(kind: Any) -> bool:
    return not getattr(kind, "storage_type", kind).num_fields
