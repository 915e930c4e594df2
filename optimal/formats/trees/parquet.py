"""Read the tree file that `rows` writes.

Lookups start here, so nothing in this module may import pandas, pyarrow.dataset or pyarrow.compute.
"""

from __future__ import annotations

import json
from typing import NamedTuple, cast, get_args

import pyarrow as pa

from optimal.base.errors import InputError
from optimal.base.files import printable, quote
from optimal.base.limits import MAX_UNPACKED_BYTES
from optimal.base.parquet import PackedFile
from optimal.base.thrift import TooLargeError
from optimal.formats.trees.rows import COLUMNS, FORMAT_VERSION, TEXT_COLUMNS, Columns, aim_digest, describe, digest
from optimal.game.aim import OBJECTIVES
from optimal.game.game import Game
from optimal.game.words import fingerprint
from optimal.tree.nodes import MAX_TREE_DEPTH, Node, TreeStatus
from optimal.tree.strategy import Tree

MAX_ROWS = 2_000_000


class Stored(NamedTuple):
    """A tree file as found. `nodes[i]` is the node of row i; `intact` is whether the digest still fits."""

    name: str
    tree: Tree
    nodes: list[Node]
    columns: Columns
    intact: bool
    misses: int | float | None = None
    """What the file says that its tree misses, if it says."""

    def trusted(self) -> Tree:
        """The tree, if the file is as it was written."""
        if not self.intact:
            raise InputError(
                f"{self.name} was edited after it was written. "
                "`optimal verify` shows what is wrong with it; `optimal solve` writes it again."
            )
        return self.tree


def read_stored(data: bytes, name: str, likely: Game | None = None) -> Stored:
    """Read the bytes of a tree file, and check its structure but none of its claims.

    If the file describes the `likely` game, that one is used, which saves building it again.
    """
    if not data.startswith(b"PAR1"):
        raise InputError(f"{name} is not a Parquet file. `optimal solve -o FILE` writes a tree file.")
    try:
        packed = PackedFile(data)
        metadata = packed.file.metadata.metadata or {}
        _check_version(name, metadata.get(b"optimal.tree"))
        return _stored(name, metadata, _read_columns(packed), likely)
    except TooLargeError as error:
        raise InputError(f"{name} is too large: {error}. Use a smaller tree.") from None
    except _DamageError as error:
        cause = printable(str(error))
    except (pa.ArrowException, OSError, UnicodeError):
        cause = "it is cut short" if not data.endswith(b"PAR1") else "its bytes have changed"
    raise InputError(f"{name} is damaged: {cause}. Copy it again, or write it again with `optimal solve`.")


class _DamageError(Exception):
    """The file says that it is a tree, and is not. The text says why."""


def _check_version(name: str, version: bytes | None) -> None:
    if version is None:
        raise InputError(
            f"{name} is Parquet but not a tree file: its metadata describes no tree. "
            "Give the file as `optimal solve` wrote it."
        )
    if not version.isdigit() or len(version) > 9 or int(version) < 1:
        raise _DamageError("its format version is not a number from 1 up")
    if int(version) > FORMAT_VERSION:
        raise InputError(
            f"{name} has tree format {int(version)}, and this release reads up to {FORMAT_VERSION}. Upgrade optimal."
        )


def _read_columns(packed: PackedFile) -> Columns:
    file = packed.file
    if file.metadata.num_rows > MAX_ROWS:
        raise TooLargeError(f"it has more than {MAX_ROWS:,} rows, the limit")
    schema = file.schema_arrow
    for name in COLUMNS:
        if schema.names.count(name) != 1:
            raise _DamageError(f"it needs one column named {name}")
        kind = schema.field(name).type
        if name in TEXT_COLUMNS:
            fits = pa.types.is_string(kind) or pa.types.is_large_string(kind)
        else:
            fits = pa.types.is_integer(kind) or pa.types.is_float64(kind)
        if not fits:
            raise _DamageError(f"its column {name} has the type {kind}")
    packed.require_room(COLUMNS, MAX_UNPACKED_BYTES)
    table = file.read(list(COLUMNS), use_threads=False)
    return {name: table.column(name).to_pylist() for name in COLUMNS}


