"""Certificates: the proof of a bound, written down for a checker that trusts nothing."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from optimal.base.errors import InputError
from optimal.engine.objective import DEPTH, MISSES, NO_TREE
from optimal.solver.execute.runner import Runner
from optimal.solver.run.budget import Budget, Progress
from optimal.solver.tasks.claims import ANSWER, BOUND, GUESS, LISTED, PARENT, merge
from optimal.solver.tasks.costs import attempt, find_cost, known, list_candidates, sum_groups
from optimal.solver.tasks.policy import Policy, Steps, together
from optimal.solver.tasks.proving import FalseBoundError, path_to
from optimal.solver.tasks.task import Finding, Question, Task

if TYPE_CHECKING:
    from optimal.audit.certificate import Certificate


class Certifier:
    """Proves that a question about the whole game costs at least `bound`."""

    def __init__(self, runner: Runner, question: Question, bound: int) -> None:
        self.runner, self.question, self.bound = runner, question, bound
        self._done = self._size = 0

    def run(self, budget: Budget) -> Certificate | None:
        """None if the budget runs out first. The findings then keep the pieces that are done."""
        runner, question = self.runner, self.question
        runner.findings.claims.room = runner.workspace.shares.proof
        runner.workspace.ledger = runner.findings.claims.ledger
        runner.load(Task(Question(0, question.objective), 0, "proof"))
        if question.guess is None and question.objective != DEPTH:
            runner.prepare_sweep(budget)
        finished = runner.run(self._prove(question, self.bound), budget, self._progress)
        return self._certificate() if finished else None

    def _progress(self) -> Progress:
        return Progress("Writing the proof", self._done, self._size)

    def _prove(self, question: Question, bound: int) -> Policy:
        """Add the claims that show it. A position then has a claim of its own; a guess has only its groups'."""
        runner, task = self.runner, Task(question, bound, "proof")
        if runner.findings.get(task).bound >= bound:
            return
        if question != self.question and (yield from attempt(runner, task)):
            return
        family = runner.workspace.family(question)._replace(objective=DEPTH)
        smaller = len(family.only) < runner.workspace.size(question)
        if bound == NO_TREE and smaller and question.turns > 2:
            yield from find_cost(runner, family, 1)
        if smaller and question.objective != MISSES and runner.findings.has_no_tree(family):
            yield from self._prove(family, NO_TREE)  # A trap: what holds for every guess holds for one.
        elif question.guess is None:
            yield from self._each(question, (yield from self._guesses(question, bound)))
        else:
            yield from self._each(question, (yield from self._groups(question, bound)))
        if question.guess is None:
            runner.findings.claims.add(path_to(runner.workspace, question, bound))
        runner.findings.note(task, Finding(bound))

    def _each(self, whole: Question, parts: list[tuple[Question, int]]) -> Policy:
        def one(part: tuple[Question, int]) -> Policy:
            yield from self._prove(*part)
            if whole.guess is not None and part[0].guess is not None:  # A fixed word, so the position's only guess.
                self.runner.findings.claims.add(path_to(self.runner.workspace, *part))
            self._done += whole == self.question

        self._size += len(parts) * (whole == self.question)
        return together(map(one, parts))

    def _guesses(self, question: Question, bound: int) -> Steps[list[tuple[Question, int]]]:
        """The checker refutes the others by itself, but knows nothing of dominated guesses."""
        candidates = yield from list_candidates(question, bound)
        words = sorted(candidates.bounds, key=self.runner.workspace.engine.guess_number.__getitem__)
        return [(question.with_guess(word), bound) for word in words]

    def _groups(self, question: Question, bound: int) -> Steps[list[tuple[Question, int]]]:
        """Bounds for the groups that add up to just enough."""
        runner, workspace = self.runner, self.runner.workspace
        yield from sum_groups(runner, question, 1 if question.objective == DEPTH else bound)
        bounds = {group: known(runner, group).bound for group in workspace.groups(question)}
        if hopeless := [group for group, found in bounds.items() if found == NO_TREE]:
            return [(hopeless[-1], NO_TREE)]
        spare = workspace.price(question) + sum(bounds.values()) - bound
        if spare < 0:
            raise FalseBoundError
        for group, found in bounds.items():
            bounds[group] = max(workspace.floor(group), found - spare)
            spare -= found - bounds[group]
        return [(group, needed) for group, needed in bounds.items() if needed > workspace.floor(group)]

    def _certificate(self) -> Certificate:
        """Renumber the guesses alphabetically. The file numbers the answers as the engine does."""
        from optimal.audit.certificate import MAX_CLAIMS, MAX_LISTED, NONE, Certificate

        workspace = self.runner.workspace
        first = path_to(workspace, self.question, self.bound)
        table, listed = merge([first, self.runner.findings.claims.merged() or first])
        if len(table) > MAX_CLAIMS or len(table) + len(listed) > MAX_LISTED:
            raise InputError(
                f"The proof needs more than {MAX_CLAIMS:,} claims or {MAX_LISTED:,} listed answers, the limits. "
                "Leave out the certificate."
            )
        parent = table[:, PARENT]
        rows = {
            "parent": parent,
            "guess": np.where(parent == NONE, NONE, workspace.engine.alphabetical[table[:, GUESS]]),
            "answer": np.where(parent == NONE, NONE, table[:, ANSWER]),
            "bound": np.where(table[:, BOUND] == NO_TREE, NONE, table[:, BOUND]),
        }
        owners = np.repeat(np.arange(len(table)), table[:, LISTED])
        offsets = np.concatenate([[0], np.cumsum(table[:, LISTED])])
        game = workspace.game.replace(max_depth=self.question.limit)
        opener = self.question.guess and ",".join([self.question.guess, *self.question.opening])
        members = listed[np.lexsort((listed, owners))].astype(np.int64)
        return Certificate(
            game, opener, rows, offsets, members, "wins" if self.question.objective == MISSES else "total"
        )
