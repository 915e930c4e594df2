"""`next` and `play` with --boards. They import this late."""

import textwrap
from collections.abc import Sequence
from typing import Any

import click

from optimal.api.boards import (
    WON,
    BoardsAdvice,
    BoardsRow,
    TypedRows,
    advise_on_boards,
    checked_colours,
    checked_guess,
    game_for_boards,
    refuse_one_board_options,
)
from optimal.api.options import SearchOptions
from optimal.base.errors import InputError, NoFitError, RowError
from optimal.cli.advice_text import notify
from optimal.cli.boards_text import advice_text, boards_text
from optimal.cli.options import GameChoice
from optimal.cli.output import emit_json
from optimal.game.colours import is_colours, plain
from optimal.game.game import Game

INTRODUCTION = """\
Enter plays the suggestion, or type your own word. Then give each board's colours:
B grey, Y yellow, G green. Also: undo, fix, list, help, quit."""
HELP = """\
  Enter                  play the suggestion
  WORD                   play your own word
  COLOURS                the next board's colours: BYG, 012 or squares
  WORD BYBBB/GBBBY       a whole row, with - for a board that is won
  undo                   take back the last colours
  fix ROW BOARD COLOURS  correct earlier colours
  list                   every word that still fits
  new, quit              start again, or leave
A command may start with a slash, and needs one if it is also a word of the game."""
_COMMANDS = {"undo", "u", "fix", "list", "new", "help", "?", "quit", "q", "exit", "top", "why", "review"}


def _open(choice: GameChoice, boards: int, options: dict[str, Any]) -> tuple[Game, SearchOptions]:
    """The list is `original` and the depth limit follows the boards, unless they are named."""
    refuse_one_board_options(**options)
    game = (choice if choice.list_named else choice._replace(words="original")).build()
    limits = SearchOptions(time_limit=options["time_limit"], memory=options["memory"])
    return game_for_boards(game, boards, "max_depth" in choice.given), limits


def next_on_boards(
    choice: GameChoice, history: Sequence[str], boards: int, as_json: bool, options: dict[str, Any]
) -> None:
    game, limits = _open(choice, boards, options)
    advice = advise_on_boards(game, history, boards, limits)
    notify(advice.notices)
    if as_json:
        emit_json(advice.to_dict())
    else:
        click.echo(advice_text(game, advice))
    if advice.status == "lost":
        click.get_current_context().exit(1)


class BoardsConversation:
    """The rows played so far, and a guess with the colours of the first few boards. A bad line changes neither."""

    def __init__(self, choice: GameChoice, boards: int, options: dict[str, Any]) -> None:
        self.boards, (self.game, self.limits) = boards, _open(choice, boards, options)
        self.pending: str | None = None
        self.colours: dict[int, str] = {}
        """By board, for the pending guess."""
        click.echo(INTRODUCTION)
        self.advice: BoardsAdvice = self._move_to([])

    @property
    def rows(self) -> tuple[BoardsRow, ...]:
        return self.advice.rows

    def prompt(self) -> str:
        if self.pending:
            return f"Colours for {self.game.capitals(self.pending)} on board {self._waiting()[0] + 1}: "
        if self.advice.guess is None:
            return "Enter to leave, or new or undo: "
        return f"Guess {self.advice.turn} [{self.game.capitals(self.advice.guess)}]: "

    def hear(self, line: str) -> bool:
        """Act on one line. False means that the player is leaving."""
        first, *rest = plain(line).replace(":", " ").split() or [""]
        name, is_word = first.lower().removeprefix("/"), self.game.is_guess(self.game.normalise(first))
        if (first.startswith("/") or name in _COMMANDS) and not is_word:
            return self._obey(name, rest)
        if self.advice.guess is None:
            if first:
                raise InputError("This game is over.")
            return False
        # Colours with a slip in them are likelier than an unlisted word. With digits for letters, 01210 may be either.
        if not first or ((is_colours(first) or not is_word) if self.pending else _all_colours(first) and not is_word):
            self._play(self.pending or self.advice.guess, " ".join([first, *rest]).strip())
        else:
            self._play(self._checked(first), " ".join(rest))
        return True

    def _obey(self, name: str, arguments: list[str]) -> bool:
        if name in ("quit", "q", "exit"):
            return False
        if name in ("undo", "u"):
            self._undo()
        elif name == "new":
            self._move_to([])
        elif name == "fix":
            self._fix(arguments)
        elif name == "list":
            for board, words in enumerate(self.advice.candidates, 1):
                listed = " ".join(map(self.game.display, words)) or "won"
                click.echo(textwrap.fill(f"Board {board}: {listed}", 78, subsequent_indent="  "))
        else:
            click.echo(HELP)
        return True

    def _waiting(self) -> list[int]:
        return [board for board, left in enumerate(self.advice.remaining) if left and board not in self.colours]

    def _checked(self, text: str) -> str:
        try:
            return checked_guess(self.game, text)
        except RowError as error:
            raise InputError(error.problem) from None

    def _play(self, guess: str, typed: str) -> None:
        if "/" in typed or sum(len(part) > 1 or part == WON for part in typed.split()) > 1:
            self._move_to([*self.rows, f"{guess} {typed}"])
            return
        if guess != self.pending:
            self.pending, self.colours = guess, {}
        if not typed:
            return
        board, *later = self._waiting()
        try:
            colours = self.colours | {board: checked_colours(self.game, self.rows, guess, board, typed)}
        except NoFitError as error:
            if all(row == len(self.rows) for row, _ in [(error.row, ""), *error.suspects]):
                raise
            raise InputError(f"{error}\nCorrect an earlier row with: fix ROW {board + 1} COLOURS") from None
        if later:
            self.colours = colours
        else:
            self._move_to([*self.rows, (guess, [colours.get(board, WON) for board in range(self.boards)])])

    def _undo(self) -> None:
        if self.colours:
            self.colours.popitem()
        elif self.pending:
            self.pending = None
        elif self.rows:
            guess, by_board = self.rows[-1]
            self._move_to(self.rows[:-1])
            self.pending, self.colours = guess, {board: by_board[board] for board in self._waiting()[:-1]}
        else:
            raise InputError("There is nothing to undo.")

    def _fix(self, arguments: list[str]) -> None:
        rows, (number, name, *typed) = [(guess, list(by)) for guess, by in self.rows], [*arguments, "", ""]
        row, board = _index(number, len(rows)), _index(name, self.boards)
        rows[row][1][board] = "".join(typed)
        pending, colours = self.pending, self.colours
        if self._move_to(rows).guess:  # The corrected board is asked for again, or else the last one that is open.
            again = board if board in self._waiting() else self._waiting()[-1]
            self.pending, self.colours = pending, {at: colours[at] for at in colours if at not in (board, again)}

    def _move_to(self, rows: TypedRows) -> BoardsAdvice:
        self.advice = advice = advise_on_boards(self.game, rows, self.boards, self.limits)
        self.pending, self.colours = None, {}
        click.echo(f"\n{boards_text(self.game, advice)}\n" if advice.rows else "")
        notify(advice.notices)
        click.echo(advice_text(self.game, advice))
        return advice


def _all_colours(text: str) -> bool:
    return is_colours(text.replace("/", ""))


def _index(number: str, count: int) -> int:
    if number not in map(str, range(1, count + 1)):
        raise InputError("Give a row that was played, a board, and its colours: fix ROW BOARD COLOURS.")
    return int(number) - 1