def _stored(name: str, metadata: dict[bytes, bytes], columns: Columns, likely: Game | None) -> Stored:
    def entry(key: str) -> str:
        return metadata.get(f"optimal.{key}".encode(), b"").decode()

    text, status = entry("game"), entry("status")
    if status not in get_args(TreeStatus):
        raise _DamageError("its status is missing or unknown")
    root, nodes = _link(columns)
    try:
        game = likely if likely and describe(likely) == text else Game.from_json(json.loads(text))
        for node in nodes:
            node.guess = game.alphabet.tiled(node.guess)
        game.alphabet.check([node.guess for node in nodes], game.length)
    except InputError as error:
        raise _DamageError(str(error).partition(". ")[0].rstrip(".")) from None
    except (ValueError, RecursionError):
        raise _DamageError("its metadata does not describe a game") from None
    for role, words in ("answers", game.answers), ("guesses", game.guesses):
        if fingerprint(words) != entry(f"{role}_sha256"):
            raise _DamageError(f"its list of {role} does not match its fingerprint")
    for colours in set(columns["feedback"]) - {None}:
        if len(colours) != game.length or colours.strip("BYG") or not colours.strip("G"):
            raise _DamageError(f"{quote(colours)} is not feedback that a guess can follow")
    true = digest(text, status, columns)
    tree = Tree(game, root, cast(TreeStatus, status), all_openers=status == "optimal" and entry("all_openers") == true)
    intact, misses = entry("digest") == true and entry("all_openers") in ("", true), None
    if aim := entry("aim"):
        tree, misses = _with_aim(tree, aim)
        intact = intact and entry("aim_digest") == aim_digest(aim, true)
    return Stored(name, tree, nodes, columns, intact, misses)


def _with_aim(tree: Tree, text: str) -> tuple[Tree, int | float]:
    """The tree with the opening, objective and status that its file gives it, and the misses that the file claims."""
    try:
        aim = json.loads(text)
        opening = [tree.game.require_guess(word) for word in aim["opening"]]
        status, objective, misses = aim["status"], aim["objective"], aim["misses"]
        if status in get_args(TreeStatus) and objective in OBJECTIVES and type(misses) in (int, float):
            everyone = status == "optimal" and not opening and aim["all_openers"] is True
            return Tree(
                tree.game, tree.root, status, all_openers=everyone, opening=opening, objective=objective
            ), misses
    except (InputError, ValueError, KeyError, TypeError, RecursionError):
        pass
    raise _DamageError("its metadata does not describe an opening and an objective")


def _link(columns: Columns) -> tuple[Node, list[Node]]:
    """Join the rows into one tree, in whatever order they stand."""
    if None in columns["guess"] or None in columns["node"]:
        raise _DamageError("a row has no guess or no node number")
    nodes = list(map(Node, columns["guess"]))
    by_number = dict(zip(columns["node"], nodes, strict=True))
    if len(by_number) < len(nodes):
        raise _DamageError("two rows have the same node number")
    if (roots := columns["parent"].count(None)) != 1:
        raise _DamageError(f"it has {roots} rows with no parent, and a tree has one")
    for node, parent, colours in zip(nodes, columns["parent"], columns["feedback"], strict=True):
        if parent is None:
            continue
        if parent not in by_number or colours is None:
            raise _DamageError(f"the row for {quote(node.guess)} has no parent row or no feedback")
        if by_number[parent].children.setdefault(colours, node) is not node:
            raise _DamageError(f"node {parent} has two guesses for {quote(colours)}")

    root = nodes[columns["parent"].index(None)]
    level, reached = [root], 0
    for _ in range(MAX_TREE_DEPTH):
        reached += len(level)
        level = [child for node in level for child in node.children.values()]
    if reached < len(nodes):
        raise _DamageError(f"its rows form a cycle, or go more than {MAX_TREE_DEPTH} guesses deep")
    return root, nodes
