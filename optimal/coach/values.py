"""What a position is worth, and what a guess loses there. Totals and losses are in units, summed over the answers.

A guess loses what it adds to the least total. Where no win can be guaranteed, the best guess is the one that wins
most often, as in the advice, and a guess loses the wins that it gives up: a lost game counts as one guess more. A
guess that gives up a guaranteed win loses the greater of the two. Totals that the depth limit rules out are those
of a game which goes on past it.
"""

from dataclasses import dataclass, replace
from functools import lru_cache

from optimal.base.limits import MAX_DEPTH
from optimal.coach.greedy import Greedy
from optimal.coach.position import Position
from optimal.coach.search import Planner
from optimal.formats.opener_tables import shipped_totals
from optimal.game.game import Game
from optimal.game.nodes import Node, tally
from optimal.solver.plan import INFEASIBLE, Plan
from optimal.solver.run.budget import Budget


@dataclass(frozen=True)
class Value:
    """A total that `guess` reaches, and a bound that nothing beats."""

    guess: str
    total: int
    bound: int
    root: Node | None = None
    overtime: bool = False
    """Whether it is proven that no win can be guaranteed, so that the depth limit was lifted."""
    reached: bool = True
    """If not, `total` is from greedy play past the limit, and bounds nothing."""

    @property
    def exact(self) -> bool:
        return self.reached and self.total == self.bound

    @property
    def safe(self) -> bool:
        """Whether a guaranteed win is known."""
        return self.reached and not self.overtime


@dataclass(frozen=True)
class Verdict:
    """A guess beside the best one. Unless `exact`, the loss is an estimate between `low` and `high`."""

    best: Value
    played: Value
    loss: int
    low: int
    high: int
    exact: bool
    best_wins: int | None
    wins: int | None
    """What best play wins within the limit, from the best guess and from this one. None if it is not known."""

    @property
    def forfeits(self) -> bool:
        return self.played.overtime and self.best.safe


def least_conceivable(position: Position) -> int:
    """One answer at most is won with the next guess, and every other takes two or more."""
    return 2 * position.mass - max(position.game.units[word] for word in position.answers)


def judge(planner: Planner, guess: str, budget: Budget) -> Verdict:
    position = planner.position
    if guess == position.forced:  # There was no choice to get wrong.
        fixed = value(planner, guess, budget)
        sure = position.mass if fixed.safe else None
        return Verdict(fixed, fixed, 0, 0, 0, fixed.exact, sure, sure)
    best = value(planner, None, budget.share(0.6))
    played = best if guess == best.guess and best.exact else value(planner, guess, budget.share(0.8))
    listed = position.game.is_guess(guess)
    if listed and played.safe and (played.total < best.total or not best.safe):
        best = replace(played, bound=min(best.bound, played.total))
    best_wins, wins = (position.mass if side.safe else None for side in (best, played))
    loss, exact = played.total - best.total, best.exact and played.exact
    if played.overtime:
        kept = planner.after(guess, budget, "wins")
        wins, exact = position.mass - kept.missed, exact and kept.status == "optimal"
        if best.overtime:
            most = planner.most_wins(budget)
            best_wins, loss = position.mass - most.missed, kept.missed - most.missed
            exact &= most.status == "optimal"
        elif best.safe:
            loss = max(loss, position.mass - wins)
    if exact:  # Only a word from outside the list can beat the best on it, and so have a loss below 0.
        return Verdict(best, played, loss, loss, loss, True, best_wins, wins)
    # No strategy within the limit takes more than the turns left for any answer, and the wins are at most all.
    ceiling = played.total if played.reached else max(played.total, position.turns_left * position.mass)
    high = max(0, ceiling - best.bound, 0 if played.safe else position.mass)
    low = max(0, played.bound - best.total) if best.safe else 0
    return Verdict(best, played, max(0, loss), min(max(0, loss), low), high, False, best_wins, wins)


@lru_cache(maxsize=4096)
def stored_total(game: Game, opener: str) -> int | None:
    """The opener's exact total, if it has a tree and that is shipped for exactly this game."""
    return shipped_totals(game).get(opener)


def value(planner: Planner, guess: str | None, budget: Budget) -> Value:
    """The value of the advised guess, or of this guess, and then best play."""
    position = planner.position
    guess = guess or position.forced
    is_opener = guess and not position.history and not position.fixed_after(guess)
    if guess and is_opener and (total := stored_total(position.game, guess)):
        return Value(guess, total, total)
    plan = _plan(planner, guess, budget)
    overtime = plan.status == "infeasible"
    if overtime:
        if guess is None and position.turns_left > 0:
            guess = planner.most_wins(budget.share(0.7)).guess
        plan = _plan(planner.with_depth(MAX_DEPTH), guess, budget)
    if plan.root is not None and plan.total is not None and plan.status == "optimal":
        return Value(plan.root.guess, plan.total, plan.total, plan.root, overtime)
    floor = least_conceivable(position)
    bound = max(floor, plan.lower_bound or 0)
    if plan.root is not None and plan.total is not None:
        return Value(plan.root.guess, plan.total, bound, plan.root, overtime)
    root = planner.player(Greedy("entropy")).play(guess or planner.hunch(budget))
    assert root is not None
    greedy = tally(root, position.answers, position.game.units)
    reached = greedy.worst <= (MAX_DEPTH - len(position.history) if overtime else position.turns_left)
    # The search's bound holds within its depth limit, so it counts only if some tree fits in that limit.
    return Value(root.guess, greedy.total, bound if reached else floor, root, overtime, reached)


def _plan(planner: Planner, guess: str | None, budget: Budget) -> Plan:
    if planner.position.turns_left < 1:
        return INFEASIBLE
    if guess is not None:
        return planner.after(guess, budget)
    choice = planner.best(budget)
    # The bound of one opener says nothing of the others. A daily game has only its usual opener to measure by.
    usual = choice.opener and not planner.position.fixed and not planner.position.game.past
    return replace(choice.plan, status="bounded", lower_bound=None) if usual else choice.plan
