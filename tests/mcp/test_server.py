"""Every tool, through the SDK's own client."""

import asyncio
import json
import os
import re
import sys
from datetime import date

import pytest
from click.testing import CliRunner
from mcp import Client, StdioServerParameters

from optimal.cli.main import main
from optimal.game.daily import record
from optimal.game.daily.answers import PastAnswer
from optimal.mcp.server import create_server
from tests.puzzle.playing import MISSES
from tests.tables import ship

TOOLS = {"next_guess", "review", "start_game", "get_state", "submit_guess", "switch_language", "get_tips"}
TOOLS |= {"look_up_openers"}


@pytest.fixture
def call(home):
    """Calls a tool of one server. It returns the structured result, or the text of an error."""
    server = create_server(home.open)

    async def request(name, arguments):
        async with Client(server) as client:
            return await client.call_tool(name, arguments)

    def call(name, **arguments):
        result = asyncio.run(request(name, arguments))
        if result.is_error:
            return result.content[0].text
        assert json.loads(result.content[0].text) == result.structured_content
        return result.structured_content

    return call


def test_next_guess_from_the_tree_is_short_and_saves_nothing(call, home):
    reply = call("next_guess", words="original", explain=True)
    assert (reply["guess"], reply["total"], reply["remaining"], reply["source"]) == ("salet", 7920, 2315, "tree")
    assert reply["explanation"]["branch_count"] == 148
    assert len(json.dumps(reply)) < 6000
    assert "likelihoods" not in reply
    assert not home.folder.exists()


def test_advice_is_for_todays_game_with_its_likelihoods(call):
    reply = call("next_guess", history=["audio:BYBBB"], time_limit=60)
    assert (reply["word_list"], len(reply["likelihoods"]), len(reply["candidates"])) == ("today's game", 50, 50)
    assert reply["likelihoods"][0] > reply["likelihoods"][-1]


def test_the_printed_configuration_finds_the_record_wherever_it_is(monkeypatch, tmp_path):
    monkeypatch.delenv("OPTIMAL_STATE_DIR")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    record.add([PastAnswer(date(2026, 9, 1), "billy")])
    entry = json.loads(CliRunner().invoke(main, ["mcp", "--config"]).stdout)["mcpServers"]["optimal"]
    entry["env"]["PYTHONPATH"] = os.pathsep.join(sys.path)

    async def ask():
        async with asyncio.timeout(120), Client(StdioServerParameters(**entry)) as client:
            return await client.call_tool("next_guess", {"history": ["crane:GGGGG"]})

    assert asyncio.run(ask()).structured_content["past_through"] == "2026-09-01"


def test_the_help_names_every_tool():
    assert set(re.findall(r"\w+", CliRunner().invoke(main, ["mcp", "--help"]).stdout)) >= TOOLS


def test_next_guess_off_the_tree(call):
    reply = call("next_guess", words="original", history=["audio:BYBBB"], top=2, time_limit=60)
    assert (reply["remaining"], reply["total"], reply["proven"]) == (109, 280, True)
    assert reply["alternatives"]["guesses"][0]["guess"] == reply["guess"]
    assert "balsa" in call("next_guess", words="original", history=["salet:YGGBB"])["also_fit"]


def test_rows_and_shares_are_read_as_everywhere(call):
    assert call("next_guess", history=["salet YGGBB"]) == call("next_guess", history=["salet:YGGBB"])
    reply = call(
        "review",
        words="original",
        share="Wordle 1,590 2/6\n🟨🟩🟩⬛⬛ SALET\n🟩🟩🟩🟩🟩 PALSY\nSkill 90/99",
        time_limit=60,
    )
    assert [move["guess"] for move in reply["moves"]] == ["salet", "palsy"]


def test_review_of_a_game_played_elsewhere(call):
    reply = call(
        "review",
        words="original",
        guesses=["salet", "party"],
        share="Wordle 1,590 2/6*\n⬛🟩⬛⬛🟨\n🟩🟩🟩🟩🟩",
        time_limit=60,
    )
    assert (reply["mode"], reply["outcome"], reply["par"]) == ("hard", "won", pytest.approx(8122 / 2315))
    assert reply["loss"] + reply["luck"] == pytest.approx(2 - reply["par"])


@pytest.mark.parametrize(
    ("tool", "arguments", "message"),
    [
        ("next_guess", {"history": ["crane:BBYBBG"]}, "6 colours for 5 letters"),
        ("next_guess", {"history": ["cecum:GBYBB", "candy:GBBBB"], "mode": "hard"}, "two Cs"),
        ("next_guess", {"words": "words.txt"}, "'original'"),
        ("next_guess", {"time_limit": 1e9}, "60"),
        ("review", {}, "no guesses"),
        ("submit_guess", {"guess": "xxxxx"}, "XXXXX is not in the word list"),
        ("submit_guess", {"guess": "toolong"}, "7 letters"),
        ("switch_language", {"language": "de"}, "'en' or 'pt'"),
    ],
)
def test_bad_input_gets_its_cause(call, tool, arguments, message):
    assert message in call(tool, **arguments)


