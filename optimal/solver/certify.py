"""Certificates: the proof of a bound, written down for a checker that trusts nothing."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from optimal.engine.questions import ANY, DEPTH, NO_TREE, TOTAL
from optimal.game.errors import InputError, NoAnswerError
from optimal.game.files import StrPath
from optimal.game.game import Game
from optimal.solver.budget import Budget, Progress
from optimal.solver.runner import Runner

if TYPE_CHECKING:
    from optimal.audit.certificate import Certificate
    from optimal.engine.prover import Book
    from optimal.engine.searcher import Searcher


def require_certifiable(game: Game) -> None:
    if game.weights is not None:
        raise InputError("Certificates do not cover weighted answers. Leave out the certificate, or the weights.")


def write_certificate(
    path: StrPath,
    game: Game,
    opener: str | None,
    bound: int | None,
    *,
    memory: int | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> None:
    """Prove that no tree from `opener` (None: any) totals less than `bound` (None: that no tree exists)."""
    certify(game, opener, bound, memory=memory, on_progress=on_progress).save(path)


def certify(
    game: Game,
    opener: str | None,
    bound: int | None,
    *,
    memory: int | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> Certificate:
    """The search runs again, on one thread and from an empty memo, so the same job gives the same proof."""
    from optimal.audit.certificate import MAX_CLAIMS

    require_certifiable(game)
    room = min(MAX_CLAIMS, 1 << (len(game.answers) ** 2 + 1000).bit_length())
    while True:
        runner = Runner(game, threads=1, memory=memory, long_job=opener is None)
        book = _fill_book(runner, room, opener, bound, Budget(on_progress=on_progress))
        if book is not None:
            return _certificate(runner, book, opener)
        if room == MAX_CLAIMS:
            raise InputError(f"The proof needs more than {MAX_CLAIMS:,} claims, the limit. Leave out the certificate.")
        room = min(MAX_CLAIMS, 16 * room)


def _fill_book(runner: Runner, room: int, opener: str | None, bound: int | None, budget: Budget) -> Book | None:
    """The claims, or None if they need more room."""
    from optimal.engine.prover import FALSE, FULL, open_book, prove

    engine, start, goal = runner.engine, runner.start, DEPTH if bound is None else TOTAL
    book, outcomes = open_book(engine.cell, room, NO_TREE if bound is None else bound), []
    if opener is None and goal == TOTAL:
        runner.prepare_sweep(budget)
    searcher = runner.searcher()
    guesses = sorted(searcher.candidates(start, book.bound[0])[0]) if opener is None else [engine.guess_number[opener]]

    def work(searcher: Searcher, _: None) -> None:
        nonlocal guesses
        if bound is None and searcher.cost(engine.largest_family(start), 1, DEPTH) == NO_TREE:
            guesses = [ANY]  # What holds for every opener holds for one.
        searcher.open(start, goal, survey=True)
        for guess in guesses:
            outcomes.append(prove(searcher.worker, book, searcher.root, 0, guess))
            if outcomes[-1]:
                return

    runner.run([None], work, budget, lambda: budget.report(Progress("Writing the proof", len(outcomes), len(guesses))))
    if FALSE in outcomes:
        raise NoAnswerError("That bound does not hold, so it has no certificate.")
    return None if FULL in outcomes else book


def _certificate(runner: Runner, book: Book, opener: str | None) -> Certificate:
    """Renumber the words alphabetically. Unweighted answers are in that order already."""
    from optimal.audit.certificate import NONE, Certificate

    count = book.count
    parent, bound = book.parent[:count].astype(np.int64), book.bound[:count]
    rows = {
        "parent": parent,
        "guess": np.where(parent == NONE, NONE, runner.engine.alphabetical[book.guess[:count]]),
        "answer": np.where(parent == NONE, NONE, book.answer[:count]),
        "bound": np.where(bound == NO_TREE, NONE, bound),
    }
    starts = book.listed_at[:count]
    sizes = book.listed[starts]  # Place 0, where the claims that list nothing point, holds 0.
    listed = [np.sort(book.listed[start + 1 : start + 1 + book.listed[start]]) for start in starts[sizes > 0]]
    offsets = np.concatenate([[0], np.cumsum(sizes)])
    return Certificate(runner.game, opener, rows, offsets, np.concatenate([offsets[:0], *listed]))
