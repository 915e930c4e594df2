"""The options that define a game."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import click
from click.core import ParameterSource

from optimal.api import Tree, with_aim
from optimal.base.errors import InputError, notice
from optimal.base.limits import MAX_DEPTH, MAX_LENGTH, MIN_LENGTH
from optimal.base.reading import stated_encoding
from optimal.cli.options import Decorator, FileOption, combined, date_order_option, encoding_option, one_of
from optimal.game.alphabet import LETTERS, Letters
from optimal.game.bundled import DAILY, NAMES
from optimal.game.game import Game
from optimal.game.rules import MODES, Mode

if TYPE_CHECKING:
    from optimal.api.loading import Stated
    from optimal.base.dates import DateOrder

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

    @property
    def files(self) -> tuple[str | None, ...]:
        return self.answers, self.guesses, self.exclude, self.past

    @property
    def has_files(self) -> bool:
        return (self.answers, self.guesses, self.exclude) != (None, None, None)

    def build(self, opener: str | None = None) -> Game:
        """The game. Under --answers-only, the words of `opener` stay guesses."""
        if self.weights is not None and self.answers is None:
            raise InputError("--weights names a column of the --answers file. Give that file too.")
        if (self.past or self.as_of or self.date_order) and (self.words != DAILY or self.answers is not None):
            raise InputError("--past, --as-of and --date-order need --words daily, and no --answers.")
        self.require_one_stdin()
        if self.decimal_mark is not None and self.answers is None:
            raise InputError("--decimal-mark is for the weights in the --answers file. Give that file too.")
        if self.guesses_column is not None and self.guesses is None:
            raise InputError("--guesses-column names a column of the --guesses file. Give that file too.")
        if self.column is not None and not self.has_files:
            raise InputError("--column names a column of a file. Give --answers, --guesses or --exclude too.")
        adjusted = self.length or self.symbols or self.keep_letters or self.tiles
        game = self._from_files() if self.has_files or adjusted else self._bundled()
        return with_aim(game, opener)[0].answers_only(opener) if self.answers_only else game

    def with_tree(self, path: str | None, opener: str | None = None) -> tuple[Game, Tree | None]:
        """The game of the options, or the tree of --tree with its game."""
        if path is None:
            return self.build(opener), None
        from optimal.api.loading import open_tree

        tree = open_tree(path, self.stated(path))
        return tree.game, tree

    def stated(self, *paths: str | None) -> Stated:
        """What the options say of the game of these files: a tree, a certificate or both."""
        from optimal.api.loading import Stated

        self.require_one_stdin(*paths)
        lists = self._replace(answers_only=False).build() if self.given & _LIST_OPTIONS else None
        for name in () if lists else sorted(self.given - {"mode", "max_depth", "answers_only"}):
            notice(f"--{name.replace('_', '-')} says how to read lists, and none are named, so it was not used.")
        mode, max_depth = (getattr(self, name) if name in self.given else None for name in ("mode", "max_depth"))
        return Stated(lists, mode, max_depth, self.answers_only, self.mode)

    def require_one_stdin(self, *paths: str | None) -> None:
        """Refuse to read standard input twice, between the lists and these other files."""
        if [*self.files, *paths].count("-") > 1:
            raise InputError("Only one file can come from standard input. Give the other by its name.")

    def _bundled(self) -> Game:
        if self.past is None and self.as_of is None:
            return Game.named(self.words, self.mode, self.max_depth)
        from optimal.cli.prompts import asking_order

        named = functools.partial(Game.named, self.words, self.mode, self.max_depth, past=self.past, as_of=self.as_of)
        return asking_order(lambda order: named(date_order=order), self.date_order)

    def _from_files(self) -> Game:
        from optimal.api import Reading, game_from_files

        return game_from_files(
            self._bundled() if self.answers is None or "words" in self.given else None,
            {"answers": self.answers, "guesses": self.guesses, "exclude": self.exclude},
            Reading.of(self),
        ).replace(mode=self.mode, max_depth=self.max_depth)


class GameCommand(click.Command):
    """A command whose help lists the options for word files apart, after the others."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        every = [option for option in self.get_params(ctx) if isinstance(option, click.Option)]
        for title, for_files in (("Options", False), ("Your own word files", True)):
            options = [option for option in every if isinstance(option, FileOption) == for_files]
            with formatter.section(title):
                formatter.write_dl([row for option in options if (row := option.get_help_record(ctx))])


_with_default = functools.partial(click.option, show_default=True, show_envvar=True)
_file_option = functools.partial(click.option, cls=FileOption)
_OTHER_OPTIONS = combined(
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
    _file_option("--letters", type=one_of(LETTERS), default="nfc", show_default=True, help="What one tile is."),
    _file_option("--tiles", metavar="GROUPS", help="These groups of letters are one tile each, as in ij,ll."),
    _file_option("--symbols", metavar="CHARS", help="These characters are letters too, as in '+-*/='."),
    _file_option("--fold-accents", is_flag=True, help="Play your lists without accents, so that é is e."),
    _file_option("--keep-letters", metavar="CHARS", help="Letters that --fold-accents leaves alone, such as ñ."),
)


def game_options(words: str = "original", max_depth: int = 6) -> Decorator:
    """Add the options that define a game, with these defaults. They are passed on as one argument: `choice`."""

    def with_choice(command: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(command)
        def call(**options: Any) -> Any:
            source = click.get_current_context().get_parameter_source
            values = {name: options.pop(name) for name in GameChoice._fields if name in options}
            given = frozenset(name for name in values if source(name) is ParameterSource.COMMANDLINE)
            named = bool(given & _LIST_OPTIONS) or source("words") is ParameterSource.ENVIRONMENT
            return command(choice=GameChoice(**values, given=given, list_named=named), **options)

        return call

    lists = "Bundled lists. daily is today's game: it knows the past answers."
    modes = "hard: reuse every green and yellow. strict: fit every clue."
    depth = "Most guesses allowed, the winning one included."
    return combined(
        _with_default("--words", type=one_of(NAMES), default=words, envvar="OPTIMAL_WORDS", help=lists),
        _with_default("--mode", type=one_of(MODES), default="normal", envvar="OPTIMAL_MODE", help=modes),
        _with_default("--max-depth", type=click.IntRange(1, MAX_DEPTH), metavar="N", default=max_depth, help=depth),
        _OTHER_OPTIONS,
        with_choice,
    )
