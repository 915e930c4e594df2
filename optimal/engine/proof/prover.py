"""Writing down why a bound holds, in the rules that docs/certificates.md sets out.

The search is the oracle: for each guess that its spill does not refute, it says which groups cost
how much, and each of those becomes a claim that is proven in turn. The search may use any sound shortcut to
find that out, since none of its reasoning is recorded.
"""

from optimal.engine.data.costs import guess_bound, is_depth_only, must_win, trivial_bound
from optimal.engine.data.positions import enter, mark_members, split
from optimal.engine.data.state import NORMAL, Frame, Worker
from optimal.engine.objective import NO_TREE
from optimal.engine.proof.claims import LISTING, ClaimBuffer, claim_for, held_bound, list_members
from optimal.engine.prune import traps
from optimal.engine.prune.families import enter_family, list_families
from optimal.engine.prune.supersets import cap_by_supersets
from optimal.engine.prune.traps import CLAIMED, MEMBERS, NEXT, SIZE
from optimal.engine.questions import ANY, STOPPED
from optimal.engine.runtime.jit import kernel, step
from optimal.engine.runtime.pointers import at
from optimal.engine.search.bounds import spill_of
from optimal.engine.search.candidates import NONE_LEFT, next_candidate, open_candidates, start_with_legal
from optimal.engine.search.search import search

PROVEN, FULL, FALSE = 0, -2, -3  # Outcomes, besides STOPPED.


@kernel
def prove(worker: Worker, buffer: ClaimBuffer, node: Frame, claim: int, column: int) -> int:
    """Add the claims on which `claim`, about `node`, rests: for the guess in `column`, or for ANY."""
    if buffer.count + 2 > buffer.room or buffer.listed_end + node.size + 1 > buffer.room:
        return FULL
    node.compact_at = NO_TREE  # The checker tries every guess, dominated or not.
    if column == ANY:
        return _every_guess(worker, buffer, node, claim)
    return _one_guess(worker, buffer, node, claim, column)


@step
def _every_guess(worker: Worker, buffer: ClaimBuffer, node: Frame, claim: int) -> int:
    bound, child = buffer.bound[claim], node.child
    hopeless = bound == NO_TREE and node.depth > 2
    for rank in range(list_families(worker, node, worker.data.mode != NORMAL) if hopeless else 0):
        enter_family(worker, node, rank)
        cost = search(worker, child, ANY, 1)
        if cost == STOPPED:
            return STOPPED
        if cost == NO_TREE:
            key_a, key_b = child.key_a ^ LISTING, child.key_b ^ child.depth
            if held_bound(buffer, key_a, key_b) == NO_TREE:
                return PROVEN
            trap = claim_for(buffer, key_a, key_b, buffer.parent[claim], buffer.guess[claim], buffer.answer[claim])
            list_members(buffer, trap, child.members, child.size)
            buffer.bound[trap] = NO_TREE
            return prove(worker, buffer, child, trap, ANY)
    if node.depth <= 2:
        return PROVEN  # The checker works out the last two turns by itself.
    start_with_legal(node)
    if _claims_traps(worker, node, bound):
        _apply_traps(worker, buffer, node, claim)
    open_candidates(worker, node, _cutoff(node, bound))
    outcome = PROVEN
    while outcome == PROVEN:
        candidate = next_candidate(worker, node, _cutoff(node, bound))
        if candidate == NONE_LEFT:
            break
        outcome = prove(worker, buffer, node, claim, candidate)
    return outcome


