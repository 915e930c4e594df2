"""The pattern table, for callers that do their own counting."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

from optimal.base.native import clock
from optimal.solver.run.memory import require


def pattern_table(answers: Sequence[str], guesses: Sequence[str]) -> NDArray[Any]:
    """[answer, guess]: small numbers that are equal within a column exactly when the colours are."""
    with clock.stopped():
        from optimal.engine.data.encoding import spell_out
        from optimal.engine.data.patterns import build_patterns

    letters = spell_out([*answers, *guesses])
    table, _ = build_patterns(letters[: len(answers)], letters[len(answers) :], lambda size: require(size, None))
    return table[:, : len(guesses)]
