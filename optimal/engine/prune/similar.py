"""With three turns left, a guess that misses too much refutes those that split the set much as it does.

Take one of its groups, with a known number of misses. A subset's misses are a bound for the set's, and taking an
answer out lowers them by its weight at most. So another guess that gives most of that group one colouring misses
nearly as much there. Misses of disjoint sets add up, since a tree for their union serves each. All this needs the
same guesses to be legal after either guess, as in normal mode.
"""

from optimal.engine import tuning
from optimal.engine.data.costs import must_win
from optimal.engine.data.state import NORMAL, Frame, Worker
from optimal.engine.runtime.jit import step
from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.pointers import at
from optimal.engine.runtime.simd import above, add, count_equal, load, minimum, reduced, zeros

_FULLEST_LANE = 255


@step
def uses_similar(worker: Worker, node: Frame) -> bool:
    large = node.size >= tuning.SIMILAR_FROM * worker.switches.similar
    return node.depth == 3 and large and worker.data.mode == NORMAL and not (must_win(node) or worker.beam)


@step
def rule_out_similar(worker: Worker, node: Frame, cutoff: int) -> None:
    """Rule out each guess that must miss `cutoff`, given the bounds on the groups of the guess just tried."""
    table, alive, heaviest = node.table, node.alive, node.weights[node.members[0]]
    needed, groups, spare = -(-cutoff // heaviest), 0, 0
    # Misses are counted in answers of the heaviest weight, and their sum must fit a lane.
    while groups < min(node.groups, tuning.SIMILAR_GROUPS) and node.group_bound[groups] >= heaviest:
        if spare + node.group_bound[groups] // heaviest > _FULLEST_LANE:
            break
        spare += node.group_bound[groups] // heaviest
        groups += 1
    if spare < needed:
        return
    node.queue.untried = min(node.queue.untried, cutoff)
    for block in range(table.blocks):
        if alive[block]:
            cells = at(table.cells, block * LANES)
            misses = zeros(cells)
            for group in range(groups):
                members, size = at(node.grouped, node.group_start[group]), node.group_size[group]
                rows, won = min(size, _FULLEST_LANE), size - node.group_bound[group] // heaviest
                # Any colouring would be sound. The one with the least colour is most often the commonest.
                plainest, together = load(cells, table.row_of[members[0]]), zeros(cells)
                for index in range(1, min(rows, tuning.SIMILAR_SAMPLE)):
                    plainest = minimum(plainest, load(cells, table.row_of[members[index]]))
                for index in range(rows):
                    together = count_equal(together, plainest, load(cells, table.row_of[members[index]]))
                misses = add(misses, reduced(together, min(won, _FULLEST_LANE)))
                worker.work += rows // 4
            alive[block] &= ~above(misses, needed - 1)
