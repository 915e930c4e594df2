"""No command costs its user a file."""

import json
import os
import subprocess
import sys
from pathlib import Path

import click
import pytest

from optimal import Game, InputError, Tree, feedback, load, solve
from optimal.api.ranking import RankedOpener, Ranking, WinningOpener
from optimal.api.saving import save_ranking, save_tree
from optimal.api.solving import DepthResult, Result
from optimal.cli.main import COMMANDS, main
from optimal.game.nodes import Node
from tests.solver.jobs import endless, files, report, run, write

WORDS = ["abide", "bumpy", "dumpy", "jumpy"]
DEFAULT = "words-normal-d6-abide.parquet"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(Path("words.txt"), WORDS)


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def refused_and_harmless(*arguments):
    before = contents()
    assert "already uses" in run(*arguments, code=2).stderr
    assert contents() == before


@pytest.mark.parametrize("name", COMMANDS)
def test_every_output_option_is_reserved(name):
    command = main.get_command(click.Context(main), name)
    for option in (option for option in command.params if "-o" in option.opts):
        with pytest.raises(InputError, match="it is a folder"):
            option.callback(click.Context(command), option, ".")


@pytest.mark.parametrize(
    "command",
    [["solve"], ["depth"], ["rank", "--strategy", "entropy", "--top", 1], ["export", "daily", "--format", "json"]],
)
def test_the_past_answers_are_never_an_output(command):
    write(Path("past.csv"), ["cigar", "rebut"])
    refused_and_harmless(*command, "--words", "daily", "--past", "past.csv", "-o", "past.csv")


@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize("option", ["-o", "--certificate"])
def test_an_input_is_known_by_any_name(link, option):
    link("words.txt", "other")
    refused_and_harmless("solve", "--answers", "words.txt", option, "other")


def test_so_is_a_file_on_standard_input():
    with Path("words.txt").open() as words:
        command = [sys.executable, "-m", "optimal", "solve", "--answers", "-", "-o", "words.txt"]
        assert subprocess.run(command, stdin=words, capture_output=True, check=False).returncode == 2
    assert Path("words.txt").read_text().split() == WORDS


@pytest.mark.parametrize(
    "options",
    [
        ["--checkpoint", "ck", "-o", "ck/checkpoint.json"],
        ["--checkpoint", "ck", "--certificate", "ck/checkpoint.claims.npz"],
        ["--checkpoint", "ck", "-o", "ck"],
        ["-o", "tree", "--certificate", "tree/proof"],
        ["--opener", "abide", "--certificate", DEFAULT],
        ["--certificate", "words-normal-d6-bumpy.parquet"],
    ],
)
def test_two_outputs_never_share_a_path(options):
    refused_and_harmless("solve", "--answers", "words.txt", *options)


def test_nor_do_they_in_the_library():
    with pytest.raises(InputError, match="already uses"):
        solve(Game(WORDS), certificate="ck/checkpoint.json", checkpoint="ck")


def test_outputs_may_share_the_checkpoints_folder_or_a_device():
    run("solve", "--answers", "words.txt", "--checkpoint", "ck", "-o", "ck/tree", "--certificate", "ck/proof")
    run("solve", "--answers", "words.txt", "-o", os.devnull, "--certificate", os.devnull)


def test_a_default_name_never_takes_the_place_of_another_games_file():
    Path("b").mkdir()
    write(Path("b/words.csv"), ["word,weight", *(f"{word},{len(set(word + 'b'))}" for word in WORDS)])
    jobs = [["words.txt"], ["b/words.csv"], ["b/words.csv", "--exclude", write(Path("x.txt"), ["jumpy"])]]
    for _ in range(2):  # Each job finds its own file again.
        found = [report("solve", "--opener", "abide", "--answers", *job) for job in jobs]
        assert [each["tree"] for each in found[:2]] == [DEFAULT, "words-normal-d6-abide-2.parquet"]
        assert [load(each["tree"]).total for each in found] == [each["total"] for each in found]


def test_nor_of_a_file_that_is_no_tree():
    Path(DEFAULT).write_text("mine")
    result = run("solve", "--answers", "words.txt", "--opener", "abide")
    assert f"{DEFAULT} holds something else" in result.stderr
    assert result.stdout.endswith("Wrote the tree to words-normal-d6-abide-2.parquet\n")
    assert Path(DEFAULT).read_text() == "mine"


