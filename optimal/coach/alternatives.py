"""The best guesses of a position, ranked by their exact totals."""

from __future__ import annotations

from dataclasses import dataclass

from optimal.coach.advice import Advice, advise_instead
from optimal.coach.greedy import Greedy
from optimal.coach.position import Position, Rows, entropy, locate, require_count
from optimal.coach.record import Record
from optimal.coach.search import ADVICE_SECONDS, Planner, stored_ranking
from optimal.game.feedback import split
from optimal.game.game import Game
from optimal.game.limits import MAX_DEPTH
from optimal.game.ties import tie_key
from optimal.solver.budget import Budget
from optimal.tree.nodes import tally

# The part of the budget for the ranking; the rest finds the worst cases.
RANKING_SHARE = 0.8
# Thousands of guesses may tie with the last one shown. This many of them are searched for a better worst case.
RIVALS = 20


@dataclass(frozen=True)
class Alternative(Record):
    """A guess, then best play. `rank`, `total` and `expected` are None in an unranked list."""

    guess: str
    rank: int | None
    """Equal totals share a rank."""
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


@dataclass(frozen=True)
class Alternatives(Record):
    guesses: tuple[Alternative, ...]
    complete: bool
    """Whether it is proven that no guess left out is better than the last one here."""
    more_tied: int
    """How many guesses that tie with the last one were left out."""
    spellings: dict[str, str]
    notices: tuple[str, ...]


def alternatives(
    game: Game,
    history: Rows = (),
    count: int = 10,
    *,
    first: str | None = None,
    budget: Budget | None = None,
    threads: int | None = None,
    memory: int | None = None,
) -> Alternatives:
    """The `count` best guesses. Among ties `first` leads, so pass the advised guess there.

    The other ties go by their worst case, and then as in a tree. If no guess is known to guarantee a win, the
    most informative guesses are listed, unranked.
    """
    require_count(count)
    position = locate(game, history)
    if position.over:
        return Alternatives((), True, 0, {}, ())
    budget = budget or Budget(ADVICE_SECONDS)
    planner = Planner(position, threads, memory)
    totals, complete, notices = _rank(planner, count, budget.share(RANKING_SHARE))
    if not totals:
        return _unranked(position, count, complete, budget)

    familiarity = tie_key(position.game, position.answers)
    listed = sorted(totals, key=lambda guess: (totals[guess], guess != first, familiarity(guess)))
    ladder = [totals[guess] for guess in listed]
    cut = ladder[:count][-1]
    rivals = [guess for guess in listed[count : count + RIVALS] if totals[guess] == cut and position.history]
    worst = {guess: _worst(planner, guess, budget) for guess in [*listed[:count], *rivals]}
    shown = sorted(worst, key=lambda guess: (totals[guess], guess != first, worst[guess] or MAX_DEPTH + 1))[:count]
    guesses = tuple(_describe(position, guess, totals[guess], ladder, worst[guess]) for guess in shown)
    more_tied = ladder[count:].count(cut)
    return Alternatives(guesses, complete, more_tied, position.spellings(shown), notices)


def overruled(
    position: Position,
    advice: Advice,
    ranked: Alternatives,
    budget: Budget,
    *,
    threads: int | None = None,
    memory: int | None = None,
) -> Advice:
    """Unproven advice gives way to the head of the ranking, if that is better or proves the advice right."""
    head = ranked.guesses[0]
    if advice.proven or head.total is None:
        return advice
    if advice.total is not None and head.total >= advice.total and not ranked.complete:
        return advice
    return advise_instead(Planner(position, threads, memory), head.guess, ranked.complete, budget) or advice


def _rank(planner: Planner, count: int, budget: Budget) -> tuple[dict[str, int], bool, tuple[str, ...]]:
    position = planner.position
    if not position.history and (stored := stored_ranking(position.game)):
        notice = f"Only the best {len(stored)} openers are stored; `optimal rank` searches for more."
        return stored, True, (notice,) * (count > len(stored))
    if len(position.answers) <= min(2, position.turns_left):  # Any other word only puts the win off.
        return {word: 2 * position.mass - position.game.units[word] for word in position.answers}, True, ()
    ranking = planner.analysis.top(count, budget)
    totals = dict(ranking.guesses)
    if planner.stored and planner.stored.guess and planner.stored.total is not None:
        totals[planner.stored.guess] = planner.stored.total
    notice = "The ranking ran out of time: its totals are exact, but better guesses may be missing."
    return totals, ranking.complete, (notice,) * (not ranking.complete)


# An opener's worst case takes a whole solve, and the same few are asked for at the start of every game.
_opener_worst: dict[tuple[str, str], int] = {}


def _worst(planner: Planner, guess: str, budget: Budget) -> int | None:
    position = planner.position
    key = (position.game.fingerprint, guess) if position.game.name and not position.history else None
    if key in _opener_worst:
        return _opener_worst[key]
    if budget.expired and not (planner.stored and planner.stored.guess == guess):
        return None
    plan = planner.after(guess, budget)
    if plan.status != "optimal" or plan.root is None:
        return None
    worst = tally(plan.root, position.answers, position.game.units).worst
    if key:
        _opener_worst[key] = worst
    return worst


def _unranked(position: Position, count: int, complete: bool, budget: Budget) -> Alternatives:
    from optimal.coach.player import Player

    strategy = Greedy("entropy", all_guesses=position.turns_left > 1)
    shown = [guess for guess, _ in Player(position, strategy).ranked(count, budget)]
    if position.turns_left == 1:
        shown, listed = list(position.likeliest_first(position.answers)[:count]), "likeliest answers"
    else:
        listed = "most informative guesses" + " found" * budget.expired
    reason = "No guess guarantees a win" if complete else "No guess was solved in the time"
    guesses = tuple(_describe(position, guess, None, [], None) for guess in shown)
    return Alternatives(guesses, False, 0, position.spellings(shown), (f"{reason}; these are the {listed}.",))


def _describe(position: Position, guess: str, total: int | None, ladder: list[int], worst: int | None) -> Alternative:
    groups = split(guess, position.answers).values()
    return Alternative(
        guess=guess,
        rank=None if total is None else ladder.index(total) + 1,
        tied=total is not None and ladder.count(total) > 1,
        total=None if total is None else position.game.amount(total),
        expected=None if total is None else total / position.mass,
        worst=worst,
        bits=entropy(map(position.weigh, groups)),
        average_group=len(position.answers) / len(groups),
        largest_group=max(map(len, groups)),
        can_win=guess in position.answers,
    )
