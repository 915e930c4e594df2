"""How step 5 shares out the slack. This decides only the order of the work, so a bad estimate costs only time.

Each further unit of a group's bound costs more than the last to prove, so a guess on a large set is refuted soonest
by raising all of its groups a little at a time: *iterative deepening* of their cutoffs. But each visit to a group lists
its guesses anew. If the slack is so large that every guess will be a candidate anyway, each group is visited once, for
a *share* of it. The shares lift the groups to a common *level*, so one that the memo has raised that far is left alone.
"""

import math

from optimal.engine import tuning
from optimal.engine.data.state import EXACT, SCANNED, Frame, Worker
from optimal.engine.objective import NO_TREE
from optimal.engine.runtime.jit import step


@step
def first_step(worker: Worker, node: Frame, cutoff: int) -> int:
    """How far a group's bound may rise in the first round. It doubles in each."""
    if node.turn_cost and node.size > tuning.DEEPENING_ABOVE * worker.switches.deepening and cutoff < NO_TREE // 2:
        return int(1 + tuning.FIRST_STEP * worker.switches.deepening * node.weight // node.size)
    return NO_TREE


@step
def uses_shares(worker: Worker, node: Frame, slack: int) -> bool:
    """Whether there are large groups, and the slack would take them all to three guesses an answer."""
    large, needed = False, 0.0
    for group in range(node.groups):
        if node.group_known[group] != EXACT and node.group_size[group] >= tuning.SHARES_FROM * worker.switches.shares:
            short = 3 * node.group_size[group] * node.weight / node.size - node.group_bound[group]
            large, needed = True, needed + max(short, _score(node, group) * node.weight / node.size)
    return bool(large and slack >= worker.switches.shares * needed)


@step
def share_of(node: Frame, group: int, slack: int) -> int:
    """The group's rise at the lowest level where it and the larger groups, which come later, use up the slack."""
    low, high, unit = 0.0, tuning.HIGHEST_LEVEL, node.weight / node.size
    for _ in range(10):
        level, rises = (low + high) / 2, 0.0
        for other in range(group + 1):
            rises += _rise(node, other, level)
        low, high = (level, high) if rises * unit < slack else (low, level)
    return slack if high == tuning.HIGHEST_LEVEL else min(slack, math.ceil(_rise(node, group, high) * unit))


@step
def _rise(node: Frame, group: int, level: float) -> float:
    """In guesses of the mean weight. The *room* is by how much the cost is likely to exceed a scan's bound: a fifth of
    a guess an answer, for each bit that the best guess leaves untold. It is cheaper to prove in a small group."""
    if node.group_known[group] == EXACT:
        return 0.0
    size, score = node.group_size[group], _score(node, group)
    room = size * max(0.125, 0.18 * (math.log2(size / score) - 0.8))
    rise = 3 * size - score + level * room * (1000 / size) ** 0.25 - node.group_bound[group] * node.size / node.weight
    return float(rise if rise >= tuning.LEAST_RISE * room else 0.0)


@step
def _score(node: Frame, group: int) -> float:
    """The most groups that a guess makes of it: as its bound says, if that is still a scan's."""
    size = node.group_size[group]
    score = 3 * size - node.group_bound[group] * (node.size / node.weight)
    scanned = node.group_known[group] >= SCANNED and score >= math.sqrt(size)
    return float(score if scanned else min(size, 4 * size**0.45))
