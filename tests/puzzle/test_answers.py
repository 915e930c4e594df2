"""Saved games and shared results depend on these values. If a test here fails, fix the code, never the test."""

import hashlib
from datetime import date, timedelta

import pytest

from optimal.game.words import fingerprint
from optimal.puzzle.answers import FIRST_DAY, STAND_INS, daily_number, daily_word, game_for, practice_word


def calendar(language, days):
    return [daily_word(language, FIRST_DAY + timedelta(day)) for day in range(days)]


@pytest.mark.parametrize(
    ("day", "number", "english", "portuguese"),
    [
        (date(2025, 12, 31), 0, "green", "pedra"),
        (date(2026, 1, 1), 1, "annex", "macro"),
        (date(2026, 12, 25), 359, "party", "solar"),
        (date(2040, 2, 29), 5173, "older", "barca"),
    ],
)
def test_known_days(day, number, english, portuguese):
    assert (daily_number(day), daily_word("en", day), daily_word("pt", day)) == (number, english, portuguese)


@pytest.mark.parametrize(
    ("language", "digest"),
    [
        ("en", "1f3972293651d234d2ecc6d3b0040e9b162c4e4edc441ec75c1128052c96bf40"),
        ("pt", "c227bba9f32ceb5a33aba296f90b5d2206502a53a472c9489a46f48afc3015eb"),
    ],
)
def test_ten_thousand_days_never_change(language, digest):
    assert hashlib.sha256(" ".join(calendar(language, 10_000)).encode()).hexdigest() == digest


def test_practice_seeds_and_legal_guesses_never_change():
    assert [practice_word("en", seed) for seed in range(1, 5)] == ["trope", "happy", "allay", "nomad"]
    assert [practice_word("pt", seed) for seed in range(1, 5)] == ["vogal", "copia", "terno", "oxido"]
    assert [fingerprint(game_for(language).guesses)[:16] for language in ("en", "pt")] == [
        "feacc549249b5dcb",
        "24e1cb1ac8980057",
    ]


@pytest.mark.parametrize("language", ["en", "pt"])
def test_each_answer_has_one_turn_in_a_cycle(language):
    answers = sorted(STAND_INS.get(word, word) for word in game_for(language).answers)
    assert set(answers) == set(game_for(language).answers) - STAND_INS.keys()
    words = calendar(language, 2 * len(answers))
    first, second = words[: len(answers)], words[len(answers) :]
    assert sorted(first) == sorted(second) == answers
    assert first != second
