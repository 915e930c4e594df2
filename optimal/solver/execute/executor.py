"""Doing tasks, on one thread of this machine or of a cluster's worker."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from optimal.base.limits import MAX_DEPTH
from optimal.engine.objective import DEPTH, MISSES, NO_TREE, TOTAL
from optimal.engine.questions import ANY, StoppedError, Subproblem
from optimal.game.nodes import Node, missed, tally
from optimal.game.rules import legal_guesses
from optimal.solver.execute.workspace import Workspace
from optimal.solver.tasks.task import Candidates, Finding, Outcome, Product, Subtree, Task
from optimal.solver.tasks.trees import any_tree, built_tree, played_on

if TYPE_CHECKING:
    from optimal.solver.tasks.proving import Prover

_FEWEST_TO_NARROW = 200  # Fewer guesses are tried sooner than the dominated ones are found.
_LONG_LIST = 500


class Executor:
    """It borrows an idle searcher of the engine's for as long as it lives. Any thread may set `stop[0]` to end the task
    under way."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self._finding = workspace, Finding()
        self._prover: Prover | None = None
        try:
            self.searcher = workspace.shared.idle.pop()
        except IndexError:
            self.searcher = workspace.searcher(workspace.game.max_depth, np.zeros(1, np.int64))
        self.stop = self.searcher.worker.stop

    def __del__(self) -> None:
        if hasattr(self, "stop"):
            self.stop[0] = 0
            self.workspace.shared.idle.append(self.searcher)

    def run(self, task: Task) -> Outcome:
        question, workspace = task.question, self.workspace
        plays_on = question.objective == MISSES and task.width
        if self.searcher.depth < (MAX_DEPTH if plays_on else len(workspace.history) + question.limit):
            self.searcher, self._prover = workspace.searcher(MAX_DEPTH, self.stop), None
        worker, problem = self.searcher.worker, workspace.problem(question)
        before, self._finding = worker.work, Finding()
        try:
            with self.searcher.limited(width=task.width, effort=task.effort):
                finished, made = True, self._do(task, problem)
        except StoppedError:
            finished, made = False, None
        return Outcome(finished, worker.work - before, self._finding, made)

    def _do(self, task: Task, problem: Subproblem) -> Product | None:
        searcher, number = self.searcher, self.searcher.engine.guess_number
        if task.wants == "proof":
            from optimal.solver.tasks.proving import Prover

            self._prover = self._prover or Prover(self.workspace, searcher)
            return self._prover.prove(task, problem)
        if self._prover:
            self._prover.opened = None
        if task.wants == "guesses":
            return self._candidates(task, problem)
        if task.wants == "bounds":
            bounds = searcher.sift(problem, [number[word] for word in task.among], task.cutoff)
            return Candidates({word: bound for word, bound in zip(task.among, bounds, strict=True) if bound})
        if task.wants == "pairs":
            from optimal.solver.tasks.second_words import SecondWordSearch

            return SecondWordSearch(self.workspace, searcher, task, problem).run()
        if task.width:
            return self._narrow_tree(task, problem)
        objective, guess = task.question.objective, ANY if task.question.guess is None else number[task.question.guess]
        if task.wants == "tree" and objective == TOTAL:
            cost = searcher.build_tree(problem, guess, task.cutoff)
        elif task.wants == "move" and guess == ANY:
            cost, guess = searcher.best_move(problem, task.cutoff), searcher.best
        elif guess == ANY:
            cost = searcher.cost(problem, task.cutoff, objective)
        else:
            cost = searcher.guess_cost(problem, guess, task.cutoff, objective)
        self._finding = Finding(cost, cost < task.cutoff)
        if task.wants == "cost" or cost >= task.cutoff:
            return None
        if task.wants == "move":
            return Node(searcher.engine.guesses[guess])
        root = built_tree(searcher) if objective == TOTAL else any_tree(searcher, problem, objective)
        return None if root is None else Subtree(root, cost, True)

    def _narrow_tree(self, task: Task, problem: Subproblem) -> Subtree | None:
        question, workspace = task.question, self.workspace
        answers, units = workspace.answers_of(question), workspace.game.units
        if question.objective == MISSES:
            played = played_on(self.searcher, problem, workspace.overtime(question).turns)
            return Subtree(played, sum(units[word] for word in missed(played, answers, question.turns)), False)
        if question.objective == TOTAL and task.width == 1:
            self._finding = Finding(self.searcher.quick_bound(problem))
        root = any_tree(self.searcher, problem, question.objective)
        if root is None:
            return None
        if question.objective == DEPTH:
            self._finding = Finding(0, True)
            return Subtree(root, 0, True)
        return Subtree(root, tally(root, answers, units).total, False)

    def _candidates(self, task: Task, problem: Subproblem) -> Candidates:
        question, workspace, words = task.question, self.workspace, self.searcher.engine.guesses
        guesses, bounds = self._bounds(task, problem)
        found = dict(zip(map(words.__getitem__, guesses), bounds, strict=True))
        if question.opening:  # Any clue may forbid a fixed word, so no guess is useless, and none dominated.
            legal = legal_guesses(workspace.guesses, question.history, workspace.game.mode)
            return Candidates(found | {word: 0 for word in legal if word not in found})
        # Among all of a long list's answers, nearly every letter tells something, so few guesses are dominated.
        whole = len(problem.members) == len(workspace.game.answers) > _LONG_LIST
        many = workspace.engine.applies("dominance", len(guesses), _FEWEST_TO_NARROW)
        worth_it = many and problem.depth > 1 and not whole
        return Candidates(
            found, frozenset(map(words.__getitem__, self.searcher.dominated(problem, guesses) if worth_it else ()))
        )

    def _bounds(self, task: Task, problem: Subproblem) -> tuple[list[int], list[int]]:
        engine, objective = self.searcher.engine, task.question.objective
        if objective == TOTAL:
            return self.searcher.candidates(problem, task.cutoff)
        if objective == MISSES and problem.depth <= 2:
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
