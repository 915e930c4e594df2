"""Files of played games, and the table of their moves. docs/grading.md has both formats."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice, product
from typing import Any, BinaryIO, NamedTuple

import pyarrow as pa

from optimal.base.errors import InputError
from optimal.base.files import StrPath, csv_cell, file_name, quote
from optimal.base.limits import MAX_UNPACKED_BYTES
from optimal.base.reading import decode, lines_of, read_bytes
from optimal.base.tables.text import QuoteError, separated

FORMAT_VERSION = 1
_FIELDS = ("id", "guesses", "answer")
_NEEDED = "Each game needs `guesses` and `answer`."
_LINES_ABOVE_HEADER = 20
_ROWS_A_BATCH = 10_000

_Records = Iterator[tuple[str, object]]
"""Each game as it was given, after its place."""


class Played(NamedTuple):
    """One game as it was given. A guess may be anything at all."""

    place: str
    """Where it stands, as in "games.csv, line 3"."""
    id: int | str
    guesses: Sequence[object]
    answer: str


class MoveRow(NamedTuple):
    """A move with a `problem` has no grade."""

    id: int | str
    turn: int
    guess: str | None
    colours: str | None
    remaining: int
    best: str | None = None
    loss: float | None = None
    luck: float | None = None
    consistent: bool = False
    problem: str | None = None
    skill: int | None = None
    exact: bool | None = None


class GameFile:
    """The games of a CSV, JSON Lines or Parquet file. Each pass parses them anew, so that none need be kept."""

    def __init__(self, path: StrPath, symbols: str = "") -> None:
        self._name, self._symbols, data = file_name(path), symbols, read_bytes(path)
        self._content = data if data.startswith(b"PAR1") else decode(data, self._name)

    def __iter__(self) -> Iterator[Played]:
        if isinstance(self._content, bytes):
            return _played(_parquet_records(self._content, self._name), self._symbols)
        read = _json_records if re.match(r"\s*[{[]", self._content) else _csv_records
        return _played(read(self._content, self._name), self._symbols)


def _json_records(text: str, name: str) -> _Records:
    for number, line in enumerate(lines_of(text), 1):
        place = f"{name}, line {number}"
        try:
            if line.strip():
                yield place, json.loads(line)
        except (ValueError, RecursionError):
            raise InputError(f"{place}: this is not JSON. Write each game as one object on one line.") from None


def _csv_records(text: str, name: str) -> _Records:
    above, separator, header = _find_header(text, name)
    if twice := [field for field in _FIELDS if header.count(field) > 1]:
        raise InputError(f"{name} has two columns named {twice[0]}. Remove one.")
    try:
        for number, row in separated(islice(lines_of(text), above, None), separator, above + 1):
            place, cells = f"{name}, line {number}", [cell.strip() for cell in row]
            if any(cells[len(header) :]):
                raise InputError(f"{place}: more cells than the header has. Put spaces between the guesses.")
            if any(cells) and [cell.lower() for cell in cells] != header[: len(cells)]:
                record = dict(zip(header, cells, strict=False))
                whole = re.fullmatch("0|[1-9][0-9]{0,17}", record.get("id", ""))
                yield place, record | {"id": int(whole[0])} if whole else record
    except QuoteError as error:
        raise InputError(f"{name}, {error}") from None


def _find_header(text: str, name: str) -> tuple[int, str, list[str]]:
    """How many lines stand above it, its separator, and its names.

    The header settles the separator here, unlike in a word list, since the guesses of a game may have commas between.
    """
    for (above, line), separator in product(enumerate(islice(lines_of(text), _LINES_ABOVE_HEADER)), ",;\t|"):
        with suppress(QuoteError):
            header = [cell.strip().lower() for _, row in separated([line], separator) for cell in row]
            if "guesses" in header and "answer" in header:
                return above, separator, header
    raise InputError(
        f"{name} has no header that names the columns `guesses` and `answer`. "
        "Add one, or give a file in JSON Lines or Parquet."
    )


def _parquet_records(data: bytes, name: str) -> _Records:
    from optimal.base.parquet import opened

    with opened(data, name) as packed:
        columns = map(packed.file.schema.column, range(len(packed.file.schema)))
        paths = [column.path for column in columns if column.path.partition(".")[0].lower() in _FIELDS]
        packed.require_room(paths, MAX_UNPACKED_BYTES)
        batches = packed.file.iter_batches(_ROWS_A_BATCH, columns=paths, use_threads=False)
        for number, record in enumerate((record for batch in batches for record in batch.to_pylist()), 1):
            yield f"{name}, row {number}", record


def given_games(games: Any, symbols: str) -> list[Played]:
    """From a table or a data frame, or from mappings or (guesses, answer) pairs."""
    if hasattr(games, "__arrow_c_stream__"):
        games = pa.table(games).to_pylist()
    records = (
        dict(zip(_FIELDS[1:], game, strict=True)) if isinstance(game, tuple | list) and len(game) == 2 else game
        for game in games
    )
    return list(_played(((f"Game {number}", record) for number, record in enumerate(records, 1)), symbols))


def _played(records: _Records, symbols: str) -> Iterator[Played]:
    """`symbols` are tiles, and separate no guesses."""
    gaps = r"\s," + "".join(set(";|").difference(symbols))
    for number, (place, record) in enumerate(records, 1):
        if not isinstance(record, Mapping):
            raise InputError(f"{place}: {quote(record)} is not a game. {_NEEDED}")
        label, guesses, answer = map({str(key).strip().lower(): value for key, value in record.items()}.get, _FIELDS)
        if guesses is None or not answer:
            raise InputError(f"{place}: there is no `{'guesses' if guesses is None else 'answer'}`. {_NEEDED}")
        if isinstance(guesses, str):  # Perhaps a list, as Python or JSON prints it.
            guesses = re.findall(rf"""[^{gaps}'"[\]]+""" if guesses.startswith("[") else f"[^{gaps}]+", guesses)
        if isinstance(guesses, Mapping) or not isinstance(guesses, Iterable):
            raise InputError(f"{place}: the guesses are {quote(guesses)}. Give a list, or words with spaces between.")
        if label is None or label == "":
            label = number
        elif type(label) is not int or abs(label) >= 2**63:
            label = str(label).encode(errors="backslashreplace").decode()
        yield Played(place, label, list(guesses), answer)


def move_batches(rows: Iterable[MoveRow], *, text_ids: bool) -> pa.RecordBatchReader:
    text, whole, real, truth = pa.string(), pa.int64(), pa.float64(), pa.bool_()
    kinds = text if text_ids else whole, whole, text, text, whole, text, real, real, truth, text, whole, truth
    schema = pa.schema(zip(MoveRow._fields, kinds, strict=True), {"optimal.moves": str(FORMAT_VERSION)})

    def batches(rest: Iterator[MoveRow]) -> Iterator[pa.RecordBatch]:
        while some := list(islice(rest, _ROWS_A_BATCH)):
            ids, *others = zip(*some, strict=True)
            columns = map(list, [map(str, ids) if text_ids else ids, *others])
            yield pa.RecordBatch.from_pydict(dict(zip(schema.names, columns, strict=True)), schema)

    return pa.RecordBatchReader.from_batches(schema, batches(iter(rows)))


def write_parquet(file: BinaryIO, rows: Iterable[MoveRow], *, text_ids: bool) -> None:
    import pyarrow.parquet as pq

    batches = move_batches(rows, text_ids=text_ids)
    with pq.ParquetWriter(file, batches.schema, compression="zstd") as writer:
        for batch in batches:
            writer.write_batch(batch)


def write_csv(file: BinaryIO, rows: Iterable[MoveRow], *, marked: bool) -> None:
    """Unless the file is `marked` as UTF-8, spreadsheets misread letters outside ASCII."""
    text = io.TextIOWrapper(file, "utf-8-sig" if marked else "utf-8", newline="")
    try:
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(MoveRow._fields)
        for row in rows:
            writer.writerow([str(cell).lower() if isinstance(cell, bool) else csv_cell(cell) for cell in row])
    finally:
        text.detach()
