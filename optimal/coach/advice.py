"""The next guess from any position: from a tree, by exact search, or by a greedy strategy."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal

from optimal.base.errors import InputError
from optimal.coach.alternatives import BORROWED, Alternatives
from optimal.coach.branches import Explanation
from optimal.coach.greedy import Greedy
from optimal.coach.opening import opening_notices
from optimal.coach.position import Position, entropy
from optimal.coach.record import Record
from optimal.coach.search import Planner, stored_tree, tree_node
from optimal.game.aim import Aim, Objective
from optimal.game.feedback import fitting
from optimal.game.game import Game
from optimal.game.nodes import Node, missed
from optimal.game.rules import Row
from optimal.game.titles import list_title
from optimal.solver.run.budget import Budget
from optimal.tree.strategy import Tree

AdviceStatus = Literal["optimal", "bounded", "infeasible", "unproven", "solved", "lost"]
Source = Literal["tree", "search", "greedy", "history"]

# The part of the budget that the exact search gets; the rest is kept in case no win can be guaranteed.
SEARCH_SHARE = 0.9
# The same, when the most wins are what was asked for.
WINS_SEARCH_SHARE = 0.4
OTHER_OPENERS = "No other opener was searched, so a better one may exist. `optimal rank` finds the best."


@dataclass(frozen=True)
class Advice(Record):
    """What to play, and how sure that is. Figures are about `candidates`, and count from this guess on."""

    guess: str | None
    """None once the game is over."""
    status: AdviceStatus
    """optimal: the least total, or the most wins (for this opening only, unless `proven`). bounded: the best found in
    the time. infeasible: no win can be guaranteed. unproven: a greedy or imported strategy. solved, lost: game over."""
    proven: bool
    """Whether it is proven that no other guess is better."""
    verdict: str
    """The status in a few words, for people."""
    source: Source
    turn: int
    """The number of this guess, from 1. Once the game is over, the number of the last guess."""
    remaining: int
    bits: float
    """The information still missing."""
    candidates: tuple[str, ...]
    """The answers that fit, likeliest first."""
    likelihoods: tuple[float, ...]
    """The chance of each candidate."""
    also_fit: tuple[str, ...]
    """Valid guesses that fit but are not among the candidates. While there are any, nothing is certain."""
    widened: bool
    """Whether no listed answer fits, so that the candidates come from a wider list."""
    spellings: dict[str, str]
    """The accented spelling of each word here that has one."""
    notices: tuple[str, ...]
    word_list: str
    """The game's list, in plain words."""
    total: int | float | None = None
    """The guesses summed over the candidates, weighted as they are. None when there is no full strategy."""
    lower_bound: int | float | None = None
    expected: float | None = None
    worst: int | None = None
    finish: tuple[float, ...] = ()
    """The chance of winning with this guess, with the one after it, and so on."""
    win_chance: float | None = None
    """The chance of winning within the depth limit, where it is known."""
    past_through: str | None = None
    """In the daily game, the day of the latest answer that is known."""
    past_summary: str | None = None
    opener: str | None = None
    """The fixed opening that was asked for."""
    objective: Objective = "total"
    fixed: bool = False
    """Whether `guess` is the opening's word for this turn."""
    replaced: str | None = None
    """The opening's word for this turn, if the clues forbid it."""
    misses: int | float | None = None
    """The number, or the weight, of the candidates that this play does not win in time, where it is known."""
    missed: tuple[str, ...] = ()
    alternatives: Alternatives | None = None
    explanation: Explanation | None = None
    """The ranking and the branches, if they were asked for. Otherwise the JSON does not have their keys."""

    def to_dict(self) -> dict[str, Any]:
        unasked = {key for key in ("alternatives", "explanation") if getattr(self, key) is None}
        return {key: value for key, value in super().to_dict().items() if key not in unasked}


def aim_with_tree(game: Game, aim: Aim, tree: Tree | None) -> Aim:
    """A tree that is followed brings its own opening and objective. It must be for this game and this opening."""
    if tree is None:
        return aim
    if not tree.game.plays_like(game):
        raise InputError("The tree was made for other lists or rules. Use the tree's own game.")
    if aim.opener not in (None, tree.start):
        raise InputError(f"The tree opens with {game.capitals(tree.start)}. Leave out the opener, or the tree.")
    return Aim(tree.opening or aim.opening, "wins" if tree.objective == "wins" else aim.objective)


