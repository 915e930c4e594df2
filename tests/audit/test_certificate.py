"""Certificates: true ones hold, and the checker can say no."""

import dataclasses
import json
import random
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from optimal import Game, InputError, solve
from optimal.audit.certificate import NONE, read_certificate
from optimal.audit.checker import check
from optimal.base.artifacts import artifact_path
from optimal.cli.main import main
from optimal.solver.analysis import Analysis
from optimal.solver.tasks.proving import FalseBoundError
from tests import naive

PEER = Path(__file__).parents[3] / "shared" / "peer"
ORIGINAL = Game.named("original")


def sample_game(seed, mode="normal", depth=6, size=60):
    """Real words that share an ending or two, so that proofs run deep and traps turn up."""
    rng = random.Random(seed)
    endings = rng.sample(["ight", "atch", "ound", "illy", "ower", "aste", "atty"], 2)
    alike = [word for word in ORIGINAL.answers if word[1:] in endings]
    return Game(alike + rng.sample(ORIGINAL.answers, size), rng.sample(ORIGINAL.guesses, 60), mode, depth)


def certify(game, opener, bound):
    return Analysis(game, threads=2).certify(opener, bound)


def with_bound(certificate, claim, bound):
    bounds = certificate.rows["bound"].copy()
    bounds[claim] = bound
    return dataclasses.replace(certificate, rows=certificate.rows | {"bound": bounds})


def run(*args):
    result = CliRunner().invoke(main, [*map(str, args), "--json"])
    return result.exit_code, json.loads(result.stdout) if result.stdout else result.stderr


@pytest.fixture(scope="module")
def proof():
    game = sample_game(1, size=150)
    certificate = certify(game, None, solve(game).total)
    assert check(certificate) == []
    return certificate


@settings(max_examples=200)
@given(naive.games(), st.data())
def test_the_naive_optimum_is_proven_and_one_more_is_not(game, data):
    opener = data.draw(st.none() | st.sampled_from(game.guesses))
    total = naive.least_total(game, opener)
    certificate = certify(game, opener, total)
    assert check(certificate, threads=1) == []
    if total is not None:
        assert check(with_bound(certificate, 0, total + 1), threads=1)
        assert check(with_bound(certificate, 0, NONE), threads=1)


@settings(max_examples=200)
@given(naive.games(), st.data())
def test_no_forgery_proves_what_the_naive_solver_refutes(game, data):
    """Claims about random positions, pushed as high as the checker allows, still never lift the whole game's."""
    total = naive.least_total(game.replace(max_depth=6))
    game, count = game.replace(max_depth=6), data.draw(st.integers(1, 12))
    if total is None:
        return
    rows = {
        "parent": [NONE] + [data.draw(st.integers(0, claim)) for claim in range(count)],
        "guess": [NONE] + [data.draw(st.integers(0, len(game.guesses) - 1)) for _ in range(count)],
        "answer": [NONE] + [data.draw(st.integers(0, len(game.answers) - 1)) for _ in range(count)],
        "bound": [0] * (count + 1),
    }
    forged = dataclasses.replace(
        certify(game, None, 0),
        rows={name: np.array(row) for name, row in rows.items()},
        offsets=np.zeros(count + 2, np.int64),
    )
    claim = data.draw(st.integers(1, count))
    for bound in (NONE, *range(total, 0, -2)):
        if not check(raised := with_bound(forged, claim, bound), threads=1):
            forged = raised
            break
    assert check(with_bound(forged, 0, total + 1), threads=1)


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize("depth", [3, 4, 5, 6])
@pytest.mark.parametrize("seed", range(3))
def test_the_search_and_the_checker_agree_on_larger_games(seed, mode, depth):
    game = sample_game(seed, mode, depth)
    total = solve(game).total
    assert check(certify(game, None, total)) == []


def test_a_false_bound_gets_no_certificate(proof):
    with pytest.raises(FalseBoundError, match="does not hold"):
        certify(proof.game, None, proof.bound + 1)


def test_each_tight_bound_fails_when_raised_by_one():
    """Every group of the best opener is claimed at its exact cost, so not one of them can go higher."""
    game = sample_game(2, size=200)
    result = solve(game)
    certificate = certify(game, result.opener, result.total)
    tight = np.flatnonzero(certificate.rows["parent"] <= 0)
    assert len(tight) > 3
    for claim in tight:
        problems = check(with_bound(certificate, claim, certificate.rows["bound"][claim] + 1))
        assert problems[0].startswith(f"claim {claim} says that")


def test_a_needed_claim_cannot_be_dropped():
    game = sample_game(2, size=200)
    result = solve(game)
    certificate = certify(game, result.opener, result.total)
    rows = certificate.rows

    def beyond_rule_4(claim):
        colours = naive.colours(result.opener, game.answers[rows["answer"][claim]])
        return rows["bound"][claim] > 2 * len(game.remaining([(result.opener, colours)]))

    needed = list(filter(beyond_rule_4, np.flatnonzero(rows["parent"] == 0)))
    assert needed
    for claim in needed:
        assert check(with_bound(certificate, claim, 0))[0].startswith("claim 0 says that")


def test_a_trap_cannot_rest_on_itself():
    """The whole game listed as a trap would refute itself, were a trap not required to be smaller."""
    game = Game(["bumpy", "dumpy", "jumpy", "lumpy"])
    rows = {name: np.full(3, NONE) for name in ("parent", "guess", "answer", "bound")}
    circular = dataclasses.replace(
        certify(game, None, 0), rows=rows, offsets=np.array([0, 0, 4, 8]), listed=np.tile(np.arange(4), 2)
    )
    assert len(check(circular)) == 3


