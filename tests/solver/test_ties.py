"""Among guesses that tie in total and worst case, trees take the one that people would."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from optimal import Game, solve
from optimal.game import bundled
from optimal.game.offensive import is_offensive
from optimal.game.ties import tie_key
from optimal.puzzle.answers import STAND_INS
from tests import naive
from tests.engine.test_techniques import tangled_game


def test_the_order_of_ties():
    game = Game.named("original")
    order = ["nutty", "rumor", "ample", "balsa", "acmes", "abamp", "mhorr", "slave", "bitch"]
    assert sorted(set(order), key=tie_key(game, ["nutty", "slave"])) == order


def test_a_list_of_ones_own_is_more_familiar_than_english():
    game = Game(["tarde", "porta"], ["about"])
    assert sorted(game.guesses, key=tie_key(game, [])) == ["porta", "tarde", "about"]


def test_the_words_that_the_calendar_leaves_out_are_offensive():
    assert all(map(is_offensive, STAND_INS))
    assert not any(map(is_offensive, [*STAND_INS.values(), "spice", "shift", "title"]))


@pytest.mark.parametrize(
    ("answers", "guesses", "weights", "first"),
    [
        (["slave", "stave"], [], None, "stave"),
        (["slave", "stave"], [], {"slave": 2, "stave": 1}, "slave"),  # No tie, so the total decides.
        (["bumpy", "dumpy", "jumpy"], ["jibed", "abjad"], None, "jibed"),
        (["batch", "catch", "hatch"], ["bitch", "cable"], None, "cable"),
    ],
)
def test_small_ties(answers, guesses, weights, first):
    assert solve(Game(answers, guesses, weights=weights), threads=1).opener == first


def assert_preferred_everywhere(game):
    tree = solve(game, threads=1).tree
    for visit in tree.visits if tree else ():
        _, legal, _ = naive.position(game, visit.history)
        best = naive.cheapest(game, None, visit.history)
        tied = [word for word in legal if naive.cheapest(game, word, visit.history) == best]
        assert visit.node.guess == min(tied, key=tie_key(game, visit.answers))


@settings(max_examples=40)
@given(st.booleans().flatmap(naive.games))
def test_every_guess_is_the_preferred_of_its_ties(game):
    assert_preferred_everywhere(game)


@pytest.mark.parametrize("seed", [4, 30])
def test_so_it_is_where_the_search_drops_dominated_guesses(monkeypatch, seed):
    """In these games, a guess that is dominated ties with the best, and is preferred."""
    game = tangled_game(seed).replace(max_depth=5)
    monkeypatch.setenv("OPTIMAL_SWITCHES", "all=off")
    plain = solve(game, threads=1).tree
    monkeypatch.setenv("OPTIMAL_SWITCHES", "all=always")
    assert solve(game, threads=1).tree.root == plain.root


@settings(max_examples=25)
@given(st.data())
def test_so_it_is_among_real_words(data):
    words = [word for word in bundled.words("original-guesses") if word.endswith(("ave", "itch", "ick"))]
    answers, guesses = (data.draw(st.lists(st.sampled_from(words), min_size=3, max_size=5)) for _ in range(2))
    assert_preferred_everywhere(Game(answers, [*guesses, "slave"], data.draw(st.sampled_from(["normal", "hard"])), 4))
