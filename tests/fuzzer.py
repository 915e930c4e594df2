"""Draws games and ways to search them, compares each with the naive solver, and shrinks a failure.

    OPTIMAL_CHECKED=1 python -m tests.fuzzer FIRST_SEED COUNT

One game in ten is too large for the naive solver, and is compared with the search with every technique off.
"""

import gc
import random
import sys
import time
import traceback
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass, replace
from unittest import mock

import numpy as np
import pytest

from optimal import Game
from optimal.audit.checker import check
from optimal.engine.objective import DEPTH, MISSES, NO_TREE, TOTAL
from optimal.engine.tuning import SETTINGS, TECHNIQUES
from optimal.solver.analysis import Analysis
from optimal.solver.execute.workspace import Workspace
from optimal.solver.run.budget import Budget
from optimal.solver.tasks import costs
from optimal.tree.strategy import Tree
from tests import naive

GOALS = {"total": TOTAL, "depth": DEPTH, "wins": MISSES}
LARGEST_NAIVE = 20
WEIGHTS = {
    "equal": lambda rng: 1,
    "small": lambda rng: rng.randint(1, 4),
    "tiers": lambda rng: rng.choice([1, 1, 14]),
    "steep": lambda rng: 10**9 // rng.randint(1, 99) ** 2,
}


@dataclass(frozen=True)
class Case:
    answers: dict
    """With their weights."""
    guesses: tuple
    mode: str
    depth: int
    objective: str
    switches: tuple
    memo: int
    """In bytes. The least is one bucket."""
    spare: int
    """The bytes for narrower tables, the sieve and traps."""
    grain: int | None
    """If given, the whole solver runs, and splits its tasks after this much work. Otherwise the engine alone."""
    order: int
    """Seeds the choice of cutoffs and of first guesses."""


def draw(seed):
    rng = random.Random(seed)
    large, length = seed % 10 == 9, rng.choice([2, 3, 3, 3, 4, 4, 5, 6])
    mode = rng.choice(["normal", "normal", "hard", "strict"])
    objective = rng.choice([*GOALS, "total", "wins" if large else "total"])
    if large:  # Among long words, three guesses seldom miss any.
        length = 3 if objective == "wins" else max(length, 3)
    alphabet = "abcdefghijkl"[: rng.randint(6, 12) if large else rng.randint(2, 8)]

    def word():
        return "".join(rng.choices(alphabet, k=length))

    answers = {word() for _ in range(rng.randint(25, 90) if large else rng.randint(1, 5))}
    for _ in range(rng.randint(0, 6) if large else rng.choice([0, 1, 1, 1, 2])):  # Families, such as _IGHT.
        stem, at = word(), rng.randrange(length)
        answers |= {
            stem[:at] + letter + stem[at + 1 :] for letter in rng.sample(alphabet, rng.randint(2, len(alphabet)))
        }
    others = rng.randint(0, 250) if large else rng.randint(25, 135) if seed % 40 == 7 else rng.randint(0, 6)
    weight = WEIGHTS[rng.choice([*WEIGHTS, "equal", "equal", "equal"])]
    settings = rng.choice([["always"], ["always", "always", "off"], list(SETTINGS)])
    return Case(
        answers={answer: weight(rng) for answer in sorted(answers)},
        guesses=tuple(sorted({word() for _ in range(others)} - answers)),
        mode=mode,
        depth=rng.choice([2, 3, 3, 3] if large and objective == "wins" else [1, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6]),
        objective=objective,
        switches=tuple(f"{name}={rng.choice(settings)}" for name in TECHNIQUES),
        memo=rng.choice([1 << 12, 1 << 20] if large else [128, 512, 1 << 14]),
        spare=rng.choice([1 << 17, 1 << 21, 1 << 21] if large else [0, 1 << 11, 1 << 15, 1 << 18, 1 << 20]),
        grain=rng.choice([200, 5000, 10**8]) if seed % 100 == 3 else None,
        order=rng.randrange(1000),
    )


@contextmanager
def _switched(switches):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OPTIMAL_SWITCHES", ",".join(switches))
        yield


def _searcher(game, switches, memo, spare):
    with _switched(switches):
        workspace = Workspace(game, threads=1, memory=1 << 24)
    workspace.engine.make_memo(memo)
    workspace.shares = workspace.shares._replace(spare=spare)
    return workspace, workspace.searcher(game.max_depth, np.zeros(1, np.int64))


def _truth(game, goal):
    """A function from the first guess, or None for the best, to the cost."""
    if len(game.answers) > LARGEST_NAIVE:
        plain, searcher = _searcher(game, ["all=off", "memo=on"], 1 << 22, 0)
        start, number = plain.problem(plain.start), plain.engine.guess_number
        return lambda word: (
            searcher.guess_cost(start, number[word], NO_TREE, goal) if word else searcher.cost(start, NO_TREE, goal)
        )
    if goal == MISSES:
        return lambda word: sum(game.units.values()) - naive.most_wins(game, opener=word)
    cheapest = naive.cheapest_in(game)
    return lambda word: found[0] * (goal == TOTAL) if (found := cheapest(word)) else NO_TREE