def test_claims_that_name_each_other_are_refused(proof, tmp_path):
    parents = proof.rows["parent"].copy()
    parents[1:3] = 2, 1
    dataclasses.replace(proof, rows=proof.rows | {"parent": parents}).save(tmp_path / "cycle.parquet")
    with pytest.raises(InputError, match="does not follow its parent"):
        read_certificate(tmp_path / "cycle.parquet")


def test_a_proof_for_one_opener_is_not_one_for_all():
    game = sample_game(1)
    certificate = certify(game, game.guesses[0], solve(game, game.guesses[0]).total)
    assert check(certificate) == []
    assert check(dataclasses.replace(certificate, opener=None))


def test_a_proof_does_not_carry_over_to_an_easier_game():
    game = sample_game(0, "hard", 3)
    assert solve(game).status == "infeasible"
    certificate = certify(game, None, None)
    assert check(certificate) == []
    assert check(dataclasses.replace(certificate, game=game.replace(max_depth=9)))
    game = sample_game(0, "strict", 9)
    certificate = certify(game, None, solve(game).total)
    assert check(dataclasses.replace(certificate, game=game.replace(mode="normal")))
    more = game.replace(mode="normal", guesses=ORIGINAL.guesses)
    assert check(dataclasses.replace(certificate, game=more))


def test_a_file_gives_back_the_certificate(proof, tmp_path):
    proof.save(tmp_path / "proof.parquet")
    read = read_certificate(tmp_path / "proof.parquet")
    assert (read.game, read.claim, read.listed.tolist()) == (proof.game, proof.claim, proof.listed.tolist())
    assert all((read.rows[name] == row).all() for name, row in proof.rows.items())


def test_a_cut_or_changed_file_is_refused_or_still_checked(proof, tmp_path):
    path, rng = tmp_path / "proof.parquet", random.Random(0)
    proof.save(path)
    data = path.read_bytes()
    for length in range(0, len(data), len(data) // 20):
        path.write_bytes(data[:length])
        with pytest.raises(InputError, match="not a whole certificate"):
            read_certificate(path)
    for _ in range(200):
        changed = bytearray(data)
        changed[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
        path.write_bytes(changed)
        try:
            read = read_certificate(path)
        except InputError:
            continue
        assert not read.game.plays_like(proof.game) or check(read) or read.bound <= proof.bound


def test_other_files_are_named_for_what_they_are(proof, tmp_path):
    path = tmp_path / "file.parquet"
    solve(proof.game).tree.save(path)
    with pytest.raises(InputError, match="is not a certificate"):
        read_certificate(path)
    pq.write_table(pq.read_table(path).replace_schema_metadata({"optimal.certificate": "3"}), path)
    with pytest.raises(InputError, match="newer release"):
        read_certificate(path)


def test_a_version_1_certificate_still_holds():
    certificate = read_certificate(Path(__file__).with_name("certificate-v1.parquet"))
    assert (certificate.game.mode, len(certificate.listed) > 0, check(certificate)) == ("hard", True, [])


def test_solve_and_depth_write_what_verify_accepts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("words.txt").write_text("\n".join(sample_game(0).answers))
    game = ["--answers", "words.txt", "--max-depth", "9"]
    assert run("solve", *game, "-o", "tree.parquet", "--certificate", "proof.parquet")[0] == 0
    code, report = run("verify", "tree.parquet", "--certificate", "proof.parquet")
    assert (code, report["optimality"]) == (0, "proven")

    code, depth = run("depth", *game, "-o", "shallow.parquet", "--certificate", "refutation.parquet")
    code, report = run("verify", "--certificate", "refutation.parquet")
    assert (code, report["valid"]) == (0, True)
    assert f"no strategy wins every game within {depth['min_depth'] - 1} guesses." in report["claim"]

    run("solve", *game, "--mode", "hard", "-o", "hard.parquet")
    code, report = run("verify", "hard.parquet", "--certificate", "proof.parquet")
    assert (code, report["optimality"]) == (1, "unchecked")


def test_the_shipped_salet_tree_is_proven():
    tree, proof = (
        artifact_path("original-normal-d6.parquet"),
        artifact_path("certificates/original-normal-d6-salet.parquet"),
    )
    code, report = run("verify", tree, "--certificate", proof)
    assert (code, report["total"], report["optimality"]) == (0, 7920, "proven")


@pytest.mark.skipif(not PEER.is_dir(), reason="the peer's trees are not in ../shared/peer")
def test_another_solver_s_tree_is_proven():
    proof = artifact_path("certificates/original-normal-d6-salet.parquet")
    code, report = run("verify", PEER / "salet.easy.origwords.tree", "--certificate", proof)
    assert (code, report["total"], report["optimality"]) == (0, 7920, "proven")


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(artifact_path("certificates").rglob("*.parquet")), ids=lambda path: path.stem)
def test_every_shipped_certificate_holds(path):
    assert check(read_certificate(path)) == []


def test_a_certificate_that_would_fill_the_memory_is_refused(monkeypatch):
    monkeypatch.setattr("optimal.audit.positions.MAX_BYTES", 2**22)
    game, count = sample_game(0, size=300), 20_000
    rows = {name: np.array([NONE] + [0] * count) for name in ("parent", "guess", "answer", "bound")}
    rows["guess"][1:] = guess = max(
        range(len(game.guesses)), key=lambda g: len(game.remaining([(game.guesses[g], "BBBBB")]))
    )
    rows["answer"][1:] = game.answers.index(game.remaining([(game.guesses[guess], "BBBBB")])[0])
    bloated = dataclasses.replace(certify(game, None, 0), rows=rows, offsets=np.zeros(count + 2, np.int64))
    with pytest.raises(InputError, match="positions need over 4 MB"):
        check(bloated)
    with pytest.raises(InputError, match="word lists need"):
        check(dataclasses.replace(bloated, game=ORIGINAL))
