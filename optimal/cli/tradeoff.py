"""`optimal tradeoff`: each depth limit's least total or fewest misses."""

from typing import Any

import click

from optimal.api.tradeoffs import Tradeoff, tradeoff
from optimal.base.limits import MAX_DEPTH
from optimal.cli.game_options import GameChoice, GameCommand, game_options
from optimal.cli.options import job_options, json_option, opener_option
from optimal.cli.output import game_text, report, table
from optimal.cli.running import how_to_finish, run_job
from optimal.game.titles import scope_text


@click.command("tradeoff", cls=GameCommand)
@opener_option("Default: the best opener for each limit.")
@game_options(max_depth=MAX_DEPTH)
@job_options
@json_option
def command(choice: GameChoice, as_json: bool, **options: Any) -> None:
    """Show what each depth limit costs: its least total, or its fewest misses.

    The table stops where a deeper limit no longer helps, or at --max-depth if you give one. Without --opener it
    searches every opener for every limit, which takes minutes on the bundled lists.

    \b
      optimal tradeoff --opener salet --mode hard
      optimal tradeoff --opener parse,clint
      optimal tradeoff --time-limit 60 --checkpoint run
    """
    found = run_job(tradeoff, game=choice.build(options["opener"]), **options)
    heading = game_text(found.game, with_limit=False)
    report(as_json, found.to_dict(), heading, table(found.cells(), "><>>>"), _verdict(found))


def _verdict(found: Tradeoff) -> str:
    game, last, scope = found.game, found.limits[-1], scope_text(found.game, found.opener)
    if found.status == "optimal":
        lines = [f"Proven: under each limit, no strategy {scope} does better."]
    else:
        lines = [f"Bounded: the time ran out. A range holds the best figure of a strategy {scope}.", how_to_finish()]
    if last.misses:
        lines.append("A higher --max-depth may win every game.")
    elif last.status == "optimal" and last.max_depth < game.max_depth:
        lines.append(f"No limit from {last.max_depth + 1} to {game.max_depth} lowers the total.")
    return "\n".join(lines)
