"""Skill, luck in words, the playthrough, the text to share, and hints."""

import json

import pytest
from hypothesis import given, settings

from optimal import Game, InputError, NoAnswerError, advise, feedback, review
from optimal.api.advising import hint
from optimal.coach.grades import luck_words, skill
from tests.cli.test_next import run
from tests.cli.test_play import play
from tests.coach.plays import plays, seeded

ORIGINAL = Game.named("original")


def test_only_no_loss_is_full_skill_and_a_wasted_turn_is_none():
    assert list(map(skill, [-0.1, 0, 1e-6, 0.209, 0.5, 1, 3])) == [100, 100, 99, 79, 50, 0, 0]
    wasted = review(ORIGINAL, ["salet", "salet", "palsy"]).moves[1]
    assert (wasted.loss, wasted.skill, wasted.consistent) == (1, 0, False)


def test_luck_in_words():
    words = ["very lucky", "lucky", "as expected", "as expected", "unlucky", "very unlucky"]
    assert list(map(luck_words, [-0.5, -0.2, -0.1, 0.1, 0.2, 2])) == words


def test_the_text_to_share_has_no_word_of_the_game():
    found = review(ORIGINAL, ["audio", "shrub", "crumb"]).to_dict()
    assert [(move["skill"], move["consistent"]) for move in found["moves"]] == [(79, True), (74, True), (100, True)]
    assert found["share"].splitlines() == [
        "Review 3/6: skill 84, very lucky",
        "⬛🟨⬛⬛⬛ skill 79, as expected, 109 left",
        "⬛⬛🟨🟨🟩 skill 74, lucky, 2 left",
        "🟩🟩🟩🟩🟩 skill 100, very lucky",
    ]


@settings(seeded, max_examples=30)
@given(plays(least=1, secrets="guesses"))
def test_the_playthrough_is_the_advice_followed_on_that_answer(play):
    game, rows = play
    answer = next(word for word in game.guesses if all(feedback(guess, word) == colours for guess, colours in rows))
    history = []
    while guess := advise(game, history, time_limit=60).guess:
        history.append((guess, feedback(guess, answer)))
    assert review(game, rows, answer=answer, time_limit=60).playthrough == tuple(guess for guess, _ in history)


def test_there_is_no_playthrough_without_the_answer():
    assert review(ORIGINAL, ["salet:YGGBB"]).playthrough is None


def test_each_hint_adds_a_little_and_none_gives_the_word():
    assert advise(ORIGINAL, ["audio:BYBBB"]).guess == "strep"
    found = [json.loads(run("audio:BYBBB", "--hint", level, "--json").stdout) for level in (1, 2, 3)]
    assert [(each["remaining"], each["letter"], each["letters"]) for each in found] == [
        (109, None, None),
        (109, "r", None),
        (109, "r", list("eprst")),
    ]
    assert "strep" not in (json.dumps(found) + run("audio:BYBBB", "--hint", 3).output).lower()
    assert run("--hint", 1, "--top", 3).exit_code == 2


def test_the_letter_to_try_is_one_that_was_not_played():
    assert hint(ORIGINAL, ["salet:YGGBB"], 2).letter == "p"


def test_no_hint_past_the_last_or_after_the_game():
    with pytest.raises(InputError, match="1 to 3"):
        hint(ORIGINAL, level=4)
    with pytest.raises(NoAnswerError, match="over"):
        hint(ORIGINAL, ["salet:GGGGG"])


def test_play_with_hints_shows_the_word_only_after_the_last():
    lines = ["", "YGGBB", "salet YGGBB", "hint", "hint", "hint 9", "hint"]
    output = play(*lines, options=["--hints"])
    assert output.count("Type your word first") == 2
    assert "in alphabetical order: A L P S Y" in output
    assert "palsy" not in output.lower()
    assert "Solved in 2: PALSY" in play(*lines, "hint", "GGGGG", options=["--hints"])
