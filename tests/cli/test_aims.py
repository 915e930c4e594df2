"""--opener with several words, --objective, --opening-length and `tradeoff`, as the command line words them."""

import csv
from itertools import permutations
from pathlib import Path

import pytest

from optimal import Game, load
from optimal.formats.trees.exports import FORMATS
from tests import naive
from tests.solver.jobs import IGHT, files, refusal, report, run

GAME = Game([*IGHT, "crumb"], ["flems", "snort"])


@pytest.fixture
def lists(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return files(tmp_path, GAME)


def test_a_second_opener_option_wins_with_a_notice(lists):
    result = run("solve", *lists, "--opener", "snort", "--opener", "flems")
    assert "--opener snort,flems" in result.stderr
    assert "\nFLEMS: total" in result.stdout


def test_an_opening_has_its_own_file_and_survives_answers_only(lists):
    found = report("solve", *lists, "--opener", "snort,flems", "--answers-only")
    assert (found["opener"], found["tree"][-20:]) == ("snort,flems", "-snort-flems.parquet")
    checked = report("verify", found["tree"], "--answers-only")
    assert (checked["valid"], checked["opener"]) == (True, "snort,flems")
    assert report("next", *lists, "--opener", "snort,flems", "--answers-only", "snort:BBBBG")["guess"] == "flems"


def test_an_opener_from_the_newer_list_is_taken_under_answers_only():
    assert report("next", "--answers-only", "--opener", "tarse,colin", "tarse:BBBGG")["guess"] == "colin"


def test_a_replaced_word_is_reported(lists):
    job = [*lists, "--opener", "flems,snort", "--mode", "hard", "--max-depth", 8]
    replaced = report("solve", *job)["replaced"]
    assert {"history": [["flems", "GBBBB"]], "word": "snort", "guess": "fight", "remaining": 1} in replaced
    assert f"The clues forbid SNORT in {len(replaced)} positions" in run("solve", *job).stdout
    assert "SNORT is not allowed: letter 1 must be F" in run("next", *job, "flems:GBBBB").stderr
    assert "in place of snort" in run("review", *job, "flems", "fight").stdout


def test_a_defeated_opening_shows_each_row(lists):
    text = run("solve", *lists, "--opener", "crumb,eight", "--max-depth", 3, code=1).stdout
    assert ("After CRUMB B" in text, ", EIGHT BGGGG," in text, "1 guess cannot" in text) == (True, True, True)


def test_play_follows_the_opening_and_reviews_by_it(lists):
    text = run("play", *lists, "--opener", "snort,flems", input="BBBBG\nwhy\nGBBBB\nGGGGG\nreview\n").stdout
    assert ("SNORT  (fixed opening)" in text, "FLEMS  (fixed opening)" in text, "Solved in 3" in text) == (True,) * 3
    assert "+0.000 loss" in text


def test_a_most_wins_tree_is_written_verified_followed_and_exported(lists):
    job = [*lists, "--max-depth", 2, "--objective", "wins"]
    found, (misses, total) = report("solve", *job), naive.best_with(GAME.replace(max_depth=2), wins=True)
    assert (found["status"], found["misses"], found["lower_bound"], found["total"]) == (
        "optimal",
        misses,
        misses,
        total,
    )
    assert (found["tree"][-13:], tuple(found["missed"])) == ("-wins.parquet", load(found["tree"]).missed)
    assert ", ".join(found["missed"]) in run("solve", *job).stdout
    assert ", ".join(found["missed"]) in run("verify", found["tree"]).stdout
    assert report("next", "--tree", found["tree"])["missed"] == found["missed"]
    for kind in FORMATS:
        run("export", found["tree"], "--format", kind, "--max-depth", 2, "-o", f"tree.{kind}")
    text = ["verify", "tree.paths", *lists, "--max-depth", 2]
    run(*text, "--misses", misses)
    assert f"the replay gives {misses}" in run(*text, "--misses", misses - 1, code=1).stdout
    run(*text, code=1)


@pytest.mark.parametrize(("objective", "status"), [("total", "infeasible"), ("wins", "optimal")])
def test_with_no_sure_win_the_advice_leads_a_table_of_chances(lists, objective, status):
    job = ["next", *lists, "--max-depth", 2, "--top", 3, "--objective", objective]
    found = report(*job)
    rows = found["alternatives"]["guesses"]
    assert (found["status"], found["proven"]) == (status, True)
    assert (rows[0]["guess"], rows[0]["misses"]) == (found["guess"], found["misses"])
    assert [row["misses"] for row in rows] == sorted(
        naive.best_with(GAME.replace(max_depth=2), [word], wins=True)[0] for word in GAME.guesses
    )[:3]
    assert "Win chance  Misses" in run(*job).stdout


def test_pairs_and_misses_are_ranked_and_saved(lists):
    totals = {",".join(pair): naive.best_with(GAME, pair) for pair in permutations(GAME.guesses[:0:-1], 2)}
    (best,) = report("rank", *lists, "--opening-length", 2, "--top", 1)["openers"]
    assert best["total"] == naive.best_with(GAME, best["opener"].split(","))[1] <= min(filter(None, totals.values()))[1]
    text = run("rank", *lists, "--max-depth", 2, "--objective", "wins", "--top", 2, "-o", "top.csv").stdout
    assert "Misses" in text
    for row in csv.DictReader(Path("top.csv").read_text().splitlines()):
        costs = naive.best_with(GAME.replace(max_depth=2), [row["opener"]], wins=True)
        assert (int(row["misses"]), int(row["total"])) == costs


def test_the_tradeoff_stops_where_depth_no_longer_helps(lists):
    found, (total, worst) = report("tradeoff", *lists[:-2]), naive.cheapest(GAME.replace(max_depth=9))
    assert [limit["max_depth"] for limit in found["limits"]] == list(range(1, worst + 1))
    assert (found["status"], found["limits"][0]["misses"], found["limits"][-1]["total"]) == ("optimal", 8, total)
    assert f"No limit from {worst + 1} to 30 lowers" in run("tradeoff", *lists[:-2]).stdout
    assert "A higher --max-depth" in run("tradeoff", *lists, "--max-depth", 2, "--opener", "snort").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["depth", "--opener", "snort,flems"], "optimal tradeoff"),
        (["rank", "--opening-length", 3], "1 or 2 words"),
        (["rank", "--opening-length", 2, "--max-depth", 1], "depth limit of 2"),
        (["rank", "--objective", "wins", "--strategy", "entropy"], "greedy ranking"),
        (["play", "--opener", "snort,snort"], "twice"),
        (["verify", "tree", "--misses", "nan"], "0 or more"),
        (["verify", "tree", "--misses", 1, "--objective", "total"], "plays for wins"),
    ],
)
def test_bad_options(lists, arguments, cause):
    assert cause in refusal(arguments[0], *lists, *arguments[1:])
