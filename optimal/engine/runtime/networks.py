"""Sorting networks, generated as straight-line vector code so that their stages stay in registers.

Sorting down the rows of a block puts equal patterns side by side in every lane at once. A lane's number of
groups is then one more than its number of changes.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from llvmlite import ir

from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.pointers import I64, Primitive
from optimal.engine.runtime.simd import emit_extreme, emit_load, emit_store

if TYPE_CHECKING:
    from optimal.engine.runtime.lowering import Pointer

RUN = 8  # Two runs fill the 16 vector registers of AVX2.


def merging(left: list[int], right: list[int]) -> Iterator[tuple[int, int]]:
    """Batcher's odd-even merge of two sorted lists of wires, of any lengths. Afterwards `left + right` is
    sorted. Each comparator puts the smaller value on its first wire."""
    size = 1 << (max(len(left), len(right)) - 1).bit_length()
    # Missing wires stand for minus infinity before `left` and plus infinity after `right`: they never move.
    wires = [-1] * (size - len(left)) + left + right + [-1] * (size - len(right))

    def merge(wires: list[int]) -> Iterator[tuple[int, int]]:
        if len(wires) == 2:
            yield wires[0], wires[1]
        else:
            yield from merge(wires[::2])
            yield from merge(wires[1::2])
            yield from zip(wires[1:-1:2], wires[2::2], strict=True)

    return (pair for pair in merge(wires) if -1 not in pair)


def sorting(wires: list[int]) -> Iterator[tuple[int, int]]:
    """Batcher's merge sort, depth first, which keeps few values live at a time."""
    if len(wires) > 1:
        left, right = wires[: len(wires) // 2], wires[len(wires) // 2 :]
        yield from sorting(left)
        yield from sorting(right)
        yield from merging(left, right)


def _apply(builder: Any, values: list[Any], comparators: Iterator[tuple[int, int]]) -> list[Any]:
    for low, high in comparators:
        pair = values[low], values[high]
        values[low], values[high] = emit_extreme(builder, "min", *pair), emit_extreme(builder, "max", *pair)
    return values


def _parts(cells: Pointer) -> list[tuple[int, int]]:
    """The first lane and the width of each part of a vector. Wide cells are sorted a half at a time, or their
    networks would not fit in the registers."""
    lanes = 8 * LANES // cells.element.width
    return [(first, lanes) for first in range(0, LANES, lanes)]


def _sorted_rows(builder: Any, cells: Pointer, rows: Pointer, size: int, first: int, lanes: int) -> list[Any]:
    values = [emit_load(builder, cells, builder.add(rows.load(I64(row)), I64(first)), lanes) for row in range(size)]
    return _apply(builder, values, sorting(list(range(size))))


def _add_changes(builder: Any, count: Any, values: list[Any]) -> Any:
    # A true comparison is -1 in every bit. The count wraps around on the way, and ends in range.
    count = builder.add(count, count.type(len(values) - 1))
    for before, after in pairwise(values):
        count = builder.add(count, builder.sext(builder.icmp_unsigned("==", before, after), count.type))
    return count


def group_counter(size: int) -> Callable[..., Any]:
    """Make count(cells, rows): the number of distinct values, lane by lane, in `size` rows."""

    def emit(builder: Any, cells: Pointer, rows: Pointer) -> Any:
        counts = []
        for part in _parts(cells):
            values = _sorted_rows(builder, cells, rows, size, *part)
            counts.append(_add_changes(builder, values[0].type(1), values))
        return builder.shuffle_vector(counts[0], counts[-1], ir.VectorType(ir.IntType(32), LANES)(list(range(LANES))))

    return Primitive(LANES, emit)


def row_sorter(size: int) -> Callable[..., Any]:
    """Make sort(cells, rows, runs): write `size` rows to `runs`, sorted lane by lane."""

    def emit(builder: Any, cells: Pointer, rows: Pointer, runs: Pointer) -> None:
        for first, lanes in _parts(cells):
            for row, value in enumerate(_sorted_rows(builder, cells, rows, size, first, lanes)):
                emit_store(builder, runs, I64(row * LANES + first), value)

    return Primitive(None, emit)


def _merge_runs(builder: Any, low: Pointer, high: Pointer) -> None:
    for first, lanes in _parts(low):
        places = [(run, I64(row * LANES + first)) for run in (low, high) for row in range(RUN)]
        values = [emit_load(builder, *place, lanes) for place in places]
        _apply(builder, values, merging(list(range(RUN)), list(range(RUN, 2 * RUN))))
        for place, value in zip(places, values, strict=True):
            emit_store(builder, *place, value)


def _count_run(builder: Any, before: Any, count: Any) -> Any:
    return _add_changes(builder, count, [emit_load(builder, before, I64(row * LANES)) for row in range(RUN + 1)])


#: merge_runs(low, high): leave the smaller half of two sorted runs in `low`, and the larger in `high`.
merge_runs = Primitive(None, _merge_runs)
#: count_run(before, count): add the changes from the row at `before` through the run that follows it.
count_run = Primitive(LANES, _count_run)
