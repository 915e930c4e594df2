"""`load`, and the other ways in which a tree is found and matched with the game that its user has in mind."""

from __future__ import annotations

import os
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from optimal.base.artifacts import artifact_path
from optimal.base.errors import InputError, notice
from optimal.base.files import StrPath, file_name
from optimal.base.limits import MAX_DEPTH
from optimal.formats.trees.listing import Listing
from optimal.game.aim import opening_words
from optimal.game.bundled import DAILY, NAMES
from optimal.game.daily import record
from optimal.game.daily.past import Past
from optimal.game.game import Game
from optimal.game.rules import Mode
from optimal.tree.shipped import shipped_tree
from optimal.tree.strategy import Tree, read_tree

if TYPE_CHECKING:
    from optimal.formats.trees.parquet import Stored

Source: TypeAlias = "Tree | Stored | Listing"
"""A tree as it was found: shipped or in memory, in Parquet, or as text."""


class Stated(NamedTuple):
    """What a user has said of a file's game. The file supplies whatever is None."""

    lists: Game | None = None
    mode: Mode | None = None
    max_depth: int | None = None
    answers_only: bool = False
    usual_mode: Mode = "normal"
    """Chooses among a list's shipped trees where no mode is stated."""

    def over(self, own: Game, opener: str | None) -> Game:
        """A file's `own` game, with what was stated in place of what it says."""
        game = self.lists or own
        if self.answers_only:
            game = game.answers_only([word for word in opening_words(opener) if game.is_guess(game.normalise(word))])
        max_depth = own.max_depth if self.max_depth is None else self.max_depth
        return game.replace(mode=self.mode or own.mode, max_depth=max_depth)


def load(path: StrPath, *, mode: Mode | None = None, max_depth: int | None = None) -> Tree:
    """Read a Parquet tree, or the shipped tree of a bundled list such as "original", unless a file has that name.

    `mode` and `max_depth` choose among the shipped trees, and a file must agree with them. Raises InputError if the
    file is cut, edited, foreign or from a newer release.
    """
    stated = Stated(mode=mode, max_depth=max_depth)
    return _shipped(path, stated) or _agreeing(read_tree(path), file_name(path), stated)


def find_tree(path: StrPath, stated: Stated) -> Source:
    """A shipped tree by its list's name, or else the content of a file in any format, with no claim checked.

    If none is shipped for the stated depth limit, it is the one for the usual limit.
    """
    from optimal.formats.trees.reader import read_source

    with suppress(InputError):
        if tree := _shipped(path, stated):
            return tree
    symbols = stated.lists.symbols if stated.lists else ""
    return _shipped(path, stated._replace(max_depth=None)) or read_source(path, symbols)


def open_tree(path: StrPath, stated: Stated) -> Tree:
    """A tree to follow. A Parquet tree brings its own game, which nothing stated may contradict."""
    return _opened(find_tree(path, stated), stated)


def open_player(path: StrPath, stated: Stated) -> tuple[Game, Tree]:
    """A tree to judge, and the game to judge it in, whose depth limit it may overrun."""
    source = find_tree(path, stated)
    is_text = isinstance(source, Listing)
    tree = _opened(source, stated._replace(max_depth=MAX_DEPTH if is_text else None))
    return stated.over(tree.game.replace(max_depth=6) if is_text else tree.game, tree.start), tree


def _opened(source: Source, stated: Stated) -> Tree:
    from optimal.formats.trees.matching import suggested_game
    from optimal.formats.trees.reader import tree_from

    if isinstance(source, Tree):
        return _agreeing(source, "The shipped tree", stated)
    if not isinstance(source, Listing):
        return _agreeing(Tree.of(source.trusted()), source.name, stated)
    own = Game.named() if stated.lists else suggested_game(source)
    return Tree.of(tree_from(source, stated.over(own, source.plays[0].guesses[0])))


def _shipped(path: StrPath, stated: Stated) -> Tree | None:
    if not isinstance(path, str) or path not in NAMES or os.path.isfile(path):  # noqa: PTH113 (it never raises)
        return None
    lists = Game.named(path) if path != DAILY else Game.following(Past())
    game = Stated(mode=stated.mode or stated.usual_mode, max_depth=stated.max_depth).over(lists, None)
    if tree := shipped_tree(game):
        if game.past and record.recorded():
            notice(f"The shipped tree does not know your own past answers. {game.past.summary}")
        return tree
    if (shallow := artifact_path(f"depth/{path}-{game.mode}-d{game.max_depth}.parquet")).is_file():
        return read_tree(shallow)
    raise InputError(
        f"No tree is shipped for {path} in {game.mode} mode with depth limit {game.max_depth}. "
        "`optimal solve` makes one."
    )


def _agreeing(tree: Tree, name: str, stated: Stated) -> Tree:
    game, asked = tree.game, stated.over(tree.game, tree.start)
    clashes = [f"--mode {game.mode}"] * (asked.mode != game.mode)
    clashes += [f"--max-depth {game.max_depth}"] * (asked.max_depth != game.max_depth)
    asked = asked.replace(mode=game.mode, max_depth=game.max_depth)
    if not (asked.plays_like(game) or (stated.answers_only and asked.answers_only().plays_like(game))):
        clashes.append("other word lists")
    if clashes:
        raise InputError(
            f"{name} was made for {' and '.join(clashes)}. Leave the game options out: the tree holds its own."
        )
    return tree
