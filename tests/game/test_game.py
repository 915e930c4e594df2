"""The Game: its lists, letters, weights and stored form."""

import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from optimal import Game, InputError
from optimal.base.limits import MAX_UNITS
from optimal.game.words import fingerprint
from scripts.fetch_lists import FINGERPRINTS


@pytest.mark.parametrize(
    ("name", "answers", "guesses", "sizes"),
    [
        ("original", "original-answers", "original-guesses", (2315, 12972)),
        ("nyt-2022", "nyt-2022-answers", "nyt-2022-guesses", (2309, 14855)),
        ("extended", "extended-answers", "nyt-2022-guesses", (3158, 14855)),
        ("all", "nyt-2022-guesses", "nyt-2022-guesses", (14855, 14855)),
        ("termo", "termo-answers", "termo-guesses", (1320, 10577)),
    ],
)
def test_bundled_lists(name, answers, guesses, sizes):
    game = Game.named(name)
    assert (len(game.answers), len(game.guesses)) == sizes
    assert fingerprint(game.answers) == FINGERPRINTS[answers]
    assert fingerprint(game.guesses) == FINGERPRINTS[guesses]
    copy = pickle.loads(pickle.dumps(game))
    assert (copy, copy.name, hash(copy)) == (game, name, hash(game))


def test_case_order_and_duplicates_do_not_matter():
    game = Game(["SLATE\n", " crane", "slate"], iter(["Salet"]))
    assert (game.answers, game.guesses) == (("crane", "slate"), ("crane", "salet", "slate"))
    assert game == Game(["crane", "slate"], ["salet"])
    with pytest.raises(AttributeError):
        game.mode = "hard"


def test_the_fingerprint_covers_all_that_decides_a_result():
    game = Game(["ab", "cd"], ["ef"])
    changes = [
        {"mode": "hard"},
        {"max_depth": 5},
        {"guesses": []},
        {"answers": ["ab"]},
        {"weights": {"ab": 1, "cd": 2}},
    ]
    assert len({game.fingerprint, *(game.replace(**change).fingerprint for change in changes)}) == 6


def test_the_name_and_opener_follow_the_lists():
    game = Game.named("original")
    hard = game.replace(mode="hard", max_depth=5)
    assert (game.default_opener, hard.default_opener, hard.name) == ("salet", "palet", "original")
    fewer = game.replace(answers=game.answers[1:])
    assert (fewer.name, fewer.default_opener) == (None, "salet")
    assert (game.answers_only().name, game.answers_only().default_opener) == (None, None)
    assert Game.from_json(Game(["slate"]).to_json() | {"origin": "original"}).name is None


def test_remaining():
    game = Game.named("original")
    assert game.remaining([("salet", "YGGBB")]) == ["palsy"]
    assert len(game.remaining([("audio", "BYBBB")])) == 109


def test_letters_are_code_points():
    assert Game(["SUEN\u0303O", "sueno", "GRÖẞE"]).answers == ("größe", "sueno", "sueño")
    assert Game(["किताब"]).length == 5
    assert Game(["maßen"]).capitals("maßen") == "MAßEN"


def test_turkish_i():
    game = Game(["KIRIK", "İNSAN", "i\u0307klim"])
    assert game.answers == ("iklim", "insan", "kırık")
    assert (game.require_guess("KIRIK"), game.require_guess("İNSAN")) == ("kırık", "insan")
    assert game.capitals("iklim") == "İKLİM"
    assert Game(["irate"]).require_guess("IRATE") == "irate"


def test_termo_plays_folded_and_shows_accents():
    game = Game.from_json(json.loads(json.dumps(Game.named("termo").to_json())))
    assert game.require_guess("BERÇO") == game.require_guess("berco") == "berco"
    assert game.display("berco") == "berço"
    assert game.answers_only("abaca").display("abaca") == "abacá"


def test_weights_are_exact():
    game = Game(["ab", "cd", "ef"], weights={"AB": 0.1, "cd": 0.2, "ef": 2, "unlisted": 9})
    assert game.units == {"ab": 1, "cd": 2, "ef": 20}
    assert game.amount(3) == 0.3
    whole = Game(["ab", "cd"], weights={"ab": 10, "cd": 30.0})
    assert (whole.units, repr(whole.amount(4))) == ({"ab": 1, "cd": 3}, "40")