def advise_at(planner: Planner, budget: Budget, tree: Tree | None = None, strategy: Greedy | None = None) -> Advice:
    position = planner.position
    if strategy is not None and not position.over:
        return _play_greedy(planner, strategy, budget)
    if found := look_up_at(position, tree):
        return found
    advice = _search(planner, budget)
    return advice if tree is None else _noting(advice, "This position is not in the tree.")


def look_up_at(position: Position, tree: Tree | None) -> Advice | None:
    """Advice from `tree`, or else a stored tree, or for a finished game. None if it takes a search."""
    if position.won:
        return replace(_advice(position, None, "solved", "solved", "history"), total=0, win_chance=1.0)
    if position.over:
        return replace(_advice(position, None, "lost", "out of guesses", "history"), win_chance=0.0)
    tree = tree or stored_tree(position)
    return _from_tree(position, tree) if tree else None


@lru_cache(maxsize=256)
def _from_tree(position: Position, tree: Tree) -> Advice | None:
    if (node := tree_node(position, tree)) is None:
        return None
    if tree.status != "optimal":
        return _follow(position, node, tree.status, "from the tree, not proven", "tree")
    # Every part of an optimal tree is optimal for its own position, but its opening may have been given to the search.
    proven = tree.all_openers or bool(position.history and not position.fixed)
    if tree.objective == "wins" and (
        position.aim.objective == "wins" or missed(node, position.answers, position.turns_left)
    ):
        return _most_wins(position, node, "tree", exact=True, proven=proven)
    return _optimal(position, node, "tree", proven=proven)


def _optimal(position: Position, node: Node, source: Source, *, proven: bool) -> Advice:
    scope = "" if proven else " for this opening" if position.fixed else " for this opener"
    advice = _follow(position, node, "optimal", f"optimal{scope}", source)
    if proven:
        return replace(advice, proven=True, lower_bound=advice.total)
    # On the daily game this would come every day, about the opener that was the best on the shipped history.
    usual = position.game.past and node.guess == position.game.default_opener
    return advice if position.fixed or usual else _noting(advice, OTHER_OPENERS)


def _most_wins(position: Position, node: Node, source: Source, *, exact: bool, proven: bool) -> Advice:
    """`exact`: no play that was allowed wins more. `proven`: nor does any other guess."""
    verdict = "wins most often" + " for this opening" * (not proven) if exact else "the most wins found so far"
    advice = replace(_follow(position, node, "optimal" if exact else "bounded", verdict, source), proven=proven)
    if position.aim.objective == "total":  # The least total was asked for, and there is none.
        advice = replace(advice, status="infeasible", total=None, expected=None, worst=None, finish=())
    elif not (exact and advice.missed):
        return advice
    turns = "the last guess" if position.turns_left == 1 else f"the {position.turns_left} guesses left"
    return _noting(advice, f"A win cannot be guaranteed in {turns}{' with this opening' * (exact and not proven)}.")


def overruled(planner: Planner, advice: Advice, ranked: Alternatives, budget: Budget) -> Advice:
    """Unproven advice gives way to the head of the ranking, if that is better or proves the advice right."""
    position, head, proven = planner.position, ranked.guesses[0], ranked.complete
    if advice.proven or position.fixed or head.total is None or head.misses is None or BORROWED in ranked.notices:
        return advice
    better = advice.misses is None or (head.misses, head.total) < (advice.misses, advice.total or 0)
    if not (better or proven):
        return advice
    plan = planner.after(head.guess, budget, "wins" if head.misses else "total")
    if plan.root is None or plan.status != "optimal":
        return advice
    if head.misses:
        return _most_wins(position, plan.root, "search", exact=proven, proven=proven)
    if proven:
        return _optimal(position, plan.root, "search", proven=True)
    return _follow(position, plan.root, "bounded", "best so far, not proven", "search")


