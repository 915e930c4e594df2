"""What the commands that search share: their options, the checks before a long search, and their wording."""

from __future__ import annotations

import functools
import logging
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import click

from optimal.api import Tree, with_aim
from optimal.base.errors import notice
from optimal.base.extras import require_extra
from optimal.base.files import file_name
from optimal.base.outputs import Saved
from optimal.cli.options import GameChoice, search_options
from optimal.cli.output import amount, emit_json, histogram, tiles, watched
from optimal.game.game import Game
from optimal.game.nodes import some_words
from optimal.game.rules import Row

if TYPE_CHECKING:
    from optimal.api.options import JobOptions
    from optimal.api.solving import DepthResult, Result

WORDS_SHOWN = 60


class RunOptions(NamedTuple):
    """How a search is to be run."""

    threads: int | None
    time_limit: float | None
    memory: int | None
    checkpoint: str | None
    scheduler: str | None

    @contextmanager
    def running(self) -> Iterator[JobOptions]:
        """The options for a function of the library, with a progress bar if anyone is watching."""
        if self.scheduler is not None:
            require_extra("cluster", "distributed")
            # Dask logs a traceback for each failure that the job goes on to report in one line.
            logging.getLogger("distributed.client").disabled = True
        try:
            yield cast("JobOptions", self._asdict() | {"progress": watched()})
        except KeyboardInterrupt:
            if self.checkpoint is not None:
                notice(f"The checkpoint is in {file_name(self.checkpoint)}. Run the same command to resume.")
            raise

    @property
    def how_to_finish(self) -> str:
        if self.checkpoint is not None:
            return "Run it again, with a longer --time-limit or none, to go on from the checkpoint."
        return "Raise --time-limit to go further; --checkpoint DIR keeps what a run has proven."


def job_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options of a long search, passed on as one argument: `job`."""

    @search_options
    @click.option("--checkpoint", metavar="DIR", help="Keep the progress in this folder, and resume from it.")
    @click.option("--scheduler", metavar="ADDRESS", help="Search on this Dask scheduler.")
    @functools.wraps(command)
    def with_job(*args: Any, **kwargs: Any) -> Any:
        job = RunOptions(**{name: kwargs.pop(name) for name in RunOptions._fields})
        return command(*args, job=job, **kwargs)

    return with_job


def game_and_opener(choice: GameChoice, opener: str | None) -> tuple[Game, str | None]:
    game, aim = with_aim(choice._replace(answers_only=False).build(), opener)
    return game.answers_only(aim.opening) if choice.answers_only else game, aim.opener


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def guesses(number: int) -> str:
    return count(number, "guess", "guesses")


def game_text(game: Game, *, with_limit: bool = True) -> str:
    """One line that says which game a result is about."""
    answers = count(len(game.answers), "weighted answer" if game.weights else "answer")
    limit = f", depth limit {game.max_depth}" * with_limit
    return f"{game.name + ': ' if game.name else ''}{answers}, {guesses(len(game.guesses))}, {game.mode} mode{limit}"


def figures_text(tree: Tree) -> str:
    return f"total {amount(tree.total)}, average {tree.average:.4f}, worst case {tree.max_depth}"


def missed_text(game: Game, missed: Sequence[str], misses: float | None) -> str:
    """How many answers are missed, and which."""
    weight = f", of weight {amount(misses)}" * bool(game.weights)
    text = f"Missed within {guesses(game.max_depth)}: {count(len(missed), 'answer')}{weight}"
    if not missed:
        return f"Every answer is won within {guesses(game.max_depth)}."
    words = some_words(game, missed, WORDS_SHOWN) + " (--json lists them)" * (len(missed) > WORDS_SHOWN + 1)
    return f"{text}.\n{indented(words)}"


def rows_text(game: Game, history: Iterable[Row]) -> str:
    return ", ".join(tiles(game.capitals(guess), colours) for guess, colours in history)


def defeat_lines(game: Game, result: Result | DepthResult) -> list[str]:
    """The answers that show a game or an opening to be infeasible, as a paragraph."""
    if result.defeat is None:
        return []
    colours, answers = result.defeat
    opening = result.opener.split(",") if result.opener else []
    rows = list(zip(opening, colours.split(), strict=False))
    left = game.max_depth - len(rows)
    shortfall = f"{guesses(left)} cannot win them all" if left else "no guess is left"
    shortfall += " with the rest of the opening" * (len(rows) < len(opening))
    if rows:
        which = "this answer fits" if len(answers) == 1 else f"these {len(answers):,} answers fit"
        heading = f"After {rows_text(game, rows)}, {which}, and {shortfall}:"
    else:
        heading = f"These {len(answers):,} answers are a trap, as {shortfall}:"
    shown = " ".join(map(game.display, answers[:WORDS_SHOWN]))
    if len(answers) > WORDS_SHOWN:
        shown += f" and {len(answers) - WORDS_SHOWN:,} more (--json lists them)"
    return ["", heading, indented(shown), ""]


def indented(text: str) -> str:
    return textwrap.fill(text, 78, initial_indent="  ", subsequent_indent="  ")


def histogram_text(tree: Tree) -> str:
    return f"Answers by number of guesses\n{histogram(tree.distribution)}"


def wrote(role: str, saved: Saved | None) -> str:
    return f"Wrote {role} to {file_name(saved.path)}" if saved and saved.written else ""


def finish(result: Result | DepthResult, saved: Saved | None, as_json: bool) -> None:
    """End `solve` or `depth`, once the certificate is written."""
    if as_json:
        emit_json(result.to_dict() | {"tree": saved and saved.path, "certificate": result.certificate})
    elif result.certificate is not None:
        say(f"Wrote the certificate to {file_name(result.certificate)}")
    if result.status == "infeasible":
        click.get_current_context().exit(1)


def say(*paragraphs: str) -> None:
    click.echo("\n\n".join(filter(None, paragraphs)))
