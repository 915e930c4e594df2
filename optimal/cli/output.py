"""What every command prints with."""

import json
import os
import sys
from collections.abc import Callable, Sequence
from typing import Any

import click

from optimal.base.files import printable
from optimal.base.outputs import reserve

_BAR_WIDTH = 40
_TILE_STYLES = {"B": ("bright_white", "bright_black"), "Y": ("black", "yellow"), "G": ("black", "green")}


def output_option(role: str, metavar: str, help: str, *, stdout: bool = False) -> Callable[[Any], Any]:
    """Add -o, passed on as `output`, and reserve its file for `role`. With `stdout`, "-" is None, like no -o."""

    def reserved(ctx: click.Context, param: click.Parameter, path: str | None) -> str | None:
        if ctx.resilient_parsing or (stdout and path == "-"):
            return None
        reserve(path, role)
        return path

    return click.option("-o", "--output", metavar=metavar, help=help, callback=reserved)


def emit_json(obj: object) -> None:
    """Print one JSON object on stdout."""
    click.echo(json.dumps(obj, ensure_ascii=not _utf8(), allow_nan=False))


def amount(value: float | None) -> str:
    """A total: whole if the weights are."""
    if value is None:
        return "-"
    return str(value) if isinstance(value, int) else f"{value:.10g}"


def histogram(distribution: Sequence[float]) -> str:
    """A bar for each number of guesses, from the answers won in 1, 2, ... guesses."""
    most = max(distribution, default=0) or 1
    counts = [f"{count:g}" if isinstance(count, float) else str(count) for count in distribution]
    left, right = len(str(len(counts))), max(map(len, counts), default=0)
    block = "█" if _utf8() else "#"
    lines = []
    for guesses, (count, label) in enumerate(zip(distribution, counts, strict=True), 1):
        bar = block * max(round(_BAR_WIDTH * count / most), count > 0)
        lines.append(f"  {guesses:>{left}}  {label:>{right}}  {bar}".rstrip())
    return "\n".join(lines)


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


def _utf8() -> bool:
    return (getattr(sys.stdout, "encoding", None) or "").lower().replace("-", "") == "utf8"
