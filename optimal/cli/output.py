"""What every command prints with."""

import json
import os
import sys
import textwrap
from collections.abc import Iterable, Sequence

import click

from optimal.base.files import amount, counted, printable
from optimal.game.game import Game
from optimal.game.nodes import some_words

Cell = str | float | None

WORDS_LISTED = 60
_BAR_WIDTH = 40
_TILE_STYLES = {"B": ("bright_white", "bright_black"), "Y": ("black", "yellow"), "G": ("black", "green")}


def report(as_json: bool, data: object, *paragraphs: str, is_no: bool = False) -> None:
    """Print a command's result in the form that was asked for. One that `is_no` is a verdict, and exits with 1."""
    if as_json:
        emit_json(data)
    else:
        say(*paragraphs)
    if is_no:
        raise click.exceptions.Exit(1)


def say(*paragraphs: str) -> None:
    click.echo("\n\n".join(filter(None, paragraphs)))


def notify(notices: Iterable[str]) -> None:
    for notice in notices:
        click.echo(printable(notice), err=True)


def emit_json(obj: object) -> None:
    """Print one JSON object on stdout."""
    click.echo(json.dumps(obj, ensure_ascii=not can_unicode(), allow_nan=False))


def guesses(number: int) -> str:
    return counted(number, "guess", "guesses")


def game_text(game: Game, *, with_limit: bool = True) -> str:
    """One line that says which game a result is about."""
    answers = counted(len(game.answers), "weighted answer" if game.weights else "answer")
    limit = f", depth limit {game.max_depth}" * with_limit
    return f"{game.name + ': ' if game.name else ''}{answers}, {guesses(len(game.guesses))}, {game.mode} mode{limit}"


def missed_text(game: Game, missed: Sequence[str], misses: float | None) -> str:
    """How many answers are missed, and which."""
    if not missed:
        return f"Every answer is won within {guesses(game.max_depth)}."
    words = some_words(game, missed, WORDS_LISTED) + " (--json lists them)" * (len(missed) > WORDS_LISTED + 1)
    weight = f", of weight {amount(misses)}" * bool(game.weights)
    return f"Missed within {guesses(game.max_depth)}: {counted(len(missed), 'answer')}{weight}.\n{indented(words)}"


def indented(text: str, first: str = "  ") -> str:
    """Wrapped and indented, the first line by `first`."""
    return textwrap.fill(text, 78, initial_indent=first, subsequent_indent="  ")


def table(rows: Iterable[Sequence[Cell]], align: str) -> str:
    """Columns aligned by `align`, which holds < or > for each. Colour codes take no room."""
    lines = [[cell if isinstance(cell, str) else amount(cell) for cell in row] for row in rows]
    widths = [max(len(click.unstyle(cell)) for cell in column) for column in zip(*lines, strict=True)]

    def pad(cell: str, side: str, width: int) -> str:
        gap = " " * (width - len(click.unstyle(cell)))
        return cell + gap if side == "<" else gap + cell

    return "\n".join("  ".join(map(pad, line, align, widths)).rstrip() for line in lines)


def histogram(distribution: Sequence[int]) -> str:
    """A bar for each number of guesses, from the answers won in 1, 2, ... guesses."""
    block, most = "█" if can_unicode() else "#", max(distribution) or 1
    bars = (block * max(round(_BAR_WIDTH * won / most), won > 0) for won in distribution)
    return table([("", turn + 1, distribution[turn], bar) for turn, bar in enumerate(bars)], "<>><")


def coloured() -> bool:
    """Whether stdout is a terminal on which colours are wanted."""
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def watched() -> bool:
    """Whether stderr is a terminal, on which to draw progress."""
    return bool(sys.stderr and sys.stderr.isatty())


def tiles(capitals: str, colours: str) -> str:
    """A word from `Game.capitals` as coloured tiles, or as `SALET BYBBB` in a pipe or under NO_COLOR."""
    if not coloured():
        return f"{printable(capitals)} {colours}"
    return "".join(
        click.style(f" {printable(letter)} ", *_TILE_STYLES[colour], bold=True)
        for letter, colour in zip(capitals, colours, strict=True)
    )


def can_unicode() -> bool:
    return (getattr(sys.stdout, "encoding", None) or "").lower().replace("-", "") == "utf8"
