"""What a tile is, which letters fold, and that a stored game keeps its rules."""

import json
import pickle

import pytest

from optimal import Game, InputError, feedback
from optimal.audit.replay import differences
from optimal.game.feedback import score

TAMIL = ["முதல்", "கடல்", "மரம்"]
# As release 0.1.0 stored this game, and the fingerprints that it gave.
HEBREW = {
    "answers": ["מלכה", "שלום", "שלומ"],
    "guesses": ["מלכה", "שלום", "שלומ"],
    "mode": "normal",
    "max_depth": 6,
    "weights": None,
    "fold_accents": True,
    "spellings": {},
    "origin": None,
}
FINGERPRINTS = {
    "hebrew": "3fe2bcc55f7c983dec84c5be9cc78065ae55720637af44582d2139112cfe8c40",
    "original": "93a80d7ad45998860aaacfd77b4fd9962c8bb47c8fa21fe6cc796efcba5b8e51",
    "termo": "36af412c529486024a0da4500d1f382f3acbaf1d436b211d2f84c318e2a8507f",
}


def test_a_stored_game_keeps_its_rules_its_bytes_and_its_fingerprint():
    game = Game.from_json(HEBREW)
    assert json.dumps(game.to_json()) == json.dumps(HEBREW)
    assert (len(game.answers), game.normalise("שלום"), game.fingerprint) == (3, "שלום", FINGERPRINTS["hebrew"])
    assert game.answers_only().answers == game.answers
    for name in "original", "termo":
        assert Game.named(name).fingerprint == FINGERPRINTS[name]
        assert Game.named(name).to_json().keys() == HEBREW.keys()


def test_a_final_form_folds_to_its_letter():
    game = pickle.loads(pickle.dumps(Game(["שלום", "מלכה"], fold_accents=True)))
    word = game.require_guess("שלום")
    assert (score(word, game.require_guess("מלכה")), game.display(word)) == ("BGBY", "שלום")
    assert Game(["שלום", "מלכה"]).answers[1] == "שלום"


def test_kept_letters():
    game = Game(["CAÑÓN", "canon", "tiếng"], fold_accents=True, keep_letters="Ñê")
    assert game.answers == ("canon", "cañon", "tiêng")
    assert pickle.loads(pickle.dumps(game)).require_guess("CAN\u0303ÓN") == "cañon"


def test_a_grapheme_word_is_its_text_and_is_counted_in_tiles():
    game = pickle.loads(pickle.dumps(Game(TAMIL, letters="graphemes", weights=dict.fromkeys(TAMIL, 2))))
    word = game.require_guess("முதல்")
    assert (word, list(word), word[0], word[1:], len(word)) == ("முதல்", ["மு", "த", "ல்"], "மு", "தல்", 3)
    assert ("ம" in word, word.count("ம"), len(pickle.loads(pickle.dumps(word)))) == (False, 0, 3)
    assert score(word, game.require_guess("மரம்")) == "BBB"
    assert Game(["👩‍🚀🚀", "🚀👍🏽"], letters="graphemes", symbols="👩🚀👍🏽").length == 2


def test_the_same_words_in_other_tiles_are_another_game():
    points, clusters = (Game(["காடு", "மாடு"], letters=letters) for letters in ("nfc", "graphemes"))
    assert (points.length, clusters.length) == (4, 2)
    assert points != clusters
    assert points.fingerprint != clusters.fingerprint
    assert differences(points, clusters) == ["tiles of one letter, not graphemes"]


def test_feedback_takes_any_tiles():
    assert (feedback("1+2=3", "9-4=5"), feedback("முதல்", "கடல்", letters="graphemes")) == ("BBBGB", "BBG")


def test_symbols_are_found_with_a_notice_and_then_stored(caplog):
    game = Game(["1+2=3", "9-4=5"])
    assert (game.symbols, "+ - = as tiles" in caplog.text) == ("+-=", True)
    caplog.clear()
    assert Game.from_json(game.to_json()).replace(answers=["1+2=3"]).symbols == "+-="
    assert not caplog.text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"answers": ["a+b", "abc", "abd"]}, "holds '\\+'"),
        ({"answers": ["a+b"], "symbols": ""}, "holds '\\+'"),
        ({"symbols": ":"}, "separates the parts of a history"),
        ({"symbols": "\x1b"}, "cannot be seen"),
        ({"symbols": 3}, "must be text"),
        ({"keep_letters": None}, "must be text"),
        ({"letters": "bytes"}, "nfc, graphemes, code-points"),
    ],
)
def test_bad_alphabets(arguments, message):
    with pytest.raises(InputError, match=message):
        Game(**{"answers": ["ab"]} | arguments)
