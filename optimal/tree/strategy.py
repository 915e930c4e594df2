"""A strategy: the guess to make after each history that following it can lead to."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from optimal.base.errors import NoAnswerError
from optimal.base.files import StrPath, file_name, write_bytes
from optimal.base.reading import read_bytes
from optimal.game.feedback import is_win
from optimal.game.game import Game
from optimal.game.nodes import BareTree, Node, spell
from optimal.game.paste import parse_history

if TYPE_CHECKING:
    import pyarrow as pa


class Tree(BareTree):
    """A strategy for every answer of a game.

    `status` is "optimal" (no tree with this opener has a lower total), "bounded" (the best that a search
    had found when it was stopped) or "unproven" (greedy, imported, or searched for depth alone).
    `all_openers` says that no tree with another opener has a lower total either.

    With an `opening` of several fixed words, "optimal" is among the trees that keep to it. With the `objective`
    "wins" it says that no tree misses less, and the tree plays on past the depth limit for the words `missed`.
    """

    @classmethod
    def of(cls, bare: BareTree) -> Tree:
        """The tree that a reader has made, with these methods."""
        tree = cls.__new__(cls)
        vars(tree).update(vars(bare))
        return tree

    def find(self, history: Iterable[str | tuple[str, str]] = ()) -> Node | None:
        """The node after this history, or None if the history leaves the tree."""
        node = self.root
        for guess, colours in parse_history(history, self.game):
            if guess != node.guess or colours not in node.children:
                return None
            node = node.children[colours]
        return node

    def next(self, history: Iterable[str | tuple[str, str]] = ()) -> str:
        """The guess to make after this history. Raises NoAnswerError if the tree has none."""
        node = self.root
        rows = parse_history(history, self.game)
        for turn, (guess, colours) in enumerate(rows, 1):
            if guess != node.guess:
                raise NoAnswerError(
                    f"Guess {turn} is {guess}, where the tree plays {node.guess}. "
                    "`optimal next` searches from any position."
                )
            if is_win(colours):
                raise NoAnswerError(f"The game is over: {guess} won it.")
            if colours not in node.children:
                raise NoAnswerError(f"No answer of this tree fits {spell(rows[:turn])}. Check the colours.")
            node = node.children[colours]
        return node.guess

    def save(self, path: StrPath) -> None:
        """Write the tree as Parquet. The file is replaced whole or not at all."""
        from optimal.formats.trees.parquet_writer import tree_bytes

        write_bytes(path, tree_bytes(self))

    def to_arrow(self) -> pa.Table:
        """The rows of the tree's file: one for each guess."""
        from optimal.formats.trees.parquet_writer import arrow_table, columns_of

        return arrow_table(columns_of(self))

    def export(self, format: str, *, levels: int | None = None) -> str:
        """The tree as text, in any format of `optimal export`. A cheat sheet holds the first `levels` guesses."""
        from optimal.formats.trees.exports import export

        return export(self, format, levels)

    def _repr_html_(self) -> str:
        from optimal.tree.notebook import tree_html

        return tree_html(self)


def read_tree(path: StrPath, likely: Game | None = None) -> Tree:
    """A Parquet tree that is as it was written. Naming its `likely` game saves building that again."""
    data = read_bytes(path)  # A missing file is reported before PyArrow is imported.
    from optimal.formats.trees.parquet import read_stored

    return Tree.of(read_stored(data, file_name(path), likely).trusted())
