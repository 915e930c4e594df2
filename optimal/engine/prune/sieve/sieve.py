"""The sieve: step 3 for all of a set's guesses together.

Refuting a guess takes a scan of some of its groups, and all those groups are subsets of one set. So they are counted
hundreds at a time (`counting.py`), in rounds: each guess asks for as many of its largest groups as should refute it.
A group's *score* is the most that any guess makes of it: its number of groups, and for a total 1 more if it is a
member. At least the members beyond that many spill. With equal weights, that is the very bound of a scan.

Where weights differ, the heaviest of a group's members are counted by themselves too, in *tiers*: a third of them, and
two thirds. No guess spares more of a tier's members from the spill than that tier's score.

No guess scores more in a group than in the whole set. Under clues a group may have fewer legal guesses than the set,
which can only lower its score.
"""

from __future__ import annotations

import math

from optimal.engine import tuning
from optimal.engine.data import memo
from optimal.engine.data.costs import charge, guess_bound, trivial_bound
from optimal.engine.data.positions import is_alive
from optimal.engine.data.state import LOOSE, ROUGH, SCANNED, Frame, GameData, Worker
from optimal.engine.objective import NO_TREE
from optimal.engine.prune.heavy import has_mild_weights
from optimal.engine.prune.sieve.counting import HIGHEST_SCORE, SUBSETS, Counter, make_counter, raise_scores
from optimal.engine.prune.sieve.layout import (
    ABREAST,
    EVERYBODY,
    FIRST_MEMBER,
    LINE,
    MOST_MEMBERS,
    SCALE,
    Layout,
    answer_at,
    lay_out,
    make_layout,
    weigh_heads,
)
from optimal.engine.runtime.arena import Arena, new, new_ints, new_longs
from optimal.engine.runtime.jit import small_step, step
from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.pointers import at, poll, prefetch
from optimal.engine.runtime.simd import filled, store
from optimal.engine.runtime.structs import Ints, Longs, Struct

_AHEAD = 6  # How many requests ahead the memory is fetched.
_LOW = (1 << 32) - 1


class Sieve(Struct):
    """One thread's sieve."""

    layout: Layout
    counter: Counter
    cutoff: int
    unit: int  # The weight of every member, or 0 if they differ.
    tiers: int  # The counter's subsets for each group. The last is the whole group.
    top: int  # No guess scores more than this.

    # The guesses, by column of the compacted table.
    bounds: Longs
    asked: Ints  # Where the groups start that it has not asked for.

    # The groups that are asked for in this round.
    requests: Longs  # In the order of counting. The lower half is a number for `columns`, `groups` and `subset_of`.
    request_keys: Longs  # Two words for each, in the same order.
    spare: Longs
    most_requests: int
    columns: Ints
    groups: Ints
    subset_of: Ints

    # The different groups of this pass.
    subsets: int
    keys: Longs
    subset_group: Ints  # One of the groups that it stands for.
    recent: Ints  # By the low bits of a key: a subset that may have it.
    floors: Ints  # No lower score is of any use.


@step
def make_sieve(sieve: Sieve, data: GameData, arena: Arena, size: int) -> None:
    columns = data.stride + ABREAST
    requests = sieve.most_requests = 4 * columns
    sieve.asked, sieve.bounds = new_ints(arena, columns), new_longs(arena, columns)
    sieve.columns, sieve.groups = new_ints(arena, requests), new_ints(arena, requests)
    sieve.requests, sieve.spare = new_longs(arena, requests), new_longs(arena, requests)
    sieve.subset_of, sieve.request_keys = new_ints(arena, requests), new_longs(arena, 2 * requests)
    sieve.subset_group, sieve.floors = new_ints(arena, SUBSETS), new_ints(arena, SUBSETS)
    sieve.recent, sieve.keys = new_ints(arena, 4 * SUBSETS), new_longs(arena, 2 * SUBSETS)
    sieve.counter, sieve.layout = new(arena, sieve.counter, 1), new(arena, sieve.layout, 1)
    make_counter(sieve.counter, data, arena)
    make_layout(sieve.layout, data, arena, size)


