"""An engine that is used again gives what a new one does, and keeps to the memory limit."""

import random
import tracemalloc

import numpy as np
import pytest

from optimal import Game, advise, feedback, review, solve
from optimal.coach import search
from optimal.solver.analysis import Analysis
from optimal.solver.execute import engines
from optimal.solver.run.memory import MB
from tests.solver.jobs import sample

GAME = sample(12, 40)


@pytest.fixture
def tables(monkeypatch):
    """The number of answers in each table that is built."""
    built, real = [], engines.SharedEngine.__init__

    def noted(self, game, history, answers, needs):
        real(self, game, history, answers, needs)
        built.append(len(answers))

    monkeypatch.setattr(engines.SharedEngine, "__init__", noted)
    return built


def histories(game, count):
    chance = random.Random(1)
    while count:
        answer = chance.choice(game.answers)
        rows = [(word, feedback(word, answer)) for word in chance.sample(game.guesses, chance.randint(1, 2))]
        if answer not in dict(rows):
            count -= 1
            yield rows


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize("weighted", [False, True])
def test_a_warm_engine_gives_the_plans_of_a_new_one(mode, weighted):
    weights = {word: 1 + 9 * (place % 3 == 0) for place, word in enumerate(GAME.answers)} if weighted else None
    for number, rows in enumerate(histories(GAME, 8)):
        game = GAME.replace(mode=mode, max_depth=4 + number % 3, weights=weights)
        warm, new = (Analysis(game, rows, threads=1, warm=warm) for warm in (True, False))
        assert len(warm.workspace.engine.answers) == len(game.answers) or not number
        assert warm.best(objective="wins") == new.best(objective="wins")
        assert warm.best() == new.best()
        assert warm.top(3) == new.top(3)
        assert warm.after([game.guesses[number]]) == new.after([game.guesses[number]])


def test_the_first_position_gets_its_own_table_and_the_second_the_whole_games(tables):
    first, *others = histories(GAME, 5)
    for rows in first, first, *others:
        advise(GAME, rows)
    solve(GAME.replace(max_depth=7), "aback")
    assert tables == [len(GAME.remaining(first)), len(GAME.answers)]


def test_calls_share_searchers_but_never_at_once():
    first, second = (Analysis(GAME, warm=True, threads=1) for _ in "12")
    (searcher,) = first.workspace.shared.idle
    first.best()
    assert second.runner.executors[0].searcher is searcher
    assert first.runner.executors[0].searcher is not searcher


@pytest.mark.parametrize(
    "change",
    [{"mode": "hard"}, {"guesses": ()}, {"weights": {word: len(set(word)) for word in GAME.answers}}],
    ids=["mode", "guesses", "weights"],
)
def test_another_game_gets_another_engine(change):
    solve(GAME, "aback")
    other = GAME.replace(**change)
    assert solve(other, "aback").tree.root == Analysis(other).after("aback").root


def test_the_clues_of_an_unlisted_guess_still_bind():
    game, rows = GAME.replace(mode="hard"), [("zymse", "BBBYB")]
    solve(game, "aback")
    assert Analysis(game, rows, warm=True).best() == Analysis(game, rows).best()


def test_a_game_too_large_for_the_memory_is_still_advised_on(tables):
    game = sample(1, 2)
    for rows in ["salet:BYBBB", "corni:BBBYY"], ["crane:GGBBB"]:
        assert advise(game, rows, memory=8 * MB, threads=1).proven
    assert max(tables) < 20


def test_warm_engines_together_keep_to_the_limit():
    tracemalloc.start()
    try:
        for mode in "normal", "hard", "strict":
            solve(GAME.replace(mode=mode), "aback", memory=6 * MB, threads=1)
        arrays = tracemalloc.take_snapshot().filter_traces([tracemalloc.DomainFilter(True, np.lib.tracemalloc_domain)])
    finally:
        tracemalloc.stop()
    assert MB < sum(trace.size for trace in arrays.traces) <= 6 * MB


def test_a_review_does_not_walk_the_whole_shipped_tree(monkeypatch):
    sizes, real = [], search.tally
    search._stored_plan.cache_clear()
    monkeypatch.setattr(
        search, "tally", lambda node, answers, units: sizes.append(len(answers)) or real(node, answers, units)
    )
    assert review(Game.named("original"), ["salet", "courd", "crumb"]).par == 7920 / 2315
    assert 0 < max(sizes) < 300
