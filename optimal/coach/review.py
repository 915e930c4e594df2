"""Review a game: what each guess cost, and what its colours gave or took.

Call V the guesses expected from a position under best play. A move's loss is what `values` makes it, per answer, and
its luck is 1 + V(next position) - V - loss. Summed over the moves, all else cancels and leaves the score less par,
where par is V at the start. That holds whatever V is, so it still holds where V is only an estimate, or is taken
over a wider list of answers.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from optimal.coach import grades
from optimal.coach.advice import advise_at
from optimal.coach.chances import percent
from optimal.coach.position import Position, is_win, locate
from optimal.coach.record import Record
from optimal.coach.search import Planner
from optimal.coach.standings import BORROWED, Ladder, OpenerPlace
from optimal.coach.values import Verdict, judge, value
from optimal.game.aim import FREE, Aim
from optimal.game.feedback import score
from optimal.game.game import Game
from optimal.game.letters import upper
from optimal.game.paste import Rows
from optimal.game.rules import Row
from optimal.game.titles import list_title
from optimal.solver.run.budget import Budget
from optimal.tree import notebook

REVIEW_SECONDS = 10.0
"""The usual time limit for a whole game."""


@dataclass(frozen=True)
class Move(Record):
    """One guess. `loss` and `luck` are guesses added to the score, so negative luck is good luck."""

    _DERIVED = ("skill", "luck_words", "notes")

    guess: str
    colours: str
    remaining: int
    """The answers left before the guess."""
    remaining_after: int
    consistent: bool
    """Whether the guess could have won: it was one of those answers, or it did."""
    best: str
    """The guess that the advice names there."""
    as_good: bool
    """Whether the guess that was played is that one, or is proven to lose nothing."""
    best_total: int | float
    total: int | float
    loss: float
    luck: float
    exact: bool
    """If not, the time ran out: the loss is an estimate, and lies between `loss_low` and `loss_high`."""
    loss_low: float
    loss_high: float
    forfeits: bool
    """Whether a win could be guaranteed before this guess, but not with it."""
    guaranteed: bool
    """False if a win was already proven impossible to guarantee before this guess."""
    best_win_chance: float | None
    win_chance: float | None
    """The chance of winning in time with best play, after the best guess and after this one, where it is known."""
    widened: bool
    unlisted_win: bool
    """Whether the guess won although it is not among the answers. That is never held against it."""
    fixed: bool
    """Whether the guess is the fixed opening's word for its turn, and so has no loss."""
    replaced: str | None
    """The opening's word for this turn, if the clues forbade it."""

    @property
    def skill(self) -> int:
        return grades.skill(self.loss)

    @property
    def luck_words(self) -> str:
        return grades.luck_words(self.luck)

    @property
    def notes(self) -> tuple[str, ...]:
        """What the figures leave unsaid, for people."""
        odds = ""
        if self.win_chance is not None and self.best_win_chance is not None and not self.as_good:
            odds = f" (wins {percent(self.win_chance)}, not {percent(self.best_win_chance)})"
        notes = [
            (self.fixed, "fixed opening"),
            (self.replaced is not None, f"in place of {self.replaced}, which the clues forbade"),
            (not self.exact and not self.fixed, f"loss is {self.loss_low:.3f} to {self.loss_high:.3f}"),
            (self.unlisted_win, "won with an unlisted answer"),
            (self.loss < 0, "beats every listed guess"),
            (self.as_good and self.guess != self.best and self.loss == 0 and not self.unlisted_win, "as good"),
            (self.forfeits, f"gave up a guaranteed win{odds}"),
            (not self.guaranteed, f"no win was guaranteed{odds}"),
            (self.widened, "wider list"),
        ]
        return tuple(note for applies, note in notes if applies)


