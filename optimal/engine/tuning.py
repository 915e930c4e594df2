"""A switch for each technique. None changes a result: they are for measuring a technique, and for testing it.

Most techniques wait for a set that is large enough to repay them, and a switch multiplies that size. So ALWAYS runs
one on games that a naive solver can check. Importing this loads no Numba.
"""

import os

from optimal.base.errors import InputError
from optimal.base.files import quote

ALWAYS, ON, OFF = 0, 1, 1 << 30
SETTINGS = {"always": ALWAYS, "on": ON, "off": OFF}
TECHNIQUES = (
    "caps",
    "culprits",
    "dominance",
    "families",
    "heavy",
    "hints",
    "members",
    "memo",
    "narrowing",
    "resemblance",
    "rough",
    "scouts",
    "shares",
    "sieve",
    "stages",
    "strides",
    "subsets",
    "ties",
    "traps",
)


def read_switches() -> dict[str, int]:
    """By technique, from a variable such as OPTIMAL_SWITCHES=all=off,memo=on."""
    switches = dict.fromkeys(TECHNIQUES, ON)
    for entry in os.environ.get("OPTIMAL_SWITCHES", "").replace(",", " ").split():
        name, _, setting = entry.lower().partition("=")
        if name not in (*TECHNIQUES, "all") or setting not in SETTINGS:
            raise InputError(
                f"OPTIMAL_SWITCHES holds {quote(entry)}. Write NAME=on, NAME=off or NAME=always, where NAME is "
                f"all or one of {', '.join(TECHNIQUES)}."
            )
        switches |= dict.fromkeys(TECHNIQUES if name == "all" else [name], SETTINGS[setting])
    return switches
