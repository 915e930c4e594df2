"""Options that several commands share."""

from __future__ import annotations

import functools
import math
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import click
from click.core import ParameterSource

from optimal.base.errors import InputError
from optimal.base.limits import MAX_DEPTH, MAX_LENGTH, MIN_LENGTH
from optimal.base.reading import stated_encoding
from optimal.game.alphabet import LETTERS, Letters
from optimal.game.bundled import DAILY, NAMES
from optimal.game.game import Game
from optimal.game.rules import MODES, Mode

if TYPE_CHECKING:
    from optimal.api.loading import Stated
    from optimal.base.dates import DateOrder

Command = TypeVar("Command", bound=Callable[..., Any])
Decorator = Callable[[Any], Any]

_LIST_OPTIONS = {"words", "answers", "guesses", "exclude", "column", "weights", "fold_accents", "past", "as_of"}


class GameChoice(NamedTuple):
    """The options that define a game.

    `given` names those on the command line, as in `max_depth`. OPTIMAL_WORDS and OPTIMAL_MODE are only defaults, so
    they yield to the game of a tree or a share. `list_named` is false if the list is the command's own default.
    """

    words: str = "original"
    answers: str | None = None
    guesses: str | None = None
    mode: Mode = "normal"
    max_depth: int = 6
    answers_only: bool = False
    exclude: str | None = None
    column: str | None = None
    weights: str | None = None
    fold_accents: bool = False
    guesses_column: str | None = None
    decimal_mark: str | None = None
    length: int | None = None
    letters: Letters = "nfc"
    symbols: str | None = None
    keep_letters: str | None = None
    tiles: str | None = None
    past: str | None = None
    as_of: str | None = None
    date_order: DateOrder | None = None
    given: frozenset[str] = frozenset()
    list_named: bool = False

    @property
    def encoding(self) -> str | None:
        return stated_encoding.get()

    def build(self, opener: str | None = None) -> Game:
        """The game. Under --answers-only, `opener` stays a legal guess."""
        if self.weights is not None and self.answers is None:
            raise InputError("--weights names a column of the --answers file. Give that file too.")
        if (self.past or self.as_of or self.date_order) and (self.words != DAILY or self.answers is not None):
            raise InputError("--past, --as-of and --date-order need --words daily, and no --answers.")
        if self.past == "-":
            self._replace(past=None).require_one_stdin(self.past)
        if self.decimal_mark is not None and self.answers is None:
            raise InputError("--decimal-mark is for the weights in the --answers file. Give that file too.")
        if self.guesses_column is not None and self.guesses is None:
            raise InputError("--guesses-column names a column of the --guesses file. Give that file too.")
        if self.answers is None and self.guesses is None and self.exclude is None:
            if self.column is not None:
                raise InputError("--column names a column of a file. Give --answers, --guesses or --exclude too.")
            adjusted = self.length or self.symbols or self.keep_letters or self.tiles
            game = self._from_files() if adjusted else self._bundled()
        else:
            game = self._from_files()
        return game.answers_only(opener) if self.answers_only else game

    def stated(self) -> Stated:
        """What the options say of the game of a tree or a certificate."""
        from optimal.api.loading import Stated

        lists = self._replace(answers_only=False).build() if self.given & _LIST_OPTIONS else None
        mode, max_depth = (getattr(self, name) if name in self.given else None for name in ("mode", "max_depth"))
        return Stated(lists, mode, max_depth, self.answers_only, self.mode)

    def require_one_stdin(self, *paths: str | None) -> None:
        """Refuse to read standard input twice, between the lists and these other files."""
        if "-" in paths and [self.answers, self.guesses, self.exclude, self.past, *paths].count("-") > 1:
            raise InputError("Only one file can come from standard input. Give the other by its name.")

    def _bundled(self) -> Game:
        if self.past is None and self.as_of is None:
            return Game.named(self.words, self.mode, self.max_depth)
        from optimal.cli.dates import asking_order

        named = functools.partial(Game.named, self.words, self.mode, self.max_depth, past=self.past, as_of=self.as_of)
        return asking_order(lambda order: named(date_order=order), self.date_order)

    def _from_files(self) -> Game:
        from optimal.api import Reading, game_from_files

        return game_from_files(
            self._bundled() if self.answers is None or "words" in self.given else None,
            {"answers": self.answers, "guesses": self.guesses, "exclude": self.exclude},
            Reading(*(getattr(self, name) for name in Reading._fields)),
        ).replace(mode=self.mode, max_depth=self.max_depth)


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


class _FileOption(click.Option):
    """An option that names a word file, or says how to read one."""