def test_the_answer_is_hidden_until_the_game_ends(call):
    replies = [call("start_game"), *(call("submit_guess", guess=guess) for guess in MISSES[:5]), call("get_state")]
    assert "party" not in json.dumps(replies).lower()
    assert {(reply["answer"], reply["share"], reply["status"]) for reply in replies} == {(None, None, "playing")}
    end = call("submit_guess", guess=MISSES[5])
    assert (end["status"], end["answer"], end["stats"]["played"]) == ("lost", "party", 1)
    assert end["share"].startswith("optimal EN #359 X/6\n🟨⬛⬛⬛⬛\n")
    assert "recorded" in call("start_game", restart=True)
    assert "over" in call("get_tips")


def test_games_with_the_same_colours_get_the_same_replies(call, home):
    def replies():
        call("start_game")
        state = call("submit_guess", guess="salet")
        return state["rows"], call("get_tips", top=2, time_limit=60), call("review", time_limit=60)

    first = replies()
    colours = first[0][0]["colours"]
    home.midnight(2)
    while home.open("salet").board.rows[0][1] != colours:
        home.midnight(2)
    home.open().restart()
    assert replies() == first
    tips = first[1]
    assert tips["path"][0]["remaining"] == tips["remaining"] == len(tips["candidates"])
    assert tips["guess"] == tips["explanation"]["guess"] == tips["alternatives"]["guesses"][0]["guess"]


def test_practice_hard_mode_and_both_languages(call, home):
    call("submit_guess", guess="adieu")
    assert call("start_game", kind="practice", hard=True)["hard"]
    call("submit_guess", guess="crane")
    assert "letter 2 must be R" in call("submit_guess", guess="salet")
    assert call("switch_language", language="pt")["rows"] == []
    assert call("submit_guess", guess="acoes")["rows"][0]["spelling"] == "ações"
    assert call("switch_language", language="en")["rows"][0]["guess"] == "crane"
    assert call("submit_guess", guess="trope")["status"] == "won"
    assert call("start_game", kind="practice")["rows"] == []
    state = call("start_game")
    assert (state["guesses_left"], state["stats"]["played"]) == (5, 0)
    assert home.open().board.guesses == ("adieu",)


def test_notices_of_a_damaged_file_and_of_midnight(call, home):
    call("submit_guess", guess="adieu")
    home.file.write_text("junk")
    home.midnight()
    damaged, outdated = call("get_state")["notices"]
    assert "game.damaged-1.json" in damaged
    assert "start_game" in outdated
    assert call("start_game")["number"] == 360


def test_the_real_command_speaks_only_the_protocol_and_answers_during_a_search():
    command = StdioServerParameters(command=sys.executable, args=["-m", "optimal", "mcp"], env=dict(os.environ))
    strays = []

    async def heard(message):
        strays.append(message)

    async def scenario():
        async with asyncio.timeout(120), Client(command, message_handler=heard) as client:
            assert {tool.name for tool in (await client.list_tools()).tools} == TOOLS
            hopeless = {"words": "all", "history": ["qajaq:BBBBB"], "max_depth": 9, "time_limit": 60}
            search = asyncio.create_task(client.call_tool("next_guess", hopeless))
            await client.call_tool("start_game", {"kind": "practice"})
            state = await client.call_tool("submit_guess", {"guess": "salet"})
            assert state.structured_content["guesses_left"] == 5
            assert not search.done()
            search.cancel()

    asyncio.run(scenario())
    assert strays == []


@pytest.mark.parametrize(("command", "extra"), [("mcp", "mcp"), ("game", "tui")])
def test_without_its_extra_a_command_says_what_to_install(monkeypatch, command, extra):
    monkeypatch.setattr("optimal.base.extras.find_spec", lambda name: None)
    result = CliRunner().invoke(main, [command])
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"'{extra}' extra" in result.stderr


@pytest.mark.parametrize(
    ("tool", "arguments", "right"),
    [
        ("next_guess", {"history": ["crane:BYBBB"], "hard": True}, "Did you mean mode?"),
        ("next_guess", {"guesses": ["crane:BYBBB"]}, "Did you mean history?"),
        ("review", {"history": ["crane"]}, "Did you mean guesses?"),
        ("start_game", {"langauge": "pt"}, "Did you mean language?"),
        ("get_state", {"verbose": True}, "It takes no arguments."),
    ],
)
def test_an_unknown_argument_is_an_error_that_names_the_right_one(call, tool, arguments, right):
    assert right in call(tool, **arguments)


def test_an_opening_and_an_objective(call):
    rows = ["salet:BYBBB", "brond:BBBGB"]
    reply = call("next_guess", history=rows, opener="salet,brond,humpy", objective="wins", time_limit=60)
    assert (reply["guess"], reply["fixed"], reply["objective"], reply["misses"]) == ("humpy", True, "wins", 0)
    assert call("review", words="original", guesses=["salet", "aback"], opener="salet")["moves"][0]["fixed"]
    assert "twice" in call("next_guess", opener="salet,salet")


def test_an_opener_is_looked_up(call, monkeypatch, tmp_path):
    ship(monkeypatch, tmp_path)
    found = call("look_up_openers", openers=["adieu", "slate"], mode="hard")
    assert [(row["total"], row["rank"]) for row in found["openers"]] == [(8600, 4), (None, 12971)]
