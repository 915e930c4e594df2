"""Which game a player is taken to mean, and what recording an answer does to the advice."""

from datetime import date

import pytest

from optimal import Game, InputError, advise, compare, evaluate, feedback, openers, review
from optimal.coach import kept
from optimal.coach.transcript import AnswerNeededError
from optimal.formats.opener_tables import pack
from optimal.game.daily import record
from optimal.game.daily.answers import PastAnswer
from optimal.game.daily.past import Past
from optimal.tree.shipped import shipped_tree
from tests.daily.test_record import run
from tests.tables import ship

pytestmark = pytest.mark.usefixtures("state_folder")

DAILY = Game.following(Past())
LOST = "salet crony round found mound pound"


def test_players_get_todays_game_and_next_says_that_it_does_not():
    assert "Advice for today's game" in run("play", input="").stdout
    assert "On today's game" in run("review sater:GGGGG").stdout
    unnamed, named = run("next"), run("next --words original")
    assert "the original list of 2021" in unnamed.stdout
    assert ("--words daily" in unnamed.stderr, named.stderr) == (True, "")


def test_an_old_answer_is_todays_repeat_unless_its_day_is_named():
    rows = [(guess, feedback(guess, "brink")) for guess in ("adieu", "crown", "brink")]
    found = review(DAILY, rows, opener="adieu")
    assert found.moves[-1].best == advise(DAILY, rows[:-1]).guess == "print"
    assert any("--as-of 2022-" in notice for notice in found.notices)
    day = next(day for day, word in DAILY.past.answers if word == "brink")
    then = review(Game.named("daily", as_of=day), rows, opener="adieu")
    shared = review(DAILY, f"Wordle {(day - date(2021, 6, 19)).days} 3/6\nadieu crown brink", opener="adieu")
    assert (then.moves[-1].best, then.word_list) == ("brink", f"the daily game of {day}")
    assert shared == then


def test_a_header_holds_bare_guesses_to_its_score():
    game = Game.named("original")
    with pytest.raises(AnswerNeededError, match="--answer"):
        review(game, f"Wordle 1,236 X/6\n{LOST}")
    with pytest.raises(AnswerNeededError):
        review(game, LOST, share="Wordle 1,236 X/6")
    with pytest.raises(InputError, match="was lost, but pound"):
        review(game, f"Wordle 1,236 X/6\n{LOST}", answer="pound")
    with pytest.raises(InputError, match="a win in 3"):
        review(game, "Wordle 1,236 3/6\nsalet crony")
    assert review(game, f"Wordle 1,236 X/6\n{LOST}", answer="wound").outcome == "lost"
    assert review(game, "Wordle 1,236 2/6\nsalet", answer="palsy").outcome == "won"


def test_after_recording_the_first_advice_is_a_lookup_and_the_review_is_exact():
    run("past add billy --date 2026-09-01")
    game = Game.named("daily")
    for mode in "normal", "hard":
        advice = advise(game.replace(mode=mode), time_limit=0)
        assert (advice.source, advice.status, advice.proven) == ("tree", "optimal", False)
    found = review(game, ["adieu", "crown", "abode"], time_limit=60)
    assert (found.exact, found.par) == (True, advise(game).expected)
    assert found.moves[0].loss_low == found.moves[0].loss_high > 0
    assert any("par is that of SATER" in notice for notice in found.notices)


def test_a_kept_tree_proves_nothing_of_the_other_openers():
    record.add([PastAnswer(date(2026, 9, 1), "billy")])
    game = Game.named("daily")
    kept.keep(game, shipped_tree(DAILY).root)
    found = compare(game, [], time_limit=0)
    assert (found.strategies[0].status, found.strategies[0].proven) == ("optimal", False)
    assert found.notices == ("The optimum shown is for the opener SATER.",)
    assert evaluate(game, kept.kept_tree(game), top=0, time_limit=0).optimum is None


def test_a_kept_tree_that_is_damaged_or_of_another_game_is_not_used(state_folder):
    record.add([PastAnswer(date(2026, 9, 1), "billy")])
    game, root = Game.named("daily"), shipped_tree(DAILY).root
    kept.keep(game, root)
    (path,) = (state_folder / "solved").iterdir()
    kept.keep(game.replace(max_depth=7), root)
    other = next(file for file in path.parent.iterdir() if file != path)
    assert kept.kept_tree(game.replace(max_depth=7)).opener == root.guess
    for content in b"junk", other.read_bytes():
        path.write_bytes(content)
        assert kept.kept_tree(game) is None


def test_your_own_history_borrows_the_shipped_ranking(monkeypatch, tmp_path):
    totals = {word: 80000 + place for place, word in enumerate(DAILY.guesses)}
    ship(monkeypatch, tmp_path, pack(DAILY, totals))
    game = Game.named("daily", past=["billy"])
    found = openers(game, "tarse")
    assert found.openers[0].rank == DAILY.guesses.index("tarse") + 1
    assert found.openers[0].total == advise(game, opener="tarse").total
    assert "without your own" in found.notices[0]


def test_a_borrowed_ranking_does_not_overrule_the_advice(monkeypatch, tmp_path):
    ship(monkeypatch, tmp_path, pack(DAILY, dict.fromkeys(DAILY.guesses, 90000) | {"tarse": 70000, "sater": 70001}))
    advice = advise(Game.named("daily", past=["billy"]), top=1, time_limit=60)
    assert (advice.guess, advice.status, advice.alternatives.guesses[0].guess) == ("sater", "optimal", "tarse")
    assert "without your own" in advice.alternatives.notices[0]
