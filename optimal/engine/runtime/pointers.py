"""Bare pointers for kernels, and operations written in LLVM.

An element always loads as int64, so no unsigned value can turn a sum into a float. In the checked build a pointer
carries the two ends of its array, and every access is held to them.
"""

import operator
from collections.abc import Callable
from typing import Any, cast

import numba.extending
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils, imputils
from numba.core.typing import templates

from optimal.engine.runtime.jit import CHECKED

I64, ADDRESS = ir.IntType(64), ir.PointerType()
# Numba cannot keep an opaque address in a variable, unless it is wrapped.
POINTER = ir.LiteralStructType([ADDRESS] * (3 if CHECKED else 1))


class PointerType(types.Type):  # type: ignore[misc]
    def __init__(self, element: Any) -> None:
        self.element = element
        super().__init__(f"Pointer({element})")


@numba.extending.register_model(PointerType)
class _PointerModel(numba.extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: PointerType) -> None:
        super().__init__(manager, kind, POINTER)


def fail_if(context: Any, builder: Any, condition: Any, fault: str) -> None:
    """Raise IndexError from the kernel being compiled. All the checks of a function share one way out."""
    exits = vars(builder.function).setdefault("checked_exits", {})
    if fault not in exits:
        exits[fault] = builder.append_basic_block("fault")
        with builder.goto_block(exits[fault]):
            context.call_conv.return_user_exc(builder, IndexError, (f"{context.fndesc.qualname}: {fault}",))
    onward = builder.append_basic_block("checked")
    builder.cbranch(condition, exits[fault], onward)
    builder.position_at_end(onward)


class Pointer:
    """A pointer in the code being generated. LLVM's own pointers have no element type, so it is kept here."""

    def __init__(self, context: Any, builder: Any, kind: PointerType, value: Any) -> None:
        self._context, self._builder, self._value = context, builder, value
        self.element = ir.IntType(kind.element.bitwidth)

    def unchecked(self, index: Any) -> Any:
        """The address of an element that is not going to be touched."""
        return self._builder.gep(self._builder.extract_value(self._value, 0), [index], source_etype=self.element)

    def address(self, index: Any, count: int = 1) -> Any:
        """The address of `count` elements that are."""
        builder, first = self._builder, self.unchecked(index)
        if CHECKED:
            low, high = (builder.extract_value(self._value, end) for end in (1, 2))
            past = builder.gep(first, [I64(count)], source_etype=self.element)
            outside = builder.or_(builder.icmp_unsigned("<", first, low), builder.icmp_unsigned(">", past, high))
            fail_if(self._context, builder, outside, "an access outside its array")
        return first

    def moved(self, index: Any) -> Any:
        return self._builder.insert_value(self._value, self.unchecked(index), 0)

    def load(self, index: Any) -> Any:
        return self._builder.load(self.address(index), typ=self.element)


@templates.infer_global(operator.getitem)
@templates.infer_global(operator.setitem)
class _Indexing(templates.AbstractTemplate):  # type: ignore[misc]
    def generic(self, args: Any, keywords: Any) -> Any:
        if not isinstance(args[0], PointerType):
            return None
        if len(args) == 2:
            return types.int64(args[0], types.int64)
        return types.none(args[0], types.int64, types.int64)


@imputils.lower_builtin(operator.getitem, PointerType, types.int64)  # type: ignore[untyped-decorator]
def _read_element(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind = signature.args[0]
    return context.cast(builder, Pointer(context, builder, kind, args[0]).load(args[1]), kind.element, types.int64)


@imputils.lower_builtin(operator.setitem, PointerType, types.int64, types.int64)  # type: ignore[untyped-decorator]
def _write_element(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind = signature.args[0]
    value = context.cast(builder, args[2], types.int64, kind.element)
    builder.store(value, Pointer(context, builder, kind, args[0]).address(args[1]))
    return context.get_dummy_value()


def primitive(returns: Any, emit: Callable[..., Any]) -> Callable[..., Any]:
    """A kernel operation written in LLVM. `emit(builder, *values)` generates it, and `returns` is its type or
    a function from the first argument's type to it. Integers arrive as int64, and pointers as `Pointer`s."""

    def typer(context: Any, *kinds: Any) -> Any:
        kinds = tuple(types.int64 if isinstance(kind, types.Integer) else kind for kind in kinds)
        result = returns if isinstance(returns, types.Type) else returns(kinds[0])

        def generate(target: Any, builder: Any, signature: Any, values: Any) -> Any:
            wrapped = [
                Pointer(target, builder, kind, value) if isinstance(kind, PointerType) else value
                for kind, value in zip(kinds, values, strict=True)
            ]
            value = emit(builder, *wrapped)
            return target.get_dummy_value() if result == types.none else value

        return result(*kinds), generate

    # Numba reads an intrinsic's arity from its signature.
    by_arity = {
        1: lambda context, a: typer(context, a),
        2: lambda context, a, b: typer(context, a, b),
        3: lambda context, a, b, c: typer(context, a, b, c),
    }
    return cast(Callable[..., Any], numba.extending.intrinsic(by_arity[emit.__code__.co_argcount - 1]))


def call_llvm(builder: Any, name: str, returns: Any, *values: Any) -> Any:
    """Call one of LLVM's own portable intrinsics."""
    kind = ir.FunctionType(returns, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)


def _prefetch(builder: Any, pointer: Pointer, index: Any) -> Any:
    read, keep, data = (ir.IntType(32)(flag) for flag in (0, 3, 1))
    return call_llvm(builder, "llvm.prefetch.p0", ir.VoidType(), pointer.unchecked(index), read, keep, data)


def _try_lock(builder: Any, word: Pointer) -> Any:
    before = builder.atomic_rmw("or", word.address(I64(0)), I64(1), "acquire")
    return builder.icmp_unsigned("==", builder.and_(before, I64(1)), I64(0))


#: widen(constant): a plain int64. A recursive call with a literal breaks once it is loaded from the cache.
widen = cast(Callable[[int], int], np.int64)
#: at(pointer, index): the pointer to that element, like `array[index:]`.
at = primitive(lambda pointer: pointer, lambda builder, pointer, index: pointer.moved(index))
#: prefetch(pointer, index): start loading that element's cache line.
prefetch = primitive(types.none, _prefetch)
#: lowest_bit(mask): the position of the lowest set bit.
lowest_bit = primitive(types.int64, lambda builder, mask: builder.cttz(mask, ir.IntType(1)(1)))
#: without_lowest(mask): the mask with that bit cleared. To Numba, `mask - 1` is undefined for the top bit alone.
without_lowest = primitive(types.int64, lambda builder, mask: builder.and_(mask, builder.sub(mask, I64(1))))
#: highest_bit(mask): the position of the highest.
highest_bit = primitive(types.int64, lambda builder, mask: builder.sub(I64(63), builder.ctlz(mask, ir.IntType(1)(1))))
#: bit_count(mask): how many bits are set.
bit_count = primitive(types.int64, lambda builder, mask: builder.ctpop(mask))
#: poll(longs): the first element, read afresh each time, for a flag that another thread sets.
poll = primitive(types.int64, lambda builder, flag: builder.load_atomic(flag.address(I64(0)), "monotonic", 8, typ=I64))
#: try_lock(longs): set bit 0 of the first element, and say whether this thread was the one to set it.
try_lock = primitive(types.boolean, _try_lock)
#: unlock(longs): clear that bit, after every earlier write.
unlock = primitive(
    types.none, lambda builder, word: builder.atomic_rmw("and", word.address(I64(0)), I64(~1), "release")
)
