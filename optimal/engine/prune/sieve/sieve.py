"""The sieve: step 3 for all of a set's guesses together.

Refuting a guess takes a scan of some of its groups, and all those groups are subsets of one set. So they are counted
hundreds at a time (`counting.py`), in rounds: each guess asks for as many of its largest groups as should refute it.
The bound is the scan's own. With equal weights w, a group of m costs at least (3m - score) w, where the *score* is the
most that any guess makes of it: its number of groups, and 1 more if it is a member. No guess scores more in a group
than in the whole set. Under clues a group may have fewer legal guesses than the set, which can only lower its score.
"""

from __future__ import annotations

import math

from optimal.engine import tuning
from optimal.engine.data import memo
from optimal.engine.data.positions import is_alive
from optimal.engine.data.state import LOOSE, SCANNED, Frame, Worker
from optimal.engine.objective import NO_TREE
from optimal.engine.prune.sieve.counting import HIGHEST_SCORE, SUBSETS, Counter, raise_scores
from optimal.engine.prune.sieve.layout import EVERYBODY, FIRST_MEMBER, LINE, MOST_MEMBERS, SCALE, Layout, lay_out
from optimal.engine.runtime.jit import small_step, step
from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.pointers import at, poll, prefetch
from optimal.engine.runtime.simd import filled, store
from optimal.engine.runtime.structs import Ints, Longs, Struct

_AHEAD = 6  # How many requests ahead the memory is fetched.
_LOW = (1 << 32) - 1


class Sieve(Struct):
    """One thread's sieve. Costs are in units of the one weight."""

    layout: Layout
    counter: Counter
    goal: int  # The bound that refutes a guess.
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

    # The subsets of this pass.
    subsets: int
    keys: Longs
    subset_size: Ints
    recent: Ints  # By the low bits of a key: a subset that may have it.
    floors: Ints  # No lower score is of any use.


@step
def uses_sieve(worker: Worker, node: Frame, cutoff: int) -> bool:
    """For a node that has just been compacted: whether enough guesses are waiting to repay the sieve."""
    if worker.beam or cutoff >= NO_TREE // 2 or node.size < tuning.SIEVE_FROM * worker.switches.sieve:
        return False
    table, waiting = node.inner, 0
    for column in range(table.width):
        bound = 3 * node.weight - (table.caps[column] + 1) * node.weights[node.members[0]]
        waiting += is_alive(node, table.sources[column]) and bound < cutoff
    return bool(waiting >= tuning.SIEVE_GUESSES * worker.switches.sieve)


@step
def open_sieve(worker: Worker, node: Frame) -> bool:
    """Get ready to sift a node that has been compacted, or say that the sieve cannot take it."""
    sieve, table, weights, members = worker.sieve, node.inner, node.weights, node.members
    if node.turn_cost == 0 or node.depth < 4 or weights[members[0]] > weights[members[node.size - 1]]:
        return False
    if node.size > MOST_MEMBERS or table.width * node.size > sieve.layout.capacity:
        return False
    for column in range(table.width):
        if table.caps[column] >= HIGHEST_SCORE - 1:
            return False
    # A subset takes time by the size of the set, and a scan by that of the group, so small groups are left to scans.
    smallest = tuning.SIEVE_GROUP + node.size // tuning.SIEVE_GROUP_SHARE
    if not lay_out(worker, node, max(3, smallest * worker.switches.sieve)):
        return False
    for column in range(table.width):
        sieve.layout.order[column] = HIGHEST_SCORE - sieve.layout.scores[column] << 32 | column
    _sort(worker, sieve.layout.order, table.width)
    sieve.top = sieve.layout.scores[sieve.layout.order[0] & _LOW]
    return True


