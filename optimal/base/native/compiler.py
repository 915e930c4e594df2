"""From a kernel's Python to object code. Only a run that has to compile imports this, and Numba with it.

Numba turns each function into LLVM's IR and does no more. A kernel is then linked with its steps, and optimised once.
A kernel that calls another refers to it by name, so that no code is compiled twice.
"""

import gc
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils, codegen, compiler, imputils, registry
from numba.core.compiler_lock import global_compiler_lock
from numba.core.typing import templates

Signature = tuple[Any, ...]
Entries = dict[str, tuple[Any, Signature]]  # By symbol: a kernel, and the types of its arguments.
_TARGET = registry.cpu_target
_WORD = ir.IntType(64)
_ENTRY_ARGUMENTS = (types.CPointer(types.int64),)


class _Library(codegen.JITCodeLibrary):  # type: ignore[misc]
    """One function's IR, and what it calls."""

    def __init__(self) -> None:
        super().__init__(_TARGET.target_context.codegen(), "kernel")
        self.modules: list[str] = []
        self.callees: list[Any] = []  # Other libraries: those of steps, and those of Numba's own functions.
        self.kernels: Entries = {}

    def add_ir_module(self, module: Any) -> None:
        self.modules.append(str(module))

    def add_linking_library(self, library: Any) -> None:
        self.callees.append(library)


def function_type(key: Any, returns: Callable[[Signature], Any], lower: Callable[..., Any]) -> Any:
    """Teach Numba to call `key`. Integers arrive as int64, so that each function is compiled for few signatures."""

    def generic(template: Any, given: Signature, keywords: Any) -> Any:
        signature = tuple(types.int64 if isinstance(kind, types.Integer) else types.unliteral(kind) for kind in given)
        return None if keywords else returns(signature)(*signature)

    imputils.lower_builtin(key, types.VarArg(types.Any))(lower)
    return types.Function(
        type("Template", (templates.AbstractTemplate,), {"key": staticmethod(key), "generic": generic})
    )


@cache
def _lowered(function: Callable[..., Any], signature: Signature, inline: bool) -> Any:
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt, flags.error_model, flags.forceinline = False, "numpy", inline  # No reference counts, no test for x / 0.
    with numba.core.targetconfig.ConfigStack().enter(flags.copy()):
        contexts = _TARGET.typing_context, _TARGET.target_context
        return compiler.compile_extra(*contexts, function, signature, None, flags, {}, _Library())


def step_type(function: Callable[..., Any], inline: bool) -> Any:
    def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
        step = _lowered(function, call.args, inline)
        context.add_linking_libs([step.library])
        return context.call_internal(builder, step.fndesc, call, values)

    return function_type(function, lambda signature: _lowered(function, signature, inline).signature.return_type, lower)


def kernel_type(kernel: Any) -> Any:
    def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
        symbol, places = kernel.symbol(call.args), _places(call.args)
        context.active_code_library.kernels[symbol] = kernel, call.args
        words = builder.bitcast(cgutils.alloca_once(builder, _WORD, places[-1]), _WORD.as_pointer())
        for value, place in zip(values, places, strict=False):
            builder.store(value, builder.bitcast(builder.gep(words, [_WORD(place)]), value.type.as_pointer()))
        entry = _entry(builder.module, symbol)
        status, result = context.call_conv.call_function(builder, entry, types.int64, _ENTRY_ARGUMENTS, [words])
        with cgutils.if_unlikely(builder, status.is_error):
            context.call_conv.return_status_propagate(builder, status)
        return result

    return function_type(kernel, lambda signature: types.int64, lower)


def types_of(arguments: Sequence[Any]) -> Signature:
    def widened(kind: Any) -> Any:
        if isinstance(kind, types.BaseNamedTuple):
            return types.BaseTuple.from_types([widened(member) for member in kind], kind.instance_class)
        if isinstance(kind, types.Array):
            return kind.copy(layout="C", readonly=False)
        return types.int64 if isinstance(kind, types.Integer | types.Boolean) else kind

    return tuple(widened(numba.typeof(argument)) for argument in arguments)


def _places(signature: Signature) -> list[int]:
    """The word at which each argument starts, and then the end."""
    context, places = _TARGET.target_context, [0]
    for kind in signature:
        places.append(places[-1] + -(-context.get_abi_sizeof(context.get_value_type(kind)) // 8))
    return places


def _entry(module: Any, symbol: str) -> Any:
    kind = _TARGET.target_context.call_conv.get_function_type(types.int64, _ENTRY_ARGUMENTS)
    return cgutils.get_or_insert_function(module, kind, symbol)


@contextmanager
def _compiling() -> Iterator[None]:
    """Numba keeps nearly all that it makes, so looking for garbage meanwhile only takes time."""
    thresholds = gc.get_threshold()
    with global_compiler_lock:
        gc.set_threshold(0)
        try:
            yield
        finally:
            gc.set_threshold(*thresholds)


@_compiling()
def translate(entries: Entries, *, whole: bool = False) -> tuple[Any, Entries]:
    """One module with these kernels and their steps. Also the other kernels that they call, which a `whole` one has."""
    _TARGET.typing_context.refresh()
    _TARGET.target_context.refresh()
    libraries, called = [_entry_library(symbol, *entry) for symbol, entry in entries.items()], dict[str, Any]()
    for library in libraries:  # It grows.
        libraries += [callee for callee in dict.fromkeys(getattr(library, "callees", ())) if callee not in libraries]
        for symbol, entry in getattr(library, "kernels", {}).items():
            if symbol not in entries and symbol not in called:
                called[symbol] = entry
                libraries += [_entry_library(symbol, *entry)] if whole else []
    own = [llvm.parse_assembly(text) for library in libraries for text in getattr(library, "modules", ())]
    for part in own[1:]:
        own[0].link_in(part)
    for library in libraries:  # Numba's come last, since only those of their functions that are wanted are taken.
        if not isinstance(library, _Library):
            own[0].link_in(library._get_module_for_linking(), preserve=True)
    return own[0], called


def _entry_library(symbol: str, kernel: Any, signature: Signature) -> _Library:
    """A function that reads the kernel's arguments from a run of words, and calls it."""
    context, library, body = _TARGET.target_context, _Library(), _lowered(kernel.py_func, signature, False)
    entry = _entry(context.create_module(symbol), symbol)
    builder, (words,) = ir.IRBuilder(entry.append_basic_block()), context.call_conv.get_arguments(entry)
    values = [
        builder.load(builder.gep(words, [_WORD(place)]), typ=context.get_value_type(kind))
        for kind, place in zip(signature, _places(signature), strict=False)
    ]
    result, returns = context.call_internal(builder, body.fndesc, body.signature, values), body.signature.return_type
    result = _WORD(0) if returns == types.none else context.cast(builder, result, returns, types.int64)
    context.call_conv.return_value(builder, result)
    library.add_ir_module(entry.module)
    library.add_linking_library(body.library)
    return library


def emit(module: Any, machine: Any, exported: Collection[str]) -> bytes:
    """Object code for a target machine."""
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    for value in *module.functions, *module.global_variables:
        if not value.is_declaration and value.name not in exported:
            value.linkage = "internal"
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    code: bytes = machine.emit_object(module)
    return code
