"""Moved to `counterexample.py`."""

from optimal.solver.jobs.counterexample import Counterexample

Defeat = Counterexample
