import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from optimal.cli.main import main

SCRAPS = ["salet", "palsy", "YGGBB", "GGGGG", "GGGGY", "undo", "fix", "1", "why", ":", "/", "ß", "🟩", "\x00"]


def play(*lines, options=()):
    result = CliRunner().invoke(
        main,
        ["play", *(options if "--answers" in options else ["--words", "original", *options])],
        input="\n".join(lines) + "\n",
        catch_exceptions=False,
    )
    assert result.exit_code == 0
    assert "\x1b" not in result.output
    return result.output


@pytest.mark.parametrize("lines", [["", "YGGBB"], ["YGGBB"], ["Salet", "1 2 2 0 0"], ["salet yggbb"], ["salet:ygg.."]])
def test_every_way_to_enter_a_row(lines):
    output = play(*lines, "", "ggggg", "")
    assert "1  SALET YGGBB" in output
    assert "Solved in 2: PALSY." in output


def test_no_typo_ends_the_game_or_changes_it():
    typos = ["sal", "slaet", "BYB", "\x1b[31m", "undo", "fix", "fix 9 BBBBB", "/what", "a b c", ":"]
    output = play(*typos, "", "YGG", "YGGBZ", "GGGGY", "YGGBB", "GGGGG")
    assert "SLAET is not in the word list" in output
    assert "3 colours for 5 letters" in output
    assert "No word fits" in output
    assert "Solved in 2: PALSY." in output


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(st.sampled_from(SCRAPS), max_size=3).map(" ".join), max_size=12))
def test_any_scraps_of_input_leave_the_game_playable(lines):
    # The blank line that leaves a finished game is the one way out among these.
    output = play(*(line or "?" for line in lines), "new", "GGGGG")
    assert "Solved in 1: SALET." in output


def test_undo_takes_back_a_waiting_guess_a_row_and_even_a_win():
    output = play("audio", "undo", "GGGGG", "undo", "BBBBB", "undo", "YGGBB", "GGGGG")
    assert output.count("Guess 1 [SALET]") == 4
    assert "Solved in 2: PALSY." in output


def test_an_earlier_row_can_be_corrected_without_retyping_the_later_one():
    output = play("price BGGYB", "mirth YYYBB", "fix 1 YGGYB", "crimp GGGGG")
    assert "1  PRICE YGGYB" in output
    assert "Solved in 3: CRIMP." in output
    output = play("salet BBBBB", "palsy GGGGG", "fix 1 YGGBB")
    assert "Solved in 2: PALSY." in output


def test_hard_mode_gives_the_rule_before_asking_for_colours():
    output = play("YGGBB", "crony", "quit", options=["--mode", "hard"])
    assert "letter 2 must be A" in output
    assert "Colours for CRONY" not in output


def test_top_why_and_new():
    output = play("salet GYBYB", "top", "why", "new", "quit", "never read")
    assert "Largest" in output
    assert "Then" in output
    assert output.count("Guess 1 [SALET]") == 2
    assert "never read" not in output


def test_a_word_of_the_game_is_not_taken_for_a_command(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("quit\nundo\nquiz\n")
    output = play("quit", "GGGB", "/undo", "undo GGGG", options=["--answers", str(path)])
    assert "1  QUIT GGGB" in output
    assert "Solved in 1: UNDO." in output


@pytest.mark.parametrize("option", ["--answers", "--tree"])
def test_no_file_may_use_up_standard_input(option):
    result = CliRunner().invoke(main, ["play", option, "-"], input="bumpy\ndumpy\n", catch_exceptions=False)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "needs standard input" in result.stderr


def test_a_byte_that_is_no_text_costs_only_its_own_line():
    result = CliRunner().invoke(main, ["play", "--words", "original"], input=b"YGGBB\n\xff\nGGGGG\n")
    assert "Solved in 2: PALSY." in result.output