def test_weights_too_fine_for_the_grid_are_rounded_with_a_notice(caplog):
    game = Game(["ab", "cd", "ef"], weights={"ab": 1 / 3, "cd": 1e-30, "ef": 1})
    assert sum(game.units.values()) <= MAX_UNITS
    assert game.units["cd"] == 1
    assert game.amount(game.units["ab"]) == pytest.approx(1 / 3, rel=1e-12)
    assert "rounded" in caplog.text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"answers": []}, "no answers"),
        ({"answers": "slate"}, "list of words"),
        ({"answers": [12345]}, "not text"),
        ({"answers": ["ab\ncd"]}, "not a letter"),
        ({"answers": ["a"]}, "2 to 12"),
        ({"answers": ["a" * 13]}, "2 to 12"),
        ({"guesses": ["abc"]}, "'abc' has 3 letters"),
        ({"mode": "easy"}, "normal, hard, strict"),
        *(({"max_depth": depth}, "1 to 30") for depth in (0, 31, 2.5, True, "6")),
        *(({"weights": {"ab": bad}}, "above 0") for bad in (0, -1, float("nan"), 10**400, "2", None)),
        ({"weights": {"cd": 1}}, "'ab' has no weight"),
        ({"weights": [1]}, "map each answer"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(InputError, match=message):
        Game(**{"answers": ["ab"]} | arguments)


def test_unknown_names_and_guesses():
    with pytest.raises(InputError, match="original, nyt-2022"):
        Game.named("nyt")
    with pytest.raises(InputError, match="'zz' is not on the list of guesses"):
        Game(["ab"]).require_guess("ZZ")


WORDS = st.text("aáAiIıİğßς1", min_size=2, max_size=2)


@given(st.dictionaries(WORDS, st.floats(1e-20, 1e20), min_size=1), st.lists(WORDS), st.booleans())
def test_json_keeps_everything(weights, guesses, fold):
    game = Game(list(weights), guesses, "strict", 3, weights, fold_accents=fold)
    copy = Game.from_json(json.loads(json.dumps(game.to_json())))
    assert (copy, copy.units, copy.fingerprint) == (game, game.units, game.fingerprint)
    assert copy.normalise("IÁ") == game.normalise("IÁ")
    assert sum(game.units.values()) <= MAX_UNITS


@pytest.mark.parametrize("key", list(Game(["ab"]).to_json()))
@pytest.mark.parametrize("value", [-1, [[]], {"ab": "\x1b[2J"}])
def test_damaged_json_is_refused(key, value):
    with pytest.raises(InputError):
        Game.from_json(Game(["áb"], fold_accents=True).to_json() | {key: value})


def test_remaining_reads_rows_as_people_write_them():
    game = Game.named()
    assert game.remaining([("SALET", "yggbb")]) == game.remaining(["salet:122.."]) == ["palsy"]
    with pytest.raises(InputError, match="6 colours for 5 letters"):
        game.remaining([("crane", "BBYBBG")])


def test_a_game_knows_whether_its_depth_limit_was_stated():
    usual = Game(["slate", "crane"])
    games = usual, usual.replace(mode="hard"), usual.replace(answers=["slate"]), usual.replace(max_depth=6)
    assert [(game.max_depth, game.depth_stated) for game in games] == [(6, False)] * 3 + [(6, True)]
    assert [pickle.loads(pickle.dumps(game)).depth_stated for game in games] == [False] * 3 + [True]


def test_games_that_get_other_advice_are_unequal_though_a_tree_serves_both():
    named, daily, own = Game.named("original"), Game.named("daily"), Game(["slate"], ["crane"])
    fewer = named.replace(answers=named.answers[1:])
    for game, other in [
        (named, Game(named.answers, named.guesses)),
        (fewer, Game(fewer.answers, fewer.guesses)),
        (daily, Game.named("daily", as_of="2026-12-01")),
        (own.answers_only(), Game(["slate"])),
        (own, own.replace(symbols="+")),
    ]:
        assert game.plays_like(other)
        assert other != game == pickle.loads(pickle.dumps(game))
    assert not own.plays_like(own.replace(mode="hard"))
