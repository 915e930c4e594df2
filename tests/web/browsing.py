"""Find things on the page, and do to it what a player does."""

import os

import pytest

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}


def unavailable(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(f"{reason}, and CI must run the browser tests")
    pytest.skip(reason)


def expect(target):
    from playwright.sync_api import expect  # Imported late, so that the browser fixture can say if it is missing.

    return expect(target)


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tile(page, row, place):
    return page.get_by_role("button", name=f"Row {row}, letter {place}:")


def alert(page):
    return page.get_by_role("alert")


def suggests(page, word):
    expect(button(page, f"Fill the row with {word.upper()}")).to_be_enabled()


def has_rows(page, *rows):
    """Wait for the board to hold exactly these rows. One that is not played yet ends in a question mark."""
    read = """() => [...document.querySelectorAll("#grid .row")].filter(row => row.textContent).map(row =>
        `${row.textContent.toLowerCase()}:${[...row.firstChild.children].map(tile => tile.dataset.colour).join("")}`
        + (row.matches(".played") ? "" : "?"))"""
    for _ in range(300):
        if (found := page.evaluate(read)) == list(rows):
            break
        page.wait_for_timeout(100)
    assert found == list(rows)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def play(page, word, colours):
    """Type a row and colour it with the number keys."""
    page.locator("#grid .active").wait_for()
    page.keyboard.type(word + "".join(str(place) * "BYG".index(colour) for place, colour in enumerate(colours, 1)))
    press(page, "Enter")


def paste(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    press(page, "ControlOrMeta+V")


def go(page, view):
    page.get_by_role("link", name=view).click()


def open_settings(page):
    if not page.get_by_role("dialog").is_visible():
        page.get_by_role("button", name="Settings: ").click()
    return page.get_by_role("dialog")


def choose(page, **settings):
    dialog = open_settings(page)
    for name, value in settings.items():
        field = dialog.locator(f"#game-form [name={name}]")
        (field.fill if name in ("max_depth", "opener") else field.select_option)(str(value))
    button(page, "Done").click()


def open_own_list(page):
    open_settings(page)
    if not page.get_by_label("Paste the answers").is_visible():
        page.get_by_text("Add your own list").click()


def add_list(page, text):
    open_own_list(page)
    page.get_by_label("Paste the answers").fill(text)
    button(page, "Add and solve").click()


def without_searches(page):
    """Leave the cards that each cost a search waiting, in a test that does not look at them."""
    page.add_init_script("""const send = fetch;
        fetch = (path, options) => /alternatives|explain/.test(path) ? new Promise(() => {}) : send(path, options)""")
    return page
