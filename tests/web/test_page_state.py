"""Nothing that is typed on the board is lost."""

from pathlib import Path

from tests.web.browsing import alert, button, choose, expect, go, has_rows, paste, play, press, region, suggests, tile


def fail_requests(page):
    page.route("**/api/*", lambda route: route.abort())


def test_random_actions_lose_nothing_and_can_all_be_undone(page):
    page.goto("/")
    suggests(page, "salet")
    page.evaluate("() => { fetch = () => new Promise(() => {}) }")
    script = Path(__file__).with_name("random_actions.js").read_text(encoding="utf-8")
    for seed in range(1, 6):
        assert page.evaluate(script, {"seed": seed * 7920, "steps": 150}) is None


def test_editing_a_row_keeps_the_rows_below(board):
    board.goto("/?rows=salet:BBBBY,north:BBYBB,cupid:GYBBB")
    button(board, "Edit row 1").click()
    has_rows(board, "salet:BBBBY?", "north:BBYBB", "cupid:GYBBB")
    press(board, *["Backspace"] * 6)
    has_rows(board, "north:BBYBB", "cupid:GYBBB")
    assert board.url.endswith("rows=salet:BBBBY,north:BBYBB,cupid:GYBBB")
    play(board, "salet", "BBBBB")
    has_rows(board, "salet:BBBBB", "north:BBYBB", "cupid:GYBBB")
    button(board, "Edit row 2").click()
    press(board, "Backspace", "x", "Escape")
    button(board, "Edit row 3").click()
    press(board, "Escape", "Backspace", "Escape")
    has_rows(board, "salet:BBBBB", "north:BBYBB", "cupid:GYBBB")
    press(board, *["Backspace"] * 6)
    has_rows(board, "salet:BBBBB", "north:BBYBB")


def test_undo_and_redo_go_one_step_and_outlive_a_reload(board):
    board.goto("/")
    suggests(board, "salet")
    play(board, "salet", "BYBBB")
    board.keyboard.type("brond44")
    press(board, "Control+z")
    has_rows(board, "salet:BYBBB", "brond:BBBYB?")
    board.reload()
    has_rows(board, "salet:BYBBB", "brond:BBBYB?")
    press(board, "Control+Shift+z")
    has_rows(board, "salet:BYBBB", "brond:BBBGB?")
    button(board, "New game").click()
    has_rows(board)
    button(board, "Undo").click()
    has_rows(board, "salet:BYBBB", "brond:BBBGB?")


def test_a_bad_link_keeps_itself_and_its_good_rows(board):
    board.goto("/?rows=salet:BBBBB,courd:GBGYB.")
    expect(alert(board)).to_contain_text("6 colours")
    button(board, "Try again").click()
    expect(alert(board)).to_contain_text("6 colours")
    has_rows(board, "salet:BBBBB")
    assert board.url.endswith("?rows=salet:BBBBB,courd:GBGYB.")
    button(board, "Correct it").click()
    board.get_by_label("Words, with").fill("SALET:00000,courd:GBGYB")
    button(board, "Put on the board").click()
    has_rows(board, "salet:BBBBB", "courd:GBGYB")
    assert board.url.endswith("?rows=salet:BBBBB,courd:GBGYB")


def test_back_while_the_server_is_down(board):
    board.goto("/?rows=salet:BYBBB")
    go(board, "Review")
    fail_requests(board)
    board.go_back()
    has_rows(board, "salet:BYBBB")
    play(board, "brond", "BBBGB")
    expect(alert(board)).to_contain_text("The server does not answer")
    assert board.url.endswith("?rows=salet:BYBBB,brond:BBBGB")
    board.unroute("**/api/*")
    button(board, "Try again").click()
    expect(region(board, "Likely answers")).to_contain_text("AGING")


def test_a_search_is_abandoned_once_nothing_shows_it(board):
    board.route("**/api/next", lambda route: None)
    with board.expect_request("**/api/next"):
        board.goto("/")
    with board.expect_event("requestfailed", lambda request: request.post_data_json["history"] == []):
        play(board, "crane", "BBBBB")


