"""A game's rules for turning text into words, and words into tiles."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from optimal.base.errors import InputError
from optimal.base.files import counted, quote
from optimal.base.limits import MAX_LENGTH, MAX_TILE_GROUPS, MIN_LENGTH
from optimal.game.letters import fold, half_width, lower, non_letter
from optimal.game.symbols import checked_symbols
from optimal.game.tiles import Clustered, cutter

Letters = Literal["nfc", "graphemes", "code-points"]
LETTERS: tuple[Letters, ...] = ("nfc", "graphemes", "code-points")
_JOINERS = "\u200c\u200d"  # Parts of a grapheme in Sinhala, Persian and emoji.


class Alphabet(NamedTuple):
    """A tile is a code point of composed text ("nfc"), a grapheme cluster, or a code point as it was written.

    Each group of letters in `tiles`, such as "ij", is one tile too.
    """

    letters: Letters = "nfc"
    symbols: str = ""
    fold_accents: bool = False
    keep_letters: str = ""
    tiles: tuple[str, ...] = ()
    turkish: bool = False

    @classmethod
    def checked(
        cls, letters: Letters, symbols: str, fold_accents: bool, keep_letters: str, tiles: str | Iterable[str] = ()
    ) -> "Alphabet":
        """The alphabet that a user's arguments describe."""
        if letters not in LETTERS:
            raise InputError(f"There is no kind of letters {quote(letters)}. Choose from {', '.join(LETTERS)}.")
        if not isinstance(keep_letters, str):
            raise InputError(f"The letters to keep must be text, as in 'ñ', not {quote(keep_letters)}.")
        kept = "".join(sorted(filter(str.isalpha, set(lower(keep_letters))))) if fold_accents else ""
        alphabet = cls(letters, checked_symbols(symbols), bool(fold_accents), kept)
        return alphabet._replace(tiles=alphabet._checked_tiles(tiles))

    def _checked_tiles(self, given: str | Iterable[str]) -> tuple[str, ...]:
        """The groups as lists spell them, and as they are played."""
        groups = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        if not all(isinstance(group, str) for group in groups):
            raise InputError(f"The tiles must be text, as in 'ij,ll', not {quote(given)}.")
        groups = self.lower(" ".join(groups)).replace(",", " ").split()
        if len(groups) > MAX_TILE_GROUPS:
            raise InputError(
                f"There are {len(groups):,} groups of letters; the limit is {MAX_TILE_GROUPS}. Name fewer."
            )
        for group in groups:
            if len(group) < 2 or self.bad_character(group):
                raise InputError(f"{quote(group)} is not a group of two or more letters. Write the tiles as ij,ll.")
        return tuple(sorted({*groups, *(plain for plain in map(self.fold, groups) if len(plain) > 1)}))

    @property
    def arguments(self) -> dict[str, Any]:
        """What a `Game` takes to have this alphabet. Whether it is Turkish, it sees from its words."""
        return {name: getattr(self, name) for name in ("fold_accents", "keep_letters", "letters", "symbols", "tiles")}

    @property
    def cutting(self) -> str:
        """How words are cut, if not into code points. The same words cut another way are another game."""
        return ",".join(["graphemes"] * (self.letters == "graphemes") + list(self.tiles))

    def lower(self, text: str) -> str:
        if "ij" in self.tiles:
            text = text.replace("ĳ", "ij").replace("Ĳ", "ij")
        return lower(text, turkish=self.turkish, compose=self.letters != "code-points")

    def fold(self, text: str) -> str:
        """Lower-case text as it is played."""
        return fold(text, self.keep_letters, compose=self.letters != "code-points") if self.fold_accents else text

    def tiled(self, word: str) -> str:
        """The word as a sequence of this alphabet's tiles."""
        if self.tiles or self.letters == "graphemes":
            return Clustered(cutter(self.tiles, self.letters == "graphemes")(str(word)))
        return word

    def all_tiled(self, words: list[str]) -> list[str]:
        return list(map(self.tiled, words)) if self.cutting else words

    def readings(self, text: str) -> list[str]:
        """The words that typed text may mean, likeliest first. A keyboard composes what a list may have kept apart."""
        if text.isascii() and not self.turkish:
            return [self.tiled(text.lower())]
        forms = list(dict.fromkeys([text, half_width(text)]))
        if self.letters == "code-points":
            forms += unicodedata.normalize("NFD", text), unicodedata.normalize("NFC", text)
        return [self.tiled(self.fold(self.lower(form))) for form in forms]

    def bad_character(self, text: str) -> str | None:
        """The first character that no tile can hold."""
        return non_letter(str(text), self.symbols + _JOINERS * (self.letters == "graphemes"))

    def problem(self, word: str, length: int, others: str = "the words of this game") -> str | None:
        """Why this normalised text is not a word of this length, or None if it is one."""
        if (bad := self.bad_character(word)) is not None:
            kinds = "a letter, a digit or one of the symbols" if self.symbols else "a letter or a digit"
            return f"{quote(word)} holds {quote(bad)}, which is not {kinds}"
        size = f"{quote(word)} has {counted(len(word), 'letter')}"
        if len(word) != length:
            return f"{size}, but {others} have {length}"
        if not MIN_LENGTH <= len(word) <= MAX_LENGTH:
            return f"{size}, but words must have {MIN_LENGTH} to {MAX_LENGTH}"
        return None

    def all_fit(self, words: Sequence[str], length: int) -> bool:
        """Whether a whole list is words of this length. A clean list takes no Python loop."""
        fits = set(map(len, words)) == {length} and MIN_LENGTH <= length <= MAX_LENGTH
        return fits and self.bad_character("".join(words)) is None

    def check(self, words: Sequence[str], length: int) -> None:
        """Refuse a list unless all of it is words of this length."""
        if not self.all_fit(words, length):
            for word in words:
                if problem := self.problem(word, length):
                    raise InputError(f"{problem}. Correct or remove it.")
