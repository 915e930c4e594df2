import math

import pytest
from hypothesis import given

from optimal.api.advising import alternatives, explain
from optimal.base.errors import BadRowError
from optimal.game.game import Game
from optimal.solver.run.budget import Budget
from tests import naive
from tests.coach.plays import positions, seeded

UMPY = Game(["bumpy", "dumpy", "jumpy"], ["jibed"])


def test_ties_share_a_rank_and_the_advised_guess_leads():
    ranking = alternatives(UMPY, count=2, first="jibed", budget=Budget())
    jibed, dumpy = ranking.guesses
    assert (jibed.guess, jibed.rank, jibed.tied, jibed.total, jibed.worst) == ("jibed", 1, True, 6, 2)
    assert (dumpy.guess, dumpy.rank, dumpy.tied, dumpy.total, dumpy.worst) == ("dumpy", 1, True, 6, 3)
    assert (jibed.can_win, jibed.average_group, jibed.largest_group) == (False, 1, 1)
    assert (dumpy.can_win, dumpy.average_group, dumpy.largest_group) == (True, 1.5, 2)
    assert jibed.bits == pytest.approx(math.log2(3))
    assert (ranking.more_tied, ranking.complete) == (2, True)


@seeded
@given(positions)
def test_the_ranking_agrees_with_the_naive_solver(play):
    game, rows = play
    answers, legal, _ = naive.position(game, rows)
    useful = [g for g in legal if g in answers or len({naive.colours(g, a) for a in answers}) > 1]
    values = {guess: value for guess in useful if (value := naive.cheapest(game, guess, rows))}
    ranking = alternatives(game, rows, 3, budget=Budget())
    if not values:
        chances = [row.win_chance for row in ranking.guesses]
        assert chances == sorted(chances, reverse=True)
        assert chances[0] == naive.most_wins(game, rows) / sum(game.units[word] for word in answers)
        return
    totals = sorted(game.amount(total) for total, _ in values.values())
    left = len(game.remaining(rows))
    assert [row.total for row in ranking.guesses] == totals[: left if left <= 2 else 3]
    for row in ranking.guesses:
        assert (row.total, row.worst) == (game.amount(values[row.guess][0]), values[row.guess][1])
        assert (row.rank, row.tied) == (totals.index(row.total) + 1, totals.count(row.total) > 1)


def test_the_openers_come_from_the_stored_ranking_without_a_search():
    budget = Budget()
    budget.cancel()
    ranking = alternatives(Game.named("original"), count=20, budget=budget)
    assert ranking.complete
    assert (ranking.guesses[0].guess, ranking.guesses[0].total, ranking.guesses[0].worst) == (
        "salet",
        7920,
        5,
    )
    assert {row.guess: row.total for row in ranking.guesses}["crane"] == 7930


@seeded
@given(positions)
def test_the_branches_add_up_to_the_value_of_the_guess(play):
    game, rows = play
    answers, legal, _ = naive.position(game, rows)
    explanation = explain(game, rows, legal[-1], budget=Budget())
    branches = explanation.branches
    assert sorted(word for branch in branches for word in branch.answers) == list(answers)
    assert sum(branch.probability for branch in branches) == pytest.approx(1)
    total = naive.least_total(game, legal[-1], rows)
    if total is None:
        assert explanation.status == "infeasible"
    else:
        expected = 1 + sum(branch.probability * branch.expected for branch in branches)
        assert expected == pytest.approx(total / sum(game.units[word] for word in answers))


def test_an_illegal_guess_is_not_explained():
    with pytest.raises(BadRowError, match="letter 2 must be U"):
        explain(UMPY.replace(mode="hard"), ["bumpy:BGGGG"], "jibed")


@pytest.mark.parametrize("objective", ["total", "wins"])
def test_the_advice_is_listed_even_when_there_is_no_time_to_rank(objective):
    game = Game(Game.named().answers[::10], ["qajaq"], max_depth=2)
    ranking = alternatives(game, count=3, first="qajaq", objective=objective, budget=Budget(0))
    assert "qajaq" in [row.guess for row in ranking.guesses]
