"""Which guess to prefer among those that tie in total and in worst case."""

from collections.abc import Callable, Collection, Iterable

from optimal.game.familiarity import UNKNOWN, levels
from optimal.game.game import Game
from optimal.game.offensive import is_offensive


def tie_ranks(game: Game, answers: Collection[str], words: Iterable[str]) -> list[int]:
    """Each word's rank, where these answers are left. The lowest is preferred, and the first to apply decides:

    a word that is not offensive; one that can win; one of the game's answers; the more familiar.
    """
    listed, level = game.units, levels()
    return [
        is_offensive(word) << 10 | (word not in answers) << 9 | (word not in listed) << 8 | level.get(word, UNKNOWN)
        for word in words
    ]


def tie_key(game: Game, answers: Collection[str]) -> Callable[[str], tuple[int, str]]:
    """The sort key for tied guesses: their rank, and then the alphabet."""
    left = frozenset(answers)
    return lambda word: (tie_ranks(game, left, [word])[0], word)
