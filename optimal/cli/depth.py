"""`optimal depth`: the least number of guesses that always wins."""

from functools import partial
from typing import Any

import click

from optimal.api import with_aim
from optimal.api.saving import TREE, save_tree
from optimal.api.solving import DepthResult, least_depth
from optimal.base.errors import notice
from optimal.base.limits import MAX_DEPTH
from optimal.base.outputs import Saved
from optimal.cli.game_options import GameChoice, GameCommand, game_options
from optimal.cli.options import job_options, json_option, opener_option, output_option
from optimal.cli.output import game_text, guesses
from optimal.cli.running import defeat_lines, how_to_finish, run_for_tree
from optimal.game.game import Game
from optimal.game.titles import scope_text


@click.command("depth", cls=GameCommand)
@opener_option("Default: any opener.", several=False)
@output_option(TREE, "TREE", "Write a tree of the least depth, as Parquet.")
@click.option("--certificate", metavar="FILE", help="Write a proof that one guess fewer is impossible.")
@game_options(max_depth=MAX_DEPTH)
@job_options
@json_option
def command(opener: str | None, output: str | None, choice: GameChoice, **options: Any) -> None:
    """Find the least number of guesses that always wins.

    It finds a tree of that depth and refutes one guess fewer. It looks as deep as 30 guesses unless you give
    --max-depth; the exit code is 1 if no tree is that shallow.

    \b
      optimal depth --opener salet --mode hard
      optimal depth -o tree.parquet --certificate proof.parquet
    """
    game, aim = with_aim(choice.build(opener), opener)
    run_for_tree(partial(least_depth, game, aim.opener), partial(_save, output), partial(_lines, game), **options)


def _save(path: str | None, result: DepthResult) -> Saved | None:
    if path is not None and result.tree is None:
        notice("No tree was found, so none was written.")
    return None if path is None else save_tree(result, path)


def _lines(game: Game, result: DepthResult) -> list[str]:
    tree, lower = result.tree, result.lower_bound
    scope = scope_text(game, None if result.all_openers else result.opener)
    if result.status == "optimal":
        verdict = f"Least depth: {lower}, proven."
    elif result.status == "infeasible":
        verdict = f"Infeasible: the least depth is above the limit of {game.max_depth}."
    else:
        bracket = f"at least {lower}" if tree is None else f"between {lower} and {tree.max_depth}"
        verdict = f"Bounded: the time ran out. The least depth is {bracket}."
    lines = [game_text(game, with_limit=False), verdict]
    if tree is not None:
        lines.append(f"A tree from {game.capitals(tree.opener)} wins every game within {guesses(tree.max_depth)}.")
    if lower > 1:
        lines.append(f"No strategy {scope} wins every game within {guesses(lower - 1)}.")
    return lines + defeat_lines(game, result) + [how_to_finish()] * (result.status == "bounded")
