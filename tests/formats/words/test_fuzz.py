"""Any bytes give a list that makes a game, or our own error. A list in any layout is read back whole."""

import csv
import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
from hypothesis import given, settings
from hypothesis import strategies as st

from optimal import Game, InputError
from tests.formats.words.reading import parse_list

TOKENS = [
    "slate",
    "CRANE",
    "words",
    "word",
    "weight",
    "total",
    "ab",
    "İı",
    "1",
    "2,5",
    "1.234",
    "0",
    "e\u0301",
    "50%",
]
TOKENS += [
    *",;|:\t \r\"'[]{}#-=\0\x1b",
    "\n",
    "\n",
    "\n",
    "sep=",
    "null",
    "\ufeff",
    "\u2028",
    "PAR1",
    "const w = ",
    "export default ",
    "/SM",
    "1+2=3",
    ".split()",
    "\\u",
    *"()`/*",
    "²",
    "٣",
]
CHOICES = st.sampled_from([None, None, None, "1", "2", "9", "word", "all", "none", ""])
CELLS = st.lists(st.sampled_from(TOKENS), max_size=2).map("".join) | st.sampled_from(TOKENS[:14])
GRIDS = st.builds(
    lambda rows, separator: "\n".join(map(separator.join, rows)),
    st.lists(st.lists(CELLS, max_size=4), max_size=6),
    st.sampled_from(",;\t "),
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.sampled_from([*TOKENS, "\ud800a"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(TOKENS[:7]), inner, max_size=3),
    max_leaves=8,
)
TEXTS = GRIDS | st.lists(st.sampled_from(TOKENS), max_size=30).map("".join) | VALUES.map(json.dumps)
CONTENTS = st.binary(max_size=40) | st.builds(str.encode, TEXTS, st.sampled_from(["utf-8", "utf-16-le"]))


def check(data, **options):
    try:
        found = parse_list(data, "f", **options)
    except InputError as error:
        messages = [str(error)]
    else:
        messages = found.notices
        assert Game(found.words, weights=found.weights, symbols=found.alphabet.symbols).answers == tuple(
            sorted(found.words)
        )
    assert all(message.startswith("f") and message.isprintable() for message in messages)


@settings(max_examples=600, derandomize=True, deadline=None)
@given(CONTENTS, CHOICES, CHOICES, st.sampled_from([None, None, 5]))
def test_any_content(data, column, weights, only):
    check(data, column=column, weights=weights, length=only)


@given(st.integers(4, 2000), st.integers(0, 255))
def test_a_parquet_file_with_a_wrong_byte(place, value):
    sink = io.BytesIO()
    pq.write_table(pa.table({"word": ["slate", "crane"], "weight": [1.5, 2]}), sink)
    data = bytearray(sink.getvalue())
    data[place % len(data)] = value
    check(bytes(data))


@given(
    st.integers(2, 12).flatmap(
        lambda n: st.dictionaries(st.text("abcñßж", min_size=n, max_size=n), st.integers(1, 999), min_size=1)
    ),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from([[], [["word", "weight"]], [["My list", ""], [], ["Word", "Frequency"]]]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_what_a_spreadsheet_writes_is_read_back(weights, separator, quoting, top, encoding):
    sink = io.StringIO()
    csv.writer(sink, delimiter=separator, quoting=quoting).writerows([*top, *weights.items()])
    assert parse_list(sink.getvalue().encode(encoding), "f.csv").weights == weights
