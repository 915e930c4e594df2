"""Past answers as people keep them."""

from datetime import date, datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from optimal import InputError
from optimal.base.dates import parse_date
from optimal.game.daily.reader import parse_past, read_past


def parse(text, name, order=None):
    return parse_past(text.encode(), name, order)


DAY, NEXT = date(2026, 6, 13), date(2026, 6, 14)
SPELLINGS = """2026-06-13|2026/6/13|2026.06.13|20260613|13/06/2026|6/13/2026|6/13/26|13.6.26|13. 6. 2026|13-06-2026
|June 13, 2026|Jun. 13 2026|Saturday, June 13th, 2026|13 June 2026|13th of June, 2026|13-Jun-26|13JUN2026|Jun-13-2026
|2026-Jun-13|2026-06-13T00:00:00.000Z|2026-06-13 08:15:00+02:00|6/13/2026 12:00 AM|Sat 13 Jun 2026|13. Juni 2026
|13 de junho de 2026|13 juin 2026|2026年6月13日|13 06 2026""".replace("\n", "").split("|")


@pytest.mark.parametrize("text", SPELLINGS)
def test_every_spelling_is_the_same_day(text):
    assert parse_date(text) == DAY
    for line in f"{text},march", f"MARCH {text}", f'1820;"{text}";March', f"1820\t{text}\tmarch":
        assert parse(line, "f") == [(DAY, "march")], line


@pytest.mark.parametrize(
    "text",
    [
        "date,word\n2026-06-13,zesty\n2026-06-14,words\n",
        "My Wordle answers\n\nAnswer;Date;First guess\nZESTY;13/6/2026;crane\nWORDS;14/6/2026;slate\n;;\n",
        'sep=,\n#,Date,Word,Notes\n1820,46186,zesty,"hard, really\nhard"\n1821,46187,words,lucky\n',
        "Exported 1 July 2026\nJune 13, 2026 - Wordle #1820 - ZESTY\nJune 14, 2026 - Wordle #1821 - WORDS",
        "Wordle 1,820 4/6 zesty\nWordle 1,821 X/6* words\n",
        "| Date | Word |\n|---|---|\n| 2026-06-13 | **zesty** |\n| 2026-06-14 | words |\n",
        "# mine\n2026-06-13: zesty (tough)\n2026-06-14: words, got it in 3  # again\n",
        "2026-06-13,zesty,fine\n2026-06-14,words,very tough\n",
        "2026-06-13 zesty, 2026-06-14 words",
        '{"2026-06-13": "zesty", "2026-06-14": "words"}',
        '{"dates": ["2026-06-13", "2026-06-14"], "words": ["zesty", "words"], "ids": [1, 2, 3]}',
        '{"openers": ["crane", "slate"], "past": [{"day": "13/6/26", "w": "zesty"}, {"day": "14/6/26", "w": "words"}]}',
        "export const past = {'2026-06-13': 'zesty', '2026-06-14': 'words'};",
        "zesty/2026-06-13\nwords/2026-06-14",
        "[2026-06-13] zesty\n[2026-06-14] words",
        "2026-06-13 08:15 zesty\n2026-06-14 09:00 words",
        "#1820 zesty\nwords #1,821",
        "46186,zesty\n46187,words",
        "Day,Date,Word\nSaturday,46186,zesty\nSunday,46187,words",
        '[{"word": "zesty", "time": 1781352000}, {"word": "words", "time": 1781438400}]',
        "Wordle # 1820 zesty\nWordle # 1821 words",
        '{"zesty": "June 13, 2026", "words": "June 14, 2026"}',
        '```json\n{"answers": [["2026-06-13", "zesty"], ["2026-06-14", "words"],]}\n```',
        '{"id":1,"solution":"zesty","print_date":"2026-06-13","editor":"Terry"}\n'
        '{"id":2,"solution":"words","print_date":"2026-06-14","editor":"Terry"}',
    ],
)
def test_every_layout_gives_the_same_answers(text):
    assert parse(text, "f") == [(DAY, "zesty"), (NEXT, "words")]


