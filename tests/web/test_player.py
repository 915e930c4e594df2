"""The one-file player, from disk, in real Chromium."""

import json
import re
from pathlib import Path

import pytest

from optimal import Game, advise, solve
from optimal.game.daily.answers import shipped
from optimal.tree.shipped import shipped_tree
from tests import naive
from tests.tree.samples import sample
from tests.web.browsing import (
    PHONE,
    alert,
    button,
    choose,
    expect,
    go,
    has_rows,
    open_own_list,
    open_settings,
    play,
    press,
    region,
    suggests,
    tile,
)
from tests.web.serving import SMALL


@pytest.fixture
def player(new_page, tmp_path):
    def open_player(tree, query="", edit=str, levels=None, **device):
        file = tmp_path / "player.html"
        file.write_text(edit(tree.export("html", levels=levels)), encoding="utf-8")
        page = new_page(file.as_uri(), offline=True, **device)
        page.goto(file.as_uri() + query)
        return page

    return open_player


def reopened(page):
    """Close the tab, and open the file again."""
    other = page.context.new_page()
    address = page.url.partition("?")[0]
    page.close()
    other.goto(address)
    return other


def test_a_game_on_a_phone_outlives_its_tab(player):
    page = player(shipped_tree(Game.named()), **PHONE)
    expect(region(page, "Suggestion")).to_contain_text(re.compile("Proven optimal.*2,315.*3.421.*4%2.*52%3.*42%4.*2%5"))
    place = tile(page, 1, 2).bounding_box()
    tile(page, 1, 2).tap()
    expect(page.locator("#hint")).to_contain_text("102 answers, then BROND")
    button(page, "Enter").tap()
    suggests(page, "brond")
    assert tile(page, 1, 2).bounding_box() == place
    expect(button(page, "Enter")).to_be_in_viewport(ratio=1)
    play(page, "brond", "BBYGB")
    page = reopened(page)
    has_rows(page, "salet:BYBBB", "brond:BBYGB")
    expect(button(page, "GUANO")).to_be_visible()  # It fits, though it is not listed.
    play(page, "guano", "GGGGG")
    expect(region(page, "Suggestion")).to_contain_text("Solved in 3")
    go(page, "Tree")
    expect(region(page, "Path")).to_contain_text("7,920")


def test_today_s_game_after_any_opener_with_its_record_and_review(player):
    tree = shipped_tree(Game.named("daily"))
    assert len(tree.export("html").encode()) < 700_000
    page, rows = player(tree, **PHONE), ["crane:BGBGB", "drink:BGGGG"]
    for turn, row in enumerate(rows, 1):
        play(page, *row.split(":"))
        expect(region(page, "Suggestion")).to_contain_text(re.compile(f"Guess {turn + 1}.*Optimal for the model"))
        suggests(page, advise(tree.game, rows[:turn]).guess)
    expect(region(page, "Alternatives")).to_contain_text("BRINK")
    choose(page, mode="hard")
    page.keyboard.type("salet")
    expect(alert(page)).to_contain_text("letter 2 must be R")
    press(page, "Escape")
    choose(page, mode="normal")
    play(page, "brink", "GGGGG")
    button(page, "Record answer").tap()
    expect(button(page, "Undo record")).to_be_visible()
    button(page, "Review this game").tap()
    expect(region(page, "Review")).to_contain_text(re.compile(r"Won in 3.*Skill \d+.*BRINK is taken to be", re.DOTALL))
    page = reopened(page)
    open_settings(page).get_by_text("Your past answers").click()
    expect(page.get_by_role("button", name="Remove BRINK")).to_be_visible()


def test_an_answer_that_is_known_already_is_said_to_be(player):
    day, word = shipped()[-1]
    page = player(shipped_tree(Game.named("daily")), f"?rows={word}:GGGGG")
    page.clock.set_fixed_time(f"{day}T12:00")
    button(page, "Record answer").click()
    expect(region(page, "Remarks")).to_contain_text(f"Already known: {word.upper()}")


def test_an_own_list_is_kept_in_the_browser(player):
    page = player(sample())
    open_own_list(page)
    page.get_by_label("Paste the answers").fill("\n".join(SMALL))
    button(page, "Add").click()
    expect(page.get_by_role("dialog")).to_contain_text("read 7 answers")
    button(page, "Remove this list").click()
    button(page, "Restore your list").click()
    expect(page.locator("#game-summary")).to_contain_text("your list")
    choose(page, mode="strict")
    page = reopened(page)
    suggests(page, advise(Game(SMALL, mode="strict")).guess)


def test_a_list_that_the_browser_could_not_keep_is_not_offered(player):
    page = player(sample(), "?view=review")
    open_own_list(page)
    page.evaluate("() => { keep = Storage.prototype.setItem; Storage.prototype.setItem = () => { throw Error() } }")
    page.get_by_label("Paste the answers").fill("cat dog")
    button(page, "Add").click()
    expect(alert(page)).to_contain_text("nothing was changed")
    page.evaluate("() => { Storage.prototype.setItem = keep }")
    page.get_by_label("Paste the answers").fill("elk emu")
    button(page, "Add").click()
    expect(page.get_by_role("dialog")).to_contain_text("read 2 answers")
    expect(page.get_by_label("Word list").locator("option")).to_have_count(2)


