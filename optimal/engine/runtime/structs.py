"""C-style structs for kernels.

A `Struct` subclass declares its fields by annotation. Python sees ints, NumPy arrays and other structs, and
keeps them alive. A kernel sees one address: a call costs no reference counts, and an array field is a bare pointer.
"""

from functools import cache
from typing import Any, ClassVar, TypeAlias

import numba.extending
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import imputils
from numba.core.typing import templates
from numpy.typing import NDArray

from optimal.engine.runtime.jit import CHECKED
from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.pointers import ADDRESS, I64, PointerType, fail_if

Bytes: TypeAlias = NDArray[np.uint8]
Shorts: TypeAlias = NDArray[np.uint16]
Ints: TypeAlias = NDArray[np.int32]
Longs: TypeAlias = NDArray[np.int64]
Masks: TypeAlias = NDArray[Any]  # One MASK for each block of guesses.
Cells: TypeAlias = NDArray[Any]  # Patterns and group counts: uint8, or uint16 when a guess has 256 groups.

MASK = np.dtype(f"u{LANES // 8}")
_SLOT = 3 if CHECKED else 1  # In words. A checked pointer is followed by the two ends of its array.
_STRUCT = ir.LiteralStructType([ADDRESS])
_ELEMENTS: dict[str, Any] = {"Bytes": np.uint8, "Shorts": np.uint16, "Ints": np.int32, "Longs": np.int64, "Masks": MASK}


class Struct:
    """One slot for each annotated field. Subclasses need `from __future__ import annotations`."""

    kinds: ClassVar[dict[str, type["Struct"]]] = {}
    slot_of: ClassVar[dict[str, int]]

    def __init_subclass__(cls) -> None:
        cls.slot_of = {name: slot * _SLOT for slot, name in enumerate(cls.__annotations__)}
        Struct.kinds[cls.__name__] = cls

    def __init__(self, cell: np.dtype[Any], **fields: Any) -> None:
        # The padding keeps two threads' structs off one cache line.
        slots = np.zeros(len(self.slot_of) * _SLOT + 8, np.int64)
        kind = _struct_type(type(self).__name__, cell)
        vars(self).update(_slots=slots, _address=slots.ctypes.data, _cell=cell, _numba_type_=kind)
        for name, value in fields.items():
            setattr(self, name, value)

    def __setattr__(self, name: str, value: Any) -> None:
        slot = self.slot_of[name]
        if isinstance(value, np.ndarray):
            vars(self)[name], array, value = value, value, value.ctypes.data
            if CHECKED:
                assert array.dtype == _ELEMENTS.get(type(self).__annotations__[name], self._cell), (
                    f"{name}: another dtype"
                )
                assert array.flags.c_contiguous, f"{name}: not in one piece"
                self._slots[slot + 1], self._slots[slot + 2] = value, value + array.nbytes
        elif isinstance(value, Struct):
            vars(self)[name], value = value, value._address
        self._slots[slot] = value

    def __getattr__(self, name: str) -> Any:
        if name not in self.slot_of:
            raise AttributeError(name)
        return int(self._slots[self.slot_of[name]])


def aligned_zeros(count: int, dtype: Any) -> NDArray[Any]:
    """Zeros that start on a cache line. The system commits their pages only as they are written."""
    size = count * np.dtype(dtype).itemsize
    raw = np.zeros(size + 128, np.uint8)
    start = -raw.ctypes.data % 128
    aligned: NDArray[Any] = raw[start : start + size].view(dtype)
    return aligned


class StructType(types.Type):  # type: ignore[misc]
    def __init__(self, kind: type[Struct], cell: Any) -> None:
        self.kind, self.cell = kind, cell
        super().__init__(f"{kind.__name__}({cell})")

    def field(self, name: str) -> Any:
        declared = self.kind.__annotations__[name]
        if declared in Struct.kinds:
            return StructType(Struct.kinds[declared], self.cell)
        if declared == "int":
            return types.int64
        return PointerType(self.cell if declared == "Cells" else numba.from_dtype(np.dtype(_ELEMENTS[declared])))


@cache
def _struct_type(name: str, cell: np.dtype[Any]) -> StructType:
    return StructType(Struct.kinds[name], numba.from_dtype(cell))


@numba.extending.register_model(StructType)
class _StructModel(numba.extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: StructType) -> None:
        super().__init__(manager, kind, _STRUCT)


@numba.extending.unbox(StructType)  # type: ignore[untyped-decorator]
def _unbox(kind: Any, instance: Any, c: Any) -> Any:
    boxed = c.pyapi.object_getattr_string(instance, "_address")
    address = c.pyapi.long_as_longlong(boxed)
    c.pyapi.decref(boxed)
    return numba.extending.NativeValue(c.builder.insert_value(_STRUCT(None), c.builder.inttoptr(address, ADDRESS), 0))


@templates.infer_getattr
class _Fields(templates.AttributeTemplate):  # type: ignore[misc]
    key = StructType

    def generic_resolve(self, struct: StructType, name: str) -> Any:
        return struct.field(name) if name in struct.kind.slot_of else None


def _slot(context: Any, builder: Any, struct: StructType, value: Any, name: str) -> Any:
    address = builder.extract_value(value, 0)
    if CHECKED:
        fail_if(context, builder, builder.icmp_unsigned("==", address, ADDRESS(None)), "a struct that was never set")
    return builder.gep(address, [I64(struct.kind.slot_of[name])], source_etype=I64)


@imputils.lower_getattr_generic(StructType)  # type: ignore[untyped-decorator]
def _read_field(context: Any, builder: Any, struct: StructType, address: Any, name: str) -> Any:
    return builder.load(_slot(context, builder, struct, address, name), typ=context.get_value_type(struct.field(name)))


@imputils.lower_setattr_generic(StructType)  # type: ignore[untyped-decorator]
def _write_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    struct, given = signature.args
    value = context.cast(builder, args[1], given, struct.field(name))
    builder.store(value, _slot(context, builder, struct, args[0], name))
