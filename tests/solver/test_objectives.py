"""Fixed openings and the most wins, against the naive solver in every mode, with and without weights."""

import math
from itertools import combinations, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from optimal import Game
from optimal.audit.checker import check
from optimal.game.nodes import missed, tally, walk
from optimal.solver.analysis import Analysis
from optimal.solver.run.budget import Budget
from tests import naive
from tests.engine.test_techniques import tangled_game, workers  # noqa: F401
from tests.solver.jobs import sample
from tests.solver.test_splitting import any_game, split_at


def openings(game, shortest=0):
    return st.lists(st.sampled_from(game.guesses), min_size=shortest, max_size=min(3, game.max_depth), unique=True)


def replayed(game, opening, plan):
    """What the plan's tree really misses and totals, having kept to the mode and the opening."""
    if plan.root is None:
        return None
    for node, history, _ in walk(plan.root, game.answers):
        legal = naive.position(game, history)[1]
        assert node.guess in legal
        assert len(history) >= len(opening) or opening[len(history)] not in legal or node.guess == opening[len(history)]
    late = sum(game.units[word] for word in missed(plan.root, game.answers, game.max_depth))
    assert (late, tally(plan.root, game.answers, game.units).total) == (plan.missed, plan.total)
    return plan.missed, plan.total


def plan_for(game, opening, objective, budget=None):
    analysis = Analysis(game, threads=2)
    return analysis.after(opening, budget, objective) if opening else analysis.best(budget, objective)


@settings(max_examples=200)
@given(any_game, st.data())
def test_a_fixed_opening_matches_the_naive_solver(game, data):
    opening = data.draw(openings(game, 1))
    plan = plan_for(game, opening, "total")
    assert replayed(game, opening, plan) == naive.best_with(game, opening)
    assert plan.status == ("optimal" if plan.root else "infeasible")
    assert check(Analysis(game).certify(opening, plan.total), threads=1) == []


@settings(max_examples=120)
@given(any_game, st.integers(1, 3), st.booleans(), st.data())
def test_the_most_wins_and_then_the_fewest_guesses_match_the_naive_solver(game, depth, split, data):
    game = game.replace(max_depth=depth)
    opening = data.draw(openings(game))
    with split_at(0 if split else 10**9):
        plan = plan_for(game, opening, "wins")
    assert replayed(game, opening, plan) == naive.best_with(game, opening, wins=True)
    assert (plan.status, plan.lower_bound) == ("optimal", plan.missed)


@settings(max_examples=100)
@given(any_game, st.integers(1, 4), st.sampled_from(["total", "wins"]), st.data())
def test_with_no_time_the_result_brackets_the_best(game, depth, objective, data):
    game = game.replace(max_depth=depth)
    opening = data.draw(openings(game))
    plan, best = plan_for(game, opening, objective, Budget(0)), naive.best_with(game, opening, wins=objective == "wins")
    found, place = replayed(game, opening, plan), int(objective == "total")
    assert found or objective == "total"
    if best is None:
        assert found is None
    else:
        assert plan.lower_bound <= best[place] <= (found or best)[place]


@settings(max_examples=60)
@given(any_game, st.integers(1, 3), st.integers(1, 4))
def test_a_ranking_by_wins_matches_the_naive_solver(game, depth, top):
    game = game.replace(max_depth=depth)
    useful = [g for g in game.guesses if g in game.answers or len({naive.colours(g, a) for a in game.answers}) > 1]
    scores = {
        guess: naive.best_with(game, [guess], wins=True) for guess in useful if depth > 1 or guess in game.answers
    }
    leaders = Analysis(game).top(top, objective="wins")
    found = [(leaders.missed.get(word, 0), total) for word, total in leaders.guesses]
    assert leaders.complete
    assert found == [scores[word] for word, _ in leaders.guesses]
    assert found[:top] == sorted(scores.values())[:top]


@pytest.mark.parametrize("seed", range(30))
def test_every_technique_keeps_the_fewest_misses(workers, seed):  # noqa: F811
    game = tangled_game(seed).replace(max_depth=2 + seed % 3)
    assert sum(game.units.values()) - plan_for(game, (), "wins").missed == naive.most_wins(game)


