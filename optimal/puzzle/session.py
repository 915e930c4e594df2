"""One window's view of the saved game."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta

from optimal.puzzle.answers import Language
from optimal.puzzle.board import Board, RefusedError
from optimal.puzzle.state import Settings, State
from optimal.puzzle.stats import Stats, stats
from optimal.puzzle.store import Store


def _random_seed() -> int:
    return secrets.randbits(48)


class Session:
    """Boards and settings are shared with every other window; which board is on show is this one's own.

    `board` is the board as last seen. A move is refused if another window has changed it since.
    """

    def __init__(
        self, store: Store, *, today: Callable[[], date] = date.today, seed: Callable[[], int] = _random_seed
    ) -> None:
        self.store, self.today, self._seed = store, today, seed
        with store.edit() as state:  # A folder that cannot be written is reported now, not at the first guess.
            self._state = state
        self.language: Language = state.settings.language
        self.practising = False
        self._days: dict[Language, date] = {}
        self.board: Board = self._find(state)

    @property
    def settings(self) -> Settings:
        return self._state.settings

    @property
    def stats(self) -> Stats:
        return stats(self._state.daily[self.language], self.today())

    @property
    def outdated(self) -> bool:
        """Whether the board is the daily puzzle of a day other than today."""
        return self.board.day not in (None, self.today())

    def refresh(self) -> Board:
        """Catch up with other windows, and with the calendar."""
        state = self.store.read()
        if self.practising and self.language not in state.practice:
            with self.store.edit() as state:
                state.practice.setdefault(self.language, Board(self.language, self._seed()))
        self._state, self.board = state, self._find(state)
        return self.board

    def submit(self, text: str) -> None:
        self._change(lambda board: board.play(text))

    def undo(self) -> None:
        self._change(lambda board: board.rewind(len(board.guesses) - 1))

    def restart(self) -> None:
        """Clear the board. The word stays the same."""
        self._change(lambda board: board.rewind(0))

    def open_daily(self) -> None:
        """Show today's puzzle."""
        self.practising, self._days[self.language] = False, self.today()
        self.refresh()

    def open_practice(self, *, new: bool = False) -> None:
        """Show the practice board, with a fresh word if `new`."""
        if new:
            with self.store.edit() as state:
                state.put(Board(self.language, self._seed()))
        self.practising = True
        self.refresh()

    def start_practice(self) -> None:
        """Go on with the practice board. A finished one gets a new word."""
        self.open_practice()
        if self.board.over:
            self.open_practice(new=True)

    def switch_language(self, language: Language) -> None:
        with self.store.edit() as state:
            state.settings = replace(state.settings, language=language)
        self.language = language
        self.refresh()

    def set_display(self, **changes: bool) -> None:
        """Change `ascii`, `colour` or `contrast`."""
        with self.store.edit() as state:
            state.settings = replace(state.settings, **changes)  # type: ignore[arg-type]
        self.refresh()

    def set_hard(self, hard: bool) -> None:
        """Set the mode of new boards, and of this one unless it is over or has already broken the rule."""
        with self.store.edit() as state:
            state.settings = replace(state.settings, hard=hard)
            board = self._find(state)
            if board.guesses and not board.over and board.obeys_hard_mode:
                state.put(replace(board, hard=hard))
        self.refresh()

    def _change(self, move: Callable[[Board], Board]) -> None:
        seen = self.board
        with self.store.edit() as state:
            self.board = self._find(state)
            # Nothing is known of an empty board, so a first guess suits any other empty board as well.
            if self.board.rows != seen.rows:
                raise RefusedError("stale", "The board was changed in another window. Look at it, then try again.")
            state.put(move(self.board))
        self.refresh()

    def _find(self, state: State) -> Board:
        if self.practising:
            board = state.practice.get(self.language) or Board(self.language, self._seed())
        else:
            day = self._days[self.language] = self._day(state.daily[self.language])
            board = state.daily[self.language].get(day) or Board(self.language, day)
        return board if board.guesses else replace(board, hard=state.settings.hard)

    def _day(self, begun: dict[date, Board]) -> date:
        """Midnight replaces only an empty board: one that was begun stays until the player moves on."""
        today = self.today()
        if (shown := self._days.get(self.language)) is not None:
            return shown if shown in begun else today
        yesterday = today - timedelta(days=1)
        return yesterday if today not in begun and yesterday in begun and not begun[yesterday].over else today
