"""The search for the fewest misses: the least weight of answers that the turns left do not win.

It is `search.py` with another sum. A guess misses what its groups miss with a turn fewer, and the last guess wins
only the heaviest answer, so with two turns left a guess misses just its spill. A tree for a set serves each of its
subsets, so a subset's misses are a bound for the set's.
"""

from optimal.engine.data.memo import fetch, recall, remember
from optimal.engine.data.positions import enter, enter_subset, has_fact, set_members, split
from optimal.engine.data.state import EXACT, LOOSE, SCANNED, Frame, Worker
from optimal.engine.prune.hints import apply_hints
from optimal.engine.prune.narrow import narrow
from optimal.engine.prune.resemblance import strike_alike, suits_resemblance
from optimal.engine.questions import ANY, NO_TREE, STOPPED
from optimal.engine.runtime.jit import CHECKED, inlined, kernel, step
from optimal.engine.runtime.pointers import widen
from optimal.engine.search.bounds import spill_of
from optimal.engine.search.candidates import NONE_LEFT, next_candidate, open_candidates, queue_level, revive
from optimal.engine.search.contract import assert_position, assert_result
from optimal.engine.search.scan import scan
from optimal.engine.search.search import must_stop

_WORTH_RECALLING = 12  # A smaller group seldom misses anything.
_WORTH_SEARCHING = 200  # A smaller group is solved about as soon as its subsets are looked up.


@kernel
def least_loss(worker: Worker, node: Frame, column: int, cutoff: int) -> int:
    """The weight missed with the guess in `column`, or with the best one for ANY. The contract is `search`'s."""
    if must_stop(worker):
        return STOPPED
    if CHECKED:
        assert_position(worker, node)
    cost = _best_guess(worker, node, cutoff) if column == ANY else _one_guess(worker, node, column, cutoff)
    if CHECKED:
        assert_result(worker, node, column, cutoff, cost)
    return cost


@step
def _glance(worker: Worker, node: Frame) -> int:
    """The best bound to be had without a scan. Sets `node.known`, and `node.best` if that is EXACT."""
    heaviest = node.members[0]
    node.known, node.best = EXACT, worker.data.guess_of[heaviest]
    if node.depth <= 1:
        return int(node.weight - node.depth * node.weights[heaviest])
    if node.size <= node.depth:
        return 0
    node.known = LOOSE
    fetch(worker, node.key_a)
    return recall(worker, node, widen(0))


@inlined
def _best_guess(worker: Worker, node: Frame, cutoff: int) -> int:
    lower = _glance(worker, node)
    if node.known == EXACT or lower >= cutoff:
        return lower
    if node.depth == 2:
        least = _least_spill(worker, node, cutoff)
    else:
        revive(node)
        open_candidates(worker, node, widen(NO_TREE))
        least, allowance = NO_TREE, worker.width if worker.width else NO_TREE
        while allowance and least > lower:
            candidate = next_candidate(worker, node, widen(NO_TREE))
            if candidate == NONE_LEFT:
                break
            loss = least_loss(worker, node, candidate, cutoff)
            if loss == STOPPED:
                return STOPPED
            if loss < cutoff:
                cutoff, node.known, node.best = loss, EXACT, node.guess
            if cutoff > lower and suits_resemblance(worker, node):
                strike_alike(worker, node, cutoff)
                loss = min(loss, cutoff)  # All that is known of those that it rules out.
            least = min(least, loss)
            allowance -= 1
    if node.known != EXACT:
        least, node.known = max(lower, least), SCANNED
    remember(worker, node, least)
    return least


@inlined
def _one_guess(worker: Worker, node: Frame, column: int, cutoff: int) -> int:
    if node.depth <= 2:
        return _last_guesses(worker, node, column)
    if worker.work > node.narrow_at:
        narrow(worker, node)
    split(worker, node, column)  # The groups that it does not list are won in the two turns or more that are left.
    total, child = 0, node.child
    for group in range(node.groups):
        if total >= cutoff or node.group_size[group] < _WORTH_RECALLING * worker.switches.subsets:
            break
        enter(worker, node, group)
        node.group_bound[group] = _glance(worker, child)
        node.group_known[group] = child.known
        if child.known != EXACT and child.depth > 2 and child.size > _WORTH_SEARCHING * worker.switches.subsets:
            node.group_bound[group] = max(node.group_bound[group], _recall_subsets(worker, child))
        total += node.group_bound[group]
    for group in range(node.groups):
        if total >= cutoff:
            break
        if node.group_known[group] != EXACT:
            enter(worker, node, group)
            apply_hints(worker, node)
            loss = least_loss(worker, child, widen(ANY), node.group_bound[group] + cutoff - total)
            if loss == STOPPED:
                return STOPPED
            total += max(0, loss - node.group_bound[group])
            node.group_bound[group], node.group_known[group] = max(loss, node.group_bound[group]), child.known
    return total


@step
def _recall_subsets(worker: Worker, node: Frame) -> int:
    """The best bound in the memo for the members that lack some one fact. A guess that tests a letter more, as PHONY
    does beside PHONO, has left just those together."""
    table, part, bound = node.table, node.child, 0
    worker.work += node.size
    for fact in range(worker.data.fact_count):
        size = 0
        for index in range(node.size):
            node.grouped[size] = node.members[index]
            size += 1 - has_fact(table, table.column_of[node.members[index]], fact)
        if 0 < size < node.size:
            enter_subset(worker, node, size)
            part.goal = node.goal
            set_members(worker, part, node.grouped, size)
            bound = max(bound, _glance(worker, part))
    return bound


@step
def _last_guesses(worker: Worker, node: Frame, column: int) -> int:
    node.guess, node.groups = node.table.guesses[column], 0
    if node.depth == 2:
        return spill_of(worker, node, column, widen(NO_TREE))[0]
    loss = node.weight
    for index in range(node.size):
        loss -= node.weights[node.members[index]] * (worker.data.guess_of[node.members[index]] == node.guess)
    return int(loss)


@step
def _least_spill(worker: Worker, node: Frame, cutoff: int) -> int:
    """With two turns left: the least spill. Where weights differ, perhaps only a bound that is at least `cutoff`."""
    size, tail, weights, members = node.size, node.tail, node.weights, node.members
    tail[size] = 0
    for index in range(size - 1, -1, -1):
        tail[index] = tail[index + 1] + weights[members[index]]
    revive(node)
    even = weights[members[0]] == weights[members[size - 1]]
    node.most = scan(worker, node, node.alive, widen(1), widen(even))
    least = NO_TREE
    for level in range(node.most, 1, -1):
        if tail[level] >= (least if even else min(least, cutoff)):
            least = min(least, tail[level])
            break
        for index in range(queue_level(node, level, widen(0))):
            spill = spill_of(worker, node, node.queue[index], least)[0]
            if spill < least:
                least, node.best = spill, node.table.guesses[node.queue[index]]
            if least == tail[level]:
                break
    if least < cutoff or even:
        node.known = EXACT
    return least
