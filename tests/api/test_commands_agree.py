"""A command's JSON is its function's `to_dict()`, and each key is an attribute of the result."""

from pathlib import Path

import pyarrow.parquet as pq
import pytest

import optimal
from optimal import Game, InputError
from tests.solver.jobs import IGHT, files, refusal, report, run, sample, write

GAME = sample(60, 200)
FIRST, SECOND, ANSWER = GAME.answers[3], GAME.answers[20], GAME.answers[11]
ROW = f"{FIRST}:{optimal.feedback(FIRST, ANSWER)}"
RELEASED = Path(__file__).with_name("version-1")
UMPY = Game(["bumpy", "dumpy", "jumpy", "lumpy", "jibed", "balmy"])
JOBS = {
    "solve": lambda: optimal.solve(GAME),
    f"solve --opener {FIRST} --certificate proof": lambda: optimal.solve(GAME, FIRST, certificate="proof"),
    "rank --top 3": lambda: optimal.rank(GAME, 3),
    "rank --top 2 --strategy entropy": lambda: optimal.rank(GAME, 2, strategy="entropy"),
    f"depth --opener {FIRST}": lambda: optimal.least_depth(GAME, FIRST),
    "next": lambda: optimal.advise(GAME),
    f"next {ROW} --top 3 --explain": lambda: optimal.advise(GAME, [ROW], top=3, explain=True),
    "next --strategy minimax --all-guesses": lambda: optimal.advise(GAME, strategy="minimax", all_guesses=True),
    f"review {FIRST} {SECOND} --answer {ANSWER}": lambda: optimal.review(GAME, [FIRST, SECOND], answer=ANSWER),
    "compare": lambda: optimal.compare(GAME),
    "compare --tree tree": lambda: optimal.evaluate(GAME, optimal.load("tree")),
    "verify tree --certificate proof": lambda: optimal.verify("tree", "proof"),
    "verify --certificate proof": lambda: optimal.verify(certificate="proof"),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", JOBS)
def test_a_command_prints_what_its_function_returns(command, tmp_path):
    if "verify" in command or "--tree" in command:
        optimal.solve(GAME, FIRST, certificate="proof").tree.save("tree")
    printed, result = report(*command.split(), *files(tmp_path, GAME)), JOBS[command]()
    assert result.to_dict() == {key: printed[key] for key in printed.keys() - {"tree", "certificate", "table"}}
    assert all(hasattr(result, key) for key in result.to_dict())


def test_a_file_keeps_the_scope_of_its_proof(tmp_path):
    game = files(tmp_path, GAME)
    opener = report("solve", *game, "--best-opener", "-o", "best")["opener"]
    run("solve", *game, "--opener", opener, "-o", "one")
    assert (optimal.load("best").all_openers, optimal.load("one").all_openers) == (True, False)
    assert (report("next", "--tree", "best")["proven"], report("next", "--tree", "one")["proven"]) == (True, False)
    assert not optimal.verify(optimal.load("best")).all_openers  # Only a certificate shows that to `verify`.


def test_the_scope_cannot_be_moved_to_another_tree():
    optimal.solve(GAME).tree.save("best")
    optimal.solve(GAME, FIRST).tree.save("one")
    claim = {b"optimal.all_openers": pq.read_metadata("best").metadata[b"optimal.all_openers"]}
    pq.write_table(pq.read_table("one").replace_schema_metadata(pq.read_metadata("one").metadata | claim), "forged")
    with pytest.raises(InputError, match="was edited"):
        optimal.load("forged")


def test_files_of_the_first_release_are_as_they_were():
    """Never write these files again."""
    tree = optimal.load(RELEASED / "best-opener.parquet")
    assert (tree.game, tree.status, tree.total, tree.all_openers) == (UMPY, "optimal", optimal.solve(UMPY).total, False)
    ranking = optimal.rank(UMPY, 3)
    ranking.save("ranking.csv")
    ranking.save("ranking.parquet")
    assert Path("ranking.csv").read_bytes() == (RELEASED / "ranking.csv").read_bytes()
    assert pq.read_table("ranking.parquet").equals(pq.read_table(RELEASED / "ranking.parquet"), check_metadata=True)


def test_a_shipped_tree_is_loaded_by_name_unless_a_file_has_it():
    assert (optimal.load("original").total, optimal.load("original").all_openers) == (7920, True)
    assert optimal.load("original", mode="hard", max_depth=5).opener == "palet"
    assert report("next", "--tree", "original", "--mode", "hard")["total"] == 8122
    assert optimal.verify("original", mode="hard", max_depth=5).opener == "palet"
    assert optimal.verify("original", max_depth=5).valid
    with pytest.raises(InputError, match="No tree is shipped for original in strict mode"):
        optimal.load("original", mode="strict")
    optimal.solve(UMPY).tree.save("original")
    assert optimal.load("original").game == UMPY
    with pytest.raises(InputError, match="made for --mode normal"):
        optimal.load("original", mode="hard")


def test_a_tree_gives_its_rows_and_its_exports():
    tree = optimal.solve(UMPY).tree
    tree.save("tree")
    assert tree.to_arrow().to_pydict() == pq.read_table("tree").to_pydict()
    assert tree.export("paths") == run("export", "tree", "--format", "paths").stdout
    with pytest.raises(InputError, match="no format 'yaml'"):
        tree.export("yaml")


def test_the_usual_opener_gives_way_when_it_cannot_win(tmp_path):
    kept = set(IGHT[1:5])
    lists = ["--exclude", write(tmp_path / "gone.txt", set(Game.named().answers) - kept), "--max-depth", 2]
    assert report("solve", *lists, "--opener", "salet", code=1)["status"] == "infeasible"
    found = report("solve", *lists)
    assert (found["status"], found["all_openers"]) == ("optimal", True)
    assert report("next", *lists)["guess"] == found["opener"]


def test_progress_is_told_in_the_totals_that_users_see(capsys):
    game = GAME.replace(weights=dict.fromkeys(GAME.answers, 0.5))
    steps = []
    result = optimal.rank(game, 1, progress=steps.append)
    assert (steps[-1].best, steps[-1].total) == (result.openers[0].opener, result.openers[0].total)
    optimal.rank(game, 1)
    assert "%|" not in capsys.readouterr().err
    optimal.rank(game, 1, progress=True)
    assert "%|" in capsys.readouterr().err


def test_a_wrong_call_is_refused_before_any_search():
    with pytest.raises(TypeError, match="must be a Game"):
        optimal.advise("original")
    with pytest.raises(TypeError, match="checkpoint"):
        optimal.review(GAME, [FIRST], checkpoint="run")
    with pytest.raises(InputError, match="at least 1"):
        optimal.rank(GAME, 0)
    with pytest.raises(InputError, match="it is a folder"):
        optimal.solve(GAME, certificate=".")
    with pytest.raises(InputError, match="4 letters"):
        optimal.feedback("sale", "aback")
    assert optimal.feedback("SALET", " Aback") == optimal.feedback("SALET", "aback") == "BYBBB"
    assert (optimal.feedback("1+2=3", "2+1=3"), optimal.feedback("SUEÑO", "dueño")) == ("YGYGG", "BGGGG")
    assert "Leave out" in refusal("compare", "--tree", "original", "--opener", "crane")


def test_words_prints_a_list(tmp_path):
    assert run("words").stdout.split() == list(Game.named().answers)
    assert run("words", "--guesses", "--words", "nyt-2022").stdout.split() == list(Game.named("nyt-2022").guesses)
    assert "ácido" in run("words", "--words", "termo").stdout_bytes.decode().split()
    table = write(tmp_path / "list.csv", ["word,weight", "Crane,2", "abbey,1"])
    assert run("words", "--answers", table, "--guesses", write(tmp_path / "more", ["jibed"])).stdout.count("\n") == 3
    assert report("words", "--answers", table) == {"words": ["abbey", "crane"], "weights": [1, 2]}


def test_results_show_in_a_notebook_and_text_stays_text():
    game = Game(["a<b", "a>b", "b&a"], symbols="<>&")
    shown = [optimal.solve(game).tree, optimal.rank(game), optimal.review(game, ["a>b", "a<b"])]
    for result in [*shown, optimal.evaluate(game, lambda rows: game.remaining(rows)[-1])]:
        html = result._repr_html_()
        assert "<table>" in html
        assert "px;height" in html
        assert "A<B" not in html.upper()
    assert "A&lt;B" in shown[1]._repr_html_()
