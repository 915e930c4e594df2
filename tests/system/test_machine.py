import os

import psutil
import pytest

from optimal.base import machine

GB = 2**30


@pytest.mark.parametrize(
    ("own", "files", "expected"),
    [
        ("0::/", {"memory.max": GB // 2}, GB // 2),
        ("0::/", {"memory.max": "max"}, None),
        ("0::/jobs/7", {"jobs/memory.max": GB // 4, "jobs/7/memory.max": "max", "other/memory.max": 1}, GB // 4),
        ("5:cpu:/x\n4:memory:/job", {"memory/job/memory.limit_in_bytes": GB // 2, "x/memory.max": 1}, GB // 2),
        ("4:memory:/docker/abc", {"memory/memory.limit_in_bytes": GB // 2}, GB // 2),
        ("4:memory:/", {"memory/memory.limit_in_bytes": 2**63 - 4096}, None),
        (None, {}, None),
    ],
)
def test_the_least_limit_above_this_process_counts(tmp_path, monkeypatch, own, files, expected):
    groups(tmp_path, monkeypatch, own, files)
    total = psutil.virtual_memory().total
    assert machine.machine_bytes.__wrapped__() == (expected or total)
    monkeypatch.delattr(os, "sysconf", raising=False)
    assert machine.machine_bytes.__wrapped__() == (expected or total)


@pytest.mark.parametrize(
    ("own", "files", "expected"),
    [
        ("0::/job", {"job/cpu.max": "150000 100000"}, 2),
        ("0::/", {"cpu.max": "max 100000"}, 8),
        ("3:cpu,cpuacct:/", {"cpu/cpu.cfs_quota_us": 50000, "cpu/cpu.cfs_period_us": 100000}, 1),
        ("3:cpu,cpuacct:/", {"cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 100000}, 8),
    ],
)
def test_a_quota_limits_the_threads(tmp_path, monkeypatch, own, files, expected):
    groups(tmp_path, monkeypatch, own, files)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)
    assert machine.machine_threads.__wrapped__() == expected


def groups(tmp_path, monkeypatch, own, files):
    for name, limit in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{limit}\n")
    if own:
        (tmp_path / "own").write_text(f"{own}\n")
    monkeypatch.setattr(machine, "_GROUPS", tmp_path)
    monkeypatch.setattr(machine, "_OWN_GROUPS", tmp_path / "own")
