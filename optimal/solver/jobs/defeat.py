"""Why an opener has no tree: a small set of answers that it leaves together and that cannot be won in time."""

from __future__ import annotations

from typing import NamedTuple

from optimal.engine.questions import DEPTH, NO_TREE
from optimal.solver.execute.runner import Runner
from optimal.solver.run.budget import Budget
from optimal.solver.tasks.policy import Policy, Steps, ask
from optimal.solver.tasks.task import Question, Task

_EFFORT = 200_000_000  # A second or two, for finding a smaller group and again for shrinking it.


class Defeat(NamedTuple):
    """After the opener gets these colours, no play wins all of these answers in the turns left.

    A fixed opening has a colouring for each word that was played, with spaces between.
    """

    colours: str
    answers: tuple[str, ...]


def find_defeat(runner: Runner, question: Question, budget: Budget) -> Defeat:
    """The findings hold the refutation of one of the guess's groups. Anything smaller is a bonus."""
    workspace = runner.workspace
    groups = workspace.groups(question)
    found = next(group for group in groups if runner.findings.get(group).bound == NO_TREE)
    while found.guess is not None:  # The next fixed word.
        groups = workspace.groups(found)
        found = next(group for group in groups if runner.findings.get(group).bound == NO_TREE)
    groups = [group for group in groups if group.guess is None and not group.opening]
    effort = 0 if found.opening else _EFFORT

    def refutes(group: Question) -> Steps[bool]:
        nonlocal effort, found
        if effort <= 0:
            return False
        outcome = yield from ask(Task(group._replace(goal=DEPTH), 1, effort=effort))
        effort -= outcome.work
        if hopeless := outcome.finding.bound == NO_TREE:
            found = group
        return hopeless

    def shrink() -> Policy:
        nonlocal effort
        for group in sorted(
            [*map(workspace.family, groups), *groups], key=lambda group: len(workspace.answers_of(group))
        ):
            if (yield from refutes(group)):
                break
        effort, stride = 0 if found.opening else _EFFORT, len(workspace.answers_of(found))
        while stride := stride // 2:  # Drop ever shorter runs of answers for as long as the rest still fail.
            for start in reversed(range(0, len(workspace.answers_of(found)), stride)):
                answers = workspace.answers_of(found)
                if fewer := answers[:start] + answers[start + stride :]:
                    yield from refutes(found._replace(only=tuple(fewer)))
        return None

    runner.run(shrink(), budget, here=True)
    return Defeat(" ".join(colours for _, colours in found.history), tuple(sorted(workspace.answers_of(found))))
