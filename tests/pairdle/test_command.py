"""`optimal pairdle`, as it is typed."""

import json
import re

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from optimal.base.errors import InputError
from optimal.cli.main import main
from optimal.pairdle.board import PairBoard, pairs
from optimal.pairdle.deal import deal
from optimal.pairdle.rows import parse_rows, split_arguments

TILES = pairs("bananacastleremotesinger")
SOLVE_KEYS = {"status", "opener", "answers", "total", "lower_bound", "average", "max_depth", "distribution"}


def run(*arguments, code=0, typed=None):
    result = CliRunner().invoke(main, ["pairdle", *arguments], input=typed, catch_exceptions=False)
    assert result.exit_code == code, result.output
    assert not re.search(r"[\ue000-\uf8ff\x1b]|\\ue0", result.output), "a stand-in or an escape code got out"
    return result


def solved(*arguments, code=0):
    return json.loads(run("solve", *arguments, "--json", code=code).stdout)


def test_solve_has_the_keys_of_solve():
    result = solved(*TILES)
    assert result.keys() >= SOLVE_KEYS
    assert (result["status"], result["answers"], result["total"]) == ("optimal", 25, 62)
    assert sum(result["distribution"]) == len(result["words"]) == len(result["tree"]) == 25
    assert "Proven optimal" in run("solve", *TILES, "--any-arrangement").stdout


@pytest.mark.parametrize("tiles", [[" ".join(TILES).upper()], [",".join(TILES)], [json.dumps(TILES)], TILES[::-1]])
def test_tiles_in_any_form(tiles):
    assert solved(*tiles) == solved(*TILES)


def test_following_the_advice_wins_as_the_tree_says():
    for line in solved(*TILES)["tree"]:
        rows = [f"{row['guess']}:{row['colours']}" for row in line["rows"]]
        assert solved(*TILES, *rows)["guess"] == line["answer"]
        assert solved(*TILES, *rows, f"{line['answer']}:222")["status"] == "solved"


@pytest.mark.parametrize(
    "row",
    [
        "resist:grey,red,blue",
        "RE SI ST:Gray Red Blue",
        "re-si-st:grey-red-blue",
        "resist:greyredblue",
        "resist:012",
        "resist:0,1,2",
        "resist:BYG",
        "resist:.yg",
        "resist:⬛🟥🟦",
        "resist:⬜️🔴🔵",
        "resist:⬜🟨🟩",
        "resist:⬛🟦🟧",
        "resist::black_large_square::large_red_square::large_blue_square:",
        "resist::white_large_square::large_blue_square::large_orange_square:",
    ],
)
def test_spellings_that_leave_no_doubt(row, caplog):
    tiles, rows = split_arguments([*TILES, row])
    assert parse_rows(PairBoard(tiles), rows) == (("resist", "BYG"),)
    assert not caplog.messages


@pytest.mark.parametrize(
    ("marks", "reading"), [("BGG", "grey,blue,blue"), ("b..", "grey,grey,grey"), ("🟦⬛⬛", "blue,grey,grey")]
)
def test_a_spelling_with_two_readings_is_read_aloud(marks, reading):
    result = run("solve", *TILES, f"caster:{marks}", "--json")
    assert f"Row 1 was read as {reading}" in result.stderr
    assert json.loads(result.stdout)["history"] == [{"guess": "caster", "colours": reading}]


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        (["xx"], "this one has 13"),
        (["resist"], "'resist' is not a tile"),
        (["\x1b["], "is not a tile"),
        (["resist:BRG"], "Row 1: initials such as 'BRG' clash"),
        (["resist:r.."], "clash"),
        (["resist:🟥🟦🟧"], "both red and orange"),
        (["resist:blue,red"], "is not 3 colours"),
        (["resist:blue,red,green"], "is not 3 colours"),
        (["resist:BBYBBG"], "is not 3 colours"),
        (["resist:"], "is not 3 colours"),
        (["resist:000", "planet:000"], "Row 2: the board cannot spell PLANET: it has no PL tile"),
        (["rerest:000"], "only 1 RE tile"),
        (["rest:000"], "is not 3 pairs"),
        (["resist:222", "banana:000"], "already won in row 1"),
        (["resist:000"] * 7, "Row 7: the game allows 6"),
    ],
)
def test_bad_input_names_the_cause(extra, message):
    assert message in run("solve", *TILES, *extra, code=2).stderr


def test_when_the_answer_is_no():
    assert "spell no word" in run("solve", *["zz"] * 12, code=1).stderr
    assert "Row 1: no word fits" in run("solve", *TILES, "castle:001", code=1).stderr
    assert "wins most often" in run("solve", *TILES, *["resist:000"] * 5, code=1).stdout
    assert "Out of guesses" in run("solve", *TILES, *["resist:000"] * 6, code=1).stdout


def test_a_guess_that_the_dictionary_lacks_is_taken_as_typed():
    result = run("solve", *TILES, "nanaba:222")
    assert "not in the dictionary" in result.stderr
    assert "Solved in 1: NANABA" in result.stdout


@settings(max_examples=300)
@given(
    st.lists(
        st.text("resistbluegyrd012:,. _🟦🟥🟧⬛İ\ue000", max_size=12).map("resist:{}".format) | st.text(), max_size=3
    )
)
def test_any_text_is_a_history_or_our_own_error(arguments):
    try:
        rows = parse_rows(PairBoard(TILES), split_arguments(arguments)[1])
    except InputError as error:
        message = str(error)
    else:
        message = ""
        assert all(re.fullmatch("[BYG]{3}", colours) for _, colours in rows)
    assert message.isprintable()


@pytest.mark.parametrize(("level", "length"), [("easy", 6), ("medium", 8), ("HARD", 10), ("8", 8)])
def test_new_keeps_its_secret_unless_asked(level, length):
    dealt, arguments = deal(length, 7), ("new", "--level", level, "--seed", "7")
    result = run(*arguments, "--json")
    board = json.loads(result.stdout)
    assert board["tiles"] == list(dealt.board.tiles)
    assert board["average"] == solved(*board["tiles"])["average"]
    assert not any(word in (result.output + run(*arguments).output).lower() for word in dealt.board.words)
    assert json.loads(run(*arguments, "--json", "--reveal").stdout)["answer"] == dealt.answer
    assert dealt.answer.upper() in run(*arguments, "--reveal").stdout


def test_a_random_board_names_its_seed():
    board = json.loads(run("new", "--json").stdout)
    assert json.loads(run("new", "--json", "--seed", str(board["seed"])).stdout) == board


def test_play():
    dealt = deal(6, 1)
    wrong, jumble = next(w for w in dealt.sources if w != dealt.answer), "".join(pairs(dealt.answer)[::-1])
    text = run("play", "--seed", "1", typed=f"zz\n\xff\n{jumble}\n{wrong}\n{dealt.answer}\n").stdout
    assert all(part in text for part in ("not in the dictionary", "grey,grey,grey", "Solved in 2", "Optimal play"))
    text = run("play", "--seed", "1", "--any-arrangement", typed=f"{jumble}\n" * 6).stdout
    assert text.count("red,blue,red") == 6
    assert f"Out of guesses: {dealt.answer.upper()}" in text
    assert dealt.answer not in run("play", "--seed", "1", typed=f"{wrong}\n").stdout.lower()
