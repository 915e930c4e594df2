"""`optimal play`: advice as a conversation, beside a game played elsewhere."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import click

from optimal.api import HINTS, Advice, Explanation
from optimal.api.advising import advise, check_guess, explain, hint
from optimal.api.judging import review
from optimal.api.past import add_past, solve_ahead
from optimal.base.errors import InputError, NoFitError, OptimalError, RowError
from optimal.base.files import printable
from optimal.cli.advice_text import (
    advice_text,
    alternatives_text,
    candidates_text,
    explanation_text,
    notify,
    reason_text,
)
from optimal.cli.advisor import advisor_options, game_and_tree
from optimal.cli.dates import asking_order
from optimal.cli.options import GameChoice, GameCommand, daily_game_options, search_options
from optimal.cli.output import tiles
from optimal.cli.review import review_text
from optimal.game.colours import parse_colours
from optimal.game.game import Game
from optimal.game.paste import parse_paste
from optimal.game.rules import Row

if TYPE_CHECKING:
    from optimal.cli.boards import BoardsConversation

HELP = """\
  Enter            play the suggestion
  WORD             play your own word
  COLOURS          the suggestion's colours: BYG, 012 or squares
  WORD COLOURS     both at once, or several rows, a shared grid or a link to the board
  undo             take back the last row
  fix N COLOURS    correct the colours of row N
  hint, hint N     help that stops short of the word, a little more each time
  top              rank the best guesses
  why, why all     the reason for the guess, with its likeliest branches or all
  list             every word that still fits
  review           score the moves so far
  record [DATE]    after a win at today's game, keep the answer for later advice
  new, quit        start again, or leave
