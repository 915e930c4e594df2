"""Play real days of the daily game by the advice, each with only the answers from before it.

python scripts/replay_days.py                                        the shipped days from 2026-06-01
python scripts/replay_days.py --past later.csv --start 2026-08-22    later days of your own
"""

import json
import math
import statistics
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import Any

import click

from optimal import Game, OptimalError, advise
from optimal.base.dates import ORDERS, DateOrder, parse_date
from optimal.game.daily.answers import PastAnswer, shipped, unknown
from optimal.game.daily.past import Past
from optimal.game.daily.reader import read_past
from optimal.game.feedback import score
from optimal.game.rules import Mode, Row

LOST = 7
"""What a lost game scores."""
# Each player's lists, and its greedy strategy if it has one.
PLAYERS = {
    "daily": ("daily", None),
    "original": ("original", None),
    "extended": ("extended", None),
    "greedy-daily": ("daily", "entropy"),
    "greedy-original": ("original", "entropy"),
}


def guesses_taken(game: Game, opener: str, strategy: str | None, answer: str) -> int:
    """Only the position that the answer leads to is searched, so a day takes a fraction of a second."""
    history: list[Row] = []
    guess: str | None = opener
    while guess is not None:
        history.append((guess, score(guess, answer)))
        if guess == answer:
            return len(history)
        guess = advise(game, history, strategy=strategy or "optimal", time_limit=math.inf).guess
    return LOST


def replay(player: str, mode: Mode, days: list[PastAnswer], known_before: Callable[[date], Past]) -> dict[str, Any]:
    words, strategy = PLAYERS[player]
    fixed = None if words == "daily" else Game.named(words, mode)
    scores = []
    for day, answer in days:
        assert day is not None
        game = fixed or Game.following(known_before(day), mode)
        assert game.default_opener is not None
        scores.append(guesses_taken(game, game.default_opener, strategy, answer))
    error = statistics.stdev(scores) / len(scores) ** 0.5 if len(scores) > 1 else 0.0
    figures = {"total": sum(scores), "average": statistics.mean(scores), "error": error, "lost": scores.count(LOST)}
    return {"player": player, "mode": mode, "days": len(scores)} | figures


@click.command(help=__doc__)
@click.option("--start", default="2026-06-01", show_default=True, help="The first day to play.")
@click.option("--end", default="9999-12-31", help="The last day to play. Default: the last that is known.")
@click.option("--past", metavar="FILE", help="Later answers, with their dates.")
@click.option("--date-order", type=click.Choice(ORDERS))
@click.option("--frozen", is_flag=True, help="Learn no answer from --start on, like a player who records none.")
@click.option("--mode", "modes", type=click.Choice(["normal", "hard"]), multiple=True, help="Default: both.")
@click.option("--player", "players", type=click.Choice(list(PLAYERS)), multiple=True, help="Default: all.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object for each row.")
def main(
    start: str,
    end: str,
    past: str | None,
    date_order: DateOrder | None,
    frozen: bool,
    modes: tuple[Mode, ...],
    players: tuple[str, ...],
    as_json: bool,
) -> None:
    try:
        first, last = parse_date(start, date_order), parse_date(end, date_order)
        known = Past(tuple(unknown(read_past(past, date_order), shipped())) if past else ())
    except OptimalError as error:
        raise click.UsageError(str(error)) from None
    if undated := [word for day, word in known.own if day is None]:
        raise click.UsageError(f"{undated[0].upper()} has no date, so it could give a later day away. Date it.")
    if not (days := [answer for answer in known.answers if answer.day and first <= answer.day <= last]):
        raise click.UsageError(f"No answer is known from {first} to {last}. Give them with --past.")
    if not as_json:
        click.echo(f"{len(days)} days, {days[0].day} to {days[-1].day}. A lost game scores {LOST}.")
        click.echo(f"{'player':16}{'mode':8}{'total':>6}{'average':>9}{'error':>7}{'lost':>6}")
    for mode in modes or ("normal", "hard"):
        for player in players or PLAYERS:
            row = replay(player, mode, days, lambda day: replace(known, as_of=first if frozen else day))
            line = "{player:16}{mode:8}{total:6}{average:9.3f}{error:7.3f}{lost:6}".format(**row)
            click.echo(json.dumps(row) if as_json else line)


if __name__ == "__main__":
    main()
