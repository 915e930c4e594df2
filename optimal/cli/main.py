"""The `optimal` command: finds the subcommand, prints notices, and turns errors into exit codes."""

import atexit
import gc
import io
import logging
import os
import sys
from importlib import import_module
from typing import Any

import click

from optimal import __version__
from optimal.game.errors import NoAnswerError, OptimalError
from optimal.game.files import printable

# The summaries stand here so that `optimal --help` imports no subcommand.
COMMANDS = {
    "solve": "Find the strategy with the fewest guesses, and prove it.",
    "next": "Give the best next guess after the rows played so far.",
    "play": "Get advice turn by turn while you play.",
    "review": "Score each move of a game: its loss and its luck.",
    "past": "Keep the daily game's past answers, for --words daily.",
    "rank": "List the best openers with their exact totals.",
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


def _say(message: str) -> None:
    click.echo("\n".join(map(printable, message.split("\n"))), err=True)


def _start_lightly() -> None:
    """Starting up is most of a short job, and these take a good part off it."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start a thread for each core, and none is used.
    gc.set_threshold(100_000)  # Imports make many objects and no garbage.
    atexit.register(gc.freeze)  # The collector's passes at exit free nothing that matters.


class _Notices(logging.Handler):
    """Prints the library's notices on stderr."""

    def emit(self, record: logging.LogRecord) -> None:
        _say(record.getMessage())


class _Commands(click.Group):
    """Imports only the subcommand that runs."""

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
            return super().invoke(ctx)
        except NoAnswerError as error:
            _say(str(error))
            ctx.exit(1)
        except OptimalError as error:
            _say(f"Error: {error}")
            ctx.exit(2)
        except MemoryError:
            _say("Error: Out of memory. Use shorter lists, or a lower --memory.")
            ctx.exit(2)
        except BrokenPipeError:
            raise  # click ends quietly, as `optimal export ... | head` should.
        except OSError as error:
            _say(f"Error: {error}")
            ctx.exit(2)
        except (KeyboardInterrupt, click.Abort):
            _say("Interrupted.")
            ctx.exit(130)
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
