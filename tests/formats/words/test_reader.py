"""Files as people save them give the clean file's words, or an error that names the cause."""

import io
import json
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from optimal import Game, InputError
from optimal.base.limits import MAX_FILE_BYTES, MAX_WORDS
from tests.formats.words.reading import parse, parse_list, read

CASES = Path(__file__).parents[2] / "cases" / "lists"
FILES = CASES.with_name("files")
WORDS = ("jumpy", "bumpy", "slate", "crane")


def parquet(**columns):
    sink = io.BytesIO()
    pq.write_table(pa.table(columns), sink)
    return sink.getvalue()


@pytest.mark.parametrize("path", sorted(CASES.glob("same-*")), ids=lambda path: path.name)
def test_the_same_list_saved_in_many_ways(path):
    found = read(path)
    clean = Game(["bumpy", "dumpy", "jumpy", "lumpy", "crane", "slate"])
    assert Game(found.words, weights=found.weights).fingerprint == clean.fingerprint


@pytest.mark.parametrize("name", ["letters-spanish-cp1252.txt", "letters-spanish-nfd.txt"])
def test_spanish_letters(name):
    assert read(CASES / name).words == ("sueño", "sueno", "dueño", "señal", "canal", "cañon")


def test_german_letters():
    assert read(CASES / "letters-german.txt").words == ("größe", "grüße", "käfig", "süßer", "maßen")


def test_the_reference_errors():
    with pytest.raises(InputError, match=r"lengths.txt, line 3: 'planet' has 6 letters, .* have 5"):
        read(CASES / "error-mixed-lengths.txt")
    with pytest.raises(InputError, match=r"error-empty.txt holds no words"):
        read(CASES / "error-empty.txt")


@pytest.mark.parametrize(
    "text",
    [
        "jumpy\rbumpy\rslate\rcrane",
        "jumpy bumpy slate crane",
        "jumpy, bumpy, slate,\ncrane\n",
        "jumpy\nbumpy, slate\ncrane\n",
        "My words\njumpy bumpy slate\ncrane\n",
        "My words\njumpy bumpy slate crane\n",
        "Daily words\njumpy\nbumpy\nslate\ncrane",
        "Vocabulary\n==========\njumpy\nbumpy\nslate\ncrane",
        '"jumpy",\n"bumpy",\n"slate",\n"crane"\n',
        "“jumpy”\n'bumpy'\n\u00a0slate\u200b\n\tcrane\t\n",
        "\tjumpy\n\tbumpy\n\tslate\n\tcrane\n",
        "jumpy # one, two\n// no more\nbumpy\nslate\ncrane\n",
        "1. jumpy\n2. bumpy\n3. slate\n4. crane\n",
        "- jumpy\n- bumpy\n- slate\n- crane\n",
        "1,jumpy\n2,bumpy\n3,slate\n4,crane\n",
        "jumpy,20260101\nbumpy,20260102\nslate,20260105\ncrane,20260106\n",
        "words\njumpy,2026-01-01\nbumpy,2026-01-02\nslate,2026-01-05\ncrane,2026-01-06\n",
        "#,Word\n#1,jumpy\n#2,bumpy\n#3,slate\n#4,crane\n",
        "Word,No.\njumpy,7\nbumpy,9\nslate,10\ncrane,14\n",
        "word,frequency rank\njumpy,7\nbumpy,9\nslate,10\ncrane,14\n",
        "Exported,2026-01-01\nLösung,Tag\njumpy,1\nbumpy,2\nslate,3\ncrane,4\n",
        "Made by,Sam\n\nid,word\n1,jumpy\n2,bumpy\n3,slate\n4,crane\n",
        "sep=;\nword;note\njumpy;a, b\nbumpy;c, d\nslate;e, f\ncrane;g, h\n",
        "word\tnote\njumpy\t\nbumpy\t\nslate\t\ncrane\t\n",
        'word,note\njumpy,"a"\nbumpy,"unclosed\nslate,x\ncrane,y\n',
        'word,note\njumpy,"two\nlines"\nbumpy,\nslate,x\ncrane,y\n',
        "word,kind\njumpy,other\nbumpy,other\nslate,nouns\ncrane,verbs\n",
        "| Word | Day |\n|---|---|\n| jumpy | 1 |\n| bumpy | 2 |\n| slate | 3 |\n| crane | 4 |\n",
        ",,\n,jumpy,\n,bumpy,\n,slate,\n,crane,\n",
        "```csv\njumpy\nbumpy\nslate\ncrane\n```\n",
        "['jumpy', 'bumpy',\n 'slate', 'crane',]",
        '// the list\nexport const WORDS = ["jumpy", "bumpy", "slate", "crane"];\n',
        json.dumps({"version": 2, "words": WORDS}),
        json.dumps({"data": [{"id": 7, "word": word, "tags": [], "used": False} for word in WORDS]}),
        "\n".join(json.dumps({"solution": word}) for word in WORDS),
    ],
)
def test_layouts(text):
    found = parse(text)
    assert (found.words, found.weights) == (WORDS, None)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("words", [("sueño", "señal"), ("слово", "книга", "песня")])
