"""Every format that a tree can be written in."""

from collections.abc import Callable

from optimal.base.errors import InputError
from optimal.base.files import quote
from optimal.formats.trees.cheatsheet import as_csv, as_markdown
from optimal.formats.trees.player import module, player
from optimal.formats.trees.writers import WRITERS
from optimal.game.nodes import BareTree

USUAL_LEVELS = 2
_CHEATSHEETS: dict[str, Callable[[BareTree, int], str]] = {"html": player, "csv": as_csv, "markdown": as_markdown}
_WHOLE = WRITERS | {"js": module}
FORMATS = (*_WHOLE, *_CHEATSHEETS)


def export(tree: BareTree, format: str, levels: int | None = None) -> str:
    if format not in FORMATS:
        raise InputError(f"There is no format {quote(format)}. Choose from {', '.join(FORMATS)}.")
    if levels is None:
        return _WHOLE[format](tree) if format in _WHOLE else _CHEATSHEETS[format](tree, USUAL_LEVELS)
    if format in _WHOLE:
        raise InputError(f"{format} always holds the whole tree. Leave out the levels, or use html, csv or markdown.")
    if not isinstance(levels, int) or isinstance(levels, bool) or levels < 1:
        raise InputError(f"The number of levels is {quote(levels)}. Use a whole number, 1 or more.")
    return _CHEATSHEETS[format](tree, levels)
