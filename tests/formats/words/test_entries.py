"""Dictionaries, lists of mixed lengths, and tiles that are not a to z."""

import unicodedata
from pathlib import Path

import pytest

from optimal import InputError
from optimal.formats.words.columns import Reading
from optimal.formats.words.games import game_from_files
from tests.formats.words.reading import parse

FILES = Path(__file__).parents[2] / "cases" / "files"
WORDS = ("plumb", "torch", "vixen")
EQUATIONS = ("1+2=3", "9-4=5", "2*3=6", "8/2=4")


def game(name, guesses=False, **options):
    path = str(FILES / name)
    return game_from_files(None, {"answers": path, "guesses": path if guesses else None}, Reading(**options))


@pytest.mark.parametrize(
    ("name", "options", "sizes", "said"),
    [
        ("keyed-by-number.json", {}, (4, 4, 5), "read 4 answers: plumb, vixen, torch, gravy."),
        ("two-arrays.json", {"guesses": True}, (4, 6, 5), "read 2 guesses: jibed, aahed."),
        ("korean-jamo.txt", {"letters": "code-points"}, (4, 4, 5), "read 4 answers"),
        ("korean-jamo.txt", {}, (4, 4, 2), "NFC joined its Korean letters into syllables"),
        ("bracket-on-next-line.js", {}, (4, 4, 5), "read 4 answers"),
        ("mixed-lengths.txt", {"length": 5}, (3, 3, 5), "skipped 5 entries: 4 of other lengths, and 1 with"),
        ("hunspell.dic", {"length": 5}, (4, 4, 5), "Hunspell"),
        ("zero-weight.json", {}, (4, 4, 5), "raised 1 weight of 0 to the least of the others, 2.5e-07: vixen"),
        ("wrong-weights-hint.csv", {}, (4, 4, 5), "use --weights 2 (or --weights occurrence)"),
        ("equations.txt", {}, (4, 4, 5), "took * + - / = as tiles"),
        ("catalan.txt", {}, (3, 3, 5), "took · as tiles"),
        ("dutch-ij.txt", {"tiles": "ij"}, (3, 3, 5), "read 3 answers"),
        ("tamil.txt", {"letters": "graphemes"}, (3, 3, 3), "read 3 answers"),
        ("spanish-enye.txt", {"fold_accents": True, "keep_letters": "Ñ"}, (3, 3, 5), "read 3 answers"),
        ("spanish-enye.txt", {"fold_accents": True}, (2, 2, 5), "merged 1 word"),
    ],
)
def test_the_reference_files(name, options, sizes, said, caplog):
    found = game(name, **options)
    assert (len(found.answers), len(found.guesses), found.length) == sizes
    assert said in caplog.text


@pytest.mark.parametrize(
    ("name", "message"),
    [
        (
            "mixed-lengths.txt",
            "line 1: 'cat' has 3 letters. The list has 1 word of 3 letters, 3 of 5, 3 of 6.*--length 5",
        ),
        ("hunspell.dic", "line 2: 'cat' has 3 letters.*--length 5"),
        ("dutch-ij.txt", "--tiles ij, the words have 5 tiles"),
        ("tamil.txt", "--letters graphemes, the words have 3 tiles"),
    ],
)
def test_a_refusal_names_the_option_that_reads_the_file(name, message):
    with pytest.raises(InputError, match=message):
        game(name)


@pytest.mark.parametrize(
    "text",
    [
        "A\nA's\nAachen\ncat's\ndog's\nhen's\nox's\nplumb\nsow's\ntorch\nvixen\n",
        "the 500\nof 400\nplumb 30\ndon't 20\nplanet 9\ntorch 8\n, 7\nvixen 1\n",
        "rank,word,count\n1,the,500\n2,plumb,30\n3,New York,\n4,torch,8\n5,a,5\n6,vixen,1\n",
        "plumb\tadj\nthe\tdet\nlamp\tnoun\ntorch\tnoun\ntree\tnoun\nvixen\tnoun\nbook\tnoun\n",
        "plumb\nx-ray\ntorch\ncr@ne\nvixen\n",
        "cat plumb planet torch a vixen",
        '["cat", "plumb", null, "torch", false, "vixen"]',
        '{"a": 1, "plumb": 1, "planet": 1, "torch": 1, "vixen": 1}',
        "6\n# a comment\n\tand another\nplumb/12,34\tpo:adj\nand\\/or\ntorch po:noun\nice cream/M\nvixen/MS st:vixen\n",
        "cat/SM\nplumb/DGS\ntorch/MS\nvixen/M\n",
        "4\ncat\nplumb\ntorch\nvixen\n",
    ],
    ids=range(11),
)
def test_length_picks_the_words_out_of_a_dictionary(text):
    found = parse(text, length=5)
    assert found.words == WORDS
    assert any("skipped" in message for message in found.notices)


