"""What the keys and the mouse do."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from textual import events
from textual.widget import Widget

from optimal.base.errors import OptimalError
from optimal.base.files import file_name, printable
from optimal.puzzle.answers import LENGTH
from optimal.puzzle.board import RefusedError
from optimal.puzzle.session import Session
from optimal.tui.dialogs import Confirm, Dialog, OptionsDialog
from optimal.tui.layout import SIDE_BY_SIDE, GameLayout
from optimal.tui.look import Look
from optimal.tui.panels import Panels
from optimal.tui.typed_row import TypedRow

POLL_SECONDS = 1.0
REVEAL_SECONDS = 0.09

# These are not Textual bindings, which are handled later than letters and so would reorder fast typing.
KEYS = {
    "enter": "submit",
    "backspace": "backspace",
    "delete": "delete",
    "left": "step(-1)",
    "right": "step(1)",
    "home": "cursor(0)",
    "end": f"cursor({LENGTH})",
    "escape": "escape",
    "tab": "tips",
    "up": "browse(-2)",
    "down": "browse(2)",
    "pageup": "browse(-16)",
    "pagedown": "browse(16)",
    "ctrl+z": "undo",
    "ctrl+r": "restart",
    "ctrl+d": "daily",
    "ctrl+p": "practice",
    "ctrl+n": "new",
    "ctrl+l": "language",
    "ctrl+t": "hard",
    "ctrl+y": "copy",
    "ctrl+s": "stats",
    "ctrl+o": "options",
    "f1": "help",
    "question_mark": "help",
}
SWITCHES = ("hard", "colour", "contrast", "ascii")


class PlayScreen(GameLayout, inherit_bindings=False):
    def __init__(self, session: Session, *, can_unicode: bool, can_colour: bool) -> None:
        super().__init__(session)
        self._forced = {"ascii": not can_unicode, "colour": not can_colour, "contrast": not can_colour}
        self.look = self._look()
        self._drafts: dict[object, TypedRow] = {}
        self._drawn = session.board
        self._problem = ""

    def on_mount(self) -> None:
        self._reveal = self.set_interval(REVEAL_SECONDS, self._turn_tile, pause=True)
        self.set_interval(POLL_SECONDS, self.poll)
        self._show_result()
        self.poll()

    def on_resize(self) -> None:
        self.draw()

    async def on_key(self, event: events.Key) -> None:
        event.stop()
        if event.key in KEYS:
            await self._do(KEYS[event.key])
        elif event.is_printable:
            await self._do(f"type({event.character!r})")

    async def on_click(self, event: events.Click) -> None:
        if action := event.style.meta.get("action"):
            await self._do(action)

    async def on_paste(self, event: events.Paste) -> None:
        await self._do(f"fill({event.text[:1000]!r})")

    async def _do(self, action: str) -> None:
        if self.is_active:
            with self._acting():
                await self.run_action(action)

    @contextmanager
    def _acting(self) -> Iterator[None]:
        """Around whatever the player does: show why it was refused, or else its result."""
        if self.hidden_tiles:
            self._end_reveal()
        self.message, self.alert = None, False
        try:
            yield
        except RefusedError as refused:
            self.warn(self.say(refused.reason, *refused.values))
            self.alert = refused.reason in ("spelling", "unknown", "repeated", "misplaced", "missing")
        except OptimalError as error:
            self._report(error)
        self._sync()

    def poll(self) -> None:
        """Notice other windows, and midnight."""
        try:
            self.session.refresh()
            self._problem = ""
        except OptimalError as error:
            if str(error) != self._problem:
                self._report(error)
        if self.session.board != self._drawn:
            self.message, self.alert = None, False
        if self.session.outdated and self.session.board.over and not self.message and not self.hidden_tiles:
            self.tell("new_day")
        self._sync()

    def _report(self, error: OptimalError) -> None:
        self._problem = str(error)
        self.notify(printable(str(error)), title=self.say("failed"), severity="error", timeout=15, markup=False)

    def _sync(self) -> None:
        for path in self.session.store.take_damaged():
            self.notify(self.say("damaged", file_name(path)), severity="warning", timeout=20, markup=False)
        board, before = self.session.board, self._drawn
        self._drawn = board
        self.draft = self._drafts.setdefault((board.language, board.day is None), TypedRow())
        if board.over != before.over and not self.hidden_tiles:
            self._show_result()
        if self._look() != self.look:
            self.look = self._look()
            for screen in self.app.screen_stack:
                for widget in screen.walk_children(Widget, with_self=True):
                    widget.refresh()
        self.draw()

    def _look(self) -> Look:
        settings = self.session.settings
        colour = settings.colour and not self._forced["colour"]
        return Look(settings.ascii or self._forced["ascii"], colour, settings.contrast and colour)

    def _show_result(self) -> None:
        """Open the review of a finished game. Leaving that game closes it, since tips are only given when asked for."""
        self.coach.display = self.session.board.over and self.app.size.width >= SIDE_BY_SIDE

    def _turn_tile(self) -> None:
        if self.hidden_tiles > 1:
            self.hidden_tiles -= 1
        else:
            self._end_reveal()
        self.draw()

    def _end_reveal(self) -> None:
        self.hidden_tiles = 0
        self._reveal.pause()
        if self.session.board.over:
            self._show_result()

    def action_type(self, character: str) -> None:
        if not self.session.board.over:
            self._show_board()
            self.draft.type(character)

    def action_fill(self, text: str) -> None:
        if not self.session.board.over:
            self._show_board()
            if not self.draft.paste(text):
                self.warn(self.say("no_word"))

    def _show_board(self) -> None:
        if self.app.size.width < SIDE_BY_SIDE:
            self.coach.display = False

    def action_backspace(self) -> None:
        self.draft.backspace()

    def action_delete(self) -> None:
        self.draft.delete()

    def action_cursor(self, place: int) -> None:
        self.draft.move(place)

    def action_step(self, places: int) -> None:
        if self.draft.cursor + places < LENGTH:
            self.draft.move(self.draft.cursor + places)

    def action_escape(self) -> None:
        if self.draft.word:
            self.draft.clear()
        else:
            self.coach.display = False

    def action_submit(self) -> None:
        self.session.submit(self.draft.word)
        self.draft.clear()
        if self.look.colour and self.app.animation_level != "none":
            self.hidden_tiles = LENGTH - 1
            self._reveal.reset()

    def action_undo(self) -> None:
        self.session.undo()
        self.draft.clear()

    def action_restart(self) -> None:
        self.session.board.rewind(0)  # Refuses now, rather than after the question.
        self._confirm("restart", self.session.restart)

    def action_new(self) -> None:
        self.session.open_practice()
        if self.session.board.guesses and not self.session.board.over:
            self._confirm("new", lambda: self.session.open_practice(new=True))
        else:
            self.session.open_practice(new=True)
            self._drafts.pop((self.session.language, True), None)

    def _confirm(self, key: str, move: Callable[[], None]) -> None:
        asked = self.session.board

        def answered(yes: bool | None) -> None:
            with self._acting():
                if yes and self.session.refresh() != asked:
                    self.warn(self.say("stale"))
                elif yes:
                    move()
                    self.draft.clear()

        self.app.push_screen(Confirm(self.say(key), self.say(f"ask_{key}"), self.say), answered)

    def action_daily(self) -> None:
        self.session.open_daily()

    def action_practice(self) -> None:
        self.session.open_practice()

    def action_language(self) -> None:
        self.session.switch_language("pt" if self.session.language == "en" else "en")

    def action_hard(self) -> None:
        board = self.session.board
        hard = not (self.session.settings.hard or (board.hard and not board.over))
        self.session.set_hard(hard)
        self.tell(("hard_on" if hard else "hard_off") + "_later" * (self.session.board.hard != hard))

    def action_tips(self) -> None:
        self.coach.display = not self.coach.display

    def action_browse(self, lines: int) -> None:
        self.coach.scroll_relative(y=lines, animate=False)

    def action_copy(self) -> None:
        if self.session.board.over:
            self.app.copy_to_clipboard(self.session.board.share(self.look.squares))
        self.tell("copied" if self.session.board.over else "not_over")

    def action_stats(self) -> None:
        body = Panels(self.session.board, self.look).stats(self.session.stats)
        self.app.push_screen(Dialog(self.say("stats_title"), self.say, body))

    def action_help(self) -> None:
        body = Panels(self.session.board, self.look).help(wide=self.app.size.width >= 72)
        self.app.push_screen(Dialog(self.say("help_title"), self.say, body, width=78))

    def action_options(self) -> None:
        def labels() -> list[str]:
            values = vars(self.session.settings) | vars(self.look)
            return [
                f"[{'x' if values[name] else ' '}] {self.say(f'option_{name}')}"
                + f" {self.say('forced')}" * self._forced.get(name, False)
                for name in SWITCHES
            ]

        def toggle(index: int) -> None:
            name = SWITCHES[index]
            with self._acting():
                if name == "hard":
                    self.action_hard()
                elif not self._forced[name]:
                    self.session.set_display(**{name: not getattr(self.session.settings, name)})

        self.app.push_screen(OptionsDialog(self.say, labels, toggle))
