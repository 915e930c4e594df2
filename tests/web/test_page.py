"""The page, in real Chromium."""

import re

from optimal import Game, review, solve
from optimal.game.feedback import score
from optimal.tree.shipped import shipped_tree
from tests.web.browsing import add_list, alert, button, expect, has_rows, paste, play, region, suggests, tile
from tests.web.serving import SMALL, occupied, until


def test_a_whole_game_by_mouse_then_its_review(board):
    tree, rows = shipped_tree(Game.named()), []
    board.goto("/")
    expect(region(board, "Suggestion")).to_contain_text(re.compile("Proven optimal.*2,315.*3.421"))
    while not rows or rows[-1][0] != "crumb":
        guess = tree.next(rows)
        rows.append((guess, score(guess, "crumb")))
        board.get_by_role("button", name=f"Fill the row with {guess.upper()}").click()
        for place, colour in enumerate(rows[-1][1], 1):
            for _ in range("BYG".index(colour)):
                tile(board, len(rows), place).click()
        board.get_by_role("button", name="Enter", exact=True).click()
    expect(region(board, "Suggestion")).to_contain_text(f"Solved in {len(rows)}")
    board.reload()
    expect(tile(board, len(rows), 1)).to_have_accessible_name(f"Row {len(rows)}, letter 1: C, green")
    board.get_by_role("button", name="Review this game").click()
    expect(region(board, "Review").get_by_text("a best guess")).to_have_count(len(rows))


def test_the_keyboard_alone_with_undo(page):
    page.goto("/")
    suggests(page, "salet")
    for key in "Enter", "ArrowRight", "ArrowRight", "Space":
        page.keyboard.press(key)
    expect(page.locator("#hint")).to_contain_text("102 answers")
    page.keyboard.press("Enter")
    suggests(page, shipped_tree(Game.named()).next(["salet:BYBBB"]))
    assert page.url.endswith("?rows=salet:BYBBB")
    page.keyboard.press("4")  # As a tap on that tile of the suggestion.
    has_rows(page, "salet:BYBBB", "brond:BBBYB?")
    page.keyboard.press("Escape")
    tile(page, 1, 2).click()  # A played row changes too, and the suggestion with it.
    suggests(page, shipped_tree(Game.named()).next(["salet:BGBBB"]))
    for _ in range(5):
        page.keyboard.press("Control+z")
    suggests(page, "salet")
    assert "rows" not in page.url


def test_hard_mode_names_the_rule_beside_the_row(page):
    page.goto("/?rows=salet:GYBBB")
    page.get_by_role("button", name="Settings").click()
    page.get_by_label("Mode").select_option("hard")
    page.get_by_role("button", name="Done").click()
    best = shipped_tree(Game.named(mode="hard")).next(["salet:GYBBB"])
    suggests(page, best)
    page.keyboard.type("courd")
    expect(alert(page)).to_contain_text("letter 1 must be S after SALET\u00a0 in hard mode")
    page.keyboard.press("Enter")
    assert page.url.endswith("?mode=hard&rows=salet:GYBBB")
    region(page, "Alternatives").get_by_role("button", name=best.upper()).click()
    expect(alert(page)).to_have_count(0)
    expect(page.get_by_role("group", name="Row 2")).to_have_text(best.upper())


def test_typos_and_their_recovery(page):
    page.goto("/")
    suggests(page, "salet")
    play(page, "saleq", "BBBBB")
    expect(alert(page)).to_contain_text("SALEQ is not in the word list")
    page.keyboard.press("Backspace")
    play(page, "t", "GGGGY")
    expect(alert(page)).to_contain_text("no word fits these colours")
    alert(page).get_by_role("button", name="Change to").click()
    expect(region(page, "Likely answers")).to_be_visible()
    expect(alert(page)).to_have_count(0)


def test_pasted_rows_and_words_that_stay_text(page):
    page.goto("/")
    suggests(page, "salet")
    paste(page, "a<b>hi</b>c")
    expect(alert(page)).to_contain_text("a<b>hi</b>c")
    paste(page, "AUDIO:⬛🟨⬛⬛⬛\nShrub")
    expect(region(page, "Suggestion")).to_contain_text("109")
    expect(region(page, "Branches of the guess")).to_contain_text(f"If you play SHRUB{308 / 109:.3f}")