def _search(planner: Planner, budget: Budget) -> Advice:
    """Where a win can be guaranteed, both objectives want the least total."""
    position, objective = planner.position, planner.position.aim.objective
    choice = planner.best(budget.share(SEARCH_SHARE if objective == "total" else WINS_SEARCH_SHARE))
    plan = choice.plan
    if plan.status == "infeasible" or (plan.root is None and objective == "wins"):
        plan = planner.most_wins(budget)
        assert plan.root is not None
        exact = plan.status == "optimal"
        return _most_wins(position, plan.root, "search", exact=exact, proven=exact and not position.fixed)
    if plan.root is None:
        guess = planner.hunch(budget)
        advice = _advice(position, guess, "bounded", "best so far, with no win guaranteed yet", "search")
    elif plan.status == "bounded":
        advice = _follow(position, plan.root, "bounded", "best so far, not proven", "search")
    else:
        return _optimal(position, plan.root, "search", proven=choice.proven)
    bound = None if choice.opener or plan.lower_bound is None else position.game.amount(plan.lower_bound)
    best = "the figures are for the best play" if advice.fixed else "this is the best guess"
    notice = f"The search ran out of time, so {best} so far. A longer time limit may beat it."
    return _noting(replace(advice, lower_bound=bound), notice)


def _play_greedy(planner: Planner, strategy: Greedy, budget: Budget) -> Advice:
    position, player = planner.position, planner.player(strategy)
    guess, verdict = position.forced or player.ranked(1, budget)[0][0], f"greedy ({strategy.name}), not proven"
    cut_short, node = budget.expired, player.play(guess, budget)
    if node is None:
        advice = _advice(position, guess, "unproven", verdict, "greedy")
    else:
        advice = _follow(position, node, "unproven", verdict, "greedy")
    if position.aim.objective == "wins":
        advice = _noting(advice, "A greedy strategy has its own measure, so it does not play for the most wins.")
    late = "The time ran out, so the strategy may prefer a guess that was not scored. Raise the time limit."
    return _noting(advice, late) if cut_short else advice


def _noting(advice: Advice, notice: str) -> Advice:
    return replace(advice, notices=(*advice.notices, notice))


def _follow(position: Position, node: Node, status: AdviceStatus, verdict: str, source: Source) -> Advice:
    """The advice to follow this tree, with the figures that come from playing every candidate down it."""
    wins = _wins_by_turn(position, node)
    total = sum(turn * units for turn, units in enumerate(wins, 1))
    late, advice = sum(wins[position.turns_left :]), _advice(position, node.guess, status, verdict, source)
    return replace(
        advice,
        total=position.game.amount(total),
        expected=total / position.mass,
        worst=len(wins),
        finish=tuple(units / position.mass for units in wins),
        win_chance=(position.mass - late) / position.mass,
        misses=position.game.amount(late),
        missed=tuple(missed(node, position.answers, position.turns_left)) if late else (),
    )


def _wins_by_turn(position: Position, root: Node) -> list[int]:
    """The units won on each turn. This is `tally` without its scoring, which would be most of a lookup."""
    paths: dict[str, list[tuple[Row, ...]]] = {answer: [] for answer in position.answers}
    stack: list[tuple[Node, tuple[Row, ...]]] = [(root, ())]
    while stack:
        node, path = stack.pop()
        if node.guess in paths:
            paths[node.guess].append(path)
        stack += [(child, (*path, (node.guess, colours))) for colours, child in node.children.items()]
    wins: Counter[int] = Counter()
    for answer, places in paths.items():
        # A tree finds every answer, so a word that it guesses in only one place wins there.
        won = places if len(places) == 1 else [path for path in places if fitting([answer], path)]
        wins[min(map(len, won))] += position.game.units[answer]
    return [wins[turn] for turn in range(max(wins) + 1)]


def _advice(position: Position, guess: str | None, status: AdviceStatus, verdict: str, source: Source) -> Advice:
    candidates, past = position.likeliest_first(position.answers), position.lists.past
    masses = [position.game.units[word] for word in candidates]
    return Advice(
        guess=guess,
        status=status,
        proven=False,
        verdict="fixed opening" if guess and guess == position.forced else verdict,
        source=source,
        turn=len(position.history) + (not position.over),
        remaining=len(candidates),
        bits=entropy(masses),
        candidates=candidates,
        likelihoods=tuple(mass / position.mass for mass in masses),
        also_fit=position.also_fit,
        widened=position.widened,
        spellings=position.spellings([*filter(None, [guess]), *candidates, *position.also_fit]),
        notices=(*position.notices, *opening_notices(position)),
        word_list=list_title(position.lists),
        past_through=str(past.through) if past and past.through else None,
        past_summary=past.summary if past else None,
        opener=position.aim.opener,
        objective=position.aim.objective,
        fixed=bool(guess) and guess == position.forced,
        replaced=position.replaced,
    )
