"""Streaks and the distribution of wins, from one language's daily boards."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from optimal.puzzle.answers import TURNS
from optimal.puzzle.board import Board


@dataclass(frozen=True)
class Stats:
    played: int
    won: int
    streak: int
    """Days won in a row, up to today, or up to yesterday while today's puzzle is open."""
    best_streak: int
    distribution: tuple[int, ...]
    """The games won in 1, 2, ... guesses."""

    @property
    def average(self) -> float | None:
        """The guesses that a win took."""
        return sum(turn * wins for turn, wins in enumerate(self.distribution, 1)) / self.won if self.won else None


def stats(boards: Mapping[date, Board], today: date) -> Stats:
    results = {day.toordinal(): boards[day] for day in sorted(boards) if boards[day].over}
    streaks: dict[int, int] = {}
    for day, board in results.items():
        streaks[day] = streaks.get(day - 1, 0) + 1 if board.won else 0
    wins = [len(board.guesses) for board in results.values() if board.won]
    now = today.toordinal()
    # Someone who has flown west may already have played tomorrow's puzzle.
    streak = next((streaks[day] for day in (now + 1, now, now - 1) if day in streaks), 0)
    distribution = tuple(wins.count(turn) for turn in range(1, TURNS + 1))
    return Stats(len(results), len(wins), streak, max(streaks.values(), default=0), distribution)
