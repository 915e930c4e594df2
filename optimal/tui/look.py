"""Colours and characters: what a tile looks like on each kind of terminal."""

from dataclasses import dataclass

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

from optimal.game.letters import fold, upper
from optimal.puzzle.board import Squares

# Each of these is in the 256-colour palette, so that it looks the same without true colour.
PAPER, LINE, KEY, MUTED, INK = "#121212", "#4e4e4e", "#6c6c6c", "#9e9e9e", "#eeeeee"
ACCENT, ALERT = "#5fd7ff", "#ff8787"
_FILLS = {"G": "#5faf5f", "Y": "#ffd700", "B": "#3a3a3a"}
_CONTRAST = _FILLS | {"G": "#ff8700", "Y": "#5fafff"}
_BRACKETS = {"G": "[{}]", "Y": "({})", "B": " {} "}

THEME = Theme("optimal", primary=ACCENT, background=PAPER, surface=PAPER, panel="#262626", foreground=INK, error=ALERT)


@dataclass(frozen=True)
class Look:
    ascii: bool = False
    colour: bool = True
    contrast: bool = False

    @property
    def squares(self) -> Squares:
        return "ascii" if self.ascii or not self.colour else "contrast" if self.contrast else "standard"

    def fill(self, colour: str) -> str:
        return (_CONTRAST if self.contrast else _FILLS)[colour]

    def style(self, colour: str) -> Style:
        """Of a letter on a coloured tile."""
        if not self.colour:
            return Style(bold=colour != "B", reverse=colour == "G")
        return Style(color=INK if colour == "B" else PAPER, bgcolor=self.fill(colour), bold=True)

    def tile(self, letter: str, colour: str) -> Text:
        """Three columns. Without colour: [A] for green, (A) for yellow and a small a for grey."""
        if self.colour:
            return Text.styled(f" {upper(letter)} ", self.style(colour))
        return Text.styled(_BRACKETS[colour].format(letter if colour == "B" else upper(letter)), self.style(colour))

    def word(self, word: str, colours: str) -> Text:
        """A row at one column a letter."""
        return Text.assemble(*zip(upper(word), map(self.style, colours), strict=True))


def clickable(action: str) -> Style:
    """The style of text that, when clicked, runs an action of the play screen."""
    return Style.from_meta({"action": action})


class AsciiOnly(LineFilter):
    """Swaps each character on its way to the screen, so that borders and scroll bars are covered too."""

    _SWAPS = str.maketrans("╭╮╰╯┏┓┗┛─━│┃█▌·ª", "++++####-=|##|-a") | dict.fromkeys(map(ord, "▁▂▃▄▅▆▇▀"), " ")

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment if segment.text.isascii() else segment._replace(text="".join(map(self._plain, segment.text)))
            for segment in segments
        ]

    def _plain(self, character: str) -> str:
        plain = fold(character.translate(self._SWAPS))
        return plain if plain.isascii() else "?" * Segment(character).cell_length
