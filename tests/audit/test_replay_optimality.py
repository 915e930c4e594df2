from types import SimpleNamespace

import pytest

from optimal import Game
from optimal.audit.optimality import judge
from optimal.audit.replay import replay
from optimal.tree.draft import Draft
from optimal.tree.nodes import Node
from tests.tree.samples import ANSWERS, sample

GAME = sample().game


def certificate(game=GAME, opener=None, bound=12, objective="total"):
    return SimpleNamespace(game=game, opener=opener, bound=bound, objective=objective)


@pytest.mark.parametrize("opener", [None, "bumpy"])
def test_a_bound_that_meets_the_total_proves_it(opener):
    assert judge(certificate(opener=opener), list, GAME, "bumpy", 12) == ([], 12, True, None)


def test_a_lower_bound_leaves_a_bracket():
    assert judge(certificate(bound=11), list, GAME, "bumpy", 12) == ([], 11, False, None)


def test_a_certificate_that_fails_proves_nothing():
    verdict = judge(certificate(), lambda: ["claim 3 is short"], GAME, "bumpy", 12)
    assert verdict == (["the certificate fails: claim 3 is short"], None, False, None)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"game": GAME.replace(mode="hard")}, "hard mode, not normal"),
        ({"game": GAME.replace(max_depth=5)}, "depth limit 5, not 6"),
        ({"game": GAME.replace(max_depth=7)}, "depth limit 7, not 6"),
        ({"game": GAME.replace(guesses=[])}, "its guesses lack jibed"),
        ({"game": GAME.replace(answers=[*ANSWERS, "jibed"])}, "its answers add jibed"),
        ({"opener": "crane"}, "only the opener crane, not bumpy"),
        ({"bound": 13}, "no total is below 13, and this tree totals 12"),
        ({"objective": "wins"}, "is about misses, and this tree plays for the least total"),
        ({"opener": "bumpy,jibed"}, "only the opening bumpy,jibed"),
        ({"bound": None}, "no tree exists"),
    ],
)
def test_a_certificate_that_does_not_apply(changes, reason):
    verdict = judge(certificate(**changes), list, GAME, "bumpy", 12, GAME)
    assert (verdict.proven, verdict.lower_bound) == (False, None)
    assert reason in verdict.problems[0]


def test_a_weighted_tree_needs_a_certificate_for_its_own_weights():
    weighted, other = (GAME.replace(weights=dict.fromkeys(ANSWERS, 1) | {"bumpy": heavy}) for heavy in (2, 3))
    assert judge(certificate(weighted), list, weighted, "bumpy", 12).proven
    for game in GAME, other:
        assert "weights" in judge(certificate(game), list, weighted, "bumpy", 12).problems[0]


def test_a_tree_that_plays_for_wins_is_judged_on_its_misses():
    two = certificate(bound=2, objective="wins")
    assert judge(two, list, GAME, "bumpy", 12, misses=2) == ([], 2, True, None)
    assert judge(two, list, GAME, "bumpy", 2, misses=3) == ([], 2, False, None)
    assert "no tree misses less than 2, and this tree misses 1" in judge(two, list, GAME, "bumpy", 12, misses=1)[0][0]
    assert "is about totals" in judge(certificate(), list, GAME, "bumpy", 12, misses=12).problems[0]


def test_a_tree_keeps_to_an_opening_unless_the_clues_forbid_it():
    root = Node("ba", {"BG": Node("ca")})
    normal, hard = (replay(Draft(root), Game(["ba", "ca"], ["zz"], mode)) for mode in ("normal", "hard"))
    assert normal.departure("ba,zz") == "this tree plays ca after ba:BG"
    assert normal.departure("ca,ba") == "this tree plays ba first"
    assert normal.departure("ba,ca,zz") is hard.departure("ba,zz") is None
    proof = certificate(hard.game, "ba,zz", 3)
    assert judge(proof, list, hard.game, "ba", 3, departure=hard.departure).proven


def test_the_stored_games_certificate_serves_only_a_lower_depth_limit():
    assert judge(certificate(), list, GAME.replace(max_depth=3), "bumpy", 12, GAME).proven
    assert not judge(certificate(), list, GAME.replace(max_depth=7), "bumpy", 12, GAME).proven
    hard = GAME.replace(mode="hard")
    assert not judge(certificate(hard), list, GAME.replace(max_depth=3), "bumpy", 12, hard).proven
