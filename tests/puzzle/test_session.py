import pytest

from optimal.game.paste import parse_paste
from optimal.puzzle.board import Board, RefusedError
from optimal.puzzle.stats import Stats
from tests.puzzle.playing import DAY, MISSES


def refusal(move, *args):
    with pytest.raises(RefusedError) as caught:
        move(*args)
    return caught.value


def test_a_win_is_recorded_and_final(home):
    session = home.open(" ADIEU ", "crane")
    assert session.board.rows == (("adieu", "YBBBB"), ("crane", "BYYBB"))
    assert session.board.answer is None
    session.submit("party")
    assert (session.board.answer, session.board.letters["a"], session.board.letters["c"]) == ("party", "G", "B")
    assert [refusal(move).reason for move in (session.undo, session.restart)] == ["recorded", "recorded"]
    assert refusal(session.submit, "salet").reason == "over"
    assert home.open().stats == Stats(1, 1, 1, 1, (0, 0, 1, 0, 0, 0))


@pytest.mark.parametrize(
    ("text", "reason"),
    [("", "spelling"), ("cran", "spelling"), ("cr\x1bne", "spelling"), ("xxxxx", "unknown"), ("Adieu", "repeated")],
)
def test_a_refused_guess_costs_no_turn(home, text, reason):
    refused = refusal(home.open("adieu").submit, text)
    assert refused.reason == reason
    assert str(refused).isprintable()
    assert home.open().board.guesses == ("adieu",)


def test_undo_and_restart(home):
    session = home.open(*MISSES[:3])
    session.undo()
    assert home.open().board.guesses == tuple(MISSES[:2])
    session.restart()
    assert home.open().board == Board("en", DAY)
    assert refusal(session.undo).reason == "empty"


def test_only_a_finished_practice_board_gets_a_new_word(home):
    session = home.open()
    for guess in "crane", "trope":
        session.start_practice()
        session.submit(guess)
    assert (session.board.guesses, session.board.won) == (("crane", "trope"), True)
    session.start_practice()
    session.submit("happy")
    assert (session.board.guesses, session.board.won) == (("happy",), True)


def test_practice_leaves_the_daily_board_and_the_statistics_alone(home):
    session = home.open("adieu")
    session.open_practice()
    session.submit("trope")
    assert session.board.won
    session.undo()
    assert not session.board.over
    session.open_practice(new=True)
    for guess in MISSES:
        session.submit(guess)
    assert (session.board.answer, session.stats.played) == ("happy", 0)
    session.open_daily()
    assert session.board.guesses == ("adieu",)


def test_each_language_keeps_its_board_and_statistics(home):
    session = home.open("adieu")
    session.switch_language("pt")
    session.submit("AÇÕES")
    session.submit("solar")
    session = home.open()
    assert (session.language, session.board.guesses, session.stats.won) == ("pt", ("acoes", "solar"), 1)
    session.switch_language("en")
    assert (session.board.guesses, session.stats.won) == (("adieu",), 0)


def test_hard_mode_gives_its_reason():
    def reason(puzzle, played, guess):
        refused = refusal(Board("en", puzzle, True, (played,)).play, guess)
        return refused.reason, *refused.values

    assert reason(DAY, "salet", "tramp") == ("misplaced", "2", "A")
    assert reason(DAY, "salet", "candy") == ("missing", "T")
    assert reason(3, "skull", "lofty") == ("missing", "2 Ls")


def test_hard_mode_is_claimed_only_by_a_game_that_obeyed_it(home):
    session = home.open("salet")
    session.set_hard(True)
    assert session.board.hard
    session.set_hard(False)
    session.submit("courd")
    session.set_hard(True)
    session.submit("party")
    assert not session.board.hard
    session.open_practice()
    assert session.board.hard


@pytest.mark.parametrize("squares", ["standard", "contrast", "ascii"])
def test_the_review_reads_every_share_text(squares):
    board = Board("en", DAY, True, ("salet", "party"))
    assert board.share(squares).startswith("optimal EN #359 2/6*\n")
    assert parse_paste(board.share(squares), board.game)[:5] == (
        ((None, "BGBBY"), (None, "GGGGG")),
        "hard",
        None,
        False,
        (),
    )
    assert Board("en", 1, False, tuple(MISSES)).share(squares).startswith("optimal EN practice X/6\n")


def test_a_game_begun_before_midnight_counts_for_its_own_day(home):
    session = home.open("adieu")
    home.midnight()
    assert session.refresh() == home.open().board == Board("en", DAY, False, ("adieu",))
    session.submit("party")
    assert session.outdated
    assert session.refresh().won
    session.open_daily()
    session.submit("chute")
    assert (session.outdated, session.stats.streak) == (False, 2)


def test_midnight_replaces_an_empty_board_and_older_ones_are_not_resumed(home):
    session = home.open()
    home.midnight()
    session.submit("adieu")
    assert session.board.number == 360
    home.midnight(2)
    assert home.open().board == Board("en", home.today)


def test_a_missed_day_or_a_loss_ends_the_streak(home):
    home.open("party")
    home.midnight()
    assert home.open().stats.streak == 1
    assert home.open("adieu", "chute").stats.streak == 2
    home.midnight(2)
    assert home.open().stats.streak == 0
    home.midnight(-1)
    stats = home.open(*MISSES).stats
    assert (stats, stats.average) == (Stats(3, 2, 0, 2, (1, 1, 0, 0, 0, 0)), 1.5)


def test_two_windows_on_one_board(home):
    first, second = home.open(), home.open()
    first.submit("adieu")
    assert refusal(second.submit, "crane").reason == "stale"
    second.submit("party")
    assert refusal(first.undo).reason == "stale"
    assert first.refresh().guesses == ("adieu", "party")
    assert first.stats.played == 1


def test_a_window_with_an_old_view_overwrites_nothing(home):
    first, second = home.open(), home.open()
    second.switch_language("pt")
    first.submit("party")
    second.submit("solar")
    first.set_display(ascii=True)
    third = home.open()
    assert (third.language, third.stats.won, third.settings.ascii, first.stats.won) == ("pt", 1, True, 1)
