"""The JSON API gives what the coach gives, and refuses what it should."""

import json
from pathlib import Path

import httpx
import pytest

from optimal import Game, advise, solve
from optimal.api.advising import hint
from optimal.tree.shipped import shipped_tree
from optimal.web.guard import MAX_BODY, MAX_LIST_BODY
from optimal.web.library import Library
from tests.web.serving import SMALL, running

LISTS = Path(__file__).parents[1] / "cases" / "lists"


def ask(client, path, status=200, **body):
    response = client.post(f"/api/{path}", json=body)
    assert response.status_code == status, response.text
    return response.json()


def add(client, data, **query):
    return client.post("/api/lists", content=data, params=query)


def solved(client, **game):
    return json.loads(client.post("/api/solve", json=game).text.splitlines()[-1])


@pytest.mark.parametrize(
    ("history", "strategy", "source"),
    [
        (["salet:BYBBB"], "optimal", "tree"),
        (["audio:BYBBB", ["SHRUB", "⬛⬛🟨🟨🟩"]], "optimal", "search"),
        (["salet:BYBBB"], "entropy", "greedy"),
        (["salet:BYBBB", "aback:GGGGG"], "entropy", "history"),
    ],
)
def test_next_is_the_coach_s_advice(client, history, strategy, source):
    answer = ask(client, "next", history=history, strategy=strategy)
    assert answer == advise(Game.named(), history, strategy=strategy).to_dict()
    assert answer["source"] == source


def test_alternatives_and_branches_agree_with_the_known_total(client):
    best = ask(client, "alternatives", history=["audio:BYBBB"], count=1)["guesses"][0]
    branches = ask(client, "explain", history=["audio:BYBBB"], guess=best["guess"])["branches"]
    assert best["total"] == 280
    assert sum(branch["count"] * (1 + branch["expected"]) for branch in branches) == pytest.approx(280)


@pytest.mark.parametrize(
    "game",
    [
        {"text": "Salet, brond,\r\naback"},
        {"text": "salet brond", "answer": "ABACK", "history": []},
        {"history": ["salet:BYBBB", ["brond", "YBBBB"]]},
        {"text": "salet brond aback\n\nWordle 1,234 3/6\n\n⬛🟨⬛⬛⬛\n🟨⬛⬛⬛⬛\n🟩🟩🟩🟩🟩\n#wordle"},
    ],
)
def test_review_reads_a_game_however_it_is_written(client, game):
    review = ask(client, "review", **game)
    assert [(move["guess"], move["remaining"], move["loss"]) for move in review["moves"][:2]] == [
        ("salet", 2315, 0),
        ("brond", 102, 0),
    ]
    assert review["loss"] + review["luck"] == pytest.approx(review["score"] - 7920 / 2315)


def test_a_starred_grid_is_reviewed_in_hard_mode(client):
    assert ask(client, "review", text="Wordle 9 2/6*\n⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩\nsalet aback")["mode"] == "hard"


def test_a_listed_tree_of_each_list_opens(client):
    trees = client.get("/api/catalog").json()["trees"]
    assert {"words": "original", "mode": "hard", "max_depth": 5} in trees
    for game in {(game["words"], game.get("objective")): game for game in trees}.values():
        root = ask(client, "tree", **game)
        assert sum(root["distribution"]) == root["remaining"] == sum(branch["count"] for branch in root["branches"])
        assert len(root["worst_words"]) == root["distribution"][-1]


def test_the_tree_gives_an_answer_s_path(client):
    root = ask(client, "tree")
    word = root["worst_words"][0]
    node = ask(client, "tree", answer=word.upper())
    assert (root["total"], len(node["history"]), node["guess"], node["average"]) == (7920, 4, word, 5)
    assert shipped_tree(Game.named()).next(map(tuple, node["history"])) == word