def test_back_changes_the_view_and_never_the_game(board):
    board.goto("/")
    go(board, "Openers")
    go(board, "Board")
    choose(board, mode="hard")
    play(board, "salet", "BGBBY")
    play(board, "banty", "BGBYB")
    for view in "Openers", "Board":
        board.go_back()
        expect(board.get_by_role("link", name=view)).to_have_attribute("aria-current", "page")
    has_rows(board, "salet:BGBBY", "banty:BGBYB")
    assert board.url.endswith("?mode=hard&rows=salet:BGBBY,banty:BGBYB")


def test_the_link_holds_a_review_only_while_it_is_on_show(board):
    board.route("**/api/review", lambda route: None)
    board.goto("/?view=review&rows=salet:BYBBB&game=crane&answer=crumb")
    go(board, "Board")
    has_rows(board, "salet:BYBBB")
    assert board.url.endswith("/?rows=salet:BYBBB")
    go(board, "Review")
    assert board.url.endswith("/?view=review&rows=salet:BYBBB&game=crane&answer=crumb")


def test_each_list_keeps_its_board_and_the_choice_is_remembered(board):
    board.goto("/?rows=salet:BYBBB")
    has_rows(board, "salet:BYBBB")
    board.keyboard.type("bro")
    choose(board, words="termo")
    has_rows(board)
    choose(board, words="original")
    has_rows(board, "salet:BYBBB", "bro:BBB?")
    button(board, "Undo").click()
    expect(board.locator("#game-summary")).to_contain_text("Portuguese")
    choose(board, mode="hard")
    choose(board, max_depth=9)
    button(board, "Undo").click()
    other = board.context.new_page()
    other.goto("/?view=review")
    expect(other.locator("#game-summary")).to_contain_text("Portuguese · hard · 6")
    other.goto("/?rows=salet:BYBBB&view=review")  # A link names its own game.
    expect(other.locator("#game-summary")).to_contain_text("2021 · normal")


def test_a_player_in_a_hurry(board):
    board.goto("/")
    suggests(board, "salet")
    tile(board, 1, 2).click()
    button(board, "Fill the row with SALET").click()
    has_rows(board, "salet:BYBBB?")
    button(board, "Copy link").click()
    for _ in range(5):  # A held key repeats.
        board.keyboard.down("Enter")
        suggests(board, "brond")
    board.keyboard.up("Enter")
    has_rows(board, "salet:BYBBB")
    play(board, "brond", "BBYGB")
    play(board, "guano", "GGGGG")
    expect(region(board, "Suggestion")).to_contain_text("Solved in 3")
    expect(board.get_by_text("Check the colours")).to_have_count(0)


def test_every_pasted_word_reaches_the_board(board):
    board.goto("/")
    suggests(board, "salet")
    paste(board, "salet crane")
    has_rows(board, "salet:BBBBB?", "crane:BBBBB?")
    press(board, "2", "Enter")
    has_rows(board, "salet:BYBBB", "crane:BBBBB?")
    paste(board, "⬛🟨⬛⬛⬛")
    expect(alert(board)).to_contain_text("colours but no word")
    paste(board, "brond BBBGB")
    has_rows(board, "salet:BYBBB", "brond:BBBGB", "crane:BBBBB?")
    paste(board, board.url.replace("salet:BYBBB,brond:BBBGB", "salet:BBBBB&mode=hard"))
    has_rows(board, "salet:BBBBB")
    expect(board.locator("#game-summary")).to_contain_text("hard")


def test_the_board_works_without_storage(board):
    board.add_init_script("Storage.prototype.getItem = Storage.prototype.setItem = () => { throw Error() }")
    board.goto("/?rows=salet:BYBBB&mode=loose")
    expect(alert(board)).to_contain_text("no valid mode")
    suggests(board, "brond")
