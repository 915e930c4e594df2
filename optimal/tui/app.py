"""The Textual application."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import ANSIToTruecolor, LineFilter, NoColor

from optimal.puzzle.session import Session
from optimal.tui.look import THEME, AsciiOnly, Look
from optimal.tui.play import PlayScreen


class GameApp(App[None]):
    """`can_unicode` and `can_colour` describe the terminal. They overrule the settings without changing them."""

    TITLE = "optimal"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+q", "quit", priority=True)]

    def __init__(self, session: Session, *, can_unicode: bool = True, can_colour: bool = True) -> None:
        super().__init__()
        self.register_theme(THEME)
        self.theme = THEME.name
        self.play = PlayScreen(session, can_unicode=can_unicode, can_colour=can_colour)
        self._coloured, self._colourless, self._ascii_only = ANSIToTruecolor(self.ansi_theme), NoColor(), AsciiOnly()

    @property
    def look(self) -> Look:
        return self.play.look

    @property
    def failure(self) -> Exception | None:
        """The error that ended the game, if one did."""
        return self._exception

    def _print_error_renderables(self) -> None:
        """Textual would fill the terminal with the traceback. Whoever runs the game reports its `failure`."""

    def get_default_screen(self) -> PlayScreen:
        return self.play

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [self._coloured if self.look.colour else self._colourless, *[self._ascii_only] * self.look.ascii]
