"""Fixed openings and the most wins through the public functions, against the naive solver."""

import json

import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from optimal import Game, InputError, advise, compare, least_depth, load, rank, review, solve, tradeoff, verify
from optimal.api.comparing import greedy_tree
from optimal.coach.greedy import Greedy
from optimal.game.aim import Aim
from optimal.solver.run.budget import Budget
from optimal.tree.shipped import shipped_tree
from optimal.tree.strategy import Tree
from tests import naive
from tests.coach.plays import any_game, seeded
from tests.solver.jobs import IGHT

GAME = Game(IGHT, ["flems", "snort"])


@st.composite
def opened(draw, shortest=1):
    game = draw(any_game)
    words = st.lists(st.sampled_from(game.guesses), min_size=shortest, max_size=min(3, game.max_depth), unique=True)
    return game, draw(words)


@seeded
@given(opened(), st.data())
def test_advice_keeps_to_the_opening_and_a_review_finds_no_loss_in_it(case, data):
    game, opening = case
    (late, total), mass = naive.best_with(game, opening, wins=True), sum(game.units.values())
    answer, rows = data.draw(st.sampled_from(game.answers)), []
    while (advice := advise(game, rows, opener=opening, objective="wins")).guess:
        word = opening[len(rows)] if len(rows) < len(opening) else None
        legal = word in naive.position(game, rows)[1]
        assert (advice.fixed, advice.replaced) == (legal, None if legal else word)
        assert advice.guess == word or not legal
        assert rows or (advice.status, advice.misses, advice.total) == (
            "optimal",
            game.amount(late),
            game.amount(total),
        )
        rows.append((advice.guess, naive.colours(advice.guess, answer)))
    found = review(game, rows, opener=opening, answer=answer)
    assert [move.loss for move in found.moves] == [0] * len(rows)
    assert found.luck == pytest.approx(found.score - found.par)
    assert late or found.par == pytest.approx(total / mass)


@seeded
@given(opened(), st.booleans())
def test_a_greedy_strategy_keeps_to_the_opening(case, all_guesses):
    game, opening = case
    tree = greedy_tree(game, Greedy("entropy", all_guesses), opening)
    assert naive.replayed_total(tree) == tree.total
    games = [[*visit.history, (visit.node.guess, "")] for visit in tree.visits]
    assert {Aim(tuple(opening)).departure(rows, game.mode) for rows in games} == {None}


@seeded
@given(opened(0), st.sampled_from([None, 0]))
def test_the_tradeoff_holds_each_limits_best_and_stops_at_the_last_that_helps(case, seconds):
    game, opening = case
    found, first = tradeoff(game, opening, time_limit=seconds), max(1, len(opening))
    assert [limit.max_depth for limit in found.limits] == list(range(first, first + len(found.limits)))
    for limit in found.limits:
        late, total = map(game.amount, naive.best_with(limit.tree.game, opening, wins=True))
        best, cost = (late, limit.misses) if limit.objective == "wins" else (total, limit.total)
        assert limit.lower_bound <= best <= cost
        assert limit.status == ("optimal" if limit.lower_bound == cost else "bounded")
        assert verify(limit.tree, misses=limit.misses).valid
    if seconds is None:
        figures = [(limit.misses, limit.misses or limit.total) for limit in found.limits]
        assert (found.status, late, total) == ("optimal", *map(game.amount, naive.best_with(game, opening, wins=True)))
        assert late or figures[-1] not in figures[:-1]


def test_a_tradeoff_resumes_from_its_checkpoint(tmp_path):
    found, budget = tradeoff(GAME, checkpoint=tmp_path / "run"), Budget()
    budget.cancel()
    assert tradeoff(GAME, checkpoint=tmp_path / "run", budget=budget).to_dict() == found.to_dict()
    assert "Fewest misses" in found._repr_html_()
    assert tradeoff(GAME, "snort", checkpoint=tmp_path / "run").to_dict() == tradeoff(GAME, "snort").to_dict()


JOBS = {
    "total": lambda **options: solve(GAME, "snort", **options),
    "wins": lambda **options: solve(GAME, "snort", objective="wins", **options),
    "opening": lambda **options: solve(GAME, "snort,flems", **options),
    "rank": lambda **options: rank(GAME, 2, **options),
    "rank by wins": lambda **options: rank(GAME, 2, objective="wins", **options),
    "pairs": lambda **options: rank(GAME, 2, opening_length=2, **options),
}


@pytest.mark.parametrize("job", JOBS)
def test_a_checkpoint_serves_every_job_but_that_pairs_have_their_own(job, tmp_path):
    assert JOBS[job](checkpoint=tmp_path).to_dict() == JOBS[job](checkpoint=tmp_path).to_dict()
    for other in sorted(JOBS.keys() - {job}):
        if "pairs" in (job, other):
            with pytest.raises(InputError, match="another job"):
                JOBS[other](checkpoint=tmp_path)
        else:
            assert JOBS[other](checkpoint=tmp_path).to_dict() == JOBS[other]().to_dict()


@pytest.mark.parametrize("opener", ["snort,flems", " SNORT, Flems ", "snort flems", ("snort", "flems")])
def test_an_opening_is_a_string_or_a_sequence(opener):
    result = solve(GAME, opener)
    assert (result.opener, result.total) == ("snort,flems", naive.best_with(GAME, ["snort", "flems"])[1])
    assert {row.opener for row in compare(GAME, opener=opener).strategies} == {"snort,flems"}


