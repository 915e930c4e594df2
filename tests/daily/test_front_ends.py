"""The daily game from Python, the command line, the web API and MCP."""

import asyncio
import json
from datetime import date

import httpx
import pytest
from mcp import Client

from optimal import Game, advise, feedback, review
from optimal.game.daily import record
from optimal.game.daily.answers import PastAnswer
from optimal.mcp.server import create_server
from optimal.web.library import Library
from tests.daily.test_record import run
from tests.web.serving import running

pytestmark = pytest.mark.usefixtures("state_folder")

ROWS = [f"{guess}:{feedback(guess, 'billy')}" for guess in ("sater", "golly")]


def chance(advice, word):
    return dict(zip(advice["candidates"], advice["likelihoods"], strict=True))[word]


def test_advice_says_how_far_its_history_goes(tmp_path):
    command = f"next --words daily {' '.join(ROWS)}"
    assert "(optimal for the model)" in run(command).stdout
    assert "Past answers are known up to 2026-08-21." in run(command).stdout
    (tmp_path / "mine.csv").write_text("2026-08-22,billy\n")
    before, after = (json.loads(run(f"{command} --json {more}").stdout) for more in ("", f"--past {tmp_path}/mine.csv"))
    assert (before["past_through"], after["past_through"]) == ("2026-08-21", "2026-08-22")
    assert chance(after, "billy") < chance(before, "billy") / 10
    assert after["proven"]
    assert advise(Game.named("original")).past_through is None


def test_an_unlisted_word_still_gets_the_fallback():
    advice = advise(Game.named("daily"), [f"{guess}:{feedback(guess, 'aahed')}" for guess in ("sater", "ached")])
    assert (advice.widened, advice.past_through) == (True, "2026-08-21")
    assert "aahed" in advice.candidates


@pytest.mark.parametrize("played", [["sater", "golly", "billy"], [*ROWS, *["dilly:BGGGG"] * 4]])
def test_recording_an_answer_does_not_change_its_review(played):
    before = review(Game.named("daily"), played)
    record.add([PastAnswer(date(2026, 8, 22), "billy")])
    after = review(Game.named("daily"), played)
    assert after.moves == before.moves
    assert "BILLY for 2026-08-22 is taken to be this game, so it does not count as past." in after.notices


def test_play_offers_to_record_a_win_and_the_next_game_knows_it():
    typed = [*ROWS, "record", "billy:GGGGG", "record 2026-08-22", "new"]
    text = run("play", input="\n".join(typed)).stdout
    assert text.count("Type record to keep BILLY") == 1
    assert "after a win" in text
    assert record.recorded() == ((date(2026, 8, 22), "billy"),)
    assert text.rindex("known up to 2026-08-22") > text.rindex("known up to 2026-08-21")
    assert "Type record" not in run("play --words original", input="salet:GGGGG\n\n").stdout


def test_the_server_follows_the_record():
    start = Game.named("daily", past={"2026-08-22": "bingo"})
    with running(Library(start)) as server, httpx.Client(base_url=server.url, trust_env=False, timeout=120) as client:

        def post(route, **body):
            return client.post(f"/api/{route}", json=body).json()

        def listed():
            return {entry["id"]: entry["past"] for entry in client.get("/api/catalog").json()["lists"]}

        assert (listed()["original"], listed()["daily"]["through"]) == (None, "2026-08-22")
        before = post("next", words="daily", history=ROWS)
        added = post("past", word="Billy", date="2026-08-23")
        assert (added["added"], added["past"]) == ([{"date": "2026-08-23", "word": "billy"}], listed()["daily"])
        assert post("past", word="billy", date="2026-08-23")["added"] == []
        assert chance(post("next", words="daily", history=ROWS), "billy") < chance(before, "billy") / 10
        assert post("past/remove", word="billy")["removed"] == added["added"]
        assert post("next", words="daily", history=ROWS) == before
        assert "not a word" in post("past", word="<b>")["error"]
        record.path().write_text("{")
        assert "damaged" in post("next", words="daily")["error"]
        assert "original" in listed()


def test_mcp_follows_the_record():
    async def ask():
        async with Client(create_server(None)) as client:
            return (await client.call_tool("next_guess", {"history": ROWS})).structured_content

    assert asyncio.run(ask())["past_through"] == "2026-08-21"
    record.add([PastAnswer(date(2026, 8, 22), "billy")])
    assert asyncio.run(ask())["past_through"] == "2026-08-22"
