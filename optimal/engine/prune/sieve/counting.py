"""The best score that any guess makes in each of many subsets, eight to a lane.

Each member has a vector with a bit for each subset that lacks it. ANDing those of a group says which subsets miss
the group, and a guess scores its number of groups less those missed. Small groups are the likeliest to be missed and
the cheapest to read, so they go first, and the guess is left as soon as it has missed too many to beat the best
score of any subset. Most members are in large groups, and are seldom read.

The misses are added in eight vectors, one for each binary digit. They start at 256 less the misses that are needed,
so a subset has had enough when its sum carries out of the last digit.
"""

from __future__ import annotations

from typing import Any

from optimal.engine.data.state import GameData, Worker
from optimal.engine.prune.sieve.layout import CHUNK, FIRST_MEMBER, LINE, SCALE
from optimal.engine.runtime.arena import Arena, new_bytes, new_ints
from optimal.engine.runtime.jit import small_step, step
from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.pointers import at, lowest_bit, prefetch, without_lowest
from optimal.engine.runtime.simd import ALL_LANES, both, differ, either, equal, filled, load, store
from optimal.engine.runtime.structs import Bytes, Ints, Shorts, Struct

SUBSETS = 8 * LANES
DIGITS = 8
HIGHEST_SCORE = (1 << DIGITS) - 1
_CARRIED = DIGITS * LANES  # The place of the vector after the digits.
_AHEAD = 4  # In columns.
_MORE_LINES = 4


class Counter(Struct):
    """The subsets of one pass."""

    lacking: Bytes  # By member: a vector with a bit for each subset that lacks it.
    best: Ints  # By subset: the best score so far.
    start: Bytes  # The digits from which each guess's sums start.
    sums: Bytes


@step
def make_counter(counter: Counter, data: GameData, arena: Arena) -> None:
    counter.lacking, counter.best = new_bytes(arena, (FIRST_MEMBER + data.answers) * LANES), new_ints(arena, SUBSETS)
    counter.start, counter.sums = new_bytes(arena, (DIGITS + 1) * LANES), new_bytes(arena, (DIGITS + 1) * LANES)


@step
def raise_scores(worker: Worker, columns: int) -> None:
    """Raise each of `counter.best` to the best score in its subset."""
    layout, counter = worker.sieve.layout, worker.sieve.counter
    start, sums, score = counter.start, counter.sums, HIGHEST_SCORE
    for subset in range(SUBSETS):
        _write(start, subset, counter.best[subset] + 1)
    for place in range(columns):
        column = layout.order[place] & 0xFFFFFFFF
        while score > layout.scores[column]:
            score -= 1
            _add_one(start)
            if _is_full(load(start, _CARRIED)):
                return
        worker.work += 40
        later = layout.order[min(place + _AHEAD, columns - 1)] & 0xFFFFFFFF
        first, end = layout.chunks_of[column], layout.chunks_of[column + 1]
        if not _misses_enough(counter, layout.lists, first, end, layout.chunks_of[later + 1]):
            short = ALL_LANES & ~equal(load(sums, _CARRIED), 255)
            while short:
                lane = lowest_bit(short)
                short = without_lowest(short)
                bits = 255 & ~sums[_CARRIED + lane]
                while bits:
                    subset = 8 * lane + lowest_bit(bits)
                    bits = without_lowest(bits)
                    counter.best[subset] += HIGHEST_SCORE + 1 - _read(sums, subset)
                    _write(start, subset, counter.best[subset] + HIGHEST_SCORE + 1 - score)


