"""The one rule for whether a file may be written.

Within one run, no file is both read and written, and no two outputs share a path. Every reader reports to `note_input`
and every output is reserved before the work starts, so the clash is found whichever comes first. A result that was
not given a name, or whose search was cut short, also gives way to what is already there: see `save_with_care`.
"""

import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import Context, ContextVar
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

from optimal.base.errors import InputError, notice
from optimal.base.files import StrPath, file_name, reason_of

_INPUT = "an input"


class _File(NamedTuple):
    path: Path | None  # With links followed. Standard input has none.
    inode: tuple[int, int] | None  # None until it exists.

    def clashes(self, other: "_File") -> bool:
        """Whether they are one file, or one would have to be a folder that holds the other."""
        if self.inode and self.inode == other.inode:
            return True
        if self.path is None or other.path is None:
            return False
        return self.path.is_relative_to(other.path) or other.path.is_relative_to(self.path)


_uses: ContextVar[dict[_File, str] | None] = ContextVar("uses", default=None)


@contextmanager
def one_run() -> Iterator[None]:
    """Hold the files of this block to the rule. Inside another run, it is part of that run."""
    outer = _uses.get()
    token = _uses.set({} if outer is None else outer)
    try:
        yield
    finally:
        _uses.reset(token)


def note_input(path: StrPath) -> None:
    """Say that this run reads a file, or standard input for "-"."""
    _use(path, _INPUT)


def reserve(path: StrPath | None, role: str) -> None:
    """Refuse now, not after a long search, a path that cannot be written as `role`, such as "the tree"."""
    if path is None:
        return
    if problem := _obstacle(os.fspath(path)):
        raise InputError(f"Cannot write {file_name(Path(path))}: {problem}. Choose another path.")
    _use(path, role)


class Saved(NamedTuple):
    path: str
    written: bool
    """If not, the file was there already, and is at least as good."""


class Occupant(NamedTuple):
    """What a file is to a new result that would take its place, and why, as in "holds a better tree"."""

    fate: Literal["replace", "serves", "stays"]
    """One that `serves` makes the new result needless. One that `stays` sends it to another name."""
    reason: str = ""


REPLACE = Occupant("replace")


def save_with_care(path: str, role: str, save: Callable[[str], None], judge: Callable[[str], Occupant]) -> Saved:
    """Save at `path`, or as NAME-2, NAME-3 and so on, without losing a file that `judge` would keep."""
    stem, suffix = os.path.splitext(path)  # noqa: PTH122 (it keeps the user's spelling)
    why_not = ""
    for number in count(1):
        name = f"{stem}-{number}{suffix}" if number > 1 else path
        file = _identify(name)
        if other := _other_use(file, role):
            occupant = Occupant("stays", f"is {other}")
        elif (file and file.inode) or _real(name).is_dir():
            occupant = Context().run(judge, name)  # Outside the run, as looking at it makes it no input.
        else:
            occupant = REPLACE
        if occupant.fate != "stays":
            break
        why_not = why_not or f"{file_name(name)} {occupant.reason}"
    if occupant.fate == "serves":
        notice(f"{file_name(name)} {occupant.reason}, so it was kept.")
        return Saved(name, written=False)
    save(name)
    if why_not:
        notice(f"{why_not}, so it was kept, and {role} went to {file_name(name)}.")
    return Saved(name, written=True)


def _use(path: StrPath, role: str) -> None:
    if (uses := _uses.get()) is None or (file := _identify(path)) is None:
        return
    if other := _other_use(file, role):
        first, second = (role, other) if role == _INPUT else (other, role)
        raise InputError(
            f"This command already uses {file_name(path)} for {first}, so it cannot write {second} there. "
            "Choose another path."
        )
    uses[file] = role


def _other_use(file: _File | None, role: str) -> str | None:
    uses = list((_uses.get() or {}).items())
    return next((use for other, use in uses if use != role and file and file.clashes(other)), None)


def _identify(path: StrPath) -> _File | None:
    """None for a device, a pipe or a folder, in which nothing is replaced."""
    real = None
    try:
        found = os.fstat(sys.stdin.fileno()) if path == "-" else (real := _real(path)).stat()
    except (OSError, ValueError, AttributeError):  # Reading or writing it will say what is wrong.
        return _File(real, None)
    return _File(real, (found.st_dev, found.st_ino)) if stat.S_ISREG(found.st_mode) else None


def _real(path: StrPath) -> Path:
    return Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111 (pathlib raises on an unknown ~user)


def _obstacle(path: str) -> str | None:
    if path == "-":
        return "standard output is for the result"
    target = _real(path)
    try:
        mode = stat.S_IFREG
        with suppress(FileNotFoundError):
            mode = target.stat().st_mode  # From Python 3.14, `exists` and `is_dir` hide every error.
        if path.endswith(os.sep) or stat.S_ISDIR(mode):
            return "it is a folder"
        if stat.S_ISREG(mode):
            # Missing folders will be made, so try the nearest one that is there.
            from tempfile import TemporaryFile

            TemporaryFile(dir=next(folder for folder in target.parents if folder.exists())).close()
    except OSError as error:
        return reason_of(error)
    return None
