"""`optimal verify`: replay a tree, check a certificate, or both."""

from typing import Any

import click

from optimal.api.verifying import Verification, verify_stated
from optimal.base.files import amount, counted, printable
from optimal.cli.game_options import GameChoice, GameCommand, game_options
from optimal.cli.options import json_option, one_of, threads_option
from optimal.cli.output import histogram, missed_text, report, watched
from optimal.game.aim import OBJECTIVES
from optimal.game.nodes import figures_text

_PROBLEMS_SHOWN = 20
_PROBLEMS_AFTER_MISMATCH = 5


@click.command("verify", cls=GameCommand)
@click.argument("tree", required=False)
@click.option("--certificate", metavar="FILE", help="A proof that no tree does better, or that none exists.")
@click.option("--after", metavar="ROWS", help="The tree is the one branch after these rows, as in salet:BBBBB.")
@click.option("--objective", type=one_of(OBJECTIVES), help="wins: it may miss answers.")
@click.option("--misses", type=float, metavar="N", help="It misses exactly this many answers, or this weight.")
@game_options()
@threads_option
@json_option
def command(
    tree: str | None, certificate: str | None, choice: GameChoice, threads: int | None, as_json: bool, **claims: Any
) -> None:
    """Check a tree or a certificate, trusting nothing in it.

    TREE is Parquet, JSON, or a line for each game. Every answer is played through it. The game options say
    what it is claimed to do; a Parquet tree or a certificate supplies those that you leave out.

    \b
      optimal verify tree.parquet --max-depth 5
      optimal verify strategy.txt --mode hard
      optimal verify tree.parquet --max-depth 4 --misses 17
      optimal verify tree.parquet --certificate proof.parquet
    """
    if tree is None and certificate is None:
        raise click.UsageError("Give a TREE, a --certificate FILE, or both.")
    stated = choice.stated(tree, certificate)
    found = verify_stated(tree, certificate, stated, {"threads": threads, "progress": watched()}, **claims)
    lines = _certificate_lines(found) if tree is None else _tree_lines(found, claims["after"])
    report(as_json, found.to_dict(), "\n".join(map(printable, "\n".join(lines).split("\n"))), is_no=not found.valid)


def _tree_lines(found: Verification, after: str | None) -> list[str]:
    opener = found.checked.capitals(found.opener or "")
    answers = f"every answer that fits {after}" if after else "every answer"
    when = ", though some too late," if found.missed else " in time,"
    lines = [_verdict(found.problems, f"{answers} is found{when} with legal guesses"), _game_line(found.game)]
    if found.total is not None:
        lines.append(f"Opener {opener}: {figures_text(found.total, found.average, found.max_depth)}")
    if found.objective == "wins" and found.misses is not None:
        lines.append(missed_text(found.checked, found.missed, found.misses))
    if found.valid:
        return [*lines, histogram(found.distribution or [0]), _optimality_line(found, opener)]
    if found.mismatch:  # Most of the problems follow from it.
        return [found.mismatch, *lines, *_problem_lines(found.problems, _PROBLEMS_AFTER_MISMATCH)]
    return [*lines, *_problem_lines(found.problems)]


def _optimality_line(found: Verification, opener: str) -> str:
    if found.claim is None:
        return "Optimality: unchecked. A replay cannot show that nothing does better; a --certificate can."
    scope = "among all openers" if found.all_openers else f"for the opener {opener}"
    if found.min_depth is not None:
        return (
            f"Least depth: {found.min_depth}, proven {scope}. The certificate holds, and rules out a guess fewer.\n"
            "Optimality: unchecked. This certificate says nothing about totals."
        )
    figure = "these misses" if found.objective == "wins" else "this total"
    if found.optimality == "proven":
        return f"Optimality: proven {scope}. The certificate holds, and its bound is {figure}."
    return (
        f"Optimality: unchecked. The certificate holds, but its bound {scope} is {amount(found.lower_bound)}, "
        f"below {figure}."
    )


def _certificate_lines(found: Verification) -> list[str]:
    verdict = _verdict(found.problems, "the certificate proves its claim")
    return [verdict, _game_line(found.game), f"Claim: {found.claim}", *_problem_lines(found.problems)]


def _game_line(game: dict[str, Any]) -> str:
    answers = f"{game['answers']:,} {'weighted ' if game['weighted'] else ''}answers"
    guesses = f"{game['guesses']:,} guesses"
    if game["words"]:
        lists = f"the {game['words']} lists ({answers}, {guesses})"
    else:
        first, second = game["answers_sha256"][:12], game["guesses_sha256"][:12]
        lists = f"{answers} (fingerprint {first}), {guesses} ({second})"
    return f"Game: {lists}, {game['mode']} mode, depth limit {game['depth_limit']}"


def _verdict(problems: list[str], meaning: str) -> str:
    return f"Not valid: {counted(len(problems), 'problem')}." if problems else f"Valid: {meaning}."


def _problem_lines(problems: list[str], most: int = _PROBLEMS_SHOWN) -> list[str]:
    lines = [f"  {problem}" for problem in problems[:most]]
    if len(problems) > most:
        lines.append(f"  and {len(problems) - most:,} more; --json lists them all")
    return lines
