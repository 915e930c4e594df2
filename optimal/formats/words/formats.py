"""The one place that tells a file's format from its content."""

import re

from optimal.base.errors import InputError
from optimal.base.reading import check_size, decode, encoding_of
from optimal.formats.words import hunspell, source
from optimal.formats.words.nested import read_nested_sheet
from optimal.formats.words.sheet import CellGrid
from optimal.formats.words.text import read_text_sheet
from optimal.formats.words.typed import BrokenJsonError, json_start, parse_json, read_parquet_sheet

_OTHER_FORMATS = {
    b"PK\x03\x04": "a workbook, a document or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"\x1f\x8b": "a gzip archive",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
}


def read_sheet(sheet: CellGrid, data: bytes) -> None:
    """Fill the sheet from a file's content."""
    check_size(len(data), sheet.name)
    for magic, kind in _OTHER_FORMATS.items():
        if data.startswith(magic):
            raise InputError(f"{sheet.name} is {kind}. Save the words as CSV or plain text.")
    if data.startswith(b"PAR1\x15") or (data.startswith(b"PAR1") and b"\0" in data):
        read_parquet_sheet(sheet, data)
        return
    text = decode(data, sheet.name)
    if encoding_of(data) == "cp1252":
        sheet.say("read as Windows-1252, since it is not UTF-8.")
    if "```" in text:  # The fence around a list that was copied from a chat or a README.
        text = re.sub(r"(?m)^```\w*$", "", text)
    if (start := json_start(text)) is not None:
        _bracketed(sheet, text, start)
    elif (source.looks_like_source(text) or source.is_code(sheet.name, text)) and (
        literals := source.literals(sheet, text)
    ):
        read_nested_sheet(sheet, literals)
    elif source.is_code(sheet.name, text):
        raise sheet.error("this is source code, with no array of words. Write them out in one, or use a text file.")
    elif hunspell.looks_like_dictionary(sheet, text):
        hunspell.read_hunspell_sheet(sheet, text)
    else:
        read_text_sheet(sheet, text)


def _bracketed(sheet: CellGrid, text: str, start: int) -> None:
    """JSON, or failing that the looser literals of a programming language."""
    try:
        read_nested_sheet(sheet, parse_json(sheet, text, start))
    except BrokenJsonError:
        rest = text[start:].rstrip().removesuffix(";")
        if rest.endswith("]") and rest.count("[") == 1 and not re.search("[\"'`{(]", rest):
            # Words with no quotes: between the brackets it is separated text.
            read_text_sheet(sheet, "\n" * text.count("\n", 0, start) + rest[1:-1])
            sheet.flatten()
        elif not source.looks_like_source(text) and not rest.removesuffix(",").endswith(("]", "}")):
            raise
        elif literals := source.literals(sheet, text):
            read_nested_sheet(sheet, literals)
        else:
            raise
