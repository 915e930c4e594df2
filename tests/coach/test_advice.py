import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given

from optimal import advise
from optimal.api.advising import look_up
from optimal.api.comparing import greedy_tree
from optimal.api.solving import solve
from optimal.base.errors import InputError
from optimal.coach.greedy import Greedy
from optimal.game.feedback import score
from optimal.game.game import Game
from optimal.solver.run.budget import Budget
from tests import naive
from tests.coach.plays import positions, seeded

CASES = Path(__file__).parent.parent / "cases"
POSITIONS = [json.loads(line) for line in (CASES / "positions.jsonl").read_text().splitlines()]
ORIGINAL = Game.named("original")
IGHT = ["fight", "light", "might", "night", "right"]


@pytest.mark.parametrize("case", POSITIONS, ids=lambda case: "-".join([*case["history"], case["mode"]]))
def test_reference_positions(case):
    advice = advise(ORIGINAL.replace(mode=case["mode"]), case["history"], budget=Budget())
    assert (advice.remaining, advice.total) == (case["remaining"], case["total"])
    assert (advice.status, advice.proven, advice.source) == ("optimal", True, "search")


@seeded
@given(positions)
def test_advice_agrees_with_the_naive_solver(play):
    game, rows = play
    advice = advise(game, rows, budget=Budget())
    answers = naive.position(game, rows)[0]
    mass = sum(game.units[word] for word in answers)
    assert sorted(advice.candidates) == list(answers)
    assert advice.likelihoods == tuple(game.units[word] / mass for word in advice.candidates)
    assert list(advice.likelihoods) == sorted(advice.likelihoods, reverse=True)
    best = naive.cheapest(game, history=rows)
    if best is None:
        assert (advice.status, advice.total) == ("infeasible", None)
        assert advice.win_chance == naive.most_wins(game, rows) / mass
    else:
        assert (advice.total, advice.worst) == (game.amount(best[0]), best[1])
        assert naive.cheapest(game, advice.guess, rows) == best
        assert sum(turn * p for turn, p in enumerate(advice.finish, 1)) == pytest.approx(advice.expected)
        assert advice.win_chance == 1
    assert json.loads(json.dumps(advice.to_dict())) == advice.to_dict()


def test_the_shipped_tree_serves_only_its_own_game():
    start = look_up(ORIGINAL)
    assert (start.guess, start.total, start.source, start.proven) == ("salet", 7920, "tree", True)
    assert look_up(ORIGINAL.replace(mode="hard")).total == 8122
    assert look_up(ORIGINAL, ["audio:BYBBB"]) is None
    for other in ({"max_depth": 7}, {"mode": "strict"}, {"answers": ORIGINAL.answers[1:]}):
        assert look_up(ORIGINAL.replace(**other), ["salet:BYBBB"]) is None


def test_a_given_opener_is_not_called_the_best():
    game = Game(IGHT, ["flmnr", "zzzzf"])
    tree = solve(game, "zzzzf").tree
    start = look_up(game, tree=tree)
    assert (start.guess, start.status, start.proven) == ("zzzzf", "optimal", False)
    assert start.verdict == "optimal for this opener"
    assert look_up(game, ["zzzzf:BBBBB"], tree=tree).proven
    away = advise(game, ["fight:BGGGG"], tree=tree)
    assert away.source == "search"
    assert "not in the tree" in away.notices[0]
    with pytest.raises(InputError, match="other lists or rules"):
        look_up(game.replace(mode="hard"), tree=tree)


def test_a_greedy_tree_is_never_called_optimal():
    game = Game(IGHT)
    advice = look_up(game, tree=greedy_tree(game, Greedy("entropy")))
    assert (advice.status, advice.proven, advice.total) == ("unproven", False, 15)


def test_a_greedy_strategy_reports_its_own_chance_of_winning():
    advice = advise(Game(IGHT, ["flmnr"], max_depth=3), strategy="minimax")
    assert (advice.guess, advice.source, advice.status) == ("fight", "greedy", "unproven")
    assert advice.win_chance == 3 / 5


def test_a_cancelled_search_still_gives_a_guess_and_labels_it():
    budget = Budget()
    budget.cancel()
    advice = advise(ORIGINAL, ["qajaq:BBBBB"], budget=budget)
    assert (advice.status, advice.proven) == ("bounded", False)
    assert ORIGINAL.is_guess(advice.guess)
    assert "best so far" in advice.verdict


def test_a_game_that_is_over_has_no_guess():
    won = look_up(ORIGINAL, ["salet:BYBBB", "brand:GGGGG"])
    assert (won.status, won.guess, won.turn, won.candidates) == ("solved", None, 2, ("brand",))
    lost = look_up(Game(IGHT, max_depth=1), ["fight:BGGGG"])
    assert (lost.status, lost.guess, lost.remaining) == ("lost", None, 4)


def test_following_the_advice_wins_nearly_every_off_list_game():
    def wins(answer):
        rows = []
        while guess := (advice := advise(ORIGINAL, rows, budget=Budget())).guess:
            assert answer in advice.candidates + advice.also_fit
            rows.append((guess, score(guess, answer)))
        return advice.status == "solved"

    answers = (CASES / "off-list-answers.txt").read_text().split()
    assert len(answers) == 22
    assert sum(map(wins, answers)) >= 20


def test_threads_get_the_same_advice():
    histories = [["salet:BYBBB"], ["audio:BYBBB"], ["train:BBBGB"]] * 3

    def ask(rows):
        return advise(ORIGINAL, rows, budget=Budget())

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, histories)) == list(map(ask, histories))


def test_a_users_copy_of_a_bundled_list_is_never_taken_for_it():
    named = Game.named("original", max_depth=6)
    for game in 2 * [Game(named.answers, named.guesses), named]:  # Whichever of them was met first.
        advice = look_up(game, ["salet:BYBBB"])
        assert (advice and advice.source) == (game.name and "tree")


def test_advice_that_is_kept_names_its_own_game():
    games = Game.named("daily"), Game.named("daily", as_of="2026-12-01")
    assert [look_up(game).word_list for game in games] == ["today's game", "the daily game of 2026-12-01"]
