from string import Formatter

import pytest

from optimal.tui.texts import TEXTS, Texts
from optimal.tui.typed_row import TypedRow


def typed(text):
    draft = TypedRow()
    for character in text:
        draft.type(character)
    return draft


@pytest.mark.parametrize(
    ("text", "letters", "cursor"),
    [("AçÕ1-[ßж", "aco  ", 3), ("cranes", "crane", 5), ("c a e", "c a e", 1), ("     x", "     ", 5)],
)
def test_typing(text, letters, cursor):
    draft = typed(text)
    assert ("".join(draft.letters), draft.cursor) == (letters, cursor)


@pytest.mark.parametrize(
    ("text", "word"),
    [("Crane\r\nslate\n", "crane"), ('1. "ac\u0327o\u0303es"', "acoes"), ("le", "sale"), ("abcdefgh", "abcde")],
)
def test_pasting(text, word):
    draft = typed("sa")
    assert draft.paste(text)
    assert draft.word == word


def test_backspace_empties_the_row_and_stops():
    draft, words = typed("crane"), []
    for _ in range(6):
        draft.backspace()
        words.append(draft.word)
    assert words == ["cran", "cra", "cr", "c", "", ""]


def test_both_languages_have_the_same_gaps_and_parts():
    def shape(text):
        return [field for _, field, _, _ in Formatter().parse(text) if field is not None], text.count("|")

    assert [key for key, (english, portuguese) in TEXTS.items() if shape(english) != shape(portuguese)] == []


def test_numbers():
    assert [Texts(language).number(2315.5, 2) for language in ("en", "pt")] == ["2,315.50", "2.315,50"]
    assert [Texts("en").percent(chance) for chance in (0, 1e-4, 0.9999, 1)] == ["0%", "<0.1%", "99.9%", "100%"]