A command may start with a slash, and needs one if it is also a word of the game."""

LEAVING = {"quit", "q", "exit"}
COMMANDS = {"undo", "u", "fix", "hint", "top", "why", "list", "review", "record", "new", "help", "?", *LEAVING}
TOP = 8


class Conversation:
    """The rows played so far, and a guess that is waiting for its colours. A bad line changes neither."""

    def __init__(self, game: Game, how: dict[str, Any], limits: dict[str, Any], *, hidden: bool) -> None:
        """`how` and `limits` are arguments of `advise`. With `hidden`, the advice is shown only on request."""
        self.game, self.limits, self.hidden = game, limits, hidden
        self.follows_tree = how["tree"] is not None
        self.advise: Callable[..., Advice] = partial(advise, **how, **limits)
        self.explain: Callable[..., Explanation] = partial(explain, **how, **limits)
        self.hints = 0
        """How many were given in this position. One past the last shows the advice."""
        self.rows: list[Row] = []
        self.pending: str | None = None
        self.recorded: str | None = None
        self.queued: list[str] = []
        """Words that were typed with the pending one, and each wait their turn."""
        self.refused: Row | None = None
        """A row that no word fitted. It is added after all if the wrong row was an earlier one."""
        self.advice: Advice
        self._move_to([])

    def prompt(self) -> str:
        if self.pending:
            return f"Colours for {self.game.capitals(self.pending)}: "
        if self._recordable():
            return f"Type record to keep {self.game.capitals(self.rows[-1][0])} as today's answer, or Enter to leave: "
        if self.advice.guess is None:
            return "Enter to leave, or review, new or undo: "
        offer = f" [{self.game.capitals(self.suggestion)}]" if self.suggestion else ""
        return f"Guess {self.advice.turn}{offer}: "

    @property
    def suggestion(self) -> str | None:
        """The advised guess, if the player has seen it."""
        return None if self.hidden and self.hints <= HINTS else self.advice.guess

    def hear(self, line: str) -> bool:
        """Act on one line. False means that the player is leaving."""
        first, *rest = line.split() or [""]
        name = first.lower().removeprefix("/")
        is_word = self.game.is_guess(self.game.normalise(first.partition(":")[0]))
        if (first.startswith("/") or name in COMMANDS) and not is_word:
            return self._obey(name, rest)
        if self._recordable() and name in ("y", "yes"):
            return self._obey("record", rest)
        if self.advice.guess is None:
            if first and name not in ("n", "no"):
                raise InputError("This game is over.")
            return False
        self._play(line.strip())
        return True

    def _obey(self, name: str, arguments: list[str]) -> bool:
        guess = self.pending or self.advice.guess
        if name in LEAVING:
            return False
        if name in ("undo", "u"):
            self._undo()
        elif name == "new":
            self._start_again()
        elif name == "record":
            self._record(" ".join(arguments) or None)
        elif name == "fix":
            self._fix(arguments)
        elif name in ("hint", "top", "why") and not guess:
            raise InputError("This game is over.")
        elif name == "hint":
            self._hint(arguments)
        elif name == "top":
            self._rank()
        elif name == "why" and guess:
            self._explain(guess, in_full=arguments == ["all"])
        elif name == "list":
            click.echo(candidates_text(self.game, self.advice))
        elif name == "review":
            found = review(self.game, self.rows, opener=self.advice.opener, **self.limits)
            notify(found.notices)
            click.echo(review_text(self.game, found))
        else:
            click.echo(HELP)
        return True

    def _recordable(self) -> bool:
        return bool(self.game.past) and self.advice.status == "solved" and self.rows[-1][0] != self.recorded

    def _record(self, day: str | None) -> None:
        if not (self.game.past and self.advice.status == "solved"):
            raise InputError("This keeps the answer after a win at today's game. `optimal past add` keeps any.")
        if day is None and self.game.past.as_of:
            day = str(self.game.past.as_of)
        change = asking_order(partial(add_past, self.rows[-1][0], day or "today"), None)
        self.recorded = self.rows[-1][0]
        click.echo(f"  {change.message}")
        solve_ahead()

    def _start_again(self) -> None:
        self.queued = []
        if self.game.past and not self.follows_tree:
            self.game = self.game.with_past(self.game.past.refreshed())
        self._move_to([])

    def _hint(self, arguments: list[str]) -> None:
        if arguments and arguments not in [[str(level + 1)] for level in range(HINTS)]:
            raise InputError(f"Type hint alone, or with a number from 1 to {HINTS}.")
        level = int(arguments[0]) if arguments else self.hints + 1
        self.hints = max(self.hints, level)
        if level > HINTS:
            click.echo(advice_text(self.game, self.advice, with_list=False))
        else:
            last = " One more shows the word." * (level == HINTS and not self.suggestion)
            click.echo(f"  {hint(self.game, self.rows, level, advice=self.advice).text}{last}")

    def _rank(self) -> None:
        advice = self.advise(self.game, self.rows, top=TOP)
        assert advice.alternatives
        if advice.guess != self.advice.guess:
            click.echo(f"{advice_text(self.game, advice, with_list=False)}\n")
        self.advice, self.hints = advice, HINTS + 1
        notify(advice.alternatives.notices)
        click.echo(alternatives_text(self.game, advice.alternatives))

    def _explain(self, guess: str, *, in_full: bool) -> None:
        found, self.hints = self.explain(self.game, self.rows, guess), HINTS + 1
        click.echo(f"{reason_text(self.game, found, self.advice)}\n")
        click.echo(explanation_text(self.game, found, None if in_full else TOP))

    def _waiting(self) -> str:
        """The guess that colours with no word belong to."""
        if guess := self.pending or self.suggestion:
            return guess
        raise InputError("Type your word first, or hint.")

    def _play(self, line: str) -> None:
        if not line:
            self.pending = self._waiting()
            return
        if self._is_colours(line):
            self._add(self._waiting(), line)
            self._take_queued()
            return
        paste = parse_paste([line], self.game, coloured=True)
        notify(paste.notices)
        rows = list(paste.rows)
        if self.pending and len(rows) == 1 and not (rows[0][1] or self.game.is_guess(rows[0][0] or "")):
            parse_colours(line, self.game.length)  # Colours with a slip in them are likelier than an unlisted word.
        if paste.notices and any(guess is None for guess, _ in rows):
            raise InputError("These colours have no guess beside them. Check its spelling, or give them alone.")
        if any(first[1] is None and second[1] for first, second in pairwise(rows)):
            paste.history()  # It names the word that has no colours.
        if paste.mode not in (None, self.game.mode):
            notify([f"That game was in {paste.mode} mode. For advice in it, start again with --mode {paste.mode}."])
        if paste.whole:
            self._move_to(list(paste._replace(rows=tuple(row for row in rows if row[1])).history()))
        for guess, colours in rows:
            if colours and not paste.whole:
                self._add(check_guess(self.game, self.rows, guess or self._waiting()), colours)
        self.queued = [guess for guess, colours in rows if guess and not colours] or self.queued
        self._take_queued()

    def _take_queued(self) -> None:
        if self.queued:
            word, rest, self.queued = self.queued[0], self.queued[1:], []
            self.pending, self.queued = check_guess(self.game, self.rows, word), rest

    def _is_colours(self, line: str) -> bool:
        """With digits for letters, 01210 could be either: it is a word until a guess is waiting."""
        try:
            parse_colours(line, self.game.length)
        except InputError:
            return False
        return bool(self.pending) or not self.game.is_guess(self.game.normalise(line))

    def _add(self, guess: str, colours: str) -> None:
        self.pending = guess
        row = guess, parse_colours(colours, self.game.length)
        try:
            self._move_to([*self.rows, row])
        except NoFitError as error:
            self.refused = row
            if all(suspect == len(self.rows) for suspect in [error.row, *dict(error.suspects)]):
                raise
            raise InputError(f"{error}\nCorrect one with: fix ROW COLOURS") from None

    def _undo(self) -> None:
        self.queued = []
        if self.pending:
            self.pending = self.refused = None
        elif self.rows:
            self._move_to(self.rows[:-1])
        else:
            raise InputError("There is nothing to undo.")

    def _fix(self, arguments: list[str]) -> None:
        rows = [*self.rows, *filter(None, [self.refused if self._still_waiting() else None])]
        numbers = [str(number) for number in range(1, len(rows) + 1)]
        if len(arguments) < 2 or arguments[0] not in numbers:
            raise InputError("Give the number of a row that was played, and its colours: fix N COLOURS.")
        index = numbers.index(arguments[0])
        rows[index] = rows[index][0], parse_colours("".join(arguments[1:]), self.game.length)
        self._move_to(rows)

    def _still_waiting(self) -> bool:
        return self.refused is not None and self.refused[0] == self.pending

    def _move_to(self, rows: list[Row]) -> None:
        advice = self.advise(self.game, rows)
        self.rows, self.advice, self.pending, self.refused = rows, advice, None, None
        self.hints = 0
        if rows:
            board = (f"{turn:>3}  {tiles(self.game.capitals(row[0]), row[1])}" for turn, row in enumerate(rows, 1))
            click.echo("\n".join(["", *board, ""]))
        else:
            past = f"\n{advice.past_summary}" * bool(advice.past_summary)
            start = "Type your word" if self.hidden else "Enter plays the suggestion, or type your own word"
            click.echo(f"Advice for {advice.word_list}, in {self.game.mode} mode.{past}")
            click.echo(f"{start}. Then give its colours:")
            click.echo("B grey, Y yellow, G green. Also: undo, hint, top, why, list, review, help, quit.\n")
        notify(advice.notices)
        if not self.hidden or advice.guess is None:
            click.echo(advice_text(self.game, advice, with_list=False))


def _read(prompt: str) -> str | None:
    """A line, or None at the end of the input. A pipe's line is echoed, so that the transcript reads."""
    try:
        line = input(prompt)
    except UnicodeDecodeError:
        return "\ufffd"
    except EOFError:
        click.echo()
        return None
    if not sys.stdin.isatty():
        click.echo(printable(line))
    return line


