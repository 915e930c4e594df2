import pickle
import random

import pytest

from optimal.base.errors import BadRowError, InputError, NoAnswerError, NoFitError
from optimal.coach.position import locate
from optimal.game.familiarity import unlisted_weight
from optimal.game.feedback import fitting, score
from optimal.game.game import Game

ORIGINAL = Game.named("original")


def against(answer, *guesses):
    return [(guess, score(guess, answer)) for guess in guesses]


def test_valid_words_that_fit_are_kept_apart_from_the_listed_answers():
    position = locate(ORIGINAL, ["SALET:🟦🟧🟧⬜⬜"])
    assert position.answers == ("palsy",)
    assert "balsa" in position.also_fit
    assert "palsy" not in position.also_fit
    assert not position.widened


def test_widening_tries_the_extended_list_before_every_valid_guess():
    position = locate(ORIGINAL, against("balsa", "salet", "palsy"))
    assert position.widened
    assert position.answers == ("balsa",)
    assert "extended" in position.notices[0]

    position = locate(ORIGINAL, against("aahed", "salet", "ached"))
    assert position.answers == ("aahed",)
    assert "every valid guess" in position.notices[0]


def test_a_weighted_game_widens_in_the_same_way():
    game = ORIGINAL.replace(weights={word: 1 + len(set(word)) for word in ORIGINAL.answers})
    assert locate(game, against("balsa", "salet", "palsy")).answers == ("balsa",)


def test_unlisted_words_are_weighed_by_familiarity_and_plurals_less():
    position = locate(Game.named("daily"), ["cares:BGGGG", "mares:BGGGG"])
    assert position.widened
    assert position.game.units["dares"] > position.game.units["lares"]
    assert unlisted_weight("toque") > unlisted_weight("dares") == unlisted_weight("dared") > unlisted_weight("lares")
    assert unlisted_weight("oasis") == unlisted_weight("laser") > unlisted_weight("loris") > unlisted_weight("aalii")


def test_own_lists_never_widen_to_english():
    game = Game(["crane", "slate"], ["plate"])
    assert locate(game, against("plate", "slate")).answers == ("plate",)
    with pytest.raises(NoFitError):
        locate(game, against("moist", "slate"))


@pytest.mark.parametrize(("row", "typed"), [(0, "BBBBB"), (1, "BBBBB"), (2, "GGGBB")])
def test_the_mistyped_row_is_named(row, typed):
    rows = against("crimp", "price", "mirth", "crump")
    right = rows[row][1]
    rows[row] = rows[row][0], typed
    with pytest.raises(NoFitError) as caught:
        locate(ORIGINAL, rows)
    assert isinstance(caught.value, NoAnswerError)
    assert caught.value.suspects[0] == (caught.value.row, right) == (row, right)
    assert f"row {row + 1}" in str(caught.value).lower()
    assert right in str(caught.value)


def test_every_row_that_could_be_mistyped_is_named():
    with pytest.raises(NoFitError, match=r"Row 1, salet.*\nRow 2, courd:GBGBB, may be GBGYB.\nRow 3") as caught:
        locate(ORIGINAL, ["salet:BBBBB", "courd:GBGBB", "chuck:GBGBB"])
    assert pickle.loads(pickle.dumps(caught.value)).suspects == caught.value.suspects


def test_the_row_with_the_slip_is_always_a_suspect():
    draw, refused = random.Random(0), 0
    for _ in range(30):
        rows = against(*draw.sample(ORIGINAL.answers, 5))
        row, tile = draw.randrange(4), draw.randrange(5)
        guess, colours = rows[row]
        rows[row] = guess, colours[:tile] + draw.choice("BYG".replace(colours[tile], "")) + colours[tile + 1 :]
        if not fitting(ORIGINAL.guesses, rows):
            refused += 1
            with pytest.raises(NoFitError) as caught:
                locate(ORIGINAL, rows)
            assert row in dict(caught.value.suspects)
    assert refused > 10


def test_two_wrong_rows_are_not_blamed_on_one():
    with pytest.raises(NoFitError, match="more than one row") as caught:
        locate(ORIGINAL, ["salet:BBBBB", "crony:GGGGY", "humid:GGGGY"])
    assert caught.value.row == 1


@pytest.mark.parametrize(
    ("rules", "rows", "row", "words"),
    [
        ({}, ["salet:BBBBB", "crane:BBYBBG"], 1, "6 colours"),
        ({}, ["salet:BBBBB", "crane"], 1, "GUESS:COLOURS"),
        ({}, ["slaet:BBBBB"], 0, "not in the word list"),
        ({}, ["crane:GGGGG", "crane:GGGGG"], 1, "already won"),
        ({"max_depth": 1}, ["salet:BBBBB", "courd:BBBBB"], 1, "allows 1"),
        ({"mode": "hard"}, ["cecum:GBYBB", "candy:GBBBB"], 1, "two Cs"),
        ({"mode": "strict"}, ["tarse:BGBBY", "pagle:BGBBY"], 1, "must not be E"),
    ],
)
def test_a_bad_row_carries_its_index(rules, rows, row, words):
    with pytest.raises(BadRowError, match=words) as caught:
        locate(ORIGINAL.replace(**rules), rows)
    assert isinstance(caught.value, InputError)
    assert str(caught.value).count("Row") == 1
    assert pickle.loads(pickle.dumps(caught.value)).row == row


def test_a_word_from_a_newer_list_is_taken_with_a_notice():
    assert not ORIGINAL.is_guess("tarse")
    position = locate(ORIGINAL, ["tarse:BGBBY"])
    assert list(position.answers) == ORIGINAL.remaining([("tarse", "BGBBY")])
    assert "TARSE" in position.notices[0]