def test_encodings(encoding, words):
    assert parse_list("\r\n".join(reversed(words)).upper().encode(encoding), "f").words == words[::-1]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1250", "rzeka żabka kotek słońc"),
        ("cp1251", "книга песня время"),
        ("cp1253", "λόγος ήλιος κόσμο"),
        ("cp1255", "שלום תודה ספרי"),
        ("cp1257", "žodis ąžuol šuniū"),
        ("cp949", "한글 사과 나무 하늘 바다"),
    ],
)
def test_a_windows_code_page_is_detected_and_named(encoding, text):
    found = parse_list(text.replace(" ", "\r\n").encode(encoding), "f")
    assert found.words == tuple(text.split())
    assert "--encoding" in found.notices[0]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "ПОЕЗД СЛОВО КНИГА ТРАВА ВЕСНА"),
        ("cp1253", "ΧΩΡΟΣ ΛΟΓΟΣ ΒΟΥΝΟ ΠΟΡΤΑ ΓΑΤΑΣ"),
        ("cp1257", "KELIAS ŠIRDIS ĄŽUOLO ŽEMĖJE"),
        ("cp1252", "APRÈS MONDE PLAGE FRÈRE ÉCOLE FORÊT"),
    ],
)
def test_so_it_is_for_a_list_in_capitals(encoding, text):
    assert parse_list(text.replace(" ", "\r\n").encode(encoding), "f").words == parse(text).words


def test_code_pages_that_fit_alike_get_a_question_only_if_a_word_depends_on_it():
    data = "şeker\nsabah".encode("cp1254")
    with pytest.raises(InputError, match=r"^f could be (?=.*cp1252, with 'þeker')(?=.*cp1254, with 'şeker').*--enc"):
        parse_list(data, "f")
    assert parse_list(data, "f", encoding="cp1254").words == ("şeker", "sabah")
    assert parse_list("word,price\nslate,£3\ncrane,£9".encode("cp1252"), "f").words == ("slate", "crane")


@pytest.mark.parametrize(
    ("name", "words", "said"),
    [
        ("turkish-1254.txt", "ışıma kapak şeker yağlı balık", "read as cp1254"),
        ("header-polish.csv", "rzeka żabka kotek", "'słowo', as a header"),
        ("array-and-state.js", "crane slate mound", "skipped 'state'"),
    ],
)
def test_files_that_invite_a_misreading(name, words, said, caplog):
    assert read(FILES / name).words == tuple(words.split())
    assert said in caplog.text


def test_a_stray_letter_in_a_guessed_code_page_names_the_option():
    with pytest.raises(InputError, match=r"line 2: .*--encoding"):
        parse_list("sueño\nse×al\ncanal".encode("cp1252"), "f")


def test_a_lone_apostrophe_is_no_quote():
    with pytest.raises(InputError, match="line 2: 'citta''"):
        read(FILES / "apostrophe.txt")
    assert read(FILES / "apostrophe.txt", length=5).words == ("libro", "verde")


@pytest.mark.parametrize("name", ["words.xlsx", "words.ods"])
def test_a_workbook(name):
    assert read(FILES / name).weights == {"crane": 3, "mound": 1, "slate": 1.5}
    with pytest.raises(InputError, match="damaged"):
        parse_list((FILES / name).read_bytes()[:-30], name)


def test_a_workbook_s_sheet_is_chosen_by_its_name_or_by_the_user():
    path = FILES / "sheets.xlsx"
    assert read(path).weights == {"crane": 1.234, "false": 2, "slate": 10007}
    assert "read the sheet 'Answers', and not 'Past answers', 'Allowed', 'Notes'" in read(path).notices[0]
    assert read(path, role="guesses").words == read(path, column="allowed").words == ("jibed", "aahed")
    assert read(path, column="Past answers!word").words == ("zesty", "words")


def test_a_workbook_that_unpacks_too_large(monkeypatch):
    monkeypatch.setattr("optimal.base.tables.binary.MAX_UNPACKED_BYTES", 100)
    with pytest.raises(InputError, match="unpacks to more than"):
        read(FILES / "words.xlsx")


def test_parquet():
    found = parse_list(parquet(id=[1, 2, 3], word=["Jumpy", None, "bumpy"], weight=[0.5, 1, 2]), "f")
    assert found.weights == {"jumpy": 0.5, "bumpy": 2}
    assert any("skipped 1 row" in message for message in found.notices)
    with pytest.raises(InputError, match="damaged Parquet file: it is cut short"):
        parse_list(parquet(word=WORDS)[:-20], "f")


