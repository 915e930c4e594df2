"""`optimal solve`: the tree with the least total, for one opener or the best of all."""

from __future__ import annotations

import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from optimal.cli.options import GameChoice, game_options, json_option
from optimal.cli.output import amount, emit_json, tiles
from optimal.cli.running import (
    RunOptions,
    figures_text,
    files_text,
    game_text,
    guesses,
    histogram_text,
    job_options,
    require_certifiable,
    require_outputs,
    say,
)
from optimal.game.errors import InputError, notice
from optimal.game.game import Game
from optimal.tree.strategy import Tree

if TYPE_CHECKING:
    from optimal.api.solving import Result

_DEFEAT_WORDS_SHOWN = 60


@click.command("solve")
@click.option("--opener", metavar="WORD", help="Open with this word. Default: the best known for bundled lists.")
@click.option("--best-opener", is_flag=True, help="Search every opener. The default for your own lists.")
@click.option("-o", "--output", metavar="TREE", help="The Parquet file for the tree. Default: named after the job.")
@click.option("--certificate", metavar="FILE", help="Also write a proof that `optimal verify` can check.")
@game_options
@job_options
@json_option
def command(
    opener: str | None,
    best_opener: bool,
    output: str | None,
    certificate: str | None,
    choice: GameChoice,
    job: RunOptions,
    as_json: bool,
) -> None:
    """Find the strategy with the fewest guesses, and prove it.

    The total counts every guess, the winning one included, over all the answers. The exit code is 1 if no
    strategy wins every game within the depth limit.

    \b
      optimal solve
      optimal solve --opener crane --mode hard -o crane.parquet
      optimal solve --best-opener --checkpoint run
      optimal solve --answers words.txt --time-limit 60
    """
    if opener is not None and best_opener:
        raise InputError("--opener names the opener and --best-opener searches for it. Give only one of them.")
    game = choice.build(opener)
    if opener is not None:
        opener = game.require_guess(opener)
    elif not best_opener:
        opener = game.default_opener
    require_outputs(choice, f"{_stem(choice, game)}.parquet" if output is None else output, certificate)
    if certificate is not None:
        require_certifiable(game)

    from optimal.api.solving import solve

    with job.running(game) as options:
        result = solve(game, opener, **options)
    if result.tree is None:
        output = None
    else:
        output = output or _default_name(choice, result.tree)
        result.tree.save(output)
    if certificate is not None and result.status == "bounded":
        notice("No certificate was written, because the search did not finish.")
        certificate = None
    if not as_json:  # A certificate can take longer than the search, so the result does not wait for it.
        say(_text(game, result, opener is None, job), files_text(tree=output))
    if certificate is not None:
        job.certify(certificate, game, opener, None if result.total is None else int(result.total))
    if as_json:
        emit_json(_json(game, result, opener is None) | {"tree": output, "certificate": certificate})
    elif certificate is not None:
        say(files_text(certificate=certificate))
    if result.status == "infeasible":
        click.get_current_context().exit(1)


def _stem(choice: GameChoice, game: Game) -> str:
    own = choice.answers is not None
    lists = (Path(choice.answers or "").stem.strip("-.")[:40] or "words") if own else choice.words
    variants = {"guesses": choice.guesses, "exclude": choice.exclude, "answers-only": choice.answers_only}
    return "-".join([lists, *(name for name, used in variants.items() if used), game.mode, f"d{game.max_depth}"])


def _default_name(choice: GameChoice, tree: Tree) -> str:
    """A name from the job, so that a hurried run never replaces a proven tree."""
    return f"{_stem(choice, tree.game)}-{tree.opener}{'-bounded' * (tree.status == 'bounded')}.parquet"


def _json(game: Game, result: Result, every_opener: bool) -> dict[str, Any]:
    tree = result.tree
    return {
        "status": result.status,
        "opener": result.opener,
        "all_openers": every_opener,
        "answers": len(game.answers),
        "total": result.total,
        "lower_bound": result.lower_bound,
        "average": tree and tree.average,
        "max_depth": tree and tree.max_depth,
        "distribution": tree and tree.distribution,
        "defeat": result.defeat and result.defeat._asdict(),
    }


def _text(game: Game, result: Result, every_opener: bool, job: RunOptions) -> str:
    tree, opener = result.tree, game.capitals(result.opener or "")
    scope = "with any opener" if every_opener else f"that opens with {opener}"
    lines = [game_text(game)]
    if tree is not None:
        lines.append(f"{opener}: {figures_text(tree)}")
    if result.status == "optimal":
        lines.append(f"Proven optimal: no strategy {scope} has a lower total.")
    elif result.status == "infeasible":
        lines.append(f"Infeasible: no strategy {scope} wins every game within {guesses(game.max_depth)}.")
        lines += _defeat_lines(game, result)
    elif tree is None:
        lines.append("Bounded: the time ran out before any tree was found, and there may be none.")
        lines += [f"No strategy {scope} has a total below {amount(result.lower_bound)}.", job.how_to_finish]
    else:
        lines.append("Bounded: the time ran out, and this is the best tree found.")
        bracket = f"between {amount(result.lower_bound)} and {amount(tree.total)}"
        lines += [f"The least total of a strategy {scope} is {bracket}.", job.how_to_finish]
    return "\n".join(lines) + ("" if tree is None else f"\n\n{histogram_text(tree)}")


def _defeat_lines(game: Game, result: Result) -> list[str]:
    if result.defeat is None or result.opener is None:
        return ["`optimal depth` finds the least depth limit that can be met."]
    colours, answers = result.defeat
    left = game.max_depth - 1
    shortfall = f"{guesses(left)} cannot win them all" if left else "no guess is left"
    shown = " ".join(map(game.display, answers[:_DEFEAT_WORDS_SHOWN]))
    if len(answers) > _DEFEAT_WORDS_SHOWN:
        shown += f" and {len(answers) - _DEFEAT_WORDS_SHOWN:,} more (--json lists them)"
    which = "this answer fits" if len(answers) == 1 else f"these {len(answers):,} answers fit"
    return [
        f"\nAfter {tiles(game.capitals(result.opener), colours)}, {which}, and {shortfall}:",
        textwrap.fill(shown, 78, initial_indent="  ", subsequent_indent="  "),
        "\nTry another --opener, --best-opener, or a higher --max-depth.",
    ]
