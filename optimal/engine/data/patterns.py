"""The pattern table: the colours of every guess against every answer, one small number each.

Colours are 0, 1 or 2 in base 3, and each letter's colours depend only on where the guess and the answer have
that letter. So an answer's row is the sum of one ready-made row for each of its *shapes*: a letter with the
places where it stands. From six letters on, a guess's patterns are then renumbered from 0 to fit a cell.
"""

from __future__ import annotations

from typing import NamedTuple

from optimal.engine.data.sorting import in_order
from optimal.engine.data.state import GameData
from optimal.engine.runtime.arena import Arena, new_cells, new_ints, new_longs
from optimal.engine.runtime.jit import step
from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.pointers import at, bit_count, item_size
from optimal.engine.runtime.simd import add, load, store
from optimal.engine.runtime.structs import Cells, Ints, Longs

_LINE = 64
CHUNK = 512  # Guesses at a time, so that the ready-made rows stay in cache.


class Shapes(NamedTuple):
    """Those of the answers. Shape 0 is a blank, for a letter's later occurrences."""

    kinds: int
    of_answer: Ints  # [answer, place]
    places: Ints  # By shape.
    first: Ints  # By letter: a letter's shapes are numbered together.
    end: Ints


@step
def padded(columns: int) -> int:
    """The cells in a row: whole cache lines, and an odd number of them so that rows spread over the cache."""
    return (-(-columns // _LINE) | 1) * _LINE


@step
def fill_table(data: GameData, temporary: Arena, letters: Ints, letter_count: int) -> int:
    """Fill the first table from the guesses' letters, and return the most groups that any guess can have. It stops
    once that is more than a cell can count."""
    shapes = _list_shapes(data, temporary, letters, letter_count)
    cells, patterns, most = data.table.cells, 1, 0
    for _ in range(data.length):
        patterns *= 3
    if patterns < 256:
        parts = new_cells(temporary, shapes.kinds * CHUNK)
        for first in range(0, data.guesses, CHUNK):
            _paint(data, shapes, letters, first, parts, at(cells, first), data.stride)
        return min(data.answers, patterns)
    wide_parts, raw = new_ints(temporary, shapes.kinds * CHUNK), new_ints(temporary, data.answers * CHUNK)
    numbers = new_longs(temporary, patterns)
    for first in range(0, data.guesses, CHUNK):
        if most < 1 << 8 * item_size(cells):
            _paint(data, shapes, letters, first, wide_parts, raw, CHUNK)
            most = max(most, _renumber(data, raw, first, numbers))
    return most


@step
def _places(word: Ints, length: int, place: int) -> int:
    """If the letter first occurs there, the mask of the places where it stands; otherwise 0."""
    places = 0
    for other in range(length):
        places |= (word[other] == word[place]) << other
    return 0 if places & ((1 << place) - 1) else places


@step
def _list_shapes(data: GameData, temporary: Arena, letters: Ints, letter_count: int) -> Shapes:
    length, count = data.length, data.answers * data.length
    of_answer, places_of = new_ints(temporary, count), new_ints(temporary, count + 1)
    first, end = new_ints(temporary, letter_count), new_ints(temporary, letter_count)
    codes = new_longs(temporary, count)
    for index in range(count):
        word, place = at(letters, data.guess_of[index // length] * length), index % length
        places = _places(word, length, place)
        codes[index] = (word[place] << length | places) if places else 0
    order, shape, last = in_order(temporary, codes, count), 0, 0
    for index in range(count):
        code = codes[order[index]]
        if code != last:
            shape, last, letter = shape + 1, code, code >> length
            places_of[shape] = code - (letter << length)
            first[letter], end[letter] = first[letter] or shape, shape + 1
        of_answer[order[index]] = shape
    return Shapes(shape + 1, of_answer, places_of, first, end)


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


@step
def _paint(data: GameData, shapes: Shapes, letters: Ints, first: int, parts: Cells, rows: Cells, stride: int) -> None:
    """Write the patterns of a chunk of guesses to `rows`. `parts` is room for [shape, guess of the chunk]."""
    length, width = data.length, min(CHUNK, data.guesses - first)
    for cell in range(shapes.kinds * CHUNK):
        parts[cell] = 0
    for lane in range(width):
        word = at(letters, (first + lane) * length)
        for place in range(length):
            places = _places(word, length, place)
            for shape in range(shapes.first[word[place]], shapes.end[word[place]] if places else 0):
                parts[shape * CHUNK + lane] = _letter_colours(places, shapes.places[shape])
    for answer in range(data.answers):
        own, row = at(shapes.of_answer, answer * length), at(rows, answer * stride)
        for lane in range(0, width, LANES):
            pattern = load(parts, own[0] * CHUNK + lane)
            for place in range(1, length):
                pattern = add(pattern, load(parts, own[place] * CHUNK + lane))
            store(row, lane, pattern)


@step
def _renumber(data: GameData, raw: Ints, first: int, numbers: Longs) -> int:
    """Copy a chunk to the table, numbering each guess's patterns from 0 as they are met. Returns the most that one has.

    `numbers` holds, by pattern, the guess that last met it and the number that it got there.
    """
    cells, stride, most = data.table.cells, data.stride, 0
    for guess in range(first, min(first + CHUNK, data.guesses)):
        owner, count = (guess + 1) << 32, 0
        for answer in range(data.answers):
            pattern = raw[answer * CHUNK + guess - first]
            if numbers[pattern] < owner:
                numbers[pattern] = owner + count
                count += 1
            cells[answer * stride + guess] = numbers[pattern] - owner
        most = max(most, count)
    return most
