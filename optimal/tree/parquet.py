"""The tree file: plain Parquet, a row for each guess, and the whole game in its metadata.

Lookups start here, so nothing in this module may import pandas, pyarrow.dataset or pyarrow.compute.
"""

from __future__ import annotations

import hashlib
import json
from array import array
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple, cast, get_args

import pyarrow as pa
import pyarrow.parquet as pq

from optimal.game.errors import InputError
from optimal.game.files import StrPath, atomic_write, file_name, printable, quote, read_bytes
from optimal.game.game import Game
from optimal.game.words import check_words, fingerprint
from optimal.tree.strategy import MAX_TREE_DEPTH, Node, Tree, TreeStatus

FORMAT_VERSION = 1
MAX_ROWS = 2_000_000
MAX_UNPACKED_BYTES = 256 << 20

COLUMNS = ("node", "parent", "feedback", "guess", "depth", "remaining", "total")
TEXT_COLUMNS = ("feedback", "guess")
Columns = dict[str, list[Any]]


class Stored(NamedTuple):
    """A tree file as found. `nodes[i]` is the node of row i; `intact` is whether the digest still fits."""

    name: str
    tree: Tree
    nodes: list[Node]
    columns: Columns
    intact: bool

    def trusted(self) -> Tree:
        """The tree, if the file is as it was written."""
        if not self.intact:
            raise InputError(
                f"{self.name} was edited after it was written. "
                "`optimal verify` shows what is wrong with it; `optimal solve` writes it again."
            )
        return self.tree


def save(tree: Tree, path: StrPath) -> None:
    """Write the tree atomically. The same tree gives the same bytes."""
    columns = _columns(tree)
    game = _describe(tree.game)
    table = pa.Table.from_arrays([_array(name, columns[name]) for name in COLUMNS], names=list(COLUMNS))
    metadata = {
        "optimal.tree": str(FORMAT_VERSION),
        "optimal.status": tree.status,
        "optimal.game": game,
        "optimal.answers_sha256": fingerprint(tree.game.answers),
        "optimal.guesses_sha256": fingerprint(tree.game.guesses),
        "optimal.digest": _digest(game, tree.status, columns),
    }
    with (
        atomic_write(path) as file,
        pq.ParquetWriter(
            file,
            table.schema,
            compression="zstd",
            use_dictionary=False,
            write_page_checksum=True,
            store_schema=False,
        ) as writer,
    ):
        writer.write_table(table)
        writer.add_key_value_metadata(metadata)


def _describe(game: Game) -> str:
    return json.dumps(game.to_json(), ensure_ascii=False, separators=(",", ":"))


def _columns(tree: Tree) -> Columns:
    """Number the nodes depth first, and add up each one's total from the leaves."""
    game, visits = tree.game, tree.visits
    numbers = {visit.history: number for number, visit in enumerate(visits)}
    parents = [numbers[visit.history[:-1]] if visit.history else None for visit in visits]
    totals = [sum(map(game.units.__getitem__, visit.answers)) for visit in visits]
    for number, parent in reversed(list(enumerate(parents))):
        if parent is not None:
            totals[parent] += totals[number]
    amounts = [game.amount(total) for total in totals]
    whole = all(isinstance(amount, int) and amount < 2**63 for amount in amounts)
    return {
        "node": list(range(len(visits))),
        "parent": parents,
        "feedback": [visit.history[-1][1] if visit.history else None for visit in visits],
        "guess": [visit.node.guess for visit in visits],
        "depth": [len(visit.history) + 1 for visit in visits],
        "remaining": [len(visit.answers) for visit in visits],
        "total": amounts if whole else [float(amount) for amount in amounts],
    }


def _array(name: str, values: Sequence[Any]) -> pa.Array[Any]:
    """Build a column from buffers, since `pa.array` imports pandas wherever that is installed."""
    kind: pa.DataType
    data: list[Any]
    if name in TEXT_COLUMNS:
        texts = [(value or "").encode() for value in values]
        kind, data = pa.string(), [array("i", accumulate(map(len, texts), initial=0)), b"".join(texts)]
    elif isinstance(values[0], float):
        kind, data = pa.float64(), [array("d", values)]
    else:
        kind, data = pa.int64(), [array("q", [value or 0 for value in values])]
    # Only the root, which is the first row, has nulls.
    present = (b"\xfe" if values[0] is None else b"\xff") + b"\xff" * (len(values) // 8)
    return pa.Array.from_buffers(kind, len(values), [pa.py_buffer(part) for part in (present, *data)])


def _digest(game: str, status: str, columns: Columns) -> str:
    """Show up edits and damage to the footer, which has no checksum. It is not a signature."""
    rows = json.dumps([columns[name] for name in COLUMNS], separators=(",", ":"))
    return hashlib.sha256(f"{game}\n{status}\n{rows}".encode()).hexdigest()


def load(path: StrPath) -> Tree:
    """Read a tree file. Raises InputError if it is cut, edited, foreign or from a newer release."""
    return read_stored(read_bytes(path), file_name(path)).trusted()


def read_stored(data: bytes, name: str, likely: Game | None = None) -> Stored:
    """Read the bytes of a tree file, and check its structure but none of its claims.

    If the file describes the `likely` game, that one is used, which saves building it again.
    """
    if not data.startswith(b"PAR1"):
        raise InputError(f"{name} is not a Parquet file. `optimal solve -o FILE` writes a tree file.")
    try:
        file = pq.ParquetFile(pa.BufferReader(data), page_checksum_verification=True)
        metadata = file.metadata.metadata or {}
        _check_version(name, metadata.get(b"optimal.tree"))
        return _stored(name, metadata, _read_columns(file), likely)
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
            f"{name} has tree format {int(version)}, and this release reads up to {FORMAT_VERSION}. "
            "Upgrade optimal-wordle."
        )


def _read_columns(file: pq.ParquetFile) -> Columns:
    groups = [file.metadata.row_group(number) for number in range(file.metadata.num_row_groups)]
    if sum(group.num_rows for group in groups) > MAX_ROWS:
        raise _DamageError(f"it has more than {MAX_ROWS:,} rows, the limit")
    if sum(group.total_byte_size for group in groups) > MAX_UNPACKED_BYTES:
        raise _DamageError(f"it unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB, the limit")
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
        game = likely if likely and _describe(likely) == text else Game.from_json(json.loads(text))
        check_words(columns["guess"], game.length)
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
    tree = Tree(game, root, cast(TreeStatus, status))
    return Stored(name, tree, nodes, columns, intact=entry("digest") == _digest(text, status, columns))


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
