"""How many guesses a vector holds: 64 where that takes this processor no more instructions than 32, and otherwise 32.

The compiler is asked, so no instruction set is named. OPTIMAL_LANES overrides it. No result depends on the choice.
"""

import os

import llvmlite.binding as llvm

from optimal.base.errors import InputError
from optimal.base.files import quote
from optimal.base.native.cache import host

_PROBE = """define void @probe(ptr %cells) {{
    %before = load <{0} x i8>, ptr %cells
    %after = add <{0} x i8> %before, %before
    store <{0} x i8> %after, ptr %cells
    ret void
}}"""


def widest_lanes(*other_processor: str) -> int:
    machine = host(*other_processor)
    narrow, wide = (machine.emit_assembly(llvm.parse_assembly(_PROBE.format(lanes))).count("\n") for lanes in (32, 64))
    return 64 if wide <= narrow else 32


def choose_lanes() -> int:
    wanted = os.environ.get("OPTIMAL_LANES", "").strip()
    if wanted not in ("", "32", "64"):
        raise InputError(f"OPTIMAL_LANES holds {quote(wanted)}. Write 32 or 64, or leave it unset.")
    return int(wanted or widest_lanes())


LANES = choose_lanes()
