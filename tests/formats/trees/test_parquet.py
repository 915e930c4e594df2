import json
import subprocess
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from optimal import Game, InputError, Tree, load
from optimal.formats.trees import parquet
from optimal.game.nodes import Node
from tests import naive
from tests.tree.samples import ANSWERS, change, random_tree, rewrite, sample


@pytest.fixture
def path(tmp_path):
    sample("bounded").save(tmp_path / "tree.parquet")
    return tmp_path / "tree.parquet"


def fixture(name):
    """Every release must open these files. Never write them again."""
    return Path(__file__).parents[2] / "tree" / f"version-{name}.parquet"


@pytest.mark.parametrize("version", [1, 2])
def test_every_version_opens(version):
    tree = load(fixture(version))
    weights = {"sueño": 2.5, "dueño": 1, "suena": 1, "trapo": 4}
    assert tree.game == Game(weights, ["señor"], "hard", 4, weights)
    assert (tree.status, tree.total, tree.distribution) == ("optimal", 14.5, (1, 3))
    assert tree.next([("sueño", "BGGGG")]) == "dueño"


@pytest.mark.parametrize("version", [1, 2])
def test_every_version_keeps_an_opening_and_an_objective(version):
    tree = load(fixture(f"{version}-aim"))
    assert (tree.status, tree.opening, tree.objective, tree.misses) == ("optimal", ("bumpy", "jibed"), "wins", 3)


def test_version_1_keeps_its_claim_for_all_openers_and_its_second_digest(path):
    assert load(fixture("1-all-openers")).all_openers
    path.write_bytes(fixture("1-aim").read_bytes())
    aim = json.loads(pq.read_metadata(path).metadata[b"optimal.aim"])
    rewrite(path, metadata={"optimal.aim": json.dumps(aim | {"opening": []})})
    with pytest.raises(InputError, match="was edited"):
        load(path)


def test_a_tree_for_an_earlier_daily_history_opens():
    tree = load(fixture("1-daily"))
    assert (tree.opener, tree.status, round(tree.average, 2)) == ("sater", "optimal", 3.11)


def test_the_status_is_true_whatever_the_aim(path):
    load(fixture("1-aim")).save(path)
    assert pq.read_metadata(path).metadata[b"optimal.status"] == b"optimal"


def test_the_rows_alone_give_the_expected_guesses_and_the_winning_ones():
    tree = load(fixture("1-daily"))
    rows = tree.to_arrow().to_pylist()
    assert rows[0]["total"] / rows[0]["weight"] == tree.average
    assert sorted(row["guess"] for row in rows if row["can_win"]) == list(tree.game.answers)


def test_a_copy_without_the_metadata_is_told_how_to_keep_it(path):
    pq.write_table(pq.read_table(path).replace_schema_metadata(), path)
    with pytest.raises(InputError, match=r"lost the metadata.*polars.*DuckDB"):
        load(path)


def test_the_file_is_plain_parquet(path):
    file = pq.ParquetFile(path)
    assert file.read().to_pydict() == {
        "node": [0, 1, 2, 3, 4, 5],
        "parent": [None, 0, 0, 2, 2, 2],
        "feedback": [None, "BBBBB", "BGGGG", "BBBBB", "BBBBY", "GBBBB"],
        "guess": ["bumpy", "crane", "jibed", "lumpy", "dumpy", "jumpy"],
        "depth": [1, 2, 2, 3, 3, 3],
        "remaining": [5, 1, 3, 1, 1, 1],
        "total": [12, 1, 6, 1, 1, 1],
        "weight": [5, 1, 3, 1, 1, 1],
        "can_win": [True, True, False, True, True, True],
    }
    assert json.loads(file.metadata.metadata[b"optimal.game"])["answers"] == sorted(ANSWERS)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(naive.games() | naive.games(weighted=True), st.randoms(use_true_random=False))
def test_round_trip(tmp_path_factory, game, random):
    path = tmp_path_factory.mktemp("tree") / "tree.parquet"
    tree = random_tree(game, random)
    tree.save(path)
    again = load(path)
    assert (again.game, again.root, again.status) == (game, tree.root, "unproven")


@pytest.mark.parametrize("weight", [0.25, 1e30, 10**13])
def test_weighted_totals_are_in_the_users_units(tmp_path, weight):
    sample(weights=dict.fromkeys(ANSWERS, weight)).save(tmp_path / "tree")
    assert pq.ParquetFile(tmp_path / "tree").read()["total"][0].as_py() == pytest.approx(12 * weight)
    assert load(tmp_path / "tree").total == pytest.approx(12 * weight)


