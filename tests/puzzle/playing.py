"""A game on a fixed day, in a state folder of the test's own."""

from datetime import date, timedelta
from itertools import count

import pytest

from optimal.puzzle.session import Session
from optimal.puzzle.store import Store

# The daily words from this day on are PARTY, CHUTE and ADORE, and in Portuguese SOLAR, TURMA and SEITA.
# The practice words are TROPE, HAPPY and ALLAY.
DAY = date(2026, 12, 25)
MISSES = ["adieu", "crane", "jumpy", "vozhd", "glyph", "fjord"]


class Home:
    """One player's state folder and calendar."""

    def __init__(self, folder):
        self.folder, self.file, self.today, self._seeds = folder, folder / "game.json", DAY, count(1)

    def open(self, *guesses):
        session = Session(Store(self.folder), today=lambda: self.today, seed=self._seeds.__next__)
        for guess in guesses:
            session.submit(guess)
        return session

    def midnight(self, days=1):
        self.today += timedelta(days)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Also keeps any code that looks for the user's state directory away from the real one."""
    monkeypatch.setenv("OPTIMAL_STATE_DIR", str(tmp_path / "state"))
    return Home(tmp_path / "state")
