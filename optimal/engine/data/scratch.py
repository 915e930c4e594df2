"""The size of every array that one thread's kernels use.

Of its `spare` bytes, half are for compacted tables, three eighths for the sieve, and a little for traps.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from optimal.engine.data.state import Frame, PatternTable, Switches, Worker
from optimal.engine.engine import Engine
from optimal.engine.objective import NO_TREE
from optimal.engine.prune.dominance import Dominance
from optimal.engine.prune.sieve.counting import DIGITS, SUBSETS, Counter
from optimal.engine.prune.sieve.layout import ABREAST, CHUNK, FIRST_MEMBER, PATTERNS_A_MASK, Layout
from optimal.engine.prune.sieve.sieve import Sieve
from optimal.engine.prune.traps import Traps
from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.networks import RUN
from optimal.engine.runtime.structs import MASK, aligned_zeros
from optimal.engine.search.candidates import Queue


def fixed_bytes(engine: Engine, depth: int) -> int:
    """What a searcher needs, at most, besides its spare room."""
    answers, guesses = len(engine.answers), engine.stride
    frames, tables = (2 * depth + 2) * (28 * answers + 16 * guesses), (240 + engine.data.fact_count) * guesses
    return frames + tables + 440 * answers


def make_root(engine: Engine, depth: int, spare: int) -> Frame:
    """The first of the frames for a search of `depth` turns, with the chain of tables that it may compact into."""
    table = PatternTable(engine.cell)  # The last table has no room, so nothing is compacted into it.
    for share in (1, 2, 5):
        table = _spare_table(engine, share * spare // 16, table)
    root = Frame(engine.cell)
    for _ in range(2 * depth + 2):  # A level for each turn, and one more at each for a family.
        root = _node(engine, depth, root)
    root.table = PatternTable(engine.cell, next=table, **engine.layout)
    root.members, root.caps = np.zeros(len(engine.answers), np.int32), engine.data.no_caps
    return root


def make_worker(engine: Engine, spare: int, stop: NDArray[np.int64]) -> Worker:
    data, answers, blocks = engine.data, len(engine.answers), engine.stride // LANES
    runs, answers_or_patterns = answers // RUN + 2, max(answers, 256)
    return Worker(
        engine.cell,
        data=data,
        stop=stop,
        effort=NO_TREE,
        switches=Switches(engine.cell, **engine.switches),
        rows=np.zeros(answers + 2 * data.length + 4 * RUN, np.int64),
        blocks=np.zeros(blocks + 1, np.int32),
        runs=aligned_zeros(runs * RUN * LANES, engine.cell),
        merges=np.zeros(runs * runs.bit_length() ** 2, np.int64),
        seen=np.zeros(answers_or_patterns, np.int64),
        checked=np.zeros(answers_or_patterns, np.int64),
        tally=np.zeros(answers_or_patterns * data.length + 1, np.int32),
        patterns=np.zeros(answers, np.int32),
        order=np.zeros(max(engine.stride, 256) + 1, np.int64),
        picked=np.zeros(blocks, MASK),
        marked=np.zeros(blocks, MASK),
        dominance=Dominance(
            engine.cell, holders=np.zeros(data.fact_count, np.int32), keys=np.zeros(8 * engine.stride, np.int64)
        ),
        sieve=_sieve(engine, 3 * spare // 8),
        traps=Traps(
            engine.cell,
            first=np.zeros(answers, np.int32),
            entries=np.zeros(spare // 128, np.int32),
            used=1,
            room=spare // 128,
        ),
    )


def _sieve(engine: Engine, size: int) -> Sieve:
    answers, columns = len(engine.answers), engine.stride + ABREAST
    capacity = min(3 * size // 8, (columns + ABREAST * CHUNK) * (3 * answers + 8 * LANES), 2**31 - 1)
    room, requests = min(size // 32, columns * (answers // 3 + 1) + ABREAST * answers), 4 * columns
    patterns = _pattern_count(engine)
    layout = Layout(
        engine.cell,
        lists=aligned_zeros(capacity, np.uint16),
        capacity=capacity,
        room=room,
        patterns=patterns,
        **_zeros(np.int32, scores=columns, groups_of=columns, group_start=room, group_size=room),
        **_zeros(np.int32, tallies=ABREAST * patterns, cursors=ABREAST * patterns, classes=64, sorted=256 + CHUNK),
        **_zeros(np.int64, chunks_of=columns, order=columns),
    )
    digits = (DIGITS + 1) * LANES
    counter = Counter(
        engine.cell,
        **_zeros(np.uint8, lacking=(FIRST_MEMBER + answers) * LANES, start=digits, sums=digits),
        **_zeros(np.int32, best=SUBSETS),
    )
    return Sieve(
        engine.cell,
        layout=layout,
        counter=counter,
        most_requests=requests,
        **_zeros(np.int32, asked=columns, columns=requests, groups=requests, subset_of=requests),
        **_zeros(np.int32, subset_size=SUBSETS, recent=4 * SUBSETS, floors=SUBSETS),
        **_zeros(np.int64, bounds=columns, requests=requests, request_keys=2 * requests, spare=requests),
        **_zeros(np.int64, keys=2 * SUBSETS),
    )


def _zeros(dtype: Any, **sizes: int) -> dict[str, NDArray[Any]]:
    return {name: aligned_zeros(size, dtype) for name, size in sizes.items()}


def _pattern_count(engine: Engine) -> int:
    return (max(255, engine.data.most_groups) // PATTERNS_A_MASK + 1) * PATTERNS_A_MASK


def _spare_table(engine: Engine, size: int, following: PatternTable) -> PatternTable:
    blocks, cells = engine.stride // LANES, min(size // engine.cell.itemsize, 2 * engine.patterns.size)
    return PatternTable(
        engine.cell,
        cells=aligned_zeros(cells, engine.cell),
        capacity=cells,
        row_of=np.zeros(len(engine.answers), np.int64),
        column_of=np.zeros(len(engine.answers), np.int32),
        guesses=np.zeros(engine.stride, np.int32),
        sources=np.zeros(engine.stride, np.int32),
        columns=np.zeros(blocks, MASK),
        has=aligned_zeros(engine.data.fact_count * (blocks + LANES), MASK),
        caps=aligned_zeros(engine.stride, engine.cell),
        next=following,
    )


def _node(engine: Engine, depth: int, child: Frame) -> Frame:
    answers, blocks = len(engine.answers), engine.stride // LANES
    groups = answers // 3 + 1
    sizes: dict[str, tuple[int, Any]] = {
        "clues": (2 * engine.data.length * depth, np.int32),
        "own_legal": (blocks, MASK),
        "tail": (answers + 1, np.int64),
        "alive": (blocks, MASK),
        "grouped": (answers + 1, np.int32),
        "group_start": (groups, np.int32),
        "group_size": (groups, np.int32),
        "group_bound": (groups, np.int64),
        "group_known": (groups, np.uint8),
    }
    arrays = {name: np.empty(*size) for name, size in sizes.items()}
    counts, own_caps, heavy_counts = aligned_zeros(3 * engine.stride, engine.cell).reshape(3, -1)
    heavy = Frame(engine.cell, counts=heavy_counts)
    queued = engine.stride + answers
    queue = Queue(engine.cell, columns=np.empty(queued, np.int32), bounds=np.empty(queued, np.int64))
    return Frame(engine.cell, queue=queue, counts=counts, own_caps=own_caps, heavy=heavy, child=child, **arrays)
