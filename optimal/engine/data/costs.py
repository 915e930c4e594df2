"""The one sum that every bound rests on. It is the only code that knows what the objective charges.

After a guess, every member of a set of weight W has needed a first turn. All but the guess itself need a second. Only
one member of each group can be the second guess, so the guess's *spill*, the weight of the members that are not the
heaviest of their group, needs a third. With k groups the spill is at least `tail[k]`.

For a total, that comes to 2W - own weight + spill: with equal weights, 3n - k, less 1 for a member.
"""

from optimal.engine.data.state import Frame
from optimal.engine.objective import NO_TREE
from optimal.engine.runtime.jit import small_step, step


@small_step
def charge(node: Frame, turn: int, weight: int) -> int:
    """What it costs that members of this weight need this turn, counted from 1."""
    if turn <= node.depth:
        return node.turn_cost * weight
    if turn > node.depth + 1 or weight == 0:
        return 0
    return NO_TREE if must_win(node) else weight


@small_step
def guess_bound(node: Frame, own: int, spill: int) -> int:
    """The sum. `own` is the guess's weight if it is a member, and otherwise 0."""
    return min(NO_TREE, charge(node, 1, node.weight) + charge(node, 2, node.weight - own) + charge(node, 3, spill))


@step
def trivial_bound(node: Frame) -> int:
    """At best the heaviest member is the first guess, and every other is the second."""
    return guess_bound(node, node.weights[node.members[0]], 0)


@small_step
def must_win(node: Frame) -> bool:
    return node.miss_cost == NO_TREE


@small_step
def is_depth_only(node: Frame) -> bool:
    return must_win(node) and node.turn_cost == 0


@step
def fill_tail(node: Frame) -> None:
    tail, weights, members = node.tail, node.weights, node.members
    tail[node.size] = 0
    for index in range(node.size - 1, -1, -1):
        tail[index] = tail[index + 1] + weights[members[index]]
