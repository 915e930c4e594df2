"""The certificate file, on claims that are written by hand. No search runs here, so `scripts/mutate` can use it."""

import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from optimal import Game, InputError
from optimal.audit import certificate as module
from optimal.audit.certificate import NONE, read_certificate
from tests.audit.test_guards import FOUR, Claim, forge, game_of, misses
from tests.tree.samples import rewrite

GAME = game_of(extra=["zz"], depth=3)
WEIGHTED = game_of(extra=["zz"], depth=1, weights=[0.5, 1, 1, 2])
PLAIN = forge(GAME, "ba", 9, Claim("ba:ca", NONE), Claim("zz:ea", 0, FOUR[::3]), Claim("", 1, FOUR[:1]))
COLUMNS = {
    "parent": [None, 0, 0, None],
    "guess": [None, 0, 4, None],
    "answer": [None, 1, 3, None],
    "bound": [9, None, 0, 1],
    "members": [[], [], [0, 3], [0]],
}


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    PLAIN.save(tmp_path / "proof")
    return tmp_path.joinpath("proof").relative_to(tmp_path)


def refusal(path):
    with pytest.raises(InputError) as raised:
        read_certificate(path)
    return str(raised.value)


def with_columns(path, **changes):
    metadata = pq.ParquetFile(path).metadata.metadata
    pq.write_table(pa.table(COLUMNS | changes).replace_schema_metadata(metadata), path)
    return path


def broken(cause):
    return f"proof is not a whole certificate: {cause}. Copy it or write it again."


def test_the_file_is_as_documented(path):
    file = pq.ParquetFile(path)
    assert file.read().to_pydict() == COLUMNS
    assert file.schema_arrow.types == [pa.int32()] * 3 + [pa.int64(), pa.list_(pa.int32())]
    assert file.metadata.row_group(0).column(0).compression == "ZSTD"
    metadata = dict(file.metadata.metadata)
    assert Game.from_json(json.loads(metadata.pop(b"optimal.game"))) == GAME
    assert metadata == {b"optimal.certificate": b"2", b"optimal.opener": b"ba", b"optimal.objective": b"total"}


@pytest.mark.parametrize(
    ("written", "claim"),
    [
        (PLAIN, "no strategy that opens with BA wins every game within 3 guesses with a total below 9"),
        (forge(GAME, None, NONE), "no strategy wins every game within 3 guesses"),
        (
            forge(GAME.replace(max_depth=2), "ba,zz", NONE),
            "no strategy that opens with BA then ZZ wins every game within 2 guesses",
        ),
        (misses(GAME, None, 2**59 - 1), f"no strategy misses fewer than {2**59 - 1} within 3 guesses"),
        (misses(WEIGHTED, None, 5), "no strategy misses a weight below 2.5 within 1 guess"),
        (forge(WEIGHTED, None, 5), "no strategy wins every game within 1 guess with a weighted total below 2.5"),
    ],
)
def test_what_is_read_is_what_was_written(path, written, claim):
    written.save(path)
    read, weighted = read_certificate(path), "weighted " if written.game.weights else ""
    assert read.claim == f"On these 4 {weighted}answers and 5 guesses, in normal mode, {claim}."
    assert (read.game, read.opener, read.objective) == (written.game, written.opener, written.objective)
    assert [(name, row.tolist(), row.dtype) for name, row in read.rows.items()] == [
        (name, row.tolist(), "int64") for name, row in written.rows.items()
    ]
    assert (read.offsets.tolist(), read.listed.tolist()) == (written.offsets.tolist(), written.listed.tolist())


def test_heavier_answers_are_numbered_first():
    assert forge(WEIGHTED, None, 0).answers == ["ea", "ca", "da", "ba"]


