"""The least worst case. These searches ask only whether a tree exists, and pay nothing for averages.

The depth is closed in on from both sides, in slices of time that double: narrow searches look for a shallower
tree, and exhaustive ones refute the least depth that is still open.
"""

from __future__ import annotations

from functools import cached_property, partial

from optimal.engine.objective import DEPTH, NO_TREE
from optimal.game.nodes import tally
from optimal.solver.execute.runner import Runner
from optimal.solver.plan import DepthBracket
from optimal.solver.run.budget import Budget, Progress
from optimal.solver.tasks.build import build, gather, is_built
from optimal.solver.tasks.costs import Sweep, find_cost
from optimal.solver.tasks.policy import Policy, ask, together
from optimal.solver.tasks.task import Finding, Question, Task

_FIRST_SLICE = 1.0
_POOL = 16  # How many openers the narrow searches start with.


class DepthSearch:
    """For one opener, or for any."""

    def __init__(self, runner: Runner, opener: str | None) -> None:
        self.runner, self.opener, self.limit = runner, opener, runner.workspace.start.limit
        self._widths: dict[Question, int] = {}  # For each opener at each depth: the next width to try.
        self._left: dict[Question, int] = {}  # And the answers in its groups that have no tree yet.

    def run(self, budget: Budget) -> DepthBracket:
        seconds = _FIRST_SLICE
        self._find_trees(budget.unhurried().at_most(10 * seconds), widest=1)
        while self.lower < self.upper and not budget.expired:
            self._find_trees(budget.at_most(seconds))
            self._refute(budget.at_most(2 * seconds))
            seconds *= 2
        tree = self.runner.findings.tree(self._within(self.upper))
        return DepthBracket(self.lower, self.upper, tree and tree.root)

    def _within(self, depth: int) -> Question:
        return Question(depth, DEPTH, guess=self.opener)

    @cached_property
    def _by_counting(self) -> int:
        """No guess has more groups in a subset than among all the answers. So if none has more than k, each
        further turn wins at most k times as many answers."""
        workspace, depth, won = self.runner.workspace, 1, 1
        searcher = self.runner.executors[0].searcher
        searcher.open(workspace.problem(workspace.start), DEPTH, survey=True)
        while won < len(workspace.answers):
            depth, won = depth + 1, searcher.root.most * won
        return depth

    @property
    def lower(self) -> int:
        refuted = (depth for depth in range(self.limit + 1) if self.runner.findings.get(self._within(depth)).bound)
        return max(1 + max(refuted, default=0), min(self._by_counting, self.limit + 1))

    @property
    def upper(self) -> int:
        found = (depth for depth in range(self.limit + 1) if self.runner.findings.tree(self._within(depth)))
        return min(found, default=self.limit + 1)

    def _take_tree(self, question: Question) -> None:
        workspace = self.runner.workspace
        if tree := self.runner.findings.tree(question):
            self.runner.findings.forget_below(question)
            self.runner.findings.keep(
                self._within(tally(tree.root, workspace.answers, workspace.game.units).worst), tree
            )

    def _unsolved(self, groups: list[Question]) -> int:
        workspace = self.runner.workspace
        return sum(workspace.size(group) for group in groups if not self.runner.findings.tree(group))

    def _progress(self, opener: str | None, groups: list[Question]) -> Progress:
        answers = len(self.runner.workspace.answers)
        return Progress(f"Opener {opener}", answers - self._unsolved(groups), answers)

    def _openers(self, budget: Budget) -> list[str]:
        if self.opener is not None:
            return [self.opener]
        sweep = Sweep(self.runner, self._within(self.limit))
        self.runner.run(sweep.start(), budget.unhurried(), here=True)
        return list(sweep.found)[:_POOL]

    def _find_trees(self, budget: Budget, widest: int = NO_TREE) -> None:
        """Widen the openers' searches in turn. The fewer answers one has left, the further ahead it may run."""
        runner, widths, openers = self.runner, self._widths, self._openers(budget)
        widest, depth, starts = min(widest, len(runner.workspace.guesses)), 0, list[Question]()
        while self.lower < self.upper:
            if depth != self.upper - 1:
                depth = self.upper - 1
                starts = [Question(depth, DEPTH, guess=opener) for opener in openers]
            starts = [start for start in starts if widths.setdefault(start, 1) <= widest]
            if not starts:
                return
            starts.sort(key=lambda start: self._left.get(start, NO_TREE))
            start = min(enumerate(starts, 1), key=lambda ranked: ranked[0] * widths[ranked[1]])[1]
            groups = runner.workspace.groups(start)
            tasks = [Task(group, 1, "tree", width=widths[start]) for group in groups if not is_built(runner, group)]
            policy = together(ask(task) for task in tasks if not runner.findings.get(task).bound)
            finished = runner.run(policy, budget, partial(self._progress, start.guess, groups), here=widest == 1)
            self._left[start] = self._unsolved(groups)
            gather(runner, start, groups)
            self._take_tree(start)
            if not finished or (widest == 1 and self._left[start]):
                return
            widths[start] *= 2

    def _refute(self, budget: Budget) -> None:
        """Search the least open depth exhaustively. That may as well turn up a tree."""
        while self.lower < self.upper:
            sweep = Sweep(self.runner, self._within(self.lower).with_guess(None))
            if not self.runner.run(self._decide(sweep), budget, sweep.progress):
                return

    def _decide(self, sweep: Sweep) -> Policy:
        runner, question = self.runner, self._within(sweep.question.limit)
        family = runner.workspace.family(question)
        yield from find_cost(runner, family, 1)
        if runner.findings.has_no_tree(family):
            runner.findings.note(question, Finding(NO_TREE))
        elif self.opener is None:
            yield from sweep.run()
        if sweep.leaders:
            question = question.with_guess(sweep.leaders[0][0])
        yield from build(runner, question)
        self._take_tree(question)
        if runner.findings.has_no_tree(question):
            runner.findings.forget_below(question)
