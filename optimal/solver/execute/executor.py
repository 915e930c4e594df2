"""Doing tasks, on one thread of this machine or of a cluster's worker."""

from __future__ import annotations

import numpy as np

from optimal.base.limits import MAX_DEPTH
from optimal.engine.questions import DEPTH, LOSSES, NO_TREE, TOTAL, StoppedError, Subproblem
from optimal.game.nodes import missed, tally
from optimal.game.rules import legal_guesses
from optimal.solver.execute.workspace import Workspace
from optimal.solver.tasks.claims import ProofPiece
from optimal.solver.tasks.proving import Prover
from optimal.solver.tasks.second_words import SecondWordSearch
from optimal.solver.tasks.task import Candidates, Finding, Outcome, Pairings, Subtree, Task
from optimal.solver.tasks.trees import any_tree, canonical_tree, played_on

_FEWEST_TO_NARROW = 200  # Fewer guesses are tried sooner than the dominated ones are found.
_LONG_LIST = 500


class Executor:
    """Any thread may set `stop[0]` to end the task under way."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.stop, self._finding = workspace, np.zeros(1, np.int64), Finding()
        self._make_room(workspace.start.limit)

    def _make_room(self, depth: int) -> None:
        self._depth, self.searcher = depth, self.workspace.searcher(depth, self.stop)
        self._prover = Prover(self.workspace, self.searcher)

    def run(self, task: Task) -> Outcome:
        question = task.question
        if self._depth < MAX_DEPTH and (question.limit > self._depth or (question.goal == LOSSES and task.width)):
            self._make_room(MAX_DEPTH)  # To play on for the answers that are missed.
        worker, problem = self.searcher.worker, self.workspace.problem(question)
        before, self._finding = worker.work, Finding()
        try:
            with self.searcher.limited(width=task.width, effort=task.effort):
                finished, made = True, self._do(task, problem)
        except StoppedError:
            finished, made = False, None
        return Outcome(finished, worker.work - before, self._finding, made)

    def _do(self, task: Task, problem: Subproblem) -> Subtree | Candidates | Pairings | ProofPiece | None:
        if task.wants == "proof":
            return self._prover.prove(task, problem)
        self._prover.opened = None
        if task.wants == "guesses":
            return self._survey(task, problem)
        if task.wants == "bounds":
            guesses = [self.searcher.engine.guess_number[word] for word in task.among]
            bounds = self.searcher.sift(problem, guesses, task.cutoff)
            return Candidates(
                {word: bound for word, bound in zip(task.among, bounds, strict=True) if bound}, frozenset()
            )
        if task.wants == "pairs":
            return SecondWordSearch(self.workspace, self.searcher, task, problem).run()
        if task.width:
            return self._narrow_tree(task, problem)
        searcher, goal, guess = self.searcher, task.question.goal, task.question.guess
        if task.wants == "tree" and goal == TOTAL:
            cost, root = canonical_tree(searcher, self.workspace.ties, problem, task.cutoff)
        elif guess is None:
            cost = searcher.cost(problem, task.cutoff, goal)
        else:
            cost = searcher.guess_cost(problem, searcher.engine.guess_number[guess], task.cutoff, goal)
        self._finding = Finding(cost, cost < task.cutoff)
        if task.wants == "cost" or cost >= task.cutoff:
            return None
        if goal != TOTAL:
            root = any_tree(searcher, problem, goal)
        return None if root is None else Subtree(root, cost, True)

    def _narrow_tree(self, task: Task, problem: Subproblem) -> Subtree | None:
        question, workspace = task.question, self.workspace
        answers, units = workspace.answers_of(question), workspace.game.units
        if question.goal == LOSSES:
            played = played_on(self.searcher, problem, workspace.overtime(question).turns)
            return Subtree(played, sum(units[word] for word in missed(played, answers, question.turns)), False)
        if question.goal == TOTAL and task.width == 1:
            self._finding = Finding(self.searcher.quick_bound(problem))
        root = any_tree(self.searcher, problem, question.goal)
        if root is None:
            return None
        if question.goal == DEPTH:
            self._finding = Finding(0, True)
            return Subtree(root, 0, True)
        return Subtree(root, tally(root, answers, units).total, False)

    def _survey(self, task: Task, problem: Subproblem) -> Candidates:
        from optimal.engine.prune.dominance import dominated

        question, workspace, words = task.question, self.workspace, self.searcher.engine.guesses
        guesses, bounds = self._candidates(task, problem)
        found = dict(zip(map(words.__getitem__, guesses), bounds, strict=True))
        if question.opening:  # Any clue may forbid a fixed word, so no guess is useless, and none dominated.
            legal = legal_guesses(workspace.guesses, question.history, workspace.game.mode)
            return Candidates(found | {word: 0 for word in legal if word not in found}, frozenset())
        # Among all of a long list's answers, nearly every letter tells something, so few guesses are dominated.
        whole = len(problem.members) == len(workspace.game.answers) > _LONG_LIST
        many = workspace.engine.applies("dominance", len(guesses), _FEWEST_TO_NARROW)
        worth_it = many and problem.depth > 1 and not whole
        return Candidates(
            found, frozenset(map(words.__getitem__, dominated(self.searcher, problem, guesses) if worth_it else ()))
        )

    def _candidates(self, task: Task, problem: Subproblem) -> tuple[list[int], list[int]]:
        engine, goal = self.searcher.engine, task.question.goal
        if goal == TOTAL:
            return self.searcher.candidates(problem, task.cutoff)
        if goal == LOSSES and problem.depth <= 2:
            weight = engine.weight(problem)
            saved = {int(engine.data.guess_of[answer]): engine.weights[answer] for answer in problem.members}
            if problem.depth == 1:  # Only an answer wins anything.
                return list(saved), [weight - own for own in saved.values()]
            # A guess misses its spill. Its bound for the total is 2W and the spill, less its own weight.
            guesses, bounds = self.searcher.candidates(problem, min(NO_TREE, 2 * weight + task.cutoff))
            return guesses, [
                bound - 2 * weight + saved.get(guess, 0) for guess, bound in zip(guesses, bounds, strict=True)
            ]
        guesses = self.searcher.candidates(problem)[0]
        return guesses, [0] * len(guesses)