def test_a_corpus_adds_up_a_word_and_names_what_may_be_names():
    found = parse("the 9\nplumb 3\nParis 2\nPlumb 1\n", length=5)
    assert found.weights == {"plumb": 4, "paris": 2}
    assert any("may be names: Paris" in message for message in found.notices)


def test_no_word_of_the_length():
    with pytest.raises(InputError, match=r"no words of 4 letters\. It has 1 word of 3 letters, 1 of 5"):
        parse("cat\nplumb\n", length=4)


def test_a_dictionary_in_the_encoding_of_its_affix_file(tmp_path):
    (tmp_path / "pl.dic").write_bytes("2\nżółty/A\nłąkać/B\n".encode("iso8859-2"))
    (tmp_path / "pl.aff").write_bytes(b"SET ISO8859-2\r\n")
    assert game_from_files(None, {"answers": str(tmp_path / "pl.dic")}, Reading()).answers == ("łąkać", "żółty")


@pytest.mark.parametrize(
    "text",
    [
        " ".join(EQUATIONS),
        ",".join(EQUATIONS),
        "equation\n" + "\n".join(EQUATIONS),
        "Mini Nerdle\n" + "\n".join(f'"{equation}",' for equation in EQUATIONS),
        "day,sum\n" + "\n".join(f"2024-03-0{n},{equation}" for n, equation in enumerate(EQUATIONS, 1)),
        "\n".join(f"{n}. {equation}" for n, equation in enumerate(EQUATIONS, 1)),
        "\n".join(f"{equation};{n * n}" for n, equation in enumerate(EQUATIONS, 1)),
        f"export const sums = {list(EQUATIONS)};",
        str({str(100 + n): {"e": equation} for n, equation in enumerate(EQUATIONS)}),
    ],
    ids=range(9),
)
def test_equations_in_any_layout(text):
    assert parse(text).words == EQUATIONS


@pytest.mark.parametrize(
    "text",
    [
        "*plumb\n*torch\n",
        "plumb=1\ntorch=2\n",
        "<b>cat</b>\n<b>dog</b>\n",
        "2024-03-01\n2024-03-02\n",
        "a?b??\n?c??d\n",
    ],
)
def test_decoration_is_not_taken_for_tiles(text):
    with pytest.raises(InputError, match="not a letter"):
        parse(text)


def test_a_rare_symbol_needs_the_option():
    text = "torre\nol·li\ncasal\n"
    with pytest.raises(InputError, match=r"line 2: .*--length 5.*--symbols '·'"):
        parse(text)
    assert len(parse(text, symbols="·").words) == 3


@pytest.mark.parametrize(
    "words", [("'tis", "ain'"), ("#a1", "#b2"), ("a|b", "c|d"), ("a;b", "c;d"), ('a"b', 'cd"'), ("-=-", "=-=")]
)
def test_symbols_that_otherwise_separate_or_quote(words):
    symbols = "".join(sorted({mark for mark in "".join(words) if not mark.isalnum()}))
    assert parse("\n".join(words), symbols=symbols).words == words


def test_loose_jamo_of_unequal_syllables_name_the_option():
    text = unicodedata.normalize("NFD", "바나나\n한글\n고구마\n")
    with pytest.raises(InputError, match="--letters code-points, the words have 6 tiles"):
        parse(text)


def test_full_width_letters_among_ordinary_ones():
    assert parse("ｐｌｕｍｂ\ntorch\nvixen").words == WORDS
    assert game("three.txt").require_guess("ＢＵＭＰＹ") == "bumpy"
