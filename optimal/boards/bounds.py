"""Lower bounds on a position's cost, cheapest first."""

from optimal.boards.single import cost_alone, count_groups
from optimal.boards.state import ONE, Joint, JointNode, Sets, heaviest, price_of_waste, priced, size_of
from optimal.engine.objective import NO_TREE
from optimal.engine.questions import STOPPED
from optimal.engine.runtime.jit import step

_BITS = 31  # Of a chance in `scan_bounds`. The product of two must fit a word.


@step
def quick_bound(joint: Joint, node: JointNode) -> int:
    """The bound that takes no scan. It also sets the node's `spare`, `twins`, `known` and `exact`.

    Boards with no answer in common each need a winning guess of their own, and twins may need one each. No guess
    is likelier to win a board than the heaviest answer of some set.
    """
    sets, fewest, most, miss = node.sets, 0, 0, 1.0
    node.known = -1
    for board in range(node.count):
        own, twins = node.boards[board], twins_before(node, board)
        fewest += twins == 0
        most += twins < size_of(sets, own)
        other = (sets.weight[own] - joint.worker.data.weights[heaviest(sets, own)]) / sets.weight[own]
        miss = min(miss, other ** (twins + 1))
        if size_of(sets, own) == 1 and node.known < 0:
            node.known = heaviest(sets, own)
    node.spare, node.twins, node.exact = node.depth - fewest, fewest < node.count, 1
    joint.worker.work += 4 * node.count
    if node.spare < 0 or (most > node.depth and joint.loss == NO_TREE):
        return joint.loss
    if node.count == 0 or (node.known >= 0 and most <= node.depth and _unravels(joint, node)):
        return 0
    node.exact = 0
    return priced(price_of_waste(joint, node.spare), miss)


@step
def twins_before(node: JointNode, board: int) -> int:
    """Sets that share an answer are the same set."""
    answer, twins = heaviest(node.sets, node.boards[board]), 0
    for other in range(board):
        twins += heaviest(node.sets, node.boards[other]) == answer
    return twins


@step
def _unravels(joint: Joint, node: JointNode) -> bool:
    """Whether the known answers give away other boards, whose answers give away more, until all are known.
    Then no guess is wasted, and the outcomes need not be listed."""
    known, before = 0, -1  # A bit for each board.
    while known != before:
        before = known
        for board in range(node.count):
            if not known >> board & 1 and _is_given_away(joint, node, board, known):
                known |= 1 << board
    return known == (1 << node.count) - 1


@step
def _is_given_away(joint: Joint, node: JointNode, board: int, known: int) -> bool:
    """Whether each two of its answers are told apart by one of the `known` boards."""
    sets, own = node.sets, node.boards[board]
    for one in range(sets.start[own] + 1, sets.start[own + 1]):
        for another in range(sets.start[own], one):
            joint.worker.work += 2
            for other in range(node.count):
                if known >> other & 1 and _all_part(joint, sets, node.boards[other], one, another):
                    break
            else:
                return False
    return True


@step
def _all_part(joint: Joint, sets: Sets, guesses: int, one: int, another: int) -> bool:
    """Whether every answer of the set `guesses` gives two members different colours."""
    row, other_row = sets.members[one] * joint.stride, sets.members[another] * joint.stride
    for index in range(sets.start[guesses], sets.start[guesses + 1]):
        guess = joint.worker.data.guess_of[sets.members[index]]
        if joint.cells[row + guess] == joint.cells[other_row + guess]:
            return False
    return True


@step
def scan_bounds(joint: Joint, node: JointNode, now: int, later: int) -> None:
    """Fill `node.bounds` with `now`, plus `later` times a bound on the chance that the guess after each is wasted.

    A guess with k groups on a board leaves the next one at most the k heaviest answers to win there. The boards are
    independent, so the chances that it misses them multiply.
    """
    sets, bounds, missed, counts = node.sets, node.bounds, joint.shares, joint.frame.counts
    for guess in range(joint.guesses):
        bounds[guess] = 1 << _BITS
    for board in range(node.count):
        own = node.boards[board]
        left = sets.weight[own]
        for groups in range(1, size_of(sets, own) + 1):
            left -= joint.worker.data.weights[sets.members[sets.start[own] + groups - 1]]
            missed[groups] = int(left / sets.weight[own] * (1 << _BITS))
        count_groups(joint, node, board)
        for guess in range(joint.guesses):
            bounds[guess] = bounds[guess] * missed[counts[guess]] >> _BITS
    for guess in range(joint.guesses):
        bounds[guess] = now + priced(later, bounds[guess] / (1 << _BITS))
    joint.worker.work += joint.guesses * (node.count + 2) // 16


@step
def alone_bound(joint: Joint, node: JointNode) -> int:
    """No board is won sooner, or more often, than it would be alone. Each other board spares it one waste at most."""
    bound, others = 0, (node.count - 1) * ONE if joint.waste else 0
    for board in range(node.count):
        cost = cost_alone(joint, node, board)
        if cost in (STOPPED, NO_TREE):
            return cost
        bound = max(bound, cost - others)
    return bound
