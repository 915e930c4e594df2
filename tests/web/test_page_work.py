"""Settings, lists of one's own, and work that takes long."""

import re
from datetime import datetime, timedelta
from urllib.parse import urlsplit

from optimal import Game, solve
from optimal.game.nodes import Node
from optimal.tree.strategy import Tree
from optimal.web.library import GameKey, Library
from optimal.web.schemas import SolveEvent
from tests.web.browsing import (
    PHONE,
    add_list,
    alert,
    button,
    choose,
    expect,
    go,
    has_rows,
    open_own_list,
    open_settings,
    paste,
    play,
    press,
    region,
    suggests,
    without_searches,
)
from tests.web.serving import SMALL, occupied, running


def solved(page, text):
    add_list(page, text)
    expect(page.get_by_role("dialog")).to_contain_text("Proven optimal")


def test_a_new_visitor_plays_today_s_game_and_keeps_its_record(new_page, state_folder, monkeypatch):
    monkeypatch.setattr("optimal.web.past.solve_ahead", lambda: None)
    with running(Library(Game.named("daily"))) as server:
        phone = without_searches(new_page(server.url, **PHONE))
        phone.goto("/")
        expect(phone.locator("#game-summary")).to_contain_text("Today's game")
        play(phone, "guano", "GGGGG")
        button(phone, "Record answer").tap()
        expect(button(phone, "Undo record")).to_be_in_viewport()
        day, word = Game.named("daily").past.own[-1]
        phone.clock.set_fixed_time(datetime.now() + timedelta(2))
        open_settings(phone).get_by_text("Your past answers").click()
        button(phone, f"Remove GUANO, {day}").click()
        expect(phone.get_by_role("dialog")).to_contain_text("Removed GUANO")
        assert (word, Game.named("daily").past.own) == ("guano", ())
        phone.close()


def test_a_list_that_is_added_again_brings_its_game_back(board, client):
    board.goto("/")
    solved(board, "alpha\nbravo\ndelta")
    button(board, "Done").click()
    play(board, "alpha", "YBBBB")
    board.keyboard.type("br")
    link = board.url
    assert client.delete("/api/lists/" + re.search(r"own-\w+", link)[0]).status_code == 204
    for _ in range(2):
        board.reload()
        expect(alert(board)).to_contain_text("a list that is not here")
        suggests(board, "salet")
        assert board.url == link
    button(board, "Add the list").click()
    solved(board, "DELTA, BRAVO, ALPHA")
    button(board, "Done").click()
    has_rows(board, "alpha:YBBBB", "br:BB?")
    expect(alert(board)).to_have_count(0)


def test_lists_have_their_own_names_and_fields_and_can_be_removed(board, tmp_path):
    board.goto("/")
    file = tmp_path / "words.txt"
    file.write_text("cat\ndog\nhorse\nfox\n")
    open_own_list(board)
    board.get_by_label("Or upload a file").set_input_files(file)
    button(board, "Add and solve").click()
    expect(alert(board)).to_contain_text("horse")
    file.write_text("cat\ndog\nfox\n")
    button(board, "Add and solve").click()
    expect(alert(board)).to_contain_text("Choose it again")

    add_list(board, "word,weight,count\ncat,3.2E-06,1\ndog,1E-06,2")
    expect(alert(board)).to_contain_text("“Column of weights: none”")
    expect(alert(board)).not_to_contain_text("--")
    board.get_by_label("Column of weights").fill("weight")
    button(board, "Add and solve").click()
    expect(board.get_by_role("dialog")).to_contain_text("CAT totals 0.0000052 guesses")
    solved(board, "owl")
    expect(board.get_by_role("dialog")).to_contain_text("OWL totals 1 guess,")
    names = board.get_by_label("Word list").locator("option").all_text_contents()
    assert len(set(names)) == len(names)
    button(board, "Remove this list").click()
    expect(board.get_by_label("Word list").locator("option")).to_have_text(names[:-1])
    expect(board.locator("#game-summary")).to_contain_text("Original list of 2021")
    button(board, f"Restore {names[-1]}").click()
    expect(board.locator("#game-summary")).to_contain_text(names[-1])
    expect(board.get_by_role("link", name="Download the tree")).to_be_visible()


def test_a_half_typed_setting_holds_up_nothing_else(board, server):
    board.goto("/")
    dialog = open_settings(board)
    board.get_by_label("Guesses allowed").fill("")
    board.get_by_label("Mode").select_option("hard")
    assert urlsplit(board.url).query == "mode=hard"
    button(board, "Done").click()
    expect(dialog).to_be_visible()
    with occupied(server.service.solves, 1):
        board.get_by_label("Guesses allowed").press_sequentially("12")
        button(board, "Solve").click()
        expect(dialog).to_contain_text(re.compile(r"hard · 12\sguessesWaiting for the solver"))
        button(board, "Cancel").click()


