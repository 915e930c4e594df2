"""Turning what a searcher has found into nodes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from optimal.engine.objective import MISSES, NO_TREE, TOTAL
from optimal.engine.questions import Subproblem
from optimal.game.feedback import score
from optimal.game.nodes import Node

if TYPE_CHECKING:
    from optimal.engine.searcher import Searcher


def built_tree(searcher: Searcher) -> Node:
    """The tree that `build_tree` has just built."""
    engine, moves = searcher.engine, searcher.moves
    parents, guesses, answers = (column[: moves.nodes].tolist() for column in (moves.parent, moves.guess, moves.answer))
    nodes = [Node(engine.guesses[guess], {}) for guess in guesses]
    for node, parent, answer in zip(nodes[1:], parents[1:], answers[1:], strict=True):
        nodes[parent].children[score(nodes[parent].guess, engine.answers[answer])] = node
    return nodes[0]


def any_tree(searcher: Searcher, position: Subproblem, objective: int = TOTAL) -> Node | None:
    """The first tree that the search comes to, under whatever limits the searcher has, or None."""
    engine = searcher.engine
    if len(position.members) <= min(2, position.depth):
        first, *others = (engine.answers[answer] for answer in position.members)
        return Node(first, {score(first, other): Node(other) for other in others})
    if searcher.cost(position, NO_TREE if objective == TOTAL else 1, objective) == NO_TREE:
        return None
    guess = searcher.best
    root = Node(engine.guesses[guess])
    for colours, group in engine.groups(position, guess).items():
        # A search that is not exhaustive may fail where it once succeeded, if the memo has lost the way.
        child = any_tree(searcher, group, objective)
        if child is None:
            return None
        root.children[colours] = child
    return root


def played_on(searcher: Searcher, position: Subproblem, turns: int) -> Node:
    """The first tree that a search for the fewest misses comes to. It plays on for those, within `turns` if it can."""
    engine = searcher.engine
    guess, in_time = engine.guess_number[engine.answers[position.members[0]]], position.depth > 0
    loses = in_time and searcher.cost(position, NO_TREE, MISSES) > 0
    if in_time:
        guess = searcher.best
    if not loses and (tree := any_tree(searcher, position if in_time else position._replace(depth=max(0, turns)))):
        return tree
    groups = engine.groups(position, guess)
    return Node(engine.guesses[guess], {key: played_on(searcher, group, turns - 1) for key, group in groups.items()})
