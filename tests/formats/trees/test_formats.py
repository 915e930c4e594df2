import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from optimal import Game, InputError
from optimal.audit.replay import replay
from optimal.formats.trees import parsers
from optimal.formats.trees.draft import assemble
from optimal.formats.trees.matching import bundled_game
from optimal.formats.trees.parsers import parse
from optimal.formats.trees.reader import read_source, tree_from
from optimal.formats.trees.writers import WRITERS
from tests import naive
from tests.tree.samples import JSON, PATHS, SELBY, random_tree, sample

FULL = WRITERS["selby-full"](sample())


def problems(text):
    return assemble(parse(text, "tree"), sample().game).problems


@pytest.mark.parametrize(("kind", "text"), [("selby", SELBY), ("paths", PATHS), ("json", JSON)])
def test_formats_are_written_as_their_authors_write_them(kind, text):
    assert WRITERS[kind](sample()) == text
    assert parse(text, "tree").format == kind


def test_dot_has_a_box_for_each_guess_and_an_arrow_for_each_branch():
    text = WRITERS["dot"](sample())
    assert 'n2 [label="jibed\\n3 answers"];' in text
    assert 'n2 -> n5 [label="GBBBB"];' in text
    assert (text.count("style=filled"), text.count("->")) == (5, 5)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(naive.games(), st.randoms(use_true_random=False))
def test_round_trips(game, chance):
    tree = random_tree(game.replace(mode="normal", max_depth=30), chance)
    for kind in ("selby", "selby-full", "paths", "json"):
        assert tree_from(parse(WRITERS[kind](tree), kind), tree.game).root == tree.root


@pytest.mark.parametrize("words", [["b1", "g1", "y2", "gg"], ["1234", "1243", "0012"], ["ılık", "ilik", "ışık"]])
@pytest.mark.parametrize("kind", ["selby", "paths", "json"])
def test_other_alphabets(words, kind):
    tree = random_tree(Game(words), random.Random(0))
    again = tree_from(parse(WRITERS[kind](tree), kind), None)
    assert (again.game, again.root) == (tree.game, tree.root)


def test_a_game_of_more_than_nine_guesses_in_selby():
    tree = random_tree(Game([f"{letter}z" for letter in "abcdefghijkl"], max_depth=12), random.Random(0))
    assert tree_from(parse(WRITERS["selby"](tree), "tree"), None).max_depth == 12


@pytest.mark.parametrize(
    "data",
    [
        SELBY.upper().replace("\n", "\r\n").encode("utf-8-sig"),
        SELBY.lower().encode("utf-16"),
        "\n\n".join(line.strip() for line in SELBY.splitlines()).encode(),
        "\n".join(reversed(FULL.replace(" ", "\t").splitlines())).encode(),
        f"sep=,\n# my tree\n{PATHS}\n{PATHS}\n\n".encode(),
        PATHS.replace(",", ";").replace("\n", ";;\r").encode(),
        "\n".join(json.dumps(line.split(","))[1:-1] for line in PATHS.splitlines()).encode(),
        f"```js\nexport default {json.dumps(json.loads(JSON), indent=2)};\n```".encode(),
        JSON.replace('"crane"', '{"guess":"CRANE","map":{"22222":"CRANE"},"score":1}').encode("utf-8-sig"),
    ],
    ids=range(9),
)
def test_files_as_people_save_them(tmp_path, data):
    (tmp_path / "tree").write_bytes(data)
    tree = tree_from(read_source(tmp_path / "tree"), None)
    assert (tree.game, tree.root, tree.status) == (sample().game, sample().root, "unproven")


def test_taking_a_trees_own_words_as_the_lists_gets_a_notice(caplog):
    tree_from(parse(PATHS, "tree"), sample().game)
    assert not caplog.text
    tree_from(parse(PATHS, "tree"), None)
    assert "its own 5 answers" in caplog.text


