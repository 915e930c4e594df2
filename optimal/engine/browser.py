"""The engine's way in from JavaScript: the kernels that `scripts/build_wasm.py` exports, for `js/engine/search.js`.

JavaScript knows nothing of the structs. It names a word, guess or answer, by its place in the list of guesses it gave.
"""

from __future__ import annotations

from optimal.engine.data.encoding import open_game
from optimal.engine.data.memo import BUCKET
from optimal.engine.data.scratch import fixed_bytes, open_scratch
from optimal.engine.data.state import Frame, GameData, Worker
from optimal.engine.objective import NO_TREE, Objective
from optimal.engine.questions import ANY
from optimal.engine.runtime.arena import Arena, new, new_ints, new_longs
from optimal.engine.runtime.jit import kernel, step
from optimal.engine.runtime.pointers import item_size, point_at
from optimal.engine.runtime.structs import Ints, Longs, Struct
from optimal.engine.search.best_move import build_tree, enter_group
from optimal.engine.search.candidates import NONE_LEFT, next_candidate
from optimal.engine.search.search import PLAIN, open_root, search
from optimal.engine.tuning import ON

_MEMO_AN_ANSWER = 1 << 15  # Bytes.
_TURN_COSTS = tuple(objective.turn_cost for objective in Objective)
_MISS_COSTS = tuple(objective.miss_cost for objective in Objective)


class Session(Struct):
    """One game, and the position in it that the next question is about."""

    arena: Arena
    data: GameData
    worker: Worker
    root: Frame
    node: Frame
    guess_at: Ints  # By place in the given list.


@kernel
def open_words(
    session: Session,
    free: int,
    end: int,
    tiles: Ints,
    places: Ints,
    weights: Longs,
    length: int,
    guesses: int,
    answers: int,
    mode: int,
) -> int:
    """As `open_game`. The session is all zeros, and so is the memory from `free` to `end`."""
    arena = session.arena = point_at(session.arena, free, 0)
    arena.free, arena.end = free + item_size(arena), end
    data = session.data = new(arena, session.data, 1)
    return open_game(data, arena, arena, tiles, places, weights, length, guesses, answers, mode)


@kernel
def open_search(session: Session, depth: int, moves: Ints, count: int) -> None:
    """Share out the rest of the memory. `moves` is the order of ties, as in `Moves`."""
    arena, data = session.arena, session.data
    session.guess_at = new_ints(arena, data.guesses)
    for guess in range(data.guesses):
        session.guess_at[data.given_as[guess]] = guess
    data.buckets = 1 + min((arena.end - arena.free) // 3, _MEMO_AN_ANSWER * data.answers) // (8 * BUCKET)
    data.memo = new_longs(arena, data.buckets * BUCKET)
    worker, session.root = new(arena, session.worker, 1), new(arena, session.root, 1)
    session.worker, worker.data, worker.stop = worker, data, new_longs(arena, 1)
    switches = new_longs(arena, item_size(worker.switches) // 8)
    worker.switches = point_at(worker.switches, arena.free - item_size(worker.switches), 0)
    for technique in range(item_size(worker.switches) // 8):
        switches[technique] = ON
    open_scratch(worker, session.root, arena, depth, max(0, arena.end - arena.free - fixed_bytes(data, depth)))
    worker.moves.order, worker.moves.count = moves, count
    for place in range(count):
        moves[place] = 2 * session.guess_at[moves[place] >> 1] + (moves[place] & 1)


@kernel
def go_to(session: Session, rows: Ints, count: int, turns: int, objective: int, beam: int) -> None:
    """Open the position after `count` rows. Each is a guess, and an answer that gives it its colours."""
    worker, data, node = session.worker, session.data, session.root
    for answer in range(data.answers):
        node.members[answer] = answer
    open_root(worker, node, data.answers, 0, 0)
    for row in range(count):
        guess, first = session.guess_at[rows[2 * row]], 0
        cells, row_of = data.table.cells, data.table.row_of
        pattern = cells[row_of[data.answer_of[session.guess_at[rows[2 * row + 1]]]] + guess]
        while cells[row_of[node.members[first]] + guess] != pattern:
            first += 1
        enter_group(worker, node, guess, first)
        node = node.child
        open_root(worker, node, node.size, node.clue_count, 0)
    node.depth, node.turn_cost, node.miss_cost = turns, _TURN_COSTS[objective], _MISS_COSTS[objective]
    session.node, worker.beam = node, beam
    open_root(worker, node, node.size, node.clue_count, PLAIN)


@kernel
def list_guesses(session: Session, out: Ints) -> int:
    """Write out the legal guesses that split the position, the most promising first, and return how many."""
    count, guess = 0, next_candidate(session.worker, session.node, NO_TREE)
    while guess != NONE_LEFT:
        out[count] = session.data.given_as[guess]
        count, guess = count + 1, next_candidate(session.worker, session.node, NO_TREE)
    return count


@kernel
def find_cost(session: Session, effort: int, word: int, cutoff: int, out: Ints) -> int:
    """As `search`, for so much work. For ANY, a best guess is written out."""
    cost = search(session.worker, session.node, _start(session, effort, word), cutoff)
    if word == ANY and 0 <= cost < cutoff:
        out[0] = session.data.given_as[session.node.best]
    return cost


@kernel
def find_tree(session: Session, effort: int, word: int, out: Ints) -> int:
    """As `build_tree`. It writes out the count of nodes, then each one's parent, its guess and one of its answers."""
    data, moves = session.data, session.worker.moves
    moves.nodes = 0
    total = build_tree(session.worker, session.node, _start(session, effort, word), NO_TREE)
    out[0] = moves.nodes
    for node in range(moves.nodes):
        out[3 * node + 1], out[3 * node + 2] = moves.parent[node], data.given_as[moves.guess[node]]
        out[3 * node + 3] = data.given_as[data.guess_of[moves.answer[node]]]
    return total


@step
def _start(session: Session, effort: int, word: int) -> int:
    session.worker.effort = session.worker.work + effort
    return ANY if word == ANY else int(session.guess_at[word])


EXPORTED = open_words, open_search, go_to, list_guesses, find_cost, find_tree
