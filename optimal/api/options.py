"""The options that every search takes, and the budget that they come to."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypedDict

from optimal.base.files import StrPath
from optimal.game.game import Game
from optimal.solver.run.budget import Budget, Progress


class SearchOptions(TypedDict, total=False):
    """`solve` describes these. `budget` is internal: a front end gives one to be able to cancel the search."""

    threads: int | None
    time_limit: float | None
    memory: int | None
    progress: bool | Callable[[Progress], object] | None
    budget: Budget


class JobOptions(SearchOptions, total=False):
    """Those of a search that may run for hours."""

    checkpoint: StrPath | None
    scheduler: str | None


class Resources(TypedDict):
    threads: int | None
    memory: int | None


def resources(options: SearchOptions) -> Resources:
    return Resources(threads=options.get("threads"), memory=options.get("memory"))


def check_call(game: object, options: SearchOptions, known: type = SearchOptions) -> None:
    """Refuse what a plain signature would have."""
    if not isinstance(game, Game):
        raise TypeError(f"the first argument must be a Game, such as Game.named('original'), not {type(game).__name__}")
    if unknown := options.keys() - known.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")


@contextmanager
def open_budget(game: Game, options: SearchOptions, default: float | None = None) -> Iterator[Budget]:
    """The budget of one search, with its progress shown until the block ends. `default` is the usual time limit."""
    seconds, progress = options.get("time_limit"), options.get("progress")
    if given := options.get("budget"):
        yield given if seconds is None else given.at_most(seconds)
        return
    seconds = default if seconds is None else seconds
    if not progress:
        yield Budget(seconds)
        return
    from optimal.api.progress import listening

    with listening(game, progress, seconds) as listener:
        yield Budget(seconds, listener)