@step
def uses_sieve(worker: Worker, node: Frame, cutoff: int) -> bool:
    """For a node that has just been compacted: whether enough guesses are waiting to repay the sieve."""
    if worker.beam or cutoff >= NO_TREE // 2 or node.size < tuning.SIEVE_FROM * worker.switches.sieve:
        return False
    table, waiting = node.inner, 0
    for column in range(table.width):
        bound = guess_bound(node, node.weights[node.members[0]], node.tail[min(table.caps[column], node.size)])
        waiting += is_alive(node, table.sources[column]) and bound < cutoff
    return bool(waiting >= tuning.SIEVE_GUESSES * worker.switches.sieve)


@step
def open_sieve(worker: Worker, node: Frame) -> bool:
    """Get ready to sift a node that has been compacted, or say that the sieve cannot take it."""
    sieve, layout, table = worker.sieve, worker.sieve.layout, node.inner
    if charge(node, 4, 1) != 1 or not has_mild_weights(node):
        return False
    if node.size > MOST_MEMBERS or table.width * node.size > layout.capacity:
        return False
    for column in range(table.width):
        if table.caps[column] >= HIGHEST_SCORE - 1:
            return False
    heaviest = node.weights[node.members[0]]
    sieve.unit, sieve.tiers = (heaviest, 1) if node.weight == node.size * heaviest else (0, tuning.SIEVE_TIERS)
    # A subset takes time by the size of the set, and a scan by that of the group, so small groups are left to scans.
    smallest = tuning.SIEVE_GROUP + node.size // tuning.SIEVE_GROUP_SHARE
    if not lay_out(worker, node, max(3, smallest * worker.switches.sieve)):
        return False
    for column in range(table.width):
        layout.order[column] = HIGHEST_SCORE - layout.scores[column] << 32 | column
    _sort(worker, layout.order, table.width)
    sieve.top = layout.scores[layout.order[0] & _LOW]
    return True


@step
def sift(worker: Worker, node: Frame, cutoff: int) -> None:
    """Raise the bound of each living guess towards `cutoff`. They are left in `sieve.bounds`."""
    sieve, layout, table = worker.sieve, worker.sieve.layout, node.inner
    sieve.cutoff = cutoff
    for column in range(table.width):
        sieve.bounds[column], sieve.asked[column] = NO_TREE, layout.groups_of[column]
        # A guess with one group tells nothing. Leaving it out of a tree saves a turn and lifts no other limit.
        if is_alive(node, table.sources[column]) and layout.scores[column] > 1:
            heads = sieve.unit * layout.scores[column] if sieve.unit else weigh_heads(node, layout, column)
            sieve.bounds[column] = node.turn_cost * (3 * node.weight - heads)
            for group in range(layout.groups_of[column], layout.groups_of[column + 1]):
                sieve.bounds[column] += _gain(sieve, node, group, sieve.top)
    while not poll(worker.stop):
        count = _ask(sieve, node)
        if count <= tuning.SIEVE_ROUND * SUBSETS * worker.switches.sieve:
            break
        _sort(worker, sieve.requests, count)
        _list_keys(worker, node, count)
        start = 0
        while start < count and not poll(worker.stop):
            end = _gather(worker, node, start, count)
            if sieve.subsets:
                raise_scores(worker, table.width)
                _report(worker, node, start, end)
            start = end


