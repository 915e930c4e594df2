"""Which guess to prefer among those that tie in total and in worst case."""

from collections.abc import Callable, Collection

from optimal.game.familiarity import UNKNOWN, levels
from optimal.game.game import Game
from optimal.game.offensive import is_offensive

TieKey = tuple[bool, bool, bool, int, str]


def tie_key(game: Game, answers: Collection[str]) -> Callable[[str], TieKey]:
    """The sort key for tied guesses, where these answers are left. The first to apply decides:

    a word that is not offensive; one that can win; one of the game's answers; the more familiar; the alphabet.
    """
    left, listed, level = frozenset(answers), game.units, levels()
    return lambda word: (is_offensive(word), word not in left, word not in listed, level.get(word, UNKNOWN), word)
