"""The trees, rankings and certificates that come with the package."""

from pathlib import Path

from optimal.game.files import file_name, read_bytes
from optimal.game.game import Game
from optimal.tree.strategy import Tree


def artifact_path(name: str) -> Path:
    """Where this artifact is, if it is shipped: inside the package from a wheel, else in the checkout."""
    package = Path(__file__).resolve().parent.parent
    installed = package / "_artifacts"
    return (installed if installed.is_dir() else package.parent / "artifacts") / name


def shipped_tree(game: Game, opener: str | None = None) -> Tree | None:
    """The shipped tree for exactly this game, and for this opener if one is named."""
    if game.name is None:
        return None
    path = artifact_path(f"{game.name}-{game.mode}-d{game.max_depth}.parquet")
    if not path.is_file():
        return None
    from optimal.tree.parquet import read_stored

    tree = read_stored(read_bytes(path), file_name(path), likely=game).trusted()
    tree.all_openers = tree.status == "optimal"  # scripts/regenerate.py ships no other optimal tree.
    return tree if tree.game == game and opener in (None, tree.opener) else None
