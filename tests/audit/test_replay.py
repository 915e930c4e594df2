import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from optimal import Game, Tree
from optimal.audit.replay import differences, replay, replay_stored
from optimal.audit.rules import broken_rule, colours_of
from optimal.formats.trees.draft import Draft
from optimal.formats.trees.parquet import read_stored
from optimal.game.alphabet import LETTERS
from optimal.game.nodes import Node
from tests import naive
from tests.tree.samples import ANSWERS, change, games_played, random_tree, rewrite, sample


@pytest.mark.parametrize(
    "row",
    ["geese those BBBGG", "added dread YYBYG", "sease essay YYYYB", "error elder GBBBG", "eerie allee YBBBG"],
)
def test_repeated_letters(row):
    guess, answer, colours = row.split()
    assert colours_of(guess, answer) == colours


def test_a_tile_of_two_letters_is_no_copy_of_either():
    word = Game(["abc"], tiles="ij").require_word
    assert colours_of(word("ijia"), word("abi")) == "BYY"


def test_hard_and_strict_rules():
    assert "'c' 2 times" in broken_rule("candy", [("cecum", "GBYBB")], "hard")
    assert "'l' 2 times" in broken_rule("slows", [("alley", "BYYBB")], "hard")
    assert "letter 2 must stay 'a'" in broken_rule("apple", [("tarse", "BGBBY")], "hard")
    assert broken_rule("pagle", [("tarse", "BGBBY")], "hard") is None
    assert "does not fit tarse:BGBBY" in broken_rule("pagle", [("tarse", "BGBBY")], "strict")


@settings(max_examples=200, derandomize=True, deadline=None)
@given(naive.games(weighted=True), st.randoms(use_true_random=False))
def test_a_tree_passes_exactly_when_the_naive_rules_allow_it(game, random):
    tree = random_tree(game, random)
    played = games_played(tree)
    in_time = all(len(rows) <= game.max_depth for rows in played.values())
    legal = all(
        naive.allowed(word, *row, game.mode)
        for rows in played.values()
        for turn, (word, _) in enumerate(rows)
        for row in rows[:turn]
    )
    result = replay(Draft(tree.root), game)
    assert result.turns == {answer: len(rows) for answer, rows in played.items()}
    assert (not result.problems) == (in_time and legal)
    if not result.problems:
        assert result.units >= naive.least_total(game)


def stored_problems(path, rows=None, **claims):
    sample().save(path)
    rewrite(path, rows)
    stored = read_stored(path.read_bytes(), "tree")
    return replay_stored(stored, stored.tree.game.replace(**claims)).problems


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        (change(0, total=11), "node 0 (bumpy): the file gives total 11, and the replay gives 12"),
        (change(2, remaining=None), "node 2 (jibed): the file gives remaining None, and the replay gives 3"),
        (change(2, weight=1), "node 2 (jibed): the file gives weight 1, and the replay gives 3"),
        (change(2, can_win=True), "node 2 (jibed): the file gives can_win True, and the replay gives False"),
        (change(5, depth=2), "node 5 (jumpy): the file gives depth 2, and the replay gives 3"),
        (change(5, feedback="YBBBB"), "node 5 (jumpy): no answer leads here"),
        (change(1, guess="slate"), "node 1: slate is not on the list of guesses"),
        (
            lambda rows: rows[:-1],
            "node 2: the answer jumpy is missing: the tree stops at bumpy:BGGGG jibed:GBBBB",
        ),
    ],
)
def test_no_stored_figure_is_trusted(tmp_path, rows, problem):
    found = stored_problems(tmp_path / "tree", rows)
    assert "was edited" in found[0]
    assert problem in found


@pytest.mark.parametrize(
    ("claims", "problem"),
    [
        ({"max_depth": 2}, "node 4: dumpy takes 3 guesses, over the limit of 2: bumpy jibed dumpy"),
        ({"mode": "hard"}, "node 2: jibed is illegal in hard mode: letter 2 must stay 'u' after bumpy:BGGGG"),
        ({"guesses": []}, "node 2: jibed is not on the list of guesses"),
        ({"answers": ANSWERS[1:]}, "the tree is for another game: its answers add bumpy"),
        ({"weights": dict.fromkeys(ANSWERS, 2)}, "the tree is for another game: no weights"),
    ],
)
def test_a_false_claim_names_the_words(tmp_path, claims, problem):
    assert stored_problems(tmp_path / "tree", **claims)[0] == problem


def test_true_claims(tmp_path):
    assert stored_problems(tmp_path / "tree", max_depth=3, guesses=["jibed", "slate"]) == []


def test_a_node_that_two_histories_share_must_be_legal_after_both():
    shared = Node("cd", {"GB": Node("ca"), "BG": Node("bd")})
    game = Game(["bd", "ca"], ["za", "cd"], "hard")
    assert replay(Draft(Node("za", {"BG": shared, "BB": shared})), game).problems == [
        "cd is illegal in hard mode: letter 2 must stay 'a' after za:BG"
    ]


def test_the_rules_agree_with_the_naive_ones_on_every_short_word():
    words = ["".join(word) for word in itertools.product("abc", repeat=3)]
    for guess, answer in itertools.product(["aaa", "aab", "aba", "abc"], words):
        assert (colours := colours_of(guess, answer)) == naive.colours(guess, answer)
        for word, mode in itertools.product(words, ["hard", "strict"]):
            assert (broken_rule(word, [(guess, colours)], mode) is None) == naive.allowed(word, guess, colours, mode)


def test_a_broken_rule_is_put_in_words():
    assert broken_rule("xyz", [("abc", "YBB")], "hard") == "it must hold 'a' after abc:YBB"
    assert broken_rule("xya", [("aab", "YYB")], "hard") == "it must hold 'a' 2 times after aab:YYB"
    assert broken_rule("xya", [("abc", "BBB")], "strict") == "it does not fit abc:BBB: as the answer it would give YBB"


