"""Every first guess: the best with its tree, or a ranking."""

from __future__ import annotations

from itertools import groupby
from operator import itemgetter

from optimal.engine.objective import MISSES, TOTAL
from optimal.solver.execute.runner import Runner
from optimal.solver.jobs.anytime import solve_in_time
from optimal.solver.jobs.pairs import PairSweep
from optimal.solver.jobs.shortlist import Shortlist, ShortlistSweep, Standing, standing
from optimal.solver.plan import Leaders
from optimal.solver.run.budget import Budget
from optimal.solver.tasks.build import fewest_guesses, preferred
from optimal.solver.tasks.costs import Sweep
from optimal.solver.tasks.policy import Policy
from optimal.solver.tasks.task import Question

# Fewer openers do not repay the supersets. With equal weights, those that the sieve has left need them less.
_FEWEST_FOR_SUPERSETS, _FEWEST_SIFTED_FOR_SUPERSETS = 300, 5000


def _run(sweep: Sweep, budget: Budget) -> bool:
    runner = sweep.runner
    runner.run(sweep.start(), budget.unhurried(), here=True)
    runner.run(sweep.screen(), budget, sweep.progress)
    weights = runner.workspace.engine.weights
    fewest = _FEWEST_SIFTED_FOR_SUPERSETS if sweep.screened and weights[0] == weights[-1] else _FEWEST_FOR_SUPERSETS
    if sweep.undecided and runner.workspace.engine.applies("supersets", sweep.undecided, fewest):
        runner.prepare_sweep(budget)
    return runner.run(sweep.run(), budget, sweep.progress) or sweep.is_complete


def solve_best_opener(runner: Runner, start: Question, budget: Budget) -> None:
    """Leave the best tree and bound for the start of the game in the findings."""
    findings, sweep, chosen = runner.findings, Sweep(runner, start), list[str]()

    def solve(opener: str, share: Budget) -> None:
        solve_in_time(runner, start.with_guess(opener), share)
        if tree := findings.tree(start.with_guess(opener)):
            findings.keep(start, tree._replace(final=tree.final and opener in chosen))

    def choose() -> Policy:
        chosen.append((yield from preferred(sweep)))

    if budget.is_limited and findings.tree(start) is None:  # In case the sweep does not get as far.
        runner.run(sweep.start(), budget.unhurried(), here=True)
        for opener in list(sweep.found)[:1]:
            solve(opener, budget.share(1 / 4))
    complete = _run(sweep, budget.share(0.9))
    if sweep.cutoff == 0:  # Nothing need be missed, so only the guesses are left to count.
        solve_best_opener(runner, counted := start._replace(objective=TOTAL), budget)
        if tree := findings.tree(counted):
            findings.keep(start, tree._replace(cost=0))
            return
    if sweep.leaders:
        if complete:
            runner.run(choose(), budget.share(1 / 2))
        solve(chosen[0] if chosen else sweep.leaders[0][0], budget)
    elif not complete and sweep.found:
        solve(next(iter(sweep.found)), budget)


def rank_openings(
    runner: Runner,
    start: Question,
    count: int,
    budget: Budget,
    *,
    pairs: bool = False,
    shortlist: Shortlist | None = None,
    bracket: bool = False,
) -> tuple[Leaders, Standing | None]:
    """The `count` best guesses or fixed pairs, and those that tie with the last in total. For the most wins, totals
    decide equal misses. With `bracket`, a sweep of guesses also gives its standing."""
    share = budget.share(0.8) if start.objective == MISSES else budget
    sweep: Sweep
    stand = None
    if pairs:
        sweep = PairSweep(runner, start, count)
        complete = runner.run(sweep.run(), share, sweep.progress)
    else:
        sweep = ShortlistSweep(runner, start, shortlist, count) if shortlist else Sweep(runner, start, keep=count)
        complete = _run(sweep, share)
        stand = _bracket(sweep, complete, budget) if bracket else None
    if start.objective == TOTAL:
        return Leaders(sweep.leaders, complete), stand
    if sweep.cutoff == 0:
        counted = start._replace(objective=TOTAL)
        leaders, stand = rank_openings(
            runner, counted, count, budget, pairs=pairs, shortlist=shortlist, bracket=bracket
        )
        return leaders, stand and Standing(stand.open, 0, 0, [])
    ranked: list[tuple[str, int]] = []

    def count_guesses() -> Policy:
        for _, tied in groupby(sweep.leaders, itemgetter(1)):
            words = [word for word, _ in tied]
            words = words if pairs else runner.workspace.in_tie_order(start, words)
            ranked.extend((yield from fewest_guesses(runner, start, words, count - len(ranked))))

    complete &= runner.run(count_guesses(), budget)
    losses = dict(sweep.leaders)
    stand = stand and stand._replace(open=0 if complete else stand.open + len(losses) - len(ranked))
    return Leaders(ranked, complete, {word: losses[word] for word, _ in ranked if losses[word]}), stand


def _bracket(sweep: Sweep, complete: bool, budget: Budget) -> Standing:
    """If the sweep was cut short before any opener had a tree, the most promising one left gets a quick one."""
    stand = standing(sweep)
    if complete:
        return stand._replace(open=0)
    hopeful = next((word for word, finding in sweep.found.items() if finding.bound < sweep.cutoff), None)
    if stand.upper is None and hopeful is not None:
        solve_in_time(sweep.runner, sweep.question.with_guess(hopeful), budget.at_most(0))
        return standing(sweep)
    return stand
