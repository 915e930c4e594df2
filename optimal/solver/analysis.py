"""Exact search from one position: the way into the solver."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, TypedDict, Unpack

from optimal.base.errors import InputError
from optimal.base.files import StrPath, quote
from optimal.engine.objective import DEPTH, MISSES, NO_TREE, TOTAL
from optimal.game.aim import Objective
from optimal.game.game import Game
from optimal.game.nodes import Node, tally
from optimal.game.rules import History
from optimal.solver.execute.runner import Remote, Runner
from optimal.solver.execute.workspace import Workspace
from optimal.solver.jobs.anytime import solve_in_time
from optimal.solver.jobs.counterexample import Counterexample, find_counterexample
from optimal.solver.jobs.openers import rank_openings, solve_best_opener
from optimal.solver.jobs.shortlist import Shortlist, Standing
from optimal.solver.plan import INFEASIBLE, DepthBracket, Leaders, Plan, SearchStatus
from optimal.solver.run.budget import Budget
from optimal.solver.tasks import costs
from optimal.solver.tasks.findings import Findings
from optimal.solver.tasks.task import Question, Task

if TYPE_CHECKING:
    from optimal.audit.certificate import Certificate


class WorkspaceOptions(TypedDict, total=False):
    answers: Sequence[str]
    threads: int | None
    memory: int | None
    long_job: bool
    warm: bool


class Analysis:
    """The position after `history`, under the game's mode and with the turns that are left.

    Its calls share one memo, and take one caller at a time. A search that runs out of budget returns the best
    that it has, marked as such.
    """

    def __init__(
        self,
        game: Game,
        history: History = (),
        *,
        findings: Findings | None = None,
        cluster: Remote | None = None,
        **options: Unpack[WorkspaceOptions],
    ) -> None:
        self.workspace = Workspace(game, history, **options)
        self.runner = Runner(self.workspace, findings, cluster)

    @property
    def guesses(self) -> Sequence[str]:
        """Those that are legal here."""
        return self.workspace.guesses

    def best(self, budget: Budget | None = None, objective: Objective = "total") -> Plan:
        """The best guess and its tree."""
        question, budget = self._start(objective), budget or Budget()
        if self.workspace.history:
            solve_in_time(self.runner, question, budget)
        else:
            solve_best_opener(self.runner, question, budget)
        return self._plan(question)

    def after(self, opening: str | Sequence[str], budget: Budget | None = None, objective: Objective = "total") -> Plan:
        """This guess, or these fixed words in turn, and the best play from there on.

        A single guess must be legal. Where the clues forbid a fixed word, the best legal guess takes its turn.
        """
        question = self._with_opening(opening, objective)
        solve_in_time(self.runner, question, budget or Budget())
        return self._plan(question)

    def first_move(self, guess: str | None, budget: Budget) -> Plan | None:
        """As `best` or `after`, but on this thread, and with only the first guess for a tree. None if that would take
        longer than the budget, or than about a second."""
        effort = budget.work_left(costs.SPLIT_WORK)
        outcome = self.runner.do(Task(self.workspace.start.with_guess(guess), NO_TREE, "move", effort))
        if isinstance(outcome.made, Node):
            return Plan("optimal", outcome.made, outcome.finding.bound, outcome.finding.bound)
        return INFEASIBLE if outcome.finished else None

    def top(self, count: int, budget: Budget | None = None, objective: Objective = "total") -> Leaders:
        """The `count` best guesses and those tied with the last. Guesses that split nothing are left out, and for
        the total so are those that lose."""
        return rank_openings(self.runner, self._start(objective), count, budget or Budget())[0]

    def standings(
        self, count: int, budget: Budget, objective: Objective = "total", shortlist: Shortlist | None = None
    ) -> tuple[Leaders, Standing | None]:
        """As `top`, with what is known of the other guesses. Of a shortlist, even one that splits nothing counts."""
        return rank_openings(self.runner, self._start(objective), count, budget, shortlist=shortlist, bracket=True)

    def top_pairs(self, count: int, budget: Budget | None = None, objective: Objective = "total") -> Leaders:
        """The same for fixed openings of two words, written as "parse,clint". Neither word is one that splits
        nothing. In normal mode a pair is listed once, in its better order."""
        return rank_openings(self.runner, self._start(objective), count, budget or Budget(), pairs=True)[0]

    def least_depth(self, guess: str | None, budget: Budget | None = None) -> DepthBracket:
        """The least worst case with this guess, or with any."""
        from optimal.solver.jobs.depth import DepthSearch

        return DepthSearch(self.runner, guess).run(budget or Budget())

    def counterexample(self, opening: str | Sequence[str], budget: Budget | None = None) -> Counterexample | None:
        """Why a search found no tree from this opening, or with an empty one from any. None if it is not found."""
        return find_counterexample(self.runner, self._with_opening(opening), budget or Budget())

    def certify(
        self,
        opening: str | Sequence[str] | None,
        bound: int | None,
        budget: Budget | None = None,
        *,
        max_depth: int | None = None,
        objective: Objective = "total",
    ) -> Certificate | None:
        """The proof that no tree from `opening` (None: any) totals, or misses, less than `bound` units (None: that
        there is no tree), under the game's depth limit or a lower one. None if the budget runs out first."""
        from optimal.solver.jobs.certify import Certifier

        question = self._with_opening(opening or (), objective)
        question = question._replace(
            limit=max_depth or question.limit, objective=DEPTH if bound is None else question.objective
        )
        return Certifier(self.runner, question, NO_TREE if bound is None else bound).run(budget or Budget())

    def _start(self, objective: Objective) -> Question:
        return self.workspace.start._replace(objective=MISSES if objective == "wins" else TOTAL)

    def _with_opening(self, opening: str | Sequence[str], objective: Objective = "total") -> Question:
        if isinstance(opening, str) and not self.workspace.is_legal(opening):
            raise InputError(f"{quote(opening)} is not a legal guess here. Choose another word.")
        return self.workspace.with_opening(self._start(objective), [opening] if isinstance(opening, str) else opening)

    def _plan(self, question: Question) -> Plan:
        bound, tree = self.runner.findings.get(question).bound, self.runner.findings.tree(question)
        if bound == NO_TREE:
            return INFEASIBLE
        if tree is None:
            return Plan("bounded", None, None, bound)
        status: SearchStatus = "optimal" if tree.cost == bound else "bounded"
        if question.objective == TOTAL:
            return Plan(status, tree.root, tree.cost, bound)
        total = tally(tree.root, self.workspace.answers, self.workspace.game.units).total
        return Plan(status, tree.root, total, bound, tree.cost)


@contextmanager
def open_analysis(
    game: Game,
    job: str,
    *,
    checkpoint: StrPath | None = None,
    scheduler: str | None = None,
    **options: Unpack[WorkspaceOptions],
) -> Iterator[Analysis]:
    """The start of a game, for the `job` that a checkpoint names. Whatever can refuse the job does so here."""
    findings = cluster = None
    with ExitStack() as stack:
        if checkpoint is not None:
            from optimal.solver.run.checkpoint import open_checkpoint

            findings = stack.enter_context(open_checkpoint(checkpoint, game, job))
        if scheduler is not None:
            from optimal.solver.execute.cluster import connect

            cluster = stack.enter_context(connect(scheduler))
        options.setdefault("warm", not options.get("long_job"))  # A sweep's memo is too large to keep.
        yield Analysis(game, findings=findings, cluster=cluster, **options)
