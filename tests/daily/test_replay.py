"""scripts/replay_days.py."""

import json

from click.testing import CliRunner

from optimal.game.daily.answers import shipped
from scripts import replay_days


def test_a_day_is_played_without_its_own_answer_or_later_ones(monkeypatch):
    met = []
    monkeypatch.setattr(replay_days, "guesses_taken", lambda game, *_: met.append(game.past.answers) or 3)
    CliRunner().invoke(replay_days.main, ["--start", "2026-08-20", "--mode", "hard", "--player", "daily"])
    assert met == [shipped()[:-2], shipped()[:-1]]


def test_later_days_come_from_a_file():
    arguments = ["--past", "-", "--start", "2026-08-22", "--mode", "normal", "--player", "daily", "--json"]
    result = CliRunner().invoke(replay_days.main, arguments, input="2026-08-22,sater\n", catch_exceptions=False)
    assert json.loads(result.stdout).items() >= {"days": 1, "total": 1, "lost": 0}.items()
    assert "has no date" in CliRunner().invoke(replay_days.main, arguments, input="billy\n").stderr