@step
def queue_sifted(worker: Worker, node: Frame) -> None:
    """Make the guesses that the sieve has left the node's candidates, lowest bound first."""
    sieve, queue, count = worker.sieve, node.queue, 0
    least, mean = trivial_bound(node), node.weight // node.size
    for column in range(node.inner.width):
        if sieve.bounds[column] < sieve.cutoff:
            sieve.requests[count] = min((sieve.bounds[column] - least) // mean, 0xFFFF) << 32 | column
            count += 1
        else:
            queue.untried = min(queue.untried, sieve.bounds[column])
    _sort(worker, sieve.requests, count)
    for index in range(count):
        column = sieve.requests[index] & _LOW
        queue.columns[index], queue.bounds[index] = node.inner.sources[column], sieve.bounds[column]
    queue.sifted, queue.next, queue.end = 1, 0, count


@small_step
def _tail(sieve: Sieve, node: Frame, group: int, heaviest: int) -> int:
    """The weight of all but that many of a group's heaviest members."""
    start, size, weight = sieve.layout.group_start[group], sieve.layout.group_size[group], 0
    if sieve.unit:
        return int(max(0, size - heaviest) * sieve.unit)
    for place in range(start + heaviest, start + size):
        weight += node.weights[answer_at(node, sieve.layout, place)]
    return weight


@step
def _gain(sieve: Sieve, node: Frame, group: int, score: int) -> int:
    """What a group with this score must cost beyond its trivial bound. That bound has its heaviest member as the guess,
    and a guess from outside saves less by one more group."""
    return _tail(sieve, node, group, max(0, score - node.turn_cost))


@step
def _trivial(sieve: Sieve, node: Frame, group: int) -> int:
    heaviest = node.weights[answer_at(node, sieve.layout, sieve.layout.group_start[group])]
    return int(node.turn_cost * (2 * _tail(sieve, node, group, 0) - heaviest))


@step
def _ask(sieve: Sieve, node: Frame) -> int:
    """List the groups that this round counts, to be sorted largest first. Returns their number."""
    layout, count = sieve.layout, 0
    for column in range(node.inner.width):
        hope, group = sieve.bounds[column], sieve.asked[column]
        while hope < sieve.cutoff and group < layout.groups_of[column + 1] and count < sieve.most_requests:
            size = layout.group_size[group]
            sieve.requests[count] = node.size - size << 32 | count
            sieve.columns[count], sieve.groups[count] = column, group
            likely = min(2 * size // 3, int(tuning.LIKELY_SCORE * math.sqrt(size)), 2 * sieve.top // 3)
            hope += _gain(sieve, node, group, likely) - _gain(sieve, node, group, sieve.top)
            group, count = group + 1, count + 1
        sieve.asked[column] = group
    return count


@step
def _sort(worker: Worker, entries: Longs, count: int) -> None:
    """By the 16 bits above the lower half of each, a byte at a time."""
    spare, starts = worker.sieve.spare, worker.tally
    for shift in range(32, 48, 8):
        for index in range(count):
            starts[entries[index] >> shift & 255] += 1
        total = 0
        for digit in range(256):
            starts[digit], total = total, total + starts[digit]
        for index in range(count):
            digit = entries[index] >> shift & 255
            spare[starts[digit]] = entries[index]
            starts[digit] += 1
        for digit in range(256):
            starts[digit] = 0
        entries, spare = spare, entries


@step
def _list_keys(worker: Worker, node: Frame, count: int) -> None:
    sieve, layout, keys = worker.sieve, worker.sieve.layout, worker.data.answer_keys
    for place in range(count):
        _fetch_group(sieve, min(place + _AHEAD, count - 1))
        group, key_a, key_b = sieve.groups[sieve.requests[place] & _LOW], node.clue_key_a, node.clue_key_b
        for index in range(layout.group_size[group]):
            answer = answer_at(node, layout, layout.group_start[group] + index)
            key_a ^= keys[2 * answer]
            key_b ^= keys[2 * answer + 1]
        sieve.request_keys[2 * place], sieve.request_keys[2 * place + 1] = key_a, key_b


@small_step
def _fetch_group(sieve: Sieve, place: int) -> None:
    layout, group = sieve.layout, sieve.groups[sieve.requests[place] & _LOW]
    for line in range(0, layout.group_size[group] + LINE, LINE):
        prefetch(layout.lists, layout.group_start[group] + line)


@step
def _gather(worker: Worker, node: Frame, start: int, count: int) -> int:
    """Give a subset to each request from `start` on that needs one, until all are taken. Returns where it stopped."""
    sieve, layout, child = worker.sieve, worker.sieve.layout, node.child
    lacking, best, lightest = sieve.counter.lacking, sieve.counter.best, node.weights[node.members[node.size - 1]]
    for index in range(FIRST_MEMBER + node.size):
        store(lacking, index * LANES, filled(lacking, 0 if index == EVERYBODY else 255))
    for subset in range(SUBSETS):
        best[subset] = HIGHEST_SCORE
    child.depth, child.best, sieve.subsets = node.depth - 1, 0, 0
    child.turn_cost, child.miss_cost = node.turn_cost, node.miss_cost
    for place in range(start, count):
        if (sieve.subsets + 1) * sieve.tiers > SUBSETS:
            return place
        later = min(place + _AHEAD, count - 1)
        _fetch_group(sieve, later)
        memo.fetch(worker, sieve.request_keys[2 * later])
        request = sieve.requests[place] & _LOW
        column, group = sieve.columns[request], sieve.groups[request]
        sieve.subset_of[request] = -1
        if sieve.bounds[column] >= sieve.cutoff:
            continue
        listed, size = at(layout.lists, layout.group_start[group]), layout.group_size[group]
        key_a, key_b = sieve.request_keys[2 * place], sieve.request_keys[2 * place + 1]
        worker.work += size + 100
        needed = sieve.cutoff - sieve.bounds[column] + _gain(sieve, node, group, sieve.top)
        slot = key_a & (4 * SUBSETS - 1)
        subset = sieve.recent[slot]
        if subset >= sieve.subsets or sieve.keys[2 * subset] != key_a or sieve.keys[2 * subset + 1] != key_b:
            child.key_a, child.key_b, child.known = key_a, key_b, LOOSE
            cost = memo.look_up(worker, child, 0)
            gain = cost if cost in (0, NO_TREE) else cost - _trivial(sieve, node, group)
            if child.known != LOOSE or gain >= needed:
                _raise(sieve, node, request, gain)
                continue
            subset = sieve.recent[slot] = sieve.subsets
            sieve.keys[2 * subset], sieve.keys[2 * subset + 1], sieve.subset_group[subset] = key_a, key_b, group
            sieve.subsets += 1
            for tier in range(sieve.tiers):
                bit = subset * sieve.tiers + tier
                best[bit] = 0 if tier < sieve.tiers - 1 else HIGHEST_SCORE
                for index in range(size * (tier + 1) // sieve.tiers):
                    lacking[listed[index] * (LANES // SCALE) + (bit >> 3)] ^= 1 << (bit & 7)
        sieve.subset_of[request], whole = subset, (subset + 1) * sieve.tiers - 1
        enough = size + node.turn_cost + -needed // lightest  # With this score or less, the group refutes the guess.
        sieve.floors[subset] = best[whole] = min(best[whole], max(0, enough))
    return count


@step
def _raise(sieve: Sieve, node: Frame, request: int, gain: int) -> None:
    """A guess's bound has the gain of the top score already."""
    column, sure = sieve.columns[request], _gain(sieve, node, sieve.groups[request], sieve.top)
    sieve.bounds[column] = NO_TREE if gain == NO_TREE else min(NO_TREE, sieve.bounds[column] + max(0, gain - sure))


@step
def _counted_gain(sieve: Sieve, node: Frame, subset: int) -> int:
    """At best the spill is escaped by the heaviest members that each tier's score has room for."""
    group, scores = sieve.subset_group[subset], at(sieve.counter.best, subset * sieve.tiers)
    if sieve.unit:
        return _gain(sieve, node, group, scores[0])
    start, size, heads, spill = sieve.layout.group_start[group], sieve.layout.group_size[group], 0, 0
    for tier in range(sieve.tiers):
        most = min(scores[tier], scores[sieve.tiers - 1] - node.turn_cost)
        for place in range(start + size * tier // sieve.tiers, start + size * (tier + 1) // sieve.tiers):
            if heads < most:
                heads += 1
            else:
                spill += node.weights[answer_at(node, sieve.layout, place)]
    return spill


@step
def _report(worker: Worker, node: Frame, start: int, end: int) -> None:
    """Tell the memo, and the guesses that asked, what the subsets cost."""
    sieve, child, best = worker.sieve, node.child, worker.sieve.counter.best
    for subset in range(sieve.subsets):
        memo.fetch(worker, sieve.keys[2 * min(subset + _AHEAD, SUBSETS - 1)])
        group = sieve.subset_group[subset]
        child.key_a, child.key_b = sieve.keys[2 * subset], sieve.keys[2 * subset + 1]
        child.size = sieve.layout.group_size[group]
        complete = best[(subset + 1) * sieve.tiers - 1] > sieve.floors[subset]
        child.known = (SCANNED if sieve.unit else ROUGH) if complete else LOOSE
        memo.record(worker, child, _trivial(sieve, node, group) + _counted_gain(sieve, node, subset))
    for place in range(start, end):
        request = sieve.requests[place] & _LOW
        if sieve.subset_of[request] >= 0:
            _raise(sieve, node, request, _counted_gain(sieve, node, sieve.subset_of[request]))
