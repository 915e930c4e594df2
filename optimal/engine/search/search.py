"""The search: branch and bound on the cost of a set, cheapest refutation first. It serves every objective.

The steps of refuting a guess are numbered as in docs/search.md.
"""

from optimal.engine import tuning
from optimal.engine.data import memo
from optimal.engine.data.costs import charge, must_win, trivial_bound
from optimal.engine.data.positions import add_clue, enter, find_legal, set_members, split
from optimal.engine.data.state import EXACT, NORMAL, ROUGH, SCANNED, Frame, Worker
from optimal.engine.objective import NO_TREE
from optimal.engine.prune.compaction import compact
from optimal.engine.prune.families import enter_family, list_families, relies_on_families
from optimal.engine.prune.sieve.sieve import open_sieve, queue_sifted, sift, uses_sieve
from optimal.engine.prune.slack import first_step, share_of, uses_shares
from optimal.engine.prune.subsets import subset_bound
from optimal.engine.prune.supersets import cap_by_supersets
from optimal.engine.prune.traps import apply_killer, apply_traps, learn_trap, uses_traps
from optimal.engine.questions import ANY, STOPPED
from optimal.engine.runtime.jit import CHECKED, kernel, step
from optimal.engine.runtime.pointers import poll
from optimal.engine.search.assertions import assert_position, assert_result
from optimal.engine.search.bounds import quick_bound, scan_bound
from optimal.engine.search.candidates import NONE_LEFT, next_candidate, open_candidates, start_with_legal

PLAIN, WITH_SUPERSETS = 1, 2
SIFT = -2  # In place of a guess: only sift. A kernel of its own would take as long again to compile.
_GROUP, _FAMILY = 1, 2  # For `Frame.refuted_by`.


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


@step
def must_stop(worker: Worker) -> bool:
    return bool(poll(worker.stop)) or worker.work > worker.effort


@step
def _best_guess(worker: Worker, node: Frame, cutoff: int) -> int:
    lower = quick_bound(worker, node)
    if (node.known == EXACT and not node.margin) or lower >= cutoff:
        return lower
    node.refuted_by = 0
    start_with_legal(node)
    if uses_traps(worker, node):
        apply_traps(worker, node)
    open_candidates(worker, node, cutoff)
    least, allowance = NO_TREE, worker.beam if worker.beam else NO_TREE
    while allowance and least + node.margin > lower:
        if node.queue.sifted < 0 and cutoff < NO_TREE:
            node.queue.sifted = 0
            if uses_sieve(worker, node, cutoff) and open_sieve(worker, node):
                sift(worker, node, cutoff)
                queue_sifted(worker, node)
        candidate = next_candidate(worker, node, cutoff)
        if candidate == NONE_LEFT:
            break
        cost = search(worker, node, candidate, cutoff)
        if cost == STOPPED:
            return STOPPED
        if cost < cutoff:
            cutoff, node.known, node.best = cost + node.margin, EXACT, node.guess
            if node.margin:
                worker.moves.ties = worker.moves.ties + 1 if cost == least else 1
                worker.moves.tied[worker.moves.ties - 1] = node.guess
        least = min(least, cost)
        allowance -= not (relies_on_families(worker, node) and node.refuted_by == _FAMILY)
        if cost == NO_TREE and uses_traps(worker, node):
            learn_trap(worker, node)
        elif cost == NO_TREE:
            apply_killer(worker, node)
    if node.known != EXACT:
        least, node.known = max(lower, min(least, node.queue.untried)), SCANNED
    memo.record(worker, node, least)
    return least


@step
def _one_guess(worker: Worker, node: Frame, column: int, cutoff: int) -> int:
    last_had_no_tree, node.refuted_by = node.refuted_by != 0, 0
    if worker.work > node.compact_at:
        compact(worker, node)
    # Step 1. The sizes of its groups.
    total = split(worker, node, column)
    total = _look_up_groups(worker, node, total, cutoff)
    total = _scan_groups(worker, node, total, cutoff)
    if total < cutoff and node.depth > 3 and must_win(node):
        doubtful = last_had_no_tree and _checks_feasibility(worker, node)
        total = _search_families(worker, node, total, doubtful or relies_on_families(worker, node))
        if doubtful and total not in (STOPPED, NO_TREE):
            total = _search_feasibility(worker, node, total)
        if total == STOPPED:
            return STOPPED
    return _search_groups(worker, node, total, cutoff)


@step
def _look_up_groups(worker: Worker, node: Frame, total: int, cutoff: int) -> int:
    # Step 2. For each group, its own members as guesses, and the memo.
    child = node.child
    for group in range(node.groups):
        if total >= cutoff:
            break
        enter(worker, node, group)
        node.group_bound[group] = trivial_bound(child)
        bound = quick_bound(worker, child)
        total = _raise_group(node, group, total, max(bound, subset_bound(worker, child)))
    return total


