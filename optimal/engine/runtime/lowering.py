"""What Numba has to be told about pointers, vectors and structs. It is imported only to compile."""

import operator
from collections.abc import Callable
from typing import Any

import numba.extending
from llvmlite import ir
from numba import types
from numba.core import imputils
from numba.core.typing import templates

from optimal.base.native.compiler import function_type
from optimal.engine.runtime.jit import CHECKED

I64, ADDRESS = ir.IntType(64), ir.PointerType()


class PointerType(types.Type):  # type: ignore[misc]
    # Numba cannot keep an opaque address in a variable, unless it is wrapped.
    llvm = ir.LiteralStructType([ADDRESS] * (3 if CHECKED else 1))

    def __init__(self, element: Any) -> None:
        self.element, self.bits = numba.from_dtype(element), 8 * element.itemsize
        super().__init__(f"Pointer({element})")


class VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int, lanes: int) -> None:
        self.llvm = ir.VectorType(ir.IntType(bits), lanes)
        super().__init__(f"Vector({bits}, {lanes})")


class StructType(types.Type):  # type: ignore[misc]
    llvm = ir.LiteralStructType([ADDRESS])

    def __init__(self, struct: Any, cell: Any) -> None:
        self.struct, self.cell, self.bits = struct, cell, 64 * struct.words()
        super().__init__(struct.kind(cell))

    def field(self, name: str) -> Any:
        held = self.struct.holds(name, self.cell)
        return types.int64 if held is int else StructType(held, self.cell) if type(held) is type else PointerType(held)


@numba.extending.register_model(PointerType)
@numba.extending.register_model(VectorType)
@numba.extending.register_model(StructType)
class _Model(numba.extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, kind.llvm)


def _fail_if(context: Any, builder: Any, condition: Any, fault: str) -> None:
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

    def __init__(self, context: Any, builder: Any, kind: PointerType | StructType, value: Any) -> None:
        self._context, self._builder, self._value = context, builder, value
        self.element = ir.IntType(kind.bits)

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
            _fail_if(self._context, builder, outside, "an access outside its array")
        return first

    def at_address(self, address: Any, size: Any) -> Any:
        """A pointer of the same type to `size` bytes. It serves for a struct too."""
        builder, value = self._builder, self._value
        for place, end in enumerate([address, address, builder.add(address, size)][: len(value.type.elements)]):
            value = builder.insert_value(value, builder.inttoptr(end, ADDRESS), place)
        return value

    def moved(self, index: Any) -> Any:
        return self._builder.insert_value(self._value, self.unchecked(index), 0)

    def load(self, index: Any) -> Any:
        return self._builder.load(self.address(index), typ=self.element)


def primitive_type(key: Any, returns: Any, emit: Callable[..., Any]) -> Any:
    """See `pointers.Primitive`."""

    def result_of(signature: Any) -> Any:
        if returns == "same":
            return signature[0]
        if isinstance(returns, int):
            return VectorType(signature[0].bits, returns)
        return {int: types.int64, bool: types.boolean, None: types.none}[returns]

    def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
        wrapped = [
            Pointer(context, builder, kind, value) if isinstance(kind, PointerType | StructType) else value
            for kind, value in zip(call.args, values, strict=True)
        ]
        value = emit(builder, *wrapped)
        return context.get_dummy_value() if returns is None else value

    return function_type(key, result_of, lower)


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


@templates.infer_getattr
class _Fields(templates.AttributeTemplate):  # type: ignore[misc]
    key = StructType

    def generic_resolve(self, kind: StructType, name: str) -> Any:
        return kind.field(name) if name in kind.struct.slot_of else None


def _slot(context: Any, builder: Any, kind: StructType, value: Any, name: str) -> Any:
    address = builder.extract_value(value, 0)
    if CHECKED:
        _fail_if(context, builder, builder.icmp_unsigned("==", address, ADDRESS(None)), "a struct that was never set")
    return builder.gep(address, [I64(kind.struct.slot_of[name])], source_etype=I64)


@imputils.lower_getattr_generic(StructType)  # type: ignore[untyped-decorator]
def _read_field(context: Any, builder: Any, kind: StructType, address: Any, name: str) -> Any:
    return builder.load(_slot(context, builder, kind, address, name), typ=context.get_value_type(kind.field(name)))


@imputils.lower_setattr_generic(StructType)  # type: ignore[untyped-decorator]
def _write_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    kind, given = signature.args
    value = context.cast(builder, args[1], given, kind.field(name))
    builder.store(value, _slot(context, builder, kind, args[0], name))
