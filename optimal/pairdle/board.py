"""A board: its tiles, the words that they spell, and the stand-in letters that the solver sees."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import permutations

from optimal.base.errors import InputError
from optimal.base.files import counted, quote
from optimal.game.letters import lower
from optimal.pairdle import dictionary

SOURCE_WORDS = 4
TURNS = 6
# What people put between pairs. Quotes and brackets let a JSON array be pasted.
_GAPS = re.compile(r"""[\s,;/|.·+_\-–"'\[\]\ufeff]+""")
_PRIVATE_USE = 0xE000


def pairs(word: str) -> list[str]:
    """The word cut into tiles."""
    return [word[start : start + 2] for start in range(0, len(word), 2)]


def pieces(text: str) -> list[str]:
    """Typed text in lower case, split wherever something sets pairs apart."""
    return [piece for piece in _GAPS.split(lower(text)) if piece]


class PairBoard:
    """Tiles in any order. Their number sets `boxes`, the number of pairs in a word."""

    def __init__(self, tiles: Iterable[str]) -> None:
        self.tiles = tuple(sorted(tiles))
        for tile in self.tiles:
            if not re.fullmatch("[a-z]{2}", tile):
                raise InputError(
                    f"{quote(tile)} is not a tile. A tile is two letters from A to Z, and a row is GUESS:COLOURS."
                )
        if len(self.tiles) not in (SOURCE_WORDS * length // 2 for length in dictionary.LENGTHS):
            raise InputError(
                f"A board has 12, 16 or 20 tiles, and this one has {len(self.tiles)}. "
                "Give every tile, and a repeated one as often as it appears."
            )
        self.boxes = len(self.tiles) // SOURCE_WORDS
        self._supply = Counter(self.tiles)
        self._letters = {tile: chr(_PRIVATE_USE + number) for number, tile in enumerate(self._supply)}

    @cached_property
    def words(self) -> tuple[str, ...]:
        """Every word of the dictionary that the tiles spell, sorted."""
        index = dictionary.by_opening(2 * self.boxes)
        openings = set(map("".join, permutations(self.tiles, 2)))
        return tuple(sorted(word for start in openings for word in index.get(start, ()) if not self.lacks(word)))

    @cached_property
    def sources(self) -> tuple[str, ...]:
        """The words that can be one of four which share no pair and use up the tiles, as the source words do."""

        def splits(left: Counter[str], used: frozenset[str]) -> Iterator[tuple[str, ...]]:
            if not left:
                yield ()
                return
            first = min(left)  # Some word must use it, so trying only those finds each split once.
            for word in self.words:
                needed = Counter(pairs(word))
                if first in needed and needed <= left and used.isdisjoint(needed):
                    yield from ((word, *rest) for rest in splits(left - needed, used.union(needed)))

        return tuple(sorted({word for split in splits(self._supply, frozenset()) for word in split}))

    def lacks(self, word: str) -> str | None:
        """The first pair that the word needs more often than the board has it."""
        needed = pairs(word)
        return next((tile for tile in needed if needed.count(tile) > self._supply[tile]), None)

    def require_guess(self, text: str) -> str:
        """Typed text as an arrangement of the tiles, whether or not it is a word."""
        guess = "".join(pieces(text))
        if not re.fullmatch(f"[a-z]{{{2 * self.boxes}}}", guess):
            raise InputError(f"{quote(text)} is not {self.boxes} pairs of letters. Check the spelling.")
        if tile := self.lacks(guess):
            count, name = self._supply[tile], f"{tile.upper()} tile"
            supply = f"only {counted(count, name)}" if count else f"no {name}"
            raise InputError(f"the board cannot spell {guess.upper()}: it has {supply}. Check the guess and the tiles.")
        return guess

    def encode(self, word: str) -> str:
        """A letter for each pair. Words keep their alphabetical order."""
        return "".join(self._letters[tile] for tile in pairs(word))

    def decode(self, letters: str) -> str:
        """The pairs that these letters stand for."""
        return letters.translate({ord(letter): tile for tile, letter in self._letters.items()})
