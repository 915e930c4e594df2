"""A tree for a set serves each of its subsets, so a subset's misses are a bound for the set's."""

from optimal.engine import tuning
from optimal.engine.data.costs import must_win
from optimal.engine.data.positions import enter_subset, has_fact
from optimal.engine.data.state import EXACT, Frame, Worker
from optimal.engine.runtime.jit import step
from optimal.engine.search.bounds import quick_bound


@step
def subset_bound(worker: Worker, node: Frame) -> int:
    """The most misses that the memo holds for the members that lack some one fact. A guess that tests a letter more,
    as PHONY does beside PHONO, has left just those together."""
    table, bound = node.table, 0
    large = node.size > tuning.SUBSETS_ABOVE * worker.switches.subsets
    if must_win(node) or node.known == EXACT or node.depth <= 2 or not large:
        return 0
    worker.work += node.size
    for fact in range(worker.data.fact_count):
        size = 0
        for index in range(node.size):
            node.grouped[size] = node.members[index]
            size += 1 - has_fact(table, table.column_of[node.members[index]], fact)
        if 0 < size < node.size:
            enter_subset(worker, node, size)
            bound = max(bound, quick_bound(worker, node.child))
    return bound
