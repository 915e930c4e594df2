import json
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from optimal.cli.main import main
from tests.tree.samples import ANSWERS, JSON, PATHS, SELBY, change, rewrite, sample

PEER = Path(__file__).parents[3] / "shared" / "peer"
LISTS = ["--answers", "answers.txt", "--guesses", "guesses.txt"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sample("optimal").save("tree.parquet")
    Path("answers.txt").write_text("\n".join(ANSWERS))
    Path("guesses.txt").write_text("jibed")


def run(*args, **options):
    return CliRunner().invoke(main, ["verify", *map(str, args)], catch_exceptions=False, **options)


def report(*args, **options):
    result = run(*args, "--json", **options)
    found = json.loads(result.stdout)
    assert result.exit_code == (0 if found["valid"] else 1)
    assert found["valid"] == (not found["problems"])
    return found


def test_a_good_tree_is_valid_and_its_stored_status_counts_for_nothing():
    found = report("tree.parquet", "--max-depth", 3)
    assert [found[key] for key in ("valid", "total", "max_depth", "optimality")] == [True, 12, 3, "unchecked"]
    text = run("tree.parquet").stdout
    assert "total 12, average 2.4000, worst case 3" in text
    assert "5 answers (fingerprint" in text
    assert "normal mode, depth limit 6" in text


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        (["--max-depth", 2], "dumpy takes 3 guesses"),
        (["--mode", "strict"], "jibed is illegal in strict mode"),
        (["--answers-only"], "jibed is not on the list"),
        (["--answers", "answers.txt"], "jibed is not on the list"),
        (["--words", "original"], "another game: its answers lack aback"),
    ],
)
def test_options_are_claims(options, problem):
    result = run("tree.parquet", *options)
    assert result.exit_code == 1
    assert problem in result.stdout


def test_the_files_own_rules_are_claims():
    sample(mode="hard", max_depth=2).save("false.parquet")
    assert len(report("false.parquet")["problems"]) == 4


def test_weights_carry_through():
    sample(weights=dict.fromkeys(ANSWERS, 0.5) | {"crane": 3}).save("weighted.parquet")
    found = report("weighted.parquet")
    assert (found["valid"], found["total"], found["average"]) == (True, 11, 2.2)


def test_an_edited_total_is_replayed():
    rewrite(Path("tree.parquet"), change(0, total=11))
    found = report("tree.parquet")
    assert (found["valid"], found["total"]) == (False, 12)


@pytest.mark.parametrize(("kind", "text"), [("selby", SELBY), ("paths", PATHS), ("json", JSON)])
def test_text_trees(kind, text):
    found = report("-", *LISTS, input=text)
    assert (found["valid"], found["total"], found["format"]) == (True, 12, kind)


def test_a_text_trees_problems_have_lines():
    found = report("-", *LISTS, "--mode", "hard", "--max-depth", 2, input=SELBY)
    assert [problem.split()[1:3] for problem in found["problems"]] == [
        ["2:", "jibed"],
        ["3:", "dumpy"],
        ["4:", "jumpy"],
        ["2:", "lumpy"],
    ]


def test_a_tree_with_answers_missing_has_no_total():
    found = report("-", input=PATHS)
    assert (found["total"], found["max_depth"], found["game"]["words"]) == (None, None, "original")
    assert "more; --json lists them all" in run("-", input=PATHS).stdout


def test_bad_input_is_exit_2():
    Path("cut").write_bytes(Path("tree.parquet").read_bytes()[:-50])
    Path("picture").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\0")
    for args, message in (["cut"], "cut short"), (["picture"], "known formats"), ([], "Give a TREE"):
        result = run(*args)
        assert (result.exit_code, result.stdout) == (2, "")
        assert message in result.stderr


