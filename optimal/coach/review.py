"""Review a game: what each guess cost, and what its colours gave or took.

Call V the guesses expected from a position under best play, and Q those expected if the played guess comes
first. A move's loss is Q - V, and its luck is 1 + V(next position) - Q. Summed over the moves, all else
cancels and leaves the score less par, where par is V at the start. That holds whatever V is, so it still
holds where V is only an estimate, or is taken over a wider list of answers.

Where no win can be guaranteed, V or Q is that of a game which goes on past the depth limit.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction

from optimal.coach.greedy import Greedy
from optimal.coach.position import Position, Rows, locate
from optimal.coach.record import Record
from optimal.coach.search import Planner, stored_ranking
from optimal.game.errors import InputError
from optimal.game.game import Game
from optimal.game.limits import MAX_DEPTH
from optimal.solver.budget import Budget
from optimal.solver.plan import Plan
from optimal.tree.nodes import tally

REVIEW_SECONDS = 10.0
"""The time limit for a whole game when the caller gives no budget."""


@dataclass(frozen=True)
class Move(Record):
    """One guess. `loss` and `luck` are guesses added to the score, so negative luck is good luck."""

    guess: str
    colours: str
    remaining: int
    """The answers left before the guess."""
    remaining_after: int
    best: str
    """The guess itself, if nothing beats it."""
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
    widened: bool


@dataclass(frozen=True)
class Review(Record):
    """`loss + luck == score - par`."""

    moves: tuple[Move, ...]
    outcome: str
    """won, lost or unfinished."""
    answer: str | None
    score: float
    """The guesses made, and in a game that was not won, those still expected."""
    par: float
    loss: float
    luck: float
    exact: bool
    mode: str
    spellings: dict[str, str]
    notices: tuple[str, ...]


@dataclass(frozen=True)
class _Value:
    """A total in units that `guess` reaches, and a bound that nothing beats."""

    guess: str
    total: int
    bound: int
    overtime: bool = False
    """Whether it is proven that no win can be guaranteed, so that the depth limit was lifted."""
    reached: bool = True
    """If not, `total` is from greedy play past the limit, and bounds nothing."""

    @property
    def exact(self) -> bool:
        return self.reached and self.total == self.bound


def review(
    game: Game,
    history: Rows,
    *,
    budget: Budget | None = None,
    threads: int | None = None,
    memory: int | None = None,
) -> Review:
    """Review a finished or unfinished game. Without a budget, it stops searching after REVIEW_SECONDS."""
    end = locate(game, history)
    rows = end.history
    if not rows:
        raise InputError("There are no guesses to review. Give the words that were played, in order.")
    # If the last guess is the shipped tree's then so were all the others, and nothing needs the solver.
    budget = Planner(locate(game, rows[:-1])).ready(budget or Budget(REVIEW_SECONDS), rows[-1][0])
    if end.won:
        ahead, exact = Fraction(0), True
    else:
        value = _value(Planner(end, threads, memory), None, budget.share(0.3))
        ahead, exact = Fraction(value.total, end.mass), value.exact
    score = len(rows) + ahead

    # Last move first: late moves are cheap, so they are exact before a poor opener can use up the time.
    moves: list[Move] = []
    loss, after = Fraction(0), end
    for turn in reversed(range(len(rows))):
        position = locate(game, rows[:turn])
        planner = Planner(position, threads, memory)
        best, played = _judge(planner, rows[turn][0], budget.share(0.5) if turn else budget)
        before = Fraction(best.total, position.mass)
        lost = Fraction(max(0, played.total - best.total), position.mass)
        moves.insert(0, _move(position, after, best, played, lost, luck=1 + ahead - before - lost))
        loss, ahead, after = loss + lost, before, position

    exact = exact and all(move.exact for move in moves)
    answer = end.answers[0] if end.won else None
    return Review(
        moves=tuple(moves),
        outcome="won" if end.won else "lost" if end.over else "unfinished",
        answer=answer,
        score=float(score),
        par=float(ahead),
        loss=float(loss),
        luck=float(score - ahead - loss),
        exact=exact,
        mode=game.mode,
        spellings=end.spellings(word for move in moves for word in (move.guess, move.best)),
        notices=(*end.notices, *_notices(planner, moves, exact)),
    )


def _judge(planner: Planner, guess: str, budget: Budget) -> tuple[_Value, _Value]:
    """The values of best play and of the guess that was played."""
    best = _value(planner, None, budget.share(0.6))
    if guess == best.guess and best.exact:
        return best, best
    played = _value(planner, guess, budget)
    if played.overtime == best.overtime and played.reached and played.total <= best.total:
        if best.exact:
            return replace(best, guess=guess), played
        return replace(played, bound=min(best.bound, played.total)), played
    return best, played


def _value(planner: Planner, guess: str | None, budget: Budget) -> _Value:
    """The value of best play, or of this guess and then best play."""
    position = planner.position
    if guess and not position.history and (total := stored_ranking(position.game).get(guess)):
        return _Value(guess, total, total)
    plan = _plan(planner, guess, budget)
    overtime = plan.status == "infeasible"
    if overtime:
        plan = _plan(planner.with_depth(MAX_DEPTH), guess, budget)
    # One answer at most is won with the next guess, and every other takes two or more.
    floor = 2 * position.mass - max(position.game.units[word] for word in position.answers)
    bound = max(floor, plan.lower_bound or 0)
    if plan.guess is not None and plan.total is not None:
        return _Value(plan.guess, plan.total, plan.total if plan.status == "optimal" else bound, overtime)

    from optimal.coach.player import Player

    root = Player(position, Greedy("entropy")).play(guess or planner.hunch(budget))
    assert root is not None
    greedy = tally(root, position.answers, position.game.units)
    reached = greedy.worst <= (MAX_DEPTH - len(position.history) if overtime else position.turns_left)
    # The search's bound holds within its depth limit, so it counts only if some tree fits in that limit.
    return _Value(root.guess, greedy.total, bound if reached else floor, overtime, reached)


def _plan(planner: Planner, guess: str | None, budget: Budget) -> Plan:
    if planner.position.turns_left < 1:
        return Plan("infeasible", None, None, None)
    if guess is not None:
        return planner.after(guess, budget)
    choice = planner.best(budget)
    # The bound of one opener says nothing of the others.
    return replace(choice.plan, status="bounded", lower_bound=None) if choice.fixed else choice.plan


def _move(position: Position, after: Position, best: _Value, played: _Value, loss: Fraction, luck: Fraction) -> Move:
    guess, colours = after.history[-1]
    # No strategy within the limit takes more than the turns left for any answer.
    ceiling = played.total if played.reached else max(played.total, position.turns_left * position.mass)
    best_ceiling = best.total if best.reached else ceiling
    return Move(
        guess=guess,
        colours=colours,
        remaining=len(position.answers),
        remaining_after=len(after.answers),
        best=best.guess,
        best_total=position.game.amount(best.total),
        total=position.game.amount(played.total),
        loss=float(loss),
        luck=float(luck),
        exact=best.exact and played.exact,
        loss_low=min(float(loss), max(0, played.bound - best_ceiling) / position.mass),
        loss_high=max(0, ceiling - best.bound) / position.mass,
        forfeits=played.overtime and not best.overtime and best.reached,
        guaranteed=not best.overtime,
        widened=position.widened,
    )


def _notices(start: Planner, moves: list[Move], exact: bool) -> list[str]:
    notices = [f"Guess {turn} gave up a guaranteed win." for turn, move in enumerate(moves, 1) if move.forfeits]
    if any(move.forfeits or not move.guaranteed for move in moves):
        notices.append("Where no win can be guaranteed, guesses are counted as if play went on past the limit.")
    game = start.position.game
    if game.default_opener and not start.stored and not moves[0].exact:
        notices.append(f"No opener is proven best for this game, so par is that of {game.capitals(moves[0].best)}.")
    if not exact:
        notices.append("Not every search was exhaustive, so some figures are estimates, with brackets.")
    return notices
