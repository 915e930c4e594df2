"""`advise` with boards: its rows, its limits, and the real lists."""

import pytest

from optimal import Game, InputError, NoAnswerError, advise
from optimal.boards.advice import advise_boards
from optimal.solver.execute.executor import Executor
from optimal.solver.execute.workspace import Workspace
from optimal.solver.run.budget import Budget
from tests.boards.naive_boards import played

GAME = Game.named()
ROWS = played(["salet", "courd"], ["crumb", "vivid"])


def test_one_board_is_the_ordinary_advice():
    assert advise(GAME, ["audio:BYBBB"], boards=1) == advise(GAME, ["audio:BYBBB"])


def test_the_last_open_board_is_played_as_a_single_one():
    both = advise(GAME, ["audio:GGGGG/BYBBB"], boards=2)
    alone = advise(GAME.replace(max_depth=7), ["audio:BYBBB"])
    assert (both.guess, both.status, both.remaining) == (alone.guess, "optimal", (0, 109))
    assert both.expected == both.lower_bound == alone.expected


@pytest.mark.parametrize(
    "history",
    [
        "salet:BBBBB/BBBBB courd:GBGYB/BBBBG",
        "SALET bbbbb ----- \n courd: 20210 / ⬛⬛⬛⬛🟩",
        ["salet", "BBBBB/BBBBB", "courd:g.gy.", "....g"],
        [("salet", "BBBBB/BBBBB"), ("courd", ["GBGYB", "BBBBG"])],
    ],
)
def test_every_way_to_write_the_rows(history):
    assert advise(GAME, history, boards=2).rows == (("salet", ("BBBBB", "BBBBB")), ("courd", ("GBGYB", "BBBBG")))


def test_words_that_look_like_colours():
    game = Game(["012", "120", "201", "210"], symbols="012")
    assert advise(game, "012 111 121 120 222 112", boards=2).rows == (("012", ("YYY", "YGY")), ("120", ("GGG", "YYG")))


@pytest.mark.parametrize(
    ("history", "message"),
    [
        ("salet:BYBBB", "Row 1: board 2 has no colours. Give colours for 2 boards, as in salet:BBBBB/BBBBB."),
        ("salet:BYBBB courd:BBBBB/BBBBB", "Row 1: board 2 has no colours"),
        ("salet:BYBBB/BBBBB/BBBBB", "Row 1: there is no board 3"),
        ("salet:BYBBB//BBBBB", "Row 1: there is no board 3"),
        ("salet:/BBBBB", "Row 1: board 1 has no colours"),
        ("salet:BYBBB/BBBB", "Row 1: on board 2, 'BBBB' has 4 colours"),
        ("salet:BYBBZ/BBBBB", "Row 1: on board 1, 'Z' in 'BYBBZ' is not a colour"),
        ("salet:BYBBB/-", "Row 1: board 2 is not won yet"),
        ("crane:GGGGG/BBBBB moist:BBBBB/BBBBB", "Row 2: board 1 was won earlier. Write -"),
        ("crane:GGGGG/GGGGG moist:-/-", "Row 2: every board was won by row 1"),
        ("slaet:BBBBB/BBBBB", "Row 1: SLAET is not in the word list"),
        ("sale:BBBBB/BBBBB", "Row 1: 'sale' has 4 letters"),
        ("salet:BBBBB/BBBBB " * 8, "Row 8: the game allows 7 guesses"),
        ([3], "Row 1: '3' is not a row"),
        ("x" * 100_001, "more than 100,000 characters"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_row_is_named_with_its_board(history, message):
    with pytest.raises(InputError) as caught:
        advise(GAME, history, boards=2)
    assert message in str(caught.value)


def test_colours_that_no_word_fits_name_their_board():
    with pytest.raises(NoAnswerError, match=r"[Oo]n board 2, .*crane:GGGGY"):
        advise(GAME, "crane:BBBBB/GGGGY", boards=2)


def test_a_board_that_no_listed_answer_fits_is_widened_alone():
    advice = advise(GAME, played(["salet", "courd", "nymph"], ["crumb", "boson"]), boards=2)
    assert (advice.candidates, advice.status, advice.expected) == ((("crumb",), ("boson",)), "optimal", 2)
    assert [notice[:31] for notice in advice.notices] == ["Board 2: No listed answer fits,"]


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        (GAME.replace(mode="hard"), {"boards": 2}, "contradict"),
        (GAME.replace(mode="strict"), {"boards": 2}, "strict mode"),
        (GAME, {"boards": 17}, "from 1 to 16"),
        (GAME, {"boards": 0}, "from 1 to 16"),
        (GAME, {"boards": 2.0}, "whole number"),
        (GAME, {"boards": 2, "top": 3}, "top is for a single board"),
        (GAME, {"boards": 2, "opener": "crane"}, "opener is for a single board"),
    ],
)
def test_refusals(game, options, message):
    with pytest.raises(InputError, match=message):
        advise(game, **options)


def test_the_depth_limit_follows_the_boards_unless_it_is_stated():
    assert advise(GAME, ROWS, boards=2).max_depth == 7
    assert advise(Game.named(max_depth=6), ROWS, boards=2).max_depth == 6


def test_the_end_of_a_game():
    won = advise(GAME, "crane:GGGGG/BBBBB moist:-/GGGGG", boards=2)
    assert (won.guess, won.status, won.turn, won.remaining, won.win_chance) == (None, "solved", 2, (0, 0), 1)
    lost = advise(GAME.replace(max_depth=2), ROWS, boards=2)
    assert (lost.guess, lost.status, lost.win_chance) == (None, "lost", 0)


@pytest.mark.parametrize("boards", [2, 4, 8, 16])
def test_an_opener_is_bounded_and_its_figures_are_estimates(boards):
    advice = advise_boards(GAME, [], boards, Budget(), 10**7)
    assert (advice.guess, advice.status, advice.proven) == ("salet", "bounded", False)
    assert advice.samples > 0
    assert boards + 1 < advice.lower_bound < advice.expected < boards + 5


def test_a_search_that_is_out_of_time_still_gives_a_guess():
    advice = advise(GAME, played(["fuzzy"], ["crane", "moist"]), boards=2, time_limit=0)
    assert (advice.status, GAME.is_guess(advice.guess)) == ("bounded", True)
    assert 3 < advice.lower_bound <= advice.expected


def test_a_small_endgame_is_proven_even_with_no_time_left():
    rows = played(["salet", "courd"], ["crumb", "whack"])
    assert advise_boards(GAME, rows, 2, Budget(0), 10**9).status == "optimal"


def test_the_budget_stops_a_search_with_effort_left():
    advice = advise_boards(GAME, played(["fuzzy"], ["crane", "moist"]), 2, Budget(0.01), 10**15)
    assert advice.status == "bounded"


def test_the_searcher_that_was_borrowed_is_as_good_as_before():
    def cost():
        executor = Executor(workspace := Workspace(GAME, threads=1, warm=True))
        engine = workspace.engine
        problem = engine.groups(engine.start(6), engine.guess_number["audio"])["BYBBB"]
        return executor.searcher.guess_cost(problem, engine.guess_number["crumb"])

    before = cost()
    advise(GAME, ROWS, boards=2)
    assert cost() == before
