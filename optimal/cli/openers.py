"""`optimal openers`: look up the shipped table of every opener."""

import click

from optimal.api.looking_up import OpenerLookup, openers
from optimal.base.limits import MAX_WORDS
from optimal.cli.advice_text import table
from optimal.cli.options import GameChoice, game_options, json_option
from optimal.cli.output import amount, emit_json
from optimal.cli.running import count, game_text, guesses, say
from optimal.coach.standings import OpenerPlace
from optimal.game.game import Game


@click.command("openers")
@click.argument("asked", metavar="[WORD]...", nargs=-1)
@click.option("--top", type=click.IntRange(1, MAX_WORDS), metavar="K", help="How many of the best. Default: 10.")
@game_options
@json_option
def command(asked: tuple[str, ...], top: int | None, choice: GameChoice, as_json: bool) -> None:
    """Look up any opener's exact total and its place among all, or list the best.

    It never searches. Tables are shipped for original, in normal and hard mode, and for nyt-2022;
    `optimal rank --all` computes any other.

    \b
      optimal openers adieu
      optimal openers slate crane --mode hard
      optimal openers --top 50 --words nyt-2022
    """
    game = choice.build()
    found = openers(game, asked, top=top)
    if as_json:
        emit_json(found.to_dict())
    else:
        rows = [_row(game, place, found.best) for place in found.openers]
        listing = table([("Rank", "Opener", "Total", "Average", "Behind"), *rows], "><>>>")
        say(game_text(game), listing, _summary(game, found))


def _row(game: Game, place: OpenerPlace, best: OpenerPlace) -> tuple[str, ...]:
    start = f"{'=' * bool(place.ties)}{place.rank:,}", game.capitals(place.opener)
    if place.average is None or best.average is None:
        return (*start, "no tree", "-", "-")
    return (*start, amount(place.total), f"{place.average:.4f}", f"{place.average - best.average:+.4f}")


def _summary(game: Game, found: OpenerLookup) -> str:
    best = f"{game.capitals(found.best.opener)}, at {amount(found.best.total)}"
    lines = [f"The best of all {count(found.count, 'opener')} is {best}. Each total is exact."]
    if found.without_tree:
        within = guesses(game.max_depth)
        lines.append(f"From {found.without_tree:,} of them, no tree wins every game within {within}. They rank last.")
    return "\n".join(lines)
