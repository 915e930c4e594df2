"""A game's rules for turning text into words, and words into tiles."""

import unicodedata
from collections.abc import Sequence
from typing import Literal, NamedTuple

from optimal.base.errors import InputError
from optimal.base.files import quote
from optimal.base.limits import MAX_LENGTH, MIN_LENGTH
from optimal.game.letters import fold, lower, narrow, non_letter
from optimal.game.symbols import checked_symbols
from optimal.game.tiles import Clustered

Letters = Literal["nfc", "graphemes", "code-points"]
LETTERS: tuple[Letters, ...] = ("nfc", "graphemes", "code-points")
_JOINERS = "\u200c\u200d"  # Parts of a grapheme in Sinhala, Persian and emoji.


class Alphabet(NamedTuple):
    """A tile is a code point of composed text ("nfc"), a grapheme cluster, or a code point as it was written."""

    letters: Letters = "nfc"
    symbols: str = ""
    fold_accents: bool = False
    keep_letters: str = ""
    turkish: bool = False

    @classmethod
    def checked(cls, letters: Letters, symbols: str, fold_accents: bool, keep_letters: str) -> "Alphabet":
        """The alphabet that a user's arguments describe."""
        if letters not in LETTERS:
            raise InputError(f"There is no kind of letters {quote(letters)}. Choose from {', '.join(LETTERS)}.")
        if not isinstance(keep_letters, str):
            raise InputError(f"The letters to keep must be text, as in 'ñ', not {quote(keep_letters)}.")
        kept = "".join(sorted(filter(str.isalpha, set(lower(keep_letters))))) if fold_accents else ""
        return cls(letters, checked_symbols(symbols), bool(fold_accents), kept)

    def lower(self, text: str) -> str:
        return lower(text, turkish=self.turkish, compose=self.letters != "code-points")

    def fold(self, text: str) -> str:
        """Lower-case text as it is played."""
        return fold(text, self.keep_letters, compose=self.letters != "code-points") if self.fold_accents else text

    def tiled(self, word: str) -> str:
        """The word as a sequence of this alphabet's tiles."""
        return Clustered(word) if self.letters == "graphemes" else word

    def all_tiled(self, words: list[str]) -> list[str]:
        return list(map(Clustered, words)) if self.letters == "graphemes" else words

    def readings(self, text: str) -> list[str]:
        """The words that typed text may mean, likeliest first. A keyboard composes what a list may have kept apart."""
        if text.isascii() and not self.turkish:
            return [self.tiled(text.lower())]
        forms = list(dict.fromkeys([text, narrow(text)]))
        if self.letters == "code-points":
            forms += unicodedata.normalize("NFD", text), unicodedata.normalize("NFC", text)
        return [self.tiled(self.fold(self.lower(form))) for form in forms]

    def stranger(self, text: str) -> str | None:
        """The first character that no tile can hold."""
        return non_letter(str(text), self.symbols + _JOINERS * (self.letters == "graphemes"))

    def problem(self, word: str, length: int, others: str = "the words of this game") -> str | None:
        """Why this normalised text is not a word of this length, or None if it is one."""
        if (stranger := self.stranger(word)) is not None:
            kinds = "a letter, a digit or one of the symbols" if self.symbols else "a letter or a digit"
            return f"{quote(word)} holds {quote(stranger)}, which is not {kinds}"
        size = f"{quote(word)} has {len(word)} letter{'' if len(word) == 1 else 's'}"
        if len(word) != length:
            return f"{size}, but {others} have {length}"
        if not MIN_LENGTH <= len(word) <= MAX_LENGTH:
            return f"{size}, but words must have {MIN_LENGTH} to {MAX_LENGTH}"
        return None

    def all_fit(self, words: Sequence[str], length: int) -> bool:
        """Whether a whole list is words of this length. A clean list takes no Python loop."""
        fits = set(map(len, words)) == {length} and MIN_LENGTH <= length <= MAX_LENGTH
        return fits and self.stranger("".join(words)) is None

    def check(self, words: Sequence[str], length: int) -> None:
        """Refuse a list unless all of it is words of this length."""
        if not self.all_fit(words, length):
            for word in words:
                if problem := self.problem(word, length):
                    raise InputError(f"{problem}. Correct or remove it.")
