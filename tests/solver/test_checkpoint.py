import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from optimal import Game, InputError, least_depth, rank, solve, verify
from optimal.engine.objective import DEPTH, NO_TREE
from optimal.solver.execute.executor import Executor
from optimal.solver.run.checkpoint import open_checkpoint
from optimal.solver.tasks.findings import Findings
from optimal.solver.tasks.task import Question
from tests.solver.jobs import sample

HERE = Path(__file__).parent
GAME = sample(60)


@pytest.fixture
def saved(tmp_path):
    """The checkpoint of a finished search for GAME's best opener, as format version 1 holds it."""
    return Path(shutil.copy(HERE / "checkpoint-version-1.json", tmp_path / "checkpoint.json"))


@pytest.fixture
def tried(monkeypatch):
    """The openers that sweeps search."""
    words, real = [], Executor.run

    def run(executor, task):
        if task.question.guess is not None and task.wants == "cost":
            words.append(task.question.guess)
        return real(executor, task)

    monkeypatch.setattr(Executor, "run", run)
    return words


def refused(path, match, job=lambda folder: solve(GAME, checkpoint=folder)):
    before = path.read_bytes(), path.stat().st_mtime_ns, sorted(path.parent.iterdir())
    with pytest.raises(InputError, match=match):
        job(path.parent)
    assert (path.read_bytes(), path.stat().st_mtime_ns, sorted(path.parent.iterdir())) == before


def test_a_version_1_checkpoint_resumes_without_searching_again(saved, tried):
    resumed = solve(GAME, checkpoint=saved.parent)
    assert tried == []
    assert resumed.tree.root == solve(GAME).tree.root
    assert tried


def test_version_1_checkpoints_of_the_other_jobs_keep_their_findings(tmp_path):
    def resumed(name, game, job):
        shutil.copy(HERE / f"checkpoint-version-1-{name}.json", tmp_path / "checkpoint.json")
        with open_checkpoint(tmp_path, game, job) as findings:
            return findings

    groups = resumed("opener", GAME, "solve from aback")
    assert groups.get(Question(6, history=(("aback", "BBBBB"),))) == (37, True)
    assert solve(GAME, "aback", checkpoint=tmp_path).total == 105
    depths = resumed("depth", sample(25), "least depth from any opener")
    assert depths.get(Question(2, DEPTH)).bound == depths.get(Question(2, DEPTH, guess="place")).bound == NO_TREE
    assert least_depth(sample(25), checkpoint=tmp_path).min_depth == 3


def test_a_version_2_checkpoint_brings_its_trees_and_its_proof(tmp_path, monkeypatch):
    shutil.copytree(HERE / "checkpoint-version-2", tmp_path / "run")
    wanted, real = [], Executor.run
    monkeypatch.setattr(Executor, "run", lambda self, task: wanted.append(task.question.limit) or real(self, task))
    result = solve(GAME, "aback", checkpoint=tmp_path / "run", certificate=tmp_path / "proof")
    assert set(wanted) == {0}  # Only to load the kernels.
    assert verify(result.tree, certificate=tmp_path / "proof").optimality == "proven"


def test_an_interrupted_ranking_resumes_where_it_stopped(tmp_path, tried, monkeypatch):
    record = Findings.record

    def interrupt_at_the_fifth(self, task, outcome):
        record(self, task, outcome)
        if len(tried) == 5 and task.question.guess == tried[-1]:
            raise KeyboardInterrupt

    monkeypatch.setattr(Findings, "record", interrupt_at_the_fifth)
    with pytest.raises(KeyboardInterrupt):
        rank(GAME, 10, threads=1, checkpoint=tmp_path)
    resumed = rank(GAME, 10, threads=3, checkpoint=tmp_path)
    assert len(tried) == len(set(tried)) > 5
    assert resumed == rank(GAME, 10)


@pytest.mark.parametrize("opener", [None, "aback"])
@pytest.mark.parametrize("depth", [2, 6])
def test_finished_jobs_resume_to_the_same_result(tmp_path, opener, depth):
    for job in (solve, least_depth):
        first, again = (job(GAME.replace(max_depth=depth), opener, checkpoint=tmp_path / job.__name__) for _ in "12")
        assert (first.status, first.lower_bound) == (again.status, again.lower_bound)
        assert (first.tree and first.tree.root) == (again.tree and again.tree.root)


def test_kill_9_at_any_moment_resumes_to_the_same_tree(tmp_path):
    whole, resumed, folder = tmp_path / "whole", tmp_path / "resumed", tmp_path / "run"
    solve(sample(6, 5)).tree.save(whole)
    killer = subprocess.run(
        [sys.executable, HERE / "killer.py", whole, folder, resumed], capture_output=True, text=True
    )
    assert killer.returncode == 0, killer.stderr
    assert int(killer.stdout) >= 3
    assert "Resuming" in killer.stderr
    assert resumed.read_bytes() == whole.read_bytes()
    assert [path.name for path in folder.iterdir()] == ["checkpoint.json"]


def test_only_its_own_leftovers_are_cleared(saved):
    (saved.parent / ".checkpoint.json.0123456789ab.tmp").write_text("{")
    (saved.parent / "notes.tmp").write_text("mine")
    solve(GAME, checkpoint=saved.parent)
    assert sorted(path.name for path in saved.parent.iterdir()) == ["checkpoint.json", "notes.tmp"]


@pytest.mark.parametrize(
    "job",
    [
        lambda folder: solve(GAME.replace(mode="hard"), checkpoint=folder),
        lambda folder: solve(GAME.replace(max_depth=5), checkpoint=folder),
        lambda folder: solve(Game([*GAME.answers[1:], "zzzzz"]), checkpoint=folder),
        lambda folder: solve(GAME.replace(weights=dict.fromkeys(GAME.answers, 2)), checkpoint=folder),
        lambda folder: rank(GAME, 1, opening_length=2, checkpoint=folder),
        lambda folder: least_depth(GAME, checkpoint=folder),
    ],
)
def test_another_job_is_refused(saved, job):
    refused(saved, "belongs to another job", job)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"[91,", b"[90,"),
        lambda data: b"",
        lambda data: b"[]",
        lambda data: b"\xff\x00\xfe",
        lambda data: b"[" * 100_000,
    ],
)
def test_a_damaged_file_is_refused(saved, damage):
    saved.write_bytes(damage(saved.read_bytes()))
    refused(saved, "is damaged")


def test_a_newer_format_is_refused(saved):
    saved.write_text(json.dumps(json.loads(saved.read_text()) | {"format_version": 3}))
    refused(saved, "newer release")


def test_two_runs_cannot_share_a_folder(saved):
    with open_checkpoint(saved.parent, GAME, "solve from the best opener"):
        refused(saved, "Another run")


def test_a_file_is_not_a_folder(saved):
    refused(saved, "it is a file", lambda _: solve(GAME, checkpoint=saved))
