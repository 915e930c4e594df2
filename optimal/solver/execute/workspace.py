"""What the threads of a search share: the engine, and the positions met so far."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from optimal.base.errors import InputError
from optimal.base.limits import MAX_DEPTH
from optimal.base.machine import machine_threads
from optimal.engine.objective import TOTAL
from optimal.engine.proof.ledger import Ledger
from optimal.engine.questions import Subproblem
from optimal.game.game import Game
from optimal.game.rules import History, Row, legal_guesses, violation
from optimal.game.ties import tie_key
from optimal.solver.execute.engines import Needs, SharedEngine, warm_engine
from optimal.solver.run.budget import Budget
from optimal.solver.tasks.task import Question

if TYPE_CHECKING:
    from optimal.engine.searcher import Searcher

MAX_THREADS = 1024
_FEWEST_FOR_SUPERSETS = 500  # With fewer answers, a sweep is over before supersets would pay.
_POSITIONS_KEPT = 8192


class Workspace:
    """For searches that start after `history`, where `answers` are left. If `warm`, its engine outlives it."""

    def __init__(
        self,
        game: Game,
        history: History = (),
        *,
        answers: Sequence[str] | None = None,
        threads: int | None = None,
        memory: int | None = None,
        long_job: bool = False,
        warm: bool = False,
    ) -> None:
        self.game, self.history, self.memory, self.warm = game, tuple(history), memory, warm
        threads = _whole_number("threads", machine_threads() if threads is None else threads, MAX_THREADS)
        if memory is not None:
            _whole_number("memory", memory, 2**63)
        self.answers = game.remaining(history) if answers is None else answers
        self.start = Question(game.max_depth - len(history))
        if not self.answers or self.start.limit < 1:
            raise InputError("There is nothing to search: no answer fits, or no turn is left.")
        needs = Needs(threads, memory, long_job)
        self.shared = shared = (warm_engine if warm else SharedEngine)(game, self.history, self.answers, needs)
        self.engine, self.shares, self.threads = shared.engine, shared.shares, min(threads, shared.threads)
        self.ledger = Ledger()  # A certificate gives it its own. On a cluster it stays empty.
        self._positions: dict[tuple[tuple[str, ...], tuple[Row, ...]], Subproblem] = {}

    @cached_property
    def guesses(self) -> Sequence[str]:
        """Those that are legal at the start."""
        return legal_guesses(self.game.guesses, self.history, self.game.mode)

    def searcher(self, depth: int, stop: NDArray[np.int64]) -> Searcher:
        """A new searcher, for one thread."""
        from optimal.engine.searcher import Searcher

        return Searcher(self.engine, depth, self.shares.spare, stop, self.shared.order)

    @cached_property
    def useful(self) -> NDArray[np.bool_]:
        """By guess: whether it is an answer, or tells some of the answers apart."""
        patterns, useful = self.engine.patterns, self.engine.data.answer_of >= 0
        for row in patterns:
            useful |= (row != patterns[0])[: len(useful)]
        return useful

    def word(self, text: str) -> str:
        """A guess as the game holds it, which knows its tiles."""
        word: str = self.engine.guesses[self.engine.guess_number[text]]
        return word

    def make_supersets(self, budget: Budget) -> None:
        """Before trying every first guess: work out the supersets that they share."""
        engine, size = self.engine, len(self.answers)
        worth_it = engine.applies("supersets", size, _FEWEST_FOR_SUPERSETS) and size == len(engine.answers)
        if not worth_it or engine.has_supersets or budget.expired:
            return
        from concurrent.futures import ThreadPoolExecutor

        def run(job: Callable[[], None]) -> bool:
            if in_time := not budget.expired:
                job()
            return in_time

        with ThreadPoolExecutor(self.threads) as pool:
            self.engine.make_supersets(self.shares.supersets, lambda jobs: all(pool.map(run, jobs)))

    def problem(self, question: Question) -> Subproblem:
        """The question's position, as the engine numbers it."""
        members, clues, _ = self._locate(question.only, question.history)
        return Subproblem(members, clues, question.turns)

    def answers_of(self, question: Question) -> list[str]:
        return [self.engine.answers[answer] for answer in self.problem(question).members]

    def groups(self, question: Question) -> list[Question]:
        """What follows each colouring of the question's guess, all green aside, largest first."""
        assert question.guess is not None
        histories = self._split(question.only, question.history, question.guess)
        return [self.with_opening(question._replace(history=history), question.opening) for history in histories]

    def is_legal(self, word: str, history: History = ()) -> bool:
        """Whether it can be played after the start and these rows."""
        listed = word in self.engine.guess_number
        return listed and not violation(self.word(word), (*self.history, *history), self.game.mode)

    def with_opening(self, question: Question, words: Sequence[str]) -> Question:
        """The question's position, with these fixed words to play from this turn on."""
        legal = words and self.is_legal(words[0], question.history)
        return question._replace(guess=words[0] if legal else None, opening=tuple(words[1:]))

    def overtime(self, question: Question) -> Question:
        """The least total if play goes on past the depth limit."""
        return question._replace(objective=TOTAL, limit=MAX_DEPTH - len(self.history))

    def family(self, question: Question) -> Question:
        """The position with only its largest family of answers, such as _IGHT."""
        family = self.engine.largest_family(self.problem(question))
        return question._replace(
            guess=None, opening=(), only=tuple(self.engine.answers[answer] for answer in family.members)
        )

    def covered(self, question: Question, leaders: list[str]) -> list[str]:
        """The guesses that these could dominate in the position."""
        numbers = [self.engine.guess_number[word] for word in leaders]
        return [self.engine.guesses[guess] for guess in self.engine.covered(self.problem(question), numbers)]

    def in_tie_order(self, question: Question, words: list[str]) -> list[str]:
        return sorted(map(self.word, words), key=tie_key(self.game, self.answers_of(question)))

    def size(self, question: Question) -> int:
        return len(self.problem(question).members)

    def weight(self, question: Question) -> int:
        return self.engine.weight(self.problem(question))

    def price(self, question: Question) -> int:
        """What the question's own guess costs, before any that follow it."""
        return self.weight(question) if question.objective == TOTAL else 0

    def floor(self, question: Question) -> int:
        """A bound that takes no search: every answer but the heaviest needs a second guess."""
        price = self.price(question)
        return price and 2 * price - self.engine.weights[self.problem(question).members[0]]

    def _locate(self, only: tuple[str, ...], history: tuple[Row, ...]) -> Subproblem:
        if found := self._positions.get((only, history)):
            return found
        if history:
            return self._split(only, history[:-1], history[-1][0])[history]
        members = tuple(sorted(map(self.shared.answer_number.__getitem__, only or self.answers)))
        start = Subproblem(members, (), 0)
        for guess, colours in self.history[len(self.shared.history) :] if self.game.mode != "normal" else ():
            start = self.engine.groups(start, self.engine.guess_number[guess])[colours]
        self._positions[only, history] = start
        return start

    def _split(self, only: tuple[str, ...], history: tuple[Row, ...], guess: str) -> dict[tuple[Row, ...], Subproblem]:
        groups = self.engine.groups(self._locate(only, history), self.engine.guess_number[guess])
        found = {(*history, (guess, colours)): group for colours, group in groups.items()}
        if len(self._positions) > _POSITIONS_KEPT:
            self._positions = {}
        self._positions.update({(only, rows): group for rows, group in found.items()})
        return found


def _whole_number(name: str, value: object, most: int) -> int:
    if not isinstance(value, int) or not 1 <= value <= most:
        raise InputError(f"The value of {name} is {value!r}. Give a whole number from 1 to {most:,}.")
    return value
