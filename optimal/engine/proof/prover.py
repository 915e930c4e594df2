"""Writing down why a bound holds, in the rules that docs/certificates.md sets out.

The search is the oracle: for each guess that its spill does not refute, it says which groups cost
how much, and each of those becomes a claim that is proven in turn. The search may use any sound shortcut to
find that out, since none of its reasoning is recorded.
"""

from optimal.engine.data.positions import enter, split
from optimal.engine.data.state import NORMAL, Frame, Worker
from optimal.engine.proof.book import LISTING, Book, claim_for, held_bound, list_members
from optimal.engine.prune.families import enter_family, list_families
from optimal.engine.prune.hints import apply_hints
from optimal.engine.prune.traps import (
    CLAIMED,
    MEMBERS,
    NEXT,
    SIZE,
    is_inside,
    learn_trap,
    mark_members,
    none_alive,
    strike,
    suits_traps,
)
from optimal.engine.questions import ANY, DEPTH, NO_TREE, STOPPED, TOTAL
from optimal.engine.runtime.jit import inlined, kernel, step
from optimal.engine.runtime.pointers import at, widen
from optimal.engine.search.bounds import least_conceivable, members_bound
from optimal.engine.search.candidates import NONE_LEFT, next_candidate, open_candidates, revive
from optimal.engine.search.losses import least_loss
from optimal.engine.search.search import search

PROVEN, FULL, FALSE = 0, -2, -3  # Outcomes, besides STOPPED.


@kernel
def prove(worker: Worker, book: Book, node: Frame, claim: int, column: int) -> int:
    """Add the claims on which `claim`, about `node`, rests: for the guess in `column`, or for ANY."""
    if book.count + 2 > book.room or book.listed_end + node.size + 1 > book.room:
        return FULL
    node.narrow_at = NO_TREE  # The checker tries every guess, dominated or not.
    if column == ANY:
        return _every_guess(worker, book, node, claim)
    return _one_guess(worker, book, node, claim, column)


@inlined
def _every_guess(worker: Worker, book: Book, node: Frame, claim: int) -> int:
    bound, child, any_guess = book.bound[claim], node.child, widen(ANY)
    for rank in range(list_families(worker, node, widen(DEPTH)) if bound == NO_TREE and node.depth > 2 else 0):
        enter_family(worker, node, rank)
        cost = search(worker, child, any_guess, widen(1))
        if cost == STOPPED:
            return STOPPED
        if cost == NO_TREE:
            key_a, key_b = child.key_a ^ LISTING, child.key_b ^ child.depth
            if held_bound(book, key_a, key_b) == NO_TREE:
                return PROVEN
            trap = claim_for(book, key_a, key_b, book.parent[claim], book.guess[claim], book.answer[claim])
            list_members(book, trap, child.members, child.size)
            book.bound[trap] = NO_TREE
            return prove(worker, book, child, trap, any_guess)
    if node.depth <= 2:
        return PROVEN  # The count of groups refutes every guess.
    revive(node)
    if _claims_traps(worker, node, bound):
        _strike_with_traps(worker, book, node, claim)
    open_candidates(worker, node, _cutoff(node, bound))
    outcome = PROVEN
    while outcome == PROVEN:
        candidate = next_candidate(worker, node, _cutoff(node, bound))
        if candidate == NONE_LEFT:
            break
        outcome = prove(worker, book, node, claim, candidate)
    return outcome


@inlined
def _one_guess(worker: Worker, book: Book, node: Frame, claim: int, column: int) -> int:
    bound, child = book.bound[claim], node.child
    total = search(worker, node, column, _cutoff(node, bound))
    if total < _cutoff(node, bound):
        return STOPPED if total == STOPPED else FALSE
    if node.depth <= 2:
        return PROVEN
    if _claims_traps(worker, node, bound) and claim:
        entry = learn_trap(worker, node)
        if entry:
            _claim_trap(worker, book, node, claim, entry)
            return PROVEN
    for group in range(node.groups):
        needed = node.group_bound[group]
        if needed == 0 or (total == NO_TREE and needed != NO_TREE):
            continue
        enter(worker, node, group)
        key_a, key_b = child.key_a, child.key_b ^ child.depth
        if needed <= least_conceivable(child) or needed <= held_bound(book, key_a, key_b):
            continue
        if needed <= 2 * child.weight and needed <= members_bound(worker, child):
            continue  # The checker works that much out by itself, by rule 4.
        below = claim_for(book, key_a, key_b, claim, node.guess, child.members[0])
        book.bound[below] = needed
        apply_hints(worker, node)
        outcome = prove(worker, book, child, below, widen(ANY))
        if outcome != PROVEN:
            return outcome
    return PROVEN


