"""Symbols as tiles, as in Nerdle's 1+2=3: which may be, and when a list plainly means them to be."""

import re
from collections import Counter
from collections.abc import Sequence

from optimal.base.errors import InputError
from optimal.base.files import quote
from optimal.game.letters import is_letter

RESERVED = ",:"
"""These separate the parts of a history."""
# These far more often separate or quote words, or mark a letter that was lost, so they are tiles only on request.
_ON_REQUEST = ';|"#?\ufffd'
_NUMBER_OR_DATE = r"[-+$]?[\d.]+(?:e[-+]?\d+)?%?|\d+([-/.])\w+\1\d+"


def can_be_symbol(character: str) -> bool:
    return character.isprintable() and not (character.isspace() or character in RESERVED or is_letter(character))


def checked_symbols(given: object) -> str:
    """The symbols in a user's text, once each and sorted. Letters and spaces among them do no harm."""
    if not isinstance(given, str):
        raise InputError(f"The symbols must be text, as in '+-*/=', not {quote(given)}.")
    for character in given:
        if not (can_be_symbol(character) or is_letter(character) or character == " "):
            why = "it separates the parts of a history" if character in RESERVED else "it cannot be seen"
            raise InputError(f"{quote(character)} cannot be a tile, as {why}. Leave it out of the symbols.")
    return "".join(sorted(filter(can_be_symbol, set(given))))


def usual_symbols(words: Sequence[str]) -> str:
    """The symbols of a list in which most words hold one. Empty if they look like anything but tiles."""
    odd = [word for word in map(str, words) if not (word.isalnum() or word.endswith(("'s", "’s")))]
    symbols = {character for character in set("".join(odd)) if can_be_symbol(character)}.difference(_ON_REQUEST)
    holders = [word for word in odd if not symbols.isdisjoint(word)]
    if 2 * len(holders) <= len(words) or _decorated(holders[:: len(holders) // 1000 + 1], symbols):
        return ""
    return "".join(sorted(symbols))


def _decorated(words: list[str], symbols: set[str]) -> bool:
    """Whether these are numbers, dates, or plain words with something stuck on, as in *crane or crane=2."""
    signs: Counter[object] = Counter()
    for word in words:
        run = max(map(len, re.findall(r"[^\W\d_]{4,}", word)), default=0)
        signs.update([run] if run else [])
        signs.update((edge, word[edge]) for edge in (0, -1) if word[edge] in symbols)
        signs["number"] += bool(re.fullmatch(_NUMBER_OR_DATE, word))
    return max(signs.values()) >= 0.9 * len(words)


def symbols_notice(symbols: str) -> str:
    return f"took {' '.join(symbols[:20])}{' ...' * (len(symbols) > 20)} as tiles, since most words hold a symbol."
