"""`optimal review`: each move's loss and luck."""

import sys
from collections.abc import Sequence
from typing import Any

import click

from optimal.api.judging import review
from optimal.base.reading import read_text
from optimal.cli.advice_text import notify, table
from optimal.cli.aim import game_for, opener_option
from optimal.cli.options import GameChoice, game_options, json_option, search_options
from optimal.cli.output import amount, emit_json, tiles
from optimal.coach.review import Move, Review
from optimal.coach.standings import OpenerPlace
from optimal.game.colours import SQUARES, is_colours, plain
from optimal.game.game import Game


@click.command("review")
@click.argument("played", metavar="GUESS...", nargs=-1)
@click.option("--answer", metavar="WORD", help="The answer. Default: the last guess, if no colours are given.")
@click.option("--share", metavar="GRID", help="The shared grid: pasted, in a file, or - for stdin.")
@opener_option("They are taken as given, and have no loss.")
@game_options
@search_options
@json_option
def command(
    played: tuple[str, ...],
    answer: str | None,
    share: str | None,
    choice: GameChoice,
    as_json: bool,
    **options: Any,
) -> None:
    """Score each move of a finished or unfinished game.

    Loss is what a guess cost against the best one, and luck is what its colours added (negative is lucky).
    Both are in expected guesses, and together they add up to the score less par.
    It searches for 10 seconds at most unless --time-limit is given.

    \b
      optimal review audio shrub crumb
      optimal review audio shrub --answer crumb
      optimal review audio:BYBBB shrub:BBYYG
      optimal review audio shrub crumb --share -     (then paste the grid)
    """
    choice.require_one_stdin(share)
    game, mode = game_for(choice, options["opener"]), choice.mode if "mode" in choice.given else None
    result = review(game, played, answer=answer, share=share and _grid(share), mode=mode, **options)
    notify(result.notices)
    if as_json:
        emit_json(result.to_dict())
    else:
        click.echo(review_text(game, result))


def review_text(game: Game, result: Review) -> str:
    return f"{_moves(game, result.moves)}\n\n{_place(game, result.opener_place)}{_summary(game, result)}"


def _grid(share: str) -> str:
    """The text of --share, which is the grid itself unless it names a file."""
    if share == "-" and sys.stdin.isatty():
        notify(["Paste the grid, then press Ctrl-D."])
    text = plain(share)
    has_squares = not set(text).isdisjoint(SQUARES)
    is_grid = "\n" in text or "://" in text or has_squares or (share != "-" and is_colours(text.replace(" ", "")))
    return share if is_grid else read_text(share)


def _signed(value: float) -> str:
    return f"{round(value, 3) + 0.0:+.3f}"


def _moves(game: Game, moves: Sequence[Move]) -> str:
    rows = [("", "Guess", "Answers", "Best", "Loss", "Luck", "")]
    for turn, move in enumerate(moves, 1):
        about = "" if move.exact else "~"
        rows.append(
            (
                str(turn),
                tiles(game.capitals(move.guess), move.colours),
                f"{move.remaining:,}",
                game.capitals(move.best),
                f"{about}{move.loss:.3f}",
                about + _signed(move.luck),
                "; ".join(move.notes),
            )
        )
    return table(rows, "><><>><")


def _place(game: Game, place: OpenerPlace | None) -> str:
    if place is None:
        return ""
    word = game.capitals(place.opener)
    if place.total is None:
        return f"{word} is one of {place.ties + 1:,} openers from which no tree wins every game in time.\n"
    level = f", level with {place.ties:,} more" * bool(place.ties)
    return f"{word} ranks {place.rank:,} of {len(game.guesses):,} openers{level}. Its total is {amount(place.total)}.\n"


def _summary(game: Game, result: Review) -> str:
    played = len(result.moves)
    ahead = f"{result.score - played:.3f} more expected"
    opening = {
        "won": f"Won in {played}",
        "lost": f"Lost after {played}, with {ahead}",
        "unfinished": f"Unfinished after {played}, with {ahead}",
    }[result.outcome]
    blame = ""
    if result.blamed is not None:
        move = result.moves[result.blamed - 1]
        blame = (
            f"Guess {result.blamed}, {game.capitals(move.guess)}, gave up the win that {game.capitals(move.best)} "
            "guaranteed, so what followed counts as its loss.\n"
        )
    return (
        f"{opening}. Par is {result.par:.3f}.\n{blame}"
        f"{_signed(result.score - result.par)} against par: "
        f"{_signed(result.loss)} loss, {_signed(result.luck)} luck (negative is lucky)."
    )