@click.command("play", cls=GameCommand)
@click.option("--hints", is_flag=True, help="Show no suggestion, and give hints when you ask for them.")
@advisor_options
@daily_game_options
@search_options
def command(choice: GameChoice, hints: bool, tree: str | None, boards: int, **options: Any) -> None:
    """Get advice turn by turn while you play today's game, or another.

    Press Enter to play the suggestion or type your own word, then type the colours it got.
    `undo` takes a row back, and `help` lists the rest.
    """
    if sys.stdin is None or "-" in (tree, choice.answers, choice.guesses, choice.exclude, choice.past):
        raise InputError("play needs standard input for your rows. Leave it open, and give each file by its name.")
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  (importing it gives input() line editing)
    conversation: Conversation | BoardsConversation
    if boards != 1:
        from optimal.cli import boards as several

        conversation = several.BoardsConversation(choice, boards, options | {"tree": tree, "hint": hints or None})
    else:
        game, followed = game_and_tree(choice, tree, options["opener"])
        how = {name: options.pop(name) for name in ("opener", "objective", "strategy", "all_guesses")}
        conversation = Conversation(game, how | {"tree": followed}, options, hidden=hints)
    while (line := _read(conversation.prompt())) is not None:
        try:
            if not conversation.hear(line):
                return
        except OptimalError as error:
            own = isinstance(error, RowError) and error.row == len(conversation.rows)
            text = error.problem if isinstance(error, RowError) and own else str(error)
            for part in text.split("\n"):
                click.echo(f"  {printable(part[:1].upper() + part[1:])}")