@pytest.mark.parametrize(
    ("path", "body", "status", "cause", "row"),
    [
        ("next", {"history": ["salet:BYBBB", "qqqqq:BBBBB"]}, 422, "not in the word list", 1),
        ("next", {"history": ["salet:GYBBB", "courd:BBBBB"], "mode": "hard"}, 422, "letter 1 must be S", 1),
        ("next", {"history": ["salet:GGGGY"]}, 422, "no word fits", 0),
        ("next", {"history": ["salet:BYB"]}, 422, "3 colours", 0),
        ("next", {"history": ["salet:BYBBB"] * 31}, 422, "history", None),
        ("next", {"history": [7]}, 422, "history.0", None),
        ("next", {"mode": "easy"}, 422, "mode", None),
        ("next", {"max_depth": 31}, 422, "max_depth", None),
        ("next", {"time_limit": 61}, 422, "time_limit", None),
        ("next", {"strategy": "luck"}, 422, "no strategy", None),
        ("next", {"tree": "artifacts/original-hard-d6.parquet"}, 422, "tree: Extra", None),
        ("next", {"words": "README.md"}, 404, "no list", None),
        ("explain", {"history": ["salet:BYBBB"], "guess": "qqqqq"}, 422, "not in the word list", 1),
        ("review", {"text": "salet/aback"}, 422, "salet/aback", 0),
        ("review", {}, 422, "no guesses", None),
        ("tree", {"answer": "salet"}, 422, "not one of this tree's answers", None),
        ("tree", {"history": ["audio:BYBBB"]}, 422, "leave the tree", None),
        ("tree", {"max_depth": 29}, 404, "no tree", None),
        ("nothing", {}, 404, "Not Found", None),
    ],
)
def test_a_bad_request_gets_its_cause(client, path, body, status, cause, row):
    problem = ask(client, path, status, **body)
    assert cause in problem["error"]
    assert problem["row"] == row


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"\xff\xfe",
        b"[" * 50_000,
        rb'{"history": ["\ud800"]}',
        rb'{"\ud800": 1}',
        b'{"time_limit": NaN}',
    ],
    ids=lambda body: repr(body[:20]),
)
def test_malformed_json_is_refused(client, body):
    response = client.post("/api/next", content=body, headers={"Content-Type": "application/json"})
    assert response.is_client_error
    assert response.json()["error"]


