"""All that the joint search asks of the single-board engine: its scan, its memo, and the cost of one board."""

import numpy as np

from optimal.boards.state import ONE, Joint, JointNode, size_of
from optimal.engine.data.memo import look_up, record
from optimal.engine.data.state import EXACT, LOOSE
from optimal.engine.objective import NO_TREE
from optimal.engine.questions import ANY, STOPPED
from optimal.engine.runtime.jit import step
from optimal.engine.search.scan import scan
from optimal.engine.search.search import open_root, search


@step
def _set_question(joint: Joint, node: JointNode) -> None:
    """The objective is the total, or else the misses."""
    frame = joint.frame
    frame.depth = node.depth
    frame.turn_cost, frame.miss_cost = (1, NO_TREE) if joint.waste else (0, 1)


@step
def _open_board(joint: Joint, node: JointNode, board: int) -> None:
    frame, sets, own = joint.frame, node.sets, node.boards[board]
    for index in range(size_of(sets, own)):
        frame.members[index] = sets.members[sets.start[own] + index]
    _set_question(joint, node)
    open_root(joint.worker, frame, size_of(sets, own), 0, 0)


@step
def count_groups(joint: Joint, node: JointNode, board: int) -> None:
    """Fill `joint.frame.counts` with every guess's groups on this board."""
    _open_board(joint, node, board)
    scan(joint.worker, joint.frame, joint.frame.legal, 0, 0)


@step
def cost_alone(joint: Joint, node: JointNode, board: int) -> int:
    """The cost if this were the only board, or STOPPED."""
    _open_board(joint, node, board)
    total = search(joint.worker, joint.frame, ANY, NO_TREE)
    if total in (STOPPED, NO_TREE):
        return total
    return int(total / node.sets.weight[node.boards[board]] * ONE) - joint.waste


@step
def look_up_position(joint: Joint, node: JointNode, bound: int) -> int:
    """Raise `bound` by what the memo holds, and set `node.exact` to match."""
    _set_key(joint, node)
    joint.frame.known = LOOSE
    bound = look_up(joint.worker, joint.frame, bound)
    node.exact = joint.frame.known == EXACT
    return bound


@step
def record_position(joint: Joint, node: JointNode, cost: int, exact: bool) -> None:
    _set_key(joint, node)
    joint.frame.known, joint.frame.best = EXACT if exact else LOOSE, 0
    record(joint.worker, joint.frame, cost)


@step
def _set_key(joint: Joint, node: JointNode) -> None:
    """The sets' keys are mixed and added. So the order of the boards does not matter, and twins do not cancel."""
    frame, sets, keys = joint.frame, node.sets, joint.worker.data.answer_keys
    frame.key_a, frame.key_b, frame.size = 0, joint.beam << 32, 0
    for board in range(node.count):
        own, key_a, key_b = node.boards[board], 0, 0
        for index in range(sets.start[own], sets.start[own + 1]):
            key_a ^= keys[2 * sets.members[index]]
            key_b ^= keys[2 * sets.members[index] + 1]
        frame.key_a += mixed(key_a)
        frame.key_b += mixed(key_b)
        frame.size += size_of(sets, own)
    _set_question(joint, node)
    joint.worker.work += frame.size + 10


@step
def mixed(value: int) -> int:
    """58 bits that look random, so that one for each board can be added. The mixer is SplitMix64's."""
    bits = np.uint64(value) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64((bits ^ bits >> np.uint64(31)) >> np.uint64(6)))
