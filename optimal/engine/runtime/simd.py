"""Vectors with one lane for each guess of a *block*, and masks with one bit for each.

They are plain LLVM vectors and name no instruction set: LLVM maps them to whatever registers the processor has.
"""

from collections.abc import Callable
from typing import Any

import numba.extending
from llvmlite import ir
from numba import types

from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.pointers import I64, Pointer, call_llvm, primitive

ALL_LANES = -1 if LANES == 64 else (1 << LANES) - 1  # Masks are read as int64.
MASKS_A_LOAD = 1024 // LANES


class VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int, lanes: int = LANES) -> None:
        self.bits, self.lanes = bits, lanes
        super().__init__(f"Vector({bits}, {lanes})")


@numba.extending.register_model(VectorType)
class _VectorModel(numba.extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: VectorType) -> None:
        super().__init__(manager, kind, ir.VectorType(ir.IntType(kind.bits), kind.lanes))


def vector_of(pointer: Any) -> VectorType:
    return VectorType(pointer.element.bitwidth)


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


def _count_equal(builder: Any, count: Any, left: Any, right: Any) -> Any:
    return builder.sub(count, builder.sext(builder.icmp_unsigned("==", left, right), count.type))


def _reduced(builder: Any, vector: Any, amount: Any) -> Any:
    return builder.sub(vector, emit_extreme(builder, "min", vector, _in_every_lane(builder, vector, amount)))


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

    return primitive(types.int64, emit)


#: load(pointer, index) and store(pointer, index, vector) move the LANES elements from that index on.
load = primitive(vector_of, lambda builder, pointer, index: emit_load(builder, pointer, index))
store = primitive(types.none, emit_store)
#: load_masks(masks, index): MASKS_A_LOAD of them, a lane for each.
load_masks = primitive(
    VectorType(LANES, MASKS_A_LOAD), lambda builder, masks, index: emit_load(builder, masks, index, MASKS_A_LOAD)
)
add = primitive(lambda vector: vector, lambda builder, left, right: builder.add(left, right))
both = primitive(lambda vector: vector, lambda builder, left, right: builder.and_(left, right))
either = primitive(lambda vector: vector, lambda builder, left, right: builder.or_(left, right))
differ = primitive(lambda vector: vector, lambda builder, left, right: builder.xor(left, right))
#: filled(pointer, value): a vector of its elements, each that value.
filled = primitive(vector_of, lambda builder, pointer, value: _in_every_lane(builder, emit_constant(pointer, 0), value))
zeros = primitive(vector_of, lambda builder, pointer: emit_constant(pointer, 0))
#: bit_of(vector, bit): that bit of each lane, as 0 or 1.
bit_of = primitive(lambda vector: vector, _bit_of)
minimum = primitive(lambda vector: vector, lambda builder, left, right: emit_extreme(builder, "min", left, right))
#: count_equal(count, left, right): the count, plus 1 in each lane where the other two are equal.
count_equal = primitive(lambda vector: vector, _count_equal)
#: reduced(vector, amount): each lane less that much, or 0.
reduced = primitive(lambda vector: vector, _reduced)
largest = primitive(types.int64, _largest)
above = _comparison(">")
equal = _comparison("==")