@pytest.mark.parametrize(
    "text",
    ["zesty\nmarch", "ZESTY, MARCH", "ZESTY | MARCH", "word\nzesty\nmarch", "1. zesty\n2. march", '["zesty","march"]'],
)
def test_words_alone(text):
    assert parse(text, "f") == [(None, "zesty"), (None, "march")]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("zesty,45210\nmarch,310", "ignored the numbers in column 2"),
        ("zesty,52000\nmarch,58000", "ignored the numbers in column 2"),
        ("zesty,40000\nmarch,41000", "ignored the numbers in column 2"),
        ("#1 zesty\n#2 march", "ignored the numbers from #1 on"),
        ("word,count\nzesty,45210\nmarch,45300", ""),
        ("date,word,players\n,zesty,45210\n,march,45300", ""),
    ],
)
def test_numbers_that_are_no_dates(text, said, caplog):
    assert parse(text, "f") == [(None, "zesty"), (None, "march")]
    assert said in caplog.text if said else not caplog.text


def test_numbers_that_are_taken_for_dates_with_no_header_are_named(caplog):
    assert parse("zesty,46186", "f") == [(DAY, "zesty")]
    assert "read the numbers in column 2 as dates" in caplog.text


def test_a_file_as_windows_saves_it(tmp_path):
    (tmp_path / "f").write_bytes("Date\tWord\r\n6/13/2026\tZESTY\r\n".encode("utf-16"))
    assert read_past(tmp_path / "f") == [(DAY, "zesty")]


@pytest.mark.parametrize(
    ("name", "answers"),
    [
        ("past-number-apostrophe.txt", [(date(2026, 12, 31), "crane")]),
        ("past-with-summary.json", [(date(2026, 6, 1), "chili"), (date(2026, 6, 2), "basis")]),
        ("sheets.xlsx", [(DAY, "zesty"), (NEXT, "words")]),
    ],
)
def test_the_reference_files(name, answers):
    assert read_past(Path(__file__).parents[1] / "cases" / "files" / name) == answers


def test_python_collections():
    assert read_past({DAY: "Zesty"}) == read_past([("zesty", "13/6/2026")]) == [(DAY, "zesty")]
    assert read_past(["zesty", (datetime(2026, 6, 13, 9), "march")]) == [(None, "zesty"), (DAY, "march")]


def test_day_and_month_are_settled_by_another_line_or_by_the_user():
    with pytest.raises(InputError, match=r"f, line 1: '06/07/2026' could be 6 July or June 7.*--date-order"):
        parse("06/07/2026 zesty", "f")
    assert parse("06/07/2026 zesty", "f", "dmy")[0].day == date(2026, 7, 6)
    assert parse("06/07/2026 zesty\n06/13/2026 march", "f")[0].day == date(2026, 6, 7)
    assert parse_date("7/7/26") == date(2026, 7, 7)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2026-06-13,zesty\n2026-06-14,crnae", "line 2: 'crnae' is not a word"),
        ("2026-06-13,cranes\n2026-06-14,zesty", "line 1: 'cranes' is not a word"),
        ("13/06/2026 zesty\n06/14/2026 march", "line 2: '06/14/2026' is not a date in the order of the dates before"),
        ("2026-02-30 zesty", "not a day of the calendar"),
        ("2020-06-13 zesty", "before the first puzzle"),
        ("13/06 zesty", "'13/06' is not a whole date"),
        ("date,word\nJune 13,zesty", "'june 13' is not a date"),
        ("2026-06-13,crane,zesty\n2026-06-14,slate,march", "words in columns 2 and 3"),
        ("2026-06-13 crane zesty", "cannot tell which word"),
        ('[{"word": "zesty"', "broken or cut short"),
        ("date,word\n", "holds no answers"),
        ("zesty\n" * 60_000, "past the limit"),
    ],
    ids=lambda value: value[:30],
)
def test_a_doubtful_file_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        parse(text, "f")


def test_what_is_skipped_is_said(caplog):
    assert len(parse("Daily answers\ndate,word\n2026-06-13,zesty\n2026-06-14,\n", "f")) == 1
    assert caplog.messages == ["f, line 1: skipped as a title.", "f, line 4: skipped, as it has no answer."]


def test_an_array_that_does_not_go_with_the_answers_is_named(caplog):
    assert parse('{"dates": ["2026-06-13"], "words": ["zesty", "march"]}', "f") == [(None, "zesty"), (None, "march")]
    assert "skipped column 1 ('dates')" in caplog.text


PIECES = [*SPELLINGS[:14], "zesty", "march", "date", "word", "wordle", "1820", "46186", "//", *'#()[]{}:,;|0" \t\n']


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=12))
def test_no_text_crashes_the_reader(pieces):
    try:
        answers = parse("".join(pieces), "f")
    except InputError as error:
        assert str(error).startswith("f")  # noqa: PT017
    else:
        assert {word for _, word in answers} <= {"zesty", "march"}
