"""The daily game's words and weights."""

import pickle
from collections import Counter
from datetime import date, timedelta
from pathlib import Path

import pytest

from optimal import Game, InputError, advise, load, verify
from optimal.game import bundled
from optimal.game.daily import record
from optimal.game.daily.answers import FIRST_DAY, PastAnswer, last_shipped_day, shipped
from optimal.game.daily.past import Past

DAILY = Game.following(Past())


def test_the_shipped_history_has_every_day():
    assert [day for day, _ in shipped()] == [FIRST_DAY + timedelta(number) for number in range(1890)]
    assert (shipped()[0].word, shipped()[-1].word, last_shipped_day()) == ("cigar", "trace", date(2026, 8, 21))


def test_a_game_of_answers_only_still_knows_every_word_on_another_day():
    earlier = DAILY.answers_only().with_past(Past(as_of=date(2025, 1, 1)))
    assert not earlier.is_guess("aahed")
    assert (earlier.unrestricted.is_guess("aahed"), earlier.unrestricted.past) == (True, earlier.past)


def test_the_answers_are_both_lists_and_every_past_answer():
    listed = {*bundled.words("nyt-2022-answers"), *bundled.words("extended-answers")}
    assert Game.named("daily") == DAILY
    assert set(DAILY.answers) == listed | {"loris", "kefir"}
    assert DAILY.guesses == Game.named("nyt-2022").guesses
    assert Counter(DAILY.weights.values()) == {40: 489, 6: 345, 3: 811, 1: 1523}


@pytest.mark.parametrize("day", ["2021-01-01", "2021-06-21", "2023-05-01", "2026-02-02", "2031-01-01"])
def test_no_weight_is_zero_and_a_played_word_is_never_the_likelier(day):
    past = Past(as_of=date.fromisoformat(day))
    assert min(past.weights.values()) >= 1
    assert past.weights["billy"] == max(past.weights.values()) == 40


def test_a_day_knows_nothing_of_itself_or_later_days():
    before = Game.named("daily", as_of="18 July 2025", past={"2025-07-18": "aahed", "2026-09-01": "billy"})
    assert before == Game.named("daily", as_of=date(2025, 7, 18))
    assert before.default_opener == Game.named("extended").default_opener != DAILY.default_opener
    assert "loris" not in before.answers
    assert before.past.through == date(2025, 7, 17)
    assert "loris" in Game.named("daily", as_of="2025-07-19").answers


def test_recent_answers_count_most():
    admitted = [word for word, weight in DAILY.weights.items() if weight == 3]
    later = Game.named("daily", past=[(date(2026, 8, 22) + timedelta(n), word) for n, word in enumerate(admitted[:90])])
    assert later.weights[admitted[-1]] > later.weights["billy"]


def test_a_gap_in_the_record_changes_nothing():
    soon, late = (Game.named("daily", past={day: "billy"}) for day in ("2026-08-22", "2028-06-01"))
    assert (soon.plays_like(late), late.plays_like(DAILY)) == (True, False)
    assert Game.named("daily", as_of="2028-06-01").plays_like(DAILY)
    assert soon.past.summary == "Past answers are known up to 2026-08-22."
    assert late.past.summary == "Past answers are known up to 2028-06-01, with 649 days missing since 2026-08-21."


def test_known_answers_are_not_repeats():
    assert Game.named("daily", past=[word for _, word in shipped()]) == DAILY
    assert Game.named("daily", past=[(day + timedelta(1), word) for day, word in shipped()]) == DAILY


def test_answers_without_a_date_come_after_the_shipped_ones(caplog):
    game = Game.named("daily", past=["billy", "aahed"])
    assert (game.weights["billy"], game.weights["aahed"]) == (1, 1)
    assert "2 more have no date" in game.past.summary
    assert Game.named("daily", past=["billy"], as_of="2026-08-22").plays_like(DAILY)
    assert "taken to be later" in caplog.text


def test_a_game_is_not_its_own_past(state_folder):
    record.add([PastAnswer(date(2026, 8, 22), "billy")])
    assert Game.named("daily").weights["billy"] == 1
    assert Game.named("daily").before_game("billy").plays_like(DAILY)
    narrow = Game.named("daily", "hard").answers_only().before_game("billy")
    assert narrow.plays_like(DAILY.replace(mode="hard").answers_only())
    assert Game.named("daily", as_of="2026-09-01").before_game("billy").plays_like(DAILY)
    repeat = Game.named("daily", as_of="2027-09-01")
    assert repeat.before_game("billy") is repeat


def test_the_past_survives_a_copy_only_with_its_weights():
    game = Game.named("daily", past={"2026-08-22": "billy"}, as_of="2026-09-01")
    copy = pickle.loads(pickle.dumps(game))
    assert (copy, copy.past, copy.name, copy.default_opener) == (game, game.past, "daily", game.default_opener)
    forged = game.to_json()
    forged["weights"]["billy"] = 40
    assert (Game.from_json(forged).name, Game.from_json(forged).past) == (None, None)
    assert (game.replace(weights=None).name, game.replace(weights=None).past) == (None, None)


def test_a_tree_stored_for_an_earlier_history_keeps_that_history():
    path = Path(__file__).parents[1] / "tree/version-1-daily.parquet"
    tree = load(path)
    assert (tree.total, tree.status, tree.game.name) == (82903, "optimal", "daily")
    assert tree.game.plays_like(Game.named("daily", as_of="2026-06-01"))
    assert not tree.game.plays_like(DAILY)
    assert pickle.loads(pickle.dumps(tree.game)).past == tree.game.past
    assert advise(tree.game, tree=tree).past_through == "2026-05-31"
    assert tree.game.with_past(tree.game.past.refreshed()) == DAILY
    assert verify(path).valid


def test_other_lists_refuse_a_past():
    with pytest.raises(InputError, match="'daily'"):
        Game.named("original", past=["billy"])
