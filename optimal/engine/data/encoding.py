"""From a game's words to the data that kernels work on: their order, their facts, and the pattern table."""

import numpy as np

from optimal.engine.data.patterns import CHUNK, fill_table, padded
from optimal.engine.data.sorting import in_order
from optimal.engine.data.state import GameData
from optimal.engine.prune.compaction import index_table
from optimal.engine.runtime.arena import Arena, new, new_cells, new_ints, new_longs, new_masks
from optimal.engine.runtime.jit import kernel, step
from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.pointers import at, item_size
from optimal.engine.runtime.structs import Ints, Longs


def arena_sizes(tiles: Ints, guesses: int, answers: int) -> tuple[int, int]:
    """The most that `open_game` takes from its two arenas, the table aside."""
    length, highest = len(tiles) // guesses, int(tiles.max()) + 1
    letters = int(np.count_nonzero(np.bincount(tiles)))
    facts, shapes = 2 * length * min(letters, guesses), min(letters << length, answers * length) + 1
    kept = (8 * length + 16 + -(-facts // 8)) * padded(guesses) + (4 * length + 44) * answers + 32 * facts
    spent = (8 * length + 20) * guesses + (40 * length + 16) * answers + 4 * highest + (8 * length + 32) * letters
    return kept + 4096, spent + 4 * CHUNK * (shapes + answers) + 8 * 3**length + 16384


@kernel
def open_game(
    data: GameData,
    arena: Arena,
    temporary: Arena,
    tiles: Ints,
    answer_places: Ints,
    weights: Longs,
    length: int,
    guesses: int,
    answers: int,
    mode: int,
) -> int:
    """Fill in everything but the memo. Returns 0 if a guess has more groups than a cell can count.

    `tiles` is [guess, place], with any number for each letter. An answer is given by its place among those guesses.
    """
    data.mode, data.length, data.guesses, data.answers, data.stride = mode, length, guesses, answers, padded(guesses)
    given = new_ints(temporary, guesses * length)
    letter_count = _number_letters(temporary, tiles, guesses * length, given)
    letters = _order_guesses(data, arena, temporary, given)
    _order_answers(data, arena, temporary, answer_places, weights)
    _list_facts(data, arena, temporary, letters, letter_count)
    _list_families(data, arena, temporary, letters)
    data.answer_keys, data.clue_keys = _random_keys(arena, 2 * answers, 1), _random_keys(arena, 4 * data.fact_count, 2)
    data.supersets = new(arena, data.supersets, 1)
    _lay_out_table(data, arena)
    data.most_groups = fill_table(data, temporary, letters, letter_count)
    data.no_caps = new_cells(arena, data.stride)
    for guess in range(data.stride):
        data.no_caps[guess] = data.most_groups
    return int(data.most_groups < 1 << 8 * item_size(data.no_caps))


@step
def _number_letters(temporary: Arena, tiles: Ints, count: int, letters: Ints) -> int:
    """Number the letters from 0, commonest first, and return how many there are."""
    highest, distinct = 0, 0
    for index in range(count):
        highest = max(highest, tiles[index])
    tally = new_ints(temporary, highest + 1)
    for index in range(count):
        distinct += tally[tiles[index]] == 0
        tally[tiles[index]] += 1
    used, rarity, distinct = new_ints(temporary, distinct), new_longs(temporary, distinct), 0
    for tile in range(highest + 1):
        if tally[tile]:
            used[distinct], rarity[distinct] = tile, -tally[tile]
            distinct += 1
    order = in_order(temporary, rarity, distinct)
    for number in range(distinct):
        tally[used[order[number]]] = number
    for index in range(count):
        letters[index] = tally[tiles[index]]
    return distinct


@step
def _order_guesses(data: GameData, arena: Arena, temporary: Arena, given: Ints) -> Ints:
    """Make neighbours share their common letters, so that a scan can skip whole blocks. Returns their letters."""
    length, keys = data.length, new_longs(temporary, data.guesses)
    for word in range(data.guesses):
        key, shift = 0, 1
        for index in range(word * length, (word + 1) * length):
            key |= 1 << max(62 - given[index], 0)
        while shift < 64:  # Reading the key as a Gray code changes one letter at a time between runs.
            key, shift = key ^ key >> shift, 2 * shift
        keys[word] = key
    order, letters = in_order(temporary, keys, data.guesses), new_ints(temporary, data.guesses * length)
    data.given_as = new_ints(arena, data.guesses)
    for guess in range(data.guesses):
        data.given_as[guess] = order[guess]
        for place in range(length):
            letters[guess * length + place] = given[order[guess] * length + place]
    return letters


@step
def _order_answers(data: GameData, arena: Arena, temporary: Arena, places: Ints, weights: Longs) -> None:
    """Heaviest first."""
    lightness, guess_at = new_longs(temporary, data.answers), new_ints(temporary, data.guesses)
    data.weights, data.guess_of = new_longs(arena, data.answers), new_ints(arena, data.answers)
    data.answer_of = new_ints(arena, data.guesses)
    for guess in range(data.guesses):
        guess_at[data.given_as[guess]], data.answer_of[guess] = guess, -1
    for answer in range(data.answers):
        lightness[answer] = -weights[answer]
    order = in_order(temporary, lightness, data.answers)
    for answer in range(data.answers):
        data.weights[answer], data.guess_of[answer] = weights[order[answer]], guess_at[places[order[answer]]]
        data.answer_of[data.guess_of[answer]] = answer


@step
def _list_facts(data: GameData, arena: Arena, temporary: Arena, letters: Ints, letter_count: int) -> None:
    """Number the facts that some guess has, by letter: first its places, then its occurrences."""
    length, width = data.length, 2 * data.length
    facts, numbers = new_ints(arena, data.guesses * width), new_ints(temporary, letter_count * width)
    for guess in range(data.guesses):
        word, row = at(letters, guess * length), at(facts, guess * width)
        for place in range(length):
            row[place], row[length + place] = word[place] * width + place, word[place] * width + length
            for earlier in range(place):
                row[length + place] += word[earlier] == word[place]
            numbers[row[place]] = numbers[row[length + place]] = 1
    for code in range(letter_count * width):
        numbers[code], data.fact_count = data.fact_count, data.fact_count + numbers[code]
    data.facts, data.signatures = facts, new_longs(arena, data.answers)
    for index in range(data.guesses * width):
        facts[index] = numbers[facts[index]]
    for answer in range(data.answers):
        for index in range(data.guess_of[answer] * width, (data.guess_of[answer] + 1) * width):
            data.signatures[answer] |= 1 << facts[index] % 61


@step
def _list_families(data: GameData, arena: Arena, temporary: Arena, letters: Ints) -> None:
    """Answers are grouped by a hash of their other letters. A clash would do no harm: any subset may be searched."""
    length, count = data.length, data.answers * data.length
    keys = new_longs(temporary, count)
    for answer in range(data.answers):
        word, whole = at(letters, data.guess_of[answer] * length), 0
        for place in range(length):
            whole ^= _random_key(word[place] * length + place, 3)
        for place in range(length):
            keys[answer * length + place] = whole ^ _random_key(word[place] * length + place, 3)
    order, data.families, first = in_order(temporary, keys, count), new_ints(arena, count), 0
    for index in range(count):
        if keys[order[index]] != keys[order[first]]:
            first = index
        data.families[order[index]] = order[first]


@step
def _lay_out_table(data: GameData, arena: Arena) -> None:
    table = data.table = new(arena, data.table, 1)
    table.has_stride = data.stride // LANES
    table.columns, table.has = new_masks(arena, table.has_stride), new_masks(arena, data.fact_count * table.has_stride)
    table.row_of, table.guesses = new_longs(arena, data.answers), new_ints(arena, data.guesses)
    table.column_of, table.cells = data.guess_of, new_cells(arena, data.answers * data.stride)
    for answer in range(data.answers):
        table.row_of[answer] = answer * data.stride
    for guess in range(data.guesses):
        table.guesses[guess] = guess
    index_table(data, table, data.guesses)


@step
def _random_keys(arena: Arena, count: int, seed: int) -> Longs:
    keys = new_longs(arena, count)
    for index in range(count):
        keys[index] = _random_key(index, seed)
    return keys


@step
def _random_key(index: int, seed: int) -> int:
    """A fixed pseudo-random word, from the SplitMix64 mixer."""
    key = np.uint64(index + (seed << 40)) * np.uint64(0x9E3779B97F4A7C15)
    key = (key ^ key >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    key = (key ^ key >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(key ^ key >> np.uint64(31)))
