import asyncio
import os
import time

import pytest

from optimal.background.process import ask
from optimal.base.errors import BadRowError, OptimalError
from optimal.coach.position import locate
from optimal.puzzle.answers import game_for

GAME = game_for("en")


# These three run in the worker process.
def wait_out(game, marker, budget):
    marker.with_suffix(".begun").touch()
    while not budget.expired:
        time.sleep(0.01)
    marker.write_text(str(budget.cancelled))


def chatter(game):
    print("not a reply", flush=True)
    return game.name


def crash(game):
    os._exit(1)


def test_results_and_errors_cross_from_the_worker():
    assert asyncio.run(ask(chatter, GAME)) == "original"
    with pytest.raises(BadRowError, match="Row 1"):
        asyncio.run(ask(locate, GAME, ["salet:BY"]))


def test_a_search_holds_up_no_lookup_and_stops_when_abandoned(tmp_path):
    marker = tmp_path / "search.done"

    async def scenario():
        search = asyncio.create_task(ask(wait_out, GAME, marker, seconds=600))
        async with asyncio.timeout(180):
            while not marker.with_suffix(".begun").exists():
                assert not search.done()
                await asyncio.sleep(0.02)
            assert await ask(chatter, GAME) == "original"
            search.cancel()
            while not (marker.exists() and marker.read_text()):
                await asyncio.sleep(0.02)

    asyncio.run(scenario())
    assert marker.read_text() == "True"


def test_a_worker_that_dies_is_reported_and_replaced():
    with pytest.raises(OptimalError, match="stopped unexpectedly"):
        asyncio.run(ask(crash, GAME))
    assert asyncio.run(ask(chatter, GAME)) == "original"
