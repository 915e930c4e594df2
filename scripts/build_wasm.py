"""Compile the engine's kernels to WebAssembly, for the one-file player. Run it after any change to the engine.

The module is LLVM's own object file, which runs with no linker. It holds each kernel twice: for cells of one byte, and
of two. Its section "sources" is the digest that tests/browser/test_engine.py checks.
"""

import os
import re
from pathlib import Path
from typing import Any

os.environ.update(OPTIMAL_LANES="16", OPTIMAL_CHECKED="0")

import llvmlite.binding as llvm
import numpy as np
from numba import types

from optimal.base.files import atomic_write
from optimal.base.native import cache, compiler
from optimal.engine import browser
from optimal.engine.runtime.lowering import PointerType, StructType

ENGINE = Path(browser.__file__).parent
MODULE = ENGINE.parent / "web" / "static" / "engine.wasm"
FEATURES = "+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint,+mutable-globals"


def signature_of(kernel: Any, cell: np.dtype[Any]) -> tuple[Any, ...]:
    kinds = {"Session": StructType(browser.Session, cell), "int": types.int64}
    kinds |= {"Ints": PointerType(np.dtype(np.int32)), "Longs": PointerType(np.dtype(np.int64))}
    return tuple(kinds[kind] for name, kind in kernel.py_func.__annotations__.items() if name != "return")


def main() -> None:
    wanted = {
        f"{kernel.__name__}_{cell.itemsize}": (kernel, signature_of(kernel, cell))
        for cell in (np.dtype(np.uint8), np.dtype(np.uint16))
        for kernel in browser.EXPORTED
    }
    (module, _), text = compiler.translate(wanted, whole=True), ""
    for line in str(module).splitlines(keepends=True):
        entry = re.match(r"define i32 @(\w+)\(", line)
        text += line.replace(" {", f' "wasm-export-name"="{entry[1]}" {{') if entry and entry[1] in wanted else line
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple("wasm32").create_target_machine("mvp", FEATURES, 3, "static", "default")
    section = b"\x07sources" + cache.sources_digest((ENGINE,)).encode()
    with atomic_write(MODULE) as file:
        size = file.write(
            compiler.emit(llvm.parse_assembly(text), machine, wanted) + bytes([0, len(section)]) + section
        )
    print(f"{MODULE.name}: {size:,} bytes")


if __name__ == "__main__":
    main()
