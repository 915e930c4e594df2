"""The verdict, with a checker that says what the test tells it to."""

import dataclasses
from types import SimpleNamespace

import pytest

from optimal import Game
from optimal.audit.certificate import NONE
from optimal.audit.optimality import Checking, Judgement, judge_alone, judge_tree
from optimal.audit.replay import replay
from optimal.formats.trees.draft import Draft
from optimal.game.nodes import Node
from tests.audit.test_guards import forge
from tests.tree.samples import ANSWERS, sample

GAME = sample().game
TWO = GAME.replace(max_depth=2)  # The sample misses three answers here.
HOW = Checking(3, print)


@pytest.fixture(autouse=True)
def checker(monkeypatch):
    def check(certificate, threads, on_progress):
        assert (threads, on_progress) == HOW
        told.checked.append(certificate)
        return told.problems

    told = SimpleNamespace(problems=[], checked=[])
    monkeypatch.setattr("optimal.audit.checker.check", check)
    return told


def certificate(game=GAME, opener=None, bound=12, objective="total"):
    return forge(game, opener, bound, objective=objective)


def played(game=GAME, **how):
    return replay(Draft(sample().root), game, **how)


def judge(proof, tree=None, **claims):
    return judge_tree(tree or played(), proof, HOW, **claims)


def refusal(*problems, opener="bumpy"):
    return Judgement(list(problems), opener, all_openers=False, lower_bound=None, proven=False, min_depth=None)


@pytest.mark.parametrize("opener", [None, "bumpy"])
def test_a_bound_that_meets_the_total_proves_it(checker, opener):
    proof = certificate(opener=opener)
    assert judge(proof) == ([], "bumpy", opener is None, 12, True, None)
    assert judge_alone(proof, GAME, "total", HOW) == ([], opener, opener is None, 12, False, None)
    assert checker.checked == [proof, proof]


def test_a_lower_bound_leaves_a_bracket():
    assert judge(certificate(bound=11)) == ([], "bumpy", True, 11, False, None)


def test_a_tree_alone_is_not_proven():
    assert judge(None) == refusal()


def test_a_certificate_that_fails_proves_nothing(checker):
    checker.problems = ["claim 3 is short"]
    assert judge(certificate()) == refusal("the certificate fails: claim 3 is short")
    assert judge_alone(certificate(opener="bumpy"), GAME, None, HOW) == refusal("claim 3 is short")


def test_a_tree_with_a_problem_is_not_proven():
    tree = played(GAME.replace(mode="hard"))
    assert tree.problems
    assert judge(certificate(tree.game), tree) == refusal(*tree.problems)


def test_a_tree_that_skips_an_answer_is_not_proven_even_if_its_reader_says_nothing():
    tree = replay(Draft(sample().root, lost={"dumpy"}), GAME)
    assert judge(certificate(bound=tree.units), tree, misses=0) == refusal("the tree does not find every answer")
    tree.problems.append("line 3 is lost")
    assert judge(None, tree) == refusal("line 3 is lost")


OTHER = "the certificate is for another game: "


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"game": GAME.replace(mode="hard", max_depth=5)}, f"{OTHER}hard mode, not normal; depth limit 5, not 6"),
        ({"game": GAME.replace(max_depth=7)}, f"{OTHER}depth limit 7, not 6"),
        ({"game": GAME.replace(guesses=[])}, f"{OTHER}its guesses lack jibed"),
        ({"game": GAME.replace(answers=[*ANSWERS, "jibed"])}, f"{OTHER}its answers add jibed"),
        ({"game": TWO}, f"{OTHER}depth limit 2, not 6"),
        ({"game": TWO.replace(mode="hard"), "bound": NONE}, f"{OTHER}hard mode, not normal"),
        ({"game": GAME.replace(max_depth=1), "bound": NONE}, f"{OTHER}depth limit 1, not 6"),
        ({"opener": "crane"}, "the certificate covers only the opener crane, not bumpy"),
        (
            {"opener": "bumpy,jibed"},
            "the certificate covers only the opening bumpy,jibed, and this tree plays crane after bumpy:BBBBB",
        ),
        ({"objective": "wins"}, "the certificate is about misses, and this tree plays for the least total"),
        ({"bound": 13}, "the certificate says that no total is below 13, and this tree totals 12"),
        ({"bound": NONE}, "the certificate says that no tree exists, and this tree totals 12"),
    ],
)
def test_a_certificate_that_does_not_apply(checker, changes, reason):
    assert judge(certificate(**changes), stored_game=GAME) == refusal(reason)
    assert checker.checked == []


