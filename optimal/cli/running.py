"""What the commands with a long search share: running it, and the wording of its result."""

import logging
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

from optimal.api.saving import TREE
from optimal.api.solving import DepthResult, Result
from optimal.base.errors import notice
from optimal.base.files import file_name
from optimal.base.outputs import Saved
from optimal.cli.output import WORDS_LISTED, emit_json, guesses, histogram, indented, say, tiles, watched
from optimal.game.game import Game
from optimal.game.rules import Row

T = TypeVar("T")
Found = TypeVar("Found", Result, DepthResult)


def run_job(search: Callable[..., T], **options: Any) -> T:
    """Call a function of the library, with a progress bar if anyone is watching."""
    # Dask logs a traceback for each failure that the job goes on to report in one line.
    logging.getLogger("distributed.client").disabled |= options["scheduler"] is not None
    try:
        return search(progress=watched(), **options)
    except KeyboardInterrupt:
        if options["checkpoint"] is not None:
            notice(f"The checkpoint is in {file_name(options['checkpoint'])}. Run the same command to resume.")
        raise


def run_for_tree(
    search: Callable[..., Found],
    save: Callable[[Found], Saved | None],
    describe: Callable[[Found], list[str]],
    as_json: bool,
    **options: Any,
) -> None:
    """Run `solve` or `depth`. The tree is saved and shown before the certificate is begun."""
    saved = None

    def show(result: Found) -> None:
        nonlocal saved
        saved = save(result)
        if not as_json:
            chart = f"Answers by number of guesses\n{histogram(result.tree.distribution)}" if result.tree else ""
            say("\n".join(describe(result)).rstrip(), chart, wrote(TREE, saved))

    result = run_job(search, _on_result=show, **options)
    if as_json:
        emit_json(result.to_dict() | {"tree": saved and saved.path, "certificate": result.certificate})
    elif result.certificate is not None:
        say(f"Wrote the certificate to {file_name(result.certificate)}")
    if result.status == "infeasible":
        raise click.exceptions.Exit(1)


def how_to_finish() -> str:
    if click.get_current_context().params["checkpoint"] is not None:
        return "Run it again, with a longer --time-limit or none, to go on from the checkpoint."
    return "Raise --time-limit to go further; --checkpoint DIR keeps what a run has proven."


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
    shown = " ".join(map(game.display, answers[:WORDS_LISTED]))
    if len(answers) > WORDS_LISTED:
        shown += f" and {len(answers) - WORDS_LISTED:,} more (--json lists them)"
    return ["", heading, indented(shown), ""]


def wrote(role: str, saved: Saved | None) -> str:
    return f"Wrote {role} to {file_name(saved.path)}" if saved and saved.written else ""
