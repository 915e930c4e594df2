"""Games for a process that answers many requests. A new one takes milliseconds to build, and again to hash."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from optimal.game.bundled import DAILY
from optimal.game.game import Game
from optimal.game.rules import Mode

if TYPE_CHECKING:
    from optimal.game.daily.past import Past

with_rules = lru_cache(maxsize=32)(Game.replace)


@lru_cache(maxsize=16)
def cached_game(name: str, mode: Mode = "normal", max_depth: int = 6, past: Past | None = None) -> Game:
    return Game.named(name, mode, max_depth) if past is None else Game.following(past, mode, max_depth)


def current_game(name: str, mode: Mode = "normal", max_depth: int = 6) -> Game:
    """As `Game.named`: the user's record may have changed since the last call."""
    from optimal.game.daily.past import Past

    return cached_game(name, mode, max_depth, Past.gather() if name == DAILY else None)