def test_the_figures_of_a_replay():
    game = sample().game.replace(max_depth=2, weights=dict(zip(ANSWERS, [1, 2, 3, 4, 5], strict=True)))
    result = replay(Draft(sample().root), game, overtime=True)
    assert (result.problems, result.opener, result.complete, result.distribution) == ([], "bumpy", True, [1, 1, 3])
    assert (result.units, result.missed, result.cost) == (38, ["dumpy", "jumpy", "lumpy"], 9)
    assert result.histories[:2] == [[("bumpy", "GGGGG")], [("bumpy", "BBBBB"), ("crane", "GGGGG")]]
    late = replay(Draft(sample().root, answer_places={"dumpy": "line 3"}), game)
    assert (late.cost, late.problems[0][:21]) == (38, "line 3: dumpy takes 3")


def test_an_answer_that_is_not_found_is_missed_and_the_rest_are_played():
    game = Game(["ba", "ca", "da"])
    result = replay(Draft(Node("da", {"BG": Node("ca")})), game)
    assert (result.complete, result.missed, result.distribution) == (False, ["ba"], [1, 1])
    assert replay(Draft(Node("da"), lost={"ba"}), game).turns == {"da": 1}
    assert replay(Draft(Node("zz")), game).distribution == []


def test_a_tree_keeps_to_an_opening_unless_the_clues_forbid_it():
    root = Node("ba", {"BG": Node("ca")})
    normal, hard = (replay(Draft(root), Game(["ba", "ca"], ["zz"], mode)) for mode in ("normal", "hard"))
    assert normal.departure("ba,zz") == "this tree plays ca after ba:BG"
    assert normal.departure("ca,ba") == "this tree plays ba first"
    assert normal.departure("ba,ca,zz") is hard.departure("ba,zz") is None


def test_every_difference_between_two_games_is_named():
    many = [f"{letter}z" for letter in "abcdefg"]
    small, six, seven = (Game(["ba", *words], many) for words in ([], many[:6], many))
    assert differences(small, six) == ["its answers lack az, bz, cz, dz, ez, fz"]
    assert differences(seven, small) == ["its answers add az, bz, cz, dz, ez, fz and 1 more"]
    assert differences(Game(["ba"], ["ca"]), Game(["ba"], ["da"])) == ["its guesses lack da, and add ca"]
    usual, graphemes, points = (Game(["ba"], letters=letters) for letters in LETTERS)
    assert differences(usual, points) == differences(graphemes, graphemes) == []
    assert differences(graphemes, points) == ["tiles graphemes, not of one letter"]
    assert differences(points, graphemes) == ["tiles of one letter, not graphemes"]


def stored_tree(path, tree, **changes):
    Tree.of(tree).save(path)
    stored = read_stored(path.read_bytes(), "tree")
    return stored._replace(**changes)


def test_a_file_for_other_answers_is_replayed_for_its_own(tmp_path):
    stored = stored_tree(tmp_path / "tree", sample())
    claimed = Game(ANSWERS[1:], mode="hard", max_depth=5)
    result = replay_stored(stored, claimed)
    assert result.game == stored.tree.game.replace(mode="hard", max_depth=5)
    assert result.problems[0] == ("the tree is for another game: its answers add bumpy; its guesses add bumpy, jibed")


def test_a_file_for_other_tiles_is_replayed_for_its_own(tmp_path):
    tree = Tree(Game(["ijs", "bij"]), Node("ijs", {"YYB": Node("bij")}), "unproven")
    result = replay_stored(stored_tree(tmp_path / "tree", tree), Game(["ijs", "bij"], tiles="ij"))
    assert result.problems == ["the tree is for another game: tiles of one letter, not ij"]


def test_a_file_s_misses_and_opening_are_checked_for_its_own_game(tmp_path):
    game = sample(max_depth=2).game
    stored = stored_tree(tmp_path / "tree", Tree(game, sample().root, "unproven", objective="wins"))
    assert replay_stored(stored, game, overtime=True).problems == []
    assert len(replay_stored(stored, game).problems) == 3
    assert replay_stored(stored, game.replace(max_depth=3)).problems == []
    stored = stored_tree(tmp_path / "tree", stored.tree, misses=2, intact=False)
    stored.tree.opening = "bumpy", "crane"
    assert replay_stored(stored, game, overtime=True).problems == [
        "the file was edited after it was written: its digest does not match",
        "the file gives 2 as its misses, and the replay gives 3",
        "the file gives the opening bumpy,crane, and this tree plays jibed after bumpy:BGGGG",
    ]


def test_every_node_that_no_answer_reaches_is_named(tmp_path):
    problems = stored_problems(tmp_path / "tree", change(2, feedback="YBBBB"))
    assert sum(problem.endswith("no answer leads here") for problem in problems) == 4


def test_an_illegal_guess_is_named_once_however_many_answers_pass_it(tmp_path):
    assert len(stored_problems(tmp_path / "tree", mode="hard")) == 1


def test_a_stored_total_is_exact_as_a_whole_number_and_nearest_as_a_float(tmp_path):
    stored = stored_tree(
        tmp_path / "tree", sample(weights=dict.fromkeys(ANSWERS, 10**15 + 1) | {"bumpy": 2 * 10**15 + 2})
    )
    true = 13 * (10**15 + 1)
    assert float(true) != true
    for stated, problems in (true, 0), (float(true), 0), (true + 1, 1):
        stored.columns["total"][0] = stated
        assert len(replay_stored(stored, stored.tree.game).problems) == problems
