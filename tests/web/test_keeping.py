"""Lists, trees and the game outlive Back, a reload, a second tab and a restart of the server."""

import json
import os
import random
import shutil
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import pytest

from optimal import Game, load
from optimal.web.library import Library
from tests.web.browsing import add_list, button, choose, expect, go, has_rows, open_settings, play, press
from tests.web.serving import SMALL, running
from tests.web.test_api import add, ask, solved


@contextmanager
def started(**limits):
    with running(**limits) as server, httpx.Client(base_url=server.url, timeout=120, trust_env=False) as client:
        yield client


def listed(client, key):
    return client.get("/api/catalog").json()[key]


def test_every_list_and_tree_is_kept_until_it_is_removed(state_folder, tmp_path):
    with started() as client:
        games = [{"words": add(client, f"aa{number},2\nbb{number},1").json()["id"]} for number in range(10)]
        assert [solved(client, **game)["total"] for game in games] == [4] * 10
    with started() as client:
        assert [ask(client, "tree", **game)["status"] for game in games] == ["optimal"] * 10
        first, second = games[:2]
        (tmp_path / "tree.parquet").write_bytes(client.get("/api/trees/file", params=first).content)
        assert load(tmp_path / "tree.parquet").total == 4
        client.delete(f"/api/lists/{first['words']}")
        client.post("/api/trees/remove", json=second)
        assert len(listed(client, "solved")) == 8
        ask(client, "tree", 404, **second)
    with started() as client:
        client.post(f"/api/lists/{first['words']}/restore")
        client.post("/api/trees/restore", json=second)
        assert len(listed(client, "solved")) == 10


def test_a_removed_list_is_deleted_after_a_month_and_a_damaged_one_is_left_alone(state_folder, caplog):
    with started() as client:
        old, recent, damaged = (add(client, words).json()["id"] for words in ("ant bee", "cat dog", "elk emu"))
        client.delete(f"/api/lists/{old}")
        client.delete(f"/api/lists/{recent}")
    os.utime(state_folder / "board" / old / "removed", (0, 0))
    (state_folder / "board" / damaged / "list.json").write_text("{")
    library = Library(Game.named())
    assert {folder.name for folder in library.root.iterdir()} == {recent, damaged}
    assert (list(library.added(removed=True)), library.added()) == ([recent], {})
    assert "is damaged" in caplog.text


@pytest.mark.parametrize(
    ("content", "query"), [("cat dog", {}), ("cat,0.5\ndog,3", {}), ("crane,2\nslate,1", {"guesses": "original"})]
)
def test_a_downloaded_list_is_the_same_list_again(client, content, query):
    added = add(client, content, **query).json()
    download = client.get(f"/api/lists/{added['id']}").content
    again = add(client, download, name="list.json", **{"guesses_column": "guesses"} if query else {}).json()
    assert again.get("id") == added["id"], again


def test_version_1_of_the_board_s_folder_opens(state_folder):
    shutil.copytree(Path(__file__).with_name("stored") / "board-1", state_folder / "board")
    with started() as client:
        (game,) = listed(client, "solved")
        advice = ask(client, "next", **game)
        assert listed(client, "lists")[-1]["label"] == "pets"
    assert (advice["source"], advice["proven"], advice["guess"], advice["total"]) == ("tree", True, "cat", 6)


def test_a_damaged_note_of_a_tree_keeps_no_list_from_the_page(state_folder):
    shutil.copytree(Path(__file__).with_name("stored") / "board-1", state_folder / "board")
    (file,) = state_folder.rglob("game.json")
    file.write_text(json.dumps(json.loads(file.read_text()) | {"opener": 5}))
    with started() as client:
        assert listed(client, "lists")[-1]["label"] == "pets"


def test_an_opening_is_one_game_however_it_is_typed(client):
    words = add(client, "\n".join([*SMALL, "tills"])).json()["id"]
    solved(client, words=words, opener="FLASK Chomp")
    assert ask(client, "tree", words=words, opener="flask,chomp")["guess"] == "flask"


def test_a_solve_that_ran_out_of_time_goes_on_after_a_restart(state_folder, caplog):
    with started(time_limit=1e-6) as client:
        game = {"words": add(client, "\n".join(Game.named().answers[:150])).json()["id"]}
        assert solved(client, **game)["status"] == "bounded"
    with started() as client:
        assert solved(client, **game)["status"] == "optimal"
    assert "Resuming from" in caplog.text
    assert list(state_folder.rglob("checkpoint*")) == []


