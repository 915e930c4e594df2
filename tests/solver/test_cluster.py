"""A real scheduler and two real workers on loopback, started with the commands that the docs give."""

import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import pytest

from optimal import InputError, least_depth, rank, solve, verify
from optimal.solver.analysis import open_analysis
from optimal.solver.execute import cluster, remote
from optimal.solver.execute.executor import Executor
from optimal.solver.run.budget import Budget
from optimal.solver.tasks import costs
from tests.solver.jobs import endless, files, refusal, report, sample

distributed = pytest.importorskip("distributed")

GAME = sample(8, 8)
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def until(condition):
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return value


@contextmanager
def dask(folder, *arguments):
    command = [sys.executable, "-m", "dask", *map(str, arguments), *LOOPBACK]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


class Farm:
    def __init__(self, folder, stack):
        self.folder, self.stack, self.workers = folder, stack, []
        file = folder / "scheduler.json"
        self.scheduler = stack.enter_context(dask(folder, "scheduler", "--port", 0, "--scheduler-file", file))
        until(lambda: file.exists() and file.read_text().strip().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def staff(self, count):
        self.workers = [worker for worker in self.workers if worker.poll() is None]
        while len(self.workers) < count:
            worker = dask(self.folder, "worker", self.address, "--no-nanny", "--nthreads", 2)
            self.workers.append(self.stack.enter_context(worker))


@pytest.fixture(scope="module")
def farm(tmp_path_factory):
    solve(sample(60))  # Compile here, once, if need be.
    with ExitStack() as stack:
        yield Farm(tmp_path_factory.mktemp("dask"), stack)


@pytest.fixture
def client(farm):
    """A second client, to watch the two workers with."""
    farm.staff(2)
    with distributed.Client(farm.address, set_as_default=False) as client:
        until(lambda: len(client.nthreads()) == 2)
        yield client


def busy(client):
    return sum(client.run(lambda dask_worker: dask_worker.state.executing_count).values())


def test_a_ranking_is_the_same_as_on_threads(farm, client, tmp_path):
    job = ["rank", *files(tmp_path, GAME), "--mode", "hard"]
    assert report(*job, "--scheduler", farm.address) == report(*job)


@pytest.mark.parametrize(
    "job",
    [
        ["tradeoff", "--opener", ",".join(sample(40).answers[:2]), "--mode", "hard"],
        ["rank", "--objective", "wins", "--max-depth", 3, "--top", 2],
        ["rank", "--opening-length", 2, "--top", 2],
    ],
)
def test_openings_and_the_most_wins_are_the_same_as_on_threads(farm, client, tmp_path, job):
    job = [job[0], *files(tmp_path, sample(40)), *job[1:]]
    assert report(*job) == report(*job, "--scheduler", farm.address)  # In this order, only one process compiles.


def test_a_worker_killed_in_mid_run_loses_nothing(farm, client):
    killed_at = []

    def kill_once(progress):
        if progress.stage == "Openers" and progress.done > 20 and not killed_at:
            farm.workers[0].kill()
            farm.workers[0].wait()
            killed_at.append(progress.done / progress.size)

    result = solve(GAME, scheduler=farm.address, progress=kill_once)
    assert killed_at[0] < 1
    assert result.status == "optimal"
    assert result.tree.root == solve(GAME).tree.root
    until(lambda: len(client.nthreads()) == 1)


def test_depth_sweeps_share_one_connection(farm, client, monkeypatch):
    connections, real = [], cluster._client
    monkeypatch.setattr(cluster, "_client", lambda address: connections.append(address) or real(address))
    expected = least_depth(GAME).lower_bound
    monkeypatch.setattr(
        "optimal.solver.jobs.depth.DepthSearch._find_trees", lambda *args, **kwargs: None
    )  # Sweeps do it all.
    found = least_depth(GAME, scheduler=farm.address)
    assert (found.status, found.lower_bound, found.tree.max_depth) == ("optimal", expected, expected)
    assert connections == [farm.address]


def test_ctrl_c_and_the_time_limit_stop_the_workers(farm, client):
    def interrupt(_):
        if busy(client):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        rank(endless(), 1, scheduler=farm.address, progress=interrupt)
    until(lambda: not busy(client))
    with open_analysis(endless(), "rank", scheduler=farm.address) as analysis:
        seen = []  # It stays connected, so it is the cancelling that stops them.
        assert not analysis.top(1, Budget(2, lambda _: seen.append(busy(client)))).complete
        assert any(seen)
        until(lambda: not busy(client))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("remote.RELEASE = remote.RELEASE[:-5] + 'else)'", r"has optimal \S+ \(build \w+else\), and this is"),
        ("del remote.RELEASE", "has no optimal, or another one"),
        ("sys.modules['optimal.solver.execute.remote'] = None", "has no optimal, or another one"),
    ],
)
def test_a_worker_without_this_release(farm, client, change, cause):
    worker = min(client.nthreads())
    prelude = "import sys; from optimal.solver.execute import remote"
    client.run(exec, f"{prelude}; {change}", {}, workers=[worker])
    try:
        with pytest.raises(InputError, match=f"worker at {worker} {cause}"):
            solve(GAME, scheduler=farm.address)
    finally:
        restore = f"sys.modules[remote.__name__] = remote; remote.RELEASE = {remote.RELEASE!r}"
        client.run(exec, f"{prelude}; {restore}", {}, workers=[worker])


