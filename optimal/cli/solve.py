"""`optimal solve`: the tree with the least total or the most wins, for one opening or the best of all."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from optimal.api import is_shipped, with_aim
from optimal.api.saving import TREE, import_writer_meanwhile, reserve_default_name, save_tree
from optimal.api.solving import Result, solve
from optimal.base.errors import InputError
from optimal.base.files import amount, counted
from optimal.cli.game_options import GameChoice, GameCommand, game_options
from optimal.cli.options import job_options, json_option, objective_option, opener_option, output_option
from optimal.cli.output import game_text, missed_text
from optimal.cli.running import defeat_lines, how_to_finish, rows_text, run_for_tree
from optimal.game.game import Game
from optimal.game.nodes import figures_text
from optimal.game.titles import no_strategy, scope_text

_REPLACEMENTS_SHOWN = 3


@click.command("solve", cls=GameCommand)
@opener_option("Default: the best known for bundled lists.")
@click.option("--best-opener", is_flag=True, help="Search every opener. The default for your own lists.")
@objective_option
@output_option(TREE, "TREE", "The Parquet file for the tree. Default: named after the job.")
@click.option("--certificate", metavar="FILE", help="Also write a proof that `optimal verify` can check.")
@game_options()
@job_options
@json_option
def command(opener: str | None, best_opener: bool, output: str | None, choice: GameChoice, **options: Any) -> None:
    """Find the strategy with the fewest guesses, and prove it.

    The total counts every guess, the winning one included, over all the answers. The exit code is 1 if no
    strategy wins every game within the depth limit; --objective wins then finds the one that wins most.

    \b
      optimal solve
      optimal solve --opener crane --mode hard -o crane.parquet
      optimal solve --opener parse,clint
      optimal solve --objective wins --max-depth 3
      optimal solve --best-opener --checkpoint run
      optimal solve --answers words.txt --time-limit 60
    """
    if opener is not None and best_opener:
        raise InputError("--opener names the opener and --best-opener searches for it. Give only one of them.")
    game, aim = with_aim(choice.build(opener), opener)
    default = None if aim.opener or best_opener else game.default_opener
    stem = _stem(choice, game)
    if output is None:
        reserve_default_name(stem, game, aim.opener or default, options["objective"], options["certificate"])
    search = partial(solve, game, aim.opener, _usual=not best_opener, _on_search=import_writer_meanwhile)
    run_for_tree(search, partial(save_tree, path=output, stem=stem), partial(_lines, game, default), **options)


def _stem(choice: GameChoice, game: Game) -> str:
    own = choice.answers is not None
    lists = (Path(choice.answers or "").stem.strip("-.")[:40] or "words") if own else choice.words
    variants = {"guesses": choice.guesses, "exclude": choice.exclude, "answers-only": choice.answers_only}
    return "-".join([lists, *(name for name, used in variants.items() if used), game.mode, f"d{game.max_depth}"])


def _lines(game: Game, default: str | None, result: Result) -> list[str]:
    tree, opener = result.tree, game.capitals(result.opener or "")
    scope, lines = scope_text(game, None if result.all_openers else result.opener), [game_text(game)]
    if default and result.all_openers:
        lines.append(f"The usual opener, {game.capitals(default)}, cannot win every game, so all were searched.")
    if tree is not None:
        lines.append(f"{opener}: {figures_text(tree.total, tree.average, tree.max_depth)}")
    if result.objective == "wins":
        lines += _wins_lines(game, result, scope)
    elif result.status == "optimal":
        lines.append(f"Proven optimal: no strategy {scope} has a lower total.")
        if default and not result.all_openers and not is_shipped(game):
            lines.append(f"{opener} is only the usual opener, and a better one may exist: --best-opener finds it.")
    elif result.status == "infeasible":
        lines.append(f"Infeasible: {no_strategy(game, result.opener)}.")
        lines += defeat_lines(game, result)
        if result.all_openers:
            lines.append("`optimal depth` finds the least depth limit that can be met.")
        else:
            lines.append("Try another --opener, --best-opener, or a higher --max-depth.")
        lines.append("--objective wins finds the strategy that wins most.")
    elif tree is None:
        lines.append("Bounded: the time ran out before any tree was found, and there may be none.")
        lines += [f"No strategy {scope} has a total below {amount(result.lower_bound)}.", how_to_finish()]
    else:
        lines.append("Bounded: the time ran out, and this is the best tree found.")
        bracket = f"between {amount(result.lower_bound)} and {amount(tree.total)}"
        lines += [f"The least total of a strategy {scope} is {bracket}.", how_to_finish()]
    return lines + _replacement_lines(game, result)


def _wins_lines(game: Game, result: Result, scope: str) -> list[str]:
    lines = [missed_text(game, result.missed, result.misses)]
    if result.status == "bounded":
        bracket = f"between {amount(result.lower_bound)} and {amount(result.misses)}"
        lines.append("Bounded: the time ran out, and this is the best tree found.")
        return [*lines, f"The fewest misses of a strategy {scope} are {bracket}.", how_to_finish()]
    if not result.missed:
        return [*lines, "For a proof of the least total, leave out --objective."]
    return [*lines, f"Proven optimal: no strategy {scope} misses less.", "The total plays on for the missed answers."]


def _replacement_lines(game: Game, result: Result) -> list[str]:
    lines = []
    for word in result.tree.opening if result.tree else ():
        if places := [place for place in result.replaced if place.word == word]:
            where = f"{counted(len(places), 'position')}, with {counted(sum(p.remaining for p in places), 'answer')}"
            lines.append(f"\nThe clues forbid {game.capitals(word)} in {where}. Another guess takes its turn:")
            lines += [
                f"  {game.capitals(place.guess)} after {rows_text(game, place.history)}"
                for place in places[:_REPLACEMENTS_SHOWN]
            ]
            more = len(places) - _REPLACEMENTS_SHOWN
            lines += [f"  and {more:,} more (--json lists them)"] * (more > 0)
    return lines
