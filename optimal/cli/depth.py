"""`optimal depth`: the least number of guesses that always wins."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from optimal.api.saving import TREE, save_tree
from optimal.base.errors import notice
from optimal.base.limits import MAX_DEPTH
from optimal.cli.aim import opener_option
from optimal.cli.options import GameChoice, GameCommand, game_options, json_option
from optimal.cli.output import output_option
from optimal.cli.running import (
    RunOptions,
    defeat_lines,
    finish,
    game_and_opener,
    game_text,
    guesses,
    histogram_text,
    job_options,
    say,
    wrote,
)
from optimal.game.game import Game

if TYPE_CHECKING:
    from optimal.api.solving import DepthResult


@click.command("depth", cls=GameCommand)
@opener_option("Open with this word. Default: any opener.", several=False)
@output_option(TREE, "TREE", "Write a tree of the least depth, as Parquet.")
@click.option("--certificate", metavar="FILE", help="Write a proof that one guess fewer is impossible.")
@game_options
@job_options
@json_option
def command(
    opener: str | None, output: str | None, certificate: str | None, choice: GameChoice, job: RunOptions, as_json: bool
) -> None:
    """Find the least number of guesses that always wins.

    It finds a tree of that depth and refutes one guess fewer. It looks as deep as 30 guesses unless you give
    --max-depth; the exit code is 1 if no tree is that shallow.

    \b
      optimal depth --opener salet --mode hard
      optimal depth -o tree.parquet --certificate proof.parquet
    """
    if "max_depth" not in choice.given:
        choice = choice._replace(max_depth=MAX_DEPTH)
    game, opener = game_and_opener(choice, opener)
    saved = None

    def show(result: DepthResult) -> None:
        nonlocal saved
        if output is not None and not (saved := save_tree(result, output)):
            notice("No tree was found, so none was written.")
        if not as_json:
            say(_text(game, opener, result, job), wrote(TREE, saved))

    from optimal.api.solving import least_depth

    with job.running() as options:
        result = least_depth(game, opener, certificate=certificate, _on_result=show, **options)
    finish(result, saved, as_json)


def _text(game: Game, opener: str | None, result: DepthResult, job: RunOptions) -> str:
    tree, lower = result.tree, result.lower_bound
    scope = "with any opener" if opener is None else f"that opens with {game.capitals(opener)}"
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
    lines += defeat_lines(game, result)
    if result.status == "bounded":
        lines.append(job.how_to_finish)
    return "\n".join(lines).rstrip() + ("" if tree is None else f"\n\n{histogram_text(tree)}")
