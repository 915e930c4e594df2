"""Replay a tree from any source, in the game that its file and its user describe between them."""

from optimal.api.loading import Source, Stated, find_tree
from optimal.audit.replay import Replay, replay, replay_stored
from optimal.base.errors import NoAnswerError
from optimal.base.files import StrPath
from optimal.formats.trees.draft import Draft, assemble
from optimal.formats.trees.listing import Listing
from optimal.formats.trees.matching import bundled_game, depth_mismatch, mismatch
from optimal.formats.trees.reader import refusal, tree_from
from optimal.game.aim import Objective
from optimal.game.game import Game
from optimal.game.nodes import BareTree
from optimal.tree.strategy import Tree


def checked_tree(path: StrPath, stated: Stated) -> Tree:
    """A tree in any format. Whatever was stated of its game is checked first, as `verify` checks it."""
    source, game = find_tree(path, stated), None
    if stated != Stated():
        held = held_tree(source)
        objective = held.objective if held and stated.max_depth in (None, held.game.max_depth) else "total"
        result = replay_stated(source, stated, objective)
        if result.problems:
            hint = other_game(source, result, objective, named=stated.lists is not None)
            raise NoAnswerError(refusal(str(getattr(source, "name", path)), result.problems[0], hint))
        game = result.game
    if isinstance(source, Listing):
        return Tree.of(tree_from(source, game))
    return source if isinstance(source, Tree) else Tree.of(source.trusted())


def held_tree(source: Source) -> BareTree | None:
    """The tree with the game and the objective that it claims. A text tree claims none."""
    return None if isinstance(source, Listing) else source if isinstance(source, Tree) else source.tree


def replay_stated(source: Source, stated: Stated, objective: Objective, own: Game | None = None) -> Replay:
    """A text tree's `own` game may be given."""
    overtime = objective == "wins"
    if isinstance(source, Listing):
        own = own or bundled_game(source.answers, source.possible_answers) or Game.named()
        game = stated.over(own, source.plays[0].guesses[0])
        return replay(assemble(source, game), game, overtime=overtime)
    if isinstance(source, Tree):
        return replay(Draft(source.root), stated.over(source.game, source.start), overtime=overtime)
    return replay_stored(source, stated.over(source.tree.game, source.tree.start), overtime=overtime)


def other_game(source: Source, result: Replay, objective: Objective, *, named: bool) -> str | None:
    if not result.problems:
        return None
    if isinstance(source, Listing):
        return mismatch(source, result.game, named=named)
    if result.problems[0].startswith("the tree is for another game"):
        return "This tree is for other lists, which its file holds: leave out the options that name lists."
    if objective == "wins":
        return None
    if (held := held_tree(source)) and held.objective == "wins" and result.missed:
        return "This tree plays for the most wins, not to win every game: pass --objective wins, or --misses N."
    return depth_mismatch(len(result.distribution), result.game)
