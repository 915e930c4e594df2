"""Words as arrays: their letters, their facts, and the order that the kernels keep them in."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from optimal.game.tiles import stand_ins


def spell_out(words: Sequence[str]) -> NDArray[np.int32]:
    """A row of letter numbers for each word. Letters are numbered from 0, commonest first."""
    points = np.frombuffer("".join(stand_ins(words)).encode("utf-32-le"), np.uint32)
    frequency = np.bincount(points)
    letters = np.flatnonzero(frequency)
    number = np.zeros(len(frequency), np.int32)
    number[letters[np.argsort(-frequency[letters], kind="stable")]] = np.arange(len(letters))
    return number[points].reshape(len(words), -1)


def cluster(words: NDArray[np.int32]) -> NDArray[np.intp]:
    """An order in which neighbours share their common letters, so that a scan can skip whole blocks."""
    key = np.bitwise_or.reduce(np.int64(1) << np.maximum(62 - words, 0), axis=1)
    # Reading the key as a Gray code changes one letter at a time between runs.
    for shift in (1, 2, 4, 8, 16, 32):
        key ^= key >> shift
    return np.argsort(key, kind="stable")


def list_facts(words: NDArray[np.int32]) -> NDArray[np.int32]:
    """[word, 2L]: the numbers of its facts, first each letter in its place, then each occurrence of a letter."""
    length = words.shape[1]
    earlier = np.zeros(words.shape, np.int32)
    for place in range(1, length):
        earlier[:, place] = (words[:, :place] == words[:, place, None]).sum(axis=1)
    kinds = np.hstack([np.broadcast_to(np.arange(length), words.shape), length + earlier])
    codes = np.hstack([words, words]) * 2 * length + kinds
    numbers = np.cumsum(np.bincount(codes.ravel()) > 0) - 1
    return np.ascontiguousarray(numbers[codes], np.int32)


def list_families(words: NDArray[np.int32]) -> NDArray[np.int32]:
    """[word, place]: a number that is equal for words that differ in that place alone."""
    count, length = words.shape
    families = np.empty(words.shape, np.int32)
    for place in range(length):
        blanked = words.copy()
        blanked[:, place] = 0
        rows = blanked.view(np.dtype((np.void, blanked.itemsize * length))).ravel()
        families[:, place] = np.unique(rows, return_inverse=True)[1] + place * count
    return families


def random_keys(count: int, seed: int) -> NDArray[np.int64]:
    """Fixed pseudo-random words, from the SplitMix64 mixer. Importing `numpy.random` takes longer."""
    keys = (np.arange(count, dtype=np.uint64) + np.uint64(seed << 40)) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        keys = (keys ^ keys >> np.uint64(shift)) * np.uint64(factor)
    return np.array(keys ^ keys >> np.uint64(31)).view(np.int64)
