import json

import pytest
from click.testing import CliRunner

from optimal import Game
from optimal.cli.main import main

GRID = "Wordle 1,590 2/6\n\n🟨🟩🟩⬛⬛\n🟩🟩🟩🟩🟩\n"


def run(*arguments, stdin=None):
    runner = CliRunner(env={"OPTIMAL_WORDS": "original"})
    return runner.invoke(main, ["review", *map(str, arguments)], input=stdin, catch_exceptions=False)


def reviewed(*arguments, stdin=None):
    result = run(*arguments, "--json", stdin=stdin)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def test_every_way_to_give_a_game_gives_the_same_review(tmp_path):
    path = tmp_path / "grid.txt"
    path.write_text(GRID, encoding="utf-16")
    plain = reviewed("salet", "palsy")
    assert [(move["guess"], move["remaining"], move["loss"]) for move in plain["moves"]] == [
        ("salet", 2315, 0),
        ("palsy", 1, 0),
    ]
    assert plain["luck"] == pytest.approx(2 - 7920 / 2315)
    assert reviewed("salet:YGGBB", "palsy:GGGGG") == plain
    assert reviewed("salet", "palsy", "--answer", "palsy") == plain
    assert reviewed("salet", "palsy", GRID) == plain
    assert reviewed("salet", "palsy", *GRID.split()) == plain
    assert reviewed("salet", "palsy", "--share", GRID) == plain
    assert reviewed("salet", "palsy", "--share", path) == plain
    assert reviewed("salet", "palsy", "--share", "-", stdin=GRID) == plain


def test_a_starred_grid_is_hard_mode_unless_a_mode_is_given():
    starred = GRID.replace("2/6", "2/6*")
    assert reviewed("salet", "palsy", starred)["par"] == 8122 / 2315
    assert reviewed("salet", "palsy", starred, "--mode", "normal")["par"] == 7920 / 2315


def test_the_text_of_an_unfinished_game():
    text = run("salet", "--answer", "palsy").stdout
    assert " ".join(text.splitlines()[3].split()) == "1 SALET YGGBB 1 no SALET 100 0.000 -1.421 very lucky"
    assert "Unfinished after 1, with 1.000 more expected. Par is 3.421. Skill is 100 of 100." in text
    assert "Best play wins in 2: SALET, PALSY." in text
    assert "To share" not in text


def test_weights_and_accents(tmp_path):
    path = tmp_path / "pesos.csv"
    path.write_text("palavra;peso\navião;3\nórgão;1\n", encoding="utf-8")
    text = run("orgao", "aviao", "--answers", path, "--fold-accents").stdout
    assert " ".join(text.splitlines()[3].split()) == "1 ÓRGÃO BBBGG 1 yes AVIÃO 50 0.500 +0.250 unlucky"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "no guesses"),
        (["salet", "--answer", "pal"], "pal"),
        (["salet", GRID], "one guess for each row"),
        (["games.jsonl"], "--games"),
        (["salet", "--games", "games.jsonl"], "Leave out guesses"),
        (["salet", "-o", "moves.csv"], "table of --games"),
        (["salet", "--share", "missing.txt"], "missing.txt"),
    ],
)
def test_errors(arguments, words):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_many_games_go_to_stdout_or_to_a_table(tmp_path):
    games = '{"guesses": "salet xxxxx palsy", "answer": "palsy"}\n'
    piped = run("--games", "-", stdin=games)
    assert [line.count("salet") for line in piped.stdout.splitlines()] == [0, 2, 0, 0]
    assert "3 moves of 1 game on the original list" in piped.stderr
    assert "Not legal: 1 move." in piped.stderr
    summary = reviewed("--games", "-", "-o", tmp_path / "moves.csv", stdin=games)
    assert (summary["games"], summary["problems"]) == (1, 1)
    assert (tmp_path / "moves.csv").read_text().splitlines() == piped.stdout.splitlines()


def test_turkish_tiles_keep_both_capitals_of_i():
    text = run("IŞIK", "KİŞİ", "--answers", "-", stdin="ışık\nkişi\nkışı\n").stdout
    assert [line.split()[1] for line in text.splitlines()[3:5]] == ["IŞIK", "KİŞİ"]


def test_the_history_in_the_help_is_a_possible_game():
    rows = [word for word in run("--help").stdout.split() if word.startswith(("audio:", "shrub:"))]
    assert len(rows) == 2
    assert Game.named().remaining([tuple(row.split(":")) for row in rows])
