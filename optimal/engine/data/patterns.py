"""The pattern table: the colours of every guess against every answer, one small number each.

Colours are 0, 1 or 2 in base 3, and each letter's colours depend only on where the guess and the answer have
that letter. So an answer's row is the sum of one ready-made row for each of its *shapes*: a letter with the
places where it stands. From six letters on, a guess's patterns are then renumbered from 0 to fit a cell.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from optimal.engine.runtime.jit import kernel, step
from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.pointers import at, bit_count
from optimal.engine.runtime.simd import add, load, store
from optimal.engine.runtime.structs import Cells, Ints, Longs, Struct, aligned_zeros

_LINE = 64
_CHUNK = 512  # Guesses at a time, so that the ready-made rows stay in cache.


class Recipe(Struct):
    """The inputs of the table, and the room to build it."""

    length: int
    answers: int
    answer_shapes: Ints  # [answer, length]; shape 0 is a blank for a letter's later occurrences.
    shape_places: Ints
    shapes: int
    first_shape: Ints  # By letter: a letter's shapes are numbered together.
    guess_letters: Ints  # [guess, length]
    guess_places: Ints  # [guess, length]: where that letter stands, or 0 for a later occurrence.
    parts: Cells  # [shape, _CHUNK]


class Sheet(Struct):
    """Rows of patterns."""

    cells: Cells
    stride: int
    numbers: Longs  # By pattern: the guess that last met it, and the number it got there.


def padded(columns: int) -> int:
    """The cells in a row: whole cache lines, and an odd number of them so that rows spread over the cache."""
    return (-(-columns // _LINE) | 1) * _LINE


def build_patterns(
    answers: NDArray[np.int32], guesses: NDArray[np.int32], reserve: Callable[[int], object]
) -> tuple[NDArray[Any], int]:
    """The table [answer, padded guess] for words given as rows of letter numbers, and the most groups that any
    guess can have. `reserve` is told the bytes needed before they are taken, and may refuse by raising."""
    count, length = answers.shape
    stride = padded(len(guesses))
    if 3**length <= 255:
        reserve(count * stride)
        sheet = _sheet(count, stride, np.uint8)
        recipe = _recipe(answers, guesses, np.uint8)
        for start in range(0, len(guesses), _CHUNK):
            _paint(recipe, start, min(_CHUNK, len(guesses) - start), sheet, start)
        return sheet.cells.reshape(count, stride), min(count, 3**length)

    recipe, raw = _recipe(answers, guesses, np.uint32), _sheet(count, _CHUNK, np.uint32)
    for cell in (np.uint8, np.uint16):
        reserve(count * stride * np.dtype(cell).itemsize)
        sheet, most = _sheet(count, stride, cell), 0
        sheet.numbers = np.zeros(3**length, np.int64)
        for start in range(0, len(guesses), _CHUNK):
            width = min(_CHUNK, len(guesses) - start)
            _paint(recipe, start, width, raw, 0)
            most = max(most, _renumber(raw, count, width, sheet, start))
            if most > np.iinfo(cell).max:
                break
        else:
            return sheet.cells.reshape(count, stride), most
    raise OverflowError("A guess has more than 65,535 groups.")


def _sheet(rows: int, stride: int, cell: Any) -> Sheet:
    return Sheet(np.dtype(cell), cells=aligned_zeros(rows * stride, cell), stride=stride)


def _places(words: NDArray[np.int32]) -> NDArray[np.int32]:
    """For each first occurrence of a letter, the mask of the places where it stands; otherwise 0."""
    places = np.zeros(words.shape, np.int32)
    for place in range(words.shape[1]):
        places |= (words == words[:, place, None]).astype(np.int32) << place
    earlier = (1 << np.arange(words.shape[1], dtype=np.int32)) - 1
    return np.where(places & earlier, np.int32(0), places)


def _recipe(answers: NDArray[np.int32], guesses: NDArray[np.int32], cell: Any) -> Recipe:
    count, length = answers.shape
    places = _places(answers)
    codes = np.where(places, (answers.astype(np.int64) << length) + places, 0).ravel()
    shapes, numbers = np.unique(np.append(codes, 0), return_inverse=True)
    letters = np.arange(max(answers.max(), guesses.max()) + 2, dtype=np.int64)
    return Recipe(
        np.dtype(cell),
        length=length,
        answers=count,
        answer_shapes=numbers.astype(np.int32),
        shape_places=(shapes & ((1 << length) - 1)).astype(np.int32),
        shapes=len(shapes),
        first_shape=np.searchsorted(shapes, (letters << length) + 1).astype(np.int32),
        guess_letters=np.ascontiguousarray(guesses),
        guess_places=_places(guesses),
        parts=aligned_zeros(len(shapes) * _CHUNK, cell),
    )


@step
def _letter_colours(in_guess: int, in_answer: int) -> int:
    """One letter's share of a pattern. Its spare copies in the answer turn tiles yellow from the left."""
    spare, pattern, digit = bit_count(in_answer & ~in_guess), 0, 1
    while in_guess:
        green = in_guess & in_answer & 1
        yellow = in_guess & ~in_answer & (spare > 0)
        spare -= yellow
        pattern += digit * (2 * green + yellow)
        in_guess, in_answer, digit = in_guess >> 1, in_answer >> 1, digit * 3
    return pattern


@kernel
def _paint(recipe: Recipe, first: int, width: int, sheet: Sheet, column: int) -> None:
    """Write the patterns of `width` guesses from `first` on to the sheet, from `column` on."""
    length, parts = recipe.length, recipe.parts
    for cell in range(recipe.shapes * _CHUNK):
        parts[cell] = 0
    for lane in range(width):
        for place in range((first + lane) * length, (first + lane + 1) * length):
            letter, places = recipe.guess_letters[place], recipe.guess_places[place]
            if places:
                for shape in range(recipe.first_shape[letter], recipe.first_shape[letter + 1]):
                    parts[shape * _CHUNK + lane] = _letter_colours(places, recipe.shape_places[shape])
    for answer in range(recipe.answers):
        shapes, row = (
            at(recipe.answer_shapes, answer * length),
            at(sheet.cells, answer * sheet.stride + column),
        )
        for lane in range(0, width, LANES):
            pattern = load(parts, shapes[0] * _CHUNK + lane)
            for place in range(1, length):
                pattern = add(pattern, load(parts, shapes[place] * _CHUNK + lane))
            store(row, lane, pattern)


@kernel
def _renumber(raw: Sheet, rows: int, width: int, sheet: Sheet, first: int) -> int:
    """Number each column's patterns from 0 as they are met, and return the most that one column has."""
    numbers, most = sheet.numbers, 0
    for lane in range(width):
        owner, count = (first + lane + 1) << 32, 0
        for row in range(rows):
            pattern = raw.cells[row * raw.stride + lane]
            if numbers[pattern] < owner:
                numbers[pattern] = owner + count
                count += 1
            sheet.cells[row * sheet.stride + first + lane] = numbers[pattern] - owner
        most = max(most, count)
    return most
