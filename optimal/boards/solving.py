"""Run the joint search within a budget: narrow passes for a good guess, and then the exhaustive one."""

from __future__ import annotations

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass

import numpy as np

from optimal.boards.search import bound_root, improve_root, open_root, sample_game
from optimal.boards.shortlist import GUESS
from optimal.boards.state import LEVELS, ONE, TOLERANCE, Joint, JointNode, Sets
from optimal.engine.objective import NO_TREE, TOTAL
from optimal.engine.questions import STOPPED
from optimal.engine.runtime.structs import Ints, Longs
from optimal.game.game import Game
from optimal.solver.execute.executor import Executor
from optimal.solver.execute.workspace import Workspace
from optimal.solver.run.budget import Budget

BEAMS = (1, 4, 0)  # The guesses that each pass tries at a node. 0 is all of them.
SHORTLIST, ROOT_SHORTLIST = 16, 256
FEWEST_SAMPLES, MOST_SAMPLES = 16, 400
_SAMPLES_SHARE, _ALONE_SHARE = 8, 64  # Sample games, and the boards' own searches, add the effort divided by these.
_WORK_A_CHOICE = 100  # With no answer known, a pass takes about this for each choice of the boards' answers, or more.
_LEAST_EFFORT = 10**6
_POLL_SECONDS = 0.01


@dataclass
class JointResult:
    guess: str
    lower_bound: float
    """On the expected waste of any play that always wins."""
    waste: float = 0.0
    """That of the best play found that always wins."""
    infeasible: bool = False
    """Whether there is proven to be none."""
    loss: float = 0.0
    """If so, the least chance of a loss that was found."""
    proven: bool = False
    samples: tuple[int, ...] = ()
    """If no such play was found, in place of its figure: the guesses taken in some random games."""


class JointSearch:
    """The position in which each open board has one of these `sets` of answers, and `depth` turns are left."""

    def __init__(self, game: Game, sets: Sequence[Sequence[str]], depth: int, memory: int | None = None) -> None:
        workspace = Workspace(game, answers=game.answers, threads=1, memory=memory, warm=True)
        self._executor = executor = Executor(workspace)  # It lends its searcher, and keeps it for the next call.
        if executor.searcher.depth < depth:
            executor.searcher = workspace.searcher(depth, executor.stop)
        self._engine = engine = workspace.engine
        executor.searcher.open(engine.start(depth), TOTAL)  # So it forgets the position that the kernels write over.
        members = [np.array(sorted(map(workspace.shared.answer_number.__getitem__, own)), np.int32) for own in sets]
        size, ties = sum(map(len, sets)), _places(workspace.shared.order, engine.data.guess_of[np.concatenate(members)])
        self._choices = math.prod(map(len, sets))
        self._joint = Joint(
            engine.cell,
            worker=executor.searcher.worker,
            frame=executor.searcher.root,
            cells=engine.patterns,
            stride=engine.stride,
            guesses=len(engine.guesses),
            ties=ties,
            group_of=np.full(max(256, engine.data.most_groups + 1), -1, np.int32),
            cursors=np.empty(size, np.int32),
            scores=np.empty(len(ties), np.int32),
            leaders=np.empty(ROOT_SHORTLIST + 1, np.int64),
            shares=np.empty(max(size, LEVELS) + 1, np.int64),
            reached=np.empty(LEVELS + 1, np.int64),
        )
        given = Sets(
            engine.cell,
            members=np.concatenate(members),
            start=np.cumsum([0, *map(len, sets)], dtype=np.int32),
            weight=np.array([engine.data.weights[own].sum() for own in members]),
        )
        self._root = node = self._node(given, len(sets), size)
        node.count, node.depth, node.length = len(sets), depth, ROOT_SHORTLIST
        for _ in range(depth):
            node.child = node = self._node(node.groups, len(sets), size)

    def _node(self, sets: Sets, boards: int, size: int) -> JointNode:
        cell = self._engine.cell
        members, start, levels = np.empty((3, size + 1), np.int32)
        first, won, picked = np.empty((3, boards + 1), np.int32)
        return JointNode(
            cell,
            sets=sets,
            boards=np.arange(boards, dtype=np.int32),
            shortlist=np.empty(size + ROOT_SHORTLIST, np.int64),
            bounds=np.empty(len(self._engine.guesses), np.int64),
            length=SHORTLIST,
            margin=-TOLERANCE,
            groups=Sets(cell, members=members, start=start, weight=np.empty(size, np.int64)),
            first=first,
            won=won,
            levels=levels,
            picked=picked,
        )

    def run(self, budget: Budget, effort: int, opener: str | None = None) -> JointResult:
        """The search ends after `effort` units of the engine's work, which is repeatable, or else with the budget.
        If it finds no guess, it gives the `opener`, or else the guess with the best estimate."""
        joint, root = self._joint, self._root
        joint.waste, joint.loss, root.margin = ONE, NO_TREE, TOLERANCE
        lower = open_root(joint, root)
        guess = self._engine.guess_number[opener] if opener else int(root.shortlist[0]) & GUESS
        self._passes(0)  # It loads the kernels here, where Ctrl-C is heard.
        if budget.expired:  # Building the table may have used it up, and most endgames take no time.
            return self._solve(lower, guess, min(effort, _LEAST_EFFORT))
        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(self._solve, lower, guess, effort)
            try:
                while not (budget.expired or wait([running], _POLL_SECONDS).done):
                    pass
            finally:
                self._executor.stop[0] = 1
        return running.result()

    def _solve(self, lower: int, guess: int, effort: int) -> JointResult:
        joint, root, words, searcher = self._joint, self._root, self._engine.guesses, self._executor.searcher
        proven = self._passes(effort if root.known >= 0 or self._choices * _WORK_A_CHOICE <= effort else 0)
        if root.best >= 0:
            lower = root.cost if proven else lower
            return JointResult(words[root.best], lower / ONE, waste=root.cost / ONE, proven=proven)
        if not proven:
            with searcher.limited(effort=effort // _ALONE_SHARE):
                lower = max(lower, bound_root(joint, root))
        found = JointResult(words[guess], lower / ONE, infeasible=proven or lower == NO_TREE)
        if found.infeasible:
            joint.waste, joint.loss, root.margin = 0, ONE, -TOLERANCE
            found.proven = self._passes(effort)
            if root.best >= 0:
                found.guess, found.loss = words[root.best], root.cost / ONE
                return found
        end, stop = searcher.worker.work + effort // _SAMPLES_SHARE, self._executor.stop
        for count in range(1, MOST_SAMPLES + 1):
            found.samples += (sample_game(joint, root, guess),)
            if count >= FEWEST_SAMPLES and (searcher.worker.work >= end or stop[0]):
                break
        return found

    def _passes(self, effort: int) -> bool:
        """Leave the best guess found at the root. Returns whether it is proven, or that there is proven to be none."""
        self._root.best, self._root.cost = -1, NO_TREE
        with self._executor.searcher.limited(effort=effort):
            for beam in BEAMS:
                self._joint.beam = beam
                cost = improve_root(self._joint, self._root)
                if cost in (STOPPED, NO_TREE):
                    return cost == NO_TREE
        return True


def _places(order: Ints, winners: Ints) -> Longs:
    """By guess: its place in the order of ties, which has 2 * guess, or one more where the guess can win."""
    places = np.zeros((order.max() // 2 + 1, 2), np.int64)
    places.flat[order] = np.arange(len(order))
    places[winners, 0] = places[winners, 1]
    return places[:, 0].copy()
