"""The one place that tells a table's format from its content."""

import re
from json import JSONDecodeError

from optimal.base.errors import InputError
from optimal.base.reading import AmbiguousEncodingError, check_size, decode, is_parquet
from optimal.base.tables import binary, hunspell, source
from optimal.base.tables.nested import JSON_START, parse_json, read_nested
from optimal.base.tables.table import Table
from optimal.base.tables.text import read_lines

_WORKBOOKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_OTHER_FORMATS = {b"\x1f\x8b": "a gzip archive", b"%PDF-": "a PDF", b"{\\rtf": "rich text"}


def read_table(table: Table, data: bytes, encoding: str | None = None) -> None:
    """Fill the table from a file's content."""
    check_size(len(data), table.name)
    for magic, kind in _OTHER_FORMATS.items():
        if data.startswith(magic):
            raise InputError(f"{table.name} is {kind}. Save the words as CSV or plain text.")
    if is_parquet(data):
        return binary.read_parquet(table, data)
    if data.startswith(_WORKBOOKS):
        return binary.read_workbook(table, data)
    try:
        text = decode(data, table.name, encoding, table.notices.append)
    except AmbiguousEncodingError as error:
        text, table.doubt = decode(data, table.name, error.likelier), error
    try:
        _read_text(table, text)
    except RecursionError:
        raise table.error("the data is nested too deeply. Use an array of words, or of rows.") from None


def _read_text(table: Table, text: str) -> None:
    is_code = source.is_code(table.name, text)
    if start := JSON_START.match(text):
        _read_bracketed(table, text, start.end())
    elif (is_code or source.looks_like_source(text)) and (literals := source.literals(table, text)):
        read_nested(table, literals)
    elif is_code:
        raise table.error("this is source code, with no array of words. Write them out in one, or use a text file.")
    elif hunspell.looks_like_dictionary(table, text):
        hunspell.read_stems(table, text)
    else:
        read_lines(table, text)


def _read_bracketed(table: Table, text: str, start: int) -> None:
    """JSON, or failing that the looser literals of a programming language."""
    above, rest = "\n" * text.count("\n", 0, start), text[start:].rstrip().removesuffix(";")
    try:
        read_nested(table, parse_json(table, above + rest))
    except JSONDecodeError as error:
        closed = rest.removesuffix(",").endswith(("]", "}"))
        if rest.endswith("]") and rest.count("[") == 1 and not re.search("[\"'`{(]", rest):
            read_lines(table, above + rest[1:-1])  # Words with no quotes are separated text.
            table.flatten()
        elif (closed or source.looks_like_source(text)) and (literals := source.literals(table, text)):
            read_nested(table, literals)
        else:
            problem = f"the JSON is broken or cut short ({error.msg.removesuffix(' at')}). Correct it there."
            raise table.error(problem, error.lineno) from None
