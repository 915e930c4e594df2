"""An exact Wordle solver whose claims anyone can check.

>>> from optimal import Game, solve
>>> solve(Game.named("original"), opener="salet").total
7920
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from optimal.api.solving import Result, solve
    from optimal.game.errors import InputError, NoAnswerError, OptimalError
    from optimal.game.game import Game
    from optimal.tree.parquet import load
    from optimal.tree.strategy import Tree

__version__ = "0.1.0"
__all__ = [
    "Game",
    "InputError",
    "NoAnswerError",
    "OptimalError",
    "Result",
    "Tree",
    "__version__",
    "load",
    "solve",
]

# Each name is imported on first use, so that a lookup never pays for the solver.
_HOMES = {
    "Game": "game.game",
    "InputError": "game.errors",
    "NoAnswerError": "game.errors",
    "OptimalError": "game.errors",
    "Result": "api.solving",
    "Tree": "tree.strategy",
    "load": "tree.parquet",
    "solve": "api.solving",
}

if not TYPE_CHECKING:  # Hidden from type checkers, so that they still catch a misspelt name.

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'optimal' has no attribute {name!r}")
        return getattr(import_module(f"optimal.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return list(__all__)