class GameCommand(click.Command):
    """A command whose help lists the options for word files apart, after the others."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        every = [option for option in self.get_params(ctx) if isinstance(option, click.Option)]
        for title, for_files in (("Options", False), ("Your own word files", True)):
            options = [option for option in every if isinstance(option, _FileOption) == for_files]
            with formatter.section(title):
                formatter.write_dl([row for option in options if (row := option.get_help_record(ctx))])


def _words_option(default: str) -> Decorator:
    return click.option(
        "--words",
        type=click.Choice(NAMES, case_sensitive=False),
        default=default,
        show_default=True,
        envvar="OPTIMAL_WORDS",
        show_envvar=True,
        help="Bundled lists. daily is today's game: it knows the past answers.",
    )


def _state_encoding(ctx: click.Context, param: click.Parameter, name: str | None) -> None:
    if name is None:
        return
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise click.BadParameter(f"{name!r} is no encoding. Name one such as utf-8, cp1254 or koi8-r.") from None
    ctx.find_root().call_on_close(functools.partial(stated_encoding.reset, stated_encoding.set(name)))


_file_option = functools.partial(click.option, cls=_FileOption)
encoding_option = _file_option(
    "--encoding",
    metavar="NAME",
    callback=_state_encoding,
    expose_value=False,
    help="The encoding of your files, such as cp1254, where the detected one is wrong.",
)
date_order_option = click.option(
    "--date-order",
    type=click.Choice(["dmy", "mdy", "ymd"], case_sensitive=False),
    help="How to read a date such as 06/07/2026.",
)
_GAME_OPTIONS: list[Decorator] = [
    click.option(
        "--mode",
        type=click.Choice(MODES, case_sensitive=False),
        default="normal",
        show_default=True,
        envvar="OPTIMAL_MODE",
        show_envvar=True,
        help="hard: reuse every green and yellow. strict: fit every clue.",
    ),
    click.option(
        "--max-depth",
        type=click.IntRange(1, MAX_DEPTH),
        metavar="N",
        default=6,
        show_default=True,
        help="Most guesses allowed, the winning one included.",
    ),
    click.option("--answers-only", is_flag=True, help="Guess only answers, and the opener if one is named."),
    click.option("--past", metavar="FILE", help="More past answers for daily, with or without dates."),
    click.option("--as-of", metavar="DATE", help="Let daily know only the answers from before this day."),
    date_order_option,
    _file_option("--answers", metavar="FILE", help="Your own answers: text, a table, JSON or code; - is stdin."),
    _file_option("--guesses", metavar="FILE", help="Your own guesses. Answers are always legal guesses."),
    _file_option("--exclude", metavar="FILE", help="Take these words out of the answers. They stay guesses."),
    encoding_option,
    _file_option("--column", metavar="COLUMN", help="The column of words in your files: its name or number."),
    _file_option("--guesses-column", metavar="COLUMN", help="The column of words in --guesses, if it is another."),
    _file_option("--weights", metavar="COLUMN", help="The column of weights in --answers, or 'none'."),
    _file_option("--decimal-mark", type=click.Choice([".", ","]), help="In the weights. The other marks thousands."),
    _file_option(
        "--length",
        type=click.IntRange(MIN_LENGTH, MAX_LENGTH),
        metavar="N",
        help="Keep only the words of this length, and skip every other entry.",
    ),
    _file_option(
        "--letters",
        type=click.Choice(LETTERS, case_sensitive=False),
        default="nfc",
        show_default=True,
        help="What one tile is.",
    ),
    _file_option("--tiles", metavar="GROUPS", help="These groups of letters are one tile each, as in ij,ll."),
    _file_option("--symbols", metavar="CHARS", help="These characters are letters too, as in '+-*/='."),
    _file_option("--fold-accents", is_flag=True, help="Play your lists without accents, so that é is e."),
    _file_option("--keep-letters", metavar="CHARS", help="Letters that --fold-accents leaves alone, such as ñ."),
]
_SEARCH_OPTIONS: list[Decorator] = [
    click.option("--threads", type=click.IntRange(1, 1024), metavar="N", help="Default: one for each core."),
    click.option(
        "--time-limit",
        type=float,
        callback=_finite,
        metavar="SECONDS",
        help="Stop after this long, with the best result so far.",
    ),
    click.option("--memory", type=_Size(), help="Most memory to use, such as 500M or 2G."),
]


def _with(options: list[Decorator], command: Command) -> Command:
    for option in reversed(options):
        command = option(command)
    return command


def game_options(command: Callable[..., Any], words: str = "original") -> Callable[..., Any]:
    """Add the options that define a game, passed on as one argument: `choice`. `words` is the default list."""

    @functools.wraps(command)
    def with_choice(*args: Any, **kwargs: Any) -> Any:
        source = click.get_current_context().get_parameter_source
        values = {name: kwargs.pop(name) for name in GameChoice._fields if name in kwargs}
        given = frozenset(name for name in values if source(name) is ParameterSource.COMMANDLINE)
        named = bool(given & _LIST_OPTIONS) or source("words") is ParameterSource.ENVIRONMENT
        return command(*args, choice=GameChoice(**values, given=given, list_named=named), **kwargs)

    return _with([_words_option(words), *_GAME_OPTIONS], with_choice)


def daily_game_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """As `game_options`, for a command that plays today's game unless it is told otherwise."""
    return game_options(command, DAILY)


def search_options(command: Command) -> Command:
    """Add `threads`, `time_limit` (seconds) and `memory` (bytes). Each is None unless it is given."""
    return _with(_SEARCH_OPTIONS, command)


def json_option(command: Command) -> Command:
    """Add --json, passed on as `as_json`."""
    return click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")(command)
