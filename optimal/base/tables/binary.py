"""Parquet files and spreadsheets' workbooks."""

import io
import zipfile
from functools import partial

from optimal.base.files import quote, some
from optimal.base.limits import MAX_COLUMNS, MAX_UNPACKED_BYTES
from optimal.base.tables import names
from optimal.base.tables.nested import fill
from optimal.base.tables.table import Table


def read_parquet(table: Table, data: bytes) -> None:
    """Fill the table from the flat columns."""
    import pyarrow as pa

    from optimal.base.parquet import opened

    table.unit, table.titled = "row", False
    with opened(data, table.name) as packed:
        file, meta = packed.file, packed.file.metadata
        table.check_size(meta.num_rows, max(meta.num_rows, MAX_COLUMNS) * meta.num_columns)
        kinds = {field.name: getattr(field.type, "storage_type", field.type) for field in file.schema_arrow}
        table.header = [name for name, kind in kinds.items() if not kind.num_fields]
        packed.require_room(set(table.header), MAX_UNPACKED_BYTES)
        columns = file.read(table.header, use_threads=False).columns
        fill(table, list(zip(*(column.cast(pa.string()).to_pylist() for column in columns), strict=True)))


def read_workbook(table: Table, data: bytes) -> None:
    """Fill the table from one sheet of an .xlsx, .xls or .ods file."""
    from python_calamine import CalamineError, CalamineWorkbook

    table.unit = "row"
    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist() if data.startswith(b"PK") else []
        if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            raise table.error(f"it unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB, the limit. Use a smaller file.")
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheet = partial(book.get_sheet_by_name, load_merged_cells=False)
        ends = {name: end for name in book.sheet_names if (end := sheet(name).end)}
        if not ends:
            return
        name = _chosen_sheet(table, sorted(ends, key=lambda name: -ends[name][0]))  # The longest first.
        table.check_size(ends[name][0], (ends[name][0] + 1) * (ends[name][1] + 1))
        rows = sheet(name).to_python(skip_empty_area=False)
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, UnicodeError, OSError) as error:
        raise table.error(
            "this is no workbook that can be read: it is damaged, locked or too large, or is a document or an "
            "archive. Save the words as CSV or plain text."
        ) from error
    for number, row in enumerate(rows, 1):
        table.add(number, list(map(_shown, row)))


def _shown(value: object) -> str:
    """A cell as it was typed. A spreadsheet takes the word FALSE for a truth value, and every number for a float."""
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(value).lower() if isinstance(value, bool) else str(value)


def _chosen_sheet(table: Table, sheets: list[str]) -> str:
    """The sheet that the user named, as in --column Sheet2!word, or the one whose name fits best, or the first."""
    named, _, column = (table.wanted or "").partition("!")
    for sheet in sheets:
        if named and names.key(named) == names.key(sheet) and (len(sheets) > 1 or column):
            table.wanted = column or None
            return sheet
    roles = {sheet: names.role(sheet) for sheet in sheets}
    order = [table.role, "words", *["answers"] * (table.role == "exclude"), None]
    sheet = next((sheet for role in order for sheet in sheets if roles[sheet] == role), sheets[0])
    if others := [other for other in sheets if other != sheet]:
        table.say(f"read the sheet {quote(sheet)}, and not {some(others, quote)}. For another, use --column SHEET.")
    return sheet