@dataclass(frozen=True)
class Review(Record):
    """`loss + luck == score - par`."""

    _DERIVED = ("skill", "luck_words", "share")

    moves: tuple[Move, ...]
    outcome: str
    """won, lost or unfinished."""
    answer: str | None
    playthrough: tuple[str, ...] | None
    """The guesses that the advice takes on the answer, if that is known."""
    score: float
    """The guesses made, and in a game that was not won, those still expected."""
    par: float
    loss: float
    luck: float
    exact: bool
    blamed: int | None
    """In a game that best play would have won, the number of the guess that gave the win up."""
    mode: str
    max_depth: int
    word_list: str
    spellings: dict[str, str]
    notices: tuple[str, ...]
    opener_place: OpenerPlace | None = None
    """Where the first guess stands among all openers, if their table is shipped."""

    @property
    def skill(self) -> int:
        """That of the average loss."""
        return grades.skill(sum(max(0, move.loss) for move in self.moves) / len(self.moves))

    @property
    def luck_words(self) -> str:
        return grades.luck_words(self.luck)

    @property
    def share(self) -> str:
        """A text that gives away no more of the answer than the game's own grid."""
        turns = {"won": len(self.moves), "lost": "X"}.get(self.outcome, "?")
        heading = f"Review {turns}/{self.max_depth}{'*' * (self.mode != 'normal')}"
        moves = [(move.colours, move.skill, move.luck_words, move.remaining_after) for move in self.moves]
        return grades.share_text(f"{heading}: skill {self.skill}, {self.luck_words}", moves)

    def _repr_html_(self) -> str:
        most = max(max(abs(move.loss), abs(move.luck)) for move in self.moves)
        rows = [
            (
                notebook.tiles(upper(str(self.spellings.get(move.guess, move.guess))), move.colours),
                move.remaining,
                self.spellings.get(move.best, move.best).upper(),
                move.skill,
                f"{move.loss:.3f}",
                notebook.bar(move.loss, most, notebook.RED),
                f"{move.luck:+.3f}",
                notebook.bar(abs(move.luck), most, notebook.GREEN if move.luck < 0 else notebook.YELLOW),
                "; ".join((move.luck_words, *move.notes)),
            )
            for move in self.moves
        ]
        return notebook.card(
            f"{self.outcome.capitalize()}: score {self.score:.3f}, par {self.par:.3f}",
            f"{self.loss:+.3f} loss, {self.luck:+.3f} luck (negative is lucky), in {self.mode} mode.",
            notebook.table(["Guess", "Answers", "Best", "Skill", "Loss", "", "Luck", "", ""], rows),
            *self.notices,
        )


def review_rows(
    game: Game,
    history: Rows,
    budget: Budget,
    *,
    answer: str | None = None,
    aim: Aim = FREE,
    threads: int | None = None,
    memory: int | None = None,
) -> Review:
    """Review a finished or unfinished game. `answer` is the one to the game, if it is known.

    The opening is taken as given, as far as it was played: V is then that of keeping to it.
    """
    end = locate(game, history, answer)
    rows = end.history
    kept = Aim(aim.opening[: aim.departure(rows, game.mode)])
    end = replace(end, aim=kept)
    positions = [*(locate(game, rows[:turn], aim=kept) for turn in range(len(rows))), end]
    planners = [Planner(position, threads, memory) for position in positions]
    moves, taken, par, exact, blamed = score_moves(planners, budget)
    planner, loss = planners[0], sum(move.loss for move in moves)
    answer = rows[-1][0] if end.won else answer
    notices = [*end.notices, *_opening_notices(game, aim, kept), *_notices(planner, moves, blamed, exact)]
    ladder = Ladder(game)
    place = ladder.place(rows[0][0]) if ladder and game.is_guess(rows[0][0]) else None
    playthrough = _playthrough(planner, moves[0].best, answer, budget, notices) if answer else None
    return Review(
        moves=tuple(moves),
        outcome="won" if end.won else "lost" if end.over else "unfinished",
        answer=answer,
        playthrough=playthrough,
        score=float(taken),
        par=float(par),
        loss=loss,
        luck=float(taken - par) - loss,
        exact=exact,
        blamed=blamed,
        mode=game.mode,
        max_depth=game.max_depth,
        word_list=list_title(game),
        spellings=end.spellings([*(playthrough or ()), *(word for move in moves for word in (move.guess, move.best))]),
        notices=(*notices, *[BORROWED] * bool(place and ladder.borrowed)),
        opener_place=place,
    )


class Scores(NamedTuple):
    moves: list[Move]
    taken: Fraction
    par: Fraction
    exact: bool
    blamed: int | None


def score_moves(planners: Sequence[Planner], budget: Budget) -> Scores:
    """`planners` are for the start, and for the position after each row."""
    end = planners[-1].position
    ahead, exact = Fraction(0), True
    if not end.won:
        left = value(planners[-1], None, budget.share(0.3))
        ahead, exact = Fraction(left.total, end.mass), left.exact
    taken, lost = len(end.history) + ahead, end.over and not end.won

    # Last move first: late moves are cheap, so they are exact before a poor opener can use up the time.
    moves: list[Move] = []
    for turn in reversed(range(len(end.history))):
        position = planners[turn].position
        verdict = _judge(planners[turn], *end.history[turn], budget.share(0.5 if turn else 0.9))
        before = Fraction(verdict.best.total, position.mass)
        move = _move(position, planners[turn + 1].position, verdict, change=1 + ahead - before)
        if lost and not verdict.exact and not verdict.played.safe:  # It may be the one that `_blame` would charge.
            most = float(taken) - turn - verdict.best.bound / position.mass
            move = replace(move, loss_high=max(move.loss_high, most))
        moves.insert(0, move)
        ahead = before
    blamed = _blame(moves) if lost and not end.widened else None
    return Scores(moves, taken, ahead, exact and all(move.exact for move in moves), blamed)


