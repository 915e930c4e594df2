"""How many guesses a vector holds: 64 on a processor with vectors that wide, and otherwise 32. WebAssembly has 16.

OPTIMAL_LANES overrides it. No result depends on the choice.
"""

import os

from optimal.base.errors import InputError
from optimal.base.files import quote
from optimal.base.native.cache import processor


def choose_lanes() -> int:
    wanted = os.environ.get("OPTIMAL_LANES", "").strip()
    if wanted not in ("", "16", "32", "64"):
        raise InputError(f"OPTIMAL_LANES holds {quote(wanted)}. Write 16, 32 or 64, or leave it unset.")
    return int(wanted or (64 if "+avx512bw" in processor()[1] else 32))


LANES = choose_lanes()
