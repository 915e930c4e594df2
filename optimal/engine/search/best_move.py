"""The one best move of a position, and the tree of such moves.

The best move has the least cost. Of those that do, it reaches that cost in the fewest turns, and of those it comes
first in the order of ties. So neither the threads nor the state of the memo can change it.
"""

from __future__ import annotations

import numpy as np

from optimal.engine import tuning
from optimal.engine.data.positions import count_holders, enter
from optimal.engine.data.state import EXACT, Frame, Worker
from optimal.engine.engine import Engine
from optimal.engine.objective import NO_TREE, TOTAL
from optimal.engine.questions import ANY, STOPPED, StoppedError, Subproblem
from optimal.engine.runtime.jit import kernel, step
from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.pointers import at
from optimal.engine.runtime.structs import Bytes, Ints, Longs, Struct
from optimal.engine.search.candidates import NONE_LEFT, next_candidate
from optimal.engine.search.search import PLAIN, open_root, search
from optimal.engine.searcher import Searcher


class Moves(Struct):
    """The order of ties, and one thread's room for choosing moves. A *move* is 2 * guess, plus 1 if it can win."""

    order: Ints  # Every move, the preferred first.
    count: int
    marked: Bytes  # By move: 1 if it might reach the cost.
    tied: Ints

    # The nodes of a tree, each after its parent.
    nodes: int
    parent: Ints
    guess: Ints
    answer: Ints  # One that reaches the node, and so gives its colours.


class MoveSearcher(Searcher):
    """A searcher that also chooses among ties."""

    def __init__(self, engine: Engine, depth: int, spare: int, stop: Longs, order: Ints) -> None:
        super().__init__(engine, depth, spare, stop)
        parent, guess, answer = np.zeros((3, 2 * len(engine.answers) + 1), np.int32)
        marked, tied = np.zeros(2 * engine.stride, np.uint8), np.zeros(engine.stride, np.int32)
        self.depth = depth
        self.moves = Moves(engine.cell, order=order, count=len(order), marked=marked, tied=tied)
        self.moves.parent, self.moves.guess, self.moves.answer = parent, guess, answer

    def best_move(self, problem: Subproblem, cutoff: int = NO_TREE) -> int:
        """As `cost`, and `best` is then the best move."""
        self.open(problem, TOTAL)
        return _unless_stopped(best_move(self.worker, self.root, self.moves, cutoff))

    def build_tree(self, problem: Subproblem, guess: int = ANY, cutoff: int = NO_TREE) -> int:
        """As `cost`, or with a guess as `guess_cost`, and `moves` then holds the tree."""
        self.open(problem, TOTAL)
        self.moves.nodes = 0
        return _unless_stopped(build_tree(self.worker, self.root, self.moves, guess, cutoff))


def _unless_stopped(cost: int) -> int:
    if cost == STOPPED:
        raise StoppedError
    return cost


@kernel
def best_move(worker: Worker, node: Frame, moves: Moves, cutoff: int) -> int:
    """The total of a position that has been opened, as `search` gives it. If that is below `cutoff`, `node.best` is
    the best move, and `node.depth` the fewest turns in which it reaches that total."""
    # With three turns or fewer, traps refute most guesses untried.
    large = node.size > max(2, tuning.TIES_ABOVE * worker.switches.ties) and node.depth > 3
    cost = _search_with_ties(worker, node, moves, cutoff) if large else search(worker, node, ANY, cutoff)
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
            _mark_candidates(worker, node, moves, cost)
        found = _first_to_reach(worker, node, moves, cost)
    return found


@step
def _search_with_ties(worker: Worker, node: Frame, moves: Moves, cutoff: int) -> int:
    """The cost, with every move marked that has it."""
    known = search(worker, node, ANY, 0)  # Only what the memo knows.
    if node.known == EXACT:
        cutoff = min(cutoff, known + 1)
    node.margin, node.tied, node.tie_count = 1, moves.tied, 0
    cost = search(worker, node, ANY, cutoff) if known != STOPPED else STOPPED
    node.margin = 0
    _clear(node, moves)
    for index in range(node.tie_count):
        _mark_dominated(worker, node, moves, node.tied[index])
    _note_members(worker, node, moves)
    return cost


@step
def _mark_dominated(worker: Worker, node: Frame, moves: Moves, leader: int) -> None:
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
            moves.marked[2 * guess] |= shared and not own


@step
def _mark_candidates(worker: Worker, node: Frame, moves: Moves, cost: int) -> None:
    """Mark every move whose bound is within the cost."""
    _clear(node, moves)
    if cost < 2 * node.weight:  # Any guess that cannot win costs that much.
        open_root(worker, node, node.size, node.clue_count, 0)
        node.compact_at = NO_TREE
        for index in range(node.size):
            moves.marked[2 * worker.data.guess_of[node.members[index]]] = 1
    else:
        open_root(worker, node, node.size, node.clue_count, PLAIN)
        guess = next_candidate(worker, node, cost + 1)
        while guess != NONE_LEFT:
            moves.marked[2 * guess] = 1
            guess = next_candidate(worker, node, cost + 1)
    _note_members(worker, node, moves)


@step
def _clear(node: Frame, moves: Moves) -> None:
    marked = moves.marked
    for move in range(2 * node.table.blocks * LANES):
        marked[move] = 0


@step
def _note_members(worker: Worker, node: Frame, moves: Moves) -> None:
    """Move the mark of each guess that can win."""
    for index in range(node.size):
        move = 2 * worker.data.guess_of[node.members[index]]
        moves.marked[move + 1], moves.marked[move] = moves.marked[move], 0


@step
def _first_to_reach(worker: Worker, node: Frame, moves: Moves, cost: int) -> int:
    """Make the first marked move that has this cost `node.best`. Returns the cost, NO_TREE if none has, or STOPPED."""
    order, marked = moves.order, moves.marked
    for place in range(moves.count):
        if marked[order[place]]:
            found = search(worker, node, order[place] >> 1, cost + 1)
            if found <= cost:
                node.best = order[place] >> 1
                return found
    return NO_TREE


@kernel
def build_tree(worker: Worker, node: Frame, moves: Moves, guess: int, cutoff: int) -> int:
    """Add the nodes of the position's tree to `moves`, and return its total. It starts with `guess`, or for ANY with
    the best move, which alone is held to the cutoff."""
    if guess == ANY:
        cost = best_move(worker, node, moves, cutoff)
        if cost == STOPPED or cost >= cutoff:
            return cost
        guess = node.best
    number, total = moves.nodes, node.weight
    moves.guess[number], moves.answer[number], moves.nodes = guess, node.members[0], number + 1
    open_root(worker, node, node.size, node.clue_count, 0)  # Ties may be among the guesses that compaction dropped.
    for first in range(node.size):
        if enter_group(worker, node, guess, first):
            moves.parent[moves.nodes] = number
            cost = build_tree(worker, node.child, moves, ANY, NO_TREE)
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
