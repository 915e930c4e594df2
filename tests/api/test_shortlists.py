"""`rank` with --all, --openers and --below, and the checkpoint that they share."""

import json
import tempfile
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from optimal import Game, InputError, rank, solve, verify
from optimal.solver.execute.executor import Executor
from optimal.solver.run.budget import Budget
from tests import naive
from tests.solver.jobs import IGHT, files, refusal, report, run, sample, write

GAME = sample(60)
TRAP = Game(IGHT, ["felon", "mirth", "strum", "abaca"], "hard", 4)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def tried(monkeypatch):
    words, real = [], Executor.run
    monkeypatch.setattr(Executor, "run", lambda self, task: words.append(task.question.guess) or real(self, task))
    return words


def listed(ranking):
    return [(row.total, row.opener) for row in ranking.openers]


@settings(max_examples=25)
@given(st.booleans().flatmap(naive.games), st.data())
def test_slices_through_one_checkpoint_agree_with_the_naive_solver(game, data):
    best = {word: naive.best_with(game, [word]) for word in game.guesses}
    totals = sorted((game.amount(found[1]), word) for word, found in best.items() if found)
    with tempfile.TemporaryDirectory() as run:
        for _ in range(2):
            words = data.draw(st.none() | st.sets(st.sampled_from(game.guesses), min_size=1))
            below = data.draw(st.sampled_from([10**6, *(total + step for total, _ in totals for step in (0, 0.5))]))
            top = data.draw(st.sampled_from([None, 1, 2]))
            expected = [(total, word) for total, word in totals if total < below and word in (words or best)][:top]
            found = rank(game, top, openers=words, below=below, checkpoint=run, threads=1)
            assert (listed(found), found.complete, found.open) == (expected, True, 0)
            assert (found.lower_bound, found.upper_bound) == ((expected[0][0],) * 2 if expected else (below, None))
        assert solve(game, checkpoint=run, threads=1).total == (totals[0][0] if totals else None)
        whole = rank(game, all_openers=True, checkpoint=run, threads=1)
        word = data.draw(st.sampled_from(whole.no_tree or game.guesses))
        assert solve(game, word, checkpoint=run, threads=1).to_dict() == solve(game, word, threads=1).to_dict()
    assert (listed(whole), whole.no_tree) == (totals, tuple(word for word in game.guesses if not best[word]))


@settings(max_examples=15)
@given(naive.games(weighted=True))
def test_every_opener_by_its_misses(game):
    expected = {word: tuple(map(game.amount, naive.best_with(game, [word], wins=True))) for word in game.guesses}
    found = rank(game, all_openers=True, objective="wins", threads=1)
    assert {row.opener: (row.misses, row.total) for row in found.openers} == expected
    assert found.lower_bound == found.upper_bound == min(expected.values())[0]


def test_what_one_run_settled_no_other_searches(tried):
    half = GAME.guesses[::2]
    rank(GAME, openers=half, checkpoint="run")
    assert set(filter(None, tried)) == set(half)
    tried.clear()
    whole = rank(GAME, all_openers=True, checkpoint="run")
    assert set(filter(None, tried)) == set(GAME.guesses[1::2])
    tried.clear()
    assert rank(GAME, 3, checkpoint="run").openers == whole.openers[:3]
    assert not any(tried)
    assert solve(GAME, checkpoint="run").tree.root == solve(GAME).tree.root


def test_a_certificate_keeps_its_pieces_until_another_is_written(tried):
    first, second = GAME.guesses[:2]
    solve(GAME, first, checkpoint="run", certificate="proof")
    rank(GAME, 2, checkpoint="run")
    tried.clear()
    solve(GAME, first, checkpoint="run", certificate="proof")
    assert 0 < len(tried) <= 2  # Only to load the kernels.
    for opener in second, None, first:
        tree = solve(GAME, opener, checkpoint="run", certificate="proof").tree
        assert verify(tree, certificate="proof").optimality == "proven"


