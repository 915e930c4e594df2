"""Numbers become weights only when the file or the user says so, and are read as they were meant."""

import pytest

from optimal import InputError
from tests.formats.words.reading import parse


@pytest.mark.parametrize(
    "text",
    [
        "slate,1.5\ncrane,2000\n",
        "slate 1,5\ncrane 2000\n",
        "slate: 1.5\ncrane: 2e3\n",
        "slate\t1,5\ncrane\t2.000\n",
        "Wort;Häufigkeit\nslate;1,5\ncrane;2 000\n",
        'word,weight\nslate,"1,5"\ncrane,2000\n',
        'No.,Frequency (%),Word\n1,150%,slate\n2,"2,000.0",crane\n',
        "word,count\nslate,1.5\ncrane,2000\nSlate,1.5\nTotal,2003\n",
        '{"slate": 1.5, "crane": 2000}',
        '[["slate", 1.5], ["crane", 2000]]',
        '[{"word": "slate", "weight": 1.5}, {"word": "crane", "weight": 2000}]',
    ],
)
def test_weights(text):
    found = parse(text)
    assert found.weights == {"slate": 1.5, "crane": 2000}
    assert any("read weights from" in message for message in found.notices)
    assert parse(text, weights="none").weights is None
    assert parse(text, role="guesses").weights is None


def test_other_numbers_are_weights_only_on_request():
    text = "No.,word,score\n1,slate,7\n2,crane,9\n"
    assert parse(text).weights is None
    assert "use --weights 3" in parse(text).notices[-1]
    assert parse(text, weights="Score").weights == parse(text, weights="3").weights == {"slate": 7, "crane": 9}
    with pytest.raises(InputError, match="no column 'odds' for weights"):
        parse(text, weights="odds")


@pytest.mark.parametrize("options", [{}, {"weights": "none"}, {"role": "guesses"}])
def test_a_row_that_adds_up_the_others_is_no_word(options):
    text = "word,weight\ncrane,33%\nslate,33%\nplumb,33%\nTotal,{}\n"
    assert parse(text.format("100%"), **options).words == ("crane", "slate", "plumb")
    assert parse(text.format("1%"), **options).words[-1] == "total"


def test_one_weighted_word():
    assert parse("slate,3").weights == {"slate": 3}


def test_three_decimals_are_decimals_where_nothing_says_otherwise():
    assert parse("slate,1.234\ncrane,5\n").weights == {"slate": 1.234, "crane": 5}
    assert parse("slate;1,234\ncrane;0,500\n").weights == {"slate": 1.234, "crane": 0.5}
    assert "as decimals" in parse("slate;1,234\ncrane;2,500\n").notices[-1]


@pytest.mark.parametrize(
    "cells", [('"1,200"', "350", '"12,500"'), ("1.200", "350", "12.500"), ("1 200", "350", "12'500")]
)
def test_counts_are_whole(cells):
    text = "Word,Count\nslate,{}\ncrane,{}\nplumb,{}\n".format(*cells)
    assert parse(text).weights == {"slate": 1200, "crane": 350, "plumb": 12500}


def test_the_decimal_mark_can_be_given():
    text = 'word,weight\nslate,"1,200"\ncrane,350\n'
    with pytest.raises(InputError, match=r"--decimal-mark ',' for a decimal, or --decimal-mark '\.' for thousands"):
        parse(text)
    assert parse(text, decimal_mark=",").weights == {"slate": 1.2, "crane": 350}
    assert parse(text, decimal_mark=".").weights == {"slate": 1200, "crane": 350}
    assert parse("slate;1,20,000\ncrane;5\n").weights == {"slate": 120000, "crane": 5}
    with pytest.raises(InputError, match=r"line 1: .* does not fit --decimal-mark"):
        parse("slate;1,5\ncrane;5\n", decimal_mark=".")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("slate,0\ncrane,0\n", "every weight is 0"),
        ("slate,1\ncrane,-2\n", "line 2: the weight of 'crane'"),
        ("slate,1\ncrane,1e999\n", "line 2: the weight of 'crane'"),
        ("W = {'slate': 1, 'crane': 1 / 3}", r"item 2: 'crane' has the weight '\[code\]'"),
        ("slate,nan\ncrane,2\n", "line 1: 'slate' has the weight 'nan'"),
        ("word,weight\nslate,1\ncrane,\n", "line 3: 'crane' has no weight"),
        ("slate,1\ncrane,2\nslate,3\n", "line 3: 'slate' has the weight 3, but 1 in line 1"),
        ("word,weight\nslate,1,5\ncrane,2\n", "line 2: more cells than the header"),
        ("slate;1,234\ncrane;5\n", "line 1: .*decimal or thousands"),
        ("slate;1.234\ncrane;5\n", "line 1: .*decimal or thousands"),
        ("slate;1,5\ncrane;2.5\n", "line 2: .*different decimal marks"),
        ("word,count,weight\nslate,1,2\n", "could be in column 2.*--weights"),
    ],
)
def test_bad_weights(text, message):
    with pytest.raises(InputError, match=message):
        parse(text)
