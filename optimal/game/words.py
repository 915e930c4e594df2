"""Normalise and fingerprint whole lists. A clean list takes a few string operations and no Python loop."""

from collections.abc import Iterable, Mapping, Sequence

from optimal.base.errors import InputError
from optimal.base.files import quote
from optimal.base.limits import MAX_WORDS
from optimal.game.alphabet import Alphabet


def fingerprint(words: Iterable[str]) -> str:
    """SHA-256 of the sorted words, each followed by a newline."""
    import hashlib

    return hashlib.sha256("\n".join([*sorted(words), ""]).encode()).hexdigest()


def joined(words: Iterable[str], role: str) -> str:
    """A list of words as one text, a word a line."""
    if isinstance(words, str | bytes) or not isinstance(words, Iterable):
        raise InputError(f"The {role} must be a list of words, not {quote(words)}.")
    items = list(words)
    if len(items) > MAX_WORDS:
        raise InputError(f"There are {len(items):,} {role}; the limit is {MAX_WORDS:,}. Use a shorter list.")
    try:
        text = "\n".join(items)
    except TypeError:
        stranger = next(item for item in items if not isinstance(item, str))
        raise InputError(f"The {role} hold {quote(stranger)}, which is not text. Give each as a str.") from None
    if text.count("\n") >= max(len(items), 1):  # Lines straight from a file still have their ends.
        return "\n".join(item.strip().replace("\n", " ") for item in items)
    return text


def normalised(text: str, alphabet: Alphabet, spellings: dict[str, str]) -> list[str]:
    """The words of a joined list as they are played. Where accents are folded, `spellings` is told of each word."""
    if not text:
        return []
    text = alphabet.lower(text)
    words = text.split("\n")
    if not text.replace("\n", "").isalnum():
        words = [word.strip() for word in words]
    words = alphabet.all_tiled(words)
    if not alphabet.fold_accents:
        return words
    folded = alphabet.all_tiled(alphabet.fold("\n".join(words)).split("\n"))
    for plain, spelled in zip(folded, words, strict=True):
        # Tiles show a letter each, so a spelling with a loose accent cannot stand in for its word.
        spellings.setdefault(plain, spelled if len(spelled) == len(plain) else plain)
    return folded


def respelled(words: Sequence[str], spellings: Mapping[str, str]) -> Sequence[str]:
    """The words with their accents back on."""
    return [spellings.get(word, word) for word in words] if spellings else words
