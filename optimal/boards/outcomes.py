"""What a guess does: it splits each board into groups, and an *outcome* is one group of each."""

from optimal.boards.state import LEVELS, ONE, Joint, JointNode, heaviest, size_of
from optimal.engine.runtime.jit import step
from optimal.engine.runtime.pointers import at


@step
def split(joint: Joint, node: JointNode, guess: int) -> float:
    """Lay out the guess's groups, and return the chance that it is wasted."""
    data, sets, groups, wasted = joint.worker.data, node.sets, node.groups, 1.0
    node.first[0] = groups.start[0] = 0
    for board in range(node.count):
        _split_board(joint, node, board, guess)
        node.won[board] = -1
        for group in range(node.first[board], node.first[board + 1]):
            answer, weight = heaviest(groups, group), groups.weight[group]
            node.levels[group] = LEVELS * (weight - data.weights[answer]) // weight
            if answer == data.answer_of[guess]:
                node.won[board], node.levels[group] = group, LEVELS if node.count > 1 else 0
                wasted *= 1 - weight / sets.weight[node.boards[board]]
    joint.worker.work += 2 * groups.start[node.first[node.count]] + 10
    return wasted


@step
def _split_board(joint: Joint, node: JointNode, board: int, guess: int) -> None:
    """A counting sort. Groups are numbered as they are met, so the large ones tend to come first."""
    members, size = at(node.sets.members, node.sets.start[node.boards[board]]), size_of(node.sets, node.boards[board])
    cells, stride, weights = at(joint.cells, guess), joint.stride, joint.worker.data.weights
    group_of, cursors, groups, end = joint.group_of, joint.cursors, node.groups, node.first[board]
    for index in range(size):
        pattern = cells[members[index] * stride]
        if group_of[pattern] < 0:
            group_of[pattern], cursors[end], groups.weight[end] = end, 0, 0
            end += 1
        cursors[group_of[pattern]] += 1
        groups.weight[group_of[pattern]] += weights[members[index]]
    for group in range(node.first[board], end):
        groups.start[group + 1] = groups.start[group] + cursors[group]
        cursors[group] = groups.start[group]
    for index in range(size):
        group = group_of[cells[members[index] * stride]]
        groups.members[cursors[group]] = members[index]
        cursors[group] += 1
    for group in range(node.first[board], end):
        group_of[cells[heaviest(groups, group) * stride]] = -1
    node.first[board + 1] = end


@step
def next_miss(joint: Joint, node: JointNode) -> float:
    """After `split`: the least of an outcome's levels, as a chance, averaged over the outcomes.

    Unless there are twins, the next guess can win only one board, so it is wasted at least this often.
    The boards are independent, so the chance that all reach a level is a product, and no outcome need be listed.
    """
    weights, reached, top = joint.shares, joint.reached, LEVELS
    for level in range(LEVELS + 1):
        reached[level] = ONE
    for board in range(node.count):
        for level in range(top + 1):
            weights[level] = 0
        for group in range(node.first[board], node.first[board + 1]):
            weights[min(top, node.levels[group])] += node.groups.weight[group]
        while top and not weights[top]:
            top -= 1
        above, scale = 0, 1 / node.sets.weight[node.boards[board]]
        for level in range(top, 0, -1):
            above += weights[level]
            reached[level] = int(reached[level] * (above * scale))
        joint.worker.work += top
    total = 0
    for level in range(1, top + 1):
        total += reached[level]
    return total / (LEVELS * ONE)


@step
def enter(node: JointNode) -> tuple[float, float]:
    """Make `node.child` the outcome that is picked. Returns its chance, and its part in `next_miss`."""
    child, count, chance, level = node.child, 0, 1.0, LEVELS
    for board in range(node.count):
        group = node.picked[board]
        chance *= node.groups.weight[group] / node.sets.weight[node.boards[board]]
        level = min(level, node.levels[group])
        child.boards[count] = group
        count += group != node.won[board]
    child.count, child.depth = count, node.depth - 1
    return chance, level / LEVELS


@step
def first_outcome(node: JointNode) -> float:
    """Pick it, and return how many outcomes there are."""
    outcomes = 1.0
    for board in range(node.count):
        node.picked[board] = node.first[board]
        outcomes *= node.first[board + 1] - node.first[board]
    return outcomes


@step
def next_outcome(node: JointNode) -> bool:
    """Pick it, as an odometer turns. False after the last."""
    for board in range(node.count):
        node.picked[board] += 1
        if node.picked[board] < node.first[board + 1]:
            return True
        node.picked[board] = node.first[board]
    return False