def test_a_parquet_tree_keeps_its_own_game(tmp_path):
    sample("bounded", max_depth=3).save(tmp_path / "tree.txt")
    tree = read_source(tmp_path / "tree.txt").trusted()
    assert (tree.game.max_depth, tree.status) == (3, "bounded")


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (
            SELBY.replace("BBBBY2", "BBBYB2"),
            "line 3: wrong colours: jibed against dumpy is BBBBY, not 'BBBYB'",
        ),
        (SELBY.replace("      GGGGG1\n", ""), "the answer bumpy is missing: no game in the file ends in it"),
        (PATHS.replace("bumpy,crane\n", ""), "the answer crane is missing: no game in the file ends in it"),
        (
            PATHS.replace("jibed,jumpy", "jumpy"),
            "line 4: two guesses for one history: after bumpy:BGGGG it plays jumpy, but line 3 plays jibed",
        ),
        (
            PATHS.replace("bumpy,crane", "crane"),
            "line 2: two guesses for one history: as the opener it plays crane, but line 1 plays bumpy",
        ),
        (PATHS + "\nbumpy,slate", "line 6: the game ends in slate, which is not a listed answer"),
        (PATHS.replace("crane", "crane,crane"), "line 2: the game goes on after crane has won it"),
        (JSON.replace("00001", "00010"), "branch 02222/00010: wrong colours: jibed against dumpy is BBBBY"),
        (JSON.replace('"22222"', '"02222":"dumpy","22222"'), "branch 02222: two guesses for one history"),
    ],
    ids=range(9),
)
def test_a_fault_gets_its_place_its_word_and_its_rule(text, problem):
    (found,) = problems(text)
    assert found.startswith(problem)


@pytest.mark.parametrize(
    ("rules", "fault"),
    [
        ({"mode": "hard"}, "line 2: jibed is illegal"),
        ({"max_depth": 2}, "line 2: lumpy comes after the 2 guesses allowed"),
        ({"guesses": []}, "line 2: jibed is not on the list"),
    ],
)
def test_the_reader_holds_a_tree_to_its_game(rules, fault):
    with pytest.raises(InputError, match=fault):
        tree_from(parse(SELBY, "tree"), sample().game.replace(**rules))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n# nothing\n", "is empty"),
        ("bumpy\ncrane\n", "word list"),
        (WRITERS["dot"](sample()), "Graphviz"),
        (SELBY[:-25], "line 4: cannot read"),
        (SELBY.replace(" lumpy GGGGG3", ""), "line 2: it stops at 'BBBBB'"),
        (SELBY.replace("lumpy GGGGG3", "lumpy GGGGG4"), "line 2: 'GGGGG4' stands at turn 3"),
        (SELBY.split("\n", 1)[1], "line 1: it starts at turn 1"),
        (PATHS.replace("crane", "cran"), "line 2: 'cran' has 4 letters"),
        (PATHS.replace("crane", "\x1b1234"), r"line 2: '\\x1b1234' holds"),
        ("bumpy," * 101, "line 1: more than 100 guesses"),
        (JSON[:-9], "line 1, column .*cut short"),
        (JSON.replace("00001", "0000z"), "branch 02222: the key '0000z'"),
        (JSON.replace('"crane"', "9" * 5000), "branch 00000: not a node"),
        ('{"guess":"bumpy","guess":"crane"}', "stands twice"),
        ('{"guess":"bumpy","map":{"00000":' * 150 + '"crane"' + "}}" * 150, "nested more than 100"),
        ("bumpy," * 2000, "line 1: more than 10,000 characters"),
        ("[" * 100_000, "nested more than 100"),
    ],
    ids=range(17),
)
def test_syntax_errors(text, message):
    for game in (None, sample().game):
        with pytest.raises(InputError, match=message):
            tree_from(parse(text, "tree"), game)


def test_the_limit_on_guesses(monkeypatch):
    monkeypatch.setattr(parsers, "MAX_GUESSES", 10)
    with pytest.raises(InputError, match="line 5: more than 10 guesses in all"):
        parse(PATHS, "tree")


def test_lists_are_known_by_their_words():
    termo = Game.named("termo")
    assert bundled_game(map(termo.capitals, termo.answers)) == termo
    assert bundled_game(termo.answers[1:]) is None


PIECES = st.sampled_from([*' ,\n"{}[]:#012BYG\\', "jibed", "crane", "GGGGG1", "BBBBB2", '"map"', "\\ud800", ""])


@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    st.sampled_from([SELBY, FULL, PATHS, JSON, ""]),
    st.lists(st.tuples(st.integers(0, 200), st.integers(0, 12), PIECES | st.text(max_size=5)), max_size=3),
)
def test_any_edit_gives_a_good_tree_or_our_own_error(text, edits):
    for at, size, piece in edits:
        text = text[:at] + piece + text[at + size :]
    for game in (sample().game, None):
        try:
            listing = parse(text, "tree")
            tree = tree_from(listing, game)
        except InputError as error:
            message = str(error)
        else:
            message = ""
            assert replay(assemble(listing, tree.game), tree.game).problems == []
        assert message.isprintable()
