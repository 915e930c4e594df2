"""Which openers a ranking is about: those of a list or a file, and those below a total."""

import math
from bisect import bisect_left
from collections.abc import Iterable
from numbers import Real

from optimal.base.errors import InputError, notice
from optimal.base.files import StrPath, counted, file_name, quote
from optimal.base.reading import read_bytes
from optimal.game.aim import opening_words
from optimal.game.game import Game
from optimal.game.nodes import some_words

_BEYOND_ANY_TOTAL = 2**60


def read_openers(game: Game, path: StrPath, *, column: str | None = None, length: int | None = None) -> list[str]:
    """The openers in a file, which is read like any word list. With `length`, other entries are skipped."""
    from optimal.formats.words.columns import Reading
    from optimal.formats.words.reader import parse_list

    name, reading = file_name(path), Reading(column=column, length=length, symbols=game.symbols)
    # As words to exclude they have no weights, and no column is preferred for being named "answers" or "guesses".
    found = parse_list(read_bytes(path), name, reading, "exclude", game.alphabet, game.length)
    for message in found.notices:
        notice(message)
    words = checked_openers(game, found.words, name)
    notice(f"{name}: read {counted(len(words), 'opener')}: {some_words(game, words, 5)}.")
    return words


def checked_openers(game: Game, openers: Iterable[str], source: str = "The list of openers") -> list[str]:
    """Each opener once, as the game spells it."""
    words = list(dict.fromkeys(map(game.require_word, opening_words(openers) if isinstance(openers, str) else openers)))
    if not words:
        raise InputError(f"{source} is empty. Name at least one opener.")
    if strangers := [word for word in words if not game.is_guess(word)]:
        which = f"{len(strangers):,} words that are" if len(strangers) > 1 else "a word that is"
        fix = "leave out --answers-only" if game.unrestricted.is_guess(strangers[0]) else "use other lists"
        raise InputError(
            f"{source} has {which} not on the list of guesses: {some_words(game, strangers, 10)}. "
            f"Correct or remove {'them' if len(strangers) > 1 else 'it'}, or {fix}."
        )
    return words


def units_below(game: Game, total: float) -> int:
    """The fewest units that users see as `total` or more."""
    if isinstance(total, bool) or not isinstance(total, Real) or not 0 < total < math.inf:
        raise InputError(f"The total to stay below is {quote(total)}. Give a number above 0, such as 8000.")
    return bisect_left(range(_BEYOND_ANY_TOTAL), total, key=game.amount)
