"""The pattern table, for callers that do their own counting."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

from optimal.base.native import clock
from optimal.solver.run.memory import require


def pattern_table(answers: Sequence[str], guesses: Sequence[str]) -> NDArray[Any]:
    """[answer, guess]: small numbers that are equal within a column exactly when the colours are."""
    with clock.stopped():
        from optimal.engine.engine import Engine

    words = sorted({*answers, *guesses})
    engine = Engine(answers, [1] * len(answers), words, "normal", lambda size: require(2 * size, None))
    table: NDArray[Any] = engine.patterns.take([engine.guess_number[guess] for guess in guesses], axis=1)
    return table
