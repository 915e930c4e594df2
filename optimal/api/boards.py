"""`advise` on several boards, and the check that a front end needs while a row is still being typed."""

from collections.abc import Sequence

from optimal.api.options import SearchOptions, open_budget
from optimal.base.errors import InputError
from optimal.boards.advice import BoardsAdvice, advise_boards
from optimal.boards.rows import WON, BoardsRow, TypedRows, board_rows, game_for_boards, locate_board
from optimal.coach.search import ADVICE_SECONDS
from optimal.game.colours import parse_colours
from optimal.game.game import Game
from optimal.solver.run.budget import WORK_A_SECOND

__all__ = ["WON", "BoardsAdvice", "BoardsRow", "TypedRows", "game_for_boards"]

_ENDLESS = 10**9  # Seconds.
_ONE_BOARD_ONLY = {
    "opener": None,
    "objective": "total",
    "top": None,
    "explain": False,
    "tree": None,
    "strategy": "optimal",
    "all_guesses": False,
    "hint": None,
}


def refuse_one_board_options(**given: object) -> None:
    """Raise InputError for the first of these options that is set and needs a single board."""
    for name, default in _ONE_BOARD_ONLY.items():
        if given.get(name, default) != default:
            raise InputError(f"The option {name.replace('_', '-')} is for a single board only. Leave it out.")


def advise_on_boards(game: Game, history: TypedRows, boards: int, options: SearchOptions) -> BoardsAdvice:
    with open_budget(game, options, ADVICE_SECONDS) as budget:
        seconds = options.get("time_limit")
        # The count of work ends the search before the clock does, so the advice is the same in every run.
        effort = int(WORK_A_SECOND * min(ADVICE_SECONDS if seconds is None else seconds, _ENDLESS))
        return advise_boards(game, history, boards, budget, effort, options.get("memory"))


def checked_colours(game: Game, rows: Sequence[BoardsRow], guess: str, board: int, text: str) -> str:
    """One board's colours for the guess after these rows. Some word must fit them."""
    colours = parse_colours(text, game.length)
    locate_board(game, [*board_rows(rows, board), (guess, colours)], board)
    return colours
