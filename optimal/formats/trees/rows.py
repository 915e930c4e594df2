"""Write the tree file: plain Parquet, a row for each guess, and the whole game in its metadata.

Lookups import this module, so nothing in it may import pandas, pyarrow.dataset or pyarrow.compute.
"""

from __future__ import annotations

import hashlib
import json
from array import array
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from optimal.base.files import StrPath, atomic_write
from optimal.game.aim import FREE
from optimal.game.game import Game
from optimal.game.words import fingerprint
from optimal.tree.nodes import BareTree

FORMAT_VERSION = 1

COLUMNS = ("node", "parent", "feedback", "guess", "depth", "remaining", "total")
TEXT_COLUMNS = ("feedback", "guess")
Columns = dict[str, list[Any]]


def save(tree: BareTree, path: StrPath) -> None:
    """Write the tree atomically. The same tree gives the same bytes."""
    columns = columns_of(tree)
    game = describe(tree.game)
    table = arrow_table(columns)
    # To a reader that knows nothing of aims, "optimal" would mean the least total from the first guess.
    status = tree.status if tree.aim == FREE else "unproven"
    metadata = {
        "optimal.tree": str(FORMAT_VERSION),
        "optimal.status": status,
        "optimal.game": game,
        "optimal.answers_sha256": fingerprint(tree.game.answers),
        "optimal.guesses_sha256": fingerprint(tree.game.guesses),
        "optimal.digest": digest(game, status, columns),
    }
    if tree.aim != FREE:
        aim = {"opening": tree.opening, "objective": tree.objective, "misses": tree.misses}
        metadata["optimal.aim"] = json.dumps(aim | {"status": tree.status, "all_openers": tree.all_openers})
        metadata["optimal.aim_digest"] = aim_digest(metadata["optimal.aim"], metadata["optimal.digest"])
    elif tree.all_openers:  # Repeating the digest ties the claim to this tree, and a reader may ignore the key.
        metadata["optimal.all_openers"] = metadata["optimal.digest"]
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


def describe(game: Game) -> str:
    return json.dumps(game.to_json(), ensure_ascii=False, separators=(",", ":"))


def columns_of(tree: BareTree) -> Columns:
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


def arrow_table(columns: Columns) -> pa.Table:
    return pa.Table.from_arrays([_array(name, columns[name]) for name in COLUMNS], names=list(COLUMNS))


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


def digest(game: str, status: str, columns: Columns) -> str:
    """Show up edits and damage to the footer, which has no checksum. It is not a signature."""
    rows = json.dumps([columns[name] for name in COLUMNS], separators=(",", ":"))
    return hashlib.sha256(f"{game}\n{status}\n{rows}".encode()).hexdigest()


def aim_digest(aim: str, tree_digest: str) -> str:
    """Ties what a file says of its opening and objective to its tree."""
    return hashlib.sha256(f"{aim}\n{tree_digest}".encode()).hexdigest()
