"""The one-file player's back end, run by Node, answers as the library does."""

import json
import random
import shutil
import subprocess
from datetime import timedelta
from functools import cache

import pytest

from optimal import Game, OptimalError, advise, load, review, solve
from optimal.api.advising import alternatives, explain, hint
from optimal.api.past import add_past
from optimal.formats.trees import player
from optimal.formats.words.games import ListFile, Reading, game_from_lists
from optimal.game.daily.answers import last_shipped_day
from optimal.game.feedback import score
from optimal.game.nodes import Node
from optimal.game.paste import parse_paste
from optimal.game.rules import MODES, legal_guesses
from optimal.tree.shipped import shipped_tree
from optimal.tree.strategy import Tree
from tests.solver.jobs import IGHT
from tests.web.browsing import unavailable

LISTS = "original", "daily", "termo", "extended", "nyt-2022", "all"
ANSWER = """
const library = await modules["local/library"].openLibrary(data);
const answers = requests.map(([route, query]) => {
  try {
    const bytes = query.text && new TextEncoder().encode(query.text);
    return modules["local/routes"].ROUTES[route](library, { ...data.start, time_limit: 600, bytes, ...query });
  } catch (error) {
    if (!(error instanceof modules.errors.Refusal)) throw error;
    return { error: error.message, row: error.row };
  }
});
console.log(JSON.stringify(answers));
"""
ADVICE = (
    "guess status proven verdict total expected worst finish win_chance misses missed turn remaining bits candidates "
    "likelihoods also_fit widened spellings fixed replaced past_summary"
)


