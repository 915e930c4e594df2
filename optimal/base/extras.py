"""Optional extras, and the line that installs one into the Python that is running."""

import os
import re
import sys
from importlib.util import find_spec

from optimal.base.errors import InputError


def require_extra(name: str, *modules: str) -> None:
    """Stop, saying what to install, unless every module of an optional extra is there."""
    for module in modules:
        if not _found(module):
            line = install_line(name, modules)
            raise InputError(f"This needs the '{name}' extra, and {module} is missing. Install it: {line}")


def install_line(extra: str, modules: tuple[str, ...]) -> str:
    """It names the extra's own packages, so it works wherever this package came from: a clone, a URL or a wheel."""
    import shlex
    from importlib import metadata

    try:
        requirements = metadata.requires("optimal-wordle") or []
    except metadata.PackageNotFoundError:
        requirements = []
    packages = [line.partition(";")[0].strip() for line in requirements if re.search(f"extra == .{extra}.$", line)]
    python = sys.executable
    if os.name != "nt":
        python = shlex.quote(python)
    elif " " in python:
        python = f'"{python}"'
    # An environment that uv made has no pip.
    installer = f"{python} -m pip install" if _found("pip") else f"uv pip install --python {python}"
    return " ".join([installer, *(f'"{package}"' for package in packages or modules)])


def _found(module: str) -> bool:
    try:
        return find_spec(module) is not None
    except (ImportError, ValueError):
        return False
