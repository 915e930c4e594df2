"""Measure the scan against the machine's limit for byte comparisons, and lists at ten times their usual size."""

import random
import string
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from typing import Any

import numba
import numpy as np

from optimal import Game
from optimal.engine.data.patterns import Sheet
from optimal.engine.questions import TOTAL, Subproblem
from optimal.engine.runtime import networks
from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.simd import load, minimum, store
from optimal.formats.words.reader import parse_list
from optimal.solver.execute.workspace import Workspace
from optimal.solver.patterns import pattern_table

ROUNDS = 2_000_000


@numba.njit(_nrt=False)  # type: ignore[untyped-decorator]
def compare_in_registers(sheet: Sheet, rounds: int) -> None:
    """Eight vector minimums a round, with no memory traffic."""
    cells = sheet.cells
    a, b, c, d = load(cells, 0), load(cells, 32), load(cells, 64), load(cells, 96)
    e, f, g, h = load(cells, 128), load(cells, 160), load(cells, 192), load(cells, 224)
    for _ in range(rounds):
        a, b, c, d, e, f, g = (
            minimum(a, b),
            minimum(b, c),
            minimum(c, d),
            minimum(d, e),
            minimum(e, f),
            minimum(f, g),
            minimum(g, h),
        )
        h = minimum(h, a)
    store(cells, 0, h)


def fastest(job: Callable[[], Any], tries: int = 20) -> float:
    times = []
    for _ in range(tries):
        started = time.perf_counter()
        job()
        times.append(time.perf_counter() - started)
    return min(times)


def comparisons(size: int) -> int:
    """For each guess, in one network for this many rows: a minimum and a maximum a comparator, then the changes."""
    return 2 * len(list(networks.sorting(list(range(size))))) + size - 1


def main() -> None:
    sheet = Sheet(np.dtype(np.uint8), cells=np.arange(256, dtype=np.uint8))
    limit = 8 * LANES * ROUNDS / fastest(partial(compare_in_registers, sheet, ROUNDS))
    print(f"The limit: {limit / 1e9:.0f} billion byte comparisons a second on one core.\n")
    print(
        "| Answers in the set | Microseconds a scan | Billion comparisons a second | Of the limit |\n|--:|--:|--:|--:|"
    )
    workspace = Workspace(Game.named(), threads=1)
    searcher = workspace.searcher(6, np.zeros(1, np.int64))
    for size in 8, 16, 32, 64, 128, 256, 1024:
        members = tuple(sorted(random.Random(size).sample(range(len(workspace.answers)), size)))
        scanning, not_scanning = (
            fastest(partial(searcher.open, Subproblem(members, (), 5), TOTAL, survey), 100) for survey in (True, False)
        )
        seconds = scanning - not_scanning
        rate = comparisons(size) * len(workspace.guesses) / seconds
        print(f"| {size:,} | {seconds * 1e6:,.0f} | {rate / 1e9:.0f} | {rate / limit:.0%} |")

    print("\n| Table | Seconds | MB |\n|---|--:|--:|")
    rng = random.Random(0)
    for answers, guesses, length in (2315, 12972, 5), (23150, 129720, 5), (2315, 12972, 12):
        words = ["".join(rng.choices(string.ascii_lowercase, k=length)) for _ in range(guesses)]
        build = partial(pattern_table, words[:answers], words)
        size = build().nbytes
        print(f"| {answers:,} x {guesses:,}, {length} letters | {fastest(build, 2):.2f} | {size / 2**20:,.0f} |")

    print("\n| List | Seconds | MB allocated at most |\n|---|--:|--:|")
    words = sorted({"".join(rng.choices(string.ascii_lowercase, k=5)) for _ in range(200_000)})[:148_550]
    weighted = ["word,weight", *(f"{word},{rng.randint(1, 10)}" for word in words)]
    for kind, lines in ("text", words), ("weighted CSV", weighted):
        read = partial(parse_list, "\n".join(lines).encode(), kind)
        seconds = fastest(read, 2)
        tracemalloc.start()
        read()
        print(f"| {len(words):,} words, {kind} | {seconds:.2f} | {tracemalloc.get_traced_memory()[1] / 2**20:,.0f} |")
        tracemalloc.stop()


if __name__ == "__main__":
    main()
