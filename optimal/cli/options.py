"""Options that several commands share, other than those that define a game."""

import functools
import math
import re
from collections.abc import Callable
from typing import Any

import click

from optimal.api import STRATEGIES
from optimal.base.errors import notice
from optimal.base.files import printable
from optimal.base.outputs import reserve
from optimal.base.reading import stated_encoding
from optimal.game.aim import OBJECTIVES

Decorator = Callable[[Any], Any]

TREE_FORMS = "a Parquet, selby, paths or json file, or a shipped tree by its list's name"

one_of = functools.partial(click.Choice[Any], case_sensitive=False)


def combined(*options: Decorator) -> Decorator:
    """These decorators as one, as if they stood above one another."""
    return lambda command: functools.reduce(lambda inner, option: option(inner), reversed(options), command)


class FileOption(click.Option):
    """An option that names a word file, or says how to read one."""


class _Size(click.ParamType):  # type: ignore[type-arg]
    """Bytes, from text such as 500M or 1.5GB."""

    name = "size"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        match = re.fullmatch(r"(\d{1,15}(?:\.\d{1,9})?) ?(?:([kmgt])i?)?b?", str(value).strip().lower())
        size = int(float(match[1]) * 1024 ** " kmgt".index(match[2] or " ")) if match else 0
        if size <= 0:
            self.fail(f"{value!r} is not a size. Write one such as 500M or 2G.", param, ctx)
        return size


def _finite(ctx: click.Context, param: click.Parameter, seconds: float | None) -> float | None:
    if seconds is not None and not (math.isfinite(seconds) and seconds > 0):
        raise click.BadParameter(f"{seconds:g} is not a time. Give a number of seconds above 0.")
    return seconds


def _state_encoding(ctx: click.Context, param: click.Parameter, name: str | None) -> None:
    if name is None:
        return
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise click.BadParameter(f"{name!r} is no encoding. Name one such as utf-8, cp1254 or koi8-r.") from None
    ctx.find_root().call_on_close(functools.partial(stated_encoding.reset, stated_encoding.set(name)))


def _last(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> str | None:
    if len(set(given)) > 1:
        both = printable(",".join(dict.fromkeys(given)))
        notice(f"Only the last --opener counts. To play the words in turn, write --opener {both}")
    return given[-1] if given else None


def opener_option(rest: str = "", *, several: bool = True) -> Decorator:
    """Add `opener`, whose help ends in `rest`."""
    text = f"Open with this word{', or with several in turn, as in parse,clint' * several}. {rest}".strip()
    return click.option("--opener", metavar="WORDS" if several else "WORD", multiple=True, callback=_last, help=text)


def strategy_option(help: str) -> Decorator:
    names = one_of(["optimal", *STRATEGIES])
    return click.option("--strategy", type=names, default="optimal", show_default=True, help=help)


def output_option(role: str, metavar: str, help: str, *, stdout: bool = False) -> Decorator:
    """Add -o, passed on as `output`, and reserve its file for `role`. With `stdout`, "-" is None, like no -o."""

    def reserved(ctx: click.Context, param: click.Parameter, path: str | None) -> str | None:
        if ctx.resilient_parsing or (stdout and path == "-"):
            return None
        reserve(path, role)
        return path

    return click.option("-o", "--output", metavar=metavar, help=help, callback=reserved)


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
encoding_option = click.option(
    "--encoding",
    cls=FileOption,
    metavar="NAME",
    callback=_state_encoding,
    expose_value=False,
    help="The encoding of your files, such as cp1254, where the detected one is wrong.",
)
date_order_option = click.option(
    "--date-order", type=one_of(["dmy", "mdy", "ymd"]), help="How to read a date such as 06/07/2026."
)
objective_option = click.option(
    "--objective",
    type=one_of(OBJECTIVES),
    default="total",
    show_default=True,
    help="total: the fewest guesses, winning every game. wins: the most wins within --max-depth.",
)
all_guesses_option = click.option(
    "--all-guesses", is_flag=True, help="Let a greedy strategy use every legal guess, not only answers that fit."
)
advice_options = combined(
    opener_option(),
    objective_option,
    click.option("--tree", metavar="TREE", help=f"Follow this tree: {TREE_FORMS}."),
    strategy_option("Exact play, or a greedy baseline."),
    all_guesses_option,
    click.option(
        "--boards",
        type=int,
        default=1,
        metavar="N",
        help="Play 2 to 16 boards at once, within N + 5 guesses. A row is salet:BYBBB/GBBBY, with - for a board won.",
    ),
)
threads_option = click.option(
    "--threads", type=click.IntRange(1, 1024), metavar="N", help="Default: one for each core."
)
search_options = combined(
    threads_option,
    click.option(
        "--time-limit",
        type=float,
        callback=_finite,
        metavar="SECONDS",
        help="Stop after this long, with the best result so far.",
    ),
    click.option("--memory", type=_Size(), help="Most memory to use, such as 500M or 2G."),
)
job_options = combined(
    search_options,
    click.option("--checkpoint", metavar="DIR", help="Keep the progress in this folder, and resume from it."),
    click.option("--scheduler", metavar="ADDRESS", help="Search on this Dask scheduler."),
)