def test_long_work_stays_visible_and_outlives_a_change_of_view_and_a_reload(page, server):
    page.goto("/?view=openers")
    with occupied(server.service.searches, 2):
        with occupied(server.service.solves, 1):
            add_list(page, "\n".join(["pills", *SMALL]))
            button(page, "Done").click()
            expect(button(page, "Solving")).to_be_visible()
            page.reload()
            expect(button(page, "Solving")).to_be_visible()
            page.get_by_role("button", name="Search for up to").click()
        expect(button(page, "Solve ended")).to_be_visible()
        expect(region(page, "Best openers")).to_contain_text("Ranking the openers")
        button(page, "Solve ended").click()
        expect(page.get_by_role("status")).to_contain_text("Proven optimal")
        expect(button(page, "Ranking")).to_be_visible()
    button(page, "Ranking ended").click()
    expect(region(page, "Best openers").get_by_role("cell", name=re.compile(r"^=\d")).first).to_be_visible()
    table = region(page, "Best openers").inner_text()
    go(page, "Tree")
    page.reload()
    go(page, "Openers")
    assert region(page, "Best openers").inner_text() == table


def test_a_solve_that_timed_out_can_go_on_after_a_reload(board, server, client):
    key = GameKey(client.post("/api/lists", content="ant\nbee").json()["id"], "normal", 6)
    library = server.service.library
    library.add_tree(key, Tree(library.game(key), Node("ant", {"BBB": Node("bee")}), "bounded"))
    board.goto(f"/?view=tree&words={key.words}")
    expect(region(board, "Path")).to_contain_text("Best found in the time")
    button(board, "Search for longer").click()
    expect(region(board, "Path")).to_contain_text("Optimal from")
    expect(button(board, "Search for longer")).to_be_hidden()


def test_a_better_tree_is_shown_even_if_the_time_ran_out_again(board, server, client, monkeypatch):
    key = GameKey(client.post("/api/lists", content="ant\nbee\ncow\nebb").json()["id"], "normal", 6)
    library, rest = server.service.library, {"BBB": Node("cow"), "YYB": Node("ebb")}
    worse = Node("cow", {"BBB": Node("bee", {"YYB": Node("ebb")})})

    def keep(second):
        library.add_tree(key, Tree(library.game(key), Node("ant", {"BBB": second}), "bounded"))
        return SolveEvent(status="bounded")

    keep(worse)
    monkeypatch.setattr("optimal.web.solving._solve", lambda *_: keep(Node("bee", rest)))
    board.goto(f"/?view=tree&words={key.words}")
    expect(region(board, "Path")).to_contain_text("total guesses10")
    button(board, "Search for longer").click()
    expect(region(board, "Path")).to_contain_text("total guesses9")


def test_an_estimated_review_can_be_searched_for_longer(board, server, monkeypatch):
    monkeypatch.setattr(server.service, "time_limit", 1e-6)
    board.goto("/?view=review&game=salet+brick+aback")
    expect(region(board, "Review")).to_contain_text("Partly estimated")
    monkeypatch.undo()
    with board.expect_request("**/api/review") as request:
        button(board, "Search for longer").click()
    assert request.value.post_data_json["time_limit"] == 60
    expect(region(board, "Review")).to_contain_text("Exact")


def test_advice_is_shown_early_and_can_be_searched_for_longer(board, server, monkeypatch):
    held, card = [], region(board, "Suggestion")
    monkeypatch.setattr(server.service, "time_limit", 1e-9)
    board.route(
        "**/api/next", lambda route: route.fallback() if "time_limit" in route.request.post_data else held.append(route)
    )
    board.goto("/?rows=audio:BYBBB")
    expect(card).to_contain_text("Best so far")
    expect(region(board, "Remarks")).to_have_text("Searching…")
    while not held:
        board.wait_for_timeout(20)
    held[0].fallback()
    expect(card).to_contain_text("Best so far, not proven")
    monkeypatch.undo()
    with occupied(server.service.searches, 2):
        button(board, "Search for longer").click()
        button(board, "Cancel").click()
        button(board, "Search for longer").click()
        go(board, "Review")
    button(board, "Search ended").click()
    expect(card).to_contain_text("Proven optimal")


def test_one_review_leaves_nothing_to_the_next(board):
    board.goto("/?view=review")
    text = board.get_by_label("Guesses, and the share grid")
    text.fill("salet\nWordle 1 2/6*\n⬜🟩🟩🟨⬜\n🟩🟩🟩🟩🟩")
    board.get_by_label("Answer if").fill("value")
    button(board, "Review").click()
    expect(region(board, "Review")).to_contain_text(re.compile("2021 · hard.*answer VALUE"))
    expect(board.get_by_text("marked *")).to_have_count(1)
    region(board, "Review").get_by_role("button", name="VALUE").click()
    expect(board.locator("#game-summary")).to_contain_text("hard")
    go(board, "Review")
    text.fill("salet palsy")
    expect(button(board, "Use VALUE again")).to_be_visible()
    button(board, "Review").click()
    expect(region(board, "Review")).to_contain_text(re.compile("2021 · normal.*answer PALSY"))


