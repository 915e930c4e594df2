"""The one-file player, from disk, in real Chromium."""

import re

import pytest

from optimal import Game, solve
from optimal.tree.shipped import shipped_tree
from tests import naive
from tests.tree.samples import games_played, sample
from tests.web.browsing import PHONE, alert, button, expect, has_rows, play, press, region, suggests, tile
from tests.web.serving import SMALL

# Plays each answer from the guesses that the page shows. Answers that have had the same colours go together.
REPLAY = """(colourings) => {
    const won = {};
    function visit(answers, rows) {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", `${location.href}?rows=${rows}`);
        document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        const guess = document.querySelector("#suggestion .pick").textContent.toLowerCase();
        const left = Number(document.querySelector("#suggestion dd").textContent.replace(",", ""));
        if (left !== answers.length) throw Error(`${left} answers left, not ${answers.length}, after ${rows}`);
        for (const [colours, group] of Map.groupBy(answers, (answer) => colourings[answer][guess])) {
            if (group[0] === guess) won[guess] = rows.length + 1;
            else visit(group, [...rows, encodeURIComponent(`${guess}:${colours}`)]);
        }
    }
    visit(Object.keys(colourings), []);
    return won;
}"""


@pytest.fixture
def player(new_page, tmp_path):
    def open_player(tree, query="", **device):
        file = tmp_path / "player.html"
        file.write_text(tree.export("html"), encoding="utf-8")
        page = new_page(file.as_uri(), offline=True, **device)
        page.goto(file.as_uri() + query)
        return page

    return open_player


def replay(page, tree):
    colourings = {answer: dict(rows) for answer, rows in games_played(tree).items()}
    return page.evaluate(REPLAY, colourings)


def test_salet_is_small_and_replays_every_answer_to_7920(player):
    tree = shipped_tree(Game.named())
    assert len(tree.export("html").encode()) < 300_000
    page = player(tree)
    expect(region(page, "Suggestion")).to_contain_text(re.compile("2,315.*3.421.*0%1.*4%2.*52%3.*42%4.*2%5"))
    won = replay(page, tree)
    assert (len(won), sum(won.values())) == (2315, 7920)


def test_a_game_on_a_phone_with_a_reload_and_the_look(player):
    page = player(shipped_tree(Game.named()), **PHONE)
    place = tile(page, 1, 2).bounding_box()
    tile(page, 1, 2).tap()
    expect(page.locator("#hint")).to_contain_text("102 answers, then BROND")
    button(page, "Enter").tap()
    suggests(page, "brond")
    assert tile(page, 1, 2).bounding_box() == place
    expect(button(page, "Enter")).to_be_in_viewport(ratio=1)
    page.get_by_label("Theme").select_option("dark")
    page.get_by_label("Colour-blind palette").check()
    page.reload()
    expect(tile(page, 1, 2)).to_have_css("background-color", "rgb(133, 192, 249)")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    button(page, "Undo").tap()
    has_rows(page, "salet:BYBBB?")


def test_off_the_tree_it_lists_the_words_and_claims_nothing(player):
    game = Game.named()
    page = player(shipped_tree(game), "?rows=salet:BYBBB")
    expect(region(page, "Suggestion")).to_contain_text("Proven optimal")
    play(page, "crank", "BGGBB")
    expect(region(page, "Suggestion")).to_contain_text(re.compile("Off the tree.*plays BROND in row 2"))
    fitting = game.remaining(["salet:BYBBB", "crank:BGGBB"])
    expect(region(page, "Likely answers").locator("> .chips button")).to_have_text([word.upper() for word in fitting])
    assert "optimal" not in page.locator("body").inner_text().lower()
    play(page, "salet", "GBBBB")
    expect(alert(page)).to_contain_text("Row 3: no word fits")
    button(page, "New game").click()
    play(page, "salet", "BYBBB")
    play(page, "brond", "BBYGB")
    expect(button(page, "GUANO")).to_be_visible()  # It fits, though it is not listed.
    press(page, *"guano1122334455", "Enter")
    expect(region(page, "Suggestion")).to_contain_text("Solved in 3")


def test_an_unproven_tree_is_not_called_optimal_and_prints_as_a_cheat_sheet(player):
    page = player(sample(), "?rows=bumpy:BGGGG")
    expect(region(page, "Suggestion")).to_contain_text("From the tree, not proven")
    expect(page.get_by_role("article")).to_be_hidden()
    page.emulate_media(media="print")
    expect(page.get_by_role("article").get_by_role("listitem")).to_have_text(["BUMPY CRANE", "BUMPY JIBED3"])
    expect(region(page, "Board")).to_be_hidden()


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
        (["1+2=3", "9-4=5", "2*3=6", "8/4=2"], {}),
        (["</script>", "<!--<b>&x", "{{tree}}a", "\\'\"$&`%#?"], {"symbols": "</>!-&{}\\'\"$`%#?"}),
        (["முதல்", "கடல்", "மரம்"], {"letters": "graphemes"}),
    ],
)
def test_any_tiles_stay_text_and_can_be_played(player, words, rules):
    tree = solve(Game(words, **({"symbols": "+-*/="} | rules))).tree
    page = player(tree)
    for letter in tree.opener:
        page.locator(".key").get_by_text(letter.upper(), exact=True).click()
    press(page, "Enter")
    page.reload()
    has_rows(page, f"{tree.opener}:{'B' * tree.game.length}")
    button(page, "New game").click()
    assert sum(replay(page, tree).values()) == tree.total


def test_a_fixed_opening_and_the_most_wins_are_claimed_as_such(player):
    page = player(solve(Game(SMALL, max_depth=3), "bills,chomp", objective="wins").tree, "?rows=bills:BGGGG")
    expect(region(page, "Suggestion")).to_contain_text(re.compile("Fixed opening.*CHOMP.*to win75%"))
    play(page, "chomp", "BBBBB")
    expect(region(page, "Suggestion")).to_contain_text(re.compile("Proven: wins most often.*to win50%"))
    expect(region(page, "About")).to_contain_text("It does not win 1 of the answers within 3.")
