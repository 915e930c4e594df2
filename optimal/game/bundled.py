"""The word lists that come with the package. scripts/fetch_lists.py makes the files."""

from pathlib import Path
from typing import NamedTuple

from optimal.base.errors import InputError
from optimal.base.files import quote

FOLDER = Path(__file__).with_name("lists")


class Pair(NamedTuple):
    """The files of a game's answers and guesses, and its best known opener."""

    answers: str
    guesses: str
    opener: str | None
    fold_accents: bool = False


PAIRS = {
    "original": Pair("original-answers", "original-guesses", "salet"),
    "nyt-2022": Pair("nyt-2022-answers", "nyt-2022-guesses", "tarse"),
    "extended": Pair("extended-answers", "nyt-2022-guesses", "tarse"),
    "all": Pair("nyt-2022-guesses", "nyt-2022-guesses", "lants"),
    "termo": Pair("termo-answers", "termo-guesses", "coras", fold_accents=True),
}
DAILY = "daily"
"""The name of today's game. It is no fixed pair: its answers and their weights follow from the past answers."""
DAILY_GUESSES = "nyt-2022-guesses"
NAMES = (*PAIRS, DAILY)
_OPENERS = {name: pair.opener for name, pair in PAIRS.items()} | {DAILY: "sater"}
# Rules under which a pair's usual opener is not the best known.
_SPECIAL_OPENERS = {
    ("original", "hard", 5): "palet",
    ("nyt-2022", "hard", 6): "salet",
    ("termo", "hard", 6): "cores",
    (DAILY, "hard", 6): "tarse",
}


def pair(name: str) -> Pair:
    """The bundled pair of this name."""
    if not isinstance(name, str) or name not in PAIRS:
        raise InputError(f"There are no word lists named {quote(name)}. Choose from {', '.join(NAMES)}.")
    return PAIRS[name]


def words(file: str) -> list[str]:
    """The words of one bundled file, with their accents."""
    return (FOLDER / f"{file}.txt").read_text(encoding="utf-8").split()


def opener(name: str, mode: str, max_depth: int) -> str | None:
    """The best known opener of a pair under these rules."""
    return _SPECIAL_OPENERS.get((name, mode, max_depth), _OPENERS[name])
