"""The memory and the processors that this process may use."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath

_OWN_GROUPS = Path("/proc/self/cgroup")
_GROUPS = Path("/sys/fs/cgroup")


@cache
def machine_threads() -> int:
    """The processors, as far as the affinity mask and a container's quota allow."""
    import loky

    return int(loky.cpu_count())


@cache
def machine_bytes() -> int:
    """The memory of the machine, or of the container or batch job if that is less."""
    import psutil

    return min([psutil.virtual_memory().total, *_group_limits()])


def _group_limits() -> Iterator[int]:
    """psutil knows nothing of Linux's control groups. A limit holds for its group and all those below it."""
    own = [":memory:/", "0::/"]
    with suppress(OSError, ValueError):
        own += _OWN_GROUPS.read_text(encoding="utf-8").splitlines()
    for line in own:
        controllers, _, group = line.partition(":")[2].partition(":")
        if controllers and "memory" not in controllers.split(","):
            continue
        root, name = (_GROUPS / "memory", "memory.limit_in_bytes") if controllers else (_GROUPS, "memory.max")
        path = PurePosixPath(group.lstrip("/"))
        for folder in path, *path.parents:
            with suppress(OSError, ValueError):  # No such file, or "max".
                yield int((root / folder / name).read_bytes())
