"""`optimal play`: advice as a conversation, beside a game played elsewhere."""

import sys
from functools import partial
from itertools import pairwise
from typing import Any

import click

from optimal.api import HINTS, Advice
from optimal.api.advising import advise, check_guess, explain, hint
from optimal.api.past import add_past, solve_ahead
from optimal.api.reviewing import review
from optimal.base.errors import InputError, NoFitError
from optimal.cli.advice_text import advice_text, alternatives_text, candidates_text, explanation_text, reason_text
from optimal.cli.game_options import GameChoice, GameCommand, game_options
from optimal.cli.options import advice_options, search_options
from optimal.cli.output import notify, tiles
from optimal.cli.prompts import Conversation, asking_order
from optimal.cli.review import review_text
from optimal.game.bundled import DAILY
from optimal.game.colours import parse_colours
from optimal.game.game import Game
from optimal.game.paste import parse_paste
from optimal.game.rules import Row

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

TOP = 8


class OneBoard(Conversation):
    """The rows played so far, and a guess that is waiting for its colours. A bad line changes neither."""

    def __init__(self, game: Game, options: dict[str, Any], *, hidden: bool) -> None:
        """`options` are those of `advise`. With `hidden`, the advice is shown only on request."""
        self.game, self.options, self.hidden = game, options, hidden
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
        if self.over:
            return "Enter to leave, or review, new or undo: "
        offer = f" [{self.game.capitals(self.suggestion)}]" if self.suggestion else ""
        return f"Guess {self.advice.turn}{offer}: "

    @property
    def suggestion(self) -> str | None:
        """The advised guess, if the player has seen it."""
        return None if self.hidden and self.hints <= HINTS else self.advice.guess

    def hear(self, line: str) -> bool:
        first, _, day = line.partition(" ")
        return super().hear(f"/record {day}" if self._recordable() and first.lower() in ("y", "yes") else line)

    def obey(self, command: str, arguments: list[str]) -> None:
        match command:
            case "hint" | "top" | "why" if self.over:
                raise InputError("This game is over.")
            case "hint":
                self._hint(arguments)
            case "top":
                self._rank()
            case "why":
                self._explain(in_full=arguments == ["all"])
            case "undo":
                self._undo()
            case "fix":
                self._fix(arguments)
            case "new":
                self._start_again()
            case "record":
                self._record(" ".join(arguments))
            case "list":
                click.echo(candidates_text(self.game, self.advice))
            case "review":
                limits = {name: self.options[name] for name in ("threads", "time_limit", "memory")}
                found = review(self.game, self.rows, opener=self.advice.opener, **limits)
                notify(found.notices)
                click.echo(review_text(self.game, found))
            case _:
                click.echo(HELP)

    def _recordable(self) -> bool:
        return bool(self.game.past) and self.advice.status == "solved" and self.rows[-1][0] != self.recorded

    def _record(self, day: str) -> None:
        if not (self.game.past and self.advice.status == "solved"):
            raise InputError("This keeps the answer after a win at today's game. `optimal past add` keeps any.")
        change = asking_order(partial(add_past, self.rows[-1][0], day or str(self.game.past.as_of or "today")), None)
        self.recorded = self.rows[-1][0]
        click.echo(f"  {change.message}")
        solve_ahead()

    def _start_again(self) -> None:
        self.queued = []
        if self.game.past and not self.options["tree"]:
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
        advice = advise(self.game, self.rows, top=TOP, **self.options)
        assert advice.alternatives
        if advice.guess != self.advice.guess:
            click.echo(f"{advice_text(self.game, advice, with_list=False)}\n")
        self.advice, self.hints = advice, HINTS + 1
        notify(advice.alternatives.notices)
        click.echo(alternatives_text(self.game, advice.alternatives))

    def _explain(self, *, in_full: bool) -> None:
        found = explain(self.game, self.rows, self.pending or self.advice.guess or "", **self.options)
        self.hints = HINTS + 1
        click.echo(f"{reason_text(self.game, found, self.advice)}\n")
        click.echo(explanation_text(self.game, found, None if in_full else TOP))

    def _waiting(self) -> str:
        """The guess that colours with no word belong to."""
        if guess := self.pending or self.suggestion:
            return guess
        raise InputError("Type your word first, or hint.")

    def play(self, line: str) -> None:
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
        return bool(self.pending) or not self.is_word(line)

    def _add(self, guess: str, colours: str) -> None:
        self.pending = guess
        row = guess, parse_colours(colours, self.game.length)
        try:
            self._move_to([*self.rows, row])
        except NoFitError as error:
            self.refused = row
            raise self.with_remedy(error, "Correct one with: fix ROW COLOURS") from None

    def _undo(self) -> None:
        self.queued = []
        if self.pending:
            self.pending = self.refused = None
        elif self.rows:
            self._move_to(self.rows[:-1])
        else:
            raise InputError("There is nothing to undo.")

    def _fix(self, arguments: list[str]) -> None:
        rows = [*self.rows, self.refused] if self.refused and self.refused[0] == self.pending else [*self.rows]
        numbers = [str(number) for number in range(1, len(rows) + 1)]
        if len(arguments) < 2 or arguments[0] not in numbers:
            raise InputError("Give the number of a row that was played, and its colours: fix N COLOURS.")
        index = numbers.index(arguments[0])
        rows[index] = rows[index][0], parse_colours("".join(arguments[1:]), self.game.length)
        self._move_to(rows)

    def _move_to(self, rows: list[Row]) -> None:
        advice = advise(self.game, rows, **self.options)
        self.rows, self.advice, self.pending, self.refused = rows, advice, None, None
        self.over, self.hints = advice.guess is None, 0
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
        if not self.hidden or self.over:
            click.echo(advice_text(self.game, advice, with_list=False))


@click.command("play", cls=GameCommand)
@click.option("--hints", is_flag=True, help="Show no suggestion, and give hints when you ask for them.")
@advice_options
@game_options(DAILY)
@search_options
def command(choice: GameChoice, hints: bool, tree: str | None, boards: int, **options: Any) -> None:
    """Get advice turn by turn while you play today's game, or another.

    Press Enter to play the suggestion or type your own word, then type the colours it got.
    `undo` takes a row back, and `help` lists the rest.
    """
    if sys.stdin is None or "-" in (tree, *choice.files):
        raise InputError("play needs standard input for your rows. Leave it open, and give each file by its name.")
    if boards != 1:
        from optimal.cli.boards import SeveralBoards

        SeveralBoards(choice, boards, options | {"tree": tree, "hint": hints or None}).run()
    else:
        game, followed = choice.with_tree(tree, options["opener"])
        OneBoard(game, options | {"tree": followed}, hidden=hints).run()
