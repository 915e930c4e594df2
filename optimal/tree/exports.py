"""Every format that a tree can be written in."""

from collections.abc import Callable

from optimal.game.errors import InputError
from optimal.game.files import quote
from optimal.tree.cheatsheet import as_csv, as_markdown
from optimal.tree.nodes import BareTree
from optimal.tree.player import player
from optimal.tree.writers import WRITERS

USUAL_LEVELS = 2
_CHEATSHEETS: dict[str, Callable[[BareTree, int], str]] = {"html": player, "csv": as_csv, "markdown": as_markdown}
FORMATS = (*WRITERS, *_CHEATSHEETS)


def export(tree: BareTree, format: str, levels: int | None = None) -> str:
    if format not in FORMATS:
        raise InputError(f"There is no format {quote(format)}. Choose from {', '.join(FORMATS)}.")
    if levels is None:
        return WRITERS[format](tree) if format in WRITERS else _CHEATSHEETS[format](tree, USUAL_LEVELS)
    if format in WRITERS:
        raise InputError(f"{format} always holds the whole tree. Leave out the levels, or use html, csv or markdown.")
    if not isinstance(levels, int) or isinstance(levels, bool) or levels < 1:
        raise InputError(f"The number of levels is {quote(levels)}. Use a whole number, 1 or more.")
    return _CHEATSHEETS[format](tree, levels)
