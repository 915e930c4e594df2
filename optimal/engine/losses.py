"""When no tree wins every game: the guess that loses the least weight in the turns left."""

from optimal.engine.bounds import spill_of
from optimal.engine.candidates import open_survey, queue_level
from optimal.engine.jit import kernel, step
from optimal.engine.memo import recall, remember
from optimal.engine.narrow import narrow
from optimal.engine.positions import enter, split
from optimal.engine.questions import STOPPED
from optimal.engine.search import must_stop
from optimal.engine.simd import LANES
from optimal.engine.state import EXACT, LOOSE, SCANNED, Frame, Worker


@kernel
def least_loss(worker: Worker, node: Frame, cutoff: int) -> int:
    """The least weight lost: exact if below `cutoff`, otherwise a lower bound, or STOPPED.

    `node.best` is the best guess so far, and `node.best_loss` is a loss that it is known not to exceed.
    """
    heaviest = node.members[0]
    node.best, node.best_loss = worker.data.guess_of[heaviest], node.weight - node.weights[heaviest]
    if node.depth == 1:
        return int(node.best_loss)
    if node.size <= node.depth:
        return 0
    node.known = LOOSE
    lower = recall(worker, node, 0)
    if node.known == EXACT or lower >= cutoff:
        return lower
    open_survey(worker, node)
    for index in range(_queue_guesses(worker, node)):
        column = node.queue[index]
        if must_stop(worker):
            return STOPPED
        if cutoff <= lower:
            break
        if not node.alive[column // LANES] >> column % LANES & 1:
            continue
        if node.depth == 2:
            # The last guess wins only the heaviest of each group, so the loss is the spill.
            if node.tail[node.counts[column]] >= cutoff:
                continue
            loss = spill_of(worker, node, column, cutoff)[0]
        else:
            if worker.work > node.narrow_at:
                narrow(worker, node)
            split(worker, node, column)
            loss = 0
            for group in range(node.groups):  # Smaller groups are won in the two turns or more that are left.
                enter(worker, node, group)
                part = least_loss(worker, node.child, cutoff - loss)
                if part == STOPPED:
                    return STOPPED
                loss += part
                if loss >= cutoff:
                    break
        if loss < cutoff:
            cutoff, node.best_loss, node.known, node.best = loss, loss, EXACT, node.table.guesses[column]
    if node.known != EXACT:
        node.known = SCANNED
    remember(worker, node, cutoff)
    return cutoff


@step
def _queue_guesses(worker: Worker, node: Frame) -> int:
    """Members first, since they may also win sooner; then the rest, most groups first. A search of limited width
    takes only the guesses with the most groups."""
    end = 0 if worker.width else node.size
    for index in range(end):
        node.queue[index] = node.table.column_of[node.members[index]]
    # With two turns left and equal weights, the number of groups alone decides the loss.
    even = node.weights[node.members[0]] == node.weights[node.members[node.size - 1]]
    for level in range(node.most, node.most - 1 if even and node.depth == 2 else 1, -1):
        end = queue_level(node, level, end)
        if 0 < worker.width <= end:
            return worker.width
    return end
