"""Files of games as people save them."""

import pytest

from optimal.formats.games import GameFile


def games(tmp_path, text, symbols=""):
    (tmp_path / "games").write_text(text)
    return [(game.id, game.guesses, game.answer) for game in GameFile(tmp_path / "games", symbols)]


@pytest.mark.parametrize(
    "text",
    [
        '"model, size",guesses,answer\nx,slate crane,crane\n',
        'guesses, answer\n"slate, crane", "crane"\n',
        "```csv\nguesses,answer\nslate crane,crane\n```\n",
        '```json\n{"guesses": ["slate", "crane"], "answer": "crane"}\n```\n',
    ],
)
def test_quotes_and_fences(tmp_path, text):
    assert games(tmp_path, text) == [(1, ["slate", "crane"], "crane")]


def test_an_id_in_csv_is_a_number_if_nothing_is_lost_by_it(tmp_path):
    found = games(tmp_path, "id,guesses,answer\n7,crane,crane\n007,crane,crane\n")
    assert [label for label, _, _ in found] == [7, "007"]


@pytest.mark.parametrize("gap", [";", "; ", "|"])
def test_a_mark_between_guesses_separates_them_unless_it_is_a_tile(tmp_path, gap):
    assert games(tmp_path, f"guesses,answer\ncrane{gap}slate,slate\n") == [(1, ["crane", "slate"], "slate")]
    assert games(tmp_path, f"guesses,answer\na{gap[0]}b,abc\n", gap[0]) == [(1, [f"a{gap[0]}b"], "abc")]
