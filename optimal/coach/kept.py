"""The opener's tree for the user's own history of the daily game, kept in the state folder once it is solved.

No shipped tree fits that history. A kept one only saves time, so failing to read or write it is no error.
"""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from optimal.base.errors import InputError
from optimal.base.state import state_folder
from optimal.game.game import Game
from optimal.game.nodes import Node
from optimal.tree.strategy import Tree, read_tree

KEPT = 16
"""How many trees stay. A review needs the history from before its own game, and each mode has its own tree."""

_read = lru_cache(maxsize=KEPT)(read_tree)


def kept_tree(game: Game) -> Tree | None:
    with suppress(InputError):
        if (path := _path(game)) and (tree := _read(path, game)).game.plays_like(game):
            return tree
    return None


def keep(game: Game, root: Node) -> None:
    """`root` must be optimal for the game's default opener."""
    if path := _path(game):
        with suppress(InputError, OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            Tree(game, root, "optimal").save(path)
            for old in sorted(path.parent.glob("*.parquet"), key=lambda file: file.stat().st_mtime)[:-KEPT]:
                old.unlink()


def _path(game: Game) -> Path | None:
    if game.name and game.past and game.past.own and not game.past.is_cut_short:
        return state_folder() / "solved" / f"{game.fingerprint[:32]}.parquet"
    return None