@kernel
def prove_misses(worker: Worker, book: Book, node: Frame, claim: int, column: int) -> int:
    """As `prove`, for a claim about the weight missed. The checker works out the last two turns by itself."""
    if book.count + 1 > book.room:
        return FULL
    node.narrow_at, bound = NO_TREE, book.bound[claim]
    if node.depth <= 2:
        return _outcome(least_loss(worker, node, column, bound), bound)
    if column != ANY:
        return _groups_miss(worker, book, node, claim, column)
    revive(node)
    open_candidates(worker, node, widen(NO_TREE))
    outcome = PROVEN if node.size > 1 or bound == 0 else FALSE  # One answer has no guess that splits it.
    while outcome == PROVEN:
        candidate = next_candidate(worker, node, widen(NO_TREE))
        if candidate == NONE_LEFT:
            break
        outcome = prove_misses(worker, book, node, claim, candidate)
    return outcome


@inlined
def _groups_miss(worker: Worker, book: Book, node: Frame, claim: int, column: int) -> int:
    bound, child = book.bound[claim], node.child
    shortfall = bound
    split(worker, node, column)
    for group in range(node.groups):  # Claims that are there already cost the checker nothing more.
        enter(worker, node, group)
        shortfall -= held_bound(book, child.key_a, child.key_b ^ child.depth)
        if shortfall <= 0:
            return PROVEN
    outcome = _outcome(least_loss(worker, node, column, bound), bound) if bound else PROVEN
    for group in range(node.groups):
        if outcome != PROVEN or shortfall <= 0:
            break
        if book.count + 1 > book.room:
            return FULL
        if node.group_bound[group]:
            enter(worker, node, group)
            key_a, key_b = child.key_a, child.key_b ^ child.depth
            held = held_bound(book, key_a, key_b)
            gain = node.group_bound[group] - held
            if gain > 0:
                below = claim_for(book, key_a, key_b, claim, node.guess, child.members[0])
                # With two turns left a higher bound needs no more claims, and may serve another guess.
                book.bound[below] = held + (gain if child.depth == 2 else min(gain, shortfall))
                shortfall -= gain
                if child.depth > 2:
                    outcome = prove_misses(worker, book, child, below, widen(ANY))
    return outcome


@step
def _outcome(cost: int, bound: int) -> int:
    return STOPPED if cost == STOPPED else FALSE if cost < bound else PROVEN


@step
def _cutoff(node: Frame, bound: int) -> int:
    return bound if node.goal == TOTAL else 1


@step
def _claims_traps(worker: Worker, node: Frame, bound: int) -> bool:
    return bound == NO_TREE and worker.data.mode == NORMAL and suits_traps(worker, node)


@step
def _strike_with_traps(worker: Worker, book: Book, node: Frame, claim: int) -> None:
    """Claim the traps that refute a guess. Those that some book has claimed go first, since books are merged."""
    mark_members(worker, node)
    for claimed in range(1, -1, -1):
        for index in range(node.size):
            entry = worker.trap_heads[node.members[index]]
            while entry:
                trap = at(worker.traps, entry)
                has_room = book.count + 2 <= book.room and book.listed_end + trap[SIZE] + 1 <= book.room
                usable = min(trap[CLAIMED], 1) == claimed and has_room and is_inside(worker, node, trap)
                if usable and strike(worker, node, trap):
                    if trap[CLAIMED] != book.serial:
                        _claim_trap(worker, book, node, claim, entry)
                    if none_alive(node):
                        return
                entry = trap[NEXT]


@step
def _claim_trap(worker: Worker, book: Book, node: Frame, parent: int, entry: int) -> None:
    """Normal mode has no clues, so any guess leads from the parent to a position with two turns left."""
    trap, keys, key_a, key_b = at(worker.traps, entry), worker.data.answer_keys, LISTING, 2
    trap[CLAIMED] = book.serial
    for index in range(trap[SIZE]):
        key_a ^= keys[2 * trap[MEMBERS + index]]
        key_b ^= keys[2 * trap[MEMBERS + index] + 1]
    if held_bound(book, key_a, key_b) != NO_TREE:
        claim = claim_for(book, key_a, key_b, parent, widen(0), widen(0))
        book.bound[claim] = NO_TREE
        list_members(book, claim, at(trap, MEMBERS), trap[SIZE])
