import csv
import io
import re

import pytest
from markdown_it import MarkdownIt

from optimal import Game, InputError, Tree
from optimal.formats.trees.cheatsheet import as_html
from optimal.game.nodes import Node
from optimal.tree.shipped import shipped_tree
from tests.tree.samples import sample


def test_csv_has_a_line_for_each_position():
    assert sample().export("csv", levels=9).splitlines() == [
        "guess_1,colours_1,guess_2,colours_2,guess_3,answers_left,expected_guesses",
        "BUMPY,,,,,5,2.400",
        "BUMPY,BBBBB,CRANE,,,1,1.000",
        "BUMPY,BGGGG,JIBED,,,3,2.000",
        "BUMPY,BGGGG,JIBED,BBBBB,LUMPY,1,1.000",
        "BUMPY,BGGGG,JIBED,BBBBY,DUMPY,1,1.000",
        "BUMPY,BGGGG,JIBED,GBBBB,JUMPY,1,1.000",
    ]
    assert sample().export("csv", levels=1) == "guess_1,answers_left,expected_guesses\nBUMPY,5,2.400\n"


def test_two_levels_are_usual_and_cover_every_answer():
    tree = shipped_tree(Game.named())
    first, *seconds = csv.DictReader(io.StringIO(tree.export("csv")))
    assert (first["answers_left"], sum(int(row["answers_left"]) for row in seconds)) == ("2315", 2315)
    assert all(row["guess_2"].lower() == tree.next([("salet", row["colours_1"])]) for row in seconds)
    assert [row["colours_1"] for row in seconds[:3]] == ["BBBBB", "BBBBY", "BBBBG"]


def test_markdown():
    text = sample().export("markdown")
    assert text.startswith("# Start with BUMPY\n\nFor a list of 5 answers, in normal mode.")
    assert text.endswith("| BUMPY | ⬛🟩🟩🟩🟩 BGGGG | **JIBED** | 3 | 2.000 |\n")


def test_a_spreadsheet_keeps_digits_and_accents():
    digits = Tree(Game(["007", "1e5"]), Node("007", {"BBB": Node("1e5")}), "unproven")
    assert digits.export("csv").endswith("'007,BBB,'1E5,1,1.000\n")
    assert Tree(Game(["año"]), Node("año"), "unproven").export("csv").encode().startswith(b"\xef\xbb\xbfguess_1")


def test_the_player_needs_nothing_else():
    page = sample().export("html")
    assert not re.search(r"^\s*(import|export) ", page, re.MULTILINE)
    assert all(link.startswith(("data:", "?view=")) for link in re.findall(r'(?:src|href)="([^"]*)', page))


def test_a_printed_group_is_short_and_always_under_its_heading():
    sheet = as_html(shipped_tree(Game.named()), 3)
    sections = re.findall("<section>(.*?)</section>", sheet, re.DOTALL)
    assert all(section.startswith("<h3") and section.count("<li>") <= 12 for section in sections)
    assert (
        sheet.count("<li>") + sheet.count("<h3>") == shipped_tree(Game.named()).export("csv", levels=3).count("\n") - 2
    )


@pytest.mark.parametrize(("kind", "levels"), [("csv", 0), ("html", 1.5), ("markdown", True), ("paths", 2)])
def test_levels_that_mean_nothing_are_refused(kind, levels):
    with pytest.raises(InputError, match="levels"):
        sample().export(kind, levels=levels)


def test_symbols_stay_text():
    words = ["=1+2", "-1*|", "<b>_"]
    root = Node("=1+2", {"BGBB": Node("-1*|"), "BBBB": Node("<b>_")})
    tree = Tree(Game(words, symbols="=+-*|<>_"), root, "unproven")
    assert tree.export("csv").splitlines()[2:] == ["'=1+2,BBBB,<B>_,1,1.000", "'=1+2,BGBB,'-1*|,1,1.000"]
    rendered = MarkdownIt("commonmark").enable("table").render(tree.export("markdown"))
    assert re.findall("<strong>(.*)</strong>", rendered) == ["=1+2", "&lt;B&gt;_", "-1*|"]
