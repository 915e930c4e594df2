"""The public names. Each is imported on first use, so that a lookup never pays for the solver."""

from .api.advising import advise as advise
from .api.advising import feedback as feedback
from .api.advising import hint as hint
from .api.boards import BoardsAdvice as BoardsAdvice
from .api.comparing import Comparison as Comparison
from .api.comparing import compare as compare
from .api.evaluating import Evaluation as Evaluation
from .api.evaluating import evaluate as evaluate
from .api.grading import review_games as review_games
from .api.loading import load as load
from .api.looking_up import OpenerLookup as OpenerLookup
from .api.looking_up import openers as openers
from .api.ranking import Ranking as Ranking
from .api.ranking import rank as rank
from .api.reviewing import Review as Review
from .api.reviewing import review as review
from .api.solving import DepthResult as DepthResult
from .api.solving import Result as Result
from .api.solving import least_depth as least_depth
from .api.solving import solve as solve
from .api.tradeoffs import Tradeoff as Tradeoff
from .api.tradeoffs import tradeoff as tradeoff
from .api.verifying import Verification as Verification
from .api.verifying import verify as verify
from .base.errors import InputError as InputError
from .base.errors import NoAnswerError as NoAnswerError
from .base.errors import OptimalError as OptimalError
from .coach.advice import Advice as Advice
from .coach.bots import PlayerError as PlayerError
from .coach.hints import Hint as Hint
from .game.game import Game as Game
from .solver.run.budget import Progress as Progress
from .tree.strategy import Tree as Tree

__version__: str
