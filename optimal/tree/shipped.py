"""The trees that come with the package."""

from pathlib import Path

from optimal.base.artifacts import artifact_path
from optimal.game.aim import OBJECTIVES, Objective
from optimal.game.game import Game
from optimal.tree.strategy import Tree, read_tree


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
    for objective in OBJECTIVES:
        if is_shipped(game, objective):
            tree = read_tree(_tree_path(game, objective), game)
            return tree if tree.game.plays_like(game) and opener in (None, tree.opener) else None
    return None
