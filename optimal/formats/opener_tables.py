"""The shipped tables of every opener's total. docs/solving.md has the format."""

import gzip
import json
import zlib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from optimal.base.artifacts import artifact_path
from optimal.base.errors import InputError
from optimal.base.files import file_name
from optimal.base.reading import read_bytes
from optimal.game.game import Game

FORMAT = "optimal-openers"
FORMAT_VERSION = 1
PATTERN = "openers/{}.json.gz"

OpenerTotals = Mapping[str, int | None]
"""Each guess's total in units, or None if it has no tree."""


def pack(game: Game, totals: OpenerTotals) -> bytes:
    """The words are left out, as the fingerprint fixes them and their order."""
    if odd := totals.keys() ^ set(game.guesses):
        raise InputError(f"The table and the game's guesses differ in {len(odd):,} words. Make it with `rank --all`.")
    header = {"format": FORMAT, "format_version": FORMAT_VERSION, "words": game.name, "mode": game.mode}
    table = header | {"max_depth": game.max_depth, "game": game.fingerprint}
    text = json.dumps(table | {"totals": [totals[word] for word in game.guesses]}, separators=(",", ":"))
    return gzip.compress(text.encode(), mtime=0)


def table_path(game: Game) -> Path:
    return artifact_path(PATTERN.format(f"{game.name}-{game.mode}-d{game.max_depth}"))


def shipped_totals(game: Game) -> OpenerTotals:
    """Best first, ties alphabetical, and those with no tree last. Empty unless it is shipped for exactly this game."""
    path = table_path(game)
    return read_table(path, game) if game.name is not None and path.is_file() else {}


@lru_cache(maxsize=8)
def read_table(path: Path, game: Game) -> OpenerTotals:
    name = file_name(path)
    try:
        stored = json.loads(gzip.decompress(read_bytes(path)))
        if (stored["format"], stored["format_version"]) != (FORMAT, FORMAT_VERSION):
            raise ValueError
        if stored["game"] != game.fingerprint:
            return {}
        rows = zip(game.guesses, stored["totals"], strict=True)
        return dict(sorted(rows, key=lambda row: (row[1] is None, row[1] or 0)))
    except (OSError, EOFError, zlib.error, ValueError, KeyError, TypeError):
        raise InputError(f"The shipped table {name} is damaged. Install optimal again.") from None
