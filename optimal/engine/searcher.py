"""One thread's way into the search."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from optimal.engine.data.scratch import arena_size, open_scratch
from optimal.engine.data.state import Frame, Switches, Worker
from optimal.engine.engine import Engine
from optimal.engine.objective import NO_TREE, TOTAL, Objective
from optimal.engine.questions import ANY, STOPPED, StoppedError, Subproblem
from optimal.engine.runtime.arena import open_arena
from optimal.engine.runtime.structs import MASK, Ints, Longs
from optimal.engine.search.best_move import best_move, build_tree
from optimal.engine.search.search import PLAIN, SIFT, WITH_SUPERSETS, open_root, search


class Searcher:
    """Answers questions about positions of up to `depth` turns, until `stop[0]` is set.

    A cost below the cutoff is exact, and `best` is then a guess that achieves it. Any other is a lower bound.
    """

    def __init__(self, engine: Engine, depth: int, spare: int, stop: Longs, order: Ints) -> None:
        """`spare` is the bytes that it may spend on compacted tables, the sieve and traps. `order` is that of ties."""
        cell, data = engine.cell, engine.data
        self.engine, self.depth, self.root = engine, depth, Frame(cell)
        self.worker = Worker(cell, data=data, stop=stop, switches=Switches(cell, **engine.switches))
        arena = open_arena(cell, arena_size(data, depth, spare))
        self.worker.keep(arena)
        self.root.keep(arena)
        open_scratch(self.worker, self.root, arena, depth, spare)
        self.moves = self.worker.moves
        self.moves.order, self.moves.count = order, len(order)
        self._surveyed: tuple[Subproblem, int, bool] | None = None
        self._sifting: Subproblem | None = None

    @property
    def best(self) -> int:
        return self.root.best

    @contextmanager
    def limited(self, *, width: int = 0, effort: int | None = None) -> Iterator[None]:
        """Within this block, try only `width` guesses a node, so that costs are those of some tree and bounds
        mean nothing; and raise StoppedError after `effort` units of work, some 100 million a second."""
        worker = self.worker
        worker.beam, worker.effort = width, NO_TREE if effort is None else worker.work + effort
        try:
            yield
        finally:
            worker.beam, worker.effort = 0, NO_TREE

    def cost(self, problem: Subproblem, cutoff: int = NO_TREE, objective: int = TOTAL) -> int:
        """The position's cost with the best guess."""
        self.open(problem, objective)
        return self._search(ANY, cutoff)

    def guess_cost(self, problem: Subproblem, guess: int, cutoff: int = NO_TREE, objective: int = TOTAL) -> int:
        """The cost with this guess. Calls in a row on one position share their work."""
        self._survey(problem, objective)
        return self._search(guess, cutoff)

    def best_move(self, problem: Subproblem, cutoff: int = NO_TREE) -> int:
        """As `cost`, and `best` is then the best move, of those that tie."""
        self.open(problem, TOTAL)
        return _unless_stopped(best_move(self.worker, self.root, cutoff))

    def build_tree(self, problem: Subproblem, guess: int = ANY, cutoff: int = NO_TREE) -> int:
        """As `cost`, or with a guess as `guess_cost`, and `moves` then holds the tree."""
        self.open(problem, TOTAL)
        self.moves.nodes = 0
        return _unless_stopped(build_tree(self.worker, self.root, guess, cutoff))

    def quick_bound(self, problem: Subproblem) -> int:
        """The lower bound that one scan gives."""
        self._survey(problem, TOTAL)
        root = self.root
        return int(2 * root.weight + root.tail[root.most] - self.engine.weights[problem.members[0]])

    def candidates(self, problem: Subproblem, cutoff: int = NO_TREE) -> tuple[list[int], list[int]]:
        """The legal guesses that split the set and could cost less than `cutoff`, and a bound for each.

        The order depends on the position alone: lowest bound, then members, then the alphabet.
        """
        self._survey(problem, TOTAL)
        root, data, count = self.root, self.engine.data, len(self.engine.guesses)
        members = root.members[: root.size]
        outside = 2 * root.weight + root.tail[: root.size + 1]  # By number of groups.
        fewest = max(2, int(np.searchsorted(-outside, -cutoff, "right")))
        wanted = root.counts[:count] > min(fewest - 1, data.most_groups)
        if problem.clues:
            wanted &= np.unpackbits(root.own_legal.view(np.uint8), count=count, bitorder="little").view(bool)
        wanted &= root.size > 1  # A set of one is not scanned.
        wanted[data.guess_of[members]] = True
        guesses = np.flatnonzero(wanted)

        member_weights = np.zeros(data.answers + 1, np.int64)  # The last is for guesses that are not answers.
        member_weights[members] = data.weights[members]
        saved = member_weights[data.answer_of[guesses]]
        groups = np.minimum(root.counts[guesses], root.most).astype(np.int64)
        bounds = outside[groups] - saved
        if root.weighted:  # As in `spill_bound`.
            heavy = root.heavy.size
            apart = np.minimum(np.minimum(root.heavy.counts[guesses], groups), heavy)
            bounds = outside[apart] - outside[heavy] + outside[np.minimum(groups + heavy - apart, root.size)] - saved
        order = np.lexsort((self.engine.alphabetical[guesses], saved == 0, bounds))
        order = order[bounds[order] < cutoff]
        return guesses[order].tolist(), bounds[order].tolist()

    def dominated(self, problem: Subproblem, guesses: list[int]) -> list[int]:
        """Those of the candidates, just listed, that cost at least as much as some other guess."""
        root = self.root
        if guesses and root.compact_at != NO_TREE:
            root.compact_at = -1
            self.guess_cost(problem, guesses[0], 0)  # Compacts, and goes no further.
        alive = np.unpackbits(root.alive.view(np.uint8), bitorder="little")
        return [guess for guess, kept in zip(guesses, alive[guesses].tolist(), strict=True) if not kept]

    def sift(self, problem: Subproblem, guesses: list[int], cutoff: int) -> list[int]:
        """A lower bound on the total with each of these guesses, or 0. Calls on one position share their work."""
        root, worker = self.root, self.worker
        if self._sifting != problem:
            self._open(problem, TOTAL, PLAIN)
            self._sifting = problem
        wanted = np.zeros(self.engine.stride, bool)
        wanted[guesses] = True
        root.alive[:] = np.packbits(wanted, bitorder="little").view(MASK)
        if not self._search(SIFT, cutoff):
            return [0] * len(guesses)
        table, bounds = root.table.next, np.zeros(self.engine.stride, np.int64)
        found = worker.sieve.bounds[: table.width]
        bounds[table.sources[: table.width]] = np.where(found < NO_TREE, found, 0)
        listed: list[int] = bounds[guesses].tolist()
        return listed

    def open(self, problem: Subproblem, objective: int, survey: bool = False) -> None:
        """Put a position at the root."""
        self._open(problem, objective, WITH_SUPERSETS if survey else 0)

    def _open(self, problem: Subproblem, objective: int, survey: int) -> None:
        root, (members, clues, depth) = self.root, problem
        root.members[: len(members)] = members
        root.clues[: len(clues)] = clues
        root.depth, root.turn_cost, root.miss_cost = (
            depth,
            Objective(objective).turn_cost,
            Objective(objective).miss_cost,
        )
        self._surveyed = self._sifting = None
        open_root(self.worker, root, len(members), len(clues), survey)

    def _survey(self, problem: Subproblem, objective: int) -> None:
        wanted = problem, objective, self.engine.has_supersets
        if self._surveyed != wanted:
            self.open(problem, objective, survey=True)
            self._surveyed = wanted

    def _search(self, column: int, cutoff: int) -> int:
        return _unless_stopped(search(self.worker, self.root, column, cutoff))


def _unless_stopped(cost: int) -> int:
    if cost == STOPPED:
        raise StoppedError
    return cost
