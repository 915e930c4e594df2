"""`solve` and `least_depth`: the searches that end in a tree, and in a certificate if one is asked for."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Unpack

from optimal.api.options import JobOptions, check_call, open_budget, resources
from optimal.api.progress import END_OF_STAGE
from optimal.base.errors import InputError, notice
from optimal.base.files import StrPath
from optimal.base.outputs import one_run, reserve
from optimal.coach.opening import with_aim
from optimal.coach.record import Record
from optimal.coach.search import best_plan
from optimal.game.aim import Aim, Objective, Opening
from optimal.game.game import Game
from optimal.game.nodes import Replacement, TreeStatus
from optimal.solver.plan import SearchStatus
from optimal.solver.run.budget import Budget
from optimal.tree.strategy import Tree

if TYPE_CHECKING:
    from optimal.solver.analysis import Analysis
    from optimal.solver.jobs.counterexample import Counterexample

_FIGURES = ("total", "average", "max_depth", "distribution", "misses", "missed", "replaced")


@dataclass(frozen=True)
class Result(Record):
    """What `solve` found. It speaks of every opener if `all_openers`, and otherwise of `opener` alone.

    optimal     `tree` reaches `total`, and an exhaustive search showed that nothing does better.
    infeasible  No tree wins every game in time. `defeat` names answers that show it, if a few do.
    bounded     Time ran out. `tree` is the best found, if any was, and no tree beats `lower_bound`.

    For the objective "wins", `status` and `lower_bound` are about `misses`, and there is always a tree.
    """

    _NOT_JSON = ("tree", "certificate")

    status: SearchStatus
    opener: str | None
    total: int | float | None
    lower_bound: int | float | None
    tree: Tree | None
    defeat: Counterexample | None = None
    all_openers: bool = False
    answers: int = 0
    certificate: StrPath | None = None
    """Where one was written."""
    objective: Objective = "total"
    # These are the tree's.
    average: float | None = None
    max_depth: int | None = None
    distribution: tuple[int, ...] | None = None
    misses: int | float | None = None
    missed: tuple[str, ...] = ()
    replaced: tuple[Replacement, ...] = ()

    def _repr_html_(self) -> str | None:
        return self.tree._repr_html_() if self.tree else None


@dataclass(frozen=True)
class DepthResult(Record):
    """No tree is shallower than `lower_bound`, and `tree` is `upper_bound` deep. When optimal, they meet."""

    _NOT_JSON = ("tree", "certificate")

    status: SearchStatus
    min_depth: int | None
    opener: str | None
    all_openers: bool
    lower_bound: int
    upper_bound: int | None
    tree: Tree | None
    defeat: Counterexample | None = None
    certificate: StrPath | None = None


@one_run()
def solve(
    game: Game,
    opener: Opening | None = None,
    *,
    objective: Objective = "total",
    certificate: StrPath | None = None,
    _usual: bool = False,
    _on_search: Callable[[], None] = lambda: None,
    _on_result: Callable[[Result], None] = lambda _: None,
    **options: Unpack[JobOptions],
) -> Result:
    """Find the tree with the least total: from `opener`, or from the best of all openers if it is None.

    opener       A word, or a fixed opening such as "parse,clint". The best legal guess replaces a forbidden word.
    objective    "wins" for the tree that wins the most weight within the depth limit, and plays on for the rest.
    certificate  A file for the proof that nothing does better, which `verify` checks.
    threads      How many to search on. The default is every core; the tree is the same on any number.
    time_limit   Seconds after which to return the best so far as "bounded".
    memory       Bytes for the pattern table and the memo.
    checkpoint   A folder in which to keep the job's progress, and from which to resume it.
    scheduler    The address of a Dask scheduler on which to search.
    progress     True for a bar on stderr, or a function to call with each `Progress`.
    """
    # For front ends: with `_usual`, no opener means the game's usual one, if it has one that can win. `_on_search` is
    # called as the kernels take over, and `_on_result` before the certificate is begun, which can take longer.
    first = game.default_opener if _usual and not opener else opener
    game, aim = _checked(game, first, objective, certificate, options)
    job = f"{'solve' if objective == 'total' else 'most wins'} from {aim.opener or 'the best opener'}"
    with open_job(game, job, options, aim.opener) as (analysis, budget):
        _on_search()
        if not opener:
            plan, usual = best_plan(analysis, aim.opener, budget, objective)
            aim = aim if usual else Aim((), objective)
        else:
            plan = analysis.after(aim.opening, budget, objective)
        bound, free = None if plan.lower_bound is None else game.amount(plan.lower_bound), not aim.opening
        result = Result(plan.status, aim.opener, None, bound, None, None, free, len(game.answers), objective=objective)
        if plan.root is not None:
            status: TreeStatus = "optimal" if plan.status == "optimal" else "bounded"
            best_of_all = free and status == "optimal"
            tree = Tree(game, plan.root, status, all_openers=best_of_all, opening=aim.opening, objective=objective)
            result = replace(result, opener=tree.start, tree=tree, **{name: getattr(tree, name) for name in _FIGURES})
        elif plan.status == "infeasible":
            result = replace(result, defeat=analysis.counterexample(aim.opening, budget))
        budget.report(END_OF_STAGE)
        _on_result(result)
        cost = plan.total if objective == "total" else plan.missed
        written = _certify(certificate, plan.status, analysis, budget, aim, cost, game.max_depth)
    return replace(result, certificate=written)


@one_run()
def least_depth(
    game: Game,
    opener: Opening | None = None,
    *,
    certificate: StrPath | None = None,
    _on_result: Callable[[DepthResult], None] = lambda _: None,
    **options: Unpack[JobOptions],
) -> DepthResult:
    """Find the least worst case, up to the game's depth limit: from `opener`, or from any. It takes `solve`'s options.

    The tree's game has that worst case as its limit, and the certificate refutes one guess fewer.
    """
    game, aim = _checked(game, opener, "total", certificate, options)
    if len(aim.opening) > 1:
        raise InputError("The least depth is found for one opener. For a fixed opening, `optimal tradeoff` shows it.")
    opener = aim.opening[0] if aim.opening else None
    with open_job(game, f"least depth from {opener or 'any opener'}", options, opener) as (analysis, budget):
        found = analysis.least_depth(opener, budget)
        tree = None if found.root is None else Tree(game.replace(max_depth=found.upper), found.root, "unproven")
        status: SearchStatus = "bounded" if found.lower < found.upper else "optimal" if tree else "infeasible"
        result = DepthResult(
            status=status,
            min_depth=found.lower if status == "optimal" else None,
            opener=tree.opener if tree else opener,
            all_openers=opener is None,
            lower_bound=found.lower,
            upper_bound=tree.max_depth if tree else None,
            tree=tree,
            defeat=analysis.counterexample(aim.opening, budget) if status == "infeasible" else None,
        )
        budget.report(END_OF_STAGE)
        _on_result(result)
        written = _certify(certificate, status, analysis, budget, aim, None, found.lower - 1)
    return replace(result, certificate=written)


def _checked(
    game: Game, opener: Opening | None, objective: Objective, certificate: StrPath | None, options: JobOptions
) -> tuple[Game, Aim]:
    """Whatever can refuse the job does so here, or in `open_job`, before any search."""
    check_call(game, options, JobOptions)
    reserve(certificate, "the certificate")
    return with_aim(game, opener, objective)


@contextmanager
def open_job(game: Game, job: str, options: JobOptions, opener: str | None = None) -> Iterator[tuple[Analysis, Budget]]:
    """The search and the budget of the `job` that a checkpoint names."""
    from optimal.solver.analysis import open_analysis  # Late, so that a command's help is quick.

    checkpoint, scheduler = options.get("checkpoint"), options.get("scheduler")
    with (
        open_budget(game, options) as budget,
        open_analysis(
            game, job, checkpoint=checkpoint, scheduler=scheduler, long_job=opener is None, **resources(options)
        ) as analysis,
    ):
        yield analysis, budget


def _certify(
    path: StrPath | None,
    status: SearchStatus,
    analysis: Analysis,
    budget: Budget,
    aim: Aim,
    bound: int | None,
    max_depth: int,
) -> StrPath | None:
    """Write the certificate that was asked for, or say why there is none."""
    if path is None:
        return None
    if status == "bounded":
        reason = "the search did not finish"
    elif max_depth < 1:
        reason = "no game takes fewer than 1 guess"
    elif proof := analysis.certify(aim.opening, bound, budget, max_depth=max_depth, objective=aim.objective):
        proof.save(path)
        return path
    else:
        reason = "the time ran out before the proof was whole"
    notice(f"No certificate was written, because {reason}.")
    return None