def node(script):
    if not (program := shutil.which("node")):
        unavailable("node is not on PATH")
    done = subprocess.run([program, "--input-type=module"], input=script, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr[-2000:]
    return json.loads(done.stdout)


@cache
def back_end(tree):
    return player._bundle("local/routes", "local/library") + f"const data = {player._data(tree)};"


def in_page(tree, requests):
    return node(f"{back_end(tree)} const requests = {json.dumps(requests)}; {ANSWER}")


def in_python(ask, *arguments, **options):
    try:
        return json.loads(json.dumps(ask(*arguments, threads=1, time_limit=600, **options).to_dict()))
    except OptimalError as error:
        return {"error": str(error), "row": getattr(error, "row", None)}


def same(found, wanted, keys):
    """Equal in these keys, or the same error."""
    keys = ["error", "row"] if "error" in wanted else keys.split()
    assert rounded({key: found.get(key, found) for key in keys}) == rounded({key: wanted[key] for key in keys})


def rounded(value):
    if isinstance(value, dict):
        return {key: rounded(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(rounded, value))
    return round(value + 1e-11, 9) if isinstance(value, float) else value


@cache
def tree_for(name):
    game = Game.named(name)
    return shipped_tree(game) or load(name)


def played(game, chance, most_left):
    """The rows of a game of random legal guesses, until few answers are left, and its answer."""
    answer, rows = chance.choice(game.guesses if chance.random() < 0.1 else game.answers), []
    while not rows or (len(game.remaining(rows)) > most_left and len(rows) < 5):
        guess = chance.choice(legal_guesses(game.answers, rows, game.mode) or [answer])
        rows.append((guess, score(guess, answer)))
    return rows, answer


@pytest.mark.parametrize(
    ("name", "count"),
    [*((name, 9) for name in LISTS[:3]), *(pytest.param(name, 167, marks=pytest.mark.slow) for name in LISTS)],
)
def test_advice_in_every_mode(name, count):
    chance, tree, cases = random.Random(name), tree_for(name), []
    for number in range(count):
        game = tree.game.replace(mode=MODES[number % 3], max_depth=chance.choice([6, 6, 6, 4]))
        cases.append((game, played(game, chance, chance.choice([10, 60, 150]))[0]))
    asked = [["next", {"mode": game.mode, "max_depth": game.max_depth, "history": rows}] for game, rows in cases]
    for found, (game, rows) in zip(in_page(tree, asked), cases, strict=True):
        same(found, in_python(advise, game, rows), ADVICE)


def test_objections_and_mistyped_rows():
    chance, game, cases = random.Random(1), Game.named(), []
    for number in range(60):
        rows, answer = played(game, chance, 3)
        if number % 3:  # A guess that ignores some of the clues.
            guess = chance.choice(legal_guesses(game.guesses, rows[:1], "hard" if number % 2 else "normal"))
            rows = [rows[0], (guess, score(guess, answer)), (answer, "GGGGG")]
        else:
            row, place = chance.randrange(len(rows)), chance.randrange(5)
            rows[row] = rows[row][0], rows[row][1][:place] + chance.choice("BYG") + rows[row][1][place + 1 :]
        cases.append((MODES[number % 3], rows))
    cases += [("normal", [row]) for row in [("qqqqq", "BBBBB"), ("aapas", "GGGGG"), ("speed", "BBBYB")]]
    cases += [("normal", [("crane", "GGGGG"), ("salet", "BBBBB")]), ("normal", [("crane", "BBBBB")] * 7)]
    asked = [["hint", {"mode": mode, "history": rows, "level": 1}] for mode, rows in cases]
    for found, (mode, rows) in zip(in_page(tree_for(game.name), asked), cases, strict=True):
        same(found, in_python(hint, game.replace(mode=mode), rows, 1), "text notices")


def test_alternatives_branches_and_hints():
    chance, game = random.Random(2), Game.named("daily")
    histories = [played(game, chance, 40)[0] for _ in range(3)]
    routes = [("alternatives", {"count": 5}), ("explain", {"guess": "mound"}), ("hint", {"level": 3})]
    answers = iter(in_page(tree_for(game.name), [[r, q | {"history": rows}] for rows in histories for r, q in routes]))
    for rows in histories:
        for found, wanted in zip(
            next(answers)["guesses"], in_python(alternatives, game, rows, 5)["guesses"], strict=True
        ):
            same(found, wanted, "rank tied total expected")
        same(next(answers), in_python(explain, game, rows, "mound"), "status branches")
        same(next(answers), in_python(hint, game, rows, 3), "letter letters text")


def same_review(found, wanted):
    same(found, wanted, "outcome answer playthrough score par loss luck skill luck_words exact blamed mode share")
    for move, other in zip(found.get("moves", []), wanted.get("moves", []), strict=True):
        same(move, other, "guess best remaining remaining_after consistent as_good total loss luck skill forfeits")


def test_reviews():
    game = Game.named()
    texts = [
        "salet brond guano",
        "Wordle 1,234 3/6*\n⬛🟨⬛⬛⬛\n🟨⬛⬛⬛⬛\n🟩🟩🟩🟩🟩\nsalet brand aback",
        "salet:BYBBB crumb:BBBBY",
    ]
    texts += ["salet tight fight might night right", "crane moist pitch"]
    asked = [["review", {"text": text, "answer": "wight" if "night" in text else None}] for text in texts]
    for found, (_, query) in zip(in_page(tree_for(game.name), asked), asked, strict=True):
        same_review(found, in_python(review, game, query["text"] + "\n", answer=query["answer"]))


def test_openings_and_games_that_may_be_lost():
    game = Game([*IGHT, "flems", "snort"], max_depth=3)
    tree = solve(game.replace(max_depth=6)).tree
    aims = [
        {"opener": opener, "objective": objective}
        for opener in (None, "snort,flems")
        for objective in ("total", "wins")
    ]
    cases = [(aim, rows) for aim in aims for rows in ([("snort", "BBBBG")], [("eight", "BGGGG")])]
    asked = [["next", aim | {"history": rows, "max_depth": 3}] for aim, rows in cases]
    *answers, reviewed = in_page(
        tree, [*asked, ["review", {"text": "eight fight might", "answer": "light", "max_depth": 3}]]
    )
    for found, (aim, rows) in zip(answers, cases, strict=True):
        same(found, in_python(advise, game, rows, **aim), ADVICE)
    same_review(reviewed, in_python(review, game, "eight fight might", answer="light"))


def test_the_daily_weights_follow_the_record(state_folder):
    chance, tree, asked, wanted = random.Random(3), tree_for("daily"), [], []
    history = [("sater", "BBBBB")]
    for days in range(1, 100, 2):
        day, word = last_shipped_day() + timedelta(days), chance.choice(tree.game.guesses[:: 1 + days % 3])
        word = chance.choice(tree.game.answers) if days % 5 else word
        asked.append(["past", {"word": word, "date": str(day)}])
        wanted.append(({"message": add_past(word, day).message}, "message"))
        if days % 33 == 0:
            asked.append(["next", {"history": history, "time_limit": 0}])
            found = advise(Game.named("daily"), history, strategy="frequency").to_dict()
            wanted.append((found, "candidates likelihoods past_summary"))
    for found, (other, keys) in zip(in_page(tree, asked), wanted, strict=True):
        same(found, other, keys)


def test_a_paste_is_read_as_the_library_reads_it_or_refused():
    read = [
        "salet:BYBBB brond:bbbgb",
        "SALET:01000,Brond",
        "salet BYBBB\r\nbrond ...g.\r\n",
        "AUDIO:⬛🟨⬛⬛⬛\nShrub",
        "audio shrub crumb",
        "salet brond\nWordle 1.590 3/6*\n\n⬜️⬜️🟧🟦🟧\n🟨⬜⬜⬜⬜\n🟩🟩🟩🟩🟩\nSkill 90/99",
        "Wordle 1,236 X/6\n🟨🟩🟩⬛⬛ SALET\n⬛ 🟩 🟩 ⬛ ⬛ BALMY",
        "http://127.0.0.1:7920/?mode=hard&rows=salet:BYBBB,brond:BBBGB",
        "http://127.0.0.1:7920/?mode=loose&rows=salet:BYBBB",
        "http://127.0.0.1:7920/?view=review&game=salet+brond&answer=aback",
    ]
    refused = [
        "crane:BBYBBG",
        "cranes",
        "salet brond crumb\n⬛🟨⬛⬛⬛\n🟨⬛⬛⬛⬛",
        "audio crumb\n🟥🟨⬛⬛⬛\n🟩🟩🟩🟩🟩",
    ]
    game = Game.named()
    answers = in_page(tree_for(game.name), [["paste", {"text": text}] for text in read + refused])
    for found, text in zip(answers, read, strict=False):
        same(found, json.loads(json.dumps(parse_paste(text, game)._asdict(), default=str)), "rows mode answer whole")
    assert all("error" in found for found in answers[len(read) :])


def test_an_own_list_is_read_as_the_library_reads_it_or_refused():
    read = [
        "Cat\r\nDOG\r\n\r\ncot # a bed\ncat",
        '["cat", "dog", "cot"]',
        "word,weight\ncat,0.5\ndog,3\ncot,1",
        "words\ncat\ncot",
        "Słowo\nkotek\nrzeka\nżabka",
    ]
    refused = [
        "cat\nhorse",
        "",
        "cat,1\ndog",
        "cat,1.200\ndog,3",
        "crane,1\nslate,2\ntotal,3",
        "cat;0,5\ndog;1",
        "l'a\ncat",
        "const words = ['cat']",
    ]
    tree = Tree(Game(["aa"]), Node("aa"), "unproven")
    added = in_page(tree, [["lists", {"name": "mine", "text": text or " "}] for text in read + refused])
    assert all("error" in found for found in added[len(read) :])
    asked = [
        [["lists", {"name": "mine", "text": text}], ["next", {"words": found["id"]}]]
        for text, found in zip(read, added, strict=False)
    ]
    for found, text in zip(in_page(tree, [each for pair in asked for each in pair])[1::2], read, strict=True):
        game = game_from_lists(None, {"answers": ListFile("mine", text.encode())}, Reading(), print)
        same(found, in_python(advise, game), "candidates likelihoods total proven")


def test_the_module_advises():
    script = (
        tree_for("original").export("js")
        + """
        const refusal = await advise("qqqqq:BBBBB").catch((error) => error.message);
        console.log(JSON.stringify([await advise(), await advise(["audio:BYBBB"]), refusal]));"""
    )
    first, second, refusal = node(script)
    assert (first["guess"], first["total"], second["total"], second["status"]) == ("salet", 7920, 280, "optimal")
    assert "QQQQQ is not in the word list" in refusal


def test_the_module_refuses_a_bad_option():
    options = [{"maxDepth": 5}, {"max_depth": 31}, {"mode": "easy"}, {"objective": "win"}, {"time_limit": "2"}]
    script = (
        Tree(Game(["aa"]), Node("aa"), "unproven").export("js")
        + f"const refusals = {json.dumps(options)}.map((each) => advise([], each).catch((error) => error.message));"
        + "console.log(JSON.stringify(await Promise.all(refusals)));"
    )
    for (name,), refusal in zip(options, node(script), strict=True):
        assert refusal.startswith((f"There is no option '{name}'", f"{name} is "))
