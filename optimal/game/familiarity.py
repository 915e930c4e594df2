"""English words beyond a game's own lists: which they are, how familiar, and so how likely as its answer."""

from functools import cache

from optimal.game import bundled
from optimal.game.game import Game

NEWEST = "nyt-2022"
"""The bundled pair with the daily game's latest list of guesses."""
FILE = bundled.FOLDER / "familiar.txt"
"""A line for each level: the original answers, the extended ones and then the rest, each by SCOWL's tiers from the
commonest. scripts/fetch_lists.py makes it."""
UNKNOWN = 26
"""The level of a word that is on no line. It is the last of the rest."""

# By tier: 10, 20, 35, 40, 50, 55, 60, 70 and none. docs/daily.md has the counts that these follow.
_WEIGHTS = (64, 64, 64, 64, 64, 16, 16, 4, 2)
_INFLECTED = 16


@cache
def levels() -> dict[str, int]:
    lines = FILE.read_text(encoding="utf-8").splitlines()
    return {word: level for level, line in enumerate(lines) for word in line.split()}


def unlisted_weight(word: str) -> int:
    """The daily game's editor takes familiar words, and hardly ever a plural or a past tense."""
    weight = _WEIGHTS[levels().get(word, UNKNOWN) % len(_WEIGHTS)]
    inflected = word.endswith(("s", "ed")) and not word.endswith(("ss", "us", "is", "eed"))
    return max(1, weight // _INFLECTED) if inflected else weight


def runners_up(game: Game) -> frozenset[str]:
    """The extended answers if this is the daily game's vocabulary, however it is weighted or thinned out."""
    words, sample = _listed(bundled.pair("extended").answers)
    return words if sum(map(game.is_guess, sample)) >= 0.9 * len(sample) else frozenset()


def newer_words(game: Game) -> frozenset[str]:
    """The daily game's latest guesses, if this is its vocabulary."""
    return _listed(bundled.pair(NEWEST).guesses)[0] if runners_up(game) else frozenset()


@cache
def _listed(file: str) -> tuple[frozenset[str], list[str]]:
    """A bundled file's words, and a sample of them."""
    words = bundled.words(file)
    return frozenset(words), words[::50]