def test_a_tree_serves_its_own_first_word_as_an_opening(board):
    board.goto("/?view=tree&opener=SALET")
    expect(region(board, "Path")).to_contain_text("7,920")
    expect(board.get_by_text("not solved")).to_have_count(0)


def test_the_tree_waits_retries_and_adds_no_history_at_a_leaf(board):
    board.goto("/?view=tree&path=salet:YGGBB")
    leaf = region(board, "Branches").get_by_role("button")
    expect(leaf).to_contain_text("wins")
    entries = board.evaluate("history.length")
    leaf.dblclick()
    region(board, "Worst case").get_by_role("button").click()
    assert board.evaluate("history.length") == entries
    held = []
    board.route("**/api/tree", lambda route: held.append(route))
    board.get_by_label("Strategy").first.select_option(label="Original list of 2021 · hard · 6\u00a0guesses")
    expect(board.get_by_text("Loading the tree for Original list of 2021 · hard")).to_be_visible()
    expect(region(board, "Path")).to_have_count(0)
    while not held:
        board.wait_for_timeout(20)
    held[0].abort()
    board.unroute("**/api/tree")
    button(board, "Try again").click()
    expect(region(board, "Path")).to_contain_text(re.compile("2021 · hard.*8,122"))


def test_a_file_s_own_claim_to_be_optimal_is_not_repeated(new_page):
    game = Game(["cat", "cot"], ["zzz"])
    wasteful = Node("zzz", {"BBB": Node("cat", {"GBG": Node("cot")})})
    with running(Library(game, Tree(game, wasteful, "optimal", all_openers=True))) as server:
        page = without_searches(new_page(server.url))
        page.goto("/?rows=zzz:BBB")
        expect(region(page, "Suggestion")).to_contain_text("From the tree, not proven")
        go(page, "Tree")
        expect(region(page, "Path")).to_contain_text("Not proven")
        page.close()


def test_equations_are_typed_pasted_and_linked(board):
    board.goto("/")
    solved(board, "1+2=3\n9-4=5\n2*3=6\n8/4=2")
    button(board, "Done").click()
    play(board, "1+2=3", "BBBGB")
    paste(board, "9-4=5")
    has_rows(board, "1+2=3:BBBGB", "9-4=5:BBBBB?")
    other = without_searches(board.context.new_page())
    other.goto(board.url)
    has_rows(other, "1+2=3:BBBGB")
    suggests(other, "9-4=5")


def test_a_typed_mark_joins_its_grapheme(board):
    board.goto("/")
    add_list(board, "முதல்\nகடல்\nமரம்")
    expect(alert(board)).to_contain_text("“One tile is: A grapheme”")
    board.get_by_label("One tile is").select_option("graphemes")
    solved(board, "முதல்\nகடல்\nமரம்")
    button(board, "Done").click()
    for key in "முதல்":
        board.locator("#grid").dispatch_event("keydown", {"key": key})
    press(board, *"112233", "Enter")
    expect(region(board, "Suggestion")).to_contain_text("Solved in 1")


def test_a_fixed_opening_and_the_most_wins(page):
    best = solve(Game(SMALL, max_depth=2), objective="wins").misses
    page.goto("/")
    solved(page, "\n".join(SMALL))
    page.get_by_label("Fixed opening").fill("Bills  zzzzz")
    expect(page.locator("#opening-error")).to_contain_text(re.compile("zzzzz", re.IGNORECASE))
    page.get_by_label("Fixed opening").fill("Bills")
    expect(button(page, "Solve")).to_be_visible()
    choose(page, opener="BILLS Chomp", max_depth=3, objective="wins")
    assert "opener=bills,chomp&objective=wins" in page.url
    suggests(page, "bills")
    play(page, "bills", "BGGGG")
    expect(region(page, "Suggestion")).to_contain_text(re.compile("from BILLS CHOMP.*Fixed opening.*CHOMP.*to win75%"))
    expect(region(page, "Alternatives").get_by_role("columnheader", name="Wins")).to_be_visible()
    go(page, "Tree")
    button(page, "Solve").click()
    expect(page.get_by_role("status")).to_have_text("The most wins for this opening: BILLS CHOMP misses 1 answer.")
    expect(region(page, "Missed")).to_contain_text("1 answer not won in 3")
    choose(page, max_depth=2)
    go(page, "Openers")
    page.get_by_role("button", name="Search for up to").click()
    expect(region(page, "Best openers").get_by_role("row").nth(1).get_by_role("cell").nth(2)).to_have_text(str(best))
