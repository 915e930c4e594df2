"""The memory and the processors that this process may use.

Importing a library for this would take longer than the search for SALET.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath

_OWN_GROUPS = Path("/proc/self/cgroup")
_GROUPS = Path("/sys/fs/cgroup")


@cache
def machine_threads() -> int:
    """The processors, as far as the affinity mask and a container's quota allow."""
    threads = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for quota, period in _limits("cpu", ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
        threads = min(threads, -(-quota // period))
    return threads


@cache
def machine_bytes() -> int:
    """The memory of the machine, or of the container or batch job if that is less."""
    if hasattr(os, "sysconf"):
        total = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    else:
        import psutil

        total = psutil.virtual_memory().total
    return min([total, *(limit for (limit,) in _limits("memory", ["memory.limit_in_bytes"]))])


def _limits(controller: str, version_1_files: list[str]) -> Iterator[list[int]]:
    """The limits of Linux's control groups. Each holds for its group and all those below it."""
    own = [f":{controller}:/", "0::/"]
    with suppress(OSError, ValueError):
        own += _OWN_GROUPS.read_text(encoding="utf-8").splitlines()
    for line in own:
        controllers, _, group = line.partition(":")[2].partition(":")
        if controllers and controller not in controllers.split(","):
            continue
        root, names = (_GROUPS / controller, version_1_files) if controllers else (_GROUPS, [f"{controller}.max"])
        path = PurePosixPath(group.lstrip("/"))
        for folder in path, *path.parents:
            with suppress(OSError, ValueError):  # No such file, or "max".
                numbers = [int(text) for name in names for text in (root / folder / name).read_bytes().split()]
                if min(numbers) > 0:
                    yield numbers
