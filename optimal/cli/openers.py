"""`optimal openers`: look up the shipped table of every opener."""

from typing import Any

import click

from optimal.api import OpenerPlace
from optimal.api.looking_up import OpenerLookup, openers
from optimal.base.files import amount, counted
from optimal.base.limits import MAX_WORDS
from optimal.cli.game_options import GameChoice, GameCommand, game_options
from optimal.cli.options import json_option, search_options
from optimal.cli.output import Cell, game_text, guesses, notify, report, table
from optimal.game.game import Game


@click.command("openers", cls=GameCommand)
@click.argument("asked", metavar="[WORD]...", nargs=-1)
@click.option("--top", type=click.IntRange(1, MAX_WORDS), metavar="K", help="How many of the best. Default: 10.")
@game_options()
@search_options
@json_option
def command(asked: tuple[str, ...], choice: GameChoice, as_json: bool, **options: Any) -> None:
    """Look up any opener's exact total and its place among all, or list the best.

    Where no ranking is shipped for the game, the words are searched, and have no rank.

    \b
      optimal openers adieu
      optimal openers slate crane --mode hard
      optimal openers --top 50 --words nyt-2022
    """
    game = choice.build()
    found = openers(game, asked, **options)
    notify(found.notices)
    rows = [_row(game, place, found.best) for place in found.openers]
    listing = table([("Rank", "Opener", "Total", "Average", "Behind"), *rows], "><>>>")
    report(as_json, found.to_dict(), game_text(game), listing, _summary(game, found))


def _row(game: Game, place: OpenerPlace, best: OpenerPlace | None) -> tuple[Cell, ...]:
    start = f"{'=' * bool(place.ties)}{place.rank:,}" if place.rank else "-", game.capitals(place.opener)
    if place.average is None:
        return (*start, "no tree", "-", "-")
    behind = f"{place.average - best.average:+.4f}" if best and best.average else "-"
    return (*start, place.total, f"{place.average:.4f}", behind)


def _summary(game: Game, found: OpenerLookup) -> str:
    if found.best is None:
        return "Each total is exact."
    best = f"{game.capitals(found.best.opener)}, at {amount(found.best.total)}"
    lines = [f"The best of all {counted(found.count, 'opener')} is {best}. Each total is exact."]
    if found.without_tree:
        within = guesses(game.max_depth)
        lines.append(f"From {found.without_tree:,} of them, no tree wins every game within {within}. They rank last.")
    return "\n".join(lines)