@step
def _scan_groups(worker: Worker, node: Frame, total: int, cutoff: int) -> int:
    # Step 3. A scan of each group, largest first. It finds only what the fourth turn costs.
    if cutoff - total >= charge(node, 4, node.weight):
        return total
    for wanted in range(ROUGH, SCANNED + 1):
        for index in range(node.groups):
            # Weighing gains little more on a large group than on a small one, and costs far more.
            group = index if wanted == ROUGH else node.groups - 1 - index
            if total >= cutoff or must_stop(worker):
                return total
            if node.group_known[group] < wanted:
                enter(worker, node, group)
                cap_by_supersets(worker, node)
                bound = scan_bound(worker, node.child, node.group_bound[group] + cutoff - total, wanted == ROUGH)
                total = _raise_group(node, group, total, bound)
    return total


@step
def _search_families(worker: Worker, node: Frame, total: int, thorough: bool) -> int:
    # Step 4. The families in each group, for depth alone. Under clues, those in a small group have few legal guesses,
    # so they are the likeliest to fail, and the cheapest to refute.
    child, beam = node.child, worker.beam
    for index in range(node.groups):
        group = index if worker.data.mode == NORMAL else node.groups - 1 - index
        if node.group_known[group] != EXACT:
            enter(worker, node, group)
            for rank in range(list_families(worker, child, thorough)):
                enter_family(worker, child, rank)
                worker.beam = 0 if thorough else beam
                cost = search(worker, child.child, ANY, 1)
                worker.beam = beam
                if cost == NO_TREE:
                    node.group_bound[group], node.refuted_by = NO_TREE, _FAMILY
                if cost:
                    return cost
    return total


@step
def _checks_feasibility(worker: Worker, node: Frame) -> bool:
    """Under clues, where one guess has no tree the next may well have none."""
    wanted = worker.switches.feasibility != tuning.OFF and node.size <= tuning.FEASIBILITY_UP_TO
    return wanted and node.turn_cost != 0 and worker.data.mode != NORMAL and not worker.beam


@step
def _search_feasibility(worker: Worker, node: Frame, total: int) -> int:
    # Step 4, continued. Whether each whole group has a tree at all, which is far cheaper to find than its total.
    for group in range(node.groups - 1, -1, -1):
        if node.group_known[group] != EXACT:
            enter(worker, node, group)
            node.child.turn_cost = 0
            cost = search(worker, node.child, ANY, 1)
            if cost:
                return cost if cost == STOPPED else _raise_group(node, group, total, cost)
    return total


@step
def _search_groups(worker: Worker, node: Frame, total: int, cutoff: int) -> int:
    # Step 5. Recursion. A group may use up the slack that the others leave, as far as `slack.py` allows in a round.
    most, unsettled = first_step(worker, node, cutoff), True
    while unsettled and total < cutoff:
        unsettled, sharing = False, most < NO_TREE and uses_shares(worker, node, cutoff - total)
        # The largest group has the last share, which is whatever is left. Under clues, see step 4.
        smallest_first = sharing or (node.depth > 3 and relies_on_families(worker, node))
        for index in range(node.groups):
            group = node.groups - 1 - index if smallest_first else index
            if total >= cutoff or node.group_known[group] == EXACT:
                continue
            rise = share_of(node, group, cutoff - total) if sharing else min(most, cutoff - total)
            limit = cost = node.group_bound[group] + rise
            if rise:
                enter(worker, node, group)
                cap_by_supersets(worker, node)
                cost = search(worker, node.child, ANY, limit)
                if cost == STOPPED:
                    return STOPPED
                total = _raise_group(node, group, total, cost)
            unsettled |= cost >= limit
        most = min(2 * most, NO_TREE)
    return total


@step
def _raise_group(node: Frame, group: int, total: int, bound: int) -> int:
    """Take in a new bound on the group that `node.child` holds, and return the guess's new total."""
    gain = max(0, bound - node.group_bound[group])
    node.group_bound[group] += gain
    node.group_known[group], node.refuted_by = node.child.known, _GROUP if bound == NO_TREE else 0
    return NO_TREE if bound == NO_TREE else total + gain


@step
def _sift_root(worker: Worker, root: Frame, cutoff: int) -> int:
    """Sift a root that has been surveyed. Returns 1, or 0 if the sieve cannot take it."""
    if root.queue.sifted == 0 and root.compact_at != NO_TREE:
        compact(worker, root)
        root.queue.sifted = open_sieve(worker, root)
    if root.queue.sifted:
        sift(worker, root, cutoff)
    return int(root.queue.sifted)


@kernel
def open_root(worker: Worker, root: Frame, size: int, clues: int, survey: int) -> None:
    """Take in the position that Python has written to the root. With a `survey` of PLAIN or WITH_SUPERSETS, count every
    guess's groups. Supersets go by the columns of the first table, so a root that uses them is never compacted."""
    root.uses_supersets = root.clue_count = root.old_clues = root.clue_key_a = root.clue_key_b = 0
    for index in range(clues):
        add_clue(worker, root, root.clues[index])
    set_members(worker, root, root.members, size)
    root.legal = root.table.columns
    find_legal(root)
    root.inner, root.inner_legal, root.inner_caps = root.table, root.legal, root.caps
    if survey:
        depth, root.depth = root.depth, 3  # With two turns left, a scan would look only for perfect splits.
        start_with_legal(root)
        open_candidates(worker, root, NO_TREE)
        root.depth = depth
        if size == worker.data.answers and worker.data.supersets.choices and survey == WITH_SUPERSETS:
            root.uses_supersets, root.compact_at = 1, NO_TREE
