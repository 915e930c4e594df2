"""The certificate file. `checker.py` decides whether its claims hold."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from optimal.base.errors import InputError
from optimal.base.files import StrPath, atomic_write, file_name
from optimal.base.parquet import PackedFile
from optimal.base.reading import read_bytes
from optimal.base.thrift import TooLargeError
from optimal.game.game import Game

FORMAT_VERSION = 2
MAX_CLAIMS = 1 << 25
MAX_LISTED = 1 << 26  # A claim that lists no answer counts as one.
MAX_UNPACKED_BYTES = 1 << 30
_MAX_BOUND = 1 << 59
NONE = -1  # In place of a null.
_NUMBERS = ("parent", "guess", "answer", "bound")


@dataclass(frozen=True, eq=False)
class Certificate:
    """Claims, one a row. The first is about the whole game, from `opener` ("parse,clint" for two fixed
    words) or from any opener.

    Row i lists the answers `listed[offsets[i]:offsets[i + 1]]`. Bounds are in the game's units, on the total or,
    for the objective "wins", on the weight missed. A bound of NONE says that no tree exists.
    """

    game: Game
    opener: str | None
    rows: dict[str, NDArray[np.int64]]
    offsets: NDArray[np.int64]
    listed: NDArray[np.int64]
    objective: str = "total"

    @property
    def opening(self) -> list[str]:
        return self.opener.split(",") if self.opener else []

    @cached_property
    def answers(self) -> list[str]:
        """The answers as the rows number them: heaviest first, then in the game's order."""
        return sorted(self.game.answers, key=lambda answer: -self.game.units[answer])

    @property
    def bound(self) -> int | None:
        return None if self.rows["bound"][0] == NONE else int(self.rows["bound"][0])

    @property
    def claim(self) -> str:
        game, weighted = self.game, "" if self.game.weights is None else "weighted "
        opening = " then ".join(game.capitals(word) for word in self.opening)
        who = f"no strategy that opens with {opening}" if opening else "no strategy"
        within = f"within {game.max_depth} guess{'es' if game.max_depth > 1 else ''}"
        amount = None if self.bound is None else game.amount(self.bound)
        if self.objective == "wins":
            what = f"misses {'a weight below' if weighted else 'fewer than'} {amount} {within}"
        else:
            what = f"wins every game {within}" + ("" if amount is None else f" with a {weighted}total below {amount}")
        lists = f"{len(game.answers):,} {weighted}answers and {len(game.guesses):,} guesses"
        return f"On these {lists}, in {game.mode} mode, {who} {what}."

    def save(self, path: StrPath) -> None:
        kinds = dict.fromkeys(_NUMBERS, pa.int32()) | {"bound": pa.int64()}
        columns: dict[str, Any] = {n: pa.array(row, kinds[n], mask=row == NONE) for n, row in self.rows.items()}
        columns["members"] = pa.ListArray.from_arrays(
            pa.array(self.offsets, pa.int32()), pa.array(self.listed, pa.int32())
        )
        metadata = {
            "optimal.certificate": str(FORMAT_VERSION),
            "optimal.game": json.dumps(self.game.to_json(), ensure_ascii=False, separators=(",", ":")),
            "optimal.opener": self.opener or "",
            "optimal.objective": self.objective,
        }
        table = pa.table(columns)
        options: dict[str, Any] = {"compression_level": 15, "write_page_checksum": True, "store_schema": False}
        with atomic_write(path) as file, pq.ParquetWriter(file, table.schema, compression="zstd", **options) as writer:
            writer.write_table(table)
            writer.add_key_value_metadata(metadata)


def read_certificate(path: StrPath) -> Certificate:
    """Read a certificate, and make sure that its numbers point at things. Nothing is proven until `check`."""
    name, data = file_name(path), read_bytes(path)
    try:
        packed = PackedFile(data)
        metadata = packed.file.metadata.metadata or {}
        if b"optimal.certificate" not in metadata:
            raise InputError(f"{name} is not a certificate. `optimal solve --certificate FILE` writes one.")
        if int(metadata[b"optimal.certificate"]) > FORMAT_VERSION:
            raise InputError(f"{name} was written by a newer release. Upgrade optimal.")
        return _certificate(packed, metadata)
    except TooLargeError as error:
        raise InputError(f"{name} is too large: {error}. Certify one opener at a time.") from None
    except (pa.ArrowException, OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        if isinstance(error, InputError) and str(error).startswith(name):
            raise
        cause = str(error) if isinstance(error, _MalformedError) else "it is cut short, changed, or not Parquet"
        raise InputError(f"{name} is not a whole certificate: {cause}. Copy it or write it again.") from None


class _MalformedError(ValueError):
    pass


def _require(condition: Any, otherwise: str) -> None:
    if not np.all(condition):
        raise _MalformedError(otherwise)


def _certificate(packed: PackedFile, metadata: dict[bytes, bytes]) -> Certificate:
    def numbers(column: Any) -> NDArray[np.int64]:
        return np.array(column.cast(pa.int64()).fill_null(NONE))

    game, opener = Game.from_json(json.loads(metadata[b"optimal.game"])), metadata[b"optimal.opener"].decode()
    objective, opening = metadata.get(b"optimal.objective", b"total").decode(), opener.split(",") if opener else []
    _require(objective in ("total", "wins"), "its objective is neither total nor wins")
    _require([game.is_guess(word) for word in opening], "its opener is not among its guesses")
    _require(len(opening) <= game.max_depth, "its opening is longer than its depth limit")
    file = packed.file
    _require(0 < file.metadata.num_rows <= MAX_CLAIMS, f"it must hold from 1 to {MAX_CLAIMS:,} claims")
    schema = file.schema_arrow
    lists = schema.field("members").type
    kinds = [lists.value_type, *(schema.field(name).type for name in _NUMBERS)]
    _require(pa.types.is_list(lists) or pa.types.is_large_list(lists), "its members are not lists")
    _require([pa.types.is_integer(kind) for kind in kinds], "its columns are not whole numbers")
    packed.require_room([*_NUMBERS, "members"], MAX_UNPACKED_BYTES, MAX_LISTED)
    table = file.read([*_NUMBERS, "members"])
    rows = {name: numbers(table[name]) for name in _NUMBERS}
    members: Any = table["members"].combine_chunks()
    sizes, listed = np.maximum(numbers(members.value_lengths()), 0), numbers(members.flatten())
    offsets, parent = np.concatenate([[0], np.cumsum(sizes)]), rows["parent"]
    _require((parent >= NONE) & (parent < np.arange(len(parent))), "a claim does not follow its parent")
    for name, words in ("guess", game.guesses), ("answer", game.answers):
        _require((parent == NONE) | ((rows[name] >= 0) & (rows[name] < len(words))), f"a claim names no {name}")
    _require(sizes[0] == 0, "its first claim is not about the whole game")
    _require((parent[1:] != NONE) | (sizes[1:] > 0), "a claim names no position")
    _require((listed >= 0) & (listed < len(game.answers)), "a claim lists an answer that does not exist")
    in_order = np.repeat(np.arange(len(sizes)), sizes) * len(game.answers) + listed
    _require(np.diff(in_order) > 0, "a claim lists its answers out of order")
    _require(rows["bound"] >= NONE, "a bound is negative")
    _require(rows["bound"] < _MAX_BOUND, "a bound is too large")
    _require(objective == "total" or NONE not in rows["bound"], "a claim about misses has no bound")
    return Certificate(game, opener or None, rows, offsets, listed, objective)