@pytest.mark.parametrize(
    ("opener", "cause"),
    [
        ("snort,SNORT", "SNORT twice"),
        ("snort,zzzzz", "'zzzzz' is not on the list"),
        (IGHT[:7], "7 words, and the depth limit is 6"),
        (",", "Check the spelling"),
        ({"snort", "flems"}, "words in order"),
    ],
)
def test_a_bad_opening(opener, cause):
    for job in (
        solve,
        advise,
        compare,
        tradeoff,
        least_depth,
        lambda game, opener: review(game, IGHT[:1], opener=opener),
    ):
        with pytest.raises(InputError, match=cause):
            job(GAME, opener=opener)


def test_rows_that_leave_the_opening_get_free_advice_and_a_free_review():
    advice = advise(GAME, ["eight:BGGGG"], opener="snort,flems")
    assert (advice.fixed, advice.proven, advice.total) == (False, True, advise(GAME, ["eight:BGGGG"]).total)
    assert "Guess 1 was not SNORT" in advice.notices[0]
    assert review(GAME, IGHT[:2], opener="snort,flems").moves == review(GAME, IGHT[:2]).moves


def test_a_tree_with_an_opening_is_proven_only_from_where_that_ends():
    tree = solve(GAME, "snort,flems").tree
    rows = [("snort", "BBBBG"), ("flems", "BBBBB")]
    assert [advise(GAME, rows[:turn], tree=tree).proven for turn in range(2)] == [False, False]
    assert advise(GAME, [rows[0], ("flems", "GBBBB")], tree=tree).proven
    with pytest.raises(InputError, match="opens with SNORT FLEMS"):
        advise(GAME, tree=tree, opener="flems")


@pytest.fixture
def stored(tmp_path):
    result = solve(GAME.replace(max_depth=2), "snort,flems", objective="wins")
    result.tree.save(tmp_path / "tree.parquet")
    return tmp_path / "tree.parquet"


def edited(path, **changes):
    file = pq.ParquetFile(path)
    table, metadata = file.read(), dict(file.metadata.metadata)
    metadata[b"optimal.aim"] = json.dumps(json.loads(metadata[b"optimal.aim"]) | changes)
    pq.write_table(table.replace_schema_metadata(metadata), path)
    return path


def test_the_file_keeps_the_aim(stored):
    tree = load(stored)
    assert (tree.status, tree.opening, tree.objective, tree.misses) == ("optimal", ("snort", "flems"), "wins", 8)
    assert pq.ParquetFile(stored).metadata.metadata[b"optimal.status"] == b"optimal"
    assert "in wins for this opening" in tree._repr_html_()


def test_an_edited_aim_is_caught(stored):
    problems = verify(edited(stored, misses=3)).problems
    assert ["edited" in problems[0], "gives 3 as its misses" in problems[1]] == [True, True]
    assert "the file gives the opening snort,eight" in verify(edited(stored, opening=["snort", "eight"])).problems[-1]
    with pytest.raises(InputError, match="edited"):
        load(stored)
    for change in {"objective": "luck"}, {"objective": "wins", "opening": 7}:
        with pytest.raises(InputError, match="damaged"):
            load(edited(stored, **change))


def test_a_stated_limit_claims_every_game_whatever_the_file_says(stored):
    assert (verify(stored).valid, verify(stored).objective) == (True, "wins")
    found = verify(stored, max_depth=2)
    assert (found.valid, "--objective wins" in found.mismatch) == (False, True)
    assert [verify(stored, max_depth=2, misses=number).valid for number in (7, 8, 9)] == [False, True, False]
    assert verify(stored, max_depth=2, objective="wins").missed == tuple(IGHT)
    assert not verify(stored, objective="total").valid


@pytest.mark.parametrize("weights", [None, {word: 0.1 * place for place, word in enumerate(IGHT, 1)}])
def test_a_certificate_proves_the_misses(tmp_path, weights):
    game, proof = GAME.replace(max_depth=2, weights=weights), tmp_path / "proof.parquet"
    result = solve(game, objective="wins", certificate=proof)
    assert result.misses == game.amount(naive.best_with(game, wins=True)[0])
    found = verify(result.tree, proof, misses=float(f"{result.misses:.10g}"))
    assert (found.optimality, found.all_openers, found.lower_bound) == ("proven", True, result.misses)
    assert verify(result.tree, proof, misses=0).optimality == "unchecked"
    worse = solve(game, "snort,flems", objective="wins").tree
    assert (verify(worse, proof).valid, verify(worse, proof).optimality) == (True, "unchecked")


def test_a_proof_about_misses_or_an_opening_never_passes_for_more(tmp_path):
    proof = tmp_path / "proof.parquet"
    tree = solve(GAME, "snort,flems", certificate=proof).tree
    found = verify(Tree(GAME, tree.root, "optimal"), proof)
    assert (found.optimality, found.opener, found.all_openers) == ("proven", "snort,flems", False)
    solve(GAME, objective="wins", certificate=proof)
    assert not verify(tree, proof).valid
    assert not verify(None, proof, objective="total").valid


def test_a_shipped_most_wins_tree_answers_without_a_search(tmp_path, monkeypatch):
    game = GAME.replace(max_depth=2)
    result = solve(game, objective="wins")
    result.tree.save(tmp_path / "wins" / "termo-normal-d2.parquet")
    vars(game)["name"] = "termo"
    monkeypatch.setattr("optimal.tree.shipped.artifact_path", lambda name: tmp_path / name)
    monkeypatch.setattr("optimal.coach.search._shipped_tree", shipped_tree)  # Without its cache.
    monkeypatch.setattr("optimal.coach.search.Planner._analyse", None)
    advice = advise(game)
    assert (advice.guess, advice.status, advice.proven, advice.source) == (result.opener, "infeasible", True, "tree")
    assert (advice.missed, advise(game, objective="wins").status) == (result.missed, "optimal")
    assert advise(game, ["flems:GBBBB"]).status == "optimal"