def test_oversized_bodies_are_refused_with_or_without_a_length(client):
    for response in (
        client.post("/api/next", content=b" " * (MAX_BODY + 1)),
        client.post("/api/next", content=iter([b" " * MAX_BODY, b" "])),
        add(client, b"\n" * (MAX_LIST_BODY + 1)),
    ):
        assert response.status_code == 413
        assert "limit" in response.json()["error"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1"}, 200),
        ({"Host": "[::1]:1"}, 200),
        ({"Host": "board.example"}, 400),
        ({"Host": "localhost.example"}, 400),
        ({"Host": "[bad"}, 400),
        ({"Origin": "http://board.example"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_host_and_origin_are_checked(client, headers, status):
    assert client.post("/api/next", json={}, headers=headers).status_code == status


def test_only_the_page_s_own_files_are_served(client):
    assert "default-src 'self'" in client.get("/").headers["Content-Security-Policy"]
    assert client.get("/static/js/main.js").headers["Content-Type"].startswith("text/javascript")
    assert [client.get(path).status_code for path in ("/static/%2e%2e/app.py", "/docs", "/redoc")] == [404] * 3


def test_openapi_describes_every_answer(client):
    document = client.get("/openapi.json").json()
    assert {"/api/next", "/api/review", "/api/solve"} <= document["paths"].keys()
    described = document["components"]["schemas"]
    assert described["Advice"]["properties"].keys() - {"alternatives", "explanation"} == ask(client, "next").keys()
    assert described["TreeNode"]["properties"].keys() == ask(client, "tree").keys()


def test_a_list_is_the_same_however_it_was_saved(client):
    files = sorted(LISTS.glob("same-*"))
    assert len({add(client, path.read_bytes(), name=path.name).json()["id"] for path in files}) == 1 < len(files)


def test_a_bad_or_huge_list_is_refused(client):
    mixed = add(client, (LISTS / "error-mixed-lengths.txt").read_bytes(), name="mine.txt")
    huge = add(client, "\n".join(f"a{number:05}" for number in range(16_000)))
    assert (mixed.status_code, huge.status_code) == (422, 422)
    assert mixed.json()["error"].startswith("mine.txt")
    assert "16,000 answers" in huge.json()["error"]


def test_an_upload_takes_the_reading_options(client):
    def added(name, **query):
        return add(client, (LISTS.with_name("files") / name).read_bytes(), name=name, **query).json()

    assert added("hunspell.dic", length=5)["notices"][0] == "hunspell.dic: read 4 answers: gravy, plumb, torch, vixen."
    assert added("two-arrays.json", guesses_column="herrings")["guesses"] == 6
    assert added("spanish-enye.txt", fold_accents=True, keep_letters="ñ")["answers"] == 3
    assert ask(client, "next", words=added("equations.txt")["id"], history=["1+2=3 BBBGB"])["guess"] == "9-4=5"
    assert added("words.xlsx")["weighted"]
    assert ["ij", "IJ"] in added("dutch-ij.txt", tiles="ij")["letters"]
    assert ["ý", "Ý"] in added("turkish-1254.txt", encoding="cp1252")["letters"]
    tamil = added("tamil.txt", letters="graphemes")
    assert (tamil["length"], tamil["tile_rule"], ["மு", "மு"] in tamil["letters"]) == (3, "graphemes", True)


def test_any_paste_is_read(client):
    pasted = ask(client, "paste", text="Wordle 1,590 2/6*\n🟨🟩🟩⬛⬛ SALET\n🟩🟩🟩🟩🟩\nSkill 90/99")
    assert (pasted["rows"], pasted["mode"]) == ([["salet", "YGGBB"], [None, "GGGGG"]], "hard")
    assert "Skill 90/99" in pasted["notices"][0]
    assert len(ask(client, "review", text="salet:YGGBB palsy", answer="palsy")["moves"]) == 2


def test_an_own_list_is_solved_and_then_followed(client):
    weights = {word: index + 1 for index, word in enumerate(SMALL)}
    words = add(client, "word,weight\n" + "\n".join(f"{word},{weights[word]}" for word in SMALL)).json()["id"]
    result = solve(Game(SMALL, weights=weights))
    last = solved(client, words=words)
    advice = ask(client, "next", words=words)
    assert (last["status"], last["opener"], last["total"]) == ("optimal", result.opener, result.total)
    assert (advice["source"], advice["proven"], advice["total"]) == ("tree", True, result.total)
    assert ask(client, "tree", words=words)["total"] == result.total
    assert solved(client, words=words, max_depth=1)["status"] == "infeasible"


def test_a_hint_is_the_coach_s(client):
    assert ask(client, "hint", history=["audio:BYBBB"], level=3) == hint(Game.named(), ["audio:BYBBB"], 3).to_dict()


def test_every_row_that_could_be_mistyped_is_named(client):
    problem = ask(client, "next", 422, history=["salet:BBBBB", "courd:GBGBB", "chuck:GBGBB"])
    assert [1, "GBGYB"] in problem["suspects"]


def test_a_given_tree_is_followed_and_not_called_the_best():
    tree = solve(Game(SMALL), "bills").tree
    with running(Library(tree.game, tree)) as server, httpx.Client(base_url=server.url, trust_env=False) as client:
        start = client.get("/api/catalog").json()["start"]
        advice = ask(client, "next", **start)
        assert (advice["guess"], advice["proven"]) == ("bills", False)
        assert ask(client, "tree", **start)["total"] == tree.total


def test_only_an_added_list_can_be_removed(client):
    added = client.post("/api/lists", content="elk\nemu").json()["id"]
    codes = [client.delete(f"/api/lists/{name}").status_code for name in (added, added, "original")]
    assert codes == [204, 404, 422]
