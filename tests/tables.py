"""A made-up table of openers, for tests that must not depend on the shipped ones."""

from optimal import Game
from optimal.formats.opener_tables import pack

HARD = Game.named("original", "hard")
TOTALS = dict.fromkeys(HARD.guesses, 9000) | {"salet": 8122, "crane": 8155, "trace": 8155, "adieu": 8600}
TOTALS |= {"xylyl": 11000, "slate": None, "fight": None}


def ship(monkeypatch, folder, data=None):
    """Put it in the place of every shipped table. Its fingerprint is that of `original` in hard mode."""
    (path := folder / "table.json.gz").write_bytes(pack(HARD, TOTALS) if data is None else data)
    monkeypatch.setattr("optimal.formats.opener_tables.table_path", lambda game: path)
