"""However finely a job is split into tasks, and however often it is stopped, it ends with the same result."""

import json
import pickle
from contextlib import contextmanager
from itertools import count, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from optimal import least_depth, rank, solve, verify
from optimal.audit.checker import check
from optimal.solver.analysis import Analysis
from optimal.solver.execute import executor
from optimal.solver.run import budget
from optimal.solver.tasks import build, costs
from optimal.solver.tasks.findings import Findings
from optimal.solver.tasks.policy import ask, together
from optimal.solver.tasks.task import Finding, Outcome, Question, Task
from tests import naive
from tests.engine.test_techniques import tangled_game
from tests.solver.jobs import sample

any_game = st.booleans().flatmap(lambda weighted: naive.games(weighted=weighted))


@contextmanager
def split_at(grain):
    """With a grain of 0, no task is done whole unless it has no turn left."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(costs, "SPLIT_WORK", grain)
        patch.setattr(costs, "_LONG", 1)
        patch.setattr(costs, "_WHOLE_TURNS", 0 if grain == 0 else 2)
        patch.setattr(executor, "_FEWEST_TO_NARROW", 1)
        patch.setattr(build, "_FEWEST_TO_BOUND", 2 if grain == 0 else 40)
        yield


@settings(max_examples=60)
@given(any_game, st.sampled_from([0, 100]), st.data())
def test_split_tasks_give_the_same_tree_and_ranking(game, grain, data):
    opener = data.draw(st.none() | st.sampled_from(game.guesses))
    whole, ranking = solve(game, opener), rank(game, 2)
    with split_at(grain):
        split = solve(game, opener, threads=3)
        assert rank(game, 2) == ranking
    assert split.total == whole.total
    assert (split.tree and split.tree.root) == (whole.tree and whole.tree.root)
    assert (whole.tree is None) == (naive.least_total(game, opener) is None)


@pytest.mark.parametrize("seed", range(20))
def test_split_tasks_give_the_same_depth_and_a_proof_that_holds(seed):
    game = tangled_game(seed)
    whole, depth = solve(game), least_depth(game).min_depth
    with split_at([100, 1000][seed % 2]):
        analysis = Analysis(game, threads=2)
        plan = analysis.best()
        assert plan.root == (whole.tree and whole.tree.root)
        assert least_depth(game).min_depth == depth
        proofs = [analysis.certify(None, plan.total), analysis.certify(whole.opener or game.guesses[0], plan.total)]
        proofs.append(analysis.certify(None, None, max_depth=(depth or game.max_depth + 1) - 1))
    assert [check(proof, threads=1) for proof in proofs] == [[], [], []]


def test_a_large_position_is_shared_between_threads():
    analysis = Analysis(sample(4, 8), [("aback", "BBBBB")], threads=2)
    with split_at(10_000):
        plan = analysis.best()
    assert plan == Analysis(sample(4, 8), [("aback", "BBBBB")], threads=1).best()
    assert sum(key.count(" ") == 1 for key in analysis.runner.findings.bounds) > 50


@pytest.fixture
def short_runs(monkeypatch):
    """A second passes with each task, so that time limits do not depend on the machine."""
    now, record = [0], Findings.record

    def timed(findings, task, outcome):
        now[0] += 1
        record(findings, task, outcome)

    monkeypatch.setattr(budget.clock, "now", lambda: now[0])
    monkeypatch.setattr(Findings, "record", timed)


@pytest.mark.parametrize("opener", ["aback", None])
def test_short_runs_finish_the_job_and_its_certificate_and_never_lose_ground(tmp_path, short_runs, opener):
    game, results = sample(12, 40), []
    with split_at(3_000):
        for _ in range(300):
            results.append(
                solve(
                    game, opener, time_limit=20 if opener else 300, checkpoint=tmp_path, certificate=tmp_path / "proof"
                )
            )
            if results[-1].certificate:
                break
    assert results[0].status == "bounded"
    assert opener or results[-2].status == "optimal"  # The proof took more than one run too.
    for before, after in pairwise(results):
        assert before.lower_bound <= after.lower_bound <= after.total <= before.total
    assert results[-1].tree.root == solve(game, opener).tree.root
    assert verify(results[-1].tree, certificate=tmp_path / "proof").optimality == "proven"


def test_a_certificate_starts_again_if_its_pieces_are_damaged(tmp_path, caplog):
    game, options = sample(20, 40), {"checkpoint": tmp_path / "run", "certificate": tmp_path / "proof"}
    solve(game, **options)
    assert json.loads((tmp_path / "run" / "checkpoint.json").read_text())["claims"] > 1
    pieces = tmp_path / "run" / "checkpoint.claims.npz"
    pieces.write_bytes(pieces.read_bytes()[:-200])
    assert verify(solve(game, **options).tree, certificate=tmp_path / "proof").optimality == "proven"
    assert "starts again" in caplog.text


def test_a_certificate_keeps_to_the_memory_limit():
    analysis = Analysis(sample(6, 8))
    total = analysis.best().total
    analysis.workspace.shares = analysis.workspace.shares._replace(proof=10_000)
    with pytest.raises(ValueError, match="Raise --memory"):
        analysis.certify(None, total)


def test_a_task_is_a_plain_value_with_one_key():
    task = Task(Question(6, history=(("salet", "BYBBB"),), guess="brond"), 500)
    assert pickle.loads(pickle.dumps(task)) == task
    assert task.key == "total@6 salet:BYBBB brond"


def test_a_policy_starts_only_when_those_before_it_wait():
    def twice(name):
        for number in count(1):
            yield from ask(Task(Question(number, guess=name)))
            if number == 2:
                return

    policy, done = together(map(twice, "ab")), Outcome(True, 0, Finding(), None)
    first, second = next(policy), next(policy)
    assert next(policy) is None
    second.finish(done)
    first.finish(done)
    order = [first, second, next(policy), next(policy)]
    assert [ticket.task.key for ticket in order] == ["total@1 a", "total@1 b", "total@2 a", "total@2 b"]
    for ticket in order[2:]:
        ticket.finish(done)
    assert list(policy) == []
