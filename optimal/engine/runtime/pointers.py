"""Bare pointers for kernels, and operations written in LLVM.

An element always loads as int64, so no unsigned value can turn a sum into a float. In the checked build a pointer
carries the two ends of its array, and every access is held to them.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from llvmlite import ir

if TYPE_CHECKING:
    from optimal.engine.runtime.lowering import Pointer

I64 = ir.IntType(64)


class Primitive:
    """A kernel operation written in LLVM: `emit(builder, *values)` generates it. Pointers arrive as `Pointer`s.

    It `returns` an int, a bool, None, the "same" type as its first argument, or a vector of so many lanes.
    """

    def __init__(self, returns: type | Literal["same"] | int | None, emit: Callable[..., Any]) -> None:
        self._returns, self._emit = returns, emit

    def __call__(self, *values: Any) -> Any:
        raise TypeError("Only compiled code can call this.")

    @cached_property
    def _numba_type_(self) -> Any:
        from optimal.engine.runtime.lowering import primitive_type

        return primitive_type(self, self._returns, self._emit)


def call_llvm(builder: Any, name: str, returns: Any, *values: Any) -> Any:
    """Call one of LLVM's own intrinsics."""
    kind = ir.FunctionType(returns, [value.type for value in values])
    return builder.call(builder.module.globals.get(name) or ir.Function(builder.module, kind, name), values)


def _prefetch(builder: Any, pointer: Pointer, index: Any) -> Any:
    read, keep, data = (ir.IntType(32)(flag) for flag in (0, 3, 1))
    return call_llvm(builder, "llvm.prefetch.p0", ir.VoidType(), pointer.unchecked(index), read, keep, data)


def _try_lock(builder: Any, word: Pointer) -> Any:
    before = builder.atomic_rmw("or", word.address(I64(0)), I64(1), "acquire")
    return builder.icmp_unsigned("==", builder.and_(before, I64(1)), I64(0))


#: at(pointer, index): the pointer to that element, like `array[index:]`.
at = Primitive("same", lambda builder, pointer, index: pointer.moved(index))
#: point_at(like, address, size): a pointer, or a struct, of the same type as `like`, to `size` bytes there.
point_at = Primitive("same", lambda builder, like, address, size: like.at_address(address, size))
#: item_size(pointer): the bytes in an element, or in a struct.
item_size = Primitive(int, lambda builder, pointer: I64(pointer.element.width // 8))
#: prefetch(pointer, index): start loading that element's cache line.
prefetch = Primitive(None, _prefetch)
#: lowest_bit(mask): the position of the lowest set bit.
lowest_bit = Primitive(int, lambda builder, mask: builder.cttz(mask, ir.IntType(1)(1)))
#: without_lowest(mask): the mask with that bit cleared. To Numba, `mask - 1` is undefined for the top bit alone.
without_lowest = Primitive(int, lambda builder, mask: builder.and_(mask, builder.sub(mask, I64(1))))
#: highest_bit(mask): the position of the highest.
highest_bit = Primitive(int, lambda builder, mask: builder.sub(I64(63), builder.ctlz(mask, ir.IntType(1)(1))))
#: bit_count(mask): how many bits are set.
bit_count = Primitive(int, lambda builder, mask: builder.ctpop(mask))
#: poll(longs): the first element, read afresh each time, for a flag that another thread sets.
poll = Primitive(int, lambda builder, flag: builder.load_atomic(flag.address(I64(0)), "monotonic", 8, typ=I64))
#: try_lock(longs): set bit 0 of the first element, and say whether this thread was the one to set it.
try_lock = Primitive(bool, _try_lock)
#: unlock(longs): clear that bit, after every earlier write.
unlock = Primitive(None, lambda builder, word: builder.atomic_rmw("and", word.address(I64(0)), I64(~1), "release"))