@pytest.mark.skipif(not PEER.is_dir(), reason="the reference solver's trees are not beside the checkout")
@pytest.mark.parametrize(
    ("name", "options", "total"),
    [
        ("salet.easy.origwords.tree", ["--max-depth", 5], 7920),
        ("salet.hard.origwordlist.tree", ["--mode", "hard"], 8122),
        ("palet.hard.origwordlist.g5.tree", ["--mode", "hard", "--max-depth", 5], 8206),
        ("lants.bighidden.origwords.tree", [], 52896),
    ],
)
def test_the_reference_solvers_trees(name, options, total):
    found = report(PEER / name, *options)
    assert (found["valid"], found["total"]) == (True, total)


@pytest.fixture
def certificate(monkeypatch):
    """A checker that says what the test tells it to, so that only the command is under test."""
    proof = SimpleNamespace(
        game=sample().game, opener=None, opening=[], objective="total", bound=12, claim="12 is least", problems=[]
    )

    def check(given, threads, on_progress):
        on_progress(1, 2)
        given.threads = threads
        return given.problems

    monkeypatch.setattr("optimal.audit.certificate.read_certificate", lambda path: proof)
    monkeypatch.setattr("optimal.audit.checker.check", check)
    return proof


def test_proven_says_among_which_openers(certificate):
    args = "tree.parquet", "--certificate", "proof"
    assert report(*args, "--max-depth", 3, "--threads", 2)["optimality"] == "proven"
    assert certificate.threads == 2
    assert report("-", *LISTS, *args[1:], input=PATHS)["optimality"] == "proven"
    assert "proven among all openers" in run(*args).stdout
    certificate.opener, certificate.opening = "bumpy", ["bumpy"]
    assert "proven for the opener BUMPY" in run(*args).stdout


def test_not_proven(certificate):
    def outcome(*options):
        found = report("tree.parquet", "--certificate", "proof", *options)
        return found["valid"], found["optimality"], found["lower_bound"]

    assert outcome("--max-depth", 2) == outcome("--max-depth", 7) == (False, "unchecked", None)
    certificate.bound = 11
    assert outcome() == (True, "unchecked", 11)
    certificate.bound, certificate.problems = 12, ["claim 0 is short"]
    assert outcome() == (False, "unchecked", None)


def test_a_certificate_alone(certificate):
    found = report("--certificate", "proof")
    assert (found["valid"], found["claim"]) == (True, "12 is least")
    assert "normal mode, not hard" in report("--certificate", "proof", "--mode", "hard")["problems"][0]
    certificate.problems = ["claim 0 is short"]
    assert report("--certificate", "proof")["problems"] == ["claim 0 is short"]


def test_a_certificate_supplies_a_text_trees_game(certificate):
    args = "-", "--certificate", "proof"
    assert report(*args, input=PATHS)["optimality"] == "proven"
    assert report(*args, "--max-depth", 3, input=PATHS)["optimality"] == "proven"
    assert "depth limit 6, not 7" in report(*args, "--max-depth", 7, input=PATHS)["problems"][0]


def test_only_a_sound_refutation_one_below_the_worst_case_gives_the_least_depth(certificate):
    def outcome(depth, **changes):
        certificate.game, certificate.bound = sample().game.replace(max_depth=depth, **changes), None
        found = report("tree.parquet", "--certificate", "proof")
        return found["valid"], found["min_depth"], found["optimality"]

    assert outcome(2) == (True, 3, "unchecked")
    assert outcome(1) == outcome(3) == outcome(2, mode="hard") == (False, None, "unchecked")
    certificate.opener = "jibed"
    assert outcome(2) == (False, None, "unchecked")
    certificate.opener, certificate.problems = None, ["claim 0 is short"]
    assert outcome(2) == (False, None, "unchecked")


def test_both_halves_of_a_depth_claim_verify_together():
    command = ["depth", "--answers", "answers.txt", "-o", "shallow.parquet", "--certificate", "proof", "--json"]
    least = json.loads(CliRunner().invoke(main, command).stdout)["min_depth"]
    assert f"Least depth: {least}, proven among all openers" in run("shallow.parquet", "--certificate", "proof").stdout


def test_standard_input_is_read_once():
    result = run("-", "--answers", "-", input=PATHS)
    assert result.exit_code == 2
    assert "Only one file" in result.stderr
