"""The progress of a search, for a bar or a user's own function. tqdm is imported only for a bar."""

from __future__ import annotations

import logging
import os
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NoReturn

from optimal.game.game import Game
from optimal.solver.run.budget import Progress

if TYPE_CHECKING:
    from tqdm import tqdm

END_OF_STAGE = Progress("", 0, 0)
"""Takes the bar down, so that something else can be printed."""

_LAYOUT = "{desc} {percentage:3.0f}%|{bar}| {n:,.0f}/{total:,.0f}{postfix}"
_REDRAW_SECONDS = 0.1
_PACE_SECONDS = 20.0


class Pace:
    """The time left, from the last few seconds: a sweep speeds up as its cutoff falls."""

    def __init__(self) -> None:
        self._marks: deque[tuple[float, float]] = deque()

    def seconds_left(self, now: float, done: float, size: float) -> float | None:
        marks = self._marks
        marks.append((now, done))
        while now - marks[0][0] > _PACE_SECONDS and marks[1][1] < done:
            marks.popleft()
        then, done_then = marks[0]
        return (size - done) * (now - then) / (done - done_then) if done > done_then and now - then >= 1 else None


class Bar:
    """One line on stderr: the stage, the best total so far, and the time left."""

    def __init__(self, game: Game, time_limit: float | None) -> None:
        self._game, self._time_limit, self._started = game, time_limit, time.monotonic()
        self._bar: tqdm[NoReturn] | None = None
        self._last, self._pace, self._drawn = Progress("", 0, 0), Pace(), 0.0

    def show(self, progress: Progress) -> None:
        from tqdm import tqdm

        if progress is END_OF_STAGE:
            self.close()
            return
        now, last, self._last = time.monotonic(), self._last, progress
        if progress.stage != last.stage or progress.done < last.done:
            self._pace = Pace()
        elif now - self._drawn < _REDRAW_SECONDS:
            return
        self._drawn, spent = now, now - self._started
        facts = []
        if progress.best is not None and progress.total is not None:
            facts.append(f"best {self._game.capitals(progress.best)} {self._game.amount(progress.total):.10g}")
        facts.append(f"{tqdm.format_interval(spent)} gone")
        left = self._pace.seconds_left(now, progress.done, progress.size)
        if self._time_limit is not None and spent < self._time_limit:
            facts.append(f"up to {tqdm.format_interval(self._time_limit - spent)} left")
        elif left is not None:
            facts.append(f"about {tqdm.format_interval(left)} left")
        if self._bar is None:
            self._bar = tqdm(desc=progress.stage, total=1, bar_format=_LAYOUT, leave=False, ncols=_width(), nrows=2)
        self._bar.ncols = _width()
        self._bar.total, self._bar.n = progress.size or 1, min(progress.done, progress.size)
        self._bar.set_description_str(progress.stage, refresh=False)
        self._bar.set_postfix_str(", ".join(facts))

    def filter(self, _: logging.LogRecord) -> bool:
        """Step aside for a notice."""
        if self._bar is not None:
            self._bar.clear()
        return True

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
        self._bar = None


def _width() -> int:
    """Short of the edge, so that the ^C which the terminal echoes does not wrap the line."""
    try:
        return min(120, os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 3
    except (OSError, ValueError):  # A notebook, or a file.
        return 100


@contextmanager
def listening(
    game: Game, progress: bool | Callable[[Progress], object], time_limit: float | None
) -> Iterator[Callable[[Progress], None]]:
    """A budget's listener for the `progress` option. A function gets totals as users see them; a bar is wiped."""
    if callable(progress):

        def tell(step: Progress) -> None:
            total: Any = None if step.total is None else game.amount(step.total)
            if step is not END_OF_STAGE:
                progress(step._replace(total=total))

        yield tell
        return
    bar, logger = Bar(game, time_limit), logging.getLogger("optimal")
    logger.addFilter(bar)
    try:
        yield bar.show
    finally:
        logger.removeFilter(bar)
        bar.close()
