"""The panel beside the board: tips during a game, and its review afterwards."""

import time

from textual import work
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from optimal.api.reviewing import Review
from optimal.background.process import kernels_loaded
from optimal.background.tips import Tips, reviewed, tips
from optimal.base.errors import OptimalError
from optimal.base.files import printable
from optimal.game.game import Game
from optimal.game.rules import Row
from optimal.puzzle.board import Board
from optimal.puzzle.stats import Stats
from optimal.tui.look import Look
from optimal.tui.panels import Panels, note

ALTERNATIVES = 5

PositionKey = tuple[Game, tuple[Row, ...]]


class CoachPanel(VerticalScroll, can_focus=False):
    """Searches only while it is shown, and drops a search as soon as the board has moved on."""

    def __init__(self) -> None:
        super().__init__()
        self.display = False
        self._text = Static(id="coaching")
        self._view: tuple[Board, Look, Stats, int] | None = None
        self._position: PositionKey | None = None
        self._found: dict[PositionKey, Tips | Review] = {}
        self._problem = ""

    def compose(self) -> ComposeResult:
        yield self._text

    def show(self, board: Board, look: Look, stats: Stats) -> None:
        position = (board.game, board.rows) if self.display else None
        view = board, look, stats, int(time.time() // 60)  # The statistics count down the minutes to midnight.
        if (position, view) == (self._position, self._view):
            return
        if position != self._position:
            self._problem = ""
            self.workers.cancel_node(self)
            self.scroll_home(animate=False)
            if position and not self._is_complete(position):
                self._think(position, board.over)
        self._position, self._view = position, view
        self._draw()

    def _is_complete(self, position: PositionKey) -> bool:
        found = self._found.get(position)
        return isinstance(found, Review) or (found is not None and found.alternatives is not None)

    @work
    async def _think(self, position: PositionKey, over: bool) -> None:
        try:
            if over:
                self._found[position] = await reviewed(*position)
            else:
                async for found in tips(*position, ALTERNATIVES):
                    self._found[position] = found
                    self._draw()
        except OptimalError as error:
            self._problem = printable(str(error))
        self._draw()

    def _draw(self) -> None:
        if self._view is None or self._position is None:
            return
        board, look, stats, _ = self._view
        panels, found = Panels(board, look), self._found.get(self._position)
        say = panels.say
        waiting = self._problem or say("searching" if kernels_loaded() else "loading")
        self.border_title = say("review" if board.over else "tips")
        if board.over:
            self._text.update(panels.result(found if isinstance(found, Review) else None, stats, waiting))
        else:
            self._text.update(panels.tips(found, waiting) if isinstance(found, Tips) else note(say("searching")))
        self.call_after_refresh(self._hint, say("scroll"))

    def _hint(self, text: str) -> None:
        self.border_subtitle = text if self.max_scroll_y else ""
