"""Engines with their shares of the memory, and those that stay warm between the calls of one process."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from optimal.base.errors import InputError
from optimal.base.native import clock
from optimal.engine.tuning import read_switches
from optimal.game.game import Game
from optimal.game.rules import Row, legal_guesses
from optimal.game.ties import tie_ranks
from optimal.solver.run import memory as budgeting

if TYPE_CHECKING:
    from optimal.engine.searcher import Searcher

_MOST_KEPT = 4
_LARGEST_UNASKED = 256 * budgeting.MB  # A larger table of a whole game takes too long to build for one position.

_warm: list[SharedEngine] = []  # The last one used comes last.
_lock = threading.RLock()


class Needs(NamedTuple):
    """What a caller asks for. A `long_job` gets a larger memo."""

    threads: int
    memory: int | None
    long_job: bool


class SharedEngine:
    """For the positions from `history` on. Its table covers only the `answers` and the guesses that are left there."""

    def __init__(self, game: Game, history: tuple[Row, ...], answers: Sequence[str], needs: Needs) -> None:
        self.game, self.history, self.needs = game, history, needs
        guesses, depth = legal_guesses(game.guesses, history, game.mode), game.max_depth
        scratch = budgeting.ample_scratch(len(answers), len(guesses), game.length, depth)
        widest = budgeting.widest_table(len(answers), len(guesses), game.length)

        def reserve(table: int) -> None:
            budgeting.require(table, needs.memory, to_come=scratch + max(0, widest - table))
            _make_room(table, needs.memory)

        budgeting.require_answers(len(answers), len(guesses))
        reserve(len(answers) * len(guesses))
        with clock.stopped():
            from optimal.engine.data.scratch import arena_size, fixed_bytes
            from optimal.engine.engine import Engine

        self.engine = Engine(answers, [game.units[answer] for answer in answers], guesses, game.mode, reserve)
        table, each = self.engine.patterns.nbytes, fixed_bytes(self.engine.data, depth)
        left = budgeting.require(table + each, needs.memory)
        self.threads = min(needs.threads, 1 + left // (2 * each))  # Tight memory costs threads, not the job.
        left -= (self.threads - 1) * each
        granted = needs.memory is not None
        self.shares = budgeting.share_out(left, len(answers), self.threads, sweeps=needs.long_job, granted=granted)
        each = arena_size(self.engine.data, depth, self.shares.spare)
        self.size = table + self.shares.memo + self.threads * each + min(self.shares.supersets, 16 * table)
        _make_room(self.size, needs.memory)
        self.engine.make_memo(self.shares.memo)
        self.idle: deque[Searcher] = deque(maxlen=self.threads)
        self.is_loaded = False  # Whether the kernels for its cells are.

    @cached_property
    def order(self) -> NDArray[np.int32]:
        """The order of ties, as `best_move` takes it."""
        engine, game = self.engine, self.game
        moves = np.concatenate([2 * np.arange(len(engine.guesses)), 2 * engine.data.guess_of + 1])
        ranks = tie_ranks(game, (), engine.guesses) + tie_ranks(game, game.units, engine.answers)
        ordered: NDArray[np.int32] = moves[np.lexsort((engine.alphabetical[moves // 2], ranks))].astype(np.int32)
        return ordered

    @cached_property
    def answer_number(self) -> dict[str, int]:
        return {answer: number for number, answer in enumerate(self.engine.answers)}

    def is_for(self, game: Game) -> bool:
        """The depth limit is no part of a table, and the memo keeps depths apart."""
        return _rules(game) == _rules(self.game) and self.engine.switches == read_switches()

    def serves(self, history: tuple[Row, ...], needs: Needs) -> bool:
        own = self.needs
        enough = own.memory == needs.memory and own.threads >= needs.threads and own.long_job >= needs.long_job
        follows = history[: len(self.history)] == self.history
        return enough and follows and _knows_the_clues(self.game, history[len(self.history) :])


def warm_engine(game: Game, history: tuple[Row, ...], answers: Sequence[str], needs: Needs) -> SharedEngine:
    """An engine that covers this position, and that later calls can use too.

    A process that asks once gets the position's own table, which is quicker to build. From the second position on it
    gets the whole game's, if that fits.
    """
    with _lock:
        known = [shared for shared in _warm if shared.is_for(game)]
        if (found := next((shared for shared in known if shared.serves(history, needs)), None)) is None:
            small = len(game.answers) * len(game.guesses) <= _LARGEST_UNASKED
            if known and small and _knows_the_clues(game, history):
                _warm[:] = [shared for shared in _warm if shared not in known]
                known.clear()
                with suppress(InputError):
                    found = SharedEngine(game, (), game.answers, needs)
            found = found or SharedEngine(game, history, answers, needs)
        _warm[:] = [*(shared for shared in _warm if shared is not found), found][-_MOST_KEPT:]
        return found


def _rules(game: Game) -> tuple[object, ...]:
    return game.mode, game.alphabet, game.answers, game.guesses, game.weights


def _knows_the_clues(game: Game, rows: Sequence[Row]) -> bool:
    """An engine can take clues only from its own guesses."""
    return game.mode == "normal" or all(game.is_guess(guess) for guess, _ in rows)


def _make_room(size: int, memory: int | None) -> None:
    """Let go of warm engines, the longest unused first, until this many more bytes are within the limit."""
    with _lock:
        while _warm and size + sum(shared.size for shared in _warm) > budgeting.limit(memory):
            del _warm[0]
