"""`optimal rank`: the best openers with their exact totals, or a greedy strategy's favourites."""

from typing import Any

import click

from optimal.api import table_format
from optimal.api.ranking import DEFAULT_TOP, Ranking, rank
from optimal.api.saving import TABLE, save_ranking
from optimal.api.shortlists import read_openers
from optimal.base.errors import notice
from optimal.base.files import amount, counted, some
from optimal.base.limits import MAX_WORDS
from optimal.cli.game_options import GameChoice, GameCommand, game_options
from optimal.cli.options import (
    all_guesses_option,
    job_options,
    json_option,
    objective_option,
    output_option,
    strategy_option,
)
from optimal.cli.output import game_text, guesses, indented, report, table
from optimal.cli.running import how_to_finish, run_job, wrote
from optimal.game.game import Game


@click.command("rank", cls=GameCommand)
@click.option(
    "--top",
    type=click.IntRange(1, MAX_WORDS),
    metavar="K",
    help="How many openers. Default: 10, or with --openers or --below all that qualify.",
)
@click.option("--all", "all_openers", is_flag=True, help="Every opener's exact total.")
@click.option("--openers", metavar="FILE", help="Only the openers in this word list; - is stdin.")
@click.option("--below", type=float, metavar="TOTAL", help="Only totals below this. The rest are only refuted.")
@click.option("--opening-length", type=int, default=1, metavar="N", help="2 ranks fixed pairs. Default: 1.")
@objective_option
@output_option(TABLE, "TABLE", "Also write the table to a .csv or .parquet file.")
@strategy_option("Rank by exact total, or by a greedy strategy's own measure.")
@all_guesses_option
@game_options()
@job_options
@json_option
def command(openers: str | None, output: str | None, choice: GameChoice, as_json: bool, **options: Any) -> None:
    """List the best openers with their exact totals.

    Every opener is searched until it is shown not to be among the best. Ties are in alphabetical order.

    \b
      optimal rank --top 20 -o top.csv --checkpoint run
      optimal rank --all -o all.csv --checkpoint run
      optimal rank --openers mine.txt --below 8000
      optimal rank --opening-length 2
      optimal rank --objective wins --max-depth 3
      optimal rank --strategy entropy --all-guesses
    """
    choice.require_one_stdin(openers)
    if output is not None:
        table_format(output)
    only_file = openers is not None and not choice.has_files
    game = (choice._replace(column=None) if only_file else choice).build()
    words = None if openers is None else read_openers(game, openers, column=choice.column, length=choice.length)
    ranking = run_job(rank, game=game, openers=words, **options)
    saved = None
    if output is not None and (ranking.openers or ranking.no_tree):
        saved = save_ranking(ranking, output)
    elif output is not None:
        notice("No opener was ranked, so no table was written.")
    top = options["top"] or (None if options["all_openers"] or words or ranking.below is not None else DEFAULT_TOP)
    listing = table(ranking.cells(), "><>>>>>") if ranking.openers else ""
    text = game_text(game), listing, _no_tree_text(ranking), _verdict(game, ranking, top), wrote(TABLE, saved)
    report(as_json, ranking.to_dict() | {"table": saved and saved.path}, *text, is_no=ranking.status == "infeasible")


def _no_tree_text(ranking: Ranking) -> str:
    if not ranking.no_tree:
        return ""
    game, openers = ranking.game, counted(len(ranking.no_tree), "opener")
    words = indented(" ".join(map(game.capitals, ranking.no_tree)))
    return f"No tree wins every game within {guesses(game.max_depth)} from {openers}:\n{words}"


def _bracket_text(ranking: Ranking) -> str:
    if ranking.open is None or ranking.lower_bound is None:
        return ""
    best = "The fewest misses are" if ranking.objective == "wins" else "The best total is"
    lower, upper = amount(ranking.lower_bound), amount(ranking.upper_bound)
    bracket = lower if lower == upper else f"at least {lower}" + f" and at most {upper}" * (upper != amount(None))
    return f"{counted(ranking.open, 'opener is', 'openers are')} still open. {best} {bracket}.\n"


def _verdict(game: Game, ranking: Ranking, top: int | None) -> str:
    within, kind = f"every game within {guesses(game.max_depth)}", "pair" if ranking.opening_length == 2 else "opener"
    named = f" of the {ranking.among:,} named" if ranking.among else ""
    if ranking.status == "infeasible":
        return f"Infeasible: no strategy with any {kind}{named} wins {within}. --objective wins ranks by misses."
    if ranking.status == "unproven":
        cut = "" if ranking.complete else "\nIncomplete: the time ran out. Raise --time-limit."
        return f"In order of {ranking.strategy}. The totals are those of greedy play, not the least possible.{cut}"
    if not ranking.complete:
        found = (
            f"Each total is exact, but other {kind}s may belong here" if ranking.openers else "No total is known yet"
        )
        return f"Incomplete: the time ran out. {found}.\n{_bracket_text(ranking)}{how_to_finish()}"
    if ranking.objective == "wins":
        return (
            f"Proven: these are the fewest misses within {guesses(game.max_depth)}, "
            f"and no other {kind}{named} does better.\n"
            "The totals play on for the missed answers, and settle ties."
        )
    if ranking.below is not None and (top is None or len(ranking.openers) < top):
        exact = "these totals are exact, and no other" if ranking.openers else "no"
        return f"Proven: {exact} opener{named} has a total below {amount(ranking.below)}."
    if top is None or len(ranking.openers) + len(ranking.no_tree) == (ranking.among or len(game.guesses)):
        return "Proven: these totals are exact."
    if len(ranking.openers) < top:
        return f"Proven: these totals are exact, and no other {kind} splits the answers and wins {within}."
    verdict = f"Proven: these totals are exact, and no other {kind}{named} does better."
    if tied := ranking.also_tied:
        shown = some(tied, game.capitals, 8)
        verdict += f"\n{counted(len(tied), f'more {kind} ties', f'more {kind}s tie')} with the last: {shown}"
    return verdict
