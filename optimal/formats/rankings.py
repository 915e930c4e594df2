"""The ranking table: openers and their totals, as CSV or Parquet."""

import io
from pathlib import Path
from typing import Any

from optimal.base.errors import InputError
from optimal.base.files import StrPath, csv_text, file_name, write_bytes
from optimal.game.game import Game

FORMAT_VERSION = 1


def table_format(path: StrPath) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in (".csv", ".parquet"):
        raise InputError(f"The name {file_name(path)} does not say which format to write. End it in .csv or .parquet.")
    return suffix


def write_table(path: StrPath, game: Game, status: str, columns: dict[str, list[Any]], **scope: float | None) -> None:
    """`scope` says how the ranking was narrowed, and goes into a Parquet file's metadata."""
    facts = {"status": status} | {name: str(value) for name, value in scope.items() if value is not None}
    if table_format(path) == ".csv":
        write_bytes(path, csv_text([columns, *zip(*columns.values(), strict=True)]).encode())
    else:
        write_bytes(path, _parquet(game, facts, columns))


def _parquet(game: Game, facts: dict[str, str], columns: dict[str, list[Any]]) -> bytes:
    import pyarrow as pa
    import pyarrow.parquet as pq

    from optimal.formats.trees.parquet_writer import describe

    if max(filter(None, columns["total"]), default=0) >= 2**63:
        columns = columns | {"total": [total and float(total) for total in columns["total"]]}
    facts = {"ranking": str(FORMAT_VERSION), **facts, "game": describe(game)}
    metadata = {f"optimal.{name}": value for name, value in facts.items()}
    file = io.BytesIO()
    pq.write_table(pa.table(columns).replace_schema_metadata(metadata), file, store_schema=True, compression="zstd")
    return file.getvalue()
