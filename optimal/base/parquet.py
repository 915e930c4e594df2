"""Open a Parquet file only once it is known how large it unpacks.

A few kilobytes can stand for gigabytes, and Arrow allocates whatever a page's header asks for, whatever the footer
says. It cannot show those headers, and aborts the process if asked about a damaged column, so both are read here.

Lookups pass through, so pyarrow.compute is imported only for a file that might be too large.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from optimal.base.errors import InputError
from optimal.base.thrift import I32, I64, LIST, STRUCT, Fields, Headers, TooLargeError

_LARGEST_PAGE_COUNTED = 32 << 20  # Counting takes a few copies of a page. With a larger one, the worst is assumed.
_WIDTHS = {"BOOLEAN": 1, "INT32": 4, "FLOAT": 4, "BYTE_ARRAY": 4, "INT64": 8, "DOUBLE": 8, "INT96": 12}
_ENTRY_BYTES = 16  # What Arrow takes for each text of a dictionary, besides the text.
# Field numbers and codes from the format's parquet.thrift.
_GROUPS, _COLUMNS, _ROWS, _CHUNK = (4, LIST), (1, LIST), (3, I64), (3, STRUCT)
_CHUNK_VALUES, _DATA_AT, _DICTIONARY_AT = (5, I64), (9, I64), (11, I64)
_KIND, _UNPACKED, _PACKED, _PAGE_VALUES = (1, I32), (2, I32), (3, I32), (1, I32)
_DATA, _DICTIONARY, _DATA_V2 = 0, 2, 3
_DETAILS = {_DATA: (5, STRUCT), _DICTIONARY: (7, STRUCT), _DATA_V2: (8, STRUCT)}
_ENCODING = {_DATA: (2, I32), _DATA_V2: (4, I32)}
_SHARED_PREFIXES = 7  # DELTA_BYTE_ARRAY


@dataclass
class _ColumnSize:
    """What a column's page headers say. Sizes are in bytes, unpacked."""

    path: str
    values: int = 0
    pages: int = 0
    largest_page: int = 0
    repeatable: int = 0  # The longest text that a row could stand for without holding it.
    shares_prefixes: bool = False


@contextmanager
def opened(data: bytes, name: str) -> Iterator[PackedFile]:
    """The file, with a message for users if the block finds it too large or damaged."""
    try:
        yield PackedFile(data)
    except TooLargeError as error:
        raise InputError(f"{name} is too large: {error}. Use a smaller file.") from None
    except (pa.ArrowException, OSError, UnicodeError):
        cause = "its bytes have changed" if data[4:].endswith(b"PAR1") else "it is cut short"
        raise InputError(f"{name} is a damaged Parquet file: {cause}. Copy it or write it again.") from None