def _check_engine(case, game, goal, truth):
    """Each cutoff meets the bounds and the traps that the earlier ones left."""
    rng = random.Random(case.order)
    workspace, searcher = _searcher(game, case.switches, case.memo, case.spare)
    start = workspace.problem(workspace.start)
    if case.order % 4 == 0:
        workspace.make_supersets(Budget())
    for word in rng.sample([None, rng.choice(game.guesses)], 2):
        cost = truth(word)
        near = [cost * 3 // 4, cost - 1, cost, cost + 1] if cost < NO_TREE else [sum(game.units.values()) * 3]
        for cutoff in [1] if goal == DEPTH else [*rng.sample(near, min(3, len(near))), NO_TREE]:
            if word:
                guess = workspace.engine.guess_number[word]
                if goal == TOTAL and case.order % 2:
                    assert searcher.sift(start, list(range(len(game.guesses))), cutoff)[guess] <= cost
                found = searcher.guess_cost(start, guess, cutoff, goal)
            else:
                found = searcher.cost(start, cutoff, goal)
            assert found == cost if cost < cutoff else cutoff <= found <= cost, (word, cutoff, found, cost)
        if word is None and cost < NO_TREE and len(game.answers) > 2:
            assert truth(workspace.engine.guesses[searcher.best]) == cost


def _check_solver(case, game, goal, truth):
    """The tree, the ranking and the certificate."""
    with _switched(case.switches):
        analysis = Analysis(game, threads=1 + case.order % 2, memory=1 << 26)
    analysis.workspace.engine.make_memo(case.memo)
    with mock.patch.object(costs, "SPLIT_WORK", case.grain):
        cost = truth(None)
        if goal == DEPTH:
            depths = range(1, game.max_depth + 1)
            least = next((d for d in depths if naive.cheapest(game.replace(max_depth=d))), game.max_depth + 1)
            bracket = analysis.least_depth(None)
            assert bracket.lower == bracket.upper == least
        elif goal == MISSES:
            assert analysis.best(objective="wins").missed == cost
        else:
            plan = analysis.best()
            assert plan.total == (None if cost == NO_TREE else cost)
            assert plan.root is None or naive.replayed_total(Tree(game, plan.root, "optimal")) == game.amount(cost)
            assert all(truth(word) == total for word, total in analysis.top(3).guesses)
        if cost:
            bound, objective = None if cost == NO_TREE else cost, "wins" if goal == MISSES else "total"
            assert not check(analysis.certify(None, bound, objective=objective))


def failure(case):
    """What goes wrong, or None."""
    game, goal = Game(case.answers, case.guesses, case.mode, case.depth, case.answers), GOALS[case.objective]
    try:
        (_check_solver if case.grain else _check_engine)(case, game, goal, _truth(game, goal))
    except Exception:
        return traceback.format_exc()
    return None


def _simpler(case):
    for index in range(len(case.switches)):
        if not case.switches[index].endswith("=off"):
            switch = case.switches[index].partition("=")[0] + "=off"
            yield replace(case, switches=(*case.switches[:index], switch, *case.switches[index + 1 :]))
    for word in case.answers if len(case.answers) > 1 else ():
        answers = {answer: weight for answer, weight in case.answers.items() if answer != word}
        yield replace(case, answers=answers, guesses=(*case.guesses, word))
    for word in case.guesses:
        yield replace(case, guesses=tuple(guess for guess in case.guesses if guess != word))
    yield replace(case, answers=dict.fromkeys(case.answers, 1))
    yield replace(case, depth=max(1, case.depth - 1))
    yield replace(case, mode="normal")
    yield replace(case, grain=None)


def shrink(case):
    """A case that still fails, and does not if any one word, technique or complication is taken away."""
    while smaller := next((other for other in _simpler(case) if other != case and failure(other)), None):
        case = smaller
    return case


def run(seeds):
    """Raises AssertionError with the first failure, shrunk. Otherwise counts the games by kind."""
    kinds = Counter()
    for seed in seeds:
        case = draw(seed)
        if failure(case):
            raise AssertionError(f"Seed {seed} shrinks to {(small := shrink(case))}\n{failure(small)}")
        against = "naive" if len(case.answers) <= LARGEST_NAIVE else "techniques off"
        kinds.update([case.mode, case.objective, f"against {against}", "solver" if case.grain else "engine"])
    return kinds


if __name__ == "__main__":
    gc.set_threshold(200_000)  # The naive solver's caches hold millions of tuples.
    first, count = map(int, sys.argv[1:])
    print(dict(sorted(run(range(first, first + count)).items())), f"in {time.process_time():.0f} s of CPU")
