"""Solving a position, or one guess there, so that there is something to return whenever the time runs out.

With no time limit it is simply searched. With one, each part first gets a quick tree, even out of time. Then comes
a straight attempt at the optimum. If that is not enough, the last of the time goes to rounds of doubling effort. They
improve the trees with ever wider searches that are not exhaustive, and raise the bounds with exhaustive ones.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from optimal.engine.objective import DEPTH, NO_TREE, TOTAL
from optimal.solver.execute.runner import Runner
from optimal.solver.run.budget import Budget, Progress
from optimal.solver.tasks.build import build, build_at_once, gather, is_built
from optimal.solver.tasks.costs import known
from optimal.solver.tasks.policy import Policy, Steps, ask, together
from optimal.solver.tasks.task import Finding, Question, Task

_FIRST_EFFORT = 4_000_000  # A few hundredths of a second.


def solve_in_time(runner: Runner, question: Question, budget: Budget) -> None:
    """Leave the best tree and bound for the question in the findings."""
    workspace, findings = runner.workspace, runner.findings
    if not budget.expired and build_at_once(runner, question, budget):
        tree, size = findings.tree(question), workspace.size(question)
        budget.report(Progress("Searching", size, size, question.guess, tree and tree.cost))
        return
    parts = list(_parts(runner, question))
    sizes = [workspace.size(part) for part in parts]

    def progress(stage: str) -> Progress:
        done = sum(size for part, size in zip(parts, sizes, strict=True) if is_built(runner, part))
        tree = findings.tree(question) if question.objective == TOTAL else None
        return Progress(stage, done, sum(sizes), question.guess, tree and tree.cost)

    def run(stage: str, policy: Policy, share: Budget, *, here: bool = False) -> None:
        if not is_built(runner, question):
            runner.run(policy, share, partial(progress, stage), here=here)
            _gather(runner, question)

    if question.objective == TOTAL:
        run("Looking for traps", together(_probe(runner, part) for part in parts), budget.unhurried(), here=True)
    if budget.is_limited:
        first_run = findings.tree(question) is None  # Later ones, from a checkpoint, are there to finish the job.
        first_trees = together(_first_tree(runner, part) for part in parts)
        run("Finding a first tree", first_trees, budget.unhurried(), here=True)
        run("Searching", build(runner, question, smallest_first=True), budget.share(0.7 if first_run else 0.9))
        run("Tightening", _tighten_all(runner, parts), budget.share(0.9))
    run("Searching", build(runner, question, smallest_first=budget.is_limited), budget)


def _for_now(runner: Runner, question: Question) -> Question:
    """Where any guess may take a fixed word's turn, a quick tree takes an answer."""
    if question.opening and question.guess is None:
        return question.with_guess(runner.workspace.answers_of(question)[0])
    return question


def _parts(runner: Runner, question: Question) -> Iterator[Question]:
    """The positions at which no more guesses are given."""
    if (question := _for_now(runner, question)).guess is None:
        yield question
    else:
        for group in runner.workspace.groups(question):
            yield from _parts(runner, group)


def _gather(runner: Runner, question: Question) -> None:
    if (given := _for_now(runner, question)).guess is not None:
        for group in (groups := runner.workspace.groups(given)):
            _gather(runner, group)
        gather(runner, given, groups)
        if given != question and (tree := runner.findings.tree(given)):
            runner.findings.keep(question, tree._replace(final=False))


def _probe(runner: Runner, part: Question) -> Policy:
    """A family that cannot be won in time is far cheaper to refute than the group around it."""
    if runner.workspace.size(part) > part.turns and not is_built(runner, part):
        family = runner.workspace.family(part)._replace(objective=DEPTH)
        if len(family.only) > part.turns and family.key not in runner.findings.spent:
            if not runner.findings.get(family).decides(1):
                yield from ask(Task(family, 1, effort=_FIRST_EFFORT))
            runner.findings.note(part, Finding(runner.findings.get(family).bound))


def _first_tree(runner: Runner, part: Question) -> Policy:
    for effort in None, _FIRST_EFFORT, _FIRST_EFFORT, _FIRST_EFFORT:
        if runner.findings.tree(part) or is_built(runner, part) or not (yield from widen(runner, part, effort, most=8)):
            break


def widen(runner: Runner, question: Question, effort: int | None, most: int = NO_TREE) -> Steps[bool]:
    """Look for a better tree at the least width that has not been tried, and say whether that search finished."""
    task = Task(question, NO_TREE, "tree", effort, width=1)
    while runner.findings.get(task).bound:
        task = task._replace(width=2 * task.width)
    return task.width <= min(most, len(runner.workspace.guesses)) and (yield from ask(task)).finished


def _tighten_all(runner: Runner, parts: list[Question]) -> Policy:
    effort = _FIRST_EFFORT
    while parts := [part for part in parts if _gap(runner, part) > 0]:
        yield from together(_tighten(runner, part, effort) for part in parts)
        effort *= 2


def _gap(runner: Runner, part: Question) -> int:
    return runner.findings.tree_cost(part) - known(runner, part).bound


def _tighten(runner: Runner, part: Question, effort: int) -> Policy:
    yield from widen(runner, part, effort)
    step = 1 + min(_gap(runner, part), runner.workspace.weight(part)) // 16
    while effort > 0 and _gap(runner, part) > 0:
        cutoff = min(known(runner, part).bound + step, runner.findings.tree_cost(part) + 1, NO_TREE)
        effort -= (yield from ask(Task(part, cutoff, "tree" if part.objective == TOTAL else "cost", effort))).work + 1
        step *= 2