def test_other_writers_types_are_read(path):
    members = pa.array([None, [], [0, 3], [0]], pa.large_list(pa.uint8()))
    read = read_certificate(with_columns(path, members=members, notes=["a", "b", "c", "d"]))
    assert (read.offsets.tolist(), read.listed.tolist()) == ([0, 0, 0, 2, 3], [0, 3, 0])


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"parent": [None, 1, 0, None]}, "a claim does not follow its parent"),
        ({"parent": [None, -2, 0, None]}, "a claim does not follow its parent"),
        ({"parent": [None, None, 0, None]}, "a claim names no position"),
        ({"guess": [None, None, 4, None]}, "a claim names no guess"),
        ({"guess": [None, 0, 5, None]}, "a claim names no guess"),
        ({"answer": [None, 1, 4, None]}, "a claim names no answer"),
        ({"members": [[0], [], [0, 3], [0]]}, "its first claim is not about the whole game"),
        ({"members": [[], [], [0, 4], [0]]}, "a claim lists an answer that does not exist"),
        ({"members": [[], [], [None, 3], [0]]}, "a claim lists an answer that does not exist"),
        ({"members": [[], [], [3, 0], [0]]}, "a claim lists its answers out of order"),
        ({"members": [[], [], [3, 3], [0]]}, "a claim lists its answers out of order"),
        ({"members": pa.array([[0]] * 4, pa.list_(pa.int32(), 1))}, "its members are not lists"),
        ({"members": [[], [], [0.5], [0]]}, "its columns are not whole numbers"),
        ({"bound": [9.5, None, 0, 1]}, "its columns are not whole numbers"),
        ({"bound": [9, -2, 0, 1]}, "a bound is negative"),
        ({"bound": [9, 2**59, 0, 1]}, "a bound is too large"),
        ({name: pa.array(column)[:0] for name, column in COLUMNS.items()}, "it must hold from 1 to 33,554,432 claims"),
    ],
)
def test_a_number_that_points_at_nothing_is_refused(path, changes, cause):
    assert refusal(with_columns(path, **changes)) == broken(cause)


@pytest.mark.parametrize(
    ("metadata", "message"),
    [
        ({"optimal.opener": "ba,qq"}, broken("its opener is not among its guesses")),
        ({"optimal.opener": "ba,ca,zz,ba"}, broken("its opening is longer than its depth limit")),
        ({"optimal.objective": "depth"}, broken("its objective is neither total nor wins")),
        ({"optimal.objective": "wins"}, broken("a claim about misses has no bound")),
        ({"optimal.game": "{}"}, broken("it is cut short, changed, or not Parquet")),
        ({"optimal.certificate": "3"}, "proof was written by a newer release. Upgrade optimal."),
    ],
)
def test_metadata_that_does_not_fit_is_refused(path, metadata, message):
    rewrite(path, metadata=metadata)
    assert refusal(path) == message


def test_other_files_are_refused(path):
    pq.write_table(pa.table(COLUMNS), path, store_schema=False)
    assert refusal(path) == "proof is not a certificate. `optimal solve --certificate FILE` writes one."
    path.write_bytes(path.read_bytes()[:-1])
    assert refusal(path) == broken("it is cut short, changed, or not Parquet")


def test_a_changed_page_is_noticed(path):
    data, column = bytearray(path.read_bytes()), pq.ParquetFile(path).metadata.row_group(0).column(3)
    data[data.index(b"\x09\0", column.dictionary_page_offset, column.data_page_offset)] = 8
    path.write_bytes(data)
    assert refusal(path) == broken("it is cut short, changed, or not Parquet")


@pytest.mark.parametrize(("limit", "enough"), [("MAX_CLAIMS", 4), ("MAX_LISTED", 5), ("MAX_UNPACKED_BYTES", 2**20)])
def test_the_size_is_limited(path, monkeypatch, limit, enough):
    monkeypatch.setattr(module, limit, enough)
    assert read_certificate(path).bound == 9
    monkeypatch.setattr(module, limit, 3)
    assert refusal(path).startswith("proof is not a whole" if limit == "MAX_CLAIMS" else "proof is too large: ")


def test_the_members_count_against_the_limit(path, monkeypatch):
    monkeypatch.setattr(module, "MAX_LISTED", 4)
    assert refusal(path).startswith("proof is too large: ")


def test_a_column_that_is_not_used_is_not_unpacked(path):
    table = pa.table(COLUMNS | {"notes": ["abcdefgh"] * 4}).replace_schema_metadata(pq.read_metadata(path).metadata)
    pq.write_table(table, path, compression="none", write_page_checksum=True)
    path.write_bytes(path.read_bytes().replace(b"abcdefgh", b"hgfedcba"))
    assert read_certificate(path).bound == 9


def test_the_lists_are_stored_compactly(path):
    forge(Game(["éa", "ba"]), None, 0).save(path)
    assert '["ba","éa"]' in pq.read_metadata(path).metadata[b"optimal.game"].decode()
