"""The game routes take a fixed opening and an objective."""

from optimal import Game, advise, solve
from tests.solver.jobs import IGHT
from tests.web.test_api import add, ask, solved

WORDS = [*IGHT, "flems", "snort"]


def test_an_opening_is_advised_solved_explored_and_reviewed(client):
    game = {"words": add(client, "\n".join(WORDS)).json()["id"], "opener": "SNORT,flems"}
    result, history = solve(Game(WORDS), "snort,flems"), ["snort:BBBBG"]
    assert ask(client, "next", **game, history=history) == advise(Game(WORDS), history, opener="snort,flems").to_dict()
    assert ask(client, "explain", **game, guess="snort")["branches"][0]["follow_up"] == "flems"
    assert "free of the opening" in ask(client, "alternatives", **game)["notices"][0]
    assert [move["fixed"] for move in ask(client, "review", **game, text="snort flems eight")["moves"]] == [1, 1, 0]
    ask(client, "tree", 404, **game)

    last = solved(client, **game)
    assert (last["status"], last["opener"], last["total"]) == ("optimal", "snort,flems", result.total)
    assert (
        game | {"mode": "normal", "max_depth": 6, "opener": "snort,flems"} in client.get("/api/catalog").json()["trees"]
    )
    assert ask(client, "tree", **game)["total"] == result.total
    advice = ask(client, "next", **game, history=history)
    assert (advice["guess"], advice["source"], advice["fixed"], advice["proven"]) == ("flems", "tree", True, False)
    ask(client, "tree", 404, words=game["words"])


def test_the_most_wins_are_solved_and_explored_past_the_limit(client):
    game = {"words": add(client, "\n".join(IGHT)).json()["id"], "max_depth": 3, "objective": "wins"}
    last = solved(client, **game)
    assert (last["status"], last["misses"], last["lower_bound"]) == ("optimal", 5, 5)
    advice, missed = ask(client, "next", **game), ask(client, "tree", **game)["missed"]
    assert (advice["source"], advice["proven"], advice["missed"], len(missed)) == ("tree", True, missed, 5)
    assert all(len(ask(client, "tree", **game, answer=word)["history"]) >= 3 for word in missed)
    assert ask(client, "alternatives", **game)["guesses"][0]["win_chance"] == 3 / 8


def test_the_shipped_tree_serves_only_its_own_opener(client):
    assert ask(client, "tree", opener="salet")["total"] == 7920
    ask(client, "tree", 404, opener="crane")
    ask(client, "tree", 404, opener="salet,crony")


def test_a_bad_opening_is_refused_by_every_route(client):
    for route, more in [("next", {}), ("alternatives", {}), ("solve", {}), ("review", {"text": "crane"})]:
        assert "twice" in ask(client, route, 422, opener="parse,parse", **more)["error"]
    assert "objective" in ask(client, "next", 422, objective="luck")["error"]
