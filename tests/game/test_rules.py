"""Colours, and what each mode allows."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from optimal.game.feedback import fitting, score, split
from optimal.game.rules import violation

WORDS = st.text("abc", min_size=4, max_size=4)


@pytest.mark.parametrize(
    ("guess", "answer", "colours"),
    [
        ("geese", "those", "BBBGG"),
        ("added", "dread", "YYBYG"),
        ("sease", "essay", "YYYYB"),
        ("error", "elder", "GBBBG"),
        ("eerie", "allee", "YBBBG"),
    ],
)
def test_repeated_letters(guess, answer, colours):
    assert score(guess, answer) == colours


def test_split_keeps_the_winning_group():
    assert split("bumpy", ["bumpy", "dumpy", "jumpy"]) == {"GGGGG": ["bumpy"], "BGGGG": ["dumpy", "jumpy"]}


@given(st.lists(WORDS, min_size=1), st.lists(WORDS, max_size=3))
def test_fitting_is_scoring_every_word(words, guesses):
    history = [(guess, score(guess, words[0])) for guess in guesses]
    expected = [word for word in words if all(score(guess, word) == colours for guess, colours in history)]
    assert fitting(words, history) == expected


@pytest.mark.parametrize(
    ("guess", "row", "mode", "rule"),
    [
        ("candy", ("cecum", "GBYBB"), "hard", "two Cs"),
        ("slows", ("alley", "BYYBB"), "hard", "two Ls"),
        ("crane", ("tarse", "BGBBY"), "hard", "letter 2 must be A"),
        ("pagan", ("tarse", "BGBBY"), "hard", "must contain E"),
        ("pagle", ("tarse", "BGBBY"), "strict", "letter 5 must not be E"),
        ("cater", ("tarse", "BGBBY"), "strict", "must not contain T"),
        ("eerie", ("speed", "BBYBB"), "strict", "only one E"),
    ],
)
def test_a_broken_rule_is_named(guess, row, mode, rule):
    assert rule in str(violation(guess, [row], mode))
    assert violation(guess, [row], "normal") is None


def test_a_broken_rule_comes_in_parts():
    rows = [("jumpy", "BBBBB"), ("cecum", "GBYBB")]
    assert violation("crane", rows, "hard") == ("at least", "c", 2, rows[1], "hard")
    assert violation("occur", rows, "hard") == ("green", "c", 1, rows[1], "hard")


def test_hard_mode_lets_a_yellow_stay_and_a_grey_return():
    assert violation("pagle", [("tarse", "BGBBY")], "hard") is None
    assert violation("taste", [("tarse", "BGBBY")], "hard") is None


@given(WORDS, WORDS, WORDS)
def test_strict_mode_allows_exactly_the_words_that_fit(guess, played, answer):
    colours = score(played, answer)
    assert (violation(guess, [(played, colours)], "strict") is None) == (score(played, guess) == colours)
    assert violation(answer, [(played, colours)], "hard") is None
