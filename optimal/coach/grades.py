"""Chances, loss and luck as a player reads them, and a review as a text to share."""

import math
from collections.abc import Iterable

from optimal.game.colours import AS_SQUARES
from optimal.game.feedback import is_win


def percent(chance: float) -> str:
    """A chance, never rounded to impossible or certain."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 else f"{chance:.1%}".replace(".0%", "%")


def skill(loss: float) -> int:
    """100, less a point for each hundredth of a guess that was lost.

    Only a guess that loses nothing gets 100, and one that wastes its turn, and so loses a whole guess, gets 0.
    """
    return 100 if loss <= 0 else max(0, min(99, math.floor(100.5 - 100 * loss)))


def luck_words(luck: float) -> str:
    """`luck` is in guesses added to the score."""
    if abs(luck) < 0.15:
        return "as expected"
    return "very " * (abs(luck) >= 0.5 - 1e-9) + ("lucky" if luck < 0 else "unlucky")


def share_text(heading: str, moves: Iterable[tuple[str, int, str, int]]) -> str:
    """Each move is its colours, skill, luck in words and answers left. No word or letter of the game gets this far."""
    lines = [
        f"{colours.translate(AS_SQUARES)} skill {points}, {luck}" + f", {left:,} left" * (not is_win(colours))
        for colours, points, luck, left in moves
    ]
    return "\n".join([heading, *lines])
