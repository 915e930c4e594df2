import math
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from optimal import advise, compare, rank
from optimal.api.comparing import greedy_tree
from optimal.base.errors import InputError
from optimal.coach import greedy_play as player
from optimal.coach.greedy import STRATEGIES, Greedy
from optimal.game.game import Game
from optimal.game.nodes import walk
from optimal.solver.patterns import pattern_table
from optimal.solver.run.budget import Budget
from tests import naive
from tests.coach.plays import any_game, seeded

IGHT = ["fight", "light", "might", "night", "right"]


def test_the_published_table():
    rows = compare(Game.named("original"), budget=Budget()).strategies
    assert {row.name: (row.total, row.failures) for row in rows} == {
        "optimal": (7920, 0),
        "frequency": (8429, 14),
        "expected-size": (8391, 14),
        "entropy": (8332, 11),
        "minimax": (8516, 15),
    }


def cost(name, guess, answers, units):
    if name == "frequency":
        return -sum(units[word] * sum(map(str.__eq__, guess, word)) for word in answers)
    groups = Counter()
    for word in answers:
        groups[naive.colours(guess, word)] += units[word]
    masses = sorted(groups.values())
    if name == "entropy":
        return round(sum(mass * math.log(mass) for mass in masses), 8)
    return masses[-1] if name == "minimax" else sum(mass * mass for mass in masses)


@seeded
@given(any_game, st.sampled_from(STRATEGIES), st.booleans())
def test_every_choice_is_the_best_legal_guess_by_the_plain_formula(game, name, all_guesses):
    tree = greedy_tree(game, Greedy(name, all_guesses))
    for node, rows, answers in walk(tree.root, game.answers):
        pool = naive.position(game, rows)[1] if all_guesses else answers
        useful = [g for g in pool if g in answers or len({naive.colours(g, a) for a in answers}) > 1]
        keys = [(cost(name, g, answers, game.units), -game.units[g] if g in answers else 0, g) for g in useful]
        assert node.guess == min(keys)[2]
    assert tree.status == "unproven"
    assert tree.game.max_depth == max(game.max_depth, tree.max_depth)


def test_openers_are_ranked_by_the_strategy_with_the_total_it_then_reaches():
    best, second = rank(Game(IGHT, ["flmnr"]), 2, strategy="entropy", all_guesses=True).openers
    assert (best.opener, best.total, best.max_depth) == ("flmnr", 10, 2)
    assert best.score == pytest.approx(math.log2(5))
    assert (second.opener, second.total) == ("fight", 13)


def test_a_game_with_no_optimum_still_compares_the_rest():
    result = compare(Game(IGHT, max_depth=3), ["minimax"], budget=Budget())
    assert [(row.name, row.failures, row.distribution) for row in result.strategies] == [
        ("minimax", 2, (1, 1, 1, 1, 1))
    ]
    assert "no optimum" in result.notices[0]


def test_an_unknown_strategy_is_refused():
    with pytest.raises(InputError, match="Choose from frequency"):
        Greedy("luck")


def test_a_ranking_stops_with_its_budget(monkeypatch):
    game, scored = Game.named(), []
    monkeypatch.setattr(player, "pattern_table", lambda rows, part: scored.extend(part) or pattern_table(rows, part))
    advice = advise(game, strategy="entropy", all_guesses=True, budget=Budget(0))
    assert len(scored) < len(game.guesses) / 10
    assert advice.guess == "soare"
    assert "time ran out" in advice.notices[0]
