"""With three turns left, a guess that misses too much refutes those that split the set much as it does.

Take one of its groups, with a known number of misses. A subset's misses are a bound for the set's, and taking an
answer out lowers them by its weight at most. So another guess that gives most of that group one colouring misses
nearly as much there. Misses of disjoint sets add up, since a tree for their union serves each. All this needs the
same guesses to be legal after either guess, as in normal mode.
"""

from optimal.engine.data.state import NORMAL, Frame, Worker
from optimal.engine.runtime.jit import step
from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.pointers import at
from optimal.engine.runtime.simd import above, add, count_equal, load, minimum, reduced, zeros

_SMALLEST_HOST = 40  # Smaller sets are settled faster guess by guess.
_GROUPS = 4  # Smaller groups add more to the time than to the bound.
_SAMPLE = 8
_FULLEST_LANE = 255


@step
def suits_resemblance(worker: Worker, node: Frame) -> bool:
    large = node.size >= _SMALLEST_HOST * worker.switches.resemblance
    return node.depth == 3 and large and worker.data.mode == NORMAL and not worker.width


@step
def strike_alike(worker: Worker, node: Frame, cutoff: int) -> None:
    """Rule out each guess that must miss `cutoff`, given the bounds on the groups of the guess just tried."""
    table, alive, heaviest = node.table, node.alive, node.weights[node.members[0]]
    needed, groups, spare = -(-cutoff // heaviest), 0, 0
    # Misses are counted in answers of the heaviest weight, and their sum must fit a lane.
    while groups < min(node.groups, _GROUPS) and node.group_bound[groups] >= heaviest:
        if spare + node.group_bound[groups] // heaviest > _FULLEST_LANE:
            break
        spare += node.group_bound[groups] // heaviest
        groups += 1
    if spare < needed:
        return
    for block in range(table.blocks):
        if alive[block]:
            cells = at(table.cells, block * LANES)
            misses = zeros(cells)
            for group in range(groups):
                members, size = at(node.grouped, node.group_start[group]), node.group_size[group]
                rows, won = min(size, _FULLEST_LANE), size - node.group_bound[group] // heaviest
                # Any colouring would be sound. The one with the least colour is most often the commonest.
                plainest, together = load(cells, table.row_of[members[0]]), zeros(cells)
                for index in range(1, min(rows, _SAMPLE)):
                    plainest = minimum(plainest, load(cells, table.row_of[members[index]]))
                for index in range(rows):
                    together = count_equal(together, plainest, load(cells, table.row_of[members[index]]))
                misses = add(misses, reduced(together, min(won, _FULLEST_LANE)))
                worker.work += rows // 4
            alive[block] &= ~above(misses, needed - 1)
