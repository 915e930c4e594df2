"""A short run of the fuzzer, and that it can find and shrink a fault. CI runs it under both builds."""

import pytest

from optimal.engine import searcher
from optimal.engine.objective import NO_TREE
from tests import fuzzer


def test_drawn_games_agree_with_the_naive_solver(monkeypatch):
    search, sifted = searcher.Searcher._search, set()

    def noting_the_sieve(self, *args):
        sieve = self.worker.sieve
        sieve.top = 0
        cost = search(self, *args)
        if sieve.top:
            sifted.add((self.root.turn_cost, sieve.tiers > 1))
        return cost

    monkeypatch.setattr(searcher.Searcher, "_search", noting_the_sieve)
    kinds = fuzzer.run(range(600))
    assert kinds.keys() >= {"normal", "hard", "strict", "total", "depth", "wins", "solver", "against techniques off"}
    assert len(sifted) == 4  # Totals and misses, each with equal weights and without.


def test_a_fault_is_found_and_shrunk(monkeypatch):
    cost = searcher.Searcher.cost

    def wrong_for_four(self, problem, *args):
        found = cost(self, problem, *args)
        return found + (len(problem.members) >= 4 and found < NO_TREE)

    monkeypatch.setattr(searcher.Searcher, "cost", wrong_for_four)
    case = next(case for case in map(fuzzer.draw, range(100)) if len(case.answers) > 6 and fuzzer.failure(case))
    small = fuzzer.shrink(case)
    assert len(small.answers) == 4
    assert all(switch.endswith("=off") for switch in small.switches)
    assert fuzzer.failure(small)
    with pytest.raises(AssertionError, match="shrinks to Case"):
        fuzzer.run(range(100))
