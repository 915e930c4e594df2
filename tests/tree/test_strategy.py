import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from optimal import Game, InputError, NoAnswerError, Tree
from optimal.game.nodes import Node, tally
from optimal.tree import shipped
from tests import naive
from tests.tree.samples import games_played, random_tree, sample

CASES = Path(__file__).parents[1] / "cases" / "games.jsonl"


def test_figures():
    tree = sample()
    assert (tree.opener, tree.total, tree.average) == ("bumpy", 12, 2.4)
    assert (tree.max_depth, tree.distribution) == (3, (1, 1, 3))
    assert tally(tree.root.children["BGGGG"], ["dumpy", "jumpy"], {"dumpy": 5, "jumpy": 1}) == (12, 2, (0, 2))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(naive.games(weighted=True), st.randoms(use_true_random=False))
def test_total_and_lookups_agree_with_playing_every_answer(game, random):
    tree = random_tree(game, random)
    played = games_played(tree)
    assert tree.total == sum(game.weights[answer] * len(rows) for answer, rows in played.items())
    assert tree.max_depth == max(map(len, played.values()))
    assert all(tree.next(rows[:-1]) == answer for answer, rows in played.items())


def test_lookup_takes_every_spelling():
    tree = sample()
    assert tree.next([]) == "bumpy"
    assert tree.next([("BUMPY", "bgggg")]) == "jibed"
    assert tree.find(["bumpy:02222", "jibed:G...."]) == Node("jumpy")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("crane:BBBBB", "the tree plays bumpy"),
        ("bumpy:YYBBB", "fits bumpy:YYBBB"),
        ("bumpy:GGGGG", "is over"),
    ],
)
def test_lookup_off_the_tree(row, message):
    assert sample().find([row]) is None
    with pytest.raises(NoAnswerError, match=message):
        sample().next([row])


def test_a_tree_that_misses_an_answer_has_no_total():
    with pytest.raises(InputError, match="never finds crane"):
        _ = Tree(Game(["bumpy", "crane"]), Node("bumpy"), "unproven").total


def test_a_shipped_tree_is_for_exactly_its_game(tmp_path, monkeypatch):
    tree = sample()
    vars(tree.game)["name"] = "tiny"
    monkeypatch.setattr(shipped, "artifact_path", lambda name: tmp_path / name)
    tree.save(tmp_path / "tiny-normal-d6.parquet")
    tree.save(tmp_path / "tiny-hard-d6.parquet")
    assert shipped.shipped_tree(tree.game).root == tree.root
    assert shipped.shipped_tree(tree.game, "bumpy").root == tree.root
    assert shipped.shipped_tree(tree.game, "crane") is None
    assert shipped.shipped_tree(tree.game.replace(max_depth=5)) is None
    assert shipped.shipped_tree(tree.game.replace(mode="hard")) is None
    assert shipped.shipped_tree(sample().game) is None


def test_the_naive_solver_gives_the_reference_totals():
    checked = 0
    for case in map(json.loads, CASES.read_text(encoding="utf-8").splitlines()):
        answers, guesses = case["answers"].split(), case["extra_guesses"].split()
        if len(answers) > 14:
            continue
        weights = dict(zip(answers, case["weights"], strict=True)) if "weights" in case else None
        for depth, total in case["totals"].items():
            game = Game(answers, guesses, case["mode"], int(depth), weights)
            units = naive.least_total(game, case["opener"])
            assert (units and game.amount(units)) == total
            checked += 1
    assert checked > 30


def test_the_naive_solver_on_worst_cases_and_lost_games():
    game = Game(["bumpy", "dumpy", "jumpy"], ["jibed"])
    assert (naive.least_total(game), naive.least_worst_case(game)) == (6, 2)
    assert (naive.least_total(game, "bumpy"), naive.least_worst_case(game, "bumpy")) == (6, 3)
    tight, history = game.replace(max_depth=2), [("lumpy", "BGGGG")]
    assert naive.least_total(tight, history=history) is None
    assert (naive.most_wins(tight), naive.most_wins(tight, history)) == (3, 1)
