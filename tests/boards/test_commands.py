"""`next --boards` and `play --boards`."""

import json

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from optimal.cli.main import main

FIRST = "salet:BBBBB/BBBBB courd:GBGYB/BBBBG"  # CRUMB and VIVID.
SCRAPS = ["cab", "dab", "BBB", "BGG", "GGG", "BGG/GGG", "-", "/", ":", "undo", "fix", "1", "2", "list", "new", "\x00"]


def run(*arguments, lines=(), columns=80):
    typed = "".join(f"{line}\n" for line in lines)
    return CliRunner().invoke(main, arguments, input=typed, env={"COLUMNS": str(columns)}, catch_exceptions=False)


def play(*lines, options=("--boards", "2"), columns=80):
    result = run("play", "--time-limit", "0.01", *options, lines=lines, columns=columns)
    assert result.exit_code == 0
    return result.output


def test_next_as_json():
    found = json.loads(run("next", "--boards", "2", "--json", *FIRST.split()).stdout)
    assert (found["status"], found["win_chance"], found["max_depth"]) == ("optimal", 1, 7)
    assert found["expected"] == found["lower_bound"] > 2
    assert found["remaining"] == [len(words) for words in found["candidates"]]
    assert found["rows"][1] == {"guess": "courd", "colours": ["GBGYB", "BBBBG"]}


def test_next_says_how_sure_it_is():
    assert "(optimal)" in run("next", "--boards", "2", FIRST).stdout
    start = run("next", "--boards", "4", "--time-limit", "1").stdout
    assert "not proven" in start
    assert "2,315 on each of 4 boards" in start
    assert "(wins most often)" in run("next", "--boards", "2", "--max-depth", "4", FIRST).stdout


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["--mode", "hard"], 2, "contradict"),
        (["--hint", "2"], 2, "single board"),
        (["--boards", "40"], 2, "from 1 to 16"),
        (["--boards", "-9"], 2, "from 1 to 16"),
        (["crane:BBBBB/GGGGY"], 1, "board 2"),
        ([FIRST, "--max-depth", "2"], 1, "Out of guesses"),
    ],
)
def test_next_exits(arguments, code, message):
    result = run("next", "--boards", "2", *arguments)
    assert (result.exit_code, message in result.output) == (code, True)


def test_play_takes_a_board_at_a_time_and_shows_them_side_by_side():
    output = play("salet", "BBBBB", "00000", "crumb ggggg", "BBBBB", "vivid", "GGGGG", "")
    assert "2,315 on each" in output  # Not today's list, as with one board.
    assert "Colours for CRUMB on board 2: BBBBB" in output
    assert "Colours for VIVID on board 2: GGGGG" in output
    assert "  2  CRUMB GGGGG   CRUMB BBBBB\n  3                VIVID GGGGG\n     won           won\n" in output
    assert "Solved all 2 boards in 3." in output


def test_play_takes_whole_rows():
    assert "Solved all 2 boards in 4." in play(FIRST, "crumb", "GGGGG BBBBB", "vivid -/GGGGG")


def test_boards_wrap_to_the_terminal():
    output = play("crane " + "/".join(["GGGGG"] * 8), options=("--boards", "8"))
    assert "Board 4\n" in output
    assert "\n     Board 5" in output


def test_a_typo_changes_nothing():
    output = play("slaet", "undo", "crane", "BBB", "GGGGY", "GGGGG", "BBBBZ", "GGGGG")
    for message in (
        "not in the word list",
        "nothing to undo",
        "3 colours for 5",
        "On board 1, no word",
        "not a colour",
    ):
        assert message in output
    assert "Solved all 2 boards in 1." in output


def test_undo_takes_back_one_board_at_a_time():
    assert "Solved all 2 boards in 1." in play("crane", "BBBBB", "BBBBB", "undo", "undo", "GGGGG", "GGGGG")


def test_fix_corrects_an_earlier_row_and_keeps_the_colours_typed():
    output = play("crane BBBBB/GBBBB", "moist", "GGGGG", "GGGGG", "fix 1 2 BBBBB", "GGGGG")
    assert "fix ROW 2 COLOURS" in output
    assert "Solved all 2 boards in 2." in output


def test_a_fix_that_wins_the_board_being_asked_for():
    assert "Solved all 2 boards in 2." in play("crane BBBBB/GBBBB", "moist", "GGGGG", "fix 1 2 GGGGG", "GGGGG")


@settings(max_examples=40)
@given(st.lists(st.lists(st.sampled_from(SCRAPS), max_size=4).map(" ".join), max_size=12))
def test_no_typing_ends_in_a_traceback(tmp_path_factory, lines):
    words = tmp_path_factory.getbasetemp() / "boards.txt"
    words.write_text("cab\ndab\nfab\nxyz\n")
    assert "Traceback" not in play(*lines, options=("--boards", "2", "--answers", str(words)))
