"""`optimal review`: each move's skill and luck."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click

from optimal.api import AnswerNeededError, Move, OpenerPlace
from optimal.api.reviewing import Review, review
from optimal.base.errors import InputError
from optimal.base.files import amount, counted, file_name
from optimal.base.reading import read_text
from optimal.cli.game_options import GameChoice, GameCommand, game_options
from optimal.cli.options import json_option, opener_option, output_option, search_options
from optimal.cli.output import can_unicode, emit_json, notify, report, table, tiles, watched
from optimal.game.bundled import DAILY
from optimal.game.colours import SQUARES, is_colours, plain
from optimal.game.feedback import is_win
from optimal.game.game import Game
from optimal.game.titles import list_title


@click.command("review", cls=GameCommand)
@click.argument("played", metavar="GUESS...", nargs=-1)
@click.option("--answer", metavar="WORD", help="The answer. Default: the last guess, if no colours are given.")
@click.option("--share", metavar="GRID", help="The shared grid: pasted, in a file, or - for stdin.")
@click.option("--games", metavar="FILE", help="Grade many games: CSV, JSON Lines or Parquet, with guesses and answer.")
@output_option("the table", "TABLE", "Where --games writes its moves: .csv or .parquet. Default: stdout.", stdout=True)
@opener_option("They are taken as given, and have no loss.")
@game_options(DAILY)
@search_options
@json_option
def command(
    played: tuple[str, ...],
    answer: str | None,
    share: str | None,
    games: str | None,
    output: str | None,
    choice: GameChoice,
    as_json: bool,
    **options: Any,
) -> None:
    """Score each move of a finished or unfinished game.

    Loss is what a guess cost against the best one, and luck is what its colours added (negative is lucky). Both are
    in expected guesses. Skill is 100 for no loss and 0 for a wasted turn. The game is taken for today's, unless its
    share has a number or --as-of names its day. It searches for 10 seconds at most unless --time-limit is given.

    \b
      optimal review audio shrub crumb
      optimal review audio shrub --answer crumb
      optimal review audio:BYBBB shrub:BBYYG
      optimal review audio shrub crumb --share -     (then paste the grid)
      optimal review --games games.jsonl --words original -o moves.parquet
    """
    if games is not None:
        if played or (answer, share, options.pop("opener")) != (None, None, None):
            raise InputError(
                "--games has its own guesses and answers. Leave out guesses, --answer, --share and --opener."
            )
        choice.require_one_stdin(games)
        _grade(choice.build(), games, output, as_json, options)
        return
    if output is not None:
        raise InputError("-o saves the table of --games. For one game, use --json.")
    for word in played:
        if Path(word).suffix.lower() in (".csv", ".jsonl", ".json", ".parquet", ".txt", ".xlsx") and "\n" not in word:
            raise InputError(f"{file_name(word)} names a file. Give many games with --games, or a grid with --share.")
    choice.require_one_stdin(share)
    game, mode = choice.build(options["opener"]), choice.mode if "mode" in choice.given else None
    reviewing = partial(review, game, played, share=share and _grid(share), mode=mode, **options)
    try:
        result = reviewing(answer=answer)
    except AnswerNeededError:
        if not (sys.stdin.isatty() and watched()):
            raise
        result = reviewing(answer=click.prompt("The game was lost. What was the answer?", prompt_suffix=" ", err=True))
    notify(result.notices)
    report(as_json, result.to_dict(), review_text(game, result))


def _grade(game: Game, games: str, output: str | None, as_json: bool, options: dict[str, Any]) -> None:
    from optimal.api.grading import save_reviews

    piped = output is None and not as_json
    found = save_reviews(game, games, sys.stdout.buffer if piped else output, progress=watched(), **options)
    if as_json:
        emit_json(found.to_dict() | {"word_list": list_title(game)})
        return
    lines = [
        f"Graded {counted(found.moves, 'move')} of {counted(found.games, 'game')} on {list_title(game)}: "
        f"{found.won:,} won, with an average loss of {found.loss:.3f} guesses a game."
    ]
    lines += [f"Not legal: {counted(found.problems, 'move')}. The problem column says why."] * bool(found.problems)
    lines += [f"Only estimated: {counted(found.estimates, 'move')}. See the exact column."] * bool(found.estimates)
    click.echo("\n".join(lines), err=piped)


def review_text(game: Game, result: Review) -> str:
    heading = f"On {result.word_list}, in {result.mode} mode, from {result.moves[0].remaining:,} answers:"
    parts = [heading, _moves(game, result.moves), _place(game, result.opener_place) + _summary(game, result)]
    if result.outcome != "unfinished" and can_unicode():
        parts.append(f"To share, with no spoilers:\n{result.share}")
    return "\n\n".join(parts)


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
    rows = [("", "Guess", "Left", "Could win", "Best", "Skill", "Loss", "Luck", "")]
    for turn, move in enumerate(moves, 1):
        about = "" if move.exact else "~"
        left = "-" if is_win(move.colours) else f"{move.remaining_after:,}"
        played = str(turn), tiles(game.capitals(move.guess), move.colours), left, "yes" if move.consistent else "no"
        marks = f"{about}{move.skill}", f"{about}{move.loss:.3f}", about + _signed(move.luck), move.luck_words
        rows.append((*played, game.capitals(move.best), *marks))
    notes = [f"   {game.capitals(move.guess)}: {'; '.join(move.notes)}." for move in moves if move.notes]
    return "\n".join([table(rows, "><><<>>><"), *notes])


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
    lines = [
        f"{opening}. Par is {result.par:.3f}. Skill is {result.skill} of 100.",
        f"{_signed(result.score - result.par)} against par: "
        f"{_signed(result.loss)} loss, {_signed(result.luck)} luck ({result.luck_words}).",
    ]
    if path := result.playthrough:
        ending = f"wins in {len(path)}" if path[-1] == result.answer else "misses this answer"
        lines.append(f"Best play {ending}: {', '.join(map(game.capitals, path))}.")
    return "\n".join(lines)
