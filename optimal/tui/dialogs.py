"""The boxes that open over the board."""

from collections.abc import Callable, Sequence

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import OptionList, Static

from optimal.tui.texts import Texts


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


class Dialog(ModalScreen[bool]):
    """A box of text, or of choices. Esc or a click outside it closes it, and so does Enter where there is no choice."""

    def __init__(self, title: str, say: Texts, *content: Text | Menu, width: int = 43) -> None:
        super().__init__()
        parts = [part if isinstance(part, Menu) else Static(part) for part in content]
        self._has_menu = isinstance(content[-1], Menu)
        self._box = VerticalScroll(*parts, id="dialog", can_focus=not self._has_menu)
        self._box.border_title, self._box.border_subtitle = title, say("close")
        self._box.styles.width = width

    def compose(self) -> ComposeResult:
        yield self._box

    def close(self, answer: bool = False) -> None:
        if self.is_active:  # Keys can arrive faster than the box goes away.
            self.dismiss(answer)

    def on_key(self, event: events.Key) -> None:
        if event.key in (("escape",) if self._has_menu else ("escape", "enter", "f1", "question_mark", "ctrl+s")):
            event.stop()
            self.close()

    def on_click(self, event: events.Click) -> None:
        inside = self._box.region.shrink((1, 1, 1, 1))  # The border says how to close, too.
        if not inside.contains_point(event.screen_offset):
            self.close()


class Confirm(Dialog):
    """A question whose answer is no unless the player chooses yes, or types its initial."""

    def __init__(self, title: str, question: str, say: Texts) -> None:
        self._answers = say("no"), say("yes")
        super().__init__(title, say, Text(f"{question}\n"), Menu(lambda: self._answers))

    def on_key(self, event: events.Key) -> None:
        initials = [answer[0].lower() for answer in self._answers]
        if (letter := (event.character or "").lower()) in initials:
            self.close(letter == initials[1])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.close(event.option_index == 1)


class OptionsDialog(Dialog):
    """A list of switches, each of which takes effect at once."""

    def __init__(self, say: Texts, labels: Callable[[], Sequence[str]], toggle: Callable[[int], None]) -> None:
        self._menu, self._toggle = Menu(labels), toggle
        super().__init__(say("options"), say, self._menu, width=68)

    def on_key(self, event: events.Key) -> None:
        if event.key == "space":
            self._menu.action_select()
        elif event.key == "ctrl+o":
            self.close()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._toggle(event.option_index)
        self._menu.relabel()
