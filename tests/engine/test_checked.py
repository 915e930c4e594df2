"""The checked build's own guards. They need OPTIMAL_CHECKED=1, which CI sets for a second run of the engine's tests."""

from __future__ import annotations

import numpy as np
import pytest

from optimal import Game
from optimal.engine.objective import TOTAL
from optimal.engine.questions import Subproblem
from optimal.engine.runtime.jit import CHECKED, kernel
from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.pointers import at
from optimal.engine.runtime.simd import load, store
from optimal.engine.runtime.structs import Bytes, Struct
from optimal.solver.execute.workspace import Workspace

pytestmark = pytest.mark.skipif(not CHECKED, reason="needs OPTIMAL_CHECKED=1")
BYTE = np.dtype(np.uint8)


class Probe(Struct):
    cells: Bytes
    other: Probe


@kernel
def touch(probe, how, index):
    if how == 0:
        return at(probe.cells, 8)[index - 8]
    if how == 1:
        probe.cells[index] = 1
    elif how == 2:
        store(probe.cells, 0, load(probe.cells, index))
    elif how == 3:
        store(probe.cells, index, load(probe.cells, 0))
    else:
        return probe.other.cells[index]
    return 0


@pytest.mark.parametrize(("how", "width"), [(0, 1), (1, 1), (2, LANES), (3, LANES)])
def test_every_kind_of_access_is_held_to_both_ends(how, width):
    probe = Probe(BYTE, cells=np.zeros(300, np.uint8)[100:200])
    assert touch(probe, how, 0) == touch(probe, how, 100 - width) == 0
    for index in -1, 101 - width:
        with pytest.raises(IndexError, match="touch: an access outside its array"):
            touch(probe, how, index)


def test_fields_that_were_never_set_are_caught():
    with pytest.raises(IndexError, match="outside its array"):
        touch(Probe(BYTE), 0, 0)
    with pytest.raises(IndexError, match="never set"):
        touch(Probe(BYTE), 4, 0)


@pytest.mark.parametrize("cells", [np.zeros(8, np.int32), np.zeros(8, np.uint8)[::2]], ids=["dtype", "strided"])
def test_an_array_of_another_shape_is_refused(cells):
    with pytest.raises(AssertionError, match="cells"):
        Probe(BYTE, cells=cells)


@pytest.fixture
def searcher():
    answers = [first + second + "s" for first in "bcdfg" for second in "aeiou"]
    return Workspace(Game(answers), threads=1).searcher(6, np.zeros(1, np.int64))


def test_members_out_of_order_break_the_contract(searcher):
    with pytest.raises(AssertionError, match="members out of order"):
        searcher.cost(Subproblem((0, 2, 1, 3), (), 4))


def test_a_cap_that_is_too_low_breaks_the_contract(searcher):
    searcher.engine.data.no_caps[:] = 1
    with pytest.raises(AssertionError, match="a count is too low"):
        searcher.open(searcher.engine.start(6), TOTAL, survey=True)


def test_a_false_cost_in_the_memo_breaks_the_contract(searcher):
    start = searcher.engine.start(6)
    cost = searcher.cost(start)
    costs = searcher.engine.data.memo[2::4]
    costs[costs == cost] = 7 * len(start.members)
    with pytest.raises(AssertionError, match="no tree has this cost"):
        searcher.cost(start)
