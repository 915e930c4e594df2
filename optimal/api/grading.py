"""`review_games`: a row for each move of many games."""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from typing import Any, BinaryIO, Unpack

import pyarrow as pa

from optimal.api.options import SearchOptions, check_call, open_budget, resources
from optimal.base.errors import InputError
from optimal.base.files import StrPath, atomic_write, file_name
from optimal.base.outputs import one_run, reserve
from optimal.coach.bulk import checked_answer, review_all
from optimal.coach.record import Record
from optimal.formats.games import GameFile, MoveRow, Played, given_games, move_batches, write_csv, write_parquet
from optimal.formats.rankings import table_format
from optimal.game.feedback import is_win
from optimal.game.game import Game
from optimal.solver.run.budget import Budget

Games = StrPath | Iterable[Any] | pa.Table


@dataclass(frozen=True)
class GamesSummary(Record):
    games: int
    won: int
    moves: int
    problems: int
    """How many of the moves were not legal."""
    estimates: int
    """How many have a loss that is not exact."""
    loss: float
    """For a game, on average."""


def review_games(game: Game, games: Games, **options: Unpack[SearchOptions]) -> pa.Table:
    """Review many games, on every core, and return a row for each move. Losses are those of `review`.

    `games` is a file (CSV, JSON Lines or Parquet), a table or data frame, or an iterable of mappings, with `guesses`,
    `answer` and an optional `id`; or an iterable of (guesses, answer) pairs. A guess that is not legal has a `problem`
    and no grade, and the game goes on as if it had not been made. `time_limit` is for each game. By default there is
    none.
    """
    source = _Source(game, games, options)
    with source.moves() as rows:
        return move_batches(rows, text_ids=source.text_ids).read_all()


def save_reviews(
    game: Game, games: Games, output: StrPath | BinaryIO | None, **options: Unpack[SearchOptions]
) -> GamesSummary:
    """As `review_games`, but the rows go to a .csv or .parquet file as they come, or as CSV to a stream, or nowhere."""
    won = moves = problems = estimates = 0
    loss = 0.0

    def counted(rows: Iterable[MoveRow]) -> Iterator[MoveRow]:
        nonlocal won, moves, problems, estimates, loss
        for row in rows:
            won += is_win(row.colours)
            moves += 1
            problems += row.problem is not None
            estimates += row.exact is False
            loss += row.loss or 0
            yield row

    with ExitStack() as stack:
        stack.enter_context(one_run())
        if isinstance(output, str | os.PathLike):
            table_format(output)
            reserve(output, "the table")
        source = _Source(game, games, options)
        rows = counted(stack.enter_context(source.moves()))
        if output is None:
            for _ in rows:
                pass
        elif not isinstance(output, str | os.PathLike):
            write_csv(output, rows, marked=False)
        elif table_format(output) == ".csv":
            write_csv(stack.enter_context(atomic_write(output)), rows, marked=not source.is_ascii)
        else:
            write_parquet(stack.enter_context(atomic_write(output)), rows, text_ids=source.text_ids)
    return GamesSummary(source.count, won, moves, problems, estimates, loss / max(1, source.count))


class _Source:
    """Games that have been read through once, so that a bad one is named before any search."""

    def __init__(self, game: Game, games: Games, options: SearchOptions) -> None:
        check_call(game, options)
        Budget(options.get("time_limit"))  # Refuses a bad one.
        self._game, self._options = game, options
        self._games: Iterable[Played] = (
            GameFile(games, game.symbols) if isinstance(games, str | os.PathLike) else given_games(games, game.symbols)
        )
        self.count, self.text_ids, self.is_ascii = 0, False, all(map(str.isascii, game.guesses))
        for played in self._games:
            checked_answer(game, played)
            self.count += 1
            self.text_ids |= isinstance(played.id, str)
            self.is_ascii &= f"{played.id}{played.guesses}".isascii()
        if not self.count and isinstance(games, str | os.PathLike):
            raise InputError(f"{file_name(games)} holds no games. Give a row or a line for each.")

    @contextmanager
    def moves(self) -> Iterator[Iterator[MoveRow]]:
        game, options, seconds = self._game, self._options, self._options.get("time_limit")
        with open_budget(game, {"progress": options.get("progress")}) as budget:
            rows = review_all(game, self._games, self.count, budget.report, seconds=seconds, **resources(options))
            with closing(rows):
                yield rows
