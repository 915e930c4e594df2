"""Certificates for weights, fixed openings and misses, against the naive solver, and the file that holds them."""

import dataclasses
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import optimal
from optimal import Game, InputError
from optimal.audit.certificate import NONE, read_certificate
from optimal.audit.checker import check
from optimal.solver.analysis import Analysis
from optimal.solver.tasks.proving import FalseBoundError
from tests import naive
from tests.audit.test_certificate import sample_game, with_bound
from tests.solver.test_objectives import openings
from tests.solver.test_splitting import any_game, split_at


def weighed(game, seed, tiers=(1, 1, 1, 2, 5, 30)):
    rng = random.Random(seed)
    return game.replace(weights={answer: rng.choice(tiers) for answer in game.answers})


@settings(max_examples=150)
@given(any_game, st.integers(1, 5), st.sampled_from(["total", "wins"]), st.booleans(), st.data())
def test_the_naive_optimum_is_proven_and_one_unit_more_is_not(game, depth, objective, split, data):
    game = game.replace(max_depth=depth)
    opening = data.draw(openings(game))
    best = naive.best_with(game, opening, wins=objective == "wins")
    bound = best and best[objective == "total"]
    with split_at(0 if split else 10**9):
        certificate = Analysis(game, threads=1).certify(opening, bound, objective=objective)
    assert check(certificate, threads=1) == []
    if bound is not None:
        assert check(with_bound(certificate, 0, bound + 1), threads=1)
        with pytest.raises(FalseBoundError, match="does not hold"):
            Analysis(game, threads=1).certify(opening, bound + 1, objective=objective)


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize("words", [0, 1, 3])
@pytest.mark.parametrize(("objective", "depth"), [("total", 6), ("wins", 3), ("wins", 4)])
def test_the_search_and_the_checker_agree_on_larger_weighted_games(mode, words, objective, depth):
    game = weighed(sample_game(words, mode, depth, 40), words, (1, 1, 2, 5, 30) if words else range(50, 400))
    opening, analysis = game.guesses[7::11][:words], Analysis(game, threads=2)
    plan = analysis.after(opening, None, objective) if opening else analysis.best(None, objective)
    bound = plan.missed if objective == "wins" else plan.total
    certificate = analysis.certify(opening, bound, objective=objective)
    assert check(certificate) == []
    assert bound is None or check(with_bound(certificate, 0, bound + 1))


def test_bounds_beyond_32_bits_and_fractional_weights_go_through_the_files(tmp_path):
    game = weighed(sample_game(0), 0, (0.5, 1.25, 10**10))
    result = optimal.solve(game, certificate=tmp_path / "proof.parquet")
    assert read_certificate(tmp_path / "proof.parquet").bound == 4 * result.total > 2**32
    found = optimal.verify(result.tree, tmp_path / "proof.parquet")
    assert (found.optimality, found.lower_bound) == ("proven", result.total)
    assert f"with a weighted total below {result.total}." in found.claim


@pytest.mark.parametrize(
    ("changes", "bound", "cause"),
    [
        ({"opener": "ba,qq"}, 3, "its opener is not among its guesses"),
        ({"opener": "ba,"}, 3, "its opener is not among its guesses"),
        ({"opener": "ba,ca,zz,ba"}, 3, "longer than its depth limit"),
        ({"objective": "depth"}, 3, "neither total nor wins"),
        ({"objective": "wins"}, NONE, "a claim about misses has no bound"),
        ({"objective": "wins"}, 2**62, "a bound is too large"),
        ({"objective": "wins"}, -2, "a bound is negative"),
    ],
)
def test_a_malformed_file_is_refused(tmp_path, changes, bound, cause):
    plain = Analysis(Game(["ba", "ca"], ["zz"], max_depth=3)).certify("ba", 3)
    dataclasses.replace(with_bound(plain, 0, bound), **changes).save(tmp_path / "proof.parquet")
    with pytest.raises(InputError, match=cause):
        read_certificate(tmp_path / "proof.parquet")


def test_a_version_2_certificate_still_holds():
    certificate = read_certificate(Path(__file__).with_name("certificate-v2.parquet"))
    assert (len(certificate.opening), certificate.objective, certificate.bound > 0) == (2, "wins", True)
    assert certificate.game.weights
    assert check(certificate) == []
