"""The `optimal` command: finds the subcommand, runs it, and prints its notices."""

import gc
import io
import logging
import os
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from importlib import import_module
from typing import Any

import click

from optimal import __version__
from optimal.base.outputs import one_run
from optimal.cli.exits import INTERRUPTED, exit_codes, warn, whole_process
from optimal.cli.interrupt import prompt_interrupt

# The summaries stand here so that `optimal --help` imports no subcommand.
COMMANDS = {
    "solve": "Find the strategy with the fewest guesses, and prove it.",
    "next": "Give the best next guess after the rows played so far.",
    "play": "Get advice turn by turn while you play.",
    "review": "Score each move of a game: its loss and its luck.",
    "past": "Keep the daily game's past answers, for --words daily.",
    "rank": "List the best openers with their exact totals.",
    "openers": "Look up any opener's total and place.",
    "depth": "Find the least number of guesses that always wins.",
    "tradeoff": "Show each depth limit's least total or fewest misses.",
    "compare": "Play every answer with greedy strategies or your own tree.",
    "verify": "Check a tree or a certificate, trusting nothing in it.",
    "export": "Write a tree in another format.",
    "words": "Print a list of words.",
    "serve": "Open the web board.",
    "game": "Play Wordle in the terminal.",
    "pairdle": "Make and solve puzzles whose tiles are letter pairs.",
    "mcp": "Serve the solver and the game to an MCP client.",
}
_HANDLE_CTRL_C = ("serve", "game")  # They have a search to save, or a screen to put back.


def _start_lightly() -> None:
    """Starting up is most of a short job, and these take a good part off it."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start a thread for each core, and none is used.
    gc.set_threshold(100_000)  # Imports make many objects and no garbage.


class _Notices(logging.Handler):
    """Prints the library's notices on stderr."""

    def emit(self, record: logging.LogRecord) -> None:
        warn(record.getMessage())


class _Commands(click.Group):
    """Imports only the subcommand that runs."""

    def main(self, args: Sequence[str] | None = None, *more: Any, **options: Any) -> Any:
        standalone, options["standalone_mode"] = options.get("standalone_mode", True), False
        if not standalone:
            return super().main(args, *more, **options)
        with whole_process() if args is None else nullcontext():
            try:
                code = super().main(args, *more, **options)
            except (click.Abort, KeyboardInterrupt):  # A second Ctrl-C, while the first is being reported.
                code = INTERRUPTED
            sys.exit(code or 0)

    def make_context(self, *args: Any, **options: Any) -> click.Context:
        with exit_codes():
            return super().make_context(*args, **options)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta["handles_ctrl_c"] = bool(args) and args[0] in _HANDLE_CTRL_C
        return super().parse_args(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            from difflib import get_close_matches

            hint = "".join(f" Did you mean '{name}'?" for name in get_close_matches(cmd_name, COMMANDS, n=1))
            if not ctx.resilient_parsing:
                ctx.fail(f"No such command {cmd_name!r}.{hint}")
            return None
        command: click.Command = import_module(f"optimal.cli.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):  # A terminal that cannot show a letter gets an escape.
            sys.stdout.reconfigure(errors="backslashreplace")
        _start_lightly()
        logger, notices = logging.getLogger("optimal"), _Notices(logging.WARNING)
        logger.addHandler(notices)
        try:
            with exit_codes(), one_run(), nullcontext() if ctx.meta["handles_ctrl_c"] else prompt_interrupt():
                return super().invoke(ctx)
        finally:
            logger.removeHandler(notices)


@click.group(
    "optimal",
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="optimal")
def main() -> None:
    """An exact Wordle solver whose claims anyone can check.

    \b
      optimal solve               prove the best strategy that opens with SALET
      optimal next salet:BYBBB    what to guess after grey, yellow, grey, grey, grey
    """
