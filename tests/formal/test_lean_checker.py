"""The checker in formal/, as built. Its proofs show that it accepts nothing false by its specification. These tests
hold that specification and the reading of files to the naive solver, and show that true certificates get through.
"""

import os
import subprocess

import numpy as np
import pytest

from optimal import Game, InputError, solve
from optimal.api.formal import lean_text
from optimal.audit.certificate import NONE
from optimal.audit.checker import check
from tests import naive
from tests.audit.by_the_book import random_certificate
from tests.audit.test_certificate import certify, sample_game, with_bound
from tests.audit.test_guards import FOUR, GUARDS, Claim, forge, game_of
from tests.formal.test_export import TEXT

CHECKER = os.environ.get("OPTIMAL_LEAN_CHECKER")
pytestmark = pytest.mark.skipif(not CHECKER, reason="scripts/prove builds the Lean checker, and runs these")


def run(text):
    return subprocess.run([CHECKER, "/dev/stdin"], input=text, capture_output=True, encoding="utf-8", check=False)


def accepts(certificate, tree=None):
    done = run(lean_text(tree, certificate))
    assert (done.returncode, done.stdout.splitlines()[-1].startswith("Refused")) in [(0, False), (1, True)]
    return done.returncode == 0


def covered(certificate):
    return certificate.objective == "total" and len(certificate.opening) < 2


def test_it_prints_the_lists_and_the_claims():
    assert run(TEXT).stdout.splitlines() == [
        "answers: da ba ca",
        "guesses: ba ca cd da",
        "weights: 3 1 1",
        "On these 3 weighted answers and 4 guesses, in hard mode:",
        "Proven: a strategy that opens with da wins every game within 3 guesses, with a total of 8.",
        "Proven: no strategy that opens with da wins every game within 3 guesses with a total below 8.",
        "So 8 is the least total of any strategy that opens with da.",
    ]


@pytest.mark.parametrize("forgery", [forgery for _, _, forgery in GUARDS.values()], ids=GUARDS)
def test_a_forgery_is_refused(forgery):
    if covered(forgery):
        assert not accepts(forgery)
    else:
        with pytest.raises(InputError, match="does not cover"):
            accepts(forgery)


@pytest.mark.parametrize("liar", [1, 31, 32, 33, 64, 4097, 8192, 8193, 8200])
def test_one_false_claim_is_found_wherever_it_stands(liar):
    claims = [Claim("", 4 if claim == liar else 3, FOUR[:2]) for claim in range(1, 8201)]
    forgery = forge(game_of(), None, 7, *claims)
    assert not accepts(forgery)
    assert accepts(with_bound(forgery, liar, 3))


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [
        ("path da ba ca\n", "", 1),  # An answer is never found.
        ("path da ba\npath da ba ca", "path da cd ba\npath da cd ca", 1),  # The green A is dropped, in hard mode.
        ("guess ca\n", "", 1),
        ("limit 3", "limit 2", 1),
        ("opener da", "opener ba", 1),
        ("claim 8", "claim 9", 1),
        ("claim 8", "claim impossible", 1),
        ("start 0 2", "start 2 0", 1),  # The lighter answer comes first.
        ("start 0 2", "start 0 3", 1),  # There is no such answer.
        ("guess cd", "guess cdd", 1),
        ("answer ca 1", "answer ba 1", 1),
        ("end\n", "", 2),
        ("optimal-lean 1", "optimal-lean 2", 2),
        ("mode hard\n", "", 2),
        ("mode hard\n", "mode hard\nmode normal\n", 2),
        ("claim 8", "claim -8", 2),
    ],
)
def test_an_edited_file_is_refused(old, new, status):
    assert old in TEXT
    assert run(TEXT.replace(old, new)).returncode == status


@pytest.mark.parametrize("first", range(0, 400, 40))
def test_random_claims_pass_if_the_python_checker_passes_them_and_prove_nothing_false(first):
    for seed in range(first, first + 40):
        certificate, _ = random_certificate(seed)
        if not covered(certificate):
            continue
        while problems := check(certificate, threads=1):
            certificate = with_bound(certificate, [int(problem.split()[1]) for problem in problems], 0)
        assert accepts(certificate), seed
        if (total := naive.least_total(certificate.game, certificate.opener)) is not None:
            assert not accepts(with_bound(certificate, 0, total + 1)), seed


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize("depth", [3, 4, 6])
@pytest.mark.parametrize("weighted", [False, True])
def test_what_the_search_proves_is_accepted_and_no_more(mode, depth, weighted):
    game = sample_game(depth, mode, depth)
    if weighted:
        weights = np.random.default_rng(depth).integers(1, 10, len(game.answers)).tolist()
        game = game.replace(weights=dict(zip(game.answers, weights, strict=True)))
    result = solve(game)
    certificate = certify(game, None, result.total)
    assert accepts(certificate, result.tree)
    if result.total is not None:
        assert f"So {result.total} is the least total" in run(lean_text(result.tree, certificate)).stdout
        assert not accepts(with_bound(certificate, 0, result.total + 1))
        assert not accepts(with_bound(certificate, 0, NONE))


@pytest.mark.parametrize(("words", "letters"), [(["g̈a", "ga", "ba"], "graphemes"), (["abcdefgh", "abcdefhg"], "nfc")])
def test_long_tiles_and_long_words(words, letters):
    result = solve(game := Game(words, letters=letters))
    assert accepts(certify(game, None, result.total), result.tree)
