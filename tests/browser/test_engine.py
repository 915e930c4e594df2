"""The WebAssembly module is built from these sources, and finds the trees that Python finds."""

import json
import random
import shutil
import subprocess
from pathlib import Path

import pytest

import optimal
from optimal import Game
from optimal.base.limits import MAX_DEPTH
from optimal.base.native.cache import sources_digest
from optimal.formats.trees import player
from optimal.game.offensive import is_offensive
from optimal.game.rules import legal_guesses
from optimal.game.ties import tie_key
from optimal.solver.analysis import Analysis

PACKAGE = Path(optimal.__file__).parent
MODULE = PACKAGE / "web" / "static" / "engine.wasm"
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")


def test_the_module_matches_its_sources():
    digest = sources_digest((PACKAGE / "engine",))
    assert MODULE.read_bytes()[-len(digest) :].decode() == digest, "Run scripts/build_wasm.py."


def start_of(game, history=()):
    answers = game.remaining(history)
    guesses = sorted(legal_guesses(game.guesses, history, game.mode), key=tie_key(game, ()))
    return {
        "answers": answers,
        "weights": [game.units[answer] for answer in answers],
        "guesses": guesses,
        "offensive": [word for word in guesses if is_offensive(word)],
        "mode": game.mode,
        "turns": game.max_depth - len(history),
        "overtime": MAX_DEPTH - len(history),
    }


ASKING = """
const engine = await modules["engine/search"].loadEngine((await import("node:fs")).readFileSync(path));
const plain = (node) => node && [node.guess, Object.fromEntries([...node.children].map(([k, v]) => [k, plain(v)]))];
const replies = questions.map(({ start, calls }) => {
  const analysis = engine.analyse({ ...start, offensive: new Set(start.offensive), tiles: (word) => [...word] });
  return calls.map(([name, ...given]) => analysis[name](...given)).map((each) => ({ ...each, root: plain(each.root) }));
});
process.stdout.write(JSON.stringify(replies));
"""


def ask(questions):
    script = player._bundle("engine/search") + f"const [path, questions] = {json.dumps([str(MODULE), questions])};"
    return json.loads(subprocess.check_output(["node", "--input-type=module"], input=script + ASKING, text=True))


def plain(node):
    return node and [node.guess, {colours: plain(child) for colours, child in node.children.items()}]


def small_game(seed):
    rng = random.Random(seed)
    words = ["".join(rng.choices("abcdefghij"[: rng.randint(5, 10)], k=3)) for _ in range(60)]
    answers = sorted({*words[: rng.randint(1, 14)], *(letter + words[0][1:] for letter in "abcdefg"[: seed % 8])})
    weights = {answer: rng.randint(1, 9) for answer in answers} if seed % 4 == 3 else None
    return Game(answers, words, ["normal", "hard", "strict"][seed % 3], rng.randint(1, 5), weights)


@needs_node
def test_small_games_get_the_same_trees_and_rankings():
    games, statuses = [small_game(seed) for seed in range(90)], set()
    objectives = [{"objective": "total"}, {"objective": "wins"}]
    questions = [
        {"start": start_of(game), "calls": [[*call, options] for options in objectives for call in calls]}
        for game in games
        for calls in [(["after", None], ["after", game.guesses[0]], ["top", 3])]
    ]
    for game, reply in zip(games, ask(questions), strict=True):
        analysis, results = Analysis(game, threads=1), iter(reply)
        for objective in "total", "wins":
            for plan in analysis.best(None, objective), analysis.after(game.guesses[0], None, objective):
                found = next(results)
                statuses.add((found["status"], bool(found.get("missed"))))
                assert (found["status"], found.get("total"), found["root"]) == (
                    plan.status,
                    plan.total,
                    plain(plan.root),
                )
                assert found.get("missed", 0) == plan.missed
            totals = sorted(total for _, total, _ in next(results)["guesses"][:3])
            assert totals == sorted(total for _, total in analysis.top(3, None, objective).guesses[:3])
    assert statuses == {("optimal", False), ("optimal", True), ("infeasible", False)}


@needs_node
def test_large_positions_and_wide_cells_get_the_same_trees():
    rng = random.Random(0)
    long_words = Game(sorted({"".join(rng.choices("abcdefghijkl", k=9)) for _ in range(330)}))
    positions = [
        (Game.named(), [("adieu", "BBBBB")]),
        (Game.named(mode="hard"), [("audio", "YBBBB")]),
        (long_words, []),
    ]
    replies = ask([{"start": start_of(*position), "calls": [["after", None]]} for position in positions])
    for position, reply in zip(positions, replies, strict=True):
        analysis = Analysis(*position, threads=1)
        assert reply[0]["root"] == plain(analysis.best().root)
    assert analysis.workspace.engine.cell.itemsize == 2


@needs_node
def test_a_search_that_runs_out_of_time_is_not_called_optimal():
    calls = [["after", None, {"seconds": 0}], ["top", 3, {"seconds": 0}], ["after", None]]
    late, ranking, whole = ask([{"start": start_of(Game.named(), [("salet", "BYBBB")]), "calls": calls}])[0]
    assert (late["status"], ranking["complete"], whole["status"]) == ("bounded", False, "optimal")
    assert late.get("total", whole["total"]) >= whole["total"]