def test_the_wider_proof_stays_unless_it_is_named():
    best = report("solve", "--answers", "words.txt")
    again = ["solve", "--answers", "words.txt", "--opener", best["opener"]]
    result = run(*again)
    assert "among all openers, so it was kept" in result.stderr
    assert "Wrote" not in result.stdout
    assert load(best["tree"]).all_openers
    run(*again, "-o", best["tree"])
    assert not load(best["tree"]).all_openers


GAME = Game(["bumpy", "dumpy", "jumpy"], ["jibed"])


def chain(*words, status="bounded", game=GAME):
    """A tree that tries the words in turn. After JIBED it needs no more than one each."""

    def node(words, answers):
        groups = {}
        for answer in answers:
            groups.setdefault(feedback(words[0], answer), []).append(answer)
        groups.pop("GGGGG", None)
        return Node(words[0], {colours: node(words[1:] or group, group) for colours, group in groups.items()})

    return Tree(game, node(words, game.answers), status)


GOOD, POOR = chain("jibed"), chain("jibed", "jibed")


def cut_short(tree, *, all_openers=False):
    return Result("bounded", tree.start, tree.total, 0, tree, all_openers=all_openers)


@pytest.mark.parametrize("path", [None, "tree"])
def test_the_better_of_two_unfinished_trees_stays(path, caplog):
    saved = [save_tree(cut_short(tree), path, "job") for tree in (POOR, GOOD, POOR)]
    assert [each.written for each in saved] == [True, True, False]
    assert load(saved[-1].path).total == GOOD.total < POOR.total
    assert "so it was kept" in caplog.text


@pytest.mark.parametrize("proven", [chain("jibed", status="optimal"), chain("bumpy", "bumpy", status="optimal")])
@pytest.mark.parametrize("all_openers", [False, True])
def test_an_unfinished_search_never_replaces_a_proven_tree_of_its_game(proven, all_openers):
    proven.save("tree")
    saved = save_tree(cut_short(GOOD, all_openers=all_openers), "tree")
    assert load("tree").status == "optimal"
    assert load(saved.path).total == GOOD.total


def test_an_unfinished_search_for_depth_keeps_the_shallower_tree():
    for tree in GOOD, POOR:
        deep = Tree(GAME.replace(max_depth=tree.max_depth), tree.root, "unproven")
        save_tree(DepthResult("bounded", None, "jibed", True, 1, tree.max_depth, deep), "tree")
    assert load("tree").max_depth == 2


def test_a_time_limit_on_the_command_line_spares_the_last_run(tmp_path):
    job = ["solve", *files(tmp_path, endless()), "--opener", endless().answers[2000], "--time-limit", 1e-6]
    first = report(*job, "-o", "tree")
    tree = load("tree")
    Tree(tree.game, tree.root, "optimal").save("tree")
    result = run(*job, "-o", "tree", "--json")
    assert json.loads(result.stdout)["status"] == first["status"] == "bounded"
    assert "proven tree, so it was kept" in result.stderr
    assert load("tree").status == "optimal"


@pytest.mark.parametrize("name", ["top.csv", "top.parquet"])
def test_an_unfinished_ranking_replaces_only_one_that_got_less_far(name):
    def ranking(*totals, complete=False):
        rows = tuple(RankedOpener(word, total, total / 3) for word, total in zip(GAME.guesses, totals, strict=False))
        return Ranking("optimal" if complete else "bounded", "optimal", rows, complete, (), GAME)

    runs = [ranking(7), ranking(6, 7), ranking(6), ranking(6, complete=True), ranking(6, 6)]
    beside = name.replace("top", "top-2")
    assert [save_ranking(each, name).path for each in runs] == [name, name, beside, name, beside]


def test_of_two_unfinished_rankings_by_wins_the_one_that_misses_less_stays():
    def ranking(misses, total):
        return Ranking("bounded", "optimal", (WinningOpener("jibed", total, 0, misses),), False, (), GAME, "wins")

    runs = [ranking(2, 7), ranking(1, 8), ranking(2, 6)]
    assert [save_ranking(each, "top.csv").path for each in runs] == ["top.csv", "top.csv", "top-2.csv"]
