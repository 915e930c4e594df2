"""Why there is no tree: a small set of answers that cannot all be won in time."""

from __future__ import annotations

from typing import NamedTuple

from optimal.engine.objective import DEPTH, NO_TREE
from optimal.solver.execute.runner import Runner
from optimal.solver.jobs.anytime import solve_in_time
from optimal.solver.run.budget import Budget
from optimal.solver.tasks.policy import Policy, Steps, ask
from optimal.solver.tasks.task import Question, Task

_EFFORT = 200_000_000  # A second or two, for finding a smaller set and again for shrinking it.
_MOST_TO_SHRINK = 300  # With no opener, a larger game is tried only for its largest family. Each half is a sweep.
_MOST_TO_SHOW = 60  # With no opener, more answers than this explain nothing.


class Counterexample(NamedTuple):
    """After the opener gets these colours, no play wins all of these answers in the turns left.

    A fixed opening has a colouring for each word that was played, with spaces between. With no opener there is none.
    """

    colours: str
    answers: tuple[str, ...]


def find_counterexample(runner: Runner, question: Question, budget: Budget) -> Counterexample | None:
    """For a question that is known to have no tree. None if the budget runs out first, or no small set is found."""
    workspace, findings, found, others = runner.workspace, runner.findings, question, [question]
    if question.guess is not None and not any(map(findings.has_no_tree, workspace.groups(question))):
        verdict = findings.bounds.pop(question.key, None)  # A sweep keeps that, but not the group that it rests on.
        try:
            solve_in_time(runner, question, budget)
        finally:
            if verdict:
                findings.note(question, verdict)
    while found.guess is not None:  # For each fixed word.
        others = workspace.groups(found)
        if (refuted := next(filter(findings.has_no_tree, others), None)) is None:
            return None
        found = refuted
    others = [group for group in others if group.guess is None and not group.opening]
    effort = 0 if found.opening else _EFFORT

    def is_small(group: Question) -> bool:
        return bool(group.history) or workspace.size(group) <= _MOST_TO_SHRINK

    def refutes(group: Question) -> Steps[bool]:
        nonlocal effort, found
        if effort <= 0:
            return False
        outcome = yield from ask(Task(group._replace(objective=DEPTH), 1, effort=effort))
        effort -= outcome.work
        if hopeless := outcome.finding.bound == NO_TREE:
            found = group
        return hopeless

    def shrink() -> Policy:
        nonlocal effort
        for group in sorted(filter(is_small, [*map(workspace.family, others), *others]), key=workspace.size):
            if (yield from refutes(group)):
                break
        effort, run = _EFFORT if is_small(found) and not found.opening else 0, workspace.size(found)
        while run := run // 2:  # Drop ever shorter runs of answers for as long as the rest still fail.
            for start in reversed(range(0, workspace.size(found), run)):
                answers = workspace.answers_of(found)
                if fewer := answers[:start] + answers[start + run :]:
                    yield from refutes(found._replace(only=tuple(fewer)))

    runner.run(shrink(), budget, here=True)
    if question.guess is None and not question.opening and workspace.size(found) > _MOST_TO_SHOW:
        return None
    colourings = " ".join(colours for _, colours in found.history)
    return Counterexample(colourings, tuple(sorted(workspace.answers_of(found))))
