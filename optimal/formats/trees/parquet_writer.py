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

from optimal.game.aim import FREE
from optimal.game.game import Game
from optimal.game.nodes import BareTree
from optimal.game.words import fingerprint

FORMAT_VERSION = 2

COLUMNS = ("node", "parent", "feedback", "guess", "depth", "remaining", "total", "weight", "can_win")
TEXT_COLUMNS = ("feedback", "guess")
CLAIMS = ("game", "status", "all_openers", "aim")
"""The entries of the metadata that the digest covers."""
Columns = dict[str, list[Any]]


def tree_bytes(tree: BareTree) -> bytes:
    """The tree's file. The same tree gives the same bytes."""
    columns = columns_of(tree)
    table = arrow_table(columns)
    metadata = {
        "tree": str(FORMAT_VERSION),
        "status": tree.status,
        "game": describe(tree.game),
        "answers_sha256": fingerprint(tree.game.answers),
        "guesses_sha256": fingerprint(tree.game.guesses),
    }
    if tree.all_openers:
        metadata["all_openers"] = "true"
    if tree.aim != FREE:
        metadata["aim"] = json.dumps({"opening": tree.opening, "objective": tree.objective, "misses": tree.misses})
    metadata["digest"] = digest([metadata.get(key, "") for key in CLAIMS], columns)
    file = pa.BufferOutputStream()
    with pq.ParquetWriter(
        file, table.schema, compression="zstd", use_dictionary=False, write_page_checksum=True, store_schema=False
    ) as writer:
        writer.write_table(table)
        writer.add_key_value_metadata({f"optimal.{key}": value for key, value in metadata.items()})
    return file.getvalue().to_pybytes()


def describe(game: Game) -> str:
    return json.dumps(game.to_json(), ensure_ascii=False, separators=(",", ":"))


def columns_of(tree: BareTree) -> Columns:
    """Number the nodes depth first, and add up each one's weight and total from the leaves."""
    game, visits = tree.game, tree.visits
    depths, wins = [len(visit.history) + 1 for visit in visits], [visit.wins for visit in visits]
    parents: list[int] = []
    latest = {0: 0}  # The last node so far at each depth.
    for number, depth in enumerate(depths):
        parents.append(latest[depth - 1])
        latest[depth] = number
    weights = [game.units[visit.node.guess] if won else 0 for visit, won in zip(visits, wins, strict=True)]
    totals = [0] * len(visits)
    for number in reversed(range(len(visits))):
        totals[number] += weights[number]
        if number:
            weights[parents[number]] += weights[number]
            totals[parents[number]] += totals[number]
    kind = int if isinstance(game.amount(1), int) and game.amount(totals[0]) < 2**63 else float
    amounts = {units: kind(game.amount(units)) for units in {*totals, *weights}}
    return {
        "node": list(range(len(visits))),
        "parent": [None, *parents[1:]],
        "feedback": [visit.history[-1][1] if visit.history else None for visit in visits],
        "guess": [visit.node.guess for visit in visits],
        "depth": depths,
        "remaining": [len(visit.answers) for visit in visits],
        "total": [amounts[units] for units in totals],
        "weight": [amounts[units] for units in weights],
        "can_win": wins,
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
    elif isinstance(values[0], bool):
        bits = int("".join("01"[value] for value in reversed(values)), 2)
        kind, data = pa.bool_(), [bits.to_bytes(len(values) // 8 + 1, "little")]
    elif isinstance(values[0], float):
        kind, data = pa.float64(), [array("d", values)]
    else:
        kind, data = pa.int64(), [array("q", [value or 0 for value in values])]
    # Only the root, which is the first row, has nulls.
    present = (b"\xfe" if values[0] is None else b"\xff") + b"\xff" * (len(values) // 8)
    return pa.Array.from_buffers(kind, len(values), [pa.py_buffer(part) for part in (present, *data)])


def digest(claims: Sequence[str], columns: Columns) -> str:
    """Show up edits and damage to the footer, which has no checksum. It is not a signature."""
    return sha256(*claims, json.dumps(list(columns.values()), separators=(",", ":")))


def sha256(*lines: str) -> str:
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()
