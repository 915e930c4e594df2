"""Threads, memory and time change how a job runs, and never what it proves."""

import os
import random
import re
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

from optimal import Game, InputError, solve
from optimal.base.native import clock
from optimal.solver.analysis import Analysis
from optimal.solver.execute.executor import Executor
from optimal.solver.execute.workspace import Workspace
from optimal.solver.run.memory import MB
from tests.solver.jobs import after_reading, files, refusal, sample

GAME = sample(8, 8)


@pytest.fixture(scope="module")
def best():
    return solve(GAME, threads=1)


@pytest.mark.parametrize("threads", [2, 5])
def test_any_number_of_threads_gives_the_same_tree(best, threads):
    assert solve(GAME, threads=threads).tree.root == best.tree.root


def least_memory(game):
    for memory in range(MB // 4, 16 * MB, MB // 16):
        try:
            return Workspace(game, memory=memory).memory
        except InputError:
            continue
    pytest.fail("No small memory is enough.")


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_the_smallest_memo_gives_the_same_tree(mode):
    game = GAME.replace(mode=mode)
    assert solve(game, memory=least_memory(game), threads=5).tree.root == solve(game).tree.root


@pytest.mark.parametrize(("megabytes", "threads"), [(4, 1), (4, 64), (50, 4)])
def test_memory_bounds_every_array(best, megabytes, threads):
    tracemalloc.start()
    try:
        workspace = Workspace(GAME, memory=megabytes * MB, threads=threads, long_job=True)
        executors = [Executor(workspace) for _ in range(workspace.threads)]
        arrays = tracemalloc.take_snapshot().filter_traces([tracemalloc.DomainFilter(True, np.lib.tracemalloc_domain)])
    finally:
        tracemalloc.stop()
    assert executors
    assert workspace.engine.patterns.nbytes < sum(trace.size for trace in arrays.traces) <= megabytes * MB


@pytest.mark.parametrize("depth", [6, 30])
def test_the_size_that_a_refusal_names_is_enough(depth):
    game = sample(4, 1).replace(max_depth=depth)
    with pytest.raises(InputError, match="needs") as refused:
        Workspace(game, memory=MB)
    assert Workspace(game, memory=int(re.search(r"needs up to (\d+) MB", str(refused.value))[1]) * MB).threads >= 1


def test_the_size_named_is_enough_for_a_table_of_two_bytes_a_cell():
    chance = random.Random(0)
    words = sorted({"".join(chance.choices("abcdefghijkl", k=8)) for _ in range(2500)})
    with pytest.raises(InputError, match="needs") as refused:
        Workspace(Game(words), memory=MB)
    named = int(re.search(r"needs up to (\d+) MB", str(refused.value))[1])
    assert Workspace(Game(words), memory=named * MB).engine.patterns.itemsize == 2


def test_a_table_that_cannot_fit_is_refused_with_its_size(monkeypatch, tmp_path):
    monkeypatch.setattr("optimal.engine.engine.Engine", lambda *args: pytest.fail("The table was built."))
    message = refusal("solve", "--words", "all", "--memory", "100M", "-o", tmp_path / "tree")
    assert 14855**2 < int(re.search(r"needs up to (\d+) MB", message)[1]) * MB < 1.2 * 14855**2
    assert "allows 100 MB" in message
    monkeypatch.setattr("optimal.solver.run.memory.machine_bytes", lambda: 64 * MB)
    with pytest.raises(InputError, match="this machine has 64 MB"):
        solve(Game.named("all"), "lants")


@pytest.mark.parametrize("seconds", [0, 0.02, 1000])
@pytest.mark.parametrize("fixed", [True, False])
def test_a_time_limit_brackets_the_optimum(best, seconds, fixed):
    result = solve(GAME, best.opener if fixed else None, time_limit=seconds)
    assert result.lower_bound <= best.total <= result.total == result.tree.total
    assert result.tree.status == result.status == ("optimal" if result.lower_bound == result.total else "bounded")
    if seconds == 1000:
        assert result.tree.root == best.tree.root


@pytest.mark.parametrize(
    "options", [{"threads": 0}, {"threads": 1.5}, {"memory": "2G"}, {"time_limit": -1}, {"time_limit": float("nan")}]
)
def test_bad_limits(options):
    with pytest.raises(InputError):
        solve(GAME, **options)


def test_a_misspelt_option():
    with pytest.raises(TypeError, match="timeout"):
        solve(GAME, timeout=1)


def second_process(tmp_path, **environment):
    code = "import sys; from optimal.cli.main import main; main(standalone_mode=False); print(*sys.modules)"
    command = [sys.executable, "-c", code, "solve", *map(str, files(tmp_path, GAME))]
    return subprocess.run(
        command, cwd=tmp_path, env=os.environ | environment, capture_output=True, text=True, check=True
    )


def test_a_second_process_uses_the_cached_kernels_and_imports_little(best, tmp_path):
    process = second_process(tmp_path)
    assert f"total {best.total}," in process.stdout
    assert after_reading(process.stderr) == []
    assert not {"tqdm", "rich", "distributed", "pandas", "pyarrow.dataset"} & set(process.stdout.split())


@pytest.mark.slow
def test_it_works_with_no_writable_cache(best, tmp_path):
    (tmp_path / "file").touch()
    process = second_process(tmp_path, OPTIMAL_CACHE_DIR=str(tmp_path / "file" / "cache"))
    assert f"total {best.total}," in process.stdout
    assert process.stderr.count("Compiling") == 1
    assert "OPTIMAL_CACHE_DIR" in process.stderr


def test_the_time_limit_covers_the_certificate(tmp_path, monkeypatch, caplog):
    real = Analysis.certify

    def an_hour_later(*arguments, **options):
        monkeypatch.setattr(clock, "_lost", clock._lost - 3600)
        return real(*arguments, **options)

    monkeypatch.setattr(Analysis, "certify", an_hour_later)
    result = solve(sample(60), time_limit=1000, certificate=tmp_path / "proof")
    assert (result.status, result.certificate, list(tmp_path.iterdir())) == ("optimal", None, [])
    assert "the time ran out before the proof was whole" in caplog.text
