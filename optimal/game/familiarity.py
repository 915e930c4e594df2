"""How familiar each five-letter English word is, and so how likely as an answer that no list foresaw."""

from functools import cache

from optimal.game.bundled import FOLDER

FILE = FOLDER / "familiar.txt"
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
