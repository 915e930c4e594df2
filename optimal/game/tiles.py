"""Words whose tiles are grapheme clusters, such as Tamil's மு, which Unicode spells with several code points."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import SupportsIndex

_FIRST_STAND_IN = 0x10000  # Past the surrogates, which cannot be encoded.


def graphemes(text: str) -> list[str]:
    """The text cut into what a reader sees as single letters, by Unicode's rules."""
    import regex  # Only games of graphemes pay for this import.

    found: list[str] = regex.findall(r"\X", text)
    return found


def cut(shown: str, count: int) -> Sequence[str]:
    """The `count` tiles of a word that is plain text again, as `Game.capitals` gives it."""
    return shown if len(shown) == count else graphemes(shown)


class Clustered(str):
    """A word that is measured, indexed and searched by tile.

    It equals its plain text, and prints, sorts and is stored as that. So the rules, which see a word as a sequence
    of tiles, need no second version, and nothing has to be translated on its way to a user or a file.
    """

    __slots__ = ("_tiles",)
    _tiles: tuple[str, ...]

    def __new__(cls, text: str) -> "Clustered":
        word = super().__new__(cls, text)
        word._tiles = tuple(graphemes(str(text)))
        return word

    def __len__(self) -> int:
        return len(self._tiles)

    def __iter__(self) -> Iterator[str]:
        return iter(self._tiles)

    def __contains__(self, tile: object) -> bool:
        return tile in self._tiles

    def __getitem__(self, place: SupportsIndex | slice) -> str:
        return Clustered("".join(self._tiles[place])) if isinstance(place, slice) else self._tiles[place]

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
