import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from optimal.cli.main import main


def run(*arguments):
    return CliRunner().invoke(main, ["next", *map(str, arguments)], catch_exceptions=False)


def answer(*arguments):
    result = run(*arguments, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


@pytest.fixture
def umpy(tmp_path):
    (tmp_path / "answers.txt").write_text("bumpy\ndumpy\njumpy\n")
    (tmp_path / "guesses.txt").write_text("jibed\n")
    return "--answers", tmp_path / "answers.txt", "--guesses", tmp_path / "guesses.txt"


def test_a_lookup_loads_nothing_heavy():
    script = (
        "import sys; from optimal.cli.main import main; main(['next', 'salet:BYBBB'], standalone_mode=False);"
        "print({'numba', 'rich', 'tqdm', 'pandas', 'pyarrow.dataset'} & set(sys.modules))"
    )
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "(optimal" in output
    assert output.endswith("set()\n")


@pytest.mark.parametrize("colours", ["bybbb", "01000", ".y-_x", "⬛🟨⬛⬛⬛", "⬜🟦⬜⬜⬜"])
def test_every_spelling_of_the_colours(colours):
    advice = answer(f"SALET:{colours}")
    assert advice == answer("salet:BYBBB")
    assert (advice["source"], advice["status"]) == ("tree", "optimal")
    assert advice["remaining"] == len(advice["candidates"]) == 102


def test_one_listed_answer_is_not_a_certainty():
    assert "balsa" in answer("salet:YGGBB")["also_fit"]
    text = run("salet:YGGBB").stdout
    assert text.startswith("PALSY")
    assert "balsa" in text
    assert "if the answer is listed" in text


def test_widening_is_announced_on_stderr():
    result = run("salet:YGGBB", "palsy:BGGGB", "--json")
    assert json.loads(result.stdout)["guess"] == "balsa"
    assert "widened" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["crane:BBYBBG"], 2, "6 colours for 5 letters"),
        (["alley:BYYBB", "slows:BYBBB", "--mode", "hard"], 2, "two Ls"),
        (["salet:GGGGY"], 1, "Row 1: no word fits"),
        (["--all-guesses"], 2, "Add --strategy"),
        (["--tree", "any", "--strategy", "entropy"], 2, "only one"),
    ],
)
def test_errors(arguments, code, words):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (code, "")
    assert words in result.stderr


def test_the_end_of_a_game(umpy):
    assert run("crane:GGGGG").stdout == "Solved in 1: CRANE.\n"
    lost = run("bumpy:BGGGG", "--max-depth", 1, *umpy)
    assert lost.exit_code == 1
    assert "dumpy, jumpy" in lost.stdout


def test_a_position_with_no_guarantee_still_gets_a_guess(umpy):
    result = run("bumpy:BGGGG", "--max-depth", 2, *umpy)
    assert result.exit_code == 0
    assert "cannot be guaranteed" in result.stderr
    assert "wins most often" in result.stdout
    assert "50%" in result.stdout


def test_top_and_explain(umpy):
    rows = [line.split() for line in run("--top", 2, "--explain", *umpy).stdout.splitlines()]
    assert ["=1", "JIBED", "2.0000", "6", "2", "1.58", "1.0", "1", "no"] in rows
    assert ["JIBED", "GBBBB", "1", "33.3%", "JUMPY", "1.000", "jumpy"] in rows
    advice = answer("--top", 2, "--explain", *umpy)
    assert [row["guess"] for row in advice["alternatives"]["guesses"]] == ["jibed", "dumpy"]
    assert len(advice["explanation"]["branches"]) == 3


def test_a_greedy_strategy(umpy):
    assert answer("--strategy", "entropy", *umpy)["guess"] == "bumpy"
    assert answer("--strategy", "entropy", "--all-guesses", *umpy)["guess"] == "jibed"


def test_a_text_tree_is_followed_but_not_called_optimal(tmp_path):
    path = tmp_path / "paths.txt"
    path.write_text("jumpy\njumpy,dumpy\njumpy,dumpy,bumpy")
    advice = answer("jumpy:BGGGG", "--tree", path)
    assert (advice["guess"], advice["source"], advice["status"]) == ("dumpy", "tree", "unproven")


def test_options_may_not_contradict_a_parquet_tree(tmp_path, umpy):
    path = tmp_path / "tree.parquet"
    CliRunner().invoke(main, list(map(str, ["compare", "--strategy", "minimax", "-o", path, *umpy])))
    assert answer("--tree", path, "--mode", "normal", *umpy)["guess"] == "bumpy"
    assert "--mode normal" in run("--tree", path, "--mode", "hard").stderr
    assert "other word lists" in run("--tree", path, "--words", "original").stderr


def test_weights_and_accents(tmp_path):
    path = tmp_path / "pesos.csv"
    path.write_text("palavra;peso\navião;2,5\nórgão;0,5\nsótão;1\n", encoding="utf-8")
    options = "--answers", path, "--fold-accents"
    advice = answer(*options)
    assert (advice["guess"], advice["likelihoods"]) == ("aviao", [0.625, 0.25, 0.125])
    assert advice["spellings"]["aviao"] == "avião"
    text = run(*options).stdout
    assert "avião 62.5%" in text
    assert text.startswith("AVIÃO")


def test_rules_alone_leave_a_text_tree_its_own_words(tmp_path):
    path = tmp_path / "paths.txt"
    path.write_text("at\nat,an\nat,an,as")
    assert answer("at:GB", "--tree", path, "--mode", "hard")["guess"] == "an"
    assert "after the 2 guesses allowed" in run("--tree", path, "--max-depth", 2).stderr


def test_answers_only_leaves_a_text_tree_its_opener(tmp_path, umpy):
    path = tmp_path / "paths.txt"
    path.write_text("jibed,bumpy\njibed,dumpy\njibed,jumpy")
    assert answer("--tree", path, "--answers-only", *umpy)["guess"] == "jibed"
