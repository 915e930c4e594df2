"""Asking the user: for the order of a date, and for a game's moves a line at a time."""

import io
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

import click

from optimal.base.dates import AmbiguousDateError, DateOrder
from optimal.base.errors import InputError, NoFitError, OptimalError, RowError
from optimal.base.files import printable
from optimal.game.game import Game

Result = TypeVar("Result")

LEAVING = {"quit", "q", "exit"}
_COMMANDS = {"undo", "u", "fix", "hint", "top", "why", "list", "review", "record", "new", "help", "?", *LEAVING}


def asking_order(read: Callable[[DateOrder | None], Result], order: DateOrder | None) -> Result:
    """Call `read`. If day and month are ambiguous and someone is at the terminal, ask them and call it again."""
    try:
        return read(order)
    except AmbiguousDateError as error:
        if not (sys.stdin and sys.stdin.isatty() and sys.stderr and sys.stderr.isatty()):
            raise
        orders: click.Choice[DateOrder] = click.Choice(["dmy", "mdy"], case_sensitive=False)
        return read(click.prompt(f"{error.doubt} Is the day first, or the month?", type=orders, err=True))


def typed_lines(prompt: Callable[[], str]) -> Iterator[str]:
    """Standard input, with a prompt for each line. A pipe's lines are echoed, so that the transcript reads."""
    if isinstance(sys.stdin, io.TextIOWrapper):  # One bad byte would otherwise cost every line that came with it.
        sys.stdin.reconfigure(errors="replace")
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  (importing it gives input() line editing)
    with suppress(EOFError):
        while True:
            line = input(prompt())
            if not sys.stdin.isatty():
                click.echo(printable(line))
            yield line.strip()
    click.echo()


def complain(problem: object) -> None:
    """Say why a line was of no use."""
    for part in str(problem).split("\n"):
        click.echo(f"  {printable(part[:1].upper() + part[1:])}")


class Conversation(ABC):
    """A game that is played elsewhere, and told here. Each line is a move or a command, and none is fatal."""

    game: Game
    rows: Sequence[object]
    """Those that are whole."""
    over: bool

    @abstractmethod
    def prompt(self) -> str: ...

    @abstractmethod
    def play(self, line: str) -> None: ...

    @abstractmethod
    def obey(self, command: str, arguments: list[str]) -> None: ...

    def run(self) -> None:
        for line in typed_lines(self.prompt):
            try:
                if not self.hear(line):
                    return
            except OptimalError as error:
                complain(error.problem if isinstance(error, RowError) and error.row == len(self.rows) else error)

    def hear(self, line: str) -> bool:
        """Act on one line. False means that the player is leaving."""
        first, *rest = line.split() or [""]
        name = first.lower().removeprefix("/")
        if (first.startswith("/") or name in _COMMANDS) and not self.is_word(first.partition(":")[0]):
            if name in LEAVING:
                return False
            self.obey("undo" if name == "u" else name, rest)
        elif not self.over:
            self.play(line)
        elif name in ("", "n", "no"):
            return False
        else:
            raise InputError("This game is over.")
        return True

    def is_word(self, text: str) -> bool:
        return self.game.is_guess(self.game.normalise(text))

    def with_remedy(self, error: NoFitError, remedy: str) -> OptimalError:
        """The error, and how to correct an earlier row if one of those may be the wrong one."""
        return error if {error.row, *dict(error.suspects)} == {len(self.rows)} else InputError(f"{error}\n{remedy}")
