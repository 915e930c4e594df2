import pytest
from hypothesis import given

from optimal import review
from optimal.base.errors import BadRowError, InputError
from optimal.coach.transcript import read_game
from optimal.game.game import Game
from optimal.solver.run.budget import Budget
from tests import naive
from tests.coach.plays import plays, seeded

ORIGINAL = Game.named("original")
IGHT = Game(["fight", "light", "might", "night", "right"], ["flmnr"], max_depth=3)
ROWS = (("audio", "BYBBB"), ("shrub", "BBYYG"), ("crumb", "GGGGG"))


def assert_adds_up(result):
    assert sum(move.loss + move.luck for move in result.moves) == pytest.approx(result.score - result.par)
    assert sum(move.loss for move in result.moves) == pytest.approx(result.loss)
    assert result.loss + result.luck == pytest.approx(result.score - result.par)
    assert all(0 <= move.loss_low <= move.loss <= move.loss_high for move in result.moves)


def test_the_worked_example():
    result = review(ORIGINAL, ROWS, budget=Budget())
    shrub = result.moves[1]
    assert (shrub.remaining, shrub.best_total, shrub.total) == (109, 280, 308)
    assert shrub.loss == 28 / 109
    assert (result.outcome, result.answer, result.score, result.par) == ("won", "crumb", 3, 7920 / 2315)
    assert result.exact
    assert_adds_up(result)


@seeded
@given(plays(least=1))
def test_each_loss_agrees_with_the_naive_solver(play):
    game, rows = play
    result = review(game, rows, budget=Budget())
    assert result.exact
    assert_adds_up(result)
    for turn, move in enumerate(result.moves):
        before = rows[:turn]
        best, played = naive.least_total(game, None, before), naive.least_total(game, move.guess, before)
        assert move.guaranteed == (best is not None)
        assert move.forfeits == (best is not None and played is None)
        if played is not None:
            mass = sum(game.units[word] for word in naive.position(game, before)[0])
            assert move.loss == (played - best) / mass
            assert naive.least_total(game, move.best, before) == best
            assert move.as_good == (played == best)


@seeded
@given(plays(least=1, secrets="guesses"))
def test_it_adds_up_when_the_answer_is_not_listed(play):
    assert_adds_up(review(*play, budget=Budget()))


def test_a_lost_game_names_the_move_that_gave_up_the_win():
    result = review(IGHT, ["fight:BGGGG", "light:BGGGG", "might:BGGGG"], budget=Budget())
    assert [move.forfeits for move in result.moves] == [False, True, False]
    assert [move.guaranteed for move in result.moves] == [True, True, False]
    assert (result.outcome, result.score, result.par) == ("lost", 4.5, 2)
    assert_adds_up(result)


@seeded
@given(plays(least=1))
def test_a_bracket_always_holds_the_exact_loss(play):
    budget = Budget()
    budget.cancel()
    rushed, exact = review(*play, budget=budget), review(*play, budget=Budget())
    assert_adds_up(rushed)
    for guessed, known in zip(rushed.moves, exact.moves, strict=True):
        assert guessed.loss_low <= known.loss <= guessed.loss_high


def test_without_time_the_loss_is_a_bracket_that_holds_the_exact_one(monkeypatch):
    monkeypatch.setattr("optimal.coach.values.stored_total", lambda game, opener: None)
    budget = Budget()
    budget.cancel()
    rushed = review(ORIGINAL, ["adieu:BBBBB", "shyly:BBBBB"], budget=budget)
    opener = rushed.moves[0]
    assert not rushed.exact
    assert not opener.exact
    assert opener.loss_low <= (8370 - 7920) / 2315 <= opener.loss_high
    assert_adds_up(rushed)


@pytest.mark.parametrize(
    ("words", "options"),
    [
        (["audio", "SHRUB", "crumb"], {}),
        (["audio", "shrub", "crumb"], {"answer": "CRUMB"}),
        (["audio:01000", "shrub", "crumb:GGGGG"], {"answer": "crumb"}),
        (["audio", "shrub", "crumb"], {"share": "Wordle 1,590 3/6\n\n⬛🟨⬛⬛⬛\n⬛⬛🟨🟨🟩\n🟩🟩🟩🟩🟩"}),
        ([], {"share": "⬛🟨⬛⬛⬛ AUDIO\n⬛⬛🟨🟨🟩 SHRUB\n🟩🟩🟩🟩🟩 CRUMB"}),
        (["audio", "shrub", "crumb"], {"share": "⬛🟨⬛⬛⬛ AUDIO\n⬛⬛🟨🟨🟩\n🟩🟩🟩🟩🟩 CRUMB"}),
        (["audio", "shrub"], {"answer": "crumb", "share": "⬜🟦⬜⬜⬜\n⬜⬜🟦🟦🟧\n🟧🟧🟧🟧🟧"}),
    ],
)
def test_every_way_to_write_a_game_gives_the_same_rows(words, options):
    assert read_game(ORIGINAL, words, **options).rows == ROWS


def test_a_transcript_that_contradicts_itself_is_refused():
    with pytest.raises(BadRowError, match="gives BBYYG") as caught:
        read_game(ORIGINAL, ["audio", "shrub:BBYYY"], answer="crumb")
    assert caught.value.row == 1
    with pytest.raises(BadRowError, match="has crumb beside it, not audio"):
        read_game(ORIGINAL, ["audio"], share="🟩🟩🟩🟩🟩 CRUMB")
    with pytest.raises(BadRowError, match="no colours"):
        read_game(ORIGINAL, ["audio:BYBBB", "shrub"])
    with pytest.raises(InputError, match="one guess for each row"):
        read_game(ORIGINAL, ["audio", "crumb"], share="🟩🟩🟩🟩🟩")


def test_an_answer_from_a_newer_list_may_be_the_only_word_that_fits_before_it_is_played():
    found = review(Game.named("original"), "taser tares tarse")
    assert (found.outcome, [move.remaining_after for move in found.moves]) == ("won", [1, 1, 1])
    assert found.loss + found.luck == pytest.approx(found.score - found.par)
