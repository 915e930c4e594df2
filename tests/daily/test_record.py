"""`optimal past`, and the file behind it."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from pathlib import Path

import pytest
from click.testing import CliRunner

from optimal import Game
from optimal.cli.main import main
from optimal.game.daily import record
from optimal.game.daily.answers import PastAnswer


@pytest.fixture(autouse=True)
def _own_folder_and_no_search(state_folder, monkeypatch):
    monkeypatch.setattr("optimal.cli.past.solve_ahead", lambda: None)


def run(command, code=0, **options):
    result = CliRunner().invoke(main, command.split(), catch_exceptions=False, **options)
    assert result.exit_code == code, result.output
    return result


def test_add_list_and_remove():
    assert f"Recorded BILLY for {date.today()}" in run("past add Billy").stdout
    assert f"Already known: BILLY for {date.today()}" in run("past add billy").stdout
    run("past add bingo --date 09/07/2026 --date-order mdy")
    assert run("past list").stdout == f"2026-09-07  bingo\n{date.today()}  billy\n"
    assert Game.named("daily").weights["bingo"] == 1
    assert json.loads(run("past remove BILLY --json").stdout)["past_through"] == "2026-09-07"
    assert json.loads(run("past list --json").stdout)["answers"] == [{"date": "2026-09-07", "word": "bingo"}]


def test_an_import_adds_only_what_is_new_and_a_date_replaces_none():
    assert "2 recorded, 1 already known" in run("past import -", input="cigar billy bingo").stdout
    run("past import -", input="2026-08-22,billy\n2026-08-23,cigar")
    listed = run("past list").stdout
    assert listed == "2026-08-22  billy\n2026-08-23  cigar\nbingo\n"
    assert "0 recorded, 3 already known" in run("past import -", input=listed).stdout


def test_a_bad_import_records_nothing():
    assert "line 2" in run("past import -", 2, input="billy\nbinog").stderr
    assert record.recorded() == ()


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("past add crnae", "not a word that the daily game accepts"),
        ("past add billy --date 06/07/2026", "--date-order"),
        ("past add billy --date soon", "not a date"),
        ("past remove billy", "not in your record"),
        ("past remove cigar", "shipped history"),
        ("next --past answers.csv", "--words daily"),
        ("next --words daily --as-of 6/7/26", "--date-order"),
        ("next --words daily --past - --exclude -", "standard input"),
    ],
)
def test_mistakes_are_named(command, message):
    assert message in run(command, 2).stderr


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (f"2026-09-02,bingo\n{date.today() + timedelta(1)},crane", "still to come"),
        ("2026-09-02,bingo\n2026-05-29,crane", "2026-05-29 was CLANG, not CRANE"),
        ("2026-09-02,bingo\n2026-09-02,crane", "2026-09-02 was BINGO, not CRANE"),
        ("2026-09-02,bingo\n2026-09-01,crane", "past remove --date"),
    ],
)
def test_nothing_is_recorded_with_a_day_to_come_or_one_that_had_another_word(rows, message):
    run("past add billy --date 2026-09-01")
    assert message in run("past import -", 2, input=rows).stderr
    assert record.recorded() == ((date(2026, 9, 1), "billy"),)


def test_a_wrong_record_is_removed_by_its_word_its_day_or_a_day_before_it():
    run("past import -", input="2026-09-01,billy\n2026-09-02,bingo\n2026-09-03,crane\n2026-09-04,cigar")
    assert "Removed BINGO for 2026-09-02." in run("past remove --date 2026-09-02").stdout
    run("past remove --after 2026-09-01")
    assert record.recorded() == ((date(2026, 9, 1), "billy"),)
    assert "Say what to remove" in run("past remove", 2).stderr
    assert "No such answer" in run("past remove --date 2026-09-02", 2).stderr


def test_version_1_opens(state_folder):
    state_folder.mkdir()
    shutil.copy(Path(__file__).with_name("past-version-1.json"), record.path())
    assert record.recorded() == ((date(2026, 6, 1), "billy"), (None, "bingo"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"format_version": 1, "answers": [', "damaged"),
        ('{"format_version": 1, "answers": [{"date": 5, "word": "billy"}]}', "damaged"),
        ("[]", "damaged"),
        ('{"format_version": 2}', "format version 2"),
    ],
)
def test_a_record_that_cannot_be_read_is_never_written_over(state_folder, content, message):
    state_folder.mkdir()
    record.path().write_text(content)
    assert message in run("past add bingo", 2).stderr
    assert message in run("next --words daily", 2).stderr
    assert record.path().read_text() == content


def test_writers_at_once_lose_nothing():
    words = [word for word, weight in Game.named("daily").weights.items() if weight == 40][:12]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda word: record.add([PastAnswer(None, word)]), words))
    assert [word for _, word in record.recorded()] == words


def test_a_folder_that_cannot_be_made(state_folder):
    state_folder.write_text("")
    assert "OPTIMAL_STATE_DIR" in run("past add billy", 2).stderr
