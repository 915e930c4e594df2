"""The one best move of a position, and the tree of such moves.

The best move has the least cost. Of those that do, it reaches that cost in the fewest turns, and of those it comes
first in the order of ties. So neither the threads nor the state of the memo can change it.
"""

from __future__ import annotations

from optimal.engine import tuning
from optimal.engine.data.positions import count_holders, enter
from optimal.engine.data.state import EXACT, Frame, GameData, Worker
from optimal.engine.objective import NO_TREE
from optimal.engine.questions import ANY, STOPPED
from optimal.engine.runtime.arena import Arena, new_bytes, new_ints
from optimal.engine.runtime.jit import kernel, step
from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.pointers import at
from optimal.engine.runtime.structs import Bytes, Ints, Struct
from optimal.engine.search.candidates import NONE_LEFT, next_candidate
from optimal.engine.search.search import PLAIN, open_root, search


class Moves(Struct):
    """The order of ties, and one thread's room for choosing moves. A *move* is 2 * guess, plus 1 if it can win."""

    order: Ints  # Every move, the preferred first.
    count: int
    marked: Bytes  # By move: 1 if it might reach the cost.
    tied: Ints  # The guesses that tie for best, as a search with a margin lists them.
    ties: int

    # The nodes of a tree, each after its parent.
    nodes: int
    parent: Ints
    guess: Ints
    answer: Ints  # One that reaches the node, and so gives its colours.


@step
def make_moves(moves: Moves, data: GameData, arena: Arena) -> None:
    """All but the order of ties."""
    nodes = 2 * data.answers + 1
    moves.marked, moves.tied = new_bytes(arena, 2 * data.stride), new_ints(arena, data.stride)
    moves.parent, moves.guess, moves.answer = new_ints(arena, nodes), new_ints(arena, nodes), new_ints(arena, nodes)


@kernel
def best_move(worker: Worker, node: Frame, cutoff: int) -> int:
    """The total of a position that has been opened, as `search` gives it. If that is below `cutoff`, `node.best` is
    the best move, and `node.depth` the fewest turns in which it reaches that total."""
    # With three turns or fewer, traps refute most guesses untried.
    large = node.size > max(2, tuning.TIES_ABOVE * worker.switches.ties) and node.depth > 3
    cost = _search_with_ties(worker, node, cutoff) if large else search(worker, node, ANY, cutoff)
    if cost == STOPPED or cost >= cutoff:
        return cost
    if node.size == 1:
        node.depth = 1
        return cost
    allowed, found = node.depth, NO_TREE
    node.depth = -(-cost // node.weight) - 1  # The worst case is no less than the average.
    while found > cost and node.depth < allowed:
        node.depth += 1
        if not large:
            found = search(worker, node, ANY, cost + 1)
            if found != cost:
                continue
            _mark_candidates(worker, node, cost)
        found = _first_to_reach(worker, node, cost)
    return found


@step
def _search_with_ties(worker: Worker, node: Frame, cutoff: int) -> int:
    """The cost, with every move marked that has it."""
    known = search(worker, node, ANY, 0)  # Only what the memo knows.
    if node.known == EXACT:
        cutoff = min(cutoff, known + 1)
    node.margin, worker.moves.ties = 1, 0
    cost = search(worker, node, ANY, cutoff) if known != STOPPED else STOPPED
    node.margin = 0
    _clear(worker)
    for index in range(worker.moves.ties):
        _mark_dominated(worker, node, worker.moves.tied[index])
    _note_members(worker, node)
    return cost


@step
def _mark_dominated(worker: Worker, node: Frame, leader: int) -> None:
    """Mark a guess, and each legal one that compaction may have dropped in its favour: one that splits the set, but
    only by facts that the leader has too."""
    data, holders = worker.data, count_holders(worker, node.members, node.size)
    for place in range(2 * data.length):
        fact = data.facts[leader * 2 * data.length + place]
        if 0 < holders[fact] < node.size:
            holders[fact] = -1
    for guess in range(node.table.blocks * LANES):
        if node.legal[guess // LANES] >> guess % LANES & 1:
            facts, shared, own = at(data.facts, guess * 2 * data.length), False, False
            for place in range(2 * data.length):
                shared |= holders[facts[place]] < 0
                own |= 0 < holders[facts[place]] < node.size
            worker.moves.marked[2 * guess] |= shared and not own


@step
def _mark_candidates(worker: Worker, node: Frame, cost: int) -> None:
    """Mark every move whose bound is within the cost."""
    _clear(worker)
    if cost < 2 * node.weight:  # Any guess that cannot win costs that much.
        open_root(worker, node, node.size, node.clue_count, 0)
        node.compact_at = NO_TREE
        for index in range(node.size):
            worker.moves.marked[2 * worker.data.guess_of[node.members[index]]] = 1
    else:
        open_root(worker, node, node.size, node.clue_count, PLAIN)
        guess = next_candidate(worker, node, cost + 1)
        while guess != NONE_LEFT:
            worker.moves.marked[2 * guess] = 1
            guess = next_candidate(worker, node, cost + 1)
    _note_members(worker, node)


@step
def _clear(worker: Worker) -> None:
    marked = worker.moves.marked
    for move in range(2 * worker.data.stride):
        marked[move] = 0


@step
def _note_members(worker: Worker, node: Frame) -> None:
    """Move the mark of each guess that can win."""
    marked = worker.moves.marked
    for index in range(node.size):
        move = 2 * worker.data.guess_of[node.members[index]]
        marked[move + 1], marked[move] = marked[move], 0


@step
def _first_to_reach(worker: Worker, node: Frame, cost: int) -> int:
    """Make the first marked move that has this cost `node.best`. Returns the cost, NO_TREE if none has, or STOPPED."""
    order, marked = worker.moves.order, worker.moves.marked
    for place in range(worker.moves.count):
        if marked[order[place]]:
            found = search(worker, node, order[place] >> 1, cost + 1)
            if found <= cost:
                node.best = order[place] >> 1
                return found
    return NO_TREE


@kernel
def build_tree(worker: Worker, node: Frame, guess: int, cutoff: int) -> int:
    """Add the nodes of the position's tree to `worker.moves`, and return its total. It starts with `guess`, or for
    ANY with the best move, which alone is held to the cutoff."""
    if guess == ANY:
        cost = best_move(worker, node, cutoff)
        if cost == STOPPED or cost >= cutoff:
            return cost
        guess = node.best
    moves, number, total = worker.moves, worker.moves.nodes, node.weight
    moves.guess[number], moves.answer[number], moves.nodes = guess, node.members[0], number + 1
    open_root(worker, node, node.size, node.clue_count, 0)  # Ties may be among the guesses that compaction dropped.
    for first in range(node.size):
        if enter_group(worker, node, guess, first):
            moves.parent[moves.nodes] = number
            cost = build_tree(worker, node.child, ANY, NO_TREE)
            if cost in (STOPPED, NO_TREE):
                return cost
            total += cost
    return total


@step
def enter_group(worker: Worker, node: Frame, guess: int, first: int) -> bool:
    """Enter the group of this member, if it is the group's first and the guess does not win it."""
    cells, row_of, members, size = at(node.table.cells, guess), node.table.row_of, node.members, 0
    if worker.data.guess_of[members[first]] == guess:
        return False
    for index in range(node.size):
        if cells[row_of[members[index]]] == cells[row_of[members[first]]]:
            if index < first:
                return False
            node.grouped[size] = members[index]
            size += 1
    node.guess, node.group_start[0], node.group_size[0] = guess, 0, size
    enter(worker, node, 0)
    return True