@pytest.mark.parametrize("name", ["engine/search/search.py", "game/nodes.py", "game/lists/familiar.txt"])
def test_the_build_follows_code_and_data_but_not_line_ends_or_caches(tmp_path, monkeypatch, name):
    assert (remote._PACKAGE / name).is_file()
    monkeypatch.setattr(remote, "_PACKAGE", tmp_path)
    (tmp_path / name).parent.mkdir(parents=True)
    (tmp_path / "__pycache__").mkdir()
    builds = []
    for content in b"a\n", b"a\r\n", b"b\n":
        (tmp_path / name).write_bytes(content)
        (tmp_path / "__pycache__" / "cached.pyc").write_bytes(bytes(len(builds)))
        builds.append(remote._build())
    assert builds[0] == builds[1] != builds[2]


@pytest.mark.parametrize("losses", [4, 10**6])
def test_a_batch_that_dask_gives_up_on_is_handed_out_again_but_not_for_ever(farm, client, monkeypatch, losses):
    real, lost = cluster.Window._result, []

    def result(window, future):
        if len(lost) < losses:
            lost.append(future)
            monkeypatch.setattr(future, "exception", lambda: distributed.KilledWorker(future.key, None, 3))
            monkeypatch.setattr(future._state, "status", "error")
        return real(window, future)

    monkeypatch.setattr(cluster.Window, "_result", result)
    if losses < cluster._MOST_LOSSES:
        assert solve(GAME, scheduler=farm.address).tree.root == solve(GAME).tree.root
        assert len(lost) == losses
    else:
        with pytest.raises(InputError, match="keep dying"):
            solve(GAME, scheduler=farm.address)


def test_no_workers_and_then_no_scheduler(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "FIRST_WORKER_SECONDS", 0.1)
    with ExitStack() as stack:
        empty = Farm(tmp_path, stack)
        assert "has no workers" in refusal("rank", *files(tmp_path, GAME), "--scheduler", empty.address)
        monkeypatch.setattr(cluster.Cluster, "wait_for_workers", lambda self: None)
        with pytest.raises(InputError, match="Lost the scheduler"):
            solve(GAME, scheduler=empty.address, progress=lambda _: empty.scheduler.kill())


def test_nothing_listens_at_the_address(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert "No Dask scheduler answers" in refusal("rank", "--scheduler", f"127.0.0.1:{closed.getsockname()[1]}")


@pytest.mark.parametrize("address", ["", "no address", "tcp://"])
def test_text_that_is_no_address(address, monkeypatch):
    monkeypatch.setattr(distributed, "Client", lambda *args, **kwargs: pytest.fail("It tried to connect."))
    assert "tcp://HOST:PORT" in refusal("rank", "--scheduler", address)


def test_one_opener_and_its_certificate_are_shared_out_too(farm, client, tmp_path, monkeypatch):
    monkeypatch.setattr(costs, "SPLIT_WORK", 40_000)
    done_here, real = [], Executor.run
    monkeypatch.setattr(Executor, "run", lambda self, task: done_here.append(task) or real(self, task))
    found = solve(GAME, "aback", scheduler=farm.address, certificate=tmp_path / "proof")
    assert not any(task.wants == "tree" and task.question.limit for task in done_here)  # Limit 0 only loads a kernel.
    assert found.tree.root == solve(GAME, "aback").tree.root
    assert verify(found.tree, certificate=tmp_path / "proof").optimality == "proven"


def test_without_the_extra(farm, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "'cluster' extra" in refusal("rank", "--scheduler", farm.address)
    with pytest.raises(InputError, match="'cluster' extra"):
        solve(GAME, scheduler=farm.address)
