"""New boards. A level and a seed give the same board on every machine and every version of Python."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from optimal.game.offensive import is_offensive
from optimal.pairdle import dictionary
from optimal.pairdle.board import SOURCE_WORDS, PairBoard, pairs

LEVELS = dict(zip(("easy", "medium", "hard"), dictionary.LENGTHS, strict=True))
"""The letters in a word at each level."""


@dataclass(frozen=True)
class Deal:
    """A board, the words that were cut up to make it, and which of them is the answer."""

    board: PairBoard
    sources: tuple[str, ...]
    answer: str


def deal(length: int, seed: int) -> Deal:
    """Four common words of this length that share no pair, on a board that spells nothing unwelcome."""
    common, draws = dictionary.words(length, dictionary.COMMON), _draws(length, seed)
    while True:
        # Drawing all four afresh keeps every set equally likely, and the first no different from the others.
        sources = [common[next(draws) % len(common)] for _ in range(SOURCE_WORDS)]
        kinds = [set(pairs(word)) for word in sources]
        if len(set().union(*kinds)) == sum(map(len, kinds)):
            board = PairBoard(pairs("".join(sources)))
            if not any(map(is_offensive, board.words)):
                return Deal(board, tuple(sorted(sources)), sources[0])


def _draws(length: int, seed: int) -> Iterator[int]:
    """SHA-256 of a counter, since `random` keeps the right to change how it chooses."""
    for number in count():
        yield int.from_bytes(hashlib.sha256(f"pairdle {length} {seed} {number}".encode()).digest())
