"""One node of a tree, with its figures and its branches."""

from dataclasses import dataclass

from optimal.api.advising import explain
from optimal.base.errors import NoAnswerError
from optimal.base.files import quote
from optimal.base.limits import MAX_DEPTH
from optimal.coach.branches import Branch
from optimal.coach.position import locate
from optimal.coach.record import Record
from optimal.coach.search import tree_node
from optimal.game.nodes import TreeStatus, missed, tally, walk
from optimal.game.paste import Rows
from optimal.game.rules import Row
from optimal.tree.strategy import Tree


@dataclass(frozen=True)
class TreeNode(Record):
    """A node of a tree. `total`, `average` and `distribution` count whole games, from the first guess."""

    status: TreeStatus
    history: tuple[Row, ...]
    guess: str
    remaining: int
    total: int | float
    average: float
    distribution: tuple[int, ...]
    worst_words: tuple[str, ...]
    missed: tuple[str, ...]
    """The answers here that take more guesses than the depth limit."""
    branches: tuple[Branch, ...]
    spellings: dict[str, str]


def explore(tree: Tree, history: Rows = (), answer: str | None = None) -> TreeNode:
    """The node after `history`, or where `answer` is won."""
    # A tree plays on past the depth limit for the answers that it misses.
    played_on = Tree(tree.game.replace(max_depth=MAX_DEPTH), tree.root, "unproven") if tree.missed else tree
    game = played_on.game
    position = locate(game, history if answer is None else _path(tree, answer))
    node, played = tree_node(position, tree), len(position.history)
    if node is None:
        raise NoAnswerError("These rows leave the tree. Start again from its first guess.")
    figures = tally(node, position.answers, game.units)
    total = figures.total + played * position.mass
    deepest = [visit.node.guess for visit in walk(node, position.answers) if len(visit.history) + 1 == figures.worst]
    explanation = explain(game, position.history, node.guess, tree=played_on)
    return TreeNode(
        status=tree.status,
        history=position.history,
        guess=node.guess,
        remaining=len(position.answers),
        total=game.amount(total),
        average=total / position.mass,
        distribution=(0,) * played + figures.distribution,
        worst_words=tuple(sorted(deepest)),
        missed=tuple(missed(node, position.answers, tree.game.max_depth - played)),
        branches=explanation.branches,
        spellings=explanation.spellings | position.spellings(guess for guess, _ in position.history),
    )


def _path(tree: Tree, text: str) -> tuple[Row, ...]:
    answer = tree.game.require_word(text)
    for visit in tree.visits:
        if visit.node.guess == answer and visit.wins:
            return visit.history
    raise NoAnswerError(f"{quote(answer)} is not one of this tree's answers. Try another word.")
