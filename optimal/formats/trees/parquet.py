"""Read the tree file that `parquet_writer` writes.

Lookups start here, so nothing in this module may import pandas, pyarrow.dataset or pyarrow.compute.
"""

from __future__ import annotations

import json
import re
from collections import defaultdict
from typing import Any, NamedTuple, get_args

from optimal.base.errors import InputError
from optimal.base.files import printable, quote
from optimal.base.limits import MAX_UNPACKED_BYTES
from optimal.base.parquet import PackedFile, opened
from optimal.base.thrift import TooLargeError
from optimal.formats.trees.parquet_writer import (
    CLAIMS,
    COLUMNS,
    FORMAT_VERSION,
    TEXT_COLUMNS,
    Columns,
    describe,
    digest,
    sha256,
)
from optimal.game.aim import OBJECTIVES
from optimal.game.feedback import is_win
from optimal.game.game import Game
from optimal.game.nodes import MAX_TREE_DEPTH, BareTree, Node, TreeStatus
from optimal.game.words import fingerprint

MAX_ROWS = 2_000_000
_VERSION_1_COLUMNS = COLUMNS[:7]
_TYPES = {"can_win": "bool"} | dict.fromkeys(TEXT_COLUMNS, "string|large_string|string_view")  # The rest are numbers.


class Stored(NamedTuple):
    """A tree file as found. `nodes[i]` is the node of row i; `intact` is whether the digest still fits."""

    name: str
    tree: BareTree
    nodes: list[Node]
    columns: Columns
    intact: bool
    misses: int | float | None = None
    """What the file says that its tree misses, if it says."""

    def trusted(self) -> BareTree:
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
        with opened(data, name) as packed:
            metadata = defaultdict[str, str](str)
            for key, value in (packed.file.metadata.metadata or {}).items():
                if key.startswith(b"optimal."):
                    metadata[key.decode().removeprefix("optimal.")] = value.decode()
            version = _version(name, metadata["tree"], packed.file.schema_arrow.names)
            columns = _read_columns(packed, COLUMNS if version > 1 else _VERSION_1_COLUMNS)
            return _stored(name, metadata, columns, version, likely)
    except _DamageError as error:
        cause = printable(str(error))
    raise InputError(f"{name} is damaged: {cause}. Copy it again, or write it again with `optimal solve`.")


class _DamageError(Exception):
    """The file says that it is a tree, and is not. The text says why."""


def _version(name: str, version: str, columns: list[str]) -> int:
    if not version and set(_VERSION_1_COLUMNS) <= set(columns):
        raise InputError(
            f"{name} has the rows of a tree, but has lost the metadata that holds its game. Use the file as "
            "`optimal solve` wrote it, or copy its metadata too: polars takes "
            "write_parquet(..., metadata=polars.read_parquet_metadata(ORIGINAL)), and DuckDB's COPY takes KV_METADATA."
        )
    if not version:
        raise InputError(f"{name} is Parquet but not a tree file. `optimal solve -o FILE` writes one.")
    if not version.isdecimal() or len(version) > 9 or int(version) < 1:
        raise _DamageError("its format version is not a number from 1 up")
    if int(version) > FORMAT_VERSION:
        raise InputError(
            f"{name} has tree format {int(version)}, and this release reads up to {FORMAT_VERSION}. Upgrade optimal."
        )
    return int(version)


def _read_columns(packed: PackedFile, names: tuple[str, ...]) -> Columns:
    file = packed.file
    if file.metadata.num_rows > MAX_ROWS:
        raise TooLargeError(f"it has more than {MAX_ROWS:,} rows, the limit")
    schema = file.schema_arrow
    for name in names:
        if schema.names.count(name) != 1:
            raise _DamageError(f"it needs one column named {name}")
        kind = schema.field(name).type
        if not re.fullmatch(_TYPES.get(name, r"u?int\d+|double"), str(kind)):
            raise _DamageError(f"its column {name} has the type {kind}")
    packed.require_room(names, MAX_UNPACKED_BYTES)
    table = file.read(list(names), use_threads=False)
    return {name: table.column(name).to_pylist() for name in names}


def _stored(name: str, metadata: dict[str, str], columns: Columns, version: int, likely: Game | None) -> Stored:
    text = metadata["game"]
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
        if fingerprint(words) != metadata[f"{role}_sha256"]:
            raise _DamageError(f"its list of {role} does not match its fingerprint")
    for colours in set(columns["feedback"]) - {None}:
        if len(colours) != game.length or colours.strip("BYG") or is_win(colours):
            raise _DamageError(f"{quote(colours)} is not feedback that a guess can follow")
    aim = _aim(metadata["aim"], game)
    if version == 1:
        intact, status, all_openers = _version_1_claims(metadata, aim, columns)
    else:
        intact = metadata["digest"] == digest([metadata[key] for key in CLAIMS], columns)
        status, all_openers = metadata["status"], metadata["all_openers"] == "true"
    if status not in get_args(TreeStatus):
        raise _DamageError("its status is missing or unknown")
    all_openers = all_openers and status == "optimal" and not aim["opening"]
    tree = BareTree(game, root, status, all_openers=all_openers, opening=aim["opening"], objective=aim["objective"])
    return Stored(name, tree, nodes, columns, intact, aim["misses"])


def _aim(text: str, game: Game) -> dict[str, Any]:
    """The opening and the objective that the file gives its tree, and the misses that it claims."""
    if not text:
        return {"opening": (), "objective": "total", "misses": None}
    try:
        aim: dict[str, Any] = json.loads(text)
        if aim["objective"] in OBJECTIVES and type(aim["misses"]) in (int, float):
            return aim | {"opening": [game.require_guess(word) for word in aim["opening"]]}
    except (ValueError, KeyError, TypeError, RecursionError):
        pass
    raise _DamageError("its metadata does not describe an opening and an objective")


def _version_1_claims(metadata: dict[str, str], aim: dict[str, Any], columns: Columns) -> tuple[bool, Any, bool]:
    """Whether the file is intact, its status, and whether that covers all openers.

    Version 1 marks `all_openers` by repeating the digest. An aim holds both claims itself, under a second digest.
    """
    true = digest([metadata["game"], metadata["status"]], columns)
    intact = metadata["digest"] == true and metadata["all_openers"] in ("", true)
    if not metadata["aim"]:
        return intact, metadata["status"], metadata["all_openers"] == true
    intact = intact and metadata["aim_digest"] == sha256(metadata["aim"], true)
    return intact, aim.get("status"), aim.get("all_openers") is True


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
