"""Which guess to prefer among those that tie in total and in worst case."""

from collections.abc import Callable, Collection
from functools import cache

from optimal.game.bundled import FOLDER
from optimal.game.game import Game
from optimal.game.offensive import is_offensive

FILE = FOLDER / "familiar.txt"
"""Five-letter English words, a line for each level, the most familiar first. scripts/fetch_lists.py makes it."""
_UNKNOWN = 1000

TieKey = tuple[bool, bool, bool, int, str]


@cache
def _levels() -> dict[str, int]:
    lines = FILE.read_text(encoding="utf-8").splitlines()
    return {word: level for level, line in enumerate(lines) for word in line.split()}


def tie_key(game: Game, answers: Collection[str]) -> Callable[[str], TieKey]:
    """The sort key for tied guesses, where these answers are left. The first to apply decides:

    a word that is not offensive; one that can win; one of the game's answers; the more familiar; the alphabet.
    """
    left, listed, levels = frozenset(answers), game.units, _levels()
    return lambda word: (is_offensive(word), word not in left, word not in listed, levels.get(word, _UNKNOWN), word)
