import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from optimal import Game, load
from optimal.api.exporting import tree_to_export
from optimal.api.loading import Stated
from optimal.cli.main import main
from tests.tree.samples import JSON, PATHS, SELBY, change, rewrite, sample

TEXTS = {"selby": SELBY, "paths": PATHS, "json": JSON}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sample().save("parquet")
    for name, text in TEXTS.items():
        Path(name).write_text(text)


def run(*args):
    return CliRunner().invoke(main, ["export", *args], catch_exceptions=False)


@pytest.mark.parametrize("source", ["parquet", *TEXTS])
@pytest.mark.parametrize("kind", TEXTS)
def test_any_format_to_any_other(source, kind):
    assert run(source, "--format", kind).stdout == TEXTS[kind]


def test_to_a_file():
    result = run("parquet", "--format", "dot", "-o", "out/tree.dot", "--max-depth", "3")
    assert (result.exit_code, result.stdout) == (0, "")
    assert Path("out/tree.dot").read_text().startswith("digraph")


def test_the_tree_is_never_replaced_by_its_export():
    assert run("parquet", "--format", "json", "-o", "./parquet").exit_code == 2
    assert load("parquet").total == 12


def test_game_options_are_checked():
    result = run("parquet", "--format", "json", "--mode", "hard", "-o", "out")
    assert result.exit_code == 1
    assert "jibed is illegal in hard mode" in result.stderr
    assert not Path("out").exists()


def test_bad_trees_are_not_exported():
    rewrite(Path("parquet"), change(1, guess="jibed"))
    Path("selby").write_text(SELBY.replace("BBBBY2", "BBBYB2"))
    for name, message in ("parquet", "was edited"), ("selby", "line 3: wrong colours"):
        result = run(name, "--format", "paths")
        assert (result.exit_code, result.stdout) == (2, "")
        assert message in result.stderr


def test_an_export_never_replaces_a_list():
    words = "\n".join(sample().game.guesses)
    Path("guesses.txt").write_text(words)
    result = run("parquet", "--format", "paths", "--guesses", "guesses.txt", "-o", "guesses.txt")
    assert (result.exit_code, Path("guesses.txt").read_text()) == (2, words)
    assert "already uses guesses.txt" in result.stderr


def test_a_shipped_tree_as_a_player_and_a_cheat_sheet():
    assert run("original", "--format", "html", "--mode", "hard", "-o", "wordle.html").exit_code == 0
    assert "2,315 answers, in hard mode" in Path("wordle.html").read_text(encoding="utf-8")
    assert run("original", "--format", "csv", "--levels", "1").stdout.endswith("SALET,2315,3.421\n")
    assert run("parquet", "--format", "json", "--levels", "1").exit_code == 2


def test_another_opener_solves_the_game_again():
    opener = next(word for word in sample().game.answers if word != sample().opener)
    assert json.loads(run("parquet", "--format", "json", "--opener", opener.upper()).stdout)["guess"] == opener
    result = run("original", "--mode", "hard", "--format", "json", "--opener", "slate")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "opens with SLATE" in result.stderr


def test_a_player_for_the_daily_game_knows_the_users_past_answers(state_folder):
    weights = Game.named("daily").weights
    unused = max(weights, key=weights.get)
    assert CliRunner().invoke(main, ["past", "add", unused, "--date", "2026-08-22"]).exit_code == 0
    tree = tree_to_export("daily", Stated(), "html", None)
    assert tree.game == Game.named("daily")
    assert not tree.game.plays_like(tree_to_export("daily", Stated(), "json", None).game)
