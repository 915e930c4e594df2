"""`optimal solve`: the tree with the least total or the most wins, for one opening or the best of all."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from optimal.api import is_shipped
from optimal.api.saving import TREE, import_writer_meanwhile, reserve_default_name, save_tree
from optimal.base.errors import InputError
from optimal.cli.aim import objective_option, opener_option
from optimal.cli.options import GameChoice, GameCommand, game_options, json_option
from optimal.cli.output import amount, output_option
from optimal.cli.running import (
    RunOptions,
    count,
    defeat_lines,
    figures_text,
    finish,
    game_and_opener,
    game_text,
    guesses,
    histogram_text,
    job_options,
    missed_text,
    rows_text,
    say,
    wrote,
)
from optimal.game.aim import Objective
from optimal.game.game import Game

if TYPE_CHECKING:
    from optimal.api.solving import Result

_REPLACEMENTS_SHOWN = 3


@click.command("solve", cls=GameCommand)
@opener_option("Default: the best known for bundled lists.")
@click.option("--best-opener", is_flag=True, help="Search every opener. The default for your own lists.")
@objective_option
@output_option(TREE, "TREE", "The Parquet file for the tree. Default: named after the job.")
@click.option("--certificate", metavar="FILE", help="Also write a proof that `optimal verify` can check.")
@game_options
@job_options
@json_option
def command(
    opener: str | None,
    best_opener: bool,
    objective: Objective,
    output: str | None,
    certificate: str | None,
    choice: GameChoice,
    job: RunOptions,
    as_json: bool,
) -> None:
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
    game, opener = game_and_opener(choice, opener)
    default = None if opener is not None or best_opener else game.default_opener
    stem, saved = _stem(choice, game), None
    if output is None:
        reserve_default_name(stem, game, opener or default, objective, certificate)

    def show(result: Result) -> None:
        nonlocal saved
        saved = save_tree(result, output, stem)
        if not as_json:
            say(_text(game, result, default, job), wrote(TREE, saved))

    from optimal.api.solving import solve

    with job.running() as options:
        result = solve(
            game,
            opener or default,
            objective=objective,
            certificate=certificate,
            _or_best=not opener,
            _on_search=import_writer_meanwhile,
            _on_result=show,
            **options,
        )
    finish(result, saved, as_json)


def _stem(choice: GameChoice, game: Game) -> str:
    own = choice.answers is not None
    lists = (Path(choice.answers or "").stem.strip("-.")[:40] or "words") if own else choice.words
    variants = {"guesses": choice.guesses, "exclude": choice.exclude, "answers-only": choice.answers_only}
    return "-".join([lists, *(name for name, used in variants.items() if used), game.mode, f"d{game.max_depth}"])


def _text(game: Game, result: Result, default: str | None, job: RunOptions) -> str:
    tree, opener = result.tree, game.capitals(result.opener or "")
    scope = "with any opener" if result.all_openers else f"that opens with {opener}"
    lines = [game_text(game)]
    if default and result.all_openers:
        lines.append(f"The usual opener, {game.capitals(default)}, cannot win every game, so all were searched.")
    if tree is not None:
        lines.append(f"{opener}: {figures_text(tree)}")
    if result.objective == "wins":
        lines += _wins_lines(game, result, scope, job)
    elif result.status == "optimal":
        lines.append(f"Proven optimal: no strategy {scope} has a lower total.")
        if default and not result.all_openers and not is_shipped(game):
            lines.append(f"{opener} is only the usual opener, and a better one may exist: --best-opener finds it.")
    elif result.status == "infeasible":
        lines.append(f"Infeasible: no strategy {scope} wins every game within {guesses(game.max_depth)}.")
        lines += defeat_lines(game, result)
        if result.all_openers:
            lines.append("`optimal depth` finds the least depth limit that can be met.")
        else:
            lines.append("Try another --opener, --best-opener, or a higher --max-depth.")
        lines.append("--objective wins finds the strategy that wins most.")
    elif tree is None:
        lines.append("Bounded: the time ran out before any tree was found, and there may be none.")
        lines += [f"No strategy {scope} has a total below {amount(result.lower_bound)}.", job.how_to_finish]
    else:
        lines.append("Bounded: the time ran out, and this is the best tree found.")
        bracket = f"between {amount(result.lower_bound)} and {amount(tree.total)}"
        lines += [f"The least total of a strategy {scope} is {bracket}.", job.how_to_finish]
    lines += _replacement_lines(game, result)
    return "\n".join(lines) + ("" if tree is None else f"\n\n{histogram_text(tree)}")


def _wins_lines(game: Game, result: Result, scope: str, job: RunOptions) -> list[str]:
    lines = [missed_text(game, result.missed, result.misses)]
    if result.status == "bounded":
        bracket = f"between {amount(result.lower_bound)} and {amount(result.misses)}"
        lines.append("Bounded: the time ran out, and this is the best tree found.")
        return [*lines, f"The fewest misses of a strategy {scope} are {bracket}.", job.how_to_finish]
    if not result.missed:
        return [*lines, "For a proof of the least total, leave out --objective."]
    return [*lines, f"Proven optimal: no strategy {scope} misses less.", "The total plays on for the missed answers."]


def _replacement_lines(game: Game, result: Result) -> list[str]:
    lines = []
    for word in result.tree.opening if result.tree else ():
        if places := [place for place in result.replaced if place.word == word]:
            where = f"{count(len(places), 'position')}, with {count(sum(p.remaining for p in places), 'answer')}"
            lines.append(f"\nThe clues forbid {game.capitals(word)} in {where}. Another guess takes its turn:")
            lines += [
                f"  {game.capitals(place.guess)} after {rows_text(game, place.history)}"
                for place in places[:_REPLACEMENTS_SHOWN]
            ]
            more = len(places) - _REPLACEMENTS_SHOWN
            lines += [f"  and {more:,} more (--json lists them)"] * (more > 0)
    return lines
