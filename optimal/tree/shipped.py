"""The trees, rankings and certificates that come with the package."""

from pathlib import Path

from optimal.base.artifacts import artifact_path
from optimal.base.files import file_name
from optimal.base.reading import read_bytes
from optimal.game.aim import OBJECTIVES, Objective
from optimal.game.game import Game
from optimal.tree.strategy import Tree


def _tree_path(game: Game, objective: Objective) -> Path:
    return artifact_path(f"{'wins/' * (objective == 'wins')}{game.name}-{game.mode}-d{game.max_depth}.parquet")


def is_shipped(game: Game, objective: Objective = "total") -> bool:
    """Whether a tree is shipped for these lists and rules. It is not read."""
    named = game.name is not None and (game.past is None or game.past.is_shipped)
    return named and _tree_path(game, objective).is_file()


def shipped_tree(game: Game, opener: str | None = None) -> Tree | None:
    """The shipped tree for exactly this game, and for this opener if one is named.

    Where no tree wins every game, it is the one that wins most.
    """
    objective = next((objective for objective in OBJECTIVES if is_shipped(game, objective)), None)
    if objective is None:
        return None
    from optimal.formats.trees.parquet import read_stored

    path = _tree_path(game, objective)
    tree = read_stored(read_bytes(path), file_name(path), likely=game).trusted()
    return Tree.of(tree) if tree.game == game and opener in (None, tree.opener) else None
