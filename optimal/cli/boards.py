"""`next` and `play` with --boards. They import this late."""

from collections.abc import Sequence
from typing import Any

import click

from optimal.api.advising import check_guess
from optimal.api.boards import (
    WON,
    BoardsAdvice,
    BoardsRow,
    TypedRows,
    advise_on_boards,
    checked_colours,
    game_for_boards,
    refuse_one_board_options,
)
from optimal.api.options import SearchOptions
from optimal.base.errors import InputError, NoFitError
from optimal.cli.boards_text import advice_text, boards_text
from optimal.cli.game_options import GameChoice
from optimal.cli.output import indented, notify, report
from optimal.cli.prompts import Conversation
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
    report(as_json, advice.to_dict(), advice_text(game, advice), is_no=advice.status == "lost")


class SeveralBoards(Conversation):
    """The rows played so far, and a guess with the colours of the first few boards. A bad line changes neither."""

    def __init__(self, choice: GameChoice, boards: int, options: dict[str, Any]) -> None:
        self.boards, (self.game, self.limits) = boards, _open(choice, boards, options)
        self.pending: str | None = None
        self.colours: dict[int, str] = {}
        """By board, for the pending guess."""
        self.advice: BoardsAdvice
        self.rows: tuple[BoardsRow, ...]
        click.echo(INTRODUCTION)
        self._move_to([])

    def prompt(self) -> str:
        if self.pending:
            return f"Colours for {self.game.capitals(self.pending)} on board {self._waiting()[0] + 1}: "
        if self.advice.guess is None:
            return "Enter to leave, or new or undo: "
        return f"Guess {self.advice.turn} [{self.game.capitals(self.advice.guess)}]: "

    def hear(self, line: str) -> bool:
        return super().hear(" ".join(plain(line).replace(":", " ").split()))

    def play(self, line: str) -> None:
        first, _, rest = line.partition(" ")
        # Colours with a slip in them are likelier than an unlisted word. With digits for letters, 01210 may be either.
        if self.pending:
            has_word = self.is_word(first) and not is_colours(first)
        else:
            has_word = bool(first) and (self.is_word(first) or not is_colours(first.replace("/", "")))
        if has_word:
            history = [(guess, colours[self._waiting()[0]]) for guess, colours in self.rows]
            self._add(check_guess(self.game, history, first), rest)
        else:
            self._add(self.pending or self.advice.guess or "", line)

    def obey(self, command: str, arguments: list[str]) -> None:
        match command:
            case "undo":
                self._undo()
            case "fix":
                self._fix(arguments)
            case "new":
                self._move_to([])
            case "list":
                for board, words in enumerate(self.advice.candidates, 1):
                    listed = " ".join(map(self.game.display, words)) or "won"
                    click.echo(indented(f"Board {board}: {listed}", ""))
            case _:
                click.echo(HELP)

    def _waiting(self) -> list[int]:
        return [board for board, left in enumerate(self.advice.remaining) if left and board not in self.colours]

    def _add(self, guess: str, typed: str) -> None:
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
            raise self.with_remedy(error, f"Correct an earlier row with: fix ROW {board + 1} COLOURS") from None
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
        self._move_to(rows)
        if not self.over:  # The corrected board is asked for again, or else the last one that is open.
            again = board if board in self._waiting() else self._waiting()[-1]
            self.pending, self.colours = pending, {at: colours[at] for at in colours if at not in (board, again)}

    def _move_to(self, rows: TypedRows) -> None:
        self.advice = advice = advise_on_boards(self.game, rows, self.boards, self.limits)
        self.rows, self.over = advice.rows, advice.guess is None
        self.pending, self.colours = None, {}
        click.echo(f"\n{boards_text(self.game, advice)}\n" if advice.rows else "")
        notify(advice.notices)
        click.echo(advice_text(self.game, advice))


def _index(number: str, count: int) -> int:
    if number not in map(str, range(1, count + 1)):
        raise InputError("Give a row that was played, a board, and its colours: fix ROW BOARD COLOURS.")
    return int(number) - 1
