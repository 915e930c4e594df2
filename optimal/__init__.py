"""An exact Wordle solver whose claims anyone can check.

>>> from optimal import Game, solve
>>> solve(Game.named("original"), opener="salet").total
7920
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from optimal.api.advising import advise, feedback
    from optimal.api.judging import compare, evaluate, review
    from optimal.api.loading import load
    from optimal.api.looking_up import OpenerLookup, openers
    from optimal.api.ranking import Ranking, rank
    from optimal.api.solving import DepthResult, Result, least_depth, solve
    from optimal.api.tradeoffs import Tradeoff, tradeoff
    from optimal.api.verifying import Verification, verify
    from optimal.base.errors import InputError, NoAnswerError, OptimalError
    from optimal.coach.advice import Advice
    from optimal.coach.compare import Comparison
    from optimal.coach.errors import PlayerError
    from optimal.coach.evaluation import Evaluation
    from optimal.coach.review import Review
    from optimal.game.game import Game
    from optimal.solver.run.budget import Progress
    from optimal.tree.strategy import Tree

__version__ = "0.1.0"
__all__ = [
    "Advice",
    "Comparison",
    "DepthResult",
    "Evaluation",
    "Game",
    "InputError",
    "NoAnswerError",
    "OpenerLookup",
    "OptimalError",
    "PlayerError",
    "Progress",
    "Ranking",
    "Result",
    "Review",
    "Tradeoff",
    "Tree",
    "Verification",
    "__version__",
    "advise",
    "compare",
    "evaluate",
    "feedback",
    "least_depth",
    "load",
    "openers",
    "rank",
    "review",
    "solve",
    "tradeoff",
    "verify",
]

# Each name is imported on first use, so that a lookup never pays for the solver.
_HOMES = {
    "api.advising": "advise feedback",
    "api.judging": "compare evaluate review",
    "api.loading": "load",
    "api.looking_up": "OpenerLookup openers",
    "api.ranking": "Ranking rank",
    "api.solving": "DepthResult Result least_depth solve",
    "api.tradeoffs": "Tradeoff tradeoff",
    "api.verifying": "Verification verify",
    "coach.advice": "Advice",
    "coach.compare": "Comparison",
    "coach.errors": "PlayerError",
    "coach.evaluation": "Evaluation",
    "coach.review": "Review",
    "base.errors": "InputError NoAnswerError OptimalError",
    "game.game": "Game",
    "solver.run.budget": "Progress",
    "tree.strategy": "Tree",
}

if not TYPE_CHECKING:  # Hidden from type checkers, so that they still catch a misspelt name.

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names.split():
                return getattr(import_module(f"optimal.{home}"), name)
        raise AttributeError(f"module 'optimal' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return list(__all__)
