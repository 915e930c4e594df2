"""`optimal tradeoff`: each depth limit's least total or fewest misses."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from optimal.base.limits import MAX_DEPTH
from optimal.cli.advice_text import table
from optimal.cli.aim import opener_option
from optimal.cli.options import GameChoice, GameCommand, game_options, json_option
from optimal.cli.output import emit_json
from optimal.cli.running import RunOptions, game_and_opener, game_text, job_options, say

if TYPE_CHECKING:
    from optimal.api.tradeoffs import Tradeoff


@click.command("tradeoff", cls=GameCommand)
@opener_option("Default: the best opener for each limit.")
@game_options
@job_options
@json_option
def command(opener: str | None, choice: GameChoice, job: RunOptions, as_json: bool) -> None:
    """Show what each depth limit costs: its least total, or its fewest misses.

    The table stops where a deeper limit no longer helps, or at --max-depth if you give one. Without --opener it
    searches every opener for every limit, which takes minutes on the bundled lists.

    \b
      optimal tradeoff --opener salet --mode hard
      optimal tradeoff --opener parse,clint
      optimal tradeoff --time-limit 60 --checkpoint run
    """
    if "max_depth" not in choice.given:
        choice = choice._replace(max_depth=MAX_DEPTH)
    game, opener = game_and_opener(choice, opener)

    from optimal.api.tradeoffs import tradeoff

    with job.running() as options:
        found = tradeoff(game, opener, **options)
    if as_json:
        emit_json(found.to_dict())
    else:
        say(game_text(game, with_limit=False), table(found.cells(), "><>>>"), _verdict(found, job))


def _verdict(found: Tradeoff, job: RunOptions) -> str:
    game, last = found.game, found.limits[-1]
    scope = "with any opener" if found.opener is None else f"that opens with {game.capitals(found.opener)}"
    if found.status == "optimal":
        lines = [f"Proven: under each limit, no strategy {scope} does better."]
    else:
        lines = [f"Bounded: the time ran out. A range holds the best figure of a strategy {scope}.", job.how_to_finish]
    if last.misses:
        lines.append("A higher --max-depth may win every game.")
    elif last.status == "optimal" and last.max_depth < game.max_depth:
        lines.append(f"No limit from {last.max_depth + 1} to {game.max_depth} lowers the total.")
    return "\n".join(lines)
