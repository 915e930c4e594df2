"""Every Parquet reader refuses a file that unpacks past its limit, before it has spent the memory."""

import subprocess
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from optimal import InputError
from optimal.audit.certificate import read_certificate
from optimal.base import thrift
from optimal.base.parquet import PackedFile
from optimal.base.thrift import TooLargeError

CASES = Path(__file__).parents[1] / "cases" / "files"
MB = 2**20
LONG = "a" * 20_000


def packed(table, **options):
    sink = pa.BufferOutputStream()
    pq.write_table(pa.table(table), sink, **{"compression": "zstd"} | options)
    return sink.getvalue().to_pybytes()


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
@pytest.mark.parametrize(
    "arguments",
    [
        ["verify", CASES / "tree-unpacks-large.parquet"],
        ["verify", "--certificate", CASES / "certificate-unpacks-large.parquet"],
        ["solve", "--answers", CASES / "tree-unpacks-large.parquet"],
    ],
    ids=["tree", "certificate", "list"],
)
def test_each_reader_refuses_within_300_mb(arguments):
    code = (
        "import sys; from optimal.cli.main import main; code = main(standalone_mode=False);"
        "print(open('/proc/self/status').read().partition('VmHWM:')[2].split()[0]); sys.exit(code)"
    )
    done = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True)
    assert done.returncode == 2
    assert "the limit" in done.stderr
    assert int(done.stdout) < 300 * 1024


PREFIXES = {"use_dictionary": False, "column_encoding": "DELTA_BYTE_ARRAY"}
WAYS = {
    "plain": ([LONG] * 100, {"use_dictionary": False}),
    "dictionary": ([LONG] * 100, {}),
    "dictionary, second page format": ([LONG] * 100, {"data_page_version": "2.0"}),
    "stored as a dictionary": (pa.array([LONG] * 100).dictionary_encode(), {}),
    "large strings": (pa.array([LONG] * 100, pa.large_string()), {}),
    "row groups": ([LONG] * 100, {"row_group_size": 10}),
    "shared prefixes": ([LONG] * 100, PREFIXES),
    "shared prefixes, second page format": ([LONG] * 100, PREFIXES | {"data_page_version": "2.0"}),
    "wide nulls": (pa.nulls(100, pa.binary(20_000)), {}),
    "runs of a number": ([0] * 250_000, {}),
    "one long list": ([[0] * 250_000], {}),
    "a list of texts": ([[LONG] * 100], {}),
}


@pytest.mark.parametrize("way", WAYS)
def test_each_way_to_pack_two_megabytes(way):
    column, options = WAYS[way]
    data = packed({"word": column}, **options)
    assert len(data) < 20_000
    with pytest.raises(TooLargeError, match="more than 1 MB"):
        PackedFile(data).require_room(["word"], MB)
    PackedFile(data).require_room(["word"], 3 * MB)
    PackedFile(data).require_room(["other"], MB)


@pytest.mark.parametrize("options", [{}, PREFIXES, {"dictionary_pagesize_limit": 1000}, {"compression": "none"}])
def test_many_short_words_are_counted_as_they_are(options):
    data = packed({"word": [f"w{number}" for number in range(20_000)] + [None]}, **options)
    PackedFile(data).require_room(["word"], MB)
    with pytest.raises(TooLargeError):
        PackedFile(data).require_room(["word"], 100_000)


def test_a_column_cannot_hide_behind_a_namesake():
    data = packed(pa.table([["crane"], [{"inner": [LONG] * 100}]], names=["word", "word"]))
    with pytest.raises(TooLargeError):
        PackedFile(data).require_room(["word"], MB)


def with_footer_number(data, true, false):
    """The file with a number of its footer replaced, wherever it stands, by a smaller one in as many bytes."""

    def spelt(number, size):
        return bytes(2 * number >> 7 * place & 127 | 128 * (place < size - 1) for place in range(size))

    size, start = -(-(2 * true).bit_length() // 7), len(data) - 8 - int.from_bytes(data[-8:-4], "little")
    assert spelt(true, size) in data[start:]
    return data[:start] + data[start:].replace(spelt(true, size), spelt(false, size))


def test_a_footer_that_understates_the_size_is_not_believed():
    data = packed({"word": ["a" * 2 * MB]}, use_dictionary=False)
    data = with_footer_number(data, PackedFile(data).file.metadata.row_group(0).total_byte_size, 100)
    assert PackedFile(data).file.metadata.row_group(0).total_byte_size == 100
    with pytest.raises(TooLargeError):
        PackedFile(data).require_room(["word"], MB)


@pytest.mark.parametrize("column", [[0] * 12_345, [[0] * 12_345]], ids=["rows", "list"])
def test_a_footer_that_understates_the_values_is_damage(column):
    data = with_footer_number(packed({"word": column}), 12_345, 1)
    with pytest.raises(pa.ArrowInvalid, match="does not fit"):
        PackedFile(data).require_room(["word"], MB)


def test_too_many_pages_or_row_groups(monkeypatch):
    monkeypatch.setattr(thrift, "MAX_PARTS", 1000)
    words = {"word": [f"w{number}" for number in range(200)]}
    PackedFile(packed(words)).require_room(["word"], MB)
    with pytest.raises(TooLargeError, match="parts"):
        PackedFile(packed(words, row_group_size=1))
    with pytest.raises(TooLargeError, match="parts"):
        PackedFile(packed(words, data_page_size=1, write_batch_size=1, use_dictionary=False)).require_room(["word"], MB)


def test_a_certificate_of_texts_is_not_unpacked(tmp_path):
    whole = pq.ParquetFile(Path(__file__).parents[1] / "audit" / "certificate-v1.parquet")
    table = whole.read().replace_schema_metadata(whole.metadata.metadata)
    pq.write_table(table.set_column(0, "parent", table["parent"].cast(pa.string())), tmp_path / "proof")
    with pytest.raises(InputError, match="not whole numbers"):
        read_certificate(tmp_path / "proof")
