"""The layout of the play screen, and how a session is drawn on it. `play` adds the keys."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import Static

from optimal.puzzle.session import Session
from optimal.tui.coaching import CoachPanel
from optimal.tui.drawing import bar, button, grid, keyboard
from optimal.tui.look import ALERT, MUTED, Look, clickable
from optimal.tui.texts import Texts
from optimal.tui.typed_row import TypedRow

# The least terminal sizes for tiles three lines high, for keys three lines high, and for tips beside the board.
TALL_TILES, TALL_KEYS, SIDE_BY_SIDE = 24, 31, 80


class GameLayout(Screen[None]):
    AUTO_FOCUS = ""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.look = Look()
        self.draft = TypedRow()
        self.coach = CoachPanel()
        self.message: Text | None = None
        """What the last key led to. Without it, the line under the board says how the game stands."""
        self.alert = False
        self.hidden_tiles = 0
        """How many tiles of the last row have yet to turn over."""

    @property
    def say(self) -> Texts:
        return Texts(self.session.language)

    def compose(self) -> ComposeResult:
        yield Static(id="header")
        with Horizontal(id="middle"):
            with Vertical(id="table"):
                yield from (Static(id=name) for name in ("grid", "message", "keyboard"))
            yield self.coach
        yield Static(id="footer")

    def draw(self) -> None:
        board, (width, height) = self.session.board, self.app.size
        tiles = grid(
            board, self.draft, self.look, tall=height >= TALL_TILES, hidden=self.hidden_tiles, alert=self.alert
        )
        self._put("grid", tiles)
        self._put("message", self.message or self._status())
        self._put("header", self._header(width))
        if self.hidden_tiles:
            return  # The rest would give the colours away.
        self._put("keyboard", keyboard(board.letters, self.look, self.say, tall=height >= TALL_KEYS))
        self._put("footer", self._footer(width))
        self.query_one("#table").display = width >= SIDE_BY_SIDE or not self.coach.display
        self.coach.show(board, self.look, self.session.stats)

    def _put(self, name: str, text: Text) -> None:
        widget = self.query_one(f"#{name}", Static)
        old = widget.content
        if text != old:
            widget.update(text, layout=not isinstance(old, Text) or old.plain.count("\n") != text.plain.count("\n"))

    def tell(self, key: str) -> None:
        self.message = Text.styled(self.say(key), "bold")

    def warn(self, text: str) -> None:
        self.message = Text.styled(text, f"bold {ALERT}")

    def _status(self) -> Text:
        board, say = self.session.board, self.say
        if self.hidden_tiles:
            return Text()
        if self.session.outdated and not board.over:
            return Text.styled(say("finish_old"), clickable("daily"))
        if board.won:
            praise = say.each("praise")[len(board.rows) - 1]
            return Text.styled(say("won", praise, len(board.rows)), f"bold {self.look.fill('G')}")
        if board.answer:
            return Text.styled(say("lost", board.game.capitals(board.answer)), "bold")
        hint = {0: "begin", board.game.max_depth - 1: "last_guess"}.get(len(board.rows))
        return Text.styled(say(hint) if hint else "", MUTED)

    def _header(self, width: int) -> Text:
        board, say = self.session.board, self.say
        daily = f"{say('daily')} #{board.number}" if board.day else say("daily")
        boards = [
            button("^D", daily, "daily", on=board.day is not None),
            button("^P", say("practice"), "practice", on=board.day is None),
        ]
        switches = [button("^T", say("hard"), "hard", on=board.hard), button("^L", say("other_language"), "language")]
        if width < 72:
            return bar(boards if board.day else boards[::-1], switches[not board.hard :][:1], width)
        name = Text.styled("OPTIMAL ", f"bold {self.look.fill('G')}")
        return bar([name, *boards, Text.styled(say("list"), MUTED)], switches, width)

    def _footer(self, width: int) -> Text:
        board, say = self.session.board, self.say
        buttons = [("Tab", "review" if board.over else "tips", "tips")]
        if board.over:
            buttons += [("^Y", "copy", "copy"), ("^N", "new", "new")]
        else:
            buttons += [("^Z", "undo", "undo"), ("^R", "restart", "restart")]
        buttons += [("^S", "stats", "stats"), ("^O", "options", "options")]
        left = [button(key, say(label), action) for key, label, action in buttons]
        return bar(left, [button("?", say("help"), "help"), button("^Q", say("quit"), "app.quit")], width)
