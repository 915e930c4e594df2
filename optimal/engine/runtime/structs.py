"""C-style structs for kernels.

A `Struct` subclass declares its fields by annotation. A kernel sees one address: a call costs no reference counts, and
an array field is a bare pointer. Python sees ints, NumPy arrays and other structs: those that it put there, which it
keeps alive, and those that a kernel took from an arena.
"""

from functools import cache
from typing import Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import NDArray

from optimal.engine.runtime.jit import CHECKED
from optimal.engine.runtime.lanes import LANES

Bytes: TypeAlias = NDArray[np.uint8]
Shorts: TypeAlias = NDArray[np.uint16]
Ints: TypeAlias = NDArray[np.int32]
Longs: TypeAlias = NDArray[np.int64]
Masks: TypeAlias = NDArray[Any]  # One MASK for each block of guesses.
Cells: TypeAlias = NDArray[Any]  # Patterns and group counts: uint8, or uint16 when a guess has 256 groups.

MASK = np.dtype(f"u{LANES // 8}")
_SLOT = 3 if CHECKED else 1  # In words. A checked pointer is followed by the two ends of its array.
_ELEMENTS: dict[str, Any] = {"Bytes": np.uint8, "Shorts": np.uint16, "Ints": np.int32, "Longs": np.int64, "Masks": MASK}


class Struct:
    """One slot for each annotated field. Subclasses need `from __future__ import annotations`."""

    kinds: ClassVar[dict[str, type["Struct"]]] = {}
    slot_of: ClassVar[dict[str, int]]

    def __init_subclass__(cls) -> None:
        cls.slot_of = {name: slot * _SLOT for slot, name in enumerate(cls.__annotations__)}
        Struct.kinds[cls.__name__] = cls

    def __init__(self, cell: np.dtype[Any], slots: Longs | None = None, /, **fields: Any) -> None:
        slots = aligned_zeros(self.words(), np.int64) if slots is None else slots
        vars(self).update(_slots=slots, _address=slots.ctypes.data, _cell=cell, _kind=self.kind(cell))
        for name, value in fields.items():
            setattr(self, name, value)

    def keep(self, arena: "Struct") -> None:
        """Keep alive the arena that a kernel fills this struct from."""
        vars(self)["_arena"] = arena

    @classmethod
    def words(cls) -> int:
        return len(cls.slot_of) * _SLOT

    @classmethod
    @cache
    def kind(cls, cell: np.dtype[Any]) -> str:
        return f"{cls.__name__}({cell})"

    @classmethod
    def holds(cls, name: str, cell: np.dtype[Any]) -> Any:
        """What a field holds: `int`, a kind of struct, or an array of this dtype."""
        declared = cls.__annotations__[name]
        return int if declared == "int" else Struct.kinds.get(declared) or np.dtype(_ELEMENTS.get(declared, cell))

    @property
    def _numba_type_(self) -> Any:
        from optimal.engine.runtime.lowering import StructType

        return StructType(type(self), self._cell)

    def __setattr__(self, name: str, value: Any) -> None:
        slot = self.slot_of[name]
        if isinstance(value, np.ndarray):
            vars(self)[name], array, value = value, value, value.ctypes.data
            if CHECKED:
                assert array.dtype == self.holds(name, self._cell), f"{name}: another dtype"
                assert array.flags.c_contiguous, f"{name}: not in one piece"
                self._slots[slot + 1], self._slots[slot + 2] = value, value + array.nbytes
        elif isinstance(value, Struct):
            vars(self)[name], value = value, value._address
        self._slots[slot] = value

    def __getattr__(self, name: str) -> Any:
        if name not in self.slot_of:
            raise AttributeError(name)
        held, word = self.holds(name, self._cell), int(self._slots[self.slot_of[name]])
        if held is int or not word:
            return word
        piece = _piece(word, vars(self)["_arena"])
        if isinstance(held, np.dtype):
            return vars(self).setdefault(name, piece.view(held))
        vars(self)[name] = inner = held(self._cell, piece.view(np.int64))
        inner.keep(vars(self)["_arena"])
        return inner


def _piece(address: int, arena: Any) -> Bytes:
    """A piece of an arena, as `arena.py` lays it out."""
    memory = arena.bytes
    start = address - memory.ctypes.data
    assert 0 < start <= len(memory), "This field points outside the struct's own arena."
    piece: Bytes = memory[start:][: memory[start - 8 : start].view(np.int64)[0]]
    return piece


def aligned_zeros(count: int, dtype: Any) -> NDArray[Any]:
    """Zeros that start on a cache line. The system commits their pages only as they are written."""
    size = count * np.dtype(dtype).itemsize
    raw = np.zeros(size + 128, np.uint8)
    start = -raw.ctypes.data % 128
    aligned: NDArray[Any] = raw[start : start + size].view(dtype)
    return aligned