@small_step
def _misses_enough(counter: Counter, lists: Shorts, first: int, end: int, later_end: int) -> bool:
    """Whether every subset misses enough of these chunks' groups. If not, the sums are left in `counter.sums`.

    The lists outgrow the caches. So a later column's are fetched as far as this one's are read, and a little more.
    """
    lacking, start = counter.lacking, counter.start
    d0, d1, d2, d3 = load(start, 0), load(start, LANES), load(start, 2 * LANES), load(start, 3 * LANES)
    d4, d5, d6, d7 = load(start, 4 * LANES), load(start, 5 * LANES), load(start, 6 * LANES), load(start, 7 * LANES)
    carried = load(start, _CARRIED)
    for line in range(_MORE_LINES):
        prefetch(lists, later_end - 1 - line * LINE)
    ahead = later_end - end - _MORE_LINES * LINE
    while end > first:
        length, alone = lists[end - 1] >> 1, lists[end - 1] & 1
        end -= CHUNK * length + 1
        a, b, c, d, e, f, g, h = _missed(lacking, at(lists, end), length, at(lists, end + ahead))
        if alone:
            a = both(both(both(a, b), both(c, d)), both(both(e, f), both(g, h)))
            b = c = d = e = f = g = h = filled(lacking, 0)
        two, d0 = _add_three(d0, a, b)
        other_two, d0 = _add_three(d0, c, d)
        four, d1 = _add_three(d1, two, other_two)
        two, d0 = _add_three(d0, e, f)
        other_two, d0 = _add_three(d0, g, h)
        other_four, d1 = _add_three(d1, two, other_two)
        carry, d2 = _add_three(d2, four, other_four)
        carry, d3 = _add_two(d3, carry)
        carry, d4 = _add_two(d4, carry)
        carry, d5 = _add_two(d5, carry)
        carry, d6 = _add_two(d6, carry)
        carry, d7 = _add_two(d7, carry)
        carried = either(carried, carry)
        if _is_full(carried):
            return True
    for digit, vector in enumerate((d0, d1, d2, d3, d4, d5, d6, d7, carried)):
        store(counter.sums, digit * LANES, vector)
    return False


@small_step
def _missed(lacking: Bytes, runs: Shorts, length: int, wanted_later: Shorts) -> tuple[Any, ...]:
    """For each run of a chunk, the subsets that hold none of its members."""
    a = b = c = d = e = f = g = h = filled(lacking, 255)
    left = length
    while left:
        a, b = both(a, _lacks(lacking, runs[0])), both(b, _lacks(lacking, runs[length]))
        c, d = both(c, _lacks(lacking, runs[2 * length])), both(d, _lacks(lacking, runs[3 * length]))
        e, f = both(e, _lacks(lacking, runs[4 * length])), both(f, _lacks(lacking, runs[5 * length]))
        g, h = both(g, _lacks(lacking, runs[6 * length])), both(h, _lacks(lacking, runs[7 * length]))
        runs, left = at(runs, 1), left - 1
        prefetch(wanted_later, CHUNK * left)
    return a, b, c, d, e, f, g, h


@small_step
def _lacks(lacking: Bytes, entry: int) -> Any:
    return load(lacking, entry * (LANES // SCALE))


@small_step
def _add_two(first: Any, second: Any) -> tuple[Any, Any]:
    """The carries and the sums."""
    return both(first, second), differ(first, second)


@small_step
def _add_three(first: Any, second: Any, third: Any) -> tuple[Any, Any]:
    odd = differ(second, third)
    return either(both(second, third), both(odd, first)), differ(odd, first)


@small_step
def _is_full(vector: Any) -> bool:
    return bool(equal(vector, 255) == ALL_LANES)


@step
def _add_one(digits: Bytes) -> None:
    carry = filled(digits, 255)
    for place in range(0, _CARRIED, LANES):
        carry, digit = _add_two(load(digits, place), carry)
        store(digits, place, digit)
    store(digits, _CARRIED, either(load(digits, _CARRIED), carry))


@step
def _read(digits: Bytes, subset: int) -> int:
    number = 0
    for digit in range(DIGITS):
        number += (digits[digit * LANES + (subset >> 3)] >> (subset & 7) & 1) << digit
    return number


@step
def _write(digits: Bytes, subset: int, number: int) -> None:
    for digit in range(DIGITS + 1):
        place = digit * LANES + (subset >> 3)
        digits[place] = digits[place] & ~(1 << (subset & 7)) | (number >> digit & 1) << (subset & 7)