def test_an_own_list_is_solved_played_and_explored(page):
    result = solve(Game(SMALL))
    page.goto("/?rows=salet:BYBBB")
    add_list(page, "bills\nfills\n<i>x</i>\nhills")
    expect(page.locator("#own-error")).to_contain_text("<i>x</i>")
    saved = {"name": "<b>.txt", "mimeType": "text/plain", "buffer": "\r\n".join(SMALL * 2).upper().encode("utf-16")}
    page.get_by_label("Or upload a file").set_input_files(saved)
    page.get_by_role("button", name="Add and solve").click()
    expect(page.get_by_role("dialog")).to_contain_text(f"Proven optimal: {result.opener.upper()} totals {result.total}")
    expect(page.get_by_role("dialog")).to_contain_text("<b>.txt: merged 7 duplicates")
    page.keyboard.press("Escape")
    expect(page.get_by_role("group", name="Guesses")).to_be_focused()
    suggests(page, result.opener)
    page.keyboard.press("Enter")
    expect(page.get_by_role("group", name="Row 1")).to_have_text(result.opener.upper())
    page.get_by_role("link", name="Tree").click()
    expect(region(page, "Path")).to_contain_text(f"total guesses{result.total}")
    page.get_by_role("link", name="Openers").click()
    page.get_by_role("button", name="Search for up to").click()
    expect(region(page, "Best openers").get_by_role("row").nth(1)).to_contain_text(str(result.total))


def test_a_solve_can_be_cancelled(board, server):
    board.goto("/")
    with occupied(server.service.solves, 1):
        add_list(board, "año\nuña\nsol")
        expect(board.get_by_role("progressbar")).to_be_visible()
        expect(board.get_by_role("dialog")).to_contain_text("Waiting for the solver")
        board.get_by_role("button", name="Cancel").click()
        expect(board.get_by_role("dialog")).to_contain_text("Cancelled")
        until(lambda: len(server.service.solves) == 1)
    board.get_by_role("button", name="Done").click()
    board.get_by_role("button", name="Ñ", exact=True).click()
    expect(tile(board, 1, 1)).to_have_text("Ñ")


def test_the_tree_is_walked_and_searched(page):
    tree = shipped_tree(Game.named())
    page.goto("/?view=tree")
    expect(region(page, "Worst case")).to_contain_text(f"{tree.distribution[-1]} answers won on guess 5")
    branch = page.get_by_role("button", name="SALET: grey grey grey grey grey 221 answers")
    expect(branch).to_have_accessible_name(re.compile(rf"221 answers 9\.5% .*{tree.next(['salet:BBBBB']).upper()}"))
    branch.click()
    expect(region(page, "Branches")).to_contain_text(f"Branches of {tree.next(['salet:BBBBB']).upper()}")
    page.get_by_label("Find an answer's path").fill("Crumb")
    page.keyboard.press("Enter")
    expect(region(page, "Path").get_by_role("img").last).to_have_accessible_name("CRUMB:" + " green" * 5)
    page.go_back()
    expect(region(page, "Path")).to_contain_text("answers221")


def test_a_pasted_game_is_reviewed(page):
    page.goto("/?view=review")
    page.get_by_label("Guesses, and the share grid").fill(
        "salet brond\nWordle 1 3/6\n⬜🟨⬜⬜⬜\n🟨⬜⬜⬜⬜\n🟩🟩🟩🟩🟩"
    )
    page.get_by_role("button", name="Review", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("The grid has 3 rows")
    page.get_by_label("Answer if").fill("aback")
    page.keyboard.press("Enter")
    expect(region(page, "Review")).to_contain_text(re.compile("Won in 3.*par3.421loss.*luck−.*= 3"))
    expect(region(page, "Review")).to_contain_text(re.compile("could not have won.*Skill 100.*Best play wins in 3"))
    button(page, "Copy the text").click()
    assert page.evaluate("navigator.clipboard.readText()") == review(Game.named(), "salet brond aback").share


def test_a_stored_opener_is_played_from_its_table(board):
    board.goto("/?view=openers")
    expect(region(board, "Best openers").get_by_role("row").nth(4)).to_have_text("=3TRACE7,9263.4238+0.0026")
    board.get_by_role("button", name="SALET").click()
    expect(board.get_by_role("group", name="Row 1")).to_have_text("SALET")


def test_hints_stop_short_of_the_word(page):
    page.goto("/?rows=salet:BYBBB")
    suggests(page, "brond")
    button(page, "Hints only").click()
    card = region(page, "Suggestion")
    button(page, "Hint").click()
    expect(card).to_contain_text("102 answers are left.")
    button(page, "Next hint").click()
    expect(card).to_contain_text("Try a word with")
    button(page, "Next hint").click()
    expect(card).to_contain_text("B D N O R")
    play(page, "crooo", "BBBBB")
    expect(alert(page)).to_contain_text("CROOO is not in the word list")
    assert "BROND" not in page.content()
    page.goto("/?rows=salet:BYBBB&hints=true")
    button(page, "Show the word").click()
    suggests(page, "brond")


def test_the_look_is_kept(board):
    board.goto("/?rows=salet:GYBBB")
    board.get_by_role("button", name="Settings").click()
    board.get_by_label("Theme").select_option("dark")
    board.get_by_label("Colour-blind palette").check()
    board.reload()
    expect(tile(board, 1, 1)).to_have_css("background-color", "rgb(245, 121, 58)")
    expect(board.locator("html")).to_have_css("color-scheme", "dark")
