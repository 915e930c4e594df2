"""Bounds for every fixed second word after one first word, in normal mode.

Two fixed words split the answers into *cells*. Every answer pays for both words, unless one of them is the answer,
and then for its cell as for any group. So one scan of each of the first word's groups bounds every pair.
"""

from __future__ import annotations

from optimal.engine import tuning
from optimal.engine.data.costs import trivial_bound
from optimal.engine.data.positions import enter, split
from optimal.engine.data.state import SCANNED, Frame, Worker
from optimal.engine.objective import NO_TREE
from optimal.engine.prune.heavy import column_spill
from optimal.engine.runtime.jit import kernel, step
from optimal.engine.runtime.lanes import LANES
from optimal.engine.runtime.structs import Longs, Masks, Struct
from optimal.engine.search.bounds import quick_bound, scan_bound
from optimal.engine.search.candidates import open_candidates, start_with_legal
from optimal.engine.search.search import must_stop


class SecondWords(Struct):
    """What is known of each second word, by guess."""

    wanted: Masks
    bounds: Longs


@kernel
def add_spills(worker: Worker, root: Frame, first: int, seconds: SecondWords) -> None:
    """Add to each wanted word's bound the weight of the answers that are not the heaviest of their cell, or less.

    A word that cuts a group into k cells leaves all but k of its members to spill, and none is below the lightest.
    """
    split(worker, root, first)
    node, bounds = root.child, seconds.bounds
    for group in range(root.groups):
        enter(worker, root, group)
        node.depth = 3  # With two turns left, a scan would look only for perfect splits.
        start_with_legal(node)
        for block in range(node.table.blocks):
            node.alive[block] &= seconds.wanted[block]
        open_candidates(worker, node, NO_TREE)
        counts, size, lightest = node.counts, node.size, node.weights[node.members[node.size - 1]]
        for block in range(node.table.blocks):
            if node.alive[block] and node.weighted:
                for column in range(block * LANES, (block + 1) * LANES):
                    bounds[column] += column_spill(node, column)
            elif node.alive[block]:  # LLVM makes vector code of this loop.
                for column in range(block * LANES, (block + 1) * LANES):
                    bounds[column] += lightest * max(0, size - counts[column])


@kernel
def raise_bound(worker: Worker, root: Frame, second: int, slack: int) -> int:
    """After `add_spills`: what the pair's cells must cost beyond their trivial bounds, counted up to `slack`.

    These are steps 2 and 3 of the search, for both words at once.
    """
    excess = _excess(worker, root, second, slack, 0)
    return excess if excess >= slack or must_stop(worker) else _excess(worker, root, second, slack, 1)


@step
def _excess(worker: Worker, root: Frame, second: int, slack: int, scanning: int) -> int:
    node, cell, excess = root.child, root.child.child, 0
    for group in range(root.groups):
        enter(worker, root, group)
        node.inner, node.inner_legal, node.inner_caps = node.table, node.legal, node.caps
        split(worker, node, second)
        for index in range(node.groups):
            enter(worker, node, index)
            least, bound = trivial_bound(cell), quick_bound(worker, cell)
            if scanning and cell.known < SCANNED and cell.size >= tuning.CELLS_SCANNED_FROM:
                bound = max(bound, scan_bound(worker, cell, least + slack - excess, False))
            excess += bound - least
            if excess >= slack:
                return excess
    return excess