def _playthrough(start: Planner, opener: str, answer: str, budget: Budget, notices: list[str]) -> tuple[str, ...]:
    """Follow the advice until it wins or runs out of guesses."""
    game, aim = start.position.game, start.position.aim
    rows: list[Row] = [(opener, score(opener, answer))]
    cut_short = False
    while not (position := locate(game, rows, answer, aim=aim)).over:
        advice = advise_at(Planner(position, start.threads, start.memory), budget.share(0.5))
        assert advice.guess
        rows.append((advice.guess, score(advice.guess, answer)))
        cut_short |= advice.status == "bounded"
    notices += ["The time ran out, so the playthrough is the best play found, and is not proven."] * cut_short
    return tuple(guess for guess, _ in rows)


def _judge(planner: Planner, guess: str, colours: str, budget: Budget) -> Verdict:
    if is_win(colours) and guess not in planner.position.answers:
        # The lists said that this word could not win. They were wrong, and the player was right.
        best = value(planner, None, budget)
        return Verdict(best, best, 0, 0, 0, best.exact, None, None)
    return judge(planner, guess, budget)


def _move(position: Position, after: Position, verdict: Verdict, change: Fraction) -> Move:
    (guess, colours), mass = after.history[-1], position.mass
    return Move(
        guess=guess,
        colours=colours,
        remaining=len(position.answers),
        remaining_after=len(after.answers),
        consistent=is_win(colours) or guess in position.answers,
        best=verdict.best.guess,
        as_good=guess == verdict.best.guess or verdict.high <= 0,
        best_total=position.game.amount(verdict.best.total),
        total=position.game.amount(verdict.played.total),
        loss=verdict.loss / mass,
        luck=float(change - Fraction(verdict.loss, mass)),
        exact=verdict.exact,
        loss_low=verdict.low / mass,
        loss_high=verdict.high / mass,
        forfeits=verdict.forfeits,
        guaranteed=not verdict.best.overtime,
        best_win_chance=None if verdict.best_wins is None else verdict.best_wins / mass,
        win_chance=None if verdict.wins is None else verdict.wins / mass,
        widened=position.widened,
        unlisted_win=is_win(colours) and guess not in position.answers,
        fixed=guess == position.forced,
        replaced=position.replaced,
    )


def _blame(moves: list[Move]) -> int | None:
    """Charge the bad luck that ended a lost game to the guess that left it to luck, and give that guess's number."""
    turn = max((turn for turn, move in enumerate(moves) if move.forfeits), default=None)
    if turn is None:
        return None
    if (charge := sum(move.luck for move in moves[turn:])) > 0:
        moves[turn:] = [replace(move, luck=0.0) for move in moves[turn:]]
        move = moves[turn]
        loss = move.loss + charge
        low, high = (loss, loss) if move.exact else (move.loss_low, max(loss, move.loss_high))
        moves[turn] = replace(move, loss=loss, loss_low=low, loss_high=high)
    return turn + 1


def _opening_notices(game: Game, asked: Aim, kept: Aim) -> Iterator[str]:
    if (turn := len(kept.opening)) < len(asked.opening):
        word = game.capitals(asked.opening[turn])
        yield f"Guess {turn + 1} was not {word}, so from there on every guess is judged as a free choice."
    if kept.opener:
        yield f"The opening {game.capitals(kept.opener)} is taken as given: it has no loss, and par includes it."
        start = locate(game)
        if (free := Planner(start).stored) and free.total and free.guess not in (None, kept.opener):
            yield f"With no fixed opening, par is {free.total / start.mass:.3f}."


def _notices(start: Planner, moves: list[Move], blamed: int | None, exact: bool) -> list[str]:
    game = start.position.game
    notices = [
        f"Guess {turn}, {game.capitals(move.guess)}, gave up the win that {game.capitals(move.best)} guaranteed"
        + (", so what followed counts as its loss." if turn == blamed else ".")
        for turn, move in enumerate(moves, 1)
        if move.forfeits
    ]
    if any(not move.guaranteed for move in moves):
        notices.append("Where no win can be guaranteed, the loss is the chance of winning that a guess gave up.")
    unproven = not game.past.is_shipped if game.past and game.name else not (start.stored or moves[0].exact)
    if game.default_opener and unproven and not start.position.fixed:
        notices.append(f"No opener is proven best for this game, so par is that of {game.capitals(moves[0].best)}.")
    if not exact:
        notices.append("Not every search was exhaustive, so some figures are estimates, with brackets.")
    return notices
