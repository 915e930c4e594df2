"""The best guesses of a position, ranked by their exact totals, or where they can lose, by their chance to win."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from optimal.base.limits import MAX_DEPTH
from optimal.coach.greedy import Greedy
from optimal.coach.position import Position, entropy, locate
from optimal.coach.record import Record
from optimal.coach.search import Planner, stored_ranking
from optimal.game.aim import Aim, Objective
from optimal.game.feedback import split
from optimal.game.nodes import tally
from optimal.game.rules import violation
from optimal.game.ties import tie_key
from optimal.solver.run.budget import Budget

# The part of the budget for the ranking; the rest finds the worst cases.
RANKING_SHARE = 0.8
# Thousands of guesses may tie with the last one shown. This many of them are searched for a better worst case.
RIVALS = 20
BORROWED = "These figures are for the shipped past answers, without your own."


@dataclass(frozen=True)
class Alternative(Record):
    """A guess, then best play. `rank`, `total` and `expected` are None in an unranked list."""

    guess: str
    rank: int | None
    """Equal totals share a rank, and so do equal misses."""
    tied: bool
    total: int | float | None
    expected: float | None
    worst: int | None
    """The most guesses from here on. None if the time ran out before it was found."""
    bits: float
    average_group: float
    """The answers left, divided by the number of colourings."""
    largest_group: int
    can_win: bool
    misses: int | float | None
    """The number, or the weight, of the answers that are not won in time. The total plays on for them."""
    win_chance: float | None


@dataclass(frozen=True)
class Alternatives(Record):
    guesses: tuple[Alternative, ...]
    complete: bool
    """Whether it is proven that no guess left out is better than the last one here."""
    more_tied: int
    """How many guesses are known to tie with the last one, and were left out."""
    spellings: dict[str, str]
    notices: tuple[str, ...]


class Cost(NamedTuple):
    """What a guess misses and totals with best play, in units."""

    missed: int
    total: int

    @property
    def merit(self) -> tuple[int, int]:
        """Equal merits share a rank."""
        return self.missed, 0 if self.missed else self.total


def rank_guesses(asked: Planner, count: int, first: str | None, objective: Objective, budget: Budget) -> Alternatives:
    """The `count` best guesses. Among ties `first` leads, and the others go by their worst case, then as in a tree.

    Guesses that can lose are listed only if all can, or for the objective "wins". If no guess is solved in the time,
    the most informative are listed, unranked.
    """
    from optimal.coach.standings import table_game  # A lookup does not need the past answers that it loads.

    position = replace(asked.position, aim=Aim((), objective))
    if position.over:
        return Alternatives((), True, 0, {}, ())
    if not position.history and (lender := table_game(position.game)) is not position.game:
        found = rank_guesses(asked.at(locate(lender)), count, first, objective, budget)
        return replace(found, complete=False, notices=(*found.notices, BORROWED))
    planner = asked.at(position)
    costs, complete, notices = _rank(planner, count, first, budget.share(RANKING_SHARE))
    if not costs:
        return _unranked(planner, count, first, budget)
    if asked.position.fixed:
        notices = (*notices, "The ranking is free of the opening: each guess is followed by best play.")

    familiarity = tie_key(position.game, position.answers)

    def order(guess: str) -> tuple[tuple[int, int], bool, int]:
        return costs[guess].merit, guess != first, costs[guess].total

    listed = sorted(costs, key=lambda guess: (order(guess), familiarity(guess)))
    ladder = [costs[guess].merit for guess in listed]
    cut = ladder[:count][-1]
    rivals = [guess for guess in listed[count : count + RIVALS] if costs[guess].merit == cut and position.history]
    worst = {guess: _worst(planner, guess, costs[guess], budget) for guess in [*listed[:count], *rivals]}
    shown = sorted(worst, key=lambda guess: (order(guess), worst[guess] or MAX_DEPTH + 1))[:count]
    guesses = tuple(_describe(position, guess, costs[guess], ladder, worst[guess]) for guess in shown)
    return Alternatives(guesses, complete, ladder[count:].count(cut), position.spellings(shown), notices)


def _rank(
    planner: Planner, count: int, first: str | None, budget: Budget
) -> tuple[dict[str, Cost], bool, tuple[str, ...]]:
    position, objective = planner.position, planner.position.aim.objective
    if not position.history and (totals := stored_ranking(position.game)):
        notice = f"Only the best {len(totals)} openers are stored; `optimal rank` searches for more."
        return {word: Cost(0, total) for word, total in totals.items()}, True, (notice,) * (count > len(totals))
    if len(position.answers) <= min(2, position.turns_left):  # Any other word only puts the win off.
        return {word: Cost(0, 2 * position.mass - position.game.units[word]) for word in position.answers}, True, ()
    if planner.stored and planner.stored.missed:
        objective = "wins"
    if objective == "total":
        ranking = planner.analysis.top(count, budget)
        objective = "wins" if ranking.complete and not ranking.guesses else objective
    own = planner.stored
    if objective == "wins":
        if first and not own and first in planner.analysis.guesses:  # In case the ranking does not get to it.
            share = budget.share(0.4)
            plan = planner.after(first, share, "wins")
            own = plan if plan.status == "optimal" and (plan.missed or not share.expired) else None
        ranking = planner.analysis.top(count, budget, "wins")
    costs = {own.guess: Cost(own.missed, own.total)} if own and own.guess and own.total else {}
    costs |= {word: Cost(ranking.missed.get(word, 0), total) for word, total in ranking.guesses}
    notice = "The ranking ran out of time: these guesses are in their true order, but better guesses may be missing."
    return costs, ranking.complete, (notice,) * (not ranking.complete)


# An opener's worst case takes a whole solve, and the same few are asked for at the start of every game.
_opener_worst: dict[tuple[str, str], int] = {}


def _worst(planner: Planner, guess: str, cost: Cost, budget: Budget) -> int | None:
    position = planner.position
    key = (position.game.fingerprint, guess) if position.game.name and not position.history else None
    if key in _opener_worst:
        return _opener_worst[key]
    if budget.expired and not (planner.stored and planner.stored.guess == guess):
        return None
    plan = planner.after(guess, budget, "wins" if cost.missed else "total")
    if plan.status != "optimal" or plan.root is None or plan.total != cost.total:
        return None
    worst = tally(plan.root, position.answers, position.game.units).worst
    if key:
        _opener_worst[key] = worst
    return worst


def _unranked(planner: Planner, count: int, first: str | None, budget: Budget) -> Alternatives:
    position = planner.position
    if position.turns_left == 1:
        shown, listed = list(position.likeliest_first(position.answers)), "likeliest answers"
    else:
        shown = [guess for guess, _ in planner.player(Greedy("entropy", all_guesses=True)).ranked(count, budget)]
        listed = "most informative guesses" + " found" * budget.expired
    if first and position.game.is_guess(first) and not violation(first, position.history, position.game.mode):
        shown = [first, *(guess for guess in shown if guess != first)]
    guesses = tuple(_describe(position, guess, None, [], None) for guess in shown[:count])
    notice = f"No guess was solved in the time; these are {'the advice and ' * (first in shown)}the {listed}."
    return Alternatives(guesses, False, 0, position.spellings(shown[:count]), (notice,))


def _describe(
    position: Position, guess: str, cost: Cost | None, ladder: list[tuple[int, int]], worst: int | None
) -> Alternative:
    groups = split(guess, position.answers).values()
    return Alternative(
        guess=guess,
        rank=ladder.index(cost.merit) + 1 if cost else None,
        tied=cost is not None and ladder.count(cost.merit) > 1,
        total=position.game.amount(cost.total) if cost else None,
        expected=cost.total / position.mass if cost else None,
        worst=worst,
        bits=entropy(map(position.weigh, groups)),
        average_group=len(position.answers) / len(groups),
        largest_group=max(map(len, groups)),
        can_win=guess in position.answers,
        misses=position.game.amount(cost.missed) if cost else None,
        win_chance=(position.mass - cost.missed) / position.mass if cost else None,
    )
