import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from optimal.base.errors import InputError
from optimal.puzzle import store
from optimal.puzzle.state import NewerError, Settings, State
from optimal.puzzle.stats import Stats

# Written by the first release. Every later one must open it; never regenerate it.
VERSION_1 = Path(__file__).with_name("version-1.json").read_text(encoding="utf-8")


def saved(home, data):
    home.folder.mkdir(exist_ok=True)
    home.file.write_bytes(data.encode() if isinstance(data, str) else data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_version_1_file_opens(home, encoding):
    saved(home, VERSION_1.replace("\n", "\r\n").encode(encoding))
    session = home.open()
    assert session.settings == Settings("pt", hard=True, contrast=True)
    assert (session.board.answer, session.board.hard, session.stats.won) == ("solar", True, 1)
    session.switch_language("en")
    assert session.stats == Stats(4, 3, 2, 2, (0, 1, 1, 1, 0, 0))
    assert session.board.rows == (("adieu", "YBBBB"),)
    session.open_practice()
    assert session.board.rows == (("crane", "BGBBG"),)
    assert session.store.take_damaged() == []


def test_the_file_does_not_spell_out_an_answer(home):
    session = home.open("adieu")
    session.open_practice()
    session.submit("crane")
    assert not any(word in home.file.read_text() for word in ("party", "trope"))


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\xff\x00\x81",
        b"[]",
        pytest.param(b"[" * 100_000, id="nested"),
        pytest.param(VERSION_1[:300], id="cut"),
        *(
            pytest.param(VERSION_1.replace(old, new), id=new)
            for old, new in [
                ("optimal-game", "another"),
                ("2026-12-20", "2026-13-20"),
                ("salet lofty", "lofty salet"),
                ("salet lofty", "salet xxxxx"),
                ("acoes solar", "acoes termo"),
                ("glyph fjord", "glyph fjord salet"),
                ('"pt"', '"de"'),
                ('"seed": 1', '"seed": true'),
            ]
        ),
    ],
)
def test_a_damaged_file_is_set_aside_and_never_overwritten(home, data):
    saved(home, data)
    before = home.file.read_bytes()
    (first,) = home.open("adieu").store.take_damaged()
    saved(home, "damaged again")
    (second,) = home.open().store.take_damaged()
    assert (first.read_bytes(), second.read_text()) == (before, "damaged again")


def test_an_open_window_repairs_the_file_from_what_it_last_saw(home):
    session = home.open("party")
    saved(home, "junk")
    assert session.refresh().won
    assert home.open().stats.won == 1


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=12),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=4), inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=150)
@given(st.data(), json_values)
def test_any_edit_is_read_or_called_damaged(data, value):
    document = node = json.loads(VERSION_1)
    key = data.draw(st.sampled_from(sorted(node)))
    while isinstance(node[key], dict) and data.draw(st.booleans()):
        node = node[key]
        key = data.draw(st.sampled_from(sorted(node)))
    node[key] = value
    try:
        state = State.from_json(document)
    except (ValueError, NewerError):
        return
    assert State.from_json(state.to_json()) == state


def test_a_newer_file_is_refused_untouched(home):
    newer = VERSION_1.replace('"version": 1', '"version": 2')
    saved(home, newer)
    with pytest.raises(InputError, match=r"version 2.*Upgrade"):
        home.open()
    assert home.file.read_text() == newer


def test_a_full_disk_loses_nothing(home, monkeypatch):
    session = home.open("adieu")

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(InputError, match=r"No space left.*OPTIMAL_STATE_DIR"):
            session.submit("crane")
    session.submit("party")
    assert home.open().board.guesses == ("adieu", "party")
    assert sorted(path.name for path in home.folder.iterdir()) == ["game.json", "game.lock"]


def test_a_folder_that_cannot_be_made_is_reported_at_the_start(home):
    home.folder.write_text("a file")
    with pytest.raises(InputError, match="Cannot save the game in"):
        home.open()


def test_a_lock_that_is_never_released_is_reported(home, monkeypatch):
    monkeypatch.setattr("optimal.base.state.LOCK_SECONDS", 0.01)
    session = home.open()
    with store.Store().edit(), pytest.raises(InputError, match="Another window"):
        session.submit("adieu")


WINDOW = """
import sys
from datetime import timedelta
from optimal.puzzle.answers import FIRST_DAY, daily_word
from optimal.puzzle.session import Session
from optimal.puzzle.store import Store

store = Store()
daily_word("en", FIRST_DAY)
print(flush=True)
input()
for day in (FIRST_DAY + timedelta(n) for n in range(int(sys.argv[1]), 90, 3)):
    Session(store, today=lambda: day).submit(daily_word("en", day))
"""


def test_processes_that_race_lose_no_result(home):
    windows = [
        subprocess.Popen([sys.executable, "-c", WINDOW, str(start)], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        for start in range(3)
    ]
    for window in windows:
        window.stdout.readline()
    for window in windows:
        window.stdin.write(b"\n")
        window.stdin.flush()
    for window in windows:
        window.communicate(timeout=60)
    assert [window.returncode for window in windows] == [0, 0, 0]
    assert home.open().stats == Stats(90, 90, 0, 90, (90, 0, 0, 0, 0, 0))
