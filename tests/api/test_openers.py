"""Looking up the table of every opener, from Python and the command line."""

import gzip
import json
import subprocess
import sys

import pytest

import optimal
from optimal import Game, InputError
from optimal.coach.search import stored_ranking
from optimal.formats.opener_tables import pack
from tests.solver.jobs import refusal, report, run
from tests.tables import HARD, TOTALS, ship


@pytest.fixture(autouse=True)
def table(monkeypatch, tmp_path):
    ship(monkeypatch, tmp_path)


def test_a_rank_is_one_more_than_the_better_openers():
    found = optimal.openers(HARD, ["ADIEU", " trace", "crane,", "salet", "slate", "xylyl"])
    assert [(row.opener, row.total, row.rank, row.ties) for row in found.openers] == [
        ("adieu", 8600, 4, 0),
        ("trace", 8155, 2, 1),
        ("crane", 8155, 2, 1),
        ("salet", 8122, 1, 0),
        ("slate", None, 12971, 1),
        ("xylyl", 11000, 12970, 0),
    ]
    assert (found.openers[0].average, found.count, found.without_tree) == (8600 / 2315, 12972, 2)
    assert report("openers", "adieu", "slate", "--mode", "hard") == optimal.openers(HARD, "adieu slate").to_dict()


def test_without_words_it_lists_the_best():
    assert [row.opener for row in optimal.openers(HARD, top=4).openers] == ["salet", "crane", "trace", "adieu"]
    assert len(optimal.openers(HARD).openers) == 10
    assert [row.opener for row in optimal.openers(HARD, top=20000).openers[-2:]] == ["fight", "slate"]


def test_the_spread_holds_each_opener_with_a_tree_in_its_band():
    spread = optimal.openers(HARD).spread
    bands = [int((total / 2315 - spread.start) / spread.step) for total in TOTALS.values() if total]
    assert list(spread.counts) == [bands.count(band) for band in range(max(bands) + 1)]


def test_the_text():
    lines = [" ".join(line.split()) for line in run("openers", "crane", "slate", "--mode", "hard").stdout.splitlines()]
    assert {"=2 CRANE 8155 3.5227 +0.0143", "=12,971 SLATE no tree - -"} <= set(lines)
    assert "From 2 of them, no tree wins every game within 6 guesses. They rank last." in lines


def test_a_review_takes_the_opener_from_the_table():
    found = optimal.review(HARD, ["adieu:YYBBY"], time_limit=0)
    assert (found.opener_place.rank, found.moves[0].total, found.moves[0].exact) == (4, 8600, True)
    assert (
        "ADIEU ranks 4 of 12,972 openers"
        in run("review", "adieu:YYBBY", "--mode", "hard", "--words", "original").stdout
    )
    assert optimal.review(HARD, ["tarse:BBBBB"], time_limit=0).opener_place is None


def test_with_no_table_the_opener_is_searched():
    game = Game(["bumpy", "dumpy", "jumpy", "lumpy"], ["jibed", "crane"], max_depth=3)
    found = optimal.openers(game, "jibed crane")
    assert [(row.total, row.average, row.rank) for row in found.openers] == [(8, 2, None), (12, 3, None)]
    assert optimal.openers(game.replace(max_depth=2), "crane").openers[0].total is None
    assert (found.best, found.spread) == (None, None)
    assert " ".join(run("openers", "crane").stdout.split()).endswith("- CRANE 7930 3.4255 - Each total is exact.")


def test_a_game_with_no_top_list_gets_one_from_its_table(monkeypatch, tmp_path):
    game = Game.named("nyt-2022")
    ship(monkeypatch, tmp_path, pack(game, {word: 8000 + place // 3 for place, word in enumerate(game.guesses)}))
    assert list(stored_ranking(game)) == list(game.guesses[:102])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["qqqqq", "--mode", "hard"], "not on the list of guesses"),
        (["adie", "--mode", "hard"], "4 letters"),
        (["parse,clint", "--mode", "hard"], "fixed opening"),
        (["adieu", "--top", 3, "--mode", "hard"], "takes no words"),
        ([], "`optimal rank --all` computes it"),
        (["--mode", "hard", "--max-depth", 5], "`optimal rank --all --mode hard --max-depth 5`"),
        (["--mode", "hard", "--words", "extended"], "`optimal rank --all --words extended --mode hard`"),
        (["--mode", "hard", "--answers-only"], "with the same options"),
    ],
)
def test_what_cannot_be_looked_up(arguments, cause):
    assert cause in refusal("openers", *arguments)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:-20],
        lambda data: b"",
        lambda data: gzip.compress(gzip.decompress(data).replace(b"8122,", b"")),
        lambda data: gzip.compress(json.dumps(json.loads(gzip.decompress(data)) | {"format_version": 2}).encode()),
    ],
)
def test_a_damaged_table_is_refused(monkeypatch, tmp_path, damage):
    ship(monkeypatch, tmp_path, damage(pack(HARD, TOTALS)))
    with pytest.raises(InputError, match="is damaged"):
        optimal.openers(HARD)


def test_only_a_whole_table_is_packed():
    with pytest.raises(InputError, match="differ in 12,971 words"):
        pack(HARD, {"salet": 8122})


def test_a_lookup_loads_no_solver(tmp_path):
    code = (
        "import sys, pathlib, optimal.formats.opener_tables as tables; from optimal.cli.main import main;"
        "tables.table_path = lambda game: pathlib.Path(sys.argv[1]);"
        "main(['openers', 'adieu', '--mode', 'hard'], standalone_mode=False); print(*sys.modules)"
    )
    command = [sys.executable, "-c", code, tmp_path / "table.json.gz"]
    printed = set(subprocess.run(command, check=True, capture_output=True, text=True).stdout.split())
    assert "8600" in printed
    assert not {"numba", "numpy", "pyarrow"} & printed
