"""The jobs that users run: solve a game, rank its openers, find its least depth."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import TypedDict, Unpack

from optimal.game.errors import InputError
from optimal.game.game import Game
from optimal.solver.analysis import Analysis
from optimal.solver.budget import Budget, Progress
from optimal.solver.defeat import Defeat, find_defeat
from optimal.solver.depth import DepthSearch
from optimal.solver.findings import Ledger, open_ledger
from optimal.solver.plan import Leaders, SearchStatus
from optimal.tree.strategy import Tree


class Options(TypedDict, total=False):
    """What every job takes. `solve` describes them."""

    threads: int | None
    time_limit: float | None
    memory: int | None
    checkpoint: str | os.PathLike[str] | None
    scheduler: str | None
    _on_progress: Callable[[Progress], None] | None


@dataclass(frozen=True)
class Result:
    """What `solve` found.

    optimal     `tree` reaches `total`, and an exhaustive search showed that nothing does better.
    infeasible  No tree wins every game in time. For a fixed opener, `defeat` names answers that show it.
    bounded     Time ran out. `tree` is the best found, if any was, and no tree beats `lower_bound`.
    """

    status: SearchStatus
    opener: str | None
    total: int | float | None
    lower_bound: int | float | None
    tree: Tree | None
    defeat: Defeat | None = None


@dataclass(frozen=True)
class DepthResult:
    """No tree is shallower than `lower_bound`. When optimal, `tree` is exactly that deep."""

    status: SearchStatus
    lower_bound: int
    tree: Tree | None


def solve(game: Game, opener: str | None = None, **options: Unpack[Options]) -> Result:
    """Find the tree with the least total: from `opener`, or from the best of all openers if it is None.

    threads     How many to search on. The default is every core; the tree is the same on any number.
    time_limit  Seconds after which to return the best so far as "bounded".
    memory      Bytes for the pattern table and the memo.
    checkpoint  A folder in which to keep the job's progress, and from which to resume it.
    scheduler   The address of a Dask scheduler on which to sweep the openers.
    """
    if not isinstance(game, Game):
        raise TypeError(f"solve takes a Game, such as Game.named('original'), not {type(game).__name__}")
    opener = None if opener is None else game.require_guess(opener)
    job = f"solve from {opener or 'the best opener'}"
    with _begin(game, job, options, sweeps=opener is None) as (analysis, ledger, budget):
        plan = analysis.best(budget) if opener is None else analysis.after(opener, budget)
    if plan.lower_bound is None:
        defeat = None if opener is None else find_defeat(analysis.runner, opener, ledger, budget)
        return Result("infeasible", opener, None, None, None, defeat)
    if plan.root is None:
        return Result("bounded", opener, None, game.amount(plan.lower_bound), None)
    tree = Tree(game, plan.root, "optimal" if plan.status == "optimal" else "bounded")
    return Result(plan.status, tree.opener, tree.total, game.amount(plan.lower_bound), tree)


def rank(game: Game, top: int, **options: Unpack[Options]) -> Leaders:
    """The `top` best openers and those tied with the last, with their exact totals in units."""
    with _begin(game, f"rank the top {top}", options, sweeps=True) as (analysis, _, budget):
        return analysis.top(top, budget)


def least_depth(game: Game, opener: str | None = None, **options: Unpack[Options]) -> DepthResult:
    """The least worst case, up to the game's depth limit. The tree's game has that worst case as its limit."""
    opener = None if opener is None else game.require_guess(opener)
    job = f"least depth from {opener or 'any opener'}"
    with _begin(game, job, options, sweeps=opener is None) as (analysis, ledger, budget):
        search = DepthSearch(analysis.runner, opener, ledger, options.get("scheduler"))
        search.run(budget)
    tree = None if search.root is None else Tree(game.replace(max_depth=search.upper), search.root, "unproven")
    if search.lower < search.upper:
        return DepthResult("bounded", search.lower, tree)
    return DepthResult("infeasible" if tree is None else "optimal", search.lower, tree)


@contextmanager
def _begin(game: Game, job: str, options: Options, *, sweeps: bool) -> Iterator[tuple[Analysis, Ledger, Budget]]:
    """Whatever can refuse the job does so here, before any search."""
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    scheduler = options.get("scheduler")
    if scheduler is not None and not sweeps:
        raise InputError(
            "A cluster shares out openers, so it cannot help with one. Search every opener, or leave out the scheduler."
        )
    budget = Budget(options.get("time_limit"), options.get("_on_progress"))
    with ExitStack() as stack:
        ledger = stack.enter_context(open_ledger(options.get("checkpoint"), game, job))
        if scheduler is not None:
            from optimal.solver.cluster import connect

            stack.enter_context(connect(scheduler))
        threads, memory = options.get("threads"), options.get("memory")
        analysis = Analysis(game, threads=threads, memory=memory, ledger=ledger, scheduler=scheduler, long_job=sweeps)
        yield analysis, ledger, budget
