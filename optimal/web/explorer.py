"""The route behind the tree explorer."""

from dataclasses import dataclass

from fastapi import APIRouter
from fastapi.responses import JSONResponse

from optimal.api import Branch, Record, Tree, explain, locate, tree_node
from optimal.base.errors import NoAnswerError
from optimal.base.files import quote
from optimal.base.limits import MAX_DEPTH
from optimal.game.nodes import TreeStatus, missed, tally, walk
from optimal.game.rules import Row
from optimal.web.schemas import TreeQuery
from optimal.web.service import Shared

router = APIRouter(prefix="/api")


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


@router.post("/tree", response_model=TreeNode, summary="One node of a game's tree")
def tree_at(query: TreeQuery, service: Shared) -> JSONResponse:
    """The node after `history`, or where `answer` is won. /api/catalog lists the games that have a tree."""
    tree = service.library.tree(query.choice)
    game = tree.game.replace(max_depth=MAX_DEPTH) if tree.missed else tree.game  # It plays on for those.
    position = locate(game, query.history if query.answer is None else _path(tree, query.answer))
    node, played = tree_node(position, tree), len(position.history)
    if node is None:
        raise NoAnswerError("These rows leave the tree. Start again from its first guess.")
    figures = tally(node, position.answers, game.units)
    total = figures.total + played * position.mass
    deepest = [visit.node.guess for visit in walk(node, position.answers) if len(visit.history) + 1 == figures.worst]
    explanation = explain(game, position.history, node.guess, tree=tree)
    found = TreeNode(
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
    return JSONResponse(found.to_dict())


def _path(tree: Tree, text: str) -> tuple[Row, ...]:
    answer = tree.game.require_word(text)
    for visit in tree.visits:
        if visit.node.guess == answer and visit.wins:
            return visit.history
    raise NoAnswerError(f"{quote(answer)} is not one of this tree's answers. Try another word.")
