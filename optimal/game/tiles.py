"""Words with tiles of several code points, such as the Dutch ij or Tamil's மு."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import SupportsIndex

_FIRST_STAND_IN = 0x10000  # Past the surrogates, which cannot be encoded.


@cache
def cutter(groups: tuple[str, ...], graphemes: bool) -> Callable[[str], list[str]]:
    """Cuts text from the left into the longest of these groups of letters, or else graphemes or code points."""
    longest_first = [re.escape(group) for group in sorted(groups, key=len, reverse=True)]
    if not graphemes:
        return re.compile("|".join([*longest_first, "."]), re.DOTALL).findall
    import regex  # Only games of graphemes pay for this import.

    return regex.compile("|".join([*(rf"{group}\p{{M}}*" for group in longest_first), r"\X"])).findall


class Clustered(str):
    """A word that is measured, indexed and searched by tile.

    It equals its plain text, and prints, sorts and is stored as that. So the rules, which see a word as a sequence
    of tiles, need no second version, and nothing has to be translated on its way to a user or a file.
    """

    __slots__ = ("_tiles",)
    _tiles: tuple[str, ...]

    def __new__(cls, tiles: Iterable[str]) -> "Clustered":
        tiles = tuple(tiles)
        word = super().__new__(cls, "".join(tiles))
        word._tiles = tiles
        return word

    def __len__(self) -> int:
        return len(self._tiles)

    def __iter__(self) -> Iterator[str]:
        return iter(self._tiles)

    def __contains__(self, tile: object) -> bool:
        return tile in self._tiles

    def __getitem__(self, place: SupportsIndex | slice) -> str:
        return Clustered(self._tiles[place]) if isinstance(place, slice) else self._tiles[place]

    def count(self, tile: str, start: SupportsIndex | None = None, end: SupportsIndex | None = None) -> int:
        return self._tiles[start:end].count(tile)


def tiles_in(words: Sequence[str]) -> list[str]:
    """The distinct tiles of these words, sorted."""
    return sorted(set(chain.from_iterable(words)))


def stand_ins(words: Sequence[str]) -> Sequence[str]:
    """The words with one code point for each tile, as the engine takes them."""
    if not words or not isinstance(words[0], Clustered):
        return words
    points = {tile: chr(number) for number, tile in enumerate(tiles_in(words), _FIRST_STAND_IN)}
    return ["".join(map(points.__getitem__, word)) for word in words]
