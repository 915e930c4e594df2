"""The table of every opener, on its route and on the page."""

import re

import pytest

from optimal import openers
from optimal.web.library import GameKey
from tests.tables import HARD, ship
from tests.web.browsing import alert, button, choose, expect, region


@pytest.fixture
def table(monkeypatch, tmp_path):
    ship(monkeypatch, tmp_path)
    monkeypatch.setattr("optimal.web.lists.shipped", lambda pattern: [GameKey("original", "hard", 6)])


def test_the_route_gives_the_lookup(client, table):
    found = client.get("/api/opener-table", params={"mode": "hard", "word": ["adieu", "slate"]})
    assert found.json() == openers(HARD, ["adieu", "slate"]).to_dict()


def test_an_opener_is_looked_up_and_plotted(board, table):
    board.goto("/?view=openers&mode=hard")
    card, field = region(board, "Among all openers"), board.get_by_label("Look up an opener")

    def look_up(word):
        field.fill(word)
        field.press("Enter")

    look_up("<b>ad")
    expect(alert(board)).to_contain_text("<b>ad")
    expect(card.get_by_role("img")).to_be_visible()
    look_up("slate")
    expect(card).to_contain_text("From SLATE, no strategy wins")
    look_up("Adieu ")
    expect(card).to_contain_text("ADIEU ranks 4 of 12,972")
    board.reload()
    expect(card.get_by_role("img")).to_have_text("ADIEU")
    plot, mark = card.get_by_role("img").bounding_box(), card.locator(".mark").bounding_box()
    assert (mark["x"] - plot["x"]) / plot["width"] == pytest.approx((8600 - 8122) / (11000 - 8122), abs=0.01)
    choose(board, words="termo")
    look_up("cores")
    expect(card).to_contain_text(re.compile("CORES takes 3.* no ranking"))
    choose(board, words="original")
    look_up("adieu")
    button(board, "Play ADIEU").click()
    expect(board.get_by_role("group", name="Row 1")).to_have_text("ADIEU")


def test_a_review_shows_where_its_opener_stands(board, table):
    board.goto("/?view=review&mode=hard&game=adieu:YYBBY")
    expect(region(board, "Review")).to_contain_text("ADIEU ranks 4 of 12,972")
    expect(region(board, "Review").locator(".plot")).to_have_text("ADIEU")
