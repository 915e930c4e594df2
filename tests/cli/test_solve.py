import re
from pathlib import Path

import pytest

from optimal import Game, load
from tests.solver.jobs import IGHT, endless, files, refusal, report, run, sample, write

LISTS = Path(__file__).parents[1] / "cases" / "lists"
SIX = str(LISTS / "same-clean.txt")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def no_search(monkeypatch):
    monkeypatch.setattr("optimal.solver.analysis.open_analysis", lambda *_, **__: pytest.fail("The search began."))


def test_the_main_job():
    result = run("solve")
    assert "SALET: total 7920, average 3.4212, worst case 5" in result.stdout
    assert "no strategy that opens with SALET has a lower total" in result.stdout
    assert re.search(r"\n  3 +12\d\d  [█#]{40}\n", result.stdout)
    assert result.stdout.endswith("Wrote the tree to original-normal-d6-salet.parquet\n")
    assert "%|" not in result.stderr
    tree = load("original-normal-d6-salet.parquet")
    assert (tree.total, tree.status, tree.game) == (7920, "optimal", Game.named("original"))


def test_json_describes_the_tree_that_was_written(tmp_path):
    found = report("solve", *files(tmp_path, sample(20)), "-o", "new/tree.parquet")
    tree = load("new/tree.parquet")
    assert found == {
        "status": "optimal",
        "opener": tree.opener,
        "all_openers": True,
        "answers": 116,
        "total": tree.total,
        "lower_bound": tree.total,
        "average": tree.total / 116,
        "max_depth": len(tree.distribution),
        "distribution": list(tree.distribution),
        "defeat": None,
        "objective": "total",
        "misses": 0,
        "missed": [],
        "replaced": [],
        "tree": "new/tree.parquet",
        "certificate": None,
    }


def test_the_wording_says_which_openers_the_proof_covers():
    opener = report("solve", "--answers", SIX)["opener"]
    assert "no strategy with any opener" in run("solve", "--answers", SIX).stdout
    assert f"that opens with {opener.upper()}" in run("solve", "--answers", SIX, "--opener", opener.title()).stdout


@pytest.mark.parametrize(("pattern", "total"), [("same-*", 14), ("letters-spanish-*", 11), ("letters-german*", 9)])
def test_lists_as_people_save_them(pattern, total):
    assert {report("solve", "--answers", path)["total"] for path in LISTS.glob(pattern)} == {total}


def test_bad_lists():
    assert "line 3" in refusal("solve", "--answers", LISTS / "error-mixed-lengths.txt")
    assert "no words" in refusal("solve", "--answers", LISTS / "error-empty.txt")


def test_answers_from_standard_input_and_the_smaller_worst_case(tmp_path):
    extra = write(tmp_path / "extra.txt", ["jibed"])
    found = report("solve", "--answers", "-", "--guesses", extra, input="bumpy\ndumpy\njumpy\n")
    assert (found["opener"], found["total"], found["max_depth"]) == ("jibed", 6, 2)
    assert load(found["tree"]).opener == "jibed"


def test_weights_give_a_weighted_total(tmp_path):
    path = write(tmp_path / "w.csv", ["word,weight", "bumpy,0.5", "dumpy,2", "jumpy,0.25"])
    assert report("solve", "--answers", path)["total"] == 2 + 2 * 0.5 + 3 * 0.25
    run("solve", "--answers", path, "-o", "tree", "--certificate", "proof")
    assert report("verify", "tree", "--certificate", "proof")["optimality"] == "proven"


def test_an_infeasible_opener_shows_what_defeats_it(tmp_path):
    job = ["solve", "--answers", write(tmp_path / "a.txt", [*IGHT, "crane"]), "--opener", "fight", "--max-depth", 3]
    found = report(*job, code=1)
    assert (found["status"], found["total"], found["lower_bound"], found["tree"]) == ("infeasible", None, None, None)
    assert found["defeat"]["colours"] == "BGGGG"
    assert set(found["defeat"]["answers"]) <= set(IGHT) - {"fight"}
    text = run(*job, code=1).stdout
    assert "no strategy that opens with FIGHT wins every game within 3 guesses" in text
    assert " ".join(found["defeat"]["answers"]) in text
    assert not list(tmp_path.glob("*.parquet"))


@pytest.mark.parametrize("depth", [1, 2, 6])
def test_no_opener_is_feasible(tmp_path, depth):
    text = run("solve", "--answers", write(tmp_path / "a.txt", IGHT), "--max-depth", depth, code=1).stdout
    assert "no strategy with any opener wins" in text


def test_a_time_limit_gives_a_tree_and_a_bracket_but_no_proof(tmp_path):
    opener = endless().answers[2000]
    result = run(
        "solve", *files(tmp_path, endless()), "--opener", opener, "--time-limit", 0.01, "--certificate", "proof"
    )
    tree = load(f"answers-guesses-normal-d8-{opener}-bounded.parquet")
    lower, upper = map(int, re.search(r"between (\d+) and (\d+)", result.stdout).groups())
    assert lower < upper == tree.total
    assert tree.status == "bounded"
    assert "optimal" not in result.stdout.lower()
    assert "No certificate was written" in result.stderr
    assert not (tmp_path / "proof").exists()


@pytest.mark.parametrize("opener", [[], ["--opener", "aback"]])
def test_a_certificate_proves_the_tree(tmp_path, opener):
    run("solve", *files(tmp_path, sample(30)), *opener, "-o", "tree", "--certificate", "proof")
    assert report("verify", "tree", "--certificate", "proof")["optimality"] == "proven"


def test_a_certificate_proves_that_there_is_no_tree(tmp_path):
    run("solve", "--answers", write(tmp_path / "a.txt", IGHT), "--certificate", "proof", code=1)
    assert report("verify", "--certificate", "proof")["valid"]


@pytest.mark.usefixtures("no_search")
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-o", "."], "it is a folder"),
        (["-o", ""], "it is a folder"),
        (["-o", "new/"], "it is a folder"),
        (["-o", "-"], "standard output"),
        (["-o", "a.txt/tree.parquet"], "not a directory"),
        (["-o", "x" * 300], "too long"),
        (["-o", "./a.txt"], "already uses"),
        (["--certificate", "a.txt/proof"], "not a directory"),
        (["-o", "both", "--certificate", "both"], "already uses"),
        (["--opener", "fight", "--best-opener"], "only one"),
        (["--opener", "crane"], "not on the list"),
        (["--opener", "\x1b[2J"], r"\x1b"),
    ],
)
def test_bad_options_are_refused_before_the_search(tmp_path, options, cause):
    write(tmp_path / "a.txt", IGHT)
    assert cause in refusal("solve", "--answers", "a.txt", *options)
    assert [path.name for path in tmp_path.iterdir()] == ["a.txt"]


@pytest.mark.parametrize("command", [["solve"], ["depth"], ["depth", "--opener", "crane"]])
def test_an_infeasible_game_names_its_trap(tmp_path, command):
    ills = [f"{letter}ills" for letter in "bdfghkmpstw"]
    job = [*command, "--answers", write(tmp_path / "a.txt", [*ills, "crane"]), "--mode", "hard", "--max-depth", 6]
    trap = report(*job, code=1)["defeat"]["answers"]
    assert set(trap) < set(ills)
    assert len(trap) == (6 if "crane" in command else 7)  # Each guess rules out one of them.
    assert " ".join(trap) in run(*job, code=1).stdout