def test_a_certificate_alone_must_be_for_what_is_claimed():
    for game, reason in (
        (TWO, f"{OTHER}depth limit 6, not 2"),
        (GAME, "the certificate is for the objective total, not wins"),
    ):
        assert judge_alone(certificate(), game, "wins", HOW) == refusal(reason, opener=None)


def test_no_tree_within_one_guess_fewer_shows_the_least_depth():
    assert judge(certificate(TWO, bound=NONE)) == ([], "bumpy", True, None, False, 3)


def test_a_weighted_tree_needs_a_certificate_for_its_own_weights():
    weighted, other = (GAME.replace(weights=dict.fromkeys(ANSWERS, 1) | {"bumpy": heavy}) for heavy in (2, 3))
    assert judge(certificate(weighted, bound=13), played(weighted)).proven
    for game, reason in (GAME, "no weights"), (other, "other weights"):
        assert judge(certificate(game, bound=13), played(weighted)) == refusal(OTHER + reason)


def test_a_tree_that_plays_for_wins_is_judged_on_its_misses():
    def judged(bound, objective="wins"):
        return judge(certificate(TWO, None, bound, objective), played(TWO, overtime=True))

    assert judged(3) == ([], "bumpy", True, 3, True, None)
    assert judged(2) == ([], "bumpy", True, 2, False, None)
    assert judged(4) == refusal("the certificate says that no tree misses less than 4, and this tree misses 3")
    assert judged(3, "total") == refusal("the certificate is about totals, and this tree plays for the most wins")


def test_claimed_misses_must_be_exact_or_for_fractions_right_to_ten_digits():
    def judged(weight, misses):
        game = TWO.replace(weights=dict.fromkeys(ANSWERS, 1) | {"dumpy": weight})
        return judge(None, played(game, overtime=True), misses=misses).problems

    assert judged(3, 5) == judged(0.25, 2.25) == judged(1000.25, 1002.2500001) == []
    assert judged(3, 4) == ["the claim is 4 missed within 2, and the replay gives 5"]
    assert judged(0.25, 2.25000001)
    assert judged(10**12, 10**12 + 1)


def test_the_verdict_names_the_opening_that_it_is_about():
    tree = replay(Draft(Node("ba", {"BG": Node("ca")})), Game(["ba", "ca"], ["zz"], "hard"))
    assert judge(certificate(tree.game, "ba,zz", 3), tree, opening="ba,ca") == ([], "ba,zz", False, 3, True, None)
    assert judge(certificate(tree.game, "ba", 3), tree, opening="ba,ca").opener == "ba,ca"
    assert judge(None, tree, opening="ba,ba").opener == "ba"
    wrong = dataclasses.replace(certificate(tree.game, "ba,zz", 3), objective="wins")
    assert judge(wrong, tree).opener == "ba"


def test_the_stored_games_certificate_serves_only_a_lower_depth_limit():
    low, high = (played(GAME.replace(max_depth=depth)) for depth in (3, 7))
    assert judge(certificate(), low, stored_game=GAME).proven
    assert not judge(certificate(), low).proven
    assert not judge(certificate(), high, stored_game=GAME).proven
    hard = GAME.replace(mode="hard")
    assert not judge(certificate(hard), low, stored_game=hard).proven
