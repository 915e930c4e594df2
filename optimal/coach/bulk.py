"""Reviewing many games at once. Each goes through `score_moves`, as a single review does, but no tree is built, and
what games have in common is searched only once."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice

from optimal.base.errors import BadRowError, InputError
from optimal.base.files import printable
from optimal.coach.position import Position, check_guess, is_newer, locate, require_answer
from optimal.coach.review import score_moves
from optimal.coach.search import Choice, Planner
from optimal.formats.games import MoveRow, Played
from optimal.game.aim import Objective
from optimal.game.feedback import fitting, score
from optimal.game.game import Game
from optimal.game.nodes import Node
from optimal.game.rules import Row
from optimal.solver.analysis import Analysis
from optimal.solver.plan import Plan
from optimal.solver.run.budget import Budget, Progress

_SHARED_ROWS = 1  # Few games share a position after more rows than this.
_GAMES_A_JOB = 20
_JOBS_AHEAD = 50  # For each thread, so that one slow game does not leave the others idle.
_REPORT_SECONDS = 0.1
_LONGEST_GUESS = 100  # Of a non-word, only so many characters are kept.


@dataclass(slots=True)
class _Shared:
    """A result that the first thread to need it finds, while the others wait."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    choice: Choice | None = None


@lru_cache(maxsize=30_000)
def _shared(game: Game, history: tuple[Row, ...], guess: str | None) -> _Shared:
    return _Shared()


class _MovePlanner(Planner):
    """Its plans for the total hold only their first guess."""

    def best(self, budget: Budget) -> Choice:
        return self._once(None, budget, super().best)

    def after(self, guess: str, budget: Budget, objective: Objective = "total") -> Plan:
        whole = super().after
        if objective != "total":
            return whole(guess, budget, objective)
        return self._once(guess, budget, lambda rest: Choice(whole(guess, rest))).plan

    def _once(self, guess: str | None, budget: Budget, whole: Callable[[Budget], Choice]) -> Choice:
        position = self.position
        is_shared = len(position.history) <= _SHARED_ROWS and not position.widened
        shared = _shared(position.game, position.history, guess) if is_shared else _Shared()
        with shared.lock:
            if shared.choice:
                return shared.choice
            is_open = position.history and len(position.answers) > 1
            searchable = position.game.is_guess(guess) if guess else is_open and not self.stored
            move = self.analysis.first_move(guess, budget) if searchable else None
            choice = Choice(move) if move else whole(budget)
            if is_shared and (plan := choice.plan).status != "bounded":
                shared.choice = choice._replace(plan=replace(plan, root=plan.root and Node(plan.root.guess)))
            return choice


def checked_answer(game: Game, played: Played) -> str:
    try:
        words = (game.normalise(guess) for guess in played.guesses if isinstance(guess, str))
        return require_answer(game, played.answer, words)
    except InputError as error:
        raise InputError(f"{played.place}: {error}") from None


def review_all(
    game: Game,
    games: Iterable[Played],
    count: int,
    report: Callable[[Progress], None],
    *,
    seconds: float | None,
    threads: int | None,
    memory: int | None,
) -> Generator[MoveRow, None, None]:
    """The moves of `count` games, in order. Each game is searched on one thread, for at most `seconds`."""
    threads = Analysis(game, threads=threads, memory=memory, long_job=True, warm=True).workspace.threads
    budget, jobs, left, done = Budget(), deque[Future[list[list[MoveRow]]]](), iter(games), 0
    size = max(1, min(_GAMES_A_JOB, count // (_JOBS_AHEAD * threads)))

    def job(some: list[Played]) -> list[list[MoveRow]]:
        nonlocal done
        reviewed = []
        for played in some:
            if not budget.cancelled:
                reviewed.append(_review(game, played, budget if seconds is None else budget.at_most(seconds), memory))
                done += 1
        return reviewed

    pool = ThreadPoolExecutor(threads)
    try:
        while True:
            while len(jobs) < _JOBS_AHEAD * threads and (some := list(islice(left, size))):
                jobs.append(pool.submit(job, some))
            report(Progress("Games", done, count))
            if not jobs:
                return
            if wait([jobs[0]], _REPORT_SECONDS).done:
                yield from (row for rows in jobs.popleft().result() for row in rows)
    finally:
        budget.cancel()
        pool.shutdown(cancel_futures=True)


def _review(game: Game, played: Played, budget: Budget, memory: int | None) -> list[MoveRow]:
    """As in the game itself, a guess that is refused gets no colours and uses up no turn."""
    answer = checked_answer(game, played)
    game = _before_game(game, answer) if game.past else game
    positions, turns, rows = [_start(game)], [], []
    for turn, text in enumerate(played.guesses, 1):
        guess, problem = _read_guess(game, positions[-1].history, text, answer)
        if problem:
            rows.append(MoveRow(played.id, turn, guess, None, len(positions[-1].answers), problem=problem))
        else:
            turns.append(turn)
            positions.append(_after(game, positions[-1], (guess, score(guess, answer)), answer))
    moves = score_moves([_MovePlanner(position, 1, memory) for position in positions], budget).moves if turns else []
    for turn, move in zip(turns, moves, strict=True):
        figures = move.remaining, move.best, move.loss, move.luck, move.consistent, None, move.skill, move.exact
        rows.append(MoveRow(played.id, turn, move.guess, move.colours, *figures))
    rows.sort(key=lambda row: row.turn)
    return rows or [MoveRow(played.id, 1, None, None, len(game.answers), problem="no guess was made.")]


def _read_guess(game: Game, history: tuple[Row, ...], text: object, answer: str) -> tuple[str, str | None]:
    """The guess, and why it cannot be played, if it cannot."""
    try:
        guess = game.require_word(text)  # type: ignore[arg-type]
    except InputError as error:
        return printable(str(text)[:_LONGEST_GUESS]), str(error)
    # One review takes a word that the user's own list lacks on trust, and says so. Among thousands it is a non-word.
    if not (guess == answer or game.unrestricted.is_guess(guess) or is_newer(game, guess)):
        return guess, f"{game.capitals(guess)} is not in the word list."
    try:
        check_guess(game, history, guess)
    except BadRowError as error:
        return guess, error.problem
    return guess, None


def _after(game: Game, position: Position, row: Row, answer: str) -> Position:
    """As `locate`, which would check and filter from the start again."""
    history = *position.history, row
    answers = tuple(fitting(position.answers, [row])) if position.history else _first_answers(game, row)
    return Position(game, history, answers) if answers and not position.widened else locate(game, history, answer)


@lru_cache(maxsize=64)
def _start(game: Game) -> Position:
    return Position(game, (), game.answers)


@lru_cache(maxsize=10_000)
def _first_answers(game: Game, row: Row) -> tuple[str, ...]:
    return tuple(fitting(game.answers, [row]))


_before_game = lru_cache(maxsize=64)(Game.before_game)
