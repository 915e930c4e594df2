"""`optimal next`: the guess to make after a history."""

from typing import Any

import click

from optimal.cli.advice_text import advice_text, alternatives_text, explanation_text, notify
from optimal.cli.advisor import Advisor, advisor_options
from optimal.cli.options import game_options, json_option, search_options
from optimal.cli.output import emit_json


@click.command("next")
@click.argument("history", nargs=-1)
@click.option("--top", type=click.IntRange(1), metavar="K", help="Also rank the K best guesses.")
@click.option("--explain", is_flag=True, help="Also show what follows each colouring of the guess.")
@advisor_options
@game_options
@search_options
@json_option
def command(history: tuple[str, ...], top: int | None, explain: bool, as_json: bool, **options: Any) -> None:
    """Give the best next guess after the rows played so far.

    Each row of the HISTORY is GUESS:COLOURS, with B for grey, Y for yellow and G for green (or 0/1/2, or the
    share squares). Off the stored tree it searches, for 5 seconds at most unless --time-limit is given.

    \b
      optimal next salet:BYBBB
      optimal next adieu:00100 --top 5 --explain
      optimal next crane:..g.y --mode hard
    """
    advisor = Advisor.from_options(**options)
    game = advisor.game
    rows = [row for item in history for row in (item.split() if item.count(":") > 1 else [item])]
    advice = advisor.advise(rows)
    notify(advice.notices)
    result = advice.to_dict() if as_json else {}
    text = [advice_text(game, advice)]
    if top and advice.guess:
        ranking = advisor.alternatives(rows, top, advice.guess)
        notify(ranking.notices)
        result["alternatives"] = ranking.to_dict()
        text.append(alternatives_text(game, ranking))
    if explain and advice.guess:
        explanation = advisor.explain(rows, advice.guess)
        result["explanation"] = explanation.to_dict()
        text.append(explanation_text(game, explanation))
    if as_json:
        emit_json(result)
    else:
        click.echo("\n\n".join(text))
    if advice.status == "lost":
        raise SystemExit(1)
