"""The options that define a game, from the command line to the Game."""

import json
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from optimal import Game, InputError, NoAnswerError
from optimal.api.loading import open_tree
from optimal.cli.game_options import GameCommand, game_options
from optimal.cli.main import COMMANDS, main
from optimal.cli.options import search_options
from optimal.cli.output import emit_json, histogram, tiles


@click.command(cls=GameCommand)
@game_options()
@search_options
@click.option("--opener")
def describe(choice, opener, **search):
    emit_json({"game": choice.build(opener).to_json(), "given": sorted(choice.given)} | search)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a command under the real group, with files given as keyword arguments."""
    monkeypatch.chdir(tmp_path)

    def invoke(line, stdin=None, command=describe, **files):
        monkeypatch.setattr(main, "get_command", lambda ctx, name: command)
        for name, text in files.items():
            Path(name).write_text(text, encoding="utf-8")
        return CliRunner().invoke(main, ["solve", *line.split()], input=stdin)

    return invoke


def game_of(result):
    assert result.exit_code == 0, result.output
    return Game.from_json(json.loads(result.stdout)["game"])


def test_the_default_is_the_original_game(run):
    result = run("--max-depth 6 --memory 1.5GB")
    assert game_of(result) == Game.named("original")
    assert json.loads(result.stdout)["given"] == ["max_depth"]
    assert json.loads(result.stdout)["memory"] == 3 * 2**29


def test_a_command_chooses_its_default_list_and_the_user_overrides_it(run, monkeypatch):
    @click.command()
    @game_options("daily")
    def player(choice):
        click.echo(f"{choice.words} {choice.list_named}")

    assert run("", command=player).stdout == "daily False\n"
    assert run("--words daily", command=player).stdout == "daily True\n"
    monkeypatch.setenv("OPTIMAL_WORDS", "termo")
    assert run("", command=player).stdout == "termo True\n"
    assert run("--words all", command=player).stdout == "all True\n"


def test_a_users_defaults_are_no_claim_about_a_file(run, monkeypatch):
    monkeypatch.setenv("OPTIMAL_WORDS", "nyt-2022")
    monkeypatch.setenv("OPTIMAL_MODE", "HARD")
    result = run("")
    assert (game_of(result), json.loads(result.stdout)["given"]) == (Game.named("nyt-2022", "hard"), [])
    assert game_of(run("--answers a", a="slate")) == Game(["slate"], mode="hard")
    monkeypatch.setenv("OPTIMAL_MODE", "tough")
    assert "OPTIMAL_MODE" in run("").stderr


def test_a_users_mode_chooses_among_the_shipped_trees(run, monkeypatch):
    @click.command()
    @game_options()
    def follow(choice):
        click.echo(open_tree("original", choice.stated()).total)

    monkeypatch.setenv("OPTIMAL_MODE", "hard")
    assert (run("", command=follow).stdout, run("--mode normal", command=follow).stdout) == ("8122\n", "7920\n")


def test_help_sets_the_options_for_files_apart(run):
    usual, for_files = run("--help").stdout.split("Your own word files:")
    assert ("--mode" in usual, "--column" in usual, "--column" in for_files) == (True, False, True)


def test_own_answers_take_a_pairs_guesses_only_on_request(run):
    assert game_of(run("--answers - --mode hard", "slate\nZZZZZ\n")) == Game(["slate", "zzzzz"], mode="hard")
    game = game_of(run("--answers a --words original", a="slate\nzzzzz\n"))
    assert (len(game.guesses), game.default_opener) == (12973, None)


def test_own_guesses_replace_a_pairs(run):
    game = game_of(run("--guesses g", g="zzzzz"))
    assert (len(game.answers), len(game.guesses), game.name) == (2315, 2316, None)


def test_answers_only_keeps_the_opener(run):
    game = game_of(run("--answers-only --opener SALET"))
    assert set(game.guesses) - set(game.answers) == {"salet"}


def test_excluded_answers_stay_guesses(run):
    result = run("--exclude x", x="CIGAR\nrebut\nzzzzz\n")
    game = game_of(result)
    assert (len(game.answers), game.name, game.default_opener) == (2313, None, "salet")
    assert game.is_guess("cigar")
    assert not game.is_guess("zzzzz")
    assert "excluded 2 answers, leaving 2,313. Not among the answers: zzzzz." in result.stderr


def test_weights_survive_exclusion_and_one_column_option_serves_every_file(run):
    result = run("--answers a --exclude x --column w --weights 1", a="n,w\n2,ab\n3,cd\n4,ef\n", x="cd")
    assert game_of(result).weights == {"ab": 2, "ef": 4}


def test_folding_is_explicit_and_pools_weights(run):
    text = "sueño,1\nsueno,2\nseñal,4\n"
    assert len(game_of(run("--answers a", a=text)).answers) == 3
    result = run("--answers a --fold-accents")
    assert game_of(result).weights == {"senal": 4, "sueno": 3}
    assert game_of(result).display("senal") == "señal"
    assert "folding accents merged 1 word" in result.stderr


def test_termo_folds_own_files_too(run):
    game = game_of(run("--words termo --exclude x", x="BERÇO\nepico\n"))
    assert (len(game.answers), game.display("berco")) == (1318, "berço")


def test_the_encoding_can_be_named_for_one_run(run):
    Path("a").write_bytes("книга\nпесня".encode("koi8-r"))
    assert game_of(run("--answers a --encoding koi8-r")).answers == ("книга", "песня")
    assert game_of(run("--answers a", a="sueño")).answers == ("sueño",)


def test_one_turkish_file_settles_the_others(run):
    assert game_of(run("--answers a --guesses g", a="KIRIK", g="İNSAN")).guesses == ("insan", "kırık")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--answers missing", "Cannot read missing: no such file"),
        ("--answers .", "Cannot read .: is a directory"),
        ("--answers - --guesses -", "Only one file can come from standard input"),
        ("--answers a --exclude a", "excludes every answer"),
        ("--guesses a", "a, line 1: 'planet' has 6 letters, but the words of this game have 5"),
        ("--encoding klingon", "is no encoding"),
        ("--answers a --encoding utf-32", "a is not text in 'utf-32'"),
        ("--tiles ij", "for your own lists"),
        ("--weights 2", "--answers"),
        ("--column 2", "--answers"),
        ("--max-depth 31", "1<=x<=30"),
        ("--memory lots", "not a size"),
        ("--time-limit nan", "not a time"),
    ],
)
def test_bad_options_exit_with_2(run, line, message):
    result = run(line, a="planet")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize(
    ("error", "code", "said"),
    [
        (NoAnswerError("No word fits."), 1, "No word fits.\n"),
        (InputError("\x1b[2J"), 2, "Error: \\x1b[2J\n"),
        (KeyboardInterrupt(), 130, "Interrupted.\n"),
    ],
)
def test_errors_become_one_line_and_an_exit_code(run, error, code, said):
    @click.command()
    def fail():
        raise error

    result = run("", command=fail)
    assert (result.exit_code, result.stderr) == (code, said)


def test_help_lists_every_command_and_a_typo_gets_a_hint():
    assert all(f"  {name}  " in CliRunner().invoke(main, ["--help"]).stdout for name in COMMANDS)
    result = CliRunner().invoke(main, ["slove"])
    assert result.exit_code == 2
    assert "Did you mean 'solve'?" in result.stderr


def test_output_in_a_pipe_is_plain():
    assert tiles(Game(["maßen"]).capitals("maßen"), "BYGBB") == "MAßEN BYGBB"
    assert [len(line) for line in histogram([0, 1, 1000]).splitlines()] == [9, 12, 51]


@pytest.mark.parametrize(("name", "limit"), [("solve", 6), ("depth", 30), ("tradeoff", 30)])
def test_help_gives_the_commands_own_depth_limit(name, limit):
    assert f"[default: {limit};" in " ".join(CliRunner().invoke(main, [name, "--help"]).stdout.split())


def test_an_option_for_lists_is_not_dropped_in_silence_beside_a_tree():
    alone = CliRunner().invoke(main, ["next", "--tree", "original", "--mode", "hard", "--length", "5"])
    assert (alone.exit_code, alone.stderr.count("was not used"), "--length" in alone.stderr) == (0, 1, True)
    named = CliRunner().invoke(main, ["next", "--tree", "original", "--words", "original", "--length", "5"])
    assert (named.exit_code, named.stderr) == (0, "")
