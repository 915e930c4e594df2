"""The form that formal/Wordle/Read.lean reads. A change here needs the same change there."""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from optimal import Game, InputError, load
from optimal.api.formal import lean_text
from optimal.audit.certificate import NONE
from optimal.cli.main import main
from optimal.game.nodes import Node
from optimal.tree.strategy import Tree
from tests.audit.test_guards import Claim, forge, misses

ROOT = Path(__file__).parents[2]
GAME = Game(["ba", "ca", "da"], ["cd"], "hard", 3, {"ba": 0.5, "ca": 0.5, "da": 1.5})
TREE = Tree(GAME, Node("da", {"BG": Node("ba", {"BG": Node("ca")})}), "unproven")
CERTIFICATE = forge(
    GAME, "da", 8, Claim("da:ba", 3), Claim("", 4, ("ca", "da")), Claim("da:ba ba:ca", NONE, ("ba", "ca"))
)
TEXT = """\
optimal-lean 1
mode hard
limit 3
opener da
answer da 3
answer ba 1
answer ca 1
guess ba
guess ca
guess cd
guess da
path da
path da ba
path da ba ca
claim 8 start
claim 3 0 3 1
claim 4 start 0 2
claim 0 0 3 1
claim impossible 3 0 2 1 2
end
"""


def export(*arguments):
    return CliRunner().invoke(main, ["export", "--format", "lean", *map(str, arguments)])


def test_the_form(tmp_path):
    TREE.save(tree := tmp_path / "tree.parquet")
    CERTIFICATE.save(proof := tmp_path / "proof.parquet")
    assert export(tree, "--certificate", proof).stdout == TEXT
    assert export("--certificate", proof).stdout == re.sub("path .*\n", "", TEXT)
    assert sorted(export(tree).stdout.splitlines()) == sorted(re.sub("claim .*\n", "", TEXT).splitlines())
    assert "hard mode, not normal" in export("--certificate", proof, "--mode", "normal").stderr


def test_a_tile_of_several_code_points_becomes_one():
    game = Game(["g̈a", "ba"], letters="graphemes")
    lines = lean_text(None, forge(game, "g̈a", 3)).splitlines()
    tiles = dict(line.split()[1:] for line in lines if line.startswith("tile "))
    words = [line.split()[1] for line in lines if line.startswith(("opener ", "guess "))]
    assert [[tiles[letter] for letter in word] for word in words] == [["g̈", "a"], ["b", "a"], ["g̈", "a"]]


@pytest.mark.parametrize(
    ("tree", "certificate", "message"),
    [
        (None, None, "nothing to export"),
        (None, misses(GAME, None, 0), "does not cover certificates about misses"),
        (None, forge(GAME, "da,ba", 8), "does not cover certificates about a fixed opening"),
        (TREE, forge(GAME, "ba", 8), "the opener ba, not da"),
        (TREE, forge(GAME.replace(mode="strict"), "da", 8), "strict mode, not hard"),
        (TREE, forge(GAME.replace(max_depth=2), "da", 8), "depth limit 2, and the tree takes 3"),
    ],
)
def test_what_is_not_covered_is_refused(tree, certificate, message):
    with pytest.raises(InputError, match=message):
        lean_text(tree, certificate)


def test_a_tree_that_misses_is_refused():
    with pytest.raises(InputError, match="misses answers"):
        lean_text(load(ROOT / "artifacts" / "wins" / "original-normal-d3.parquet"), None)


def test_the_code_that_runs_is_the_code_that_is_proved():
    """Each of these words would let the two differ, or a proof go unchecked, and some leave no axiom behind."""
    banned = re.compile(r"\b(sorry|axiom|native_decide|implemented_by|extern|export|csimp|unsafe|set_option)\b")
    sources = [ROOT / "formal" / "Main.lean", *(ROOT / "formal" / "Wordle").rglob("*.lean")]
    code = {path: re.sub(r'(?s)/-.*?-/|"[^"\n]*"', "", path.read_text(encoding="utf-8")) for path in sources}
    assert "theorem lower_bound" in code[ROOT / "formal" / "Wordle" / "Theorems.lean"]
    assert [(path, word) for path, text in code.items() for word in banned.findall(text)] == []
