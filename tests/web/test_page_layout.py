"""On a phone, the tiles stay under the finger, and nothing is cut or too small to tap."""

from tests.web.browsing import add_list, alert, button, expect, has_rows, open_own_list, play, region, suggests, tile

PLACES = """() => [...document.querySelectorAll("#grid .tile, #keyboard .key")].map(element => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x, y, width, height];
})"""
# Tables and charts may scroll sideways, and ten keys cannot each be 44 px wide.
FLAWS = """() => [...document.querySelectorAll("header *, main *, dialog[open] *")].flatMap(element => {
    const { width, height, right, top } = element.getBoundingClientRect();
    if (!element.checkVisibility() || element.closest(".unseen, h1, .treemap, svg")) return [];
    const isTarget = element.matches("button:not(.tile, .edit), a, summary, select, label:has(input)");
    const clips = getComputedStyle(element).overflowX !== "visible" && !element.matches("select, input, textarea");
    const flaws = {
        small: isTarget && (height < 43.5 || (width < 43.5 && !element.matches(".key"))),
        spills: right > innerWidth + 0.5 && !element.closest(".scroll, .histogram ol"),
        cut: clips && !element.matches(".scroll, .histogram ol") && element.scrollWidth > element.clientWidth + 1,
        tiny: [...element.childNodes].some(node => node.data?.trim()) && !element.matches(".tile")
            && parseFloat(getComputedStyle(element).fontSize) < 11,
        covers: element.matches(".summary > *")
            && top < element.parentNode.previousSibling.getBoundingClientRect().bottom - 1,
        buried: element.matches("#suggestion, #hint, #game-summary, .pill")
            && element.scrollHeight > element.clientHeight + 1,
    };
    return Object.keys(flaws).filter(flaw => flaws[flaw]).map(flaw => `${flaw}: ${element.outerHTML.slice(0, 90)}`);
})"""
LONG_WORDS = "abbreviation\naccomplished\nacknowledged\narchitecture\nbreakthrough\nchampionship"


def in_view(page, row):
    for target in region(page, "Suggestion"), tile(page, row, 1), button(page, "Enter"):
        expect(target).to_be_in_viewport(ratio=0.99)


def has_no_flaws(page):
    for text_size in "200%", "120%", "100%":
        page.evaluate("size => document.documentElement.style.fontSize = size", text_size)
        assert page.evaluate(FLAWS) == [], text_size


def test_no_tile_or_key_ever_moves(phone):
    phone.goto("/?rows=salet:BYBBB,brond:BBBGB")
    suggests(phone, "aging")
    places = phone.evaluate(PLACES)
    # On their way round, these colours give advice, notices, wider lists, wrong rows and a win.
    for place in 3, 3, 1, 1, 2, 2, 5, 5:
        x, y, width, height = places[5 + place - 1]
        phone.touchscreen.tap(x + width / 2, y + height / 2)
        expect(region(phone, "Suggestion")).to_have_attribute("aria-busy", "false")
        assert phone.evaluate(PLACES) == places
    has_rows(phone, "salet:BYBBB", "brond:GGGGG")
    assert min(places[0][2:]) >= 44
    in_view(phone, 6)


def test_the_next_suggestion_is_in_view_after_a_likely_answer_is_played(phone):
    phone.goto("/?rows=salet:BYBBB")
    word = region(phone, "Likely answers").get_by_role("button", name="ANNOY")
    word.scroll_into_view_if_needed()
    phone.evaluate("scrollBy(0, 200)")
    word.tap()
    in_view(phone, 2)
    tile(phone, 2, 1).tap()
    button(phone, "Enter").tap()
    has_rows(phone, "salet:BYBBB", "annoy:YBBBB")
    in_view(phone, 3)


def test_a_doubt_is_in_view_with_the_whole_board_on_a_short_phone(phone):
    phone.set_viewport_size({"width": 375, "height": 553})
    phone.goto("/?rows=salet:YGGBB")
    expect(phone.get_by_text("Not certain")).to_be_in_viewport(ratio=1)
    in_view(phone, 6)
    play(phone, "aapas", "BGYBY")
    expect(phone.locator("#hint")).to_contain_text("AAPAS is not in this game's list")


def test_a_long_game_scrolls_within_the_grid(phone):
    phone.goto("/?max_depth=9&rows=" + ",".join(["salet:BYBBB"] * 7))
    expect(region(phone, "Suggestion")).to_contain_text("Guess 8")
    in_view(phone, 8)


def test_nothing_is_cut_or_small_on_a_small_phone(new_page, server):
    page = new_page(server.url, viewport={"width": 320, "height": 640}, has_touch=True)
    for query, landmark in [
        ("rows=salet:BYBBB,brond:BBBGB", "Largest"),
        ("view=tree&path=salet:BGBBY", "Worst case"),
        ("view=review&game=salet+ratty", "Won in 2"),
        ("view=openers", "Average"),
        ("rows=salet:BBBBY,north:BBYBB,cupid:GYBBB", "is mistyped"),
    ]:
        page.goto(f"/?{query}")
        expect(page.get_by_text(landmark).first).to_be_visible()
        has_no_flaws(page)
    open_own_list(page)
    has_no_flaws(page)
    add_list(page, LONG_WORDS)
    expect(page.get_by_role("dialog")).to_contain_text("Proven optimal")
    button(page, "Done").click()
    expect(region(page, "Branches of the guess")).to_contain_text("It splits")
    expect(alert(page)).to_have_count(0)
    has_no_flaws(page)
