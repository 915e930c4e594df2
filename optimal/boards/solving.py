"""Run the joint search within a budget: narrow passes for a good guess, and then the exhaustive one."""

from __future__ import annotations

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from optimal.boards.search import bound_root, improve_root, open_root, sample_game
from optimal.boards.shortlist import GUESS
from optimal.boards.state import LEVELS, ONE, TOLERANCE, Joint, JointNode, Sets
from optimal.engine.objective import NO_TREE
from optimal.engine.questions import STOPPED
from optimal.game.game import Game
from optimal.game.offensive import is_offensive
from optimal.solver.execute.workspace import Workspace
from optimal.solver.run.budget import Budget

BEAMS = (1, 4, 0)  # The guesses that each pass tries at a node. 0 is all of them.
SHORTLIST, ROOT_SHORTLIST = 16, 256
SAMPLES = 400
_SIDE_SHARE = 8  # The sample games may add the effort divided by this, and so may the boards' own bounds.
_WORK_A_CHOICE = 100  # With no answer known, a pass takes about this for each choice of the boards' answers, or more.
_POLL_SECONDS = 0.01


@dataclass
class JointResult:
    guess: str
    lower_bound: float
    """On the expected waste of any play that always wins."""
    waste: float | None = None
    """That of the best play found that always wins."""
    infeasible: bool = False
    """Whether there is proven to be none."""
    loss: float | None = None
    """If so, the least chance of a loss that was found."""
    proven: bool = False
    samples: tuple[int, ...] = ()
    """Where neither figure is known: the guesses taken in some random games."""


@lru_cache(1)
def _warm(game, memory):
    workspace = Workspace(game, threads=1, memory=memory)
    stop = np.zeros(1, np.int64)
    return workspace, workspace.searcher(game.max_depth, stop), stop


class JointSearch:
    """The position in which each open board has one of these `sets` of answers, and `depth` turns are left."""

    def __init__(self, game: Game, sets: Sequence[Sequence[str]], depth: int, memory: int | None = None) -> None:
        workspace, searcher, self._stop = _warm(game, memory)
        self._engine, self._worker = engine, _ = workspace.engine, searcher.worker
        guesses = [[engine.guess_number[word] for word in words] for words in sets]
        members = [np.sort(engine.data.answer_of[own]) for own in guesses]
        size, ties = sum(map(len, sets)), workspace.ties._ranks.astype(np.int64)
        ties[[guess for own in guesses for guess in own if not is_offensive(engine.guesses[guess])]] -= len(ties)
        self._choices = math.prod(map(len, sets))
        self._joint = Joint(
            engine.cell,
            worker=searcher.worker,
            frame=searcher.root,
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

    def run(self, budget: Budget, effort: int) -> JointResult:
        """The search ends after `effort` units of the engine's work, which is repeatable, or else with the budget."""
        self._stop[0] = 0
        with ThreadPoolExecutor(1) as pool:  # Ctrl-C would wait for a kernel on this thread.
            running = pool.submit(self._solve, effort)
            try:
                while not (budget.expired or wait([running], _POLL_SECONDS).done):
                    pass
            finally:
                self._stop[0] = 1
        return running.result()

    def _solve(self, effort: int) -> JointResult:
        joint, root, words = self._joint, self._root, self._engine.guesses
        joint.waste, joint.loss, root.margin = ONE, NO_TREE, TOLERANCE
        lower, likeliest = open_root(joint, root), int(root.shortlist[0]) & GUESS
        effort_in_reach = effort if root.known >= 0 or self._choices * _WORK_A_CHOICE <= effort else 0
        proven = self._passes(effort_in_reach)
        if root.best >= 0:
            lower = root.cost if proven else lower
            return JointResult(words[root.best], lower / ONE, waste=root.cost / ONE, proven=proven)
        if not proven:
            self._allow(effort // _SIDE_SHARE)
            lower = max(lower, bound_root(joint, root))
        found = JointResult(words[likeliest], lower / ONE, infeasible=proven or lower == NO_TREE)
        if found.infeasible:
            joint.waste, joint.loss, root.margin = 0, ONE, -TOLERANCE
            found.proven = self._passes(effort)
            if root.best >= 0:
                found.guess, found.loss = words[root.best], root.cost / ONE
                return found
        self._allow(effort // _SIDE_SHARE)
        while len(found.samples) < SAMPLES and self._worker.work < self._worker.effort and not self._stop[0]:
            found.samples += (sample_game(joint, root, likeliest),)
        return found

    def _passes(self, effort: int) -> bool:
        """Leave the best guess found at the root. Returns whether it is proven, or that there is proven to be none."""
        self._allow(effort)
        self._root.best, self._root.cost = -1, NO_TREE
        for beam in BEAMS:
            self._joint.beam = beam
            cost = improve_root(self._joint, self._root)
            if cost in (STOPPED, NO_TREE):
                return cost == NO_TREE
        return True

    def _allow(self, effort: int) -> None:
        self._worker.effort = self._worker.work + effort
