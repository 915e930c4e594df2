"""Just enough of Thrift's compact protocol to read the sizes in a Parquet file's headers."""

from typing import Any

import pyarrow as pa

MAX_PARTS = 500_000  # Fields in the footer and the pages' headers, where a structure counts as four.
_TRUE, _FALSE, _BYTE, _I16, I32, I64, _DOUBLE, _BINARY, LIST, _SET, _MAP, STRUCT = range(1, 13)

Fields = dict[tuple[int, int], Any]
"""A structure, by each field's number and type: a field of the wrong type is one that Arrow skips."""


class TooLargeError(Exception):
    """The text says which limit the file is past, as in "it unpacks to ..."."""


class Headers:
    """Reads structures. Texts, fractions and flags are passed over."""

    def __init__(self, data: bytes) -> None:
        self.data, self.at, self._parts = data, 0, 0

    def read(self, at: int) -> Fields:
        if at < 0:
            raise pa.ArrowInvalid("An offset is negative.")
        self.at = at
        try:
            fields: Fields = self._value(STRUCT)
        except (IndexError, RecursionError):
            raise pa.ArrowInvalid("A header is cut short.") from None
        return fields

    def _byte(self) -> int:
        self.at += 1
        return self.data[self.at - 1]

    def _unsigned(self) -> int:
        number = 0
        for shift in range(0, 70, 7):
            number |= ((byte := self._byte()) & 127) << shift
            if byte < 128:
                return number
        raise pa.ArrowInvalid("A number is too long.")

    def _value(self, kind: int) -> Any:
        self._parts += 4 if kind == STRUCT else 1
        if self._parts > MAX_PARTS:
            raise TooLargeError(f"its footer and page headers have more than {MAX_PARTS:,} parts, the limit")
        if kind == STRUCT:
            fields, number = {}, 0
            while head := self._byte():
                number = number + (head >> 4) if head >> 4 else self._value(I32)
                fields[number, head & 15] = self._value(head & 15)
            return fields
        if kind in (_I16, I32, I64):
            number = self._unsigned()
            return (number >> 1) ^ -(number & 1)
        if kind in (LIST, _SET):
            head = self._byte()
            count = self._unsigned() if head >> 4 == 15 else head >> 4
            return [self._value(max(head & 15, _BYTE)) for _ in range(count)]  # Here a flag takes a byte.
        if kind in (_BYTE, _DOUBLE, _BINARY):
            size = self._unsigned() if kind == _BINARY else 1 if kind == _BYTE else 8
            self.at += size
        elif kind not in (_TRUE, _FALSE):
            raise pa.ArrowInvalid("A header has a field of no known type.")
        return None