def test_bytes_do_not_depend_on_the_order_of_children(path, tmp_path):
    tree = sample("bounded")
    tree.root.children = dict(reversed(tree.root.children.items()))
    tree.save(tmp_path / "other")
    assert (tmp_path / "other").read_bytes() == path.read_bytes()


def test_a_failed_save_keeps_the_old_file(path):
    with pytest.raises(InputError):
        Tree(sample().game, Node("bumpy"), "unproven").save(path)
    assert load(path).total == 12
    assert list(path.parent.iterdir()) == [path]


def test_saving_and_loading_import_nothing_heavy(path):
    """The hook sees attempts too, so the test holds where pandas is not installed."""
    script = f"""
import sys
sys.addaudithook(lambda event, args: event == "import" and print(args[0]))
from optimal import load
load({str(path)!r}).save({str(path)!r})
"""
    imported = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "pyarrow.parquet" in imported
    assert not imported & {"numba", "pandas", "pyarrow.dataset", "pyarrow.compute"}


def test_a_cut_file_is_refused(path):
    data = path.read_bytes()
    for size in range(0, len(data), 7):
        with pytest.raises(InputError, match=r"cut short|not a Parquet file"):
            parquet.read_stored(data[:size], "tree")


def test_a_changed_byte_is_refused_or_harmless(path):
    data, tree, refused = path.read_bytes(), load(path), 0
    for at in range(0, len(data), 2):
        try:
            changed = data[:at] + bytes([data[at] ^ 1 << at % 7]) + data[at + 1 :]
            again = parquet.read_stored(changed, "tree").trusted()
        except InputError:
            refused += 1
        else:
            assert (again.game, again.root, again.status) == (tree.game, tree.root, tree.status)
    assert refused > len(data) // 4


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (change(1, guess="jibed"), "was edited"),
        (change(0, total=11), "was edited"),
        (change(2, can_win=True), "was edited"),
        (lambda rows: rows[:-1], "was edited"),
        (change(1, guess="\x1b[2J!"), r"damaged: '\\x1b"),
        (change(1, guess="cran"), "'cran' has 4 letters"),
        (change(1, guess=None), "no guess"),
        (change(1, feedback="GGGGG"), "not feedback"),
        (change(1, feedback="BGGGG"), "two guesses"),
        (change(1, node=2), "same node number"),
        (change(1, parent=None), "2 rows with no parent"),
        (change(1, parent=99), "no parent row"),
        (change(2, parent=3), "cycle"),
        (lambda rows: [row | {"depth": "one"} for row in rows], "depth has the type string"),
        (lambda rows: [{"node": 0}], "column named parent"),
    ],
)
def test_edited_rows_are_refused(path, rows, message):
    rewrite(path, rows)
    with pytest.raises(InputError, match=message):
        load(path)


def game_text(**changes):
    return json.dumps(sample().game.to_json() | changes)


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("tree", "3", "Upgrade"),
        ("tree", "one", "format version"),
        ("status", "optimal", "was edited"),
        ("all_openers", "true", "was edited"),
        ("aim", '{"opening": [], "objective": "wins", "misses": 0}', "was edited"),
        ("aim", "[]", "an opening and an objective"),
        ("status", "great", "status"),
        ("game", game_text(mode="hard"), "was edited"),
        ("game", game_text(answers=ANSWERS[:-1]), "answers does not match its fingerprint"),
        ("game", game_text(max_depth=0), "depth limit"),
        ("game", "[" * 5000, "does not describe a game"),
    ],
    ids=lambda value: value[:20],
)
def test_edited_metadata_is_refused(path, key, value, message):
    rewrite(path, metadata={f"optimal.{key}": value})
    with pytest.raises(InputError, match=message):
        load(path)


def test_foreign_and_missing_files(tmp_path):
    pq.write_table(pa.table({"word": ANSWERS}), tmp_path / "words.parquet")
    with pytest.raises(InputError, match="Parquet but not a tree"):
        load(tmp_path / "words.parquet")
    with pytest.raises(InputError, match="Cannot read"):
        load(tmp_path / "absent")


@pytest.mark.parametrize("limit", ["MAX_ROWS", "MAX_UNPACKED_BYTES"])
def test_limits(path, monkeypatch, limit):
    monkeypatch.setattr(parquet, limit, 5)
    with pytest.raises(InputError, match="the limit"):
        load(path)
