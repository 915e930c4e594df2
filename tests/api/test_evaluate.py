import itertools
import pickle

import pytest
from hypothesis import given

from optimal import Game, PlayerError, evaluate, solve
from tests import naive
from tests.coach.plays import any_game, seeded
from tests.solver.jobs import IGHT, report, run, sample, write

TRAP = Game(IGHT, ["flmnr"], max_depth=4)


def first_that_fits(game):
    return lambda history: game.remaining(history)[0]


@seeded
@given(any_game)
def test_the_losses_are_the_naive_ones_and_add_up_to_the_gap(game):
    game = game.replace(max_depth=len(game.answers))
    found = evaluate(game, first_that_fits(game), top=100)
    total = naive.replayed_total(found.tree)
    assert found.gap == pytest.approx(found.total - game.amount(naive.least_total(game)))
    assert found.total in (total, game.amount(total))
    assert found.complete
    assert sum(mistake.loss for mistake in found.mistakes) == pytest.approx(found.gap)
    for mistake in found.mistakes:
        best, played = (naive.least_total(game, guess, mistake.history) for guess in (mistake.best, mistake.guess))
        assert best == naive.least_total(game, None, mistake.history)
        assert mistake.loss == game.amount(played - best)


def test_the_few_worst_mistakes_are_the_head_of_them_all():
    game = sample(25, 100)
    every, few = (evaluate(game, first_that_fits(game), top=top).mistakes for top in (100, 2))
    assert len(every) > 2
    assert [mistake.loss for mistake in few] == [mistake.loss for mistake in every[:2]]


def test_an_optimal_tree_has_no_gap_and_no_mistake():
    found = evaluate(TRAP, solve(TRAP).tree)
    assert (found.gap, found.mistakes, found.failures, found.complete) == (0, (), 0, True)


def test_games_go_on_past_the_limit_and_the_guess_that_lost_them_is_named():
    found = evaluate(TRAP, first_that_fits(TRAP))
    assert (found.total, found.max_depth, found.failures, found.tree.game.max_depth) == (36, 8, 4, 8)
    assert any(mistake.forfeits for mistake in found.mistakes)


def test_a_player_that_is_not_deterministic_gets_figures_and_no_tree():
    sides = itertools.cycle([0, 0, -1])
    found = evaluate(TRAP, lambda history: TRAP.remaining(history)[next(sides)])
    assert (found.tree, found.mistakes, sum(found.distribution)) == (None, (), len(IGHT))
    assert found.gap == found.total - solve(TRAP).total


def test_a_player_that_promises_is_asked_once_about_each_position():
    asked = []
    evaluate(TRAP, lambda history: asked.append(tuple(history)) or TRAP.remaining(history)[0], deterministic=True)
    assert len(asked) == len(set(asked)) == len(IGHT)


@pytest.mark.parametrize(
    ("second", "words", "rows"),
    [
        (lambda: "zzzzz", "not on the list of guesses", 1),
        (lambda: None, "is not text", 1),
        (lambda: "flmnr", "letter 2 must be I", 1),
        (lambda: 1 / 0, "raised ZeroDivisionError", 1),
        (lambda: "eight", "had not won after 100 guesses", 100),
    ],
)
def test_a_fault_is_reported_with_its_history(second, words, rows):
    with pytest.raises(PlayerError, match=f"After eight:BGGGG.*answer fight.*{words}") as caught:
        evaluate(TRAP.replace(mode="hard"), lambda history: second() if history else "eight")
    assert pickle.loads(pickle.dumps(caught.value)).history == [("eight", "BGGGG")] * rows


def test_without_time_nothing_is_called_the_optimum():
    game = sample(10, 10)
    found = evaluate(game, first_that_fits(game), deterministic=True, time_limit=0)
    assert (found.optimum, found.gap, found.complete) == (None, None, False)


def test_compare_judges_a_text_tree_that_overruns_the_limit(tmp_path):
    paths = write(tmp_path / "bot.txt", [",".join(IGHT[: last + 1]) for last in range(len(IGHT))])
    job = ["compare", "--tree", paths, "--answers", write(tmp_path / "a.txt", IGHT)]
    job += ["--guesses", write(tmp_path / "g.txt", ["flmnr"])]
    found = report(*job)
    assert (found["total"], found["failures"], found["gap"]) == (36, 2, 36 - solve(TRAP.replace(max_depth=6)).total)
    assert report(*job, "--max-depth", 8)["failures"] == 0
    assert f"Gap to the optimum: {found['gap']}." in run(*job).stdout
