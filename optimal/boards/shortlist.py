"""The guesses to try first, best estimate first. An estimate prunes nothing, but decides where no search can."""

import math

from optimal.boards.bounds import twins_before
from optimal.boards.outcomes import next_miss, split
from optimal.boards.single import count_groups
from optimal.boards.state import ONE, Joint, JointNode, heaviest, size_of
from optimal.engine.objective import NO_TREE
from optimal.engine.runtime.jit import step
from optimal.engine.runtime.structs import Longs

GUESS = (1 << 20) - 1  # The bits of an entry that hold the guess.
# The waste for each bit of doubt, tuned on sample games. More boards than a few test letters for each other.
_A_BIT, _FEW_BOARDS = 0.2, 4


@step
def make_shortlist(joint: Joint, node: JointNode) -> None:
    """List every guess that can win, and `node.length` with many groups. Only that many of each board's answers
    are worth an estimate.

    A known answer is listed alone. Any winning play must guess it some time. Play that guesses it now, and then
    goes on as before, wins with the same words and never knows less.
    """
    data, sets, length = joint.worker.data, node.sets, node.length
    if node.known >= 0:
        node.shortlist[0], node.listed = data.guess_of[node.known], 1
        return
    node.listed = 0
    for board in range(node.count):
        own = node.boards[board]
        for index in range(0 if twins_before(node, board) else size_of(sets, own)):
            guess = data.guess_of[sets.members[sets.start[own] + index]]
            _insert(node.shortlist, node.listed, _entry(joint, node, guess) if index < length else NO_TREE | guess)
            node.listed += 1
    if node.shortlist[0] > ONE and node.spare > 0:  # Any other guess is wasted.
        for index in range(_most_groups(joint, node, length)):
            _insert(node.shortlist, node.listed, _entry(joint, node, joint.leaders[index] & GUESS))
            node.listed += 1


@step
def _entry(joint: Joint, node: JointNode, guess: int) -> int:
    """The waste is estimated from this guess, the next, and the doubt that the boards are left with."""
    groups, weights, bits = node.groups, joint.worker.data.weights, 0.0
    waste = split(joint, node, guess) + next_miss(joint, node)
    for board in range(node.count):
        for group in range(node.first[board], node.first[board + 1]):
            if size_of(groups, group) > 1:
                weight = groups.weight[group]
                bits += (
                    weight / node.sets.weight[node.boards[board]] * math.log2(weight / weights[heaviest(groups, group)])
                )
    return int((waste + _A_BIT * bits * min(1, _FEW_BOARDS / node.count)) * ONE) & ~GUESS | guess


@step
def _most_groups(joint: Joint, node: JointNode, length: int) -> int:
    """Put the guesses with the most groups in `joint.leaders`, and return how many. A small set's count for more."""
    scores, counts, leaders, guesses = joint.scores, joint.frame.counts, joint.leaders, joint.guesses
    for guess in range(guesses):
        scores[guess] = 0
    for board in range(node.count):
        count_groups(joint, node, board)
        worth = int(1024 / math.sqrt(size_of(node.sets, node.boards[board])))
        for guess in range(guesses):
            scores[guess] += counts[guess] * worth
    found, least = 0, 0
    for guess in range(guesses):
        if scores[guess] > least:
            _insert(leaders, found, -scores[guess] * (GUESS + 1) | guess)
            found = min(found + 1, length)
            least = scores[leaders[found - 1] & GUESS] if found == length else 0
    joint.worker.work += guesses * (node.count + 4) // 64
    return found


@step
def _insert(entries: Longs, count: int, entry: int) -> None:
    """Keep them in rising order. Those with no estimate stay in the order in which they came."""
    while count and entries[count - 1] & ~GUESS > entry & ~GUESS:
        entries[count] = entries[count - 1]
        count -= 1
    entries[count] = entry
