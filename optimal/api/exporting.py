"""Which tree `export` writes."""

from pathlib import Path

from optimal.api.loading import Stated
from optimal.api.replaying import checked_tree
from optimal.api.solving import solve
from optimal.base.errors import NoAnswerError
from optimal.coach.opening import read_aim
from optimal.game.bundled import DAILY
from optimal.game.game import Game
from optimal.game.titles import no_strategy
from optimal.tree.shipped import shipped_tree
from optimal.tree.strategy import Tree

_PLAYERS = ("html", "js")


def tree_to_export(path: str, stated: Stated, format: str, opener: str | None, *, progress: bool = False) -> Tree:
    """The tree at `path`, or its game solved from another `opener`. A player for "daily" knows the user's past."""
    if path == DAILY and format in _PLAYERS and not Path(path).is_file():
        game = stated.over(Game.named(DAILY), opener)
        tree = shipped_tree(game)
    else:
        tree = checked_tree(path, stated)
        game = tree.game
    if tree and read_aim(game, opener).opener in (None, tree.start):
        return tree
    objective = tree.objective if tree else "total"
    result = solve(game, opener, objective=objective, _usual=True, progress=progress)
    if result.tree is None:
        raise NoAnswerError(
            f"Infeasible: {no_strategy(game, result.opener)}. "
            "Export the tree of `optimal solve --objective wins` instead."
        )
    return result.tree
