"""Narrowing's rule for callers that try a position's guesses one by one. `narrow.py` says why it is sound."""

import numpy as np

from optimal.engine.engine import Engine
from optimal.engine.questions import NO_TREE, Subproblem
from optimal.engine.searcher import Searcher


def dominated(searcher: Searcher, problem: Subproblem, guesses: list[int]) -> list[int]:
    """Those of the candidates, just listed by this searcher, that cost at least as much as some other guess."""
    root = searcher.root
    if guesses and root.narrow_at != NO_TREE:
        root.narrow_at = -1
        searcher.guess_cost(problem, guesses[0], 0)  # Narrows, and goes no further.
    alive = np.unpackbits(root.alive.view(np.uint8), bitorder="little")
    return [guess for guess, kept in zip(guesses, alive[guesses].tolist(), strict=True) if not kept]


def covered(engine: Engine, problem: Subproblem, leaders: list[int]) -> list[int]:
    """Every guess that one of the leaders could dominate: the leader has each fact of it that varies in the set."""
    data = engine.data
    holders = np.bincount(data.facts[data.guess_of[list(problem.members)]].ravel(), minlength=data.fact_count)
    fixed = (holders == 0) | (holders == len(problem.members))
    found = np.zeros(len(engine.guesses), bool)
    for leader in leaders:
        allowed = fixed.copy()
        allowed[data.facts[leader]] = True
        found |= allowed[data.facts].all(axis=1)
    return np.flatnonzero(found).tolist()
