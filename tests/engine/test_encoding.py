"""The arenas that a game is set up in are large enough, whatever its shape."""

import random

import pytest

from optimal.engine.engine import Engine
from optimal.game.feedback import score


@pytest.mark.parametrize(("answers", "guesses"), [(1, 1), (1, 20_000), (2, 9_000), (200, 200)])
@pytest.mark.parametrize(("length", "letters"), [(2, 400), (5, 9), (5, 3_000), (12, 3), (12, 40)])
def test_a_game_of_any_shape_fits(answers, guesses, length, letters):
    rng, alphabet = random.Random(0), [chr(0x4E00 + letter) for letter in range(letters)]
    words = sorted({"".join(rng.choices(alphabet, k=length)) for _ in range(guesses)})
    engine = Engine(words[:answers], [1] * len(words[:answers]), words, "normal", lambda size: None)
    colours = [score(engine.guesses[-1], answer) for answer in engine.answers]
    cells = engine.patterns[:, len(words) - 1].tolist()
    assert len(set(colours)) == len(set(cells)) == len(set(zip(colours, cells, strict=True)))
