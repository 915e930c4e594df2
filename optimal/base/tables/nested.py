"""Nested data, from JSON or source code, as a table.

Every part that could be the list becomes a block of columns, and the blocks stand side by side. So nothing is chosen
here: the choice among columns is made as it is for a spreadsheet.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from optimal.base.files import quote, some
from optimal.base.limits import MAX_COLUMNS
from optimal.base.tables import names
from optimal.base.tables.table import Table

# Data copied out of a program may have comments and its assignment in front. "[2026-06-01] crane" is no JSON.
JSON_START = re.compile(
    r"(?:\s++|(?:#|//).*+)*+(?:export\s+default\s*+|(?:(?:export|const|let|var) )*+[^\W\d][\w.]*+ *+= *+)?"
    r"(?=[\[{])(?!\[[^\]\n,\"']*+\] +\w)"
)
_FIELD_DEPTH = 3


class Members(list[tuple[str, Any]]):
    """An object as its pairs, so that a repeated key is seen."""


class _Block(NamedTuple):
    path: str
    fields: list[str] | None
    rows: list[list[Any]]
    is_map: bool = False
    """Keys beside plain values: a list with its weights, or only a few settings."""
    is_record: bool = False


def parse_json(table: Table, text: str) -> Any:
    """The array or object in JSON or JSON Lines."""
    table.check_size(0, sum(map(text.count, ",[{")))
    # Numbers stay text: 12345 may be a word, and 0.1 is exactly a tenth.
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=Members)
    try:
        return decoder.decode(text)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            with suppress(json.JSONDecodeError):
                return [decoder.decode(line) for line in text.split("\n") if line.strip()]
        raise error from None


def read_nested(table: Table, value: list[Any]) -> None:
    """Fill the table from arrays and objects, whose numbers are text."""
    table.unit, table.titled = "item", False
    found = list(_blocks(table, value, ""))
    blocks = [block for block in found if not _is_settings(block)] or found
    if any(not block.is_record and names.role(block.path) in (None, "words", table.role) for block in blocks):
        blocks = [block for block in blocks if not block.is_record]  # Beside the list, it is a program's state.
    if skipped := [block.path for block in found if block.path and block not in blocks]:
        table.say(f"skipped {some(skipped, quote)}, as settings and no list.")
    if len(blocks) == 1:
        path, fields, rows, table.keyed, _ = blocks[0]
        table.header = fields or ([path] if path and max(map(len, rows), default=1) == 1 else None)
        fill(table, rows)
    elif blocks:
        _side_by_side(table, blocks)


def fill(table: Table, rows: list[Any]) -> None:
    """Add rows of values of any type."""
    table.check_size(len(rows), 0)
    for number, row in enumerate(rows, 1):
        table.add(number, list(map(_cell, row)))


def _cell(value: object) -> str:
    if isinstance(value, list):
        return "[nested]"
    if isinstance(value, bool):
        return f"[{str(value).lower()}]"  # Not the word "false".
    return "" if value is None else str(value)


def _side_by_side(table: Table, blocks: list[_Block]) -> None:
    widths = [max(map(len, block.rows), default=1) for block in blocks]
    height = max(len(block.rows) for block in blocks)
    table.check_size(height, height * sum(widths))
    rows: list[list[Any]] = [[] for _ in range(height)]
    table.header, table.ragged = [], True
    for block, width in zip(blocks, widths, strict=True):
        fields = block.fields or ([""] if width == 1 else [str(number + 1) for number in range(width)])
        if block.is_map:
            fields = ["key", "weight" if str(block.rows[0][1]).lstrip(".")[:1].isdigit() else "value"]
        table.header += [_joined(block.path, field) for field in fields]
        for number, row in enumerate(rows):
            cells = block.rows[number] if number < len(block.rows) else []
            row += cells + [None] * (width - len(cells))
    fill(table, rows)


def _joined(path: str, name: str) -> str:
    return f"{path}.{name}" if path and name else path or name


def _is_settings(block: _Block) -> bool:
    if not block.is_map or names.role(block.path) or names.names_weights(block.path):
        return False
    return len(block.rows) < 3 or all(len({len(str(row[side])) for row in block.rows}) > 1 for side in (0, 1))


def _blocks(table: Table, value: list[Any], path: str) -> Iterator[_Block]:
    table.check_size(len(value), 0)
    if not isinstance(value, Members):
        if 2 * sum(isinstance(item, Members) for item in value) > len(value):
            yield from _records(table, path, [(str(number), item) for number, item in enumerate(value, 1)], False)
        elif value or names.role(path) == "answers":  # No other array may stand in for an empty one of answers.
            yield _Block(path, None, [item if type(item) is list else [item] for item in value])
        return
    plain = [(key, item) for key, item in value if not isinstance(item, list)]
    inner = [(key, item) for key, item in value if isinstance(item, list)]
    numbered = len(inner) > len(plain) and all(_is_numbered(item) for _, item in inner)
    if numbered and _is_numbered(Members(inner)):  # By year, and then by day.
        yield from _blocks(table, Members((f"{key}-{day}", each) for key, item in inner for day, each in item), path)
    elif numbered and _are_columns(inner):
        rows = [[*(cell for _, cell in row), row[0][0]] for row in zip(*(item for _, item in inner), strict=True)]
        yield _Block(path, [*(key for key, _ in inner), "key"], rows)
    elif len(inner) > len(plain) and not numbered and _are_records(inner):
        yield from _records(table, path, inner, True)
    elif len(inner) > max(len(plain), 1) and all(_is_row(key, item) for key, item in inner):
        yield _Block(path, None, [[key, *item] for key, item in inner])
    else:
        if _is_one_record(plain):
            yield _Block(path, [key for key, _ in plain], [[item for _, item in plain]], is_record=True)
        elif plain:
            yield _Block(path, None, [list(pair) for pair in plain], is_map=True)
        for key, item in inner:
            yield from _blocks(table, item, _joined(path, key))


def _is_numbered(value: object) -> bool:
    """Whether an object's keys are numbers or dates."""
    return isinstance(value, Members) and bool(value) and all(key[:1].isdigit() for key, _ in value[:200])