@step
def sift(worker: Worker, node: Frame, cutoff: int) -> None:
    """Raise the bound of each living guess towards `cutoff`. They are left in `sieve.bounds`."""
    sieve, table = worker.sieve, node.inner
    sieve.goal = -(-cutoff // node.weights[node.members[0]])
    for column in range(table.width):
        sieve.bounds[column], sieve.asked[column] = NO_TREE, sieve.layout.groups_of[column]
        # A guess with one group tells nothing. Leaving it out of a tree saves a turn and lifts no other limit.
        if is_alive(node, table.sources[column]) and sieve.layout.scores[column] > 1:
            sieve.bounds[column] = 3 * node.size - sieve.layout.scores[column]
            for group in range(sieve.layout.groups_of[column], sieve.layout.groups_of[column + 1]):
                sieve.bounds[column] += _sure_gain(sieve, sieve.layout.group_size[group])
    while not poll(worker.stop):
        count = _ask(worker, node)
        if count <= tuning.SIEVE_ROUND * SUBSETS * worker.switches.sieve:
            break
        _sort(worker, sieve.requests, count)
        _list_keys(worker, node, count)
        start = 0
        while start < count and not poll(worker.stop):
            end = _gather(worker, node, start, count)
            if sieve.subsets:
                raise_scores(worker, table.width)
                _settle(worker, node, start, end)
            start = end


@step
def queue_sifted(worker: Worker, node: Frame) -> None:
    """Make the guesses that the sieve has left the node's candidates, lowest bound first."""
    sieve, table, weight, count = worker.sieve, node.inner, node.weights[node.members[0]], 0
    for column in range(table.width):
        bound = sieve.bounds[column]
        if bound < sieve.goal:
            sieve.requests[count] = min(bound - 2 * node.size + 1, 0xFFFF) << 32 | column
            count += 1
        elif bound < NO_TREE:
            node.queue.untried = min(node.queue.untried, bound * weight)
    _sort(worker, sieve.requests, count)
    for index in range(count):
        column = sieve.requests[index] & _LOW
        node.queue.columns[index], node.queue.bounds[index] = table.sources[column], sieve.bounds[column] * weight
    node.queue.sifted, node.queue.next, node.queue.end = 1, 0, count


@step
def _sure_gain(sieve: Sieve, size: int) -> int:
    """What a group must cost beyond the 2m - 1 that any does."""
    return max(0, size + 1 - sieve.top)


@step
def _ask(worker: Worker, node: Frame) -> int:
    """List the groups that this round counts, to be sorted largest first. Returns their number."""
    sieve, count = worker.sieve, 0
    for column in range(node.inner.width):
        hope, group = sieve.bounds[column], sieve.asked[column]
        while hope < sieve.goal and group < sieve.layout.groups_of[column + 1] and count < sieve.most_requests:
            size = sieve.layout.group_size[group]
            sieve.requests[count] = node.size - size << 32 | count
            sieve.columns[count], sieve.groups[count] = column, group
            likely = min(2 * size // 3, int(tuning.LIKELY_SCORE * math.sqrt(size)), 2 * sieve.top // 3)
            hope += size + 1 - likely - _sure_gain(sieve, size)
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
    sieve, keys, members = worker.sieve, worker.data.answer_keys, node.members
    for place in range(count):
        _fetch_group(sieve, min(place + _AHEAD, count - 1))
        group, key_a, key_b = sieve.groups[sieve.requests[place] & _LOW], node.clue_key_a, node.clue_key_b
        listed = at(sieve.layout.lists, sieve.layout.group_start[group])
        for index in range(sieve.layout.group_size[group]):
            answer = members[listed[index] // SCALE - FIRST_MEMBER]
            key_a ^= keys[2 * answer]
            key_b ^= keys[2 * answer + 1]
        sieve.request_keys[2 * place], sieve.request_keys[2 * place + 1] = key_a, key_b


@small_step
def _fetch_group(sieve: Sieve, place: int) -> None:
    group = sieve.groups[sieve.requests[place] & _LOW]
    for line in range(0, sieve.layout.group_size[group] + LINE, LINE):
        prefetch(sieve.layout.lists, sieve.layout.group_start[group] + line)


@step
def _gather(worker: Worker, node: Frame, start: int, count: int) -> int:
    """Give a subset to each request from `start` on that needs one, until all are taken. Returns where it stopped."""
    sieve, child, members, lacking = worker.sieve, node.child, node.members, worker.sieve.counter.lacking
    for index in range(FIRST_MEMBER + node.size):
        store(lacking, index * LANES, filled(lacking, 0 if index == EVERYBODY else 255))
    for subset in range(SUBSETS):
        sieve.counter.best[subset] = HIGHEST_SCORE
    child.depth, child.best, sieve.subsets = node.depth - 1, 0, 0
    child.turn_cost, child.miss_cost = node.turn_cost, node.miss_cost
    for place in range(start, count):
        if sieve.subsets == SUBSETS:
            return place
        later = min(place + _AHEAD, count - 1)
        _fetch_group(sieve, later)
        memo.fetch(worker, sieve.request_keys[2 * later])
        request = sieve.requests[place] & _LOW
        column, group = sieve.columns[request], sieve.groups[request]
        sieve.subset_of[request] = -1
        if sieve.bounds[column] >= sieve.goal:
            continue
        listed, size = at(sieve.layout.lists, sieve.layout.group_start[group]), sieve.layout.group_size[group]
        key_a, key_b = sieve.request_keys[2 * place], sieve.request_keys[2 * place + 1]
        worker.work += size + 100
        # With this score or less, the group refutes the guess.
        enough = max(0, size + 1 - _sure_gain(sieve, size) - (sieve.goal - sieve.bounds[column]))
        slot = key_a & (4 * SUBSETS - 1)
        subset = sieve.recent[slot]
        if subset >= sieve.subsets or sieve.keys[2 * subset] != key_a or sieve.keys[2 * subset + 1] != key_b:
            child.key_a, child.key_b, child.known = key_a, key_b, LOOSE
            cost = memo.look_up(worker, child, 0)
            if cost == NO_TREE:
                sieve.bounds[column] = NO_TREE
                continue
            cost //= node.weights[members[0]]
            if child.known != LOOSE or cost >= 3 * size - enough:
                _raise(sieve, column, size, cost)
                continue
            subset = sieve.recent[slot] = sieve.subsets
            sieve.keys[2 * subset], sieve.keys[2 * subset + 1], sieve.subset_size[subset] = key_a, key_b, size
            sieve.subsets += 1
            for index in range(size):
                lacking[listed[index] * (LANES // SCALE) + (subset >> 3)] ^= 1 << (subset & 7)
        sieve.subset_of[request] = subset
        sieve.floors[subset] = sieve.counter.best[subset] = min(sieve.counter.best[subset], enough)
    return count


@step
def _raise(sieve: Sieve, column: int, size: int, cost: int) -> None:
    gain = max(0, cost - (2 * size - 1) - _sure_gain(sieve, size))
    sieve.bounds[column] = min(NO_TREE, sieve.bounds[column] + gain)


@step
def _settle(worker: Worker, node: Frame, start: int, end: int) -> None:
    """Tell the memo, and the guesses that asked, what the subsets cost."""
    sieve, child = worker.sieve, node.child
    for subset in range(sieve.subsets):
        memo.fetch(worker, sieve.keys[2 * min(subset + _AHEAD, SUBSETS - 1)])
        child.key_a, child.key_b = sieve.keys[2 * subset], sieve.keys[2 * subset + 1]
        child.size = sieve.subset_size[subset]
        child.known = SCANNED if sieve.counter.best[subset] > sieve.floors[subset] else LOOSE
        memo.record(worker, child, (3 * child.size - sieve.counter.best[subset]) * node.weights[node.members[0]])
    for place in range(start, end):
        request = sieve.requests[place] & _LOW
        subset = sieve.subset_of[request]
        if subset >= 0:
            size = sieve.subset_size[subset]
            _raise(sieve, sieve.columns[request], size, 3 * size - sieve.counter.best[subset])
