"""The moves of a game: what each guess cost, and what its colours gave or took.

Call V the guesses expected from a position under best play. A move's loss is what `values` makes it, per answer, and
its luck is 1 + V(next position) - V - loss. Summed over the moves, all else cancels and leaves the score less par,
where par is V at the start. That holds whatever V is, so it still holds where V is only an estimate, or is taken
over a wider list of answers.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from optimal.coach import grades
from optimal.coach.position import Position
from optimal.coach.record import Record
from optimal.coach.search import Planner
from optimal.coach.values import Verdict, judge, value
from optimal.game.feedback import is_win
from optimal.solver.run.budget import Budget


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
            odds = f" (wins {grades.percent(self.win_chance)}, not {grades.percent(self.best_win_chance)})"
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
