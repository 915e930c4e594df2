"""What `--memory` is charged for a thread is no less than what the thread takes."""

import numpy as np
import pytest

from optimal import Game
from optimal.engine import searcher
from optimal.engine.data.scratch import fixed_bytes
from optimal.solver.execute.workspace import Workspace
from optimal.solver.run.memory import ample_scratch

REAL = Game.named("original")
GAMES = {"usual": REAL, "square": Game(REAL.answers), "wide": Game(REAL.answers[:50], REAL.guesses)}
STOP = np.zeros(1, np.int64)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("depth", [1, 6, 20])
def test_the_estimates_cover_a_threads_arrays(game, depth):
    shared = Workspace(game, threads=1).shared
    engine = shared.engine
    for spare in 0, 2**20, 2**30:
        assert searcher.Searcher(engine, depth, spare, STOP, shared.order).root.members.size == len(game.answers)
    assert fixed_bytes(engine.data, depth) <= ample_scratch(len(game.answers), len(game.guesses), game.length, depth)


def test_an_arena_that_is_too_small_is_not_overrun(monkeypatch):
    monkeypatch.setattr(searcher, "arena_size", lambda data, depth, spare: fixed_bytes(data, depth) // 2)
    with pytest.raises(MemoryError):
        Workspace(GAMES["wide"], threads=1).searcher(6, STOP)
