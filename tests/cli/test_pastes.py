"""`next`, `play` and `review` read typed and pasted rows alike."""

from pathlib import Path

import pytest

from tests.solver.jobs import refusal, report, run

SHARE = "Wordle 1,590 2/6\n\n🟨🟩🟩⬛⬛ SALET\n🟩🟩🟩🟩🟩 PALSY\n\nSkill 90/99\nhttps://example.org/wordle"
LINK = "http://127.0.0.1:8000/?rows=salet:YGGBB"


@pytest.fixture(autouse=True)
def _original_lists(monkeypatch):
    monkeypatch.setenv("OPTIMAL_WORDS", "original")


@pytest.mark.parametrize("row", [["salet YGGBB"], ["salet", "122.."], ["🟨🟩🟩⬛⬛", "SALET"], [LINK]])
def test_next_and_play(row):
    assert report("next", *row) == report("next", "salet:YGGBB")
    assert "Guess 2 [PALSY]" in run("play", input=" ".join(row) + "\n").stdout


def test_a_share_with_its_words():
    plain = report("review", "salet", "palsy")["moves"]
    found = report("review", SHARE)
    assert found["moves"] == report("review", "--share", SHARE)["moves"] == plain
    assert "Skipped 'Skill 90/99', 'https://example.org/wordle'" in found["notices"][0]
    assert report("next", SHARE)["status"] == "solved"
    assert "Solved in 2" in run("play", input=SHARE).stdout


def test_the_reference_grid():
    files = Path(__file__).parents[1] / "cases" / "files"
    found = report("review", "--share", files / "grid-with-words.txt", "--answers", files / "three.txt")
    assert [move["guess"] for move in found["moves"]] == ["dumpy", "jumpy"]


def test_words_with_no_colours_wait_their_turn_in_play():
    text = run("play", input="salet palsy\nYGGBB\nGGGGG\n").stdout
    assert text.index("Colours for SALET") < text.index("Colours for PALSY") < text.index("Solved in 2")
    assert "Colours for PALSY" in run("play", input="salet:YGGBB palsy\n").stdout
    assert "Row 2: 'palsy' has no colours" in refusal("next", "salet:YGGBB palsy")


def test_a_misspelt_word_does_not_give_its_colours_to_the_suggestion():
    text = run("play", input="crne ⬛⬛⬛⬛⬛\n").stdout
    assert "no guess beside them" in text
    assert "Guess 2" not in text


def test_a_link_replaces_the_rows_in_play_and_names_its_mode():
    result = run("play", input=f"salet BBBBB\n{LINK}&mode=hard\n")
    assert "Guess 2 [PALSY]" in result.stdout
    assert "--mode hard" in result.stderr
    assert "played in hard mode" in report("next", f"{LINK}&mode=hard")["notices"][0]


def test_a_square_of_another_colour_is_named():
    share = Path(__file__).parents[1] / "cases" / "files" / "share-red.txt"
    assert "'🟥'" in refusal("review", "audio", "crumb", "--share", share)
