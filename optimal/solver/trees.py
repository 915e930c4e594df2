"""Turning costs into trees. The memo is warm by now, so each step is mostly a lookup."""

from __future__ import annotations

from typing import TYPE_CHECKING

from optimal.engine.questions import NO_TREE, TOTAL, Subproblem
from optimal.game.feedback import score
from optimal.tree.nodes import Node

if TYPE_CHECKING:
    from optimal.engine.engine import Engine
    from optimal.engine.searcher import Searcher


def canonical_tree(searcher: Searcher, position: Subproblem, cost: int | None = None) -> Node:
    """The one tree that this package calls the optimum of a position that has a tree.

    Of the cheapest trees it has the smallest worst case, at every node. Remaining ties go to the first guess
    in `Searcher.candidates`, so neither the threads nor the state of the memo can change it.
    """
    engine = searcher.engine
    if len(position.members) <= 2:
        return _in_turn(engine, position)
    if cost is None:
        cost = searcher.cost(position)
    position = next(
        (shallower for shallower in _shallower(engine, position, cost) if searcher.cost(shallower, cost + 1) == cost),
        position,
    )
    guess = _first_to_reach(searcher, position, cost, searcher.candidates(position, cost + 1)[0])
    assert guess is not None
    children = {colours: canonical_tree(searcher, group) for colours, group in engine.groups(position, guess).items()}
    return Node(engine.guesses[guess], children)


def canonical_opener(searcher: Searcher, position: Subproblem, cost: int, tied: list[int]) -> int:
    """The root of the canonical tree, when a sweep has found that just the `tied` guesses reach `cost`."""
    wanted = set(tied)
    guesses = [guess for guess in searcher.candidates(position, cost + 1)[0] if guess in wanted]
    for shallower in _shallower(searcher.engine, position, cost):
        if (guess := _first_to_reach(searcher, shallower, cost, guesses)) is not None:
            return guess
    return guesses[0]


def _shallower(engine: Engine, position: Subproblem, cost: int) -> list[Subproblem]:
    """The position with fewer turns, fewest first, as far as a tree of this cost could fit in them."""
    return [position._replace(depth=depth) for depth in range(-(-cost // engine.weight(position)), position.depth)]


def _first_to_reach(searcher: Searcher, position: Subproblem, cost: int, guesses: list[int]) -> int | None:
    return next((guess for guess in guesses if searcher.guess_cost(position, guess, cost + 1) == cost), None)


def any_tree(searcher: Searcher, position: Subproblem, goal: int = TOTAL) -> Node | None:
    """The first tree that the search comes to, under whatever limits the searcher has, or None."""
    engine = searcher.engine
    if len(position.members) <= min(2, position.depth):
        return _in_turn(engine, position)
    if searcher.cost(position, NO_TREE if goal == TOTAL else 1, goal) == NO_TREE:
        return None
    guess = searcher.best
    root = Node(engine.guesses[guess])
    for colours, group in engine.groups(position, guess).items():
        # A search that is not exhaustive may fail where it once succeeded, if the memo has lost the way.
        child = any_tree(searcher, group, goal)
        if child is None:
            return None
        root.children[colours] = child
    return root


def _in_turn(engine: Engine, position: Subproblem) -> Node:
    first, *others = (engine.answers[answer] for answer in position.members)
    return Node(first, {score(first, other): Node(other) for other in others})
