"""What `--memory` is charged for a thread is no less than what the thread takes."""

import numpy as np
import pytest

from optimal import Game
from optimal.engine.data.scratch import fixed_bytes, make_root, make_worker
from optimal.engine.runtime.structs import Struct
from optimal.solver.execute.workspace import Workspace
from optimal.solver.run.memory import ample_scratch

REAL = Game.named("original")


def arrays_of(struct):
    for name, value in vars(struct).items():
        if isinstance(value, Struct):
            yield from arrays_of(value)
        elif isinstance(value, np.ndarray) and not name.startswith("_"):
            yield id(value), value.nbytes


@pytest.mark.parametrize(
    "game", [REAL, Game(REAL.answers), Game(REAL.answers[:50], REAL.guesses)], ids=["usual", "square", "wide"]
)
def test_the_estimates_cover_a_threads_arrays(game):
    engine = Workspace(game, threads=1).engine
    own = dict(arrays_of(make_root(engine, 6, 0))) | dict(arrays_of(make_worker(engine, 0, np.zeros(1, np.int64))))
    shared = {*dict(arrays_of(engine.data)), *map(id, engine.layout.values())}
    taken = sum(size for array, size in own.items() if array not in shared)
    assert taken <= fixed_bytes(engine, 6) <= ample_scratch(len(game.answers), len(game.guesses), game.length, 6)