def test_an_open_tab_sees_a_new_list(board, client):
    board.goto("/")
    expect(board.locator("#game-summary")).to_contain_text("2021")
    add(client, "owl\nyak", name="from elsewhere")
    expect(open_settings(board).get_by_label("Word list")).to_contain_text("from elsewhere")


def test_the_settings_chosen_before_daily_was_usual_still_hold(new_page):
    key = "optimal-game-1 / " + json.dumps({"words": "original", "mode": "normal", "max_depth": 6}, separators=",:")
    with running(Library(Game.named("daily"))) as server:
        page = new_page(server.url)
        page.add_init_script(f"localStorage.setItem({key!r}, {json.dumps({'words': 'original', 'mode': 'hard'})!r})")
        page.goto("/?view=review")
        expect(page.locator("#game-summary")).to_contain_text("Today's game · hard")
        page.close()


class Tab:
    """A page, and what its user has put on it."""

    def __init__(self, page, rows, mode):
        self.page, self.rows, self.mode, self.earlier = page, rows, mode, []

    def change(self, rows, mode):
        self.earlier.append((self.rows, self.mode))
        self.rows, self.mode = rows, mode

    def check(self):
        expect(self.page.locator("#game-summary")).to_contain_text(f"your list · {self.mode}")
        if self.page.locator("#grid").is_visible():
            has_rows(self.page, *self.rows)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 5))])
def test_no_row_or_setting_changes_unasked(new_page, state_folder, seed):
    """Every row is legal in every mode, so that the model needs no rules."""
    chance, rhymes = random.Random(seed), [f"{letter}ills" for letter in "bdfghkmpt"]
    with ExitStack() as stack:
        server = stack.enter_context(running(Library(Game(["aa", "bb"]))))
        port, tabs = server.listener.getsockname()[1], [Tab(new_page(server.url), [], "normal")]
        tabs[0].page.goto("/")
        add_list(tabs[0].page, "\n".join(rhymes))
        button(tabs[0].page, "Done").click()
        last_game, last_choice = ([], "normal"), "normal"
        actions = ["row", "row", "mode", "view", "view", "back", "back", "forward", "reload", "tab", "undo", "pencil"]
        for action in chance.sample([*actions, *actions, "restart", "clear"], 2 * len(actions) + 2):
            tab = chance.choice(tabs)
            page, before = tab.page, (tab.rows, tab.mode)
            if action in ("row", "undo", "pencil", "clear"):
                go(page, "Board")
            if action == "row":
                word = rhymes[len(tab.rows)]
                play(page, word, "BGGGG")
                tab.change([*tab.rows, f"{word}:BGGGG"], tab.mode)
                tab.earlier.clear()  # A row is many steps.
            elif action == "mode":
                last_choice = chance.choice([mode for mode in ("normal", "hard", "strict") if mode != tab.mode])
                choose(page, mode=last_choice)
                tab.change(tab.rows, last_choice)
            elif action == "clear" and tab.rows:
                button(page, "New game").click()
                tab.change([], tab.mode)
            elif action == "undo" and tab.earlier:
                button(page, "Undo").click()
                tab.rows, tab.mode = tab.earlier.pop()
                last_choice = None if tab.mode != before[1] else last_choice
            elif action == "pencil" and tab.rows:
                button(page, f"Edit row {chance.randint(1, len(tab.rows))}").click()
                press(page, "Backspace", "Escape")
                tab.earlier.clear()
            elif action == "view":
                go(page, chance.choice(["Board", "Tree", "Review"]))
            elif action in ("back", "forward") and page.evaluate(f"navigation.canGo{action.title()}"):
                page.evaluate(f"navigation.{action}().finished.then(() => null)")
            elif action == "reload":
                page.reload()
            elif action == "tab" and (last_game[0] or last_choice):
                tabs.append(Tab(page.context.new_page(), *(last_game if last_game[0] else ([], last_choice))))
                tabs[-1].page.goto("/")
            elif action == "restart":
                stack.close()
                stack.enter_context(running(Library(Game(["aa", "bb"])), port))
                page.reload()
            if (tab.rows, tab.mode) != before and (tab.rows or before[0]):
                last_game = tab.rows, tab.mode
            for each in tabs:
                each.check()
        for tab in tabs:
            go(tab.page, "Board")
            tab.check()
            tab.page.close()
