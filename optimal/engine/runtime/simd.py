"""Vectors with one lane for each guess of a *block*, and masks with one bit for each.

They are plain LLVM vectors and name no instruction set: LLVM maps them to whatever registers the processor has.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from llvmlite import ir

from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.pointers import I64, Primitive, call_llvm

if TYPE_CHECKING:
    from optimal.engine.runtime.lowering import Pointer

ALL_LANES = -1 if LANES == 64 else (1 << LANES) - 1  # Masks are read as int64.
MASKS_A_LOAD = min(LANES, 1024 // LANES)


def emit_constant(pointer: Pointer, value: int) -> Any:
    return ir.Constant(ir.VectorType(pointer.element, LANES), [value] * LANES)


def emit_load(builder: Any, pointer: Pointer, index: Any, lanes: int = LANES) -> Any:
    return builder.load(pointer.address(index, lanes), align=1, typ=ir.VectorType(pointer.element, lanes))


def emit_store(builder: Any, pointer: Pointer, index: Any, vector: Any) -> Any:
    return builder.store(vector, pointer.address(index, vector.type.count), align=1)


def emit_extreme(builder: Any, which: str, left: Any, right: Any) -> Any:
    name = f"llvm.u{which}.v{left.type.count}i{left.type.element.width}"
    return call_llvm(builder, name, left.type, left, right)


def _in_every_lane(builder: Any, like: Any, integer: Any) -> Any:
    index = ir.IntType(32)
    first = builder.insert_element(like, builder.trunc(integer, like.type.element), index(0))
    return builder.shuffle_vector(first, first, ir.Constant(ir.VectorType(index, like.type.count), None))


def _bit_of(builder: Any, vector: Any, bit: Any) -> Any:
    shifted = builder.lshr(vector, _in_every_lane(builder, vector, bit))
    return builder.and_(shifted, ir.Constant(vector.type, [1] * LANES))


def _largest(builder: Any, vector: Any) -> Any:
    lane = vector.type.element
    return builder.zext(call_llvm(builder, f"llvm.vector.reduce.umax.v{LANES}i{lane.width}", lane, vector), I64)


def _comparison(operator: str) -> Callable[..., Any]:
    """Compare each lane with another vector's, or with an integer that fits a lane, giving a bit mask."""

    def emit(builder: Any, left: Any, right: Any) -> Any:
        if right.type == I64:
            right = _in_every_lane(builder, left, right)
        flags = builder.icmp_unsigned(operator, left, right)
        return builder.zext(builder.bitcast(flags, ir.IntType(flags.type.count)), I64)

    return Primitive(int, emit)


#: load(pointer, index) and store(pointer, index, vector) move the LANES elements from that index on.
load = Primitive(LANES, lambda builder, pointer, index: emit_load(builder, pointer, index))
store = Primitive(None, emit_store)
#: load_masks(masks, index): MASKS_A_LOAD of them, a lane for each.
load_masks = Primitive(MASKS_A_LOAD, lambda builder, masks, index: emit_load(builder, masks, index, MASKS_A_LOAD))
add = Primitive("same", lambda builder, left, right: builder.add(left, right))
both = Primitive("same", lambda builder, left, right: builder.and_(left, right))
either = Primitive("same", lambda builder, left, right: builder.or_(left, right))
differ = Primitive("same", lambda builder, left, right: builder.xor(left, right))
#: filled(pointer, value): a vector of its elements, each that value.
filled = Primitive(LANES, lambda builder, pointer, value: _in_every_lane(builder, emit_constant(pointer, 0), value))
zeros = Primitive(LANES, lambda builder, pointer: emit_constant(pointer, 0))
#: bit_of(vector, bit): that bit of each lane, as 0 or 1.
bit_of = Primitive("same", _bit_of)
minimum = Primitive("same", lambda builder, left, right: emit_extreme(builder, "min", left, right))
largest = Primitive(int, _largest)
above = _comparison(">")
equal = _comparison("==")
