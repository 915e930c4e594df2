"""What the checked build asserts as the search runs. The normal build compiles none of it."""

from optimal.engine.data.costs import must_win, trivial_bound
from optimal.engine.data.state import EXACT, STRICT, Frame, Worker
from optimal.engine.objective import NO_TREE
from optimal.engine.questions import ANY, STOPPED
from optimal.engine.runtime.jit import step
from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.structs import Masks

_SAMPLE = 20_000  # The most cells that one assertion counts again. In a small game that is all of them.


@step
def assert_position(worker: Worker, node: Frame) -> None:
    data, table = worker.data, node.table
    assert node.size > 0, "an empty set"
    assert node.depth >= 0, "fewer than no turns"
    weight, key_a, key_b = 0, node.clue_key_a, node.clue_key_b
    for index in range(node.size):
        answer = node.members[index]
        assert index == 0 or node.members[index - 1] < answer, "members out of order"
        assert table.guesses[table.column_of[answer]] == data.guess_of[answer], "a member has lost its column"
        assert _is_legal(worker, node, data.guess_of[answer]), "a member is not a legal guess"
        weight += data.weights[answer]
        key_a ^= data.answer_keys[2 * answer]
        key_b ^= data.answer_keys[2 * answer + 1]
    assert weight == node.weight, "the weight is not the members'"
    assert (key_a, key_b) == (node.key_a, node.key_b), "the key is not the members'"
    for pattern in range(min(data.most_groups, 256)):
        assert worker.tally[pattern] == 0, "the tally was left dirty"


@step
def assert_result(worker: Worker, node: Frame, column: int, cutoff: int, cost: int) -> None:
    """The contract of `search`."""
    if cost == STOPPED:
        return
    assert 0 <= cost <= NO_TREE, "a cost out of range"
    if cost >= cutoff:
        return
    dearest = (node.depth * node.turn_cost + (0 if must_win(node) else node.miss_cost)) * node.weight
    assert trivial_bound(node) <= cost <= dearest, "no tree has this cost"
    if column == ANY:
        assert node.known == EXACT, "a cost below the cutoff is not exact"
        assert _is_legal(worker, node, node.best), "the best guess is not legal"
        return
    assert _is_legal(worker, node, node.guess), "the guess is not legal"
    for group in range(node.groups):
        assert node.group_known[group] == EXACT, "an exact cost rests on a bound"


@step
def assert_counts(worker: Worker, node: Frame, wanted: Masks, most: int) -> None:
    """The contract of `scan`: no wanted guess has more groups than its count, or than `most`."""
    columns = node.table.blocks * LANES
    stride = 1 + columns * node.size // _SAMPLE
    for column in range(worker.scans % stride, columns, stride):
        if wanted[column // LANES] >> column % LANES & 1:
            assert _count_groups(worker, node, column) <= min(node.counts[column], most), "a count is too low"


@step
def _count_groups(worker: Worker, node: Frame, column: int) -> int:
    groups, stamp = 0, worker.checks + 1
    worker.checks = stamp
    for index in range(node.size):
        pattern = node.table.cells[node.table.row_of[node.members[index]] + column]
        groups += worker.checked[pattern] != stamp
        worker.checked[pattern] = stamp
    return groups


@step
def _is_legal(worker: Worker, node: Frame, guess: int) -> bool:
    data = worker.data
    for index in range(node.clue_count):
        clue, has = node.clues[index], 0
        assert clue & 1 or data.mode == STRICT, "only strict mode bars a fact"
        for place in range(2 * data.length):
            has |= data.facts[guess * 2 * data.length + place] == clue >> 1
        if has != clue & 1:
            return False
    return True