def _are_columns(pairs: list[tuple[str, Any]]) -> bool:
    """Whether each member maps the same row numbers to its cells, as pandas writes a table."""
    flat = not any(isinstance(cell, list) for _, item in pairs for _, cell in item[:200])
    return flat and len({tuple(key for key, _ in item) for _, item in pairs}) == 1


def _is_word_array(value: object) -> bool:
    if type(value) is not list or len(value) < 2:
        return False
    texts = [item for item in value[:200] if isinstance(item, str)]
    lettered = sum(" " not in text and (text[:1].isalpha() or "=" in text) for text in texts)
    digits = len({len(text) if text.isdigit() else 0 for text in texts}) == 1 and texts[0].isdigit()
    return 2 * lettered > len(value[:200]) or (digits and len(texts[0]) > 3)


def _is_row(key: str, value: object) -> bool:
    """Whether an array describes its key, as in {"101": ["plumb", "2024-03-01"]}, and is no list of its own."""
    flat = type(value) is list and not any(isinstance(item, list) for item in value)
    return flat and not (_is_word_array(value) or names.role(key))


def _is_one_record(pairs: list[tuple[str, Any]]) -> bool:
    named = any(names.key(key) in names.WORDS and str(item)[:1].isalpha() for key, item in pairs[:20])
    return named and len(pairs) <= 20 and (len(pairs) == 1 or len({len(key) for key, _ in pairs}) > 1)


def _are_records(pairs: list[tuple[str, Any]]) -> bool:
    """Whether an object's members are the entries of one table, and not sections that each hold something else."""
    if not all(isinstance(item, Members) for _, item in pairs):
        return False
    if len(pairs) == 1:
        return pairs[0][0][:1].isdigit()
    if len(pairs) <= 20 and len({len(key) for key, _ in pairs}) > 1 and any(names.role(key) for key, _ in pairs):
        return False
    fields = Counter(field for _, item in pairs[:200] for field, _ in item)
    return not fields or 2 * max(fields.values()) > len(pairs[:200])


def _fields(record: Members, path: str = "", depth: int = _FIELD_DEPTH) -> Iterator[tuple[str, Any]]:
    for key, item in record:
        if isinstance(item, Members) and depth:
            yield from _fields(item, _joined(path, key), depth - 1)
        else:
            yield _joined(path, key), item


def _records(table: Table, path: str, pairs: list[tuple[str, Any]], keyed: bool) -> Iterator[_Block]:
    """A row for each object. Arrays of words inside them are lists too, unless a field of the row is its word."""
    records = [dict(_fields(item)) if isinstance(item, Members) else None for _, item in pairs]
    header = list(dict.fromkeys(field for record in records for field in record or ()))
    table.check_size(0, max(len(records), MAX_COLUMNS) * len(header))
    arrays = [field for field in header if any(_is_word_array(each.get(field)) for each in records[:200] if each)]
    if any(names.role(field) for field in header if field not in arrays):
        arrays = []
    if any(map(names.role, arrays)):
        for key, item in pairs:
            if isinstance(item, Members):
                sections = Members(pair for pair in item if isinstance(pair[1], list))
                yield from _blocks(table, sections, _joined(path, key))
        return
    header = [field for field in header if field not in arrays]
    rows = [
        [key] * keyed + ([item] * len(header) if record is None else list(map(record.get, header)))
        for (key, item), record in zip(pairs, records, strict=True)
    ]
    yield _Block(path, ["key"] * keyed + header, rows)
    for field in arrays:
        lists = [each[field] for each in records if each and type(each.get(field)) is list]
        yield _Block(_joined(path, field), None, [[word] for words in lists for word in words])