@pytest.mark.parametrize(
    ("text", "name", "words", "said"),
    [
        ("words\nslate\ncrane\n", "f.txt", ("slate", "crane"), "'words', as a header"),
        ("guess\nslate\ncrane\n", "f.txt", ("guess", "slate", "crane"), "'guess', as a word"),
        ("guess\nslate\ncrane\n", "f.csv", ("slate", "crane"), "'guess', as a header"),
        ("Guess\nslate\ncrane\n", "f.txt", ("slate", "crane"), "'Guess', as a header"),
        ("Liste\nslate\ncrane\n", "f.txt", ("liste", "slate", "crane"), "'Liste', as a word"),
        ("word\nwords\ncrane\n", "f.txt", ("words", "crane"), "skipped line 1"),
        ("słowo\nrzeka\n", "f.txt", ("słowo", "rzeka"), "'słowo', as a word"),
        ("words\nworld\nworry\nworse\n", "f.txt", ("words", "world", "worry", "worse"), "'words', as a word"),
        ("slate\nSLATE\ncrane\n", "f.txt", ("slate", "crane"), "1 duplicate: slate (line 2)"),
        ("aa,bb,cc\ndd,ee,ff\n", "f.txt", ("aa", "bb", "cc", "dd", "ee", "ff"), "every cell"),
        ("KIRIK\nİNSAN\n", "f.txt", ("kırık", "insan"), "Turkish"),
    ],
)
def test_a_doubtful_reading_is_named(text, name, words, said, caplog):
    assert parse(text, name).words == words
    assert said in caplog.text


def test_a_first_line_of_words_is_no_title():
    assert len(parse("slate,guess,crane\nplumb,torch,vixen\n", column="all").words) == 6
    with pytest.raises(InputError, match="line 1: 'plmb' has 4 letters"):
        parse("crane slate plmb\ngravy jumpy bumpy\nmound sound round\n")


def test_a_clean_list_gets_no_notice():
    assert parse("\n".join(WORDS)).notices == ()


def test_two_columns_of_words_need_a_choice():
    text = "jumpy,slate\nbumpy,crane\n"
    with pytest.raises(InputError, match=r"column 1, column 2.*--column"):
        parse(text)
    assert parse(text, column="2").words == ("slate", "crane")
    assert set(parse(text, column="all").words) == set(WORDS)
    assert parse("Monday,Tuesday\n" + text, column="tuesday").words == ("slate", "crane")
    assert parse("answers,guesses\n" + text, role="guesses").words == ("slate", "crane")
    with pytest.raises(InputError, match="no column '3'"):
        parse(text, column="3")


@pytest.mark.parametrize("text", ["01234\n56789\n", "code,n\n01234,1\n56789,2\n", '["01234", 56789]', "01234 56789"])
def test_digits_are_letters(text):
    assert parse(text).words == ("01234", "56789")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("planet\nslate\ncrane\n", "line 1: 'planet' has 6 letters.*put # before it"),
        ("cr@ne\nslate\nbumpy\n", "line 1: 'cr@ne' holds '@'"),
        ("bumpy 5\nslate\ncrane\n", "line 1: 'bumpy 5'"),
        ("1;planet;x\n2;slate;y\n3;crane;z\n", "line 1: 'planet'"),
        ("two words,1\nslate,2\ncrane,3\n", "line 1: 'two words'"),
        ("slate\n\n\x1b[2Jab" + "\ncrane" * 20, r"line 3: '\\x1b\[2jab' holds '\\x1b'"),
        ("a\nb\n", "1 letter, but words must have 2 to 12"),
        ("abcdefghijklm\n", "13 letters, but words must have 2 to 12"),
        ("word,weight\n", "holds no words"),
        ("word,weight\n,1\n,2\n", "holds no words"),
        ("# nothing\n", "holds no words"),
        ("[]", "holds no words"),
        ('["slate",\n"cra', "line 2: the JSON is broken"),
        ('{"words": "slate crane"}', "item 1: 'slate crane' holds ' '"),
        ('["slate", false]', r"item 2: '\[false\]'"),
        pytest.param("[" * 100_000, "nested too deeply", id="nested"),
        ("PK\x03\x04", "Save the words as CSV"),
        ("slate\ncr\0ane\nbumpy\n", "not plain text"),
    ],
)
def test_errors_name_the_place_and_the_cause(text, message):
    with pytest.raises(InputError, match=f"^list.txt.*{message}"):
        parse(text)


def test_limits():
    with pytest.raises(InputError, match="larger than the limit of 64 MB"):
        parse_list(bytes(MAX_FILE_BYTES + 1), "f")
    with pytest.raises(InputError, match="limits are 1,000,000 words"):
        parse("ab\n" * (MAX_WORDS + 1000))
