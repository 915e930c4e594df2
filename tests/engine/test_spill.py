"""The bounds for sets whose weights differ, against spills worked out one guess at a time and the naive solver."""

import random

import pytest

from optimal import Game
from optimal.engine.objective import NO_TREE
from optimal.solver.execute.executor import Executor
from optimal.solver.execute.workspace import Workspace
from tests import naive

WEIGHTS = {
    "two tiers": lambda rng: rng.choice([1, 1, 1, 14]),
    "four tiers": lambda rng: rng.choice([1, 1, 2, 2, 9, 40]),
    "jittered": lambda rng: round(rng.choice([100, 100, 100, 1400]) * rng.uniform(0.8, 1.2)),
    "nearly even": lambda rng: rng.randint(80, 120),
    "steep": lambda rng: 10**12 // rng.randint(1, 99) ** 2,
}


def weighted_game(seed, shape, answers, guesses, mode="normal", depth=6):
    rng = random.Random(seed)
    words = sorted({"".join(rng.choices("abcdefg", k=3)) for _ in range(guesses)})
    weights = {answer: WEIGHTS[shape](rng) for answer in sorted(rng.sample(words, answers))}
    return Game(weights, words, mode, depth, weights)


def spill_sum(game, guess):
    heaviest = {}
    for answer, units in game.units.items():
        colours = naive.colours(guess, answer)
        heaviest[colours] = max(units, heaviest.get(colours, 0))
    return 3 * sum(game.units.values()) - sum(heaviest.values()) - game.units.get(guess, 0)


@pytest.mark.parametrize("shape", WEIGHTS)
@pytest.mark.parametrize("answers", [7, 30, 70])
def test_two_counts_bound_the_spill_and_give_it_for_two_tiers(shape, answers):
    game = weighted_game(answers, shape, answers, 150)
    own = Workspace(game, threads=1)
    guesses, bounds = Executor(own).searcher.candidates(own.problem(own.start))
    sums = [spill_sum(game, own.engine.guesses[guess]) for guess in guesses]
    assert all(bound <= exact for bound, exact in zip(bounds, sums, strict=True))
    assert bounds == sums or shape != "two tiers"


@pytest.mark.parametrize("shape", WEIGHTS)
@pytest.mark.parametrize("seed", range(6))
def test_no_cutoff_gives_a_bound_above_the_naive_cost(shape, seed, monkeypatch):
    """Each cutoff meets the bounds that the lower ones left in the memo."""
    game = weighted_game(seed, shape, 13, 45, ["normal", "hard", "strict"][seed % 3], 4)
    cost = naive.cheapest(game)[0]
    monkeypatch.setenv("OPTIMAL_SWITCHES", "all=on" if seed % 2 else "all=always")
    own = Workspace(game, threads=1)
    searcher = Executor(own).searcher
    for cutoff in cost * 8 // 10, cost * 9 // 10, cost - 1, cost:
        assert cutoff <= searcher.cost(own.problem(own.start), cutoff) <= cost
    assert searcher.cost(own.problem(own.start), cost + 1) == cost
    fresh = Workspace(game, threads=1)
    assert Executor(fresh).searcher.cost(fresh.problem(fresh.start), NO_TREE) == cost


def test_tiers_take_less_work_than_equal_weights():
    """Work is counted, not timed. Every fifth answer is heavy, and every 400th opener is refuted."""
    plain, work = Game.named("original"), []
    for game in plain, plain.replace(weights={word: 1 if i % 5 else 14 for i, word in enumerate(plain.answers)}):
        own = Workspace(game, threads=1)
        searcher, number = Executor(own).searcher, own.engine.guess_number
        cutoff = searcher.guess_cost(own.problem(own.start), number["salet"])
        for opener in game.guesses[::400]:
            searcher.guess_cost(own.problem(own.start), number[opener], cutoff)
        work.append(searcher.worker.work)
    assert work[1] < work[0]
