"""`optimal next`: the guess to make after a history."""

from typing import Any

import click

from optimal.api import HINTS, greedy_strategy
from optimal.api.advising import advise, hint
from optimal.base.errors import InputError
from optimal.cli.advice_text import advice_text, alternatives_text, explanation_text
from optimal.cli.game_options import GameChoice, GameCommand, game_options
from optimal.cli.options import advice_options, json_option, search_options
from optimal.cli.output import notify, report
from optimal.game.titles import list_title


@click.command("next", cls=GameCommand)
@click.argument("history", nargs=-1)
@click.option("--top", type=click.IntRange(1), metavar="K", help="Also rank the K best guesses.")
@click.option("--explain", is_flag=True, help="Also show what follows each colouring of the guess.")
@click.option(
    "--hint",
    "level",
    type=click.IntRange(1, HINTS),
    metavar="N",
    help="Stop short of the word. 1: the count of answers left. 2: a letter to try. 3: the guess's letters, sorted.",
)
@advice_options
@game_options()
@search_options
@json_option
def command(
    history: tuple[str, ...],
    choice: GameChoice,
    tree: str | None,
    level: int | None,
    boards: int,
    as_json: bool,
    **options: Any,
) -> None:
    """Give the best next guess after the rows played so far.

    Each row of the HISTORY is GUESS:COLOURS or GUESS COLOURS, with B for grey, Y for yellow and G for green (or
    0/1/2, or the share squares). A pasted share or a link to the board does too. Off the stored tree it searches,
    for 5 seconds at most unless --time-limit is given.

    \b
      optimal next salet:BYBBB
      optimal next adieu:BYBBB --words daily --hint 2
      optimal next adieu:00100 --top 5 --explain
      optimal next crane:..g.y --mode hard
      optimal next parse:BYBBB --opener parse,clint
      optimal next --max-depth 4 --objective wins
      optimal next trace:BYBBB/GBBBY --boards 2
    """
    if boards != 1:
        from optimal.cli.boards import next_on_boards

        next_on_boards(choice, history, boards, as_json, options | {"tree": tree, "hint": level})
        return
    greedy_strategy(options["strategy"], options["all_guesses"], with_tree=tree is not None)  # Before any file is read.
    game, followed = choice.with_tree(tree, options["opener"])
    if not (choice.list_named or followed):
        notify([f"This is for {list_title(game)} (--words original). For today's game, add --words daily."])
    if level:
        if options["top"] or options["explain"]:
            raise InputError("--top and --explain would give the word away. Leave them out, or leave out --hint.")
        advised = advise(game, history, tree=followed, **options) if level > 1 else None
        found = hint(game, history, level, advice=advised)
        notify(found.notices)
        report(as_json, found.to_dict(), found.text)
        return
    advice = advise(game, history, tree=followed, **options)
    ranked, branches = advice.alternatives, advice.explanation
    notify([*advice.notices, *(ranked.notices if ranked else ())])
    tables = alternatives_text(game, ranked) if ranked else "", explanation_text(game, branches) if branches else ""
    report(as_json, advice.to_dict(), advice_text(game, advice), *tables, is_no=advice.status == "lost")
