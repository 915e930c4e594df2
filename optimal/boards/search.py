"""The joint search: branch and bound over guesses, each costed over every outcome."""

from optimal.boards.bounds import alone_bound, quick_bound, scan_bounds
from optimal.boards.outcomes import enter, first_outcome, next_miss, next_outcome, split
from optimal.boards.shortlist import GUESS, make_shortlist
from optimal.boards.single import cost_alone, look_up_position, mixed, record_position
from optimal.boards.state import ONE, TOLERANCE, Joint, JointNode, price_of_waste, priced
from optimal.engine.objective import NO_TREE
from optimal.engine.questions import STOPPED
from optimal.engine.runtime.jit import kernel, step
from optimal.engine.search.search import must_stop

_ROOT_WIDER = 8  # A search that is not exhaustive tries this many times the guesses at its root.
_OUTCOME_WORK = 10  # No outcome takes less.
_NO_CUTOFF = 32 * ONE  # No game wastes this many guesses.


@kernel
def search(joint: Joint, node: JointNode, cutoff: int) -> int:
    """The position's cost if that is below `cutoff`, and otherwise a lower bound, or STOPPED."""
    if must_stop(joint.worker):
        return STOPPED
    lower = quick_bound(joint, node)
    if node.exact or lower >= cutoff:
        return lower
    if node.count == 1:
        return cost_alone(joint, node, 0)
    lower = look_up_position(joint, node, lower)
    if node.exact or lower >= cutoff:
        return lower
    make_shortlist(joint, node)
    node.best, node.cost = -1, cutoff
    if _best_guess(joint, node, lower, joint.beam) == STOPPED:
        return STOPPED
    record_position(joint, node, node.cost, node.best >= 0 or cutoff == NO_TREE)
    return node.cost


@step
def _best_guess(joint: Joint, node: JointNode, lower: int, beam: int) -> int:
    """Bring `node.cost` down as far as any guess does. Returns it, or STOPPED."""
    # Step 1. The shortlist, which holds every guess that can win.
    for index in range(node.listed):
        if _is_done(node, lower, beam, index):
            return node.cost
        if _try_guess(joint, node, node.shortlist[index] & GUESS) == STOPPED:
            return STOPPED
    # Step 2. Every other guess is wasted, and that may be bound enough.
    wasted = price_of_waste(joint, node.spare)
    if node.known >= 0 or _is_done(node, max(lower, wasted), beam, node.listed):
        return node.cost
    # Step 3. So may the boards, each by itself.
    alone = alone_bound(joint, node)
    if alone == STOPPED:
        return STOPPED
    # Step 4. The guesses that a scan of the boards does not refute.
    scan_bounds(joint, node, wasted, price_of_waste(joint, node.spare - 1))
    for guess in range(joint.guesses):
        if node.bounds[guess] < _limit(joint, node, guess):
            if _is_done(node, max(lower, alone), beam, node.listed):
                break
            if _try_guess(joint, node, guess) == STOPPED:
                return STOPPED
    return node.cost


@step
def _is_done(node: JointNode, lower: int, beam: int, tried: int) -> bool:
    if 0 < beam <= tried and node.cost < NO_TREE:
        return True
    return lower >= node.cost + (node.margin if node.best >= 0 else 0)


@step
def _limit(joint: Joint, node: JointNode, guess: int) -> int:
    """The guess takes the place of the best so far if it costs less than this."""
    if node.best < 0:
        return node.cost
    return node.cost + (node.margin if joint.ties[guess] < joint.ties[node.best] else -TOLERANCE)


@step
def _try_guess(joint: Joint, node: JointNode, guess: int) -> int:
    """Start from a bound for every outcome, and replace one after another with its cost. Returns 0, or STOPPED."""
    worker, cutoff, wasted = joint.worker, _limit(joint, node, guess), split(joint, node, guess)
    outcomes = first_outcome(node)
    if outcomes == 1 and wasted == 1:  # It tells nothing.
        return 0
    price = 0 if node.twins else price_of_waste(joint, node.spare - (wasted == 1))
    total = joint.waste * wasted + priced(price, next_miss(joint, node))
    if total < cutoff and outcomes * _OUTCOME_WORK > worker.effort - worker.work:
        return STOPPED
    while total < cutoff:
        chance, miss = enter(node)
        bound = priced(price, miss)
        room = bound + (cutoff - total) / chance
        limit = int(room) + 1 if room < _NO_CUTOFF else NO_TREE
        cost = search(joint, node.child, limit)
        if cost == STOPPED or cost >= limit:
            return min(cost, 0)
        total += chance * (cost - bound)
        if not next_outcome(node):
            node.best, node.cost = guess, max(0, min(int(total), cutoff - 1))
            break
    return 0


@kernel
def open_root(joint: Joint, root: JointNode) -> int:
    """Make the root's shortlist, and return a bound on its waste that takes no search."""
    lower = quick_bound(joint, root)
    make_shortlist(joint, root)
    if root.known >= 0 and not root.twins:
        split(joint, root, root.shortlist[0])
        return max(lower, priced(ONE, next_miss(joint, root)))
    scan_bounds(joint, root, lower, ONE)
    least = NO_TREE
    for guess in range(joint.guesses):
        least = min(least, root.bounds[guess])
    return least


@kernel
def improve_root(joint: Joint, root: JointNode) -> int:
    """Look for a guess that costs less than `root.cost`. What has been found stays there if this returns STOPPED."""
    lower = quick_bound(joint, root)
    if root.exact:
        root.best, root.cost = -1 if lower == NO_TREE else root.shortlist[0] & GUESS, lower
        return lower
    return _best_guess(joint, root, lower, _ROOT_WIDER * joint.beam)


@kernel
def bound_root(joint: Joint, root: JointNode) -> int:
    return alone_bound(joint, root)


@kernel
def sample_game(joint: Joint, root: JointNode, guess: int) -> int:
    """Play this guess and then by the estimates, against random answers, and return the guesses taken. A board that is
    open after the last turn counts as one more."""
    node = root
    while node.count and node.depth:
        if node.depth < root.depth:
            quick_bound(joint, node)
            make_shortlist(joint, node)
        split(joint, node, guess if node.depth == root.depth else node.shortlist[0] & GUESS)
        for board in range(node.count):
            joint.seed += 1
            group, ticket = node.first[board], mixed(joint.seed) % node.sets.weight[node.boards[board]]
            while ticket >= node.groups.weight[group]:
                group, ticket = group + 1, ticket - node.groups.weight[group]
            node.picked[board] = group
        enter(node)
        node = node.child
    return root.depth - node.depth + node.count
