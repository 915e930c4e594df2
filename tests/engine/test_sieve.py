"""The sieve against a twin that scores one group at a time."""

import random
from collections import defaultdict

import numpy as np
import pytest

from optimal import Game, rank
from optimal.engine.objective import MISSES
from optimal.solver.analysis import Analysis
from optimal.solver.execute.workspace import Workspace
from optimal.solver.tasks import costs
from tests import naive


def random_game(answers, guesses, length, seed=0, **options):
    rng = random.Random(seed)
    words = sorted({"".join(rng.choices("abcdefghij", range(12, 2, -1), k=length)) for _ in range(guesses)})
    return Game(rng.sample(words, answers), words, **options)


def groups_of(engine, guess):
    groups = defaultdict(list)
    for answer, pattern in enumerate(engine.patterns[:, guess].tolist()):
        if engine.data.guess_of[answer] != guess:
            groups[pattern].append(answer)
    return groups.values()


def weighted_bounds(engine, guess):
    """From the best score in each group; and from each guess's own spill there, which is what a scan finds."""
    low = high = sum(engine.weights)
    for group in groups_of(engine, guess):
        patterns, weights = engine.patterns[group, : len(engine.guesses)], engine.data.weights[group]
        heads = ~np.any((patterns[:, None] == patterns) & np.tri(len(group), k=-1, dtype=bool)[:, :, None], axis=1)
        scores, saved = heads.sum(axis=0), weights @ heads
        scores[engine.data.guess_of[group]] += 1
        saved[engine.data.guess_of[group]] += weights
        low += 3 * weights.sum() - weights[0] - weights[: scores.max() - 1].sum()
        high += 3 * weights.sum() - saved.max()
    return low, high


def scanned_bound(engine, guess):
    """The guess, and then for each group of m: 3m less the best score."""
    patterns = engine.patterns[:, : len(engine.guesses)]
    total = len(engine.answers)
    for group in groups_of(engine, guess):
        scores = 1 + np.count_nonzero(np.diff(np.sort(patterns[group], axis=0), axis=0), axis=0)
        scores[engine.data.guess_of[group]] += 1
        total += 3 * len(group) - scores.max()
    return total


def sifter(game):
    workspace = Workspace(game, threads=1)
    return workspace.engine, workspace.searcher(6, np.zeros(1, np.int64))


@pytest.mark.parametrize(("answers", "guesses", "length"), [(9, 20, 3), (70, 150, 3), (150, 250, 5), (330, 400, 4)])
def test_it_gives_each_guess_the_bound_of_a_scan_of_each_group(monkeypatch, answers, guesses, length):
    monkeypatch.setenv("OPTIMAL_SWITCHES", "sieve=always,dominance=off")
    engine, searcher = sifter(random_game(answers, guesses, length))
    numbers = list(range(len(engine.guesses)))
    expected = [scanned_bound(engine, guess) for guess in numbers]
    for cutoff in sorted(expected)[len(expected) // 2], 9 * answers:  # The second meets the first's bounds in the memo.
        found = searcher.sift(engine.start(6), numbers, cutoff)
        assert all(min(exact, cutoff) <= bound <= exact for bound, exact in zip(found, expected, strict=True))


@pytest.mark.parametrize("heaviest", [2, 10, 10**9])
@pytest.mark.parametrize(("answers", "guesses", "length"), [(9, 20, 3), (70, 150, 3), (150, 250, 5)])
def test_with_weights_it_is_between_one_count_and_every_spill(monkeypatch, answers, guesses, length, heaviest):
    monkeypatch.setenv("OPTIMAL_SWITCHES", "sieve=always,dominance=off")
    game, rng = random_game(answers, guesses, length), random.Random(heaviest)
    weights = {word: rng.randint(1 + heaviest // 9, heaviest) for word in game.answers}
    engine, searcher = sifter(game.replace(weights=weights))
    numbers = list(range(len(engine.guesses)))
    found = searcher.sift(engine.start(6), numbers, 9 * sum(engine.weights))
    limits = [weighted_bounds(engine, guess) for guess in numbers]
    assert all(low <= bound <= high for bound, (low, high) in zip(found, limits, strict=True))
    assert answers < 70 or heaviest == 2 or sum(found) > sum(low for low, _ in limits)


@pytest.mark.parametrize("weighted", [False, True])
def test_it_refutes_most_guesses_in_a_search_for_misses(weighted):
    """Each guess by itself is the naive way."""
    real = Game.named("original")
    answers = [word for word in real.answers if not set("sae") & set(word)]
    weights = {word: 2 + at % 2 for at, word in enumerate(answers)} if weighted else None
    engine, searcher = sifter(Game(answers, real.guesses[::6], weights=weights))
    least, guesses = searcher.cost(engine.start(3), objective=MISSES), range(len(engine.guesses))
    assert searcher.worker.tries < len(guesses) / 2
    engine.make_memo(2**22)
    assert 0 < least == min(searcher.guess_cost(engine.start(3), guess, least + 1, MISSES) for guess in guesses)


def test_it_gives_nothing_where_it_does_not_apply(monkeypatch):
    monkeypatch.setenv("OPTIMAL_SWITCHES", "sieve=always")
    game = random_game(40, 90, 3)
    steep = game.replace(weights={word: 1 if place % 5 else 14 for place, word in enumerate(game.answers)})
    for candidate, turns, applies in (game, 4, True), (game, 3, False), (steep, 6, False):
        engine, searcher = sifter(candidate)
        assert any(searcher.sift(engine.start(turns), list(range(50)), 9999)) == applies


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize("seed", [0, 2])
def test_a_sweep_that_sifts_keeps_the_naive_ranking(monkeypatch, mode, seed):
    monkeypatch.setenv("OPTIMAL_SWITCHES", "all=always")
    monkeypatch.setattr(costs, "_PIECE", 5)
    game = random_game(14, 45, 3, seed, mode=mode, max_depth=4)
    analysis, cheapest = Analysis(game, threads=1), naive.cheapest_in(game)
    totals = sorted(found[0] for word in game.guesses if (found := cheapest(word)))
    assert analysis.top(1).guesses[0][1] == totals[0]
    assert analysis.runner.executors[0].searcher.worker.sieve.top > 0
    assert [row.total for row in rank(game, 2).openers] == totals[:2]


def test_what_an_earlier_table_left_behind_is_not_laid_out(monkeypatch):
    """Columns are laid out eight at a time. In wide cells, such leftovers could make too many groups."""
    monkeypatch.setenv("OPTIMAL_SWITCHES", "sieve=always,dominance=off")
    engine, searcher = sifter(Game(random_game(45, 90, 3).answers))
    table = searcher.root.table.next
    table.cells[:] = np.random.default_rng(0).integers(0, 27, table.capacity)
    assert all(searcher.sift(engine.start(6), list(range(45)), 999))
    assert searcher.worker.sieve.layout.scores[45:48].tolist() == [1, 1, 1]