@step
def _one_guess(worker: Worker, buffer: ClaimBuffer, node: Frame, claim: int, column: int) -> int:
    bound, child = buffer.bound[claim], node.child
    if not must_win(node) and _is_held(worker, buffer, node, column, bound):
        return PROVEN
    total = search(worker, node, column, _cutoff(node, bound))
    if total < _cutoff(node, bound):
        return STOPPED if total == STOPPED else FALSE
    if node.depth <= 2:
        return PROVEN
    if _claims_traps(worker, node, bound) and claim:
        entry = traps.learn_trap(worker, node)
        if entry:
            _claim_trap(worker, buffer, node, claim, entry)
            return PROVEN
    for group in range(node.groups):
        needed = node.group_bound[group]
        if needed == 0 or (total == NO_TREE and needed != NO_TREE):
            continue
        enter(worker, node, group)
        key_a, key_b = child.key_a, child.key_b ^ child.depth
        if needed <= trivial_bound(child) or needed <= held_bound(buffer, key_a, key_b):
            continue
        if needed <= guess_bound(child, 0, 0) and needed <= _members_bound(worker, child):
            continue  # The checker works that much out by itself, by rule 4.
        below = claim_for(buffer, key_a, key_b, claim, node.guess, child.members[0])
        buffer.bound[below] = needed
        cap_by_supersets(worker, node)
        outcome = prove(worker, buffer, child, below, ANY)
        if outcome != PROVEN:
            return outcome
    return PROVEN


@step
def _is_held(worker: Worker, buffer: ClaimBuffer, node: Frame, column: int, bound: int) -> bool:
    """Whether the claims that are there already refute the guess. They cost the checker nothing more."""
    total, child = split(worker, node, column), node.child
    for group in range(node.groups):
        if total >= bound:
            break
        enter(worker, node, group)
        total += max(0, held_bound(buffer, child.key_a, child.key_b ^ child.depth) - trivial_bound(child))
    return total >= bound


@step
def _members_bound(worker: Worker, node: Frame) -> int:
    """Rule 4, which takes no account of the turns left."""
    bound = 2 * node.weight
    for index in range(node.size):
        base = 2 * node.weight - node.weights[node.members[index]]
        if base < bound:
            bound = min(bound, base + spill_of(worker, node, node.members[index], bound - base)[0])
    return bound


@step
def _cutoff(node: Frame, bound: int) -> int:
    return 1 if is_depth_only(node) else bound


@step
def _claims_traps(worker: Worker, node: Frame, bound: int) -> bool:
    return bound == NO_TREE and worker.data.mode == NORMAL and traps.uses_traps(worker, node)


@step
def _apply_traps(worker: Worker, buffer: ClaimBuffer, node: Frame, claim: int) -> None:
    """Claim the traps that refute a guess. Those that some buffer has claimed go first, since buffers are merged."""
    mark_members(worker, node)
    for claimed in range(1, -1, -1):
        for index in range(node.size):
            entry = worker.traps.first[node.members[index]]
            while entry:
                trap = at(worker.traps.entries, entry)
                has_room = buffer.count + 2 <= buffer.room and buffer.listed_end + trap[SIZE] + 1 <= buffer.room
                usable = min(trap[CLAIMED], 1) == claimed and has_room and traps.is_inside(worker, node, trap)
                if usable and traps.apply_trap(worker, node, trap):
                    if trap[CLAIMED] != buffer.serial:
                        _claim_trap(worker, buffer, node, claim, entry)
                    if traps.none_alive(node):
                        return
                entry = trap[NEXT]


@step
def _claim_trap(worker: Worker, buffer: ClaimBuffer, node: Frame, parent: int, entry: int) -> None:
    """Normal mode has no clues, so any guess leads from the parent to a position with two turns left."""
    trap, keys, key_a, key_b = at(worker.traps.entries, entry), worker.data.answer_keys, LISTING, 2
    trap[CLAIMED] = buffer.serial
    for index in range(trap[SIZE]):
        key_a ^= keys[2 * trap[MEMBERS + index]]
        key_b ^= keys[2 * trap[MEMBERS + index] + 1]
    if held_bound(buffer, key_a, key_b) != NO_TREE:
        claim = claim_for(buffer, key_a, key_b, parent, 0, 0)
        buffer.bound[claim] = NO_TREE
        list_members(buffer, claim, at(trap, MEMBERS), trap[SIZE])
