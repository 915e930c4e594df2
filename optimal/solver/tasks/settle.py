"""Moved to `costs.py`."""

from optimal.solver.tasks.costs import _PIECE, Sweep

GRAIN = 0
__all__ = ["_PIECE", "Sweep"]
