"""The boxes that open over the board."""

from collections.abc import Callable, Sequence

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import OptionList, Static

from optimal.tui.texts import Texts


class Dialog(ModalScreen[bool]):
    """A box of text. Esc, Enter or a click outside it closes it."""

    AUTO_FOCUS = "VerticalScroll"

    def __init__(self, title: str, body: Text, say: Texts, *, width: int = 43) -> None:
        super().__init__()
        self._box = VerticalScroll(id="dialog")
        self._box.border_title, self._box.border_subtitle = title, say("close")
        self._box.styles.width = width
        self._body = body

    def compose(self) -> ComposeResult:
        with self._box:
            if self._body:
                yield Static(self._body)
            yield from self.choices()

    def choices(self) -> ComposeResult:
        return ()

    def close(self, answer: bool = False) -> None:
        if self.is_active:  # Keys can arrive faster than the box goes away.
            self.dismiss(answer)

    def on_key(self, event: events.Key) -> None:
        closing = ("escape",) if self.query(Menu) else ("escape", "enter", "f1", "question_mark", "ctrl+s")
        if event.key in closing:
            event.stop()
            self.close()

    def on_click(self, event: events.Click) -> None:
        inside = self._box.region.shrink((1, 1, 1, 1))  # The border says how to close, too.
        if not inside.contains_point(event.screen_offset):
            self.close()


class Menu(OptionList):
    """Choices, with a pointer that shows without colour too."""

    def __init__(self, labels: Callable[[], Sequence[str]]) -> None:
        super().__init__(*map(Text, labels()))
        self._labels = labels

    def relabel(self) -> None:
        for index, label in enumerate(self._labels()):
            self.replace_option_prompt_at_index(index, Text(f"{'>' if index == self.highlighted else ' '} {label}"))

    def on_option_list_option_highlighted(self) -> None:
        self.relabel()


class Confirm(Dialog):
    """A question whose answer is no unless the player chooses yes, or types its initial."""

    AUTO_FOCUS = "Menu"

    def __init__(self, title: str, question: str, say: Texts) -> None:
        super().__init__(title, Text(f"{question}\n"), say)
        self._answers = say("no"), say("yes")

    def choices(self) -> ComposeResult:
        yield Menu(lambda: self._answers)

    def on_key(self, event: events.Key) -> None:
        initials = [answer[0].lower() for answer in self._answers]
        if (letter := (event.character or "").lower()) in initials:
            self.close(letter == initials[1])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.close(event.option_index == 1)


class OptionsDialog(Dialog):
    """A list of switches, each of which takes effect at once."""

    AUTO_FOCUS = "Menu"

    def __init__(self, say: Texts, labels: Callable[[], Sequence[str]], toggle: Callable[[int], None]) -> None:
        super().__init__(say("options"), Text(), say, width=68)
        self._menu, self._toggle = Menu(labels), toggle

    def choices(self) -> ComposeResult:
        yield self._menu

    def on_key(self, event: events.Key) -> None:
        if event.key == "space":
            self._menu.action_select()
        elif event.key == "ctrl+o":
            self.close()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._toggle(event.option_index)
        self._menu.relabel()
