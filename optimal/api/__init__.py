"""The library as front ends see it: each command's job, once. `optimal` exports the part that is for everyone.

A function here checks its arguments, turns its options into a budget, calls the coach, the solver or the audit, and
returns a `Record`, whose `to_dict()` is the command's JSON. `__init__.pyi` lists what else a front end may name from
those layers.
"""

from importlib import import_module
from pathlib import Path


def __getattr__(name: str) -> object:
    """Import a name of the stub on first use. lazy-loader cannot reach outside the package that it serves."""
    for line in Path(__file__).with_suffix(".pyi").read_text(encoding="utf-8").splitlines():
        if line.endswith(f" as {name}"):
            return getattr(import_module(line.split()[1]), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