def test_a_tree_that_misses_answers_is_not_called_optimal(player):
    page = player(solve(Game(SMALL)).tree, "?view=tree&max_depth=1")
    expect(region(page, "Missed")).to_be_visible()
    expect(region(page, "Path")).to_contain_text("Most wins from")


def test_version_1_of_what_the_browser_keeps_opens(player):
    page = player(shipped_tree(Game.named("daily")), "?view=review")
    kept = json.loads((Path(__file__).with_name("stored") / "browser-1.json").read_text(encoding="utf-8"))
    store = "all => { for (const key in all) localStorage.setItem(key.replace('PATH', location.pathname), all[key]) }"
    page.evaluate(store, kept)
    page = reopened(page)
    has_rows(page, "dog:BGB")
    suggests(page, "cot")
    button(page, "New game").click()
    page = reopened(page)
    expect(page.locator("#game-summary")).to_contain_text("Today's game · hard")
    expect(region(page, "Remarks")).to_contain_text("known up to 2026-12-30")


def test_without_webassembly_it_says_so_and_follows_the_tree(player):
    page = player(shipped_tree(Game.named()), "?rows=salet:BYBBB", lambda text: text.replace(" 'wasm-unsafe-eval'", ""))
    expect(region(page, "Suggestion")).to_contain_text(re.compile("Proven optimal.*BROND"))
    expect(page.locator("#hint")).to_contain_text("WebAssembly cannot run here")
    play(page, "crank", "BGGBB")
    expect(region(page, "Suggestion")).to_contain_text("Greedy, not proven")
    play(page, "salet", "GBBBB")
    expect(alert(page)).to_contain_text(re.compile("no word fits", re.IGNORECASE))


def test_an_unproven_tree_is_not_called_optimal_and_prints_as_a_cheat_sheet(player):
    page = player(sample(), "?rows=bumpy:BGGGG", levels=3)
    expect(region(page, "Suggestion")).to_contain_text("From the tree, not proven")
    expect(page.get_by_role("article")).to_be_hidden()
    page.emulate_media(media="print")
    expect(page.get_by_role("heading", level=3)).to_have_text(["BUMPY CRANE", "BUMPY JIBED3"])
    expect(page.get_by_role("listitem")).to_have_text(["JIBED LUMPY", "JIBED DUMPY", "JIBED JUMPY"])
    expect(region(page, "Board")).to_be_hidden()


def test_where_no_script_runs_it_is_the_cheat_sheet(player):
    page = player(sample(), java_script_enabled=False)
    expect(page.get_by_role("article")).to_be_visible()
    expect(page.get_by_role("navigation")).to_be_hidden()


def test_weights_and_accents(player):
    weights = {"ação": 5, "maçã": 1, "mata": 2, "lata": 0.5, "rata": 1, "pata": 8}
    tree = solve(Game(weights, weights=weights, fold_accents=True)).tree
    page = player(tree)
    expect(region(page, "Suggestion")).to_contain_text(f"{tree.average:.3f}")
    expect(region(page, "Likely answers")).to_contain_text("PATA46%AÇÃO29%")
    play(page, "maca", naive.colours("maca", "maca"))
    expect(region(page, "Suggestion")).to_contain_text("Solved in 1")


@pytest.mark.parametrize(
    ("words", "rules"),
    [
        (["</script>", "<!--<b>&x", "{{tree}}a", "\\'\"$&`%#?"], {"symbols": "</>!-&{}\\'\"$`%#?"}),
        (["முதல்", "கடல்", "மரம்"], {"letters": "graphemes"}),
    ],
)
def test_any_tiles_stay_text_and_can_be_played(player, words, rules):
    tree = solve(Game(words, **rules)).tree
    page, other = player(tree), tree.game.answers[tree.opener == tree.game.answers[0]]
    for letter in tree.opener:
        page.locator(".key").get_by_text(letter.upper(), exact=True).click()
    colours = naive.colours(tuple(tree.opener), tuple(other))
    press(page, *(str(place) for place, colour in enumerate(colours, 1) for _ in range("BYG".index(colour))), "Enter")
    page.reload()
    has_rows(page, f"{tree.opener}:{colours}")
    suggests(page, tree.next([(tree.opener, colours)]))


def test_two_typed_letters_make_one_tile(player):
    page = player(solve(Game(["ijzer", "wier"], tiles="ij")).tree)
    play(page, "ijzer", "GGGG")
    expect(region(page, "Suggestion")).to_contain_text("Solved in 1")


def test_an_opener_of_one_s_own_is_not_taken_for_the_best(player):
    page = player(solve(Game(SMALL), "bills").tree)
    expect(region(page, "Suggestion")).to_contain_text(re.compile("Fixed opening.*BILLS"))
    choose(page, opener="")
    suggests(page, solve(Game(SMALL)).opener)


def test_a_fixed_opening_and_the_most_wins_are_claimed_as_such(player):
    page = player(solve(Game(SMALL, max_depth=3), "bills,chomp", objective="wins").tree, "?rows=bills:BGGGG")
    expect(region(page, "Suggestion")).to_contain_text(re.compile("Fixed opening.*CHOMP.*to win75%"))
    play(page, "chomp", "BBBBB")
    expect(region(page, "Suggestion")).to_contain_text(re.compile("Proven: wins most often.*to win50%"))