def test_the_published_pair():
    game = Game(Game.named("nyt-2022").answers, Game.named("original").guesses)
    assert Analysis(game).after(["parse", "clint"]).total == 8302


@pytest.mark.parametrize(
    ("depth", "opener", "misses"),
    [(2, "trace", 2165), pytest.param(3, "trace", 927, marks=pytest.mark.slow), (4, "tenor", 17)],
)
def test_the_published_misses(depth, opener, misses):
    plan = Analysis(Game.named("original", max_depth=depth)).after(opener, objective="wins")
    assert (plan.status, plan.missed) == ("optimal", misses)


@settings(max_examples=60)
@given(any_game, st.integers(2, 5), st.integers(1, 4), st.sampled_from(["total", "total", "wins"]))
def test_a_ranking_of_pairs_matches_the_naive_solver(game, depth, top, objective):
    game = game.replace(max_depth=min(depth, 3) if objective == "wins" else depth)
    useful = [g for g in game.guesses if g in game.answers or len({naive.colours(g, a) for a in game.answers}) > 1]
    scores = {}
    for pair in permutations(useful[:7], 2):
        scores[pair] = naive.best_with(game, pair, wins=objective == "wins")
    leaders = Analysis(game, threads=2).top_pairs(top if len(useful) > 7 else 100, objective=objective)
    found = {tuple(text.split(",")): (leaders.missed.get(text, 0), total) for text, total in leaders.guesses}
    assert list(found.values()) == sorted(found.values())
    assert found == {pair: naive.best_with(game, pair, wins=objective == "wins") for pair in found}
    for pair, score in scores.items():
        if score is not None and pair not in found:
            mirrored = game.mode == "normal" and found.get(pair[::-1], (math.inf,)) <= score
            assert mirrored or (len(useful) > 7 and len(found) >= top and max(found.values()) <= score)


@pytest.mark.parametrize("weighted", [False, True])
def test_no_bound_refutes_one_of_the_best_pairs(weighted):
    game = sample(24, 600)
    if weighted:
        game = game.replace(weights={word: 1 + 9 * (at % 4 == 0) for at, word in enumerate(game.answers)})
    game = game.replace(answers=game.answers[:40], guesses=game.guesses[::8], weights=game.weights)
    analysis = Analysis(game)
    everything = analysis.top_pairs(10**6).guesses
    assert len(everything) == len(game.guesses) * (len(game.guesses) - 1) // 2
    assert Analysis(game).top_pairs(5).guesses == [entry for entry in everything if entry[1] <= everything[4][1]]
    assert analysis.after(everything[0][0].split(",")).total == everything[0][1]


@pytest.mark.usefixtures("workers")
@pytest.mark.parametrize("seed", [2, 7, 10, 15])
def test_pairs_whose_first_words_are_sifted_match_the_naive_solver(seed):
    tangled = tangled_game(seed)
    game = Game(tangled.answers, tangled.guesses[::8], max_depth=5, weights=tangled.weights)
    analysis = Analysis(game, threads=1)
    totals = [total for _, total in analysis.top_pairs(2).guesses]
    assert analysis.runner.executors[0].searcher.worker.sieve.top > 0
    scores = ([naive.best_with(game, order) for order in (pair, pair[::-1])] for pair in combinations(game.guesses, 2))
    least = sorted(min(score[1] for score in both if score) for both in scores if any(both))
    assert totals == [total for total in least if total <= least[1]]


def test_a_first_word_that_the_sieve_refutes_has_no_pairs_searched(monkeypatch):
    poor = ["fuzzy", "jujus", "qajaq", "xylyl"]
    game = Game(Game.named("original").answers[::40], poor)
    everything = Analysis(game).top_pairs(10**6).guesses
    monkeypatch.setenv("OPTIMAL_SWITCHES", "all=always")
    sifted = Analysis(game, threads=1)
    assert sifted.top_pairs(5).guesses == [entry for entry in everything if entry[1] <= everything[4][1]]
    searched = {key.split()[-1] for key in sifted.runner.findings.bounds if key.startswith("pairs ")}
    assert len(searched) > 5
    assert not searched & {"qajaq", "jujus"}


def test_counting_alone_bounds_the_least_depth():
    assert Analysis(Game.named("original", max_depth=30)).least_depth(None, Budget(0)).lower == 3
