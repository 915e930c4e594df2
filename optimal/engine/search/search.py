"""The search: branch and bound on the cost of a set, cheapest refutation first.

The steps of refuting a guess are numbered as in docs/search.md.
"""

from optimal.engine.data.memo import remember
from optimal.engine.data.positions import add_clue, enter, find_legal, set_members, split
from optimal.engine.data.state import EXACT, FAMILY, GROUP, LOOSE, NORMAL, SCANNED, Frame, Worker
from optimal.engine.prune.families import enter_family, list_families, rest_on_families
from optimal.engine.prune.hints import apply_hints
from optimal.engine.prune.narrow import narrow
from optimal.engine.prune.sieve import open_sieve, queue_sifted, sift, suits_sieve
from optimal.engine.prune.strides import first_stride, share_of, suits_shares
from optimal.engine.prune.traps import learn_trap, strike_culprit, strike_known, suits_traps
from optimal.engine.questions import ANY, NO_TREE, STOPPED
from optimal.engine.runtime.jit import CHECKED, inlined, kernel, step
from optimal.engine.runtime.pointers import poll, widen
from optimal.engine.search.bounds import glance, least_conceivable, scan_bound
from optimal.engine.search.candidates import NONE_LEFT, next_candidate, open_candidates, open_survey, revive
from optimal.engine.search.contract import assert_position, assert_result

PLAIN, HINTED = 1, 2
SIFT = -2  # In place of a guess: only sift. A kernel of its own would take as long again to compile.


@kernel
def search(worker: Worker, node: Frame, column: int, cutoff: int) -> int:
    """The cost of the node's set, starting with the guess in `column`, or with the best one for ANY.

    A result below `cutoff` is exact, and for ANY `node.best` is then a guess that achieves it. Any other result
    is a lower bound. STOPPED means that the search was told to stop; nothing unfinished has reached the memo.
    """
    if must_stop(worker):
        return STOPPED
    if CHECKED:
        assert_position(worker, node)
    if column == SIFT:
        return _sift_root(worker, node, cutoff)
    cost = _best_guess(worker, node, cutoff) if column == ANY else _one_guess(worker, node, column, cutoff)
    if CHECKED:
        assert_result(worker, node, column, cutoff, cost)
    return cost


@inlined
def _sift_root(worker: Worker, root: Frame, cutoff: int) -> int:
    """Sift a root that has been surveyed. Returns 1, or 0 if the sieve cannot take it."""
    if root.sifted == 0 and root.narrow_at != NO_TREE:
        narrow(worker, root)
        root.sifted = open_sieve(worker, root)
    if root.sifted:
        sift(worker, root, cutoff)
    return root.sifted


@step
def must_stop(worker: Worker) -> bool:
    return bool(poll(worker.stop)) or worker.work > worker.effort


@inlined
def _best_guess(worker: Worker, node: Frame, cutoff: int) -> int:
    lower = glance(worker, node)
    if node.known == EXACT or lower >= cutoff:
        return lower
    revive(node)
    if suits_traps(worker, node):
        strike_known(worker, node)
    open_candidates(worker, node, cutoff)
    least = NO_TREE
    allowance = worker.width if worker.width else NO_TREE
    while allowance and least > lower:
        if node.sifted < 0 and cutoff < NO_TREE:
            node.sifted = 0
            if suits_sieve(worker, node, cutoff) and open_sieve(worker, node):
                sift(worker, node, cutoff)
                queue_sifted(worker, node)
        candidate = next_candidate(worker, node, cutoff)
        if candidate == NONE_LEFT:
            break
        cost = search(worker, node, candidate, cutoff)
        if cost == STOPPED:
            return STOPPED
        if cost < cutoff:
            cutoff, node.known, node.best = cost, EXACT, node.guess
        least = min(least, cost)
        allowance -= not (rest_on_families(worker, node.goal) and node.culprit == FAMILY)
        if cost == NO_TREE and suits_traps(worker, node):
            learn_trap(worker, node)
        elif cost == NO_TREE:
            strike_culprit(worker, node)
    if node.known != EXACT:
        least, node.known = max(lower, min(least, node.untried)), SCANNED
    remember(worker, node, least)
    return least


@inlined
def _one_guess(worker: Worker, node: Frame, column: int, cutoff: int) -> int:
    total = _glance_at_groups(worker, node, column, cutoff)
    total = _scan_groups(worker, node, total, cutoff)
    if total < cutoff and node.depth > 3:
        total = _search_families(worker, node, total)
        if total == STOPPED:
            return STOPPED
    return _search_groups(worker, node, total, cutoff)


