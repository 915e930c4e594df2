"""The best score that any guess makes in each of many subsets, eight to a lane.

Each member has a vector with a bit for each subset that lacks it. ANDing those of a group says which subsets miss
the group, and a guess scores its number of groups less those missed. Small groups are the likeliest to be missed and
the cheapest to read, so they go first, and the guess is left as soon as it has missed too many to beat the best
score of any subset. Most members are in large groups, and are seldom read.

The misses are added in eight vectors, one for each binary digit. They start at 256 less the misses that are needed,
so a subset has had enough when its sum carries out of the last digit.
"""

from typing import Any

from optimal.engine.data.state import Sieve, Worker
from optimal.engine.prune.lots import LINE, LOT, SCALE
from optimal.engine.runtime.jit import small_step, step
from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.pointers import at, lowest_bit, prefetch, without_lowest
from optimal.engine.runtime.simd import ALL_LANES, both, differ, either, equal, filled, load, store
from optimal.engine.runtime.structs import Bytes, Shorts

SUBSETS = 8 * LANES
DIGITS = 8
HIGHEST_SCORE = (1 << DIGITS) - 1
_CARRIED = DIGITS * LANES  # The place of the vector after the digits.
_AHEAD = 4  # In columns.
_MORE_LINES = 4


@step
def raise_scores(worker: Worker, columns: int) -> None:
    """Raise each of `sieve.best` to the best score in its subset. `sieve.order` has the columns, best score first."""
    sieve = worker.sieve
    start, sums, score = sieve.start, sieve.sums, HIGHEST_SCORE
    for subset in range(SUBSETS):
        _write(start, subset, sieve.best[subset] + 1)
    for place in range(columns):
        column = sieve.order[place] & 0xFFFFFFFF
        while score > sieve.scores[column]:
            score -= 1
            _add_one(start)
            if _is_full(load(start, _CARRIED)):
                return
        worker.work += 40
        later = sieve.order[min(place + _AHEAD, columns - 1)] & 0xFFFFFFFF
        if not _misses_enough(sieve, sieve.lots_of[column], sieve.lots_of[column + 1], sieve.lots_of[later + 1]):
            short = ALL_LANES & ~equal(load(sums, _CARRIED), 255)
            while short:
                lane = lowest_bit(short)
                short = without_lowest(short)
                bits = 255 & ~sums[_CARRIED + lane]
                while bits:
                    subset = 8 * lane + lowest_bit(bits)
                    bits = without_lowest(bits)
                    sieve.best[subset] += HIGHEST_SCORE + 1 - _read(sums, subset)
                    _write(start, subset, sieve.best[subset] + HIGHEST_SCORE + 1 - score)


@small_step
def _misses_enough(sieve: Sieve, first: int, end: int, later_end: int) -> bool:
    """Whether every subset misses enough of these lots' groups. If not, the sums are left in `sieve.sums`.

    The lists outgrow the caches. So a later column's are fetched as far as this one's are read, and a little more.
    """
    lists, lacking, start = sieve.lists, sieve.lacking, sieve.start
    d0, d1, d2, d3 = load(start, 0), load(start, LANES), load(start, 2 * LANES), load(start, 3 * LANES)
    d4, d5, d6, d7 = load(start, 4 * LANES), load(start, 5 * LANES), load(start, 6 * LANES), load(start, 7 * LANES)
    carried = load(start, _CARRIED)
    for line in range(_MORE_LINES):
        prefetch(lists, later_end - 1 - line * LINE)
    ahead = later_end - end - _MORE_LINES * LINE
    while end > first:
        length, alone = lists[end - 1] >> 1, lists[end - 1] & 1
        end -= LOT * length + 1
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
        store(sieve.sums, digit * LANES, vector)
    return False


@small_step
def _missed(lacking: Bytes, runs: Shorts, length: int, wanted_later: Shorts) -> tuple[Any, ...]:
    """For each run of a lot, the subsets that hold none of its members."""
    a = b = c = d = e = f = g = h = filled(lacking, 255)
    left = length
    while left:
        a, b = both(a, _lacks(lacking, runs[0])), both(b, _lacks(lacking, runs[length]))
        c, d = both(c, _lacks(lacking, runs[2 * length])), both(d, _lacks(lacking, runs[3 * length]))
        e, f = both(e, _lacks(lacking, runs[4 * length])), both(f, _lacks(lacking, runs[5 * length]))
        g, h = both(g, _lacks(lacking, runs[6 * length])), both(h, _lacks(lacking, runs[7 * length]))
        runs, left = at(runs, 1), left - 1
        prefetch(wanted_later, LOT * left)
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
