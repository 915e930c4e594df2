"""The solver against the naive one, and against the reference cases."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from optimal import Game, least_depth, rank, solve
from optimal.game.nodes import tally
from optimal.solver.analysis import Analysis
from optimal.solver.run.budget import Budget
from tests import naive

CASES = Path(__file__).parents[1] / "cases"
GAMES = [json.loads(line) for line in (CASES / "games.jsonl").read_text().splitlines()]
POSITIONS = [json.loads(line) for line in (CASES / "positions.jsonl").read_text().splitlines()]
any_game = st.booleans().flatmap(lambda weighted: naive.games(weighted=weighted))


def least_total(game, opener):
    units = naive.least_total(game, opener)
    return units and game.amount(units)


def check(result, expected):
    assert result.total == expected
    if expected is None:
        assert (result.status, result.tree) == ("infeasible", None)
    else:
        assert (result.status, result.lower_bound) == ("optimal", expected)
        assert naive.replayed_total(result.tree) == expected


@pytest.mark.parametrize("case", GAMES, ids=range(1, len(GAMES) + 1))
def test_reference_games(case):
    answers = case["answers"].split()
    weights = dict(zip(answers, case["weights"], strict=True)) if "weights" in case else None
    for depth, total in case["totals"].items():
        game = Game(answers, case["extra_guesses"].split(), case["mode"], int(depth), weights)
        check(solve(game, case["opener"]), total)


@pytest.mark.parametrize("case", POSITIONS, ids=lambda case: " ".join(case["history"]))
def test_reference_positions(case):
    analysis = Analysis(Game.named("original", case["mode"]), [row.split(":") for row in case["history"]])
    assert (len(analysis.workspace.answers), analysis.best().total) == (case["remaining"], case["total"])


@pytest.mark.parametrize(
    ("words", "mode", "depth", "opener", "total"),
    [
        ("original", "normal", 6, "salet", 7920),
        ("original", "normal", 5, "salet", 7920),
        ("original", "normal", 4, "salet", None),
        ("original", "normal", 6, "crane", 7930),
        ("original", "normal", 6, "raise", 8014),
        ("original", "normal", 6, "adieu", 8370),
        ("original", "hard", 6, "salet", 8122),
        ("original", "hard", 6, "slate", None),
        ("original", "hard", 5, "palet", 8206),
        ("original", "hard", 5, "salet", None),
        ("original", "hard", 7, "salet", 8116),
        ("original", "strict", 6, "salet", 8125),
        ("nyt-2022", "normal", 6, "tarse", 7883),
        ("nyt-2022", "normal", 5, "tarse", 7885),
        ("nyt-2022", "normal", 5, "salet", 7894),
        ("extended", "normal", 6, "tarse", 11219),
        ("extended", "hard", 6, "tarse", 11627),
    ],
)
def test_published_totals(words, mode, depth, opener, total):
    check(solve(Game.named(words, mode, depth), opener), total)


@pytest.mark.parametrize(
    ("mode", "depth", "opener", "total"),
    [
        ("normal", 6, "salet", 7981),
        ("normal", 6, "slate", 7973),
        ("strict", 6, "salet", None),
        ("strict", 8, "salet", 8143),
    ],
)
def test_published_totals_guessing_only_answers(mode, depth, opener, total):
    check(solve(Game.named("original", mode, depth).answers_only(opener), opener), total)


def test_of_equal_trees_the_shallower_wins():
    tree = solve(Game(["bumpy", "dumpy", "jumpy"], ["jibed"])).tree
    assert (tree.opener, tree.total, tree.max_depth) == ("jibed", 6, 2)


@settings(max_examples=300)
@given(any_game, st.data())
def test_totals_match_the_naive_solver(game, data):
    opener = data.draw(st.none() | st.sampled_from(game.guesses))
    check(solve(game, opener), least_total(game, opener))


@settings(max_examples=150)
@given(any_game)
def test_every_node_has_the_least_worst_case(game):
    tree = solve(game).tree
    for node, history, answers in tree.visits if tree else []:
        found = tally(node, answers, game.units)
        assert (found.total, found.worst) == naive.cheapest(game, history=history)
    assert (tree is None) == (naive.least_total(game) is None)


@settings(max_examples=150)
@given(any_game, st.data())
def test_positions_match_the_naive_solver(game, data):
    guess, answer = data.draw(st.sampled_from(game.guesses)), data.draw(st.sampled_from(game.answers))
    game, history = game.replace(max_depth=max(2, game.max_depth)), [(guess, naive.colours(guess, answer))]
    analysis = Analysis(game, history)
    assert tuple(analysis.guesses) == naive.position(game, history)[1]
    assert analysis.best().total == naive.least_total(game, history=history)
    plan, weight = analysis.best(objective="wins"), sum(map(game.units.get, game.remaining(history)))
    assert (weight - plan.missed, plan.status) == (naive.most_wins(game, history), "optimal")


@settings(max_examples=150)
@given(any_game, st.integers(1, 4))
def test_rankings_match_the_naive_solver(game, top):
    useful = [g for g in game.guesses if g in game.answers or len({naive.colours(g, a) for a in game.answers}) > 1]
    totals = sorted((total, guess) for guess in useful if (total := naive.least_total(game, guess)))
    expected = [(guess, total) for total, guess in totals if total <= totals[:top][-1][0]]
    ranking = rank(game, top)
    assert [(row.opener, row.total) for row in ranking.openers] == [(w, game.amount(t)) for w, t in expected[:top]]
    assert (list(ranking.also_tied), ranking.complete) == ([word for word, _ in expected[top:]], True)


@settings(max_examples=150)
@given(naive.games(), st.data())
def test_least_depth_matches_the_naive_solver(game, data):
    opener = data.draw(st.none() | st.sampled_from(game.guesses))
    depths = [d for d in range(1, game.max_depth + 1) if naive.least_total(game.replace(max_depth=d), opener)]
    result = least_depth(game, opener)
    if depths:
        assert (result.status, result.lower_bound, result.tree.max_depth) == ("optimal", depths[0], depths[0])
        assert naive.replayed_total(result.tree) == result.tree.total
    else:
        assert (result.status, result.tree) == ("infeasible", None)


@settings(max_examples=150)
@given(any_game, st.data())
def test_a_search_with_no_time_brackets_the_optimum(game, data):
    opener = data.draw(st.none() | st.sampled_from(game.guesses))
    least, result = least_total(game, opener), solve(game, opener, time_limit=0)
    if result.status != "bounded":
        check(result, least)
    elif least is not None:
        assert result.lower_bound <= least
    if result.tree is not None:
        assert naive.replayed_total(result.tree) == result.total >= least


@settings(max_examples=100)
@given(any_game, st.data())
def test_a_search_with_time_to_spare_gives_the_same_tree(game, data):
    opener = data.draw(st.sampled_from(game.guesses))
    assert Analysis(game).after(opener, Budget(60)) == Analysis(game).after(opener)


@settings(max_examples=150)
@given(naive.games(), st.data())
def test_the_answers_shown_to_defeat_an_opener_do(game, data):
    game, opener = game.replace(max_depth=min(3, game.max_depth)), data.draw(st.sampled_from(game.guesses))
    defeat = solve(game, opener).defeat
    assert (defeat is None) == (naive.least_total(game, opener) is not None)
    if defeat:
        assert {naive.colours(opener, answer) for answer in defeat.answers} == {defeat.colours}
        assert naive.least_total(game.replace(answers=defeat.answers), opener) is None


def test_the_most_wins_with_no_time_are_still_many():
    plan = Analysis(Game.named("original", max_depth=4), threads=1).best(Budget(0), "wins")
    assert plan.status == "bounded"
    assert 0 < plan.missed < 315


@pytest.mark.parametrize("opener", [(), "bills"])
@pytest.mark.parametrize("search", ["total", "depth"])
def test_a_counterexample_cannot_be_won_by_itself(opener, search):
    game = Game([*(first + "ills" for first in "bdfghkmp"), "crane", "salet"], mode="hard", max_depth=4)
    analysis = Analysis(game, threads=1)
    if search == "depth":
        assert analysis.least_depth(opener or None).root is None
    else:
        assert (analysis.after(opener) if opener else analysis.best()).status == "infeasible"
    colours, answers = analysis.counterexample(opener)
    assert bool(colours) == bool(opener)
    assert len(answers) < 8
    assert naive.least_total(game.replace(answers=answers), history=[(opener, colours)] * bool(opener)) is None
