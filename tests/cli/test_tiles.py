"""A game of symbols, digraphs, graphemes or jamo is, in every command, the game of plain letters that it spells."""

import json
import pickle
import unicodedata

import pytest

from optimal import Game, InputError, evaluate, load, solve
from scripts.make_variants import equations, primes
from tests.solver.jobs import report, run, write

PLAIN = ["abcd", "abce", "abcf", "badc", "ccab", "deaa", "fedc", "efab", "eddd", "acfb"]
# Each alphabet is in the order of its code points, so that ties fall alike.
TILES = {
    "symbols": (["*", "+", "-", "/", "1", "="], []),
    "quotes": (['"', "#", "&", "'", ";", "|"], ["--symbols", "\"#&';|"]),
    "graphemes": (["ச", "டா", "மு", "ர", "ல்", "வீ"], ["--letters", "graphemes"]),
    "digraphs": (["ch", "dd", "e", "ij", "ngh", "o"], ["--tiles", "ij,CH,dd,ng,ngh"]),
    "jamo": (["ᄀ", "ᄂ", "ᄅ", "ᅡ", "ᅵ", "ᆫ"], ["--letters", "code-points"]),
}


@pytest.fixture(params=TILES)
def tiled(request, tmp_path, monkeypatch):
    """How to spell a plain word in this alphabet, and the options of the plain game and of this one."""
    monkeypatch.chdir(tmp_path)
    tiles, options = TILES[request.param]
    table = dict(zip(map(ord, "abcdef"), tiles, strict=True))

    def spell(value):
        if isinstance(value, dict):
            return {key: spell(item) for key, item in value.items() if key not in ("seconds", "game", "tree")}
        if isinstance(value, list):
            return list(map(spell, value))
        return value.translate(table) if value in PLAIN else value

    plain, own = write(tmp_path / "plain.txt", PLAIN), write(tmp_path / "own.txt", spell(PLAIN))
    return spell, ["--answers", plain], ["--answers", own, *options]


def words_of(options, *arguments):
    """A command's JSON. Its arguments follow --, since a word may start with a dash."""
    return json.loads(run(*options, "--json", "--", *arguments).stdout)


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_every_command(tiled, mode):
    spell, plain, own = tiled
    for command in ["solve"], ["rank", "--top", 3], ["depth"], ["compare"]:
        assert spell(report(*command, *own, "--mode", mode)) == spell(report(*command, *plain, "--mode", mode))
    advice = ["next", "--top", 3, "--explain", "--mode", mode]
    assert spell(words_of([*advice, *own], f"{spell('eddd')}:BBBB")) == spell(words_of([*advice, *plain], "eddd:BBBB"))
    played = ["efab", "acfb"] if mode == "normal" else ["abcd", "abcf"]
    reviews = [words_of(["review", "--mode", mode, *own], *spell(played))]
    assert spell(reviews) == spell([words_of(["review", "--mode", mode, *plain], *played)])
    assert "Solved in 1" in run("play", *own, input=f"{spell('deaa')} GGGG\n").stdout
    assert run("words", *own).stdout.split() == spell(sorted(PLAIN))


def test_every_file(tiled, tmp_path):
    spell, _, own = tiled
    tree, proof, table = tmp_path / "tree.parquet", tmp_path / "proof.parquet", tmp_path / "top.csv"
    options = ["--mode", "hard", "--checkpoint", tmp_path / "run"]
    total = report("solve", *own, *options, "-o", tree, "--certificate", proof)["total"]
    assert report("solve", *own, *options)["total"] == total
    assert report("verify", tree, "--certificate", proof)["optimality"] == "proven"
    assert set(load(tree).to_arrow()["guess"].to_pylist()) == set(spell(PLAIN))
    assert evaluate(load(tree).game, load(tree)).gap == 0
    for kind in "selby", "selby-full", "paths", "json":
        text = run("export", tree, "--format", kind).stdout
        assert report("verify", "-", *own, input=text)["total"] == total
        stated = own if {"--symbols", "--tiles"} & set(own) else []
        assert run("export", "-", "--format", kind, *stated, input=text).stdout == text
    run("rank", *own, "--top", 10, "-o", table)
    assert not any(line.split(",")[1][0] in "=+-" for line in table.read_text("utf-8-sig").splitlines())
    again = run("words", "--answers", table, "--column", "opener", *own[2:])
    assert again.stdout.split() == spell(sorted(PLAIN))


def test_a_group_of_letters_is_one_tile():
    game = Game(["IJzers", "blĳft", "stoel"], tiles="ij")
    assert (game.answers, game.length) == (("blijft", "ijzers", "stoel"), 5)
    assert list(game.capitals("blijft")) == ["B", "L", "IJ", "F", "T"]
    assert game.remaining(["ijzers:YBBBB"]) == game.remaining("ijzers=YBBBB") == ["blijft"]
    assert list(pickle.loads(pickle.dumps(game.answers[0]))) == ["b", "l", "ij", "f", "t"]
    assert Game(["ijs"], tiles=["ij"]).fingerprint != Game(["ijs"]).fingerprint
    folded = Game(["džem", "noć"], tiles="dž", fold_accents=True)
    assert list(folded.capitals(folded.require_guess("dzem"))) == ["DŽ", "E", "M"]


@pytest.mark.parametrize("tiles", ["i", "i-j", 7, [7]])
def test_tiles_must_be_groups_of_letters(tiles):
    with pytest.raises(InputError, match="ij,ll"):
        Game(["ijs"], tiles=tiles)


def test_graphviz_labels_are_escaped():
    text = solve(Game(['a"\\', "a&b"], symbols='"\\&')).tree.export("dot")
    assert r'label="a\"\\' in text
    assert 'label="a&amp;b' in text


def test_a_keyboard_s_syllables_are_read_as_jamo():
    game = Game([unicodedata.normalize("NFD", word) for word in ("사람", "바람")], letters="code-points")
    assert game.remaining(["사람:BGGGG"]) == [game.require_guess("바람")]


def test_mini_nerdle(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    words = equations(6)
    found = report("solve", "--answers", write(tmp_path / "mini.txt", words))
    assert (len(words), found["total"], found["status"]) == (206, 544, "optimal")
    assert report("next", "--answers", tmp_path / "mini.txt", "4*7=28", "GGBGBB")["remaining"] > 0


def test_an_opener_s_slash_stays_out_of_the_file_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    found = report("solve", "--answers", write(tmp_path / "sums.txt", ["8/2=4", "2*3=6"]), "--opener", "8/2=4")
    assert found["tree"] == "sums-normal-d6-8%2F2=4.parquet"


def test_primel_s_list():
    assert len(primes(5)) == 8363


@pytest.mark.slow
def test_nerdle_s_list():
    assert len(equations(8)) == 17723
