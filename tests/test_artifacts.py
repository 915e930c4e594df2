"""The shipped files are the ones in the manifest, and say what the published figures say."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest

from optimal import Game, load, openers, rank, solve
from optimal.base.artifacts import artifact_path
from optimal.formats.opener_tables import shipped_totals
from optimal.tree.shipped import shipped_tree
from tests.naive import replayed_total

PEER = Path(__file__).parents[2] / "shared" / "peer"
FILES = json.loads(artifact_path("manifest.json").read_text())["files"]


def ranking(mode):
    return list(shipped_totals(Game.named("original", mode)).items())


def test_the_manifest_lists_every_file_with_its_digest():
    root = artifact_path("")
    found = {
        path.relative_to(root).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in root.rglob("*.*")
        if path.name != "manifest.json"
    }
    assert found == {name: entry["sha256"] for name, entry in FILES.items()}


@pytest.mark.parametrize("name", [name for name in FILES if "/" not in name])
def test_each_tree_replays_to_its_total_from_the_default_opener(name):
    game = load(artifact_path(name)).game
    tree = shipped_tree(Game.named(game.name, game.mode, game.max_depth))
    assert (tree.status, tree.opener, tree.all_openers) == ("optimal", game.default_opener, True)
    assert replayed_total(tree) == FILES[name]["total"]


def test_salets_tree_says_familiar_words():
    tree = load("original")
    second = {child.guess for child in tree.root.children.values()}
    assert {"rumor", "empty", "petty"} <= second
    assert not {"mhorr", "abamp", "attap"} & second


@pytest.mark.parametrize(("mode", "depth"), [("normal", 6), ("hard", 7)])
def test_every_valid_word_is_won_within_the_least_depth(mode, depth):
    tree = load(artifact_path(f"depth/all-{mode}-d{depth}.parquet"))
    assert tree.game == Game.named("all", mode, depth)
    assert replayed_total(tree) == tree.total


@pytest.mark.parametrize(("sweep", "words"), [("original-guesses-d6", "original"), ("all-d6", "all")])
def test_a_sweep_has_the_tree_and_the_standing_that_the_manifest_gives(sweep, words, tmp_path):
    (path,) = artifact_path(f"sweeps/{sweep}").glob("*.parquet")
    tree, entry = load(path), FILES[f"sweeps/{sweep}/checkpoint.json"]
    assert tree.game.answers == tree.game.guesses == Game.named(words).guesses
    assert replayed_total(tree) == entry["upper_bound"]
    shutil.copy(artifact_path(f"sweeps/{sweep}/checkpoint.json"), tmp_path)
    ranking = rank(tree.game, 1, checkpoint=tmp_path, time_limit=1e-6)
    assert [(row.opener, row.total) for row in ranking.openers] == [(tree.opener, tree.total)]
    assert (ranking.open, ranking.lower_bound) == (entry["open"], entry["lower_bound"])


@pytest.mark.skipif(not PEER.is_dir(), reason="the peer's tables are not in ../shared/peer")
@pytest.mark.parametrize(("mode", "table"), [("normal", "normal.top105.proven"), ("hard", "hard.top101.proven")])
def test_the_rankings_are_the_published_ones(mode, table):
    published = [line.split() for line in (PEER / table).read_text().splitlines()]
    assert dict(ranking(mode)[: len(published)]) == {opener: int(total) for opener, total in published}


def whole_table(words, mode="normal"):
    game = Game.named(words, mode)
    return game, shipped_totals(game)


@pytest.mark.parametrize(
    ("words", "mode", "some"),
    [
        ("original", "normal", "adieu"),
        ("original", "hard", "crane slate"),
        ("nyt-2022", "normal", "stomp"),
        ("daily", "normal", "adieu"),
    ],
)
def test_a_table_of_openers_agrees_with_the_solver_and_the_other_files(words, mode, some):
    game, totals = whole_table(words, mode)
    best, tree = openers(game).best, shipped_tree(game)
    assert (sorted(totals), best.opener, best.total) == (list(game.guesses), tree.opener, tree.total)
    assert [totals[word] for word in some.split()] == [solve(game, word).total for word in some.split()]


@pytest.mark.skipif(not PEER.is_dir(), reason="the peer's tables are not in ../shared/peer")
@pytest.mark.parametrize(
    ("words", "table", "count"),
    [("nyt-2022", "results_easy_nyt20220830", 14855), ("original", "normal.some3593.proven", 3593)],
)
def test_a_table_of_openers_is_the_published_one(words, table, count):
    totals = whole_table(words)[1]
    published = {row[0]: int(row[-1]) for row in map(str.split, (PEER / table).read_text().splitlines())}
    assert len(published) == count
    assert {word: totals[word] for word in published} == published


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_a_sweep_gives_the_shipped_ranking_and_tree(mode):
    game = Game.named("original", mode)
    assert [(row.opener, row.total) for row in rank(game, 20).openers] == ranking(mode)[:20]
    assert solve(game).tree.root == shipped_tree(game).root
