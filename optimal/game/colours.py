"""Every spelling of the colours."""

import re

from optimal.base.errors import InputError
from optimal.base.files import counted, quote

# The high-contrast theme shows orange for green and blue for yellow. Nerdle shows purple for yellow.
_SQUARES = {"B": "⬛⬜◼◻◾◽▪▫■□🔲🔳⚫⚪🖤🤍", "Y": "🟨🟦🟪🟡🔵💛💙", "G": "🟩🟧🟢🟠💚🧡"}
_TYPED = {"B": "Bb0.-_xX", "Y": "Yy1", "G": "Gg2"}
_COLOUR = {mark: colour for colour in "BYG" for mark in _SQUARES[colour] + _TYPED[colour]}
SQUARES = "".join(_SQUARES.values())
AS_SQUARES, AS_DIGITS = str.maketrans("BYG", "⬛🟨🟩"), str.maketrans("BYG", "012")
_NAMED = dict(zip(["black", "white", "yellow", "blue", "purple", "green", "orange"], "⬛⬜🟨🟦🟪🟩🟧", strict=True))
_SHORTCODE = rf":(?:large_)?({'|'.join(_NAMED)})(?:_large|_medium|_small)*_(?:square|circle|heart):"
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))
_SQUARE_SUFFIX = f"(?<=[{SQUARES}])[\ufe0e\ufe0f\u200d]+"  # Elsewhere these may be part of a tile.


def plain(text: str) -> str:
    """Spell shortcodes as squares, and undo what chat programs and phone keyboards add."""
    if ":" in text:
        text = re.sub(_SHORTCODE, lambda match: _NAMED[match[1]], text)
    if text.isascii():
        return text
    return (
        re.sub(_SQUARE_SUFFIX, "", text).translate(_INVISIBLE).replace("…", "...").replace("—", "--").replace("–", "-")
    )


def is_colours(text: str) -> bool:
    """Whether every character of plain text is a colour."""
    return bool(text) and all(mark in _COLOUR for mark in text)


def parse_colours(text: str, length: int) -> str:
    """B/Y/G from letters, 0/1/2, share squares or their shortcodes. `.`, `-`, `_` and `x` are grey too."""
    marks = "".join(plain(text).split())
    for mark in marks:
        if mark not in _COLOUR:
            raise InputError(
                f"{quote(mark)} in {quote(text)} is not a colour. "
                "Use B for grey, Y for yellow and G for green, or 0/1/2, or the share squares."
            )
    if len(marks) != length:
        found = counted(len(marks), "colour")
        raise InputError(f"{quote(text)} has {found} for {length} letters. Give one colour a letter.")
    return "".join(_COLOUR[mark] for mark in marks)