@inlined
def _glance_at_groups(worker: Worker, node: Frame, column: int, cutoff: int) -> int:
    node.culprit = 0
    if worker.work > node.narrow_at:
        narrow(worker, node)
    # Step 1. The sizes of its groups.
    total, child = split(worker, node, column), node.child
    # Step 2. For each group, its own members as guesses, and the memo.
    for group in range(node.groups):
        if total >= cutoff:
            return total
        enter(worker, node, group)
        node.group_bound[group] = least_conceivable(child)
        total = _raise_group(node, group, total, glance(worker, child))
    return total


@inlined
def _scan_groups(worker: Worker, node: Frame, total: int, cutoff: int) -> int:
    child = node.child
    if node.depth > 3 and cutoff - total >= node.weight:
        return total  # A scan adds less than a group's weight, and refutes a set only with two turns left.
    # Step 3. A scan of each group, largest first.
    for lap in range(2):  # The second is for the groups whose weights the first took only roughly.
        for group in range(node.groups):
            if total >= cutoff or must_stop(worker):
                return total
            if node.group_known[group] == LOOSE:
                enter(worker, node, group)
                apply_hints(worker, node)
                bound = scan_bound(worker, child, node.group_bound[group] + cutoff - total, lap == 0)
                total = _raise_group(node, group, total, bound)
    return total


@inlined
def _search_families(worker: Worker, node: Frame, total: int) -> int:
    # Step 4. The families in each group, for depth alone. Under clues, those in a small group have few legal guesses,
    # so they are the likeliest to fail, and the cheapest to refute.
    child, width = node.child, worker.width
    for index in range(node.groups):
        group = index if worker.data.mode == NORMAL else node.groups - 1 - index
        if node.group_known[group] != EXACT:
            enter(worker, node, group)
            for rank in range(list_families(worker, child, node.goal)):
                enter_family(worker, child, rank)
                worker.width = 0 if rest_on_families(worker, node.goal) else width
                cost = search(worker, child.child, widen(ANY), widen(1))
                worker.width = width
                if cost == NO_TREE:
                    node.group_bound[group], node.culprit = NO_TREE, FAMILY
                if cost:
                    return cost
    return total


@inlined
def _search_groups(worker: Worker, node: Frame, total: int, cutoff: int) -> int:
    # Step 5. Recursion. A group may use up the slack that the others leave, as far as `strides.py` allows in a round.
    stride, unsettled = first_stride(worker, node, cutoff), True
    while unsettled and total < cutoff:
        unsettled, sharing = False, stride < NO_TREE and suits_shares(worker, node, cutoff - total)
        # The largest group has the last share, which is whatever is left. Under clues, see step 4.
        smallest_first = sharing or (node.depth > 3 and rest_on_families(worker, node.goal))
        for index in range(node.groups):
            group = node.groups - 1 - index if smallest_first else index
            if total >= cutoff or node.group_known[group] == EXACT:
                continue
            rise = share_of(node, group, cutoff - total) if sharing else min(stride, cutoff - total)
            limit = cost = node.group_bound[group] + rise
            if rise:
                enter(worker, node, group)
                apply_hints(worker, node)
                cost = search(worker, node.child, widen(ANY), limit)
                if cost == STOPPED:
                    return STOPPED
                total = _raise_group(node, group, total, cost)
            unsettled |= cost >= limit
        stride = min(2 * stride, NO_TREE)
    return total


@step
def _raise_group(node: Frame, group: int, total: int, bound: int) -> int:
    """Take in a new bound on the group that `node.child` holds, and return the guess's new total."""
    gain = max(0, bound - node.group_bound[group])
    node.group_bound[group] += gain
    node.group_known[group], node.culprit = node.child.known, GROUP if bound == NO_TREE else 0
    return NO_TREE if bound == NO_TREE else total + gain


@kernel
def open_root(worker: Worker, root: Frame, size: int, clues: int, survey: int) -> None:
    """Take in the position that Python has written to the root. With a `survey` of PLAIN or HINTED, count every guess's
    groups. Hints go by the columns of the first table, so a root that uses them is never narrowed."""
    root.hinted = root.clue_count = root.old_clues = root.clue_key_a = root.clue_key_b = 0
    for index in range(clues):
        add_clue(worker, root, root.clues[index])
    set_members(worker, root, root.members, size)
    root.legal = root.table.columns
    find_legal(root)
    root.inner, root.inner_legal, root.inner_caps = root.table, root.legal, root.caps
    if survey:
        open_survey(worker, root)
        if size == worker.data.answers and worker.data.hints.shapes and survey == HINTED:
            root.hinted, root.narrow_at = 1, NO_TREE