class PackedFile:
    """`file` gives the metadata at once. Call `require_room` before reading any column from it.

    Damage raises what it does in Arrow: an ArrowException or an OSError.
    """

    def __init__(self, data: bytes) -> None:
        self._data, self._headers = data, Headers(data)
        if not data.endswith(b"PAR1"):
            raise pa.ArrowInvalid("There is no footer.")
        self._footer = self._headers.read(len(data) - 8 - int.from_bytes(data[-8:-4], "little"))
        self.file = self._open()

    def _open(self, dictionaries: list[str] | None = None) -> pq.ParquetFile:
        source = pa.BufferReader(self._data)
        return pq.ParquetFile(source, read_dictionary=dictionaries, page_checksum_verification=True)

    def require_room(self, names: Collection[str], limit: int, most_values: int | None = None) -> None:
        """Refuse the file if these columns unpack to over `limit` bytes, or one has over `most_values` values.

        A file that passes also has no more rows than its metadata says.
        """
        schema, room, texts, selected = self.file.schema, limit, [], Counter[str]()
        for index, column in enumerate(map(schema.column, range(len(schema)))):
            selectors = set(accumulate(column.path.split(".", 9), "{}.{}".format)) | {column.path}
            selected.update(selectors)
            if selectors.isdisjoint(names):
                continue
            try:
                size = self._measure(index)
            except (LookupError, TypeError):
                raise pa.ArrowInvalid("A header lacks a field.") from None
            if most_values is not None and size.values > most_values:
                raise TooLargeError(f"a column of it holds more than {most_values:,} values, the limit")
            room -= max(size.pages, size.values * _WIDTHS.get(column.physical_type, column.length or 0))
            if column.physical_type == "BYTE_ARRAY" and size.repeatable:
                texts.append(size)
        # One long text can be repeated in every row. If the worst case would not fit, count without keeping.
        if sum(text.values * text.repeatable for text in texts) > room:
            for text in texts:
                countable = text.path in names and selected[text.path] == 1
                if countable and text.largest_page <= _LARGEST_PAGE_COUNTED:
                    room -= self._count_text(text, room)
                else:
                    room -= text.values * text.repeatable
        if room < 0:
            raise TooLargeError(f"it unpacks to more than {limit >> 20:,} MB, the limit")

    def _measure(self, index: int) -> _ColumnSize:
        column, rows = self.file.schema.column(index), 0
        size = _ColumnSize(column.path)
        for group in self._footer[_GROUPS]:
            chunk, rows = group[_COLUMNS][index][_CHUNK], rows + group[_ROWS]
            if not 0 <= group[_ROWS] <= rows <= self._footer[_ROWS]:
                raise pa.ArrowInvalid("A row group does not fit the file.")
            if chunk[_CHUNK_VALUES] != group[_ROWS] and not column.max_repetition_level:
                raise pa.ArrowInvalid("A column does not fit its row group.")
            for kind, unpacked, count, encoding in self._pages(chunk):
                size.values += 0 if kind == _DICTIONARY else count
                unpacked = max(unpacked, _ENTRY_BYTES * count) if kind == _DICTIONARY else unpacked
                size.pages, size.largest_page = size.pages + unpacked, max(size.largest_page, unpacked)
                size.shares_prefixes |= encoding == _SHARED_PREFIXES
                if kind == _DICTIONARY or encoding == _SHARED_PREFIXES:
                    size.repeatable = max(size.repeatable, unpacked)
        return size

    def _pages(self, chunk: Fields) -> Iterator[tuple[int, int, int, int | None]]:
        """Each page's kind, unpacked bytes, count of values and encoding."""
        at, left = chunk[_DATA_AT], chunk[_CHUNK_VALUES]
        if 0 < chunk.get(_DICTIONARY_AT, 0) < at:
            at = chunk[_DICTIONARY_AT]
        while left > 0:
            header = self._headers.read(at)
            kind, unpacked, packed = header[_KIND], header[_UNPACKED], header[_PACKED]
            details = header[_DETAILS[kind]] if kind in _DETAILS else {_PAGE_VALUES: 0}
            count = details[_PAGE_VALUES]
            if min(unpacked, packed, count) < 0 or (count > left and kind != _DICTIONARY):
                raise pa.ArrowInvalid("A page does not fit its column.")
            at, left = self._headers.at + packed, left - (0 if kind == _DICTIONARY else count)
            yield kind, max(unpacked, packed), count, details.get(_ENCODING.get(kind))

    def _count_text(self, text: _ColumnSize, enough: int) -> int:
        """A column's bytes, until they pass `enough`. Arrow can leave a dictionary packed, but not shared prefixes."""
        import pyarrow.compute

        compute: Any = pyarrow.compute
        file, total = self.file if text.shares_prefixes else self._open([text.path]), 0
        packed = all(pa.types.is_dictionary(field.type) for field in file.schema_arrow if field.name == text.path)
        rows = 1 << 16 if packed else _LARGEST_PAGE_COUNTED // text.repeatable
        batches = file.iter_batches(rows, columns=[text.path], use_threads=False)
        while total <= enough and (batch := next(batches, None)) is not None:
            if isinstance(column := batch.column(0), pa.DictionaryArray):
                total += compute.sum(compute.binary_length(column.dictionary).take(column.indices)).as_py() or 0
            else:
                total += column.nbytes
        return total