@pytest.mark.parametrize("scope", [{}, {"all_openers": True}, {"below": 100}])
def test_a_run_cut_short_brackets_the_best_total(scope):
    found = rank(GAME, budget=Budget(0), **scope)
    assert (found.status, found.complete, found.openers) == ("bounded", False, ())
    assert 0 < found.open <= len(GAME.guesses)
    assert 2 * len(GAME.answers) - 1 <= found.lower_bound <= solve(GAME).total <= found.upper_bound


def test_the_bracket_is_printed(tmp_path):
    job = ["rank", *files(tmp_path, sample(20)), "--all", "--time-limit", 1e-9]
    found = report(*job)
    assert found["open"] == len(sample(20).guesses)
    assert (
        f"116 openers are still open. The best total is at least {found['lower_bound']} "
        f"and at most {found['upper_bound']}."
    ) in run(*job).stdout


def test_openers_with_no_tree_are_reported_everywhere(tmp_path):
    job = ["rank", *files(tmp_path, TRAP), "--mode", "hard", "--all"]
    found = report(*job, "-o", "all.csv")
    assert "fight" in found["no_tree"]
    assert sorted([row["opener"] for row in found["openers"]] + found["no_tree"]) == list(TRAP.guesses)
    assert "\nfight,\n" in Path("all.csv").read_text()
    assert "EIGHT FIGHT" in run(*job, "-o", "all.parquet").stdout
    assert {"opener": "fight", "total": None} in pq.read_table("all.parquet").to_pylist()


@pytest.mark.parametrize(
    "text",
    ["{0}\n{1}\n", "\ufeff{1}, {0}, {0}\r\n", "opener,total\n{0},91\n{1},\n", '["{0}", "{1}"]', "Opener\n{0}\n{1}"],
)
def test_a_file_of_openers_is_read_like_any_list(tmp_path, text):
    words = GAME.guesses[3:5]
    Path("mine").write_text(text.format(words[0].upper(), words[1]), encoding="utf-8")
    found = report("rank", *files(tmp_path, GAME), "--openers", "mine")
    assert {row["opener"]: row["total"] for row in found["openers"]} == {w: solve(GAME, w).total for w in words}
    assert found["among"] == 2


def test_nothing_below_is_a_result(tmp_path):
    job = ["rank", *files(tmp_path, GAME), "--openers", "-", "--below", 80]
    assert "Proven: no opener of the 1 named has a total below 80." in run(*job, input=GAME.guesses[0]).stdout
    found = json.loads(run(*job, "--json", input=GAME.guesses[0]).stdout)
    assert (found["status"], found["complete"], found["openers"], found["lower_bound"]) == ("optimal", True, [], 80)


def test_a_table_says_how_it_was_narrowed():
    rank(GAME, openers=GAME.guesses[:3], below=500).save("some.parquet")
    metadata = pq.read_metadata("some.parquet").metadata
    assert (metadata[b"optimal.among"], metadata[b"optimal.below"]) == (b"3", b"500")


def test_fractional_weights_are_compared_as_they_are_printed():
    game = GAME.replace(weights=dict.fromkeys(GAME.answers, 0.1))
    best = rank(game, 1).openers[0].total
    assert rank(game, below=best).openers == ()
    assert {row.total for row in rank(game, below=best + 0.01).openers} == {best}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--all", "--top", 3], "Leave one of them out"),
        (["--all", "--opening-length", 2], "--opening-length"),
        (["--below", 90, "--strategy", "entropy"], "--strategy"),
        (["--below", 90, "--objective", "wins"], "ranks by misses"),
        (["--below", "nan"], "above 0"),
        (["--below", 0], "above 0"),
        (["--openers", "mine.csv"], "mine.csv has 2 words that are not on the list of guesses: qqqqq, zzzzz."),
        (["--openers", "mine.csv", "-o", "mine.csv"], "already uses"),
        (["--openers", "absent"], "absent"),
    ],
)
def test_bad_options(tmp_path, options, cause):
    write(tmp_path / "mine.csv", ["aback", "qqqqq", "zzzzz"])
    assert cause in refusal("rank", *files(tmp_path, GAME), *options)


def test_an_empty_list_is_not_every_opener():
    with pytest.raises(InputError, match="is empty"):
        rank(GAME, openers=[])
