import csv
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from optimal import solve
from optimal.solver.tasks.costs import Sweep
from tests.solver.jobs import IGHT, endless, files, refusal, report, run, sample, write

GAME = sample(60)


@pytest.fixture
def lists(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return files(tmp_path, GAME)


@pytest.fixture(scope="module")
def expected():
    """Each opener solved by itself."""
    totals = sorted((solve(GAME, word).total, word) for word in GAME.guesses)
    return [{"opener": word, "total": total} for total, word in totals]


def pairs(rows):
    return [{"opener": row["opener"], "total": int(row["total"])} for row in rows]


def read_csv(name):
    return list(csv.DictReader(Path(name).read_text(encoding="utf-8-sig").splitlines()))


@pytest.mark.parametrize("top", [1, 7, 1000])
def test_the_top_is_that_of_every_opener_solved_alone(lists, expected, top):
    found = report("rank", *lists, "--top", top)
    assert pairs(found["openers"]) == expected[:top]
    assert (found["status"], found["complete"]) == ("optimal", True)


def test_ties_past_the_last_row_are_named(lists, expected):
    top = next(place for place in range(1, len(expected)) if expected[place]["total"] == expected[place - 1]["total"])
    tied = [row["opener"] for row in expected[top:] if row["total"] == expected[top]["total"]]
    found = report("rank", *lists, "--top", top)
    assert (len(found["openers"]), found["also_tied"]) == (top, tied)
    assert f"with the last: {tied[0].upper()}" in run("rank", *lists, "--top", top).stdout


def test_tables(lists, expected):
    assert "Wrote the table to top.CSV" in run("rank", *lists, "-o", "top.CSV").stdout
    assert read_csv("top.CSV") == [row | {"total": str(row["total"])} for row in expected[:10]]
    run("rank", *lists, "-o", "top.parquet")
    table = pq.ParquetFile("top.parquet").read()
    assert table.to_pylist() == expected[:10]
    assert table.schema.metadata[b"optimal.ranking"] == b"1"


def test_a_formula_never_reaches_a_table(lists, tmp_path):
    run("rank", "--answers", write(tmp_path / "a.txt", ["=a1+1", "sueño"]), "-o", "top.csv", code=2)
    assert not (tmp_path / "top.csv").exists()
    run("rank", "--answers", write(tmp_path / "a.txt", ["sueno", "sueño"]), "-o", "top.csv")
    assert [row["opener"] for row in read_csv("top.csv")] == ["sueno", "sueño"]


def test_an_incomplete_ranking_is_labelled_everywhere(lists, monkeypatch):
    def one_opener(sweep):
        yield from sweep._try(next(iter(sweep.found)))
        while True:
            yield None

    monkeypatch.setattr(Sweep, "run", one_opener)
    text = run("rank", *lists, "-o", "top.csv", "--time-limit", 1).stdout
    assert "Incomplete" in text
    assert "Proven" not in text
    assert [row["ranking"] for row in read_csv("top.csv")] == ["incomplete"]


def test_a_time_limit_with_nothing_to_show(lists, tmp_path):
    found = report("rank", *files(tmp_path, endless()), "--time-limit", 0.01, "-o", "top.csv")
    assert (found["status"], found["complete"], found["openers"], found["table"]) == ("bounded", False, [], None)
    assert not (tmp_path / "top.csv").exists()


def test_no_opener_has_a_tree(tmp_path):
    found = report("rank", "--answers", write(tmp_path / "a.txt", IGHT), code=1)
    assert (found["status"], found["openers"]) == ("infeasible", [])


def test_a_greedy_ranking_is_not_called_proven(lists, expected):
    job = ["rank", *lists, "--strategy", "entropy", "--top", 4]
    found, least = report(*job, "-o", "top.csv"), {row["opener"]: row["total"] for row in expected}
    scores = [row["score"] for row in found["openers"]]
    assert (found["status"], len(scores), scores) == ("unproven", 4, sorted(scores, reverse=True))
    assert all(row["total"] >= least[row["opener"]] for row in found["openers"])
    assert {row["strategy"] for row in read_csv("top.csv")} == {"entropy"}
    assert "Proven" not in run(*job).stdout


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-o", "top.xlsx"], ".csv or .parquet"),
        (["-o", "answers.txt/top.csv"], "Cannot write"),
        (["--all-guesses"], "--strategy"),
        (["--strategy", "entropy", "--checkpoint", "run"], "no --checkpoint"),
    ],
)
def test_bad_options(lists, options, cause):
    assert cause in refusal("rank", *lists, *options)
