"""Most techniques wait for large sets. Here they run on sets that the naive solver can check."""

import random

import pytest

from optimal import Game, least_depth, rank, solve
from optimal.base.errors import InputError
from optimal.engine import searcher
from optimal.engine.objective import MISSES, TOTAL
from optimal.engine.runtime.lanes import LANES
from optimal.engine.tuning import TECHNIQUES
from optimal.solver.analysis import Analysis
from optimal.solver.execute import executor, workspace
from optimal.solver.tasks.task import Task
from tests import naive


@pytest.fixture
def workers(monkeypatch):
    """Lifts every threshold, and collects the workers that the test goes on to make."""
    made, fill = [], searcher.open_scratch
    monkeypatch.setattr(searcher, "open_scratch", lambda worker, *rest: made.append(worker) or fill(worker, *rest))
    monkeypatch.setenv("OPTIMAL_SWITCHES", "all=always")
    return made


def tangled_game(seed):
    """Two families and some strays, with guesses enough to fill more than one block."""
    rng = random.Random(seed)
    alphabet = "abcdefghi"[: rng.randint(6, 9)]

    def word():
        return "".join(rng.choices(alphabet, k=3))

    answers = {word() for _ in range(3)}
    for stem, at in (word(), rng.randrange(3)), (word(), rng.randrange(3)):
        answers |= {stem[:at] + letter + stem[at + 1 :] for letter in rng.sample(alphabet, rng.randint(3, 6))}
    weights = {answer: rng.randint(1, 9) for answer in sorted(answers)} if seed % 4 == 3 else None
    mode = ["normal", "hard", "normal", "strict", "normal"][seed % 5]
    return Game(answers, [word() for _ in range(30)], mode, rng.choice([3, 3, 4, 4, 5]), weights)


@pytest.mark.parametrize("seed", range(40))
def test_every_technique_keeps_the_naive_answer(workers, seed):
    game = tangled_game(seed)
    cheapest, result = naive.cheapest(game), solve(game)
    assert cheapest == (result.tree and (result.total // game.amount(1), result.tree.max_depth))
    assert (least_depth(game).status == "optimal") == (cheapest is not None)
    opener, total = (
        [(row.opener, round(row.total / game.amount(1))) for row in rank(game, 5).openers] or [(game.guesses[0], None)]
    )[-1]
    assert naive.least_total(game, opener) == total
    history = [(game.guesses[0], naive.colours(game.guesses[0], game.answers[-1]))]
    deeper = game.replace(max_depth=4)
    assert Analysis(deeper, history).best().total == naive.least_total(deeper, history=history)
    shallow = game.replace(max_depth=3)
    assert sum(shallow.units.values()) - Analysis(shallow).best(objective="wins").missed == naive.most_wins(shallow)


@pytest.mark.parametrize("seed", range(20))
def test_every_technique_keeps_the_tree(request, seed):
    plain = solve(tangled_game(seed)).tree
    request.getfixturevalue("workers")
    assert (plain and plain.root) == ((tree := solve(tangled_game(seed)).tree) and tree.root)


def test_those_games_do_reach_the_techniques(workers):
    compacted = capped = False
    for seed in range(20):
        analysis = Analysis(tangled_game(seed), threads=1)
        searcher = analysis.runner.executors[0].searcher
        searcher.cost(analysis.workspace.problem(analysis.workspace.start), objective=TOTAL)
        compacted |= searcher.root.table.next.blocks > 0
        analysis.best()
        capped |= analysis.workspace.engine.has_supersets
    assert compacted
    assert capped
    assert any(worker.traps.used > 1 for worker in workers)


@pytest.mark.parametrize(
    ("mode", "signatures"),
    [("normal", {32: (205, 856), 64: (203, 856)}), ("hard", {32: (1344, 3076), 64: (1339, 3086)})],
)
def test_the_search_signature(mode, signatures):
    """The scans made and the guesses tried for SALET on one thread. Only a change to the search may alter them."""
    own = workspace.Workspace(Game.named("original", mode), threads=1)
    searcher = executor.Executor(own).searcher
    searcher.guess_cost(own.problem(own.start), own.engine.guess_number["salet"])
    assert (searcher.worker.scans, searcher.worker.tries) == signatures[LANES]


def workout(mode="normal", depth=6, weighted=False, strays=0, guesses=40):
    """A hundred real answers, rich in families, and some others."""
    real, ends = Game.named("original"), ("ght", "tch", "ver", "lly", "und", "ing")
    words = sorted({word for word in real.answers if word[2:] in ends} | set(real.answers[::7][:strays]))
    weights = {word: 1 if place % 4 else 14 for place, word in enumerate(words)} if weighted else None
    return Game(words, real.guesses[::guesses], mode, depth, weights)


WORKOUTS = {
    "feasibility": ({"mode": "hard", "depth": 5}, "total"),
    "killers": ({"mode": "hard", "depth": 5}, "total"),
    "heavy": ({"weighted": True}, "total"),
    "rough": ({"weighted": True}, "total"),
    "traps": ({"depth": 4}, "total"),
    "subsets": ({"depth": 4, "guesses": 4000}, "wins"),
    "scouts": ({"strays": 300, "guesses": 4}, "total"),
    "supersets": ({"strays": 300}, "total"),
}


@pytest.mark.parametrize("technique", TECHNIQUES)
def test_each_switch_changes_the_work_and_not_the_result(monkeypatch, technique):
    def search(switches):
        monkeypatch.setenv("OPTIMAL_SWITCHES", switches)
        game, objective = WORKOUTS.get(technique, ({}, "total"))
        analysis = Analysis(workout(**game), threads=1)
        executor = analysis.runner.executors[0]
        if objective == "wins":
            result = executor.run(Task(analysis.workspace.start._replace(objective=MISSES))).finding
        else:
            result = analysis.best().total
        worker = executor.searcher.worker
        return result, (worker.work, worker.scans, worker.tries)

    (result, work), (result_without, work_without) = search("all=always"), search(f"all=always,{technique}=off")
    assert result == result_without
    assert work != work_without


def test_a_misspelt_switch_is_refused(monkeypatch):
    monkeypatch.setenv("OPTIMAL_SWITCHES", "traps=off,seive=off")
    with pytest.raises(InputError, match=r"seive=off.*sieve"):
        solve(tangled_game(0))
