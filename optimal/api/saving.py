"""Where a search's result goes. A finished search replaces the file that its user named; nothing else costs a file."""

from __future__ import annotations

import re
import sys
import threading
from contextlib import suppress
from importlib import import_module
from itertools import repeat
from pathlib import Path
from typing import TYPE_CHECKING

from optimal.base.errors import InputError
from optimal.base.files import write_bytes
from optimal.base.outputs import REPLACE, Occupant, Saved, reserve, save_with_care
from optimal.base.reading import read_bytes
from optimal.game.aim import Objective
from optimal.game.game import Game
from optimal.tree.strategy import Tree

if TYPE_CHECKING:
    from optimal.api.ranking import Ranking
    from optimal.api.solving import DepthResult, Result

TREE, TABLE = "the tree", "the table"


def default_name(stem: str, start: str, objective: Objective, *, bounded: bool = False) -> str:
    # An opener such as 8/2=4 holds characters that a file name cannot.
    start = re.sub(r'[/\\*?"<>|%]', lambda mark: f"%{ord(mark[0]):02X}", start).replace(",", "-")
    return f"{stem}-{start}{'-wins' * (objective == 'wins')}{'-bounded' * bounded}.parquet"


def reserve_default_name(stem: str, game: Game, start: str | None, objective: Objective, other: str | None) -> None:
    """Reserve the tree's default name. While the opener is unknown, that may be the name of the `other` output."""
    if start is None and other is not None:
        name = Path(other).name
        start = next((word for word in game.guesses if default_name(stem, word, objective) == name), None)
    reserve(default_name(stem, start or "", objective), TREE)


def import_writer_meanwhile() -> None:
    """Import PyArrow on another core while a search leaves the GIL free. It takes as long as the search for SALET."""

    def work() -> None:
        with suppress(Exception):  # The import that saves the tree reports it.
            import_module("pyarrow.parquet")
        threading.Event().wait()  # PyArrow 25 crashes once the thread that imported it has ended.

    if "pyarrow" not in sys.modules:
        threading.Thread(target=work, daemon=True).start()


def save_tree(result: Result | DepthResult, path: str | None, stem: str = "") -> Saved | None:
    """Save the result's tree, if it has one: at `path`, or else under a default name that begins with `stem`."""
    if (tree := result.tree) is None:
        return None
    from optimal.formats.trees.parquet_writer import tree_bytes

    named, bounded, data = path is not None, result.status == "bounded", tree_bytes(tree)

    def judge(name: str) -> Occupant:
        if named and not bounded:
            return REPLACE
        try:
            if read_bytes(name) == data:  # The same job again, which is not worth the time to read it.
                return REPLACE
            from optimal.api.loading import load

            old = load(Path(name))
        except InputError:
            return REPLACE if named else Occupant("stays", "holds something else")
        if not old.game.replace(max_depth=tree.game.max_depth).plays_like(tree.game):
            return REPLACE if named else Occupant("stays", "holds another game's tree")
        return _weigh(old, tree, any_opener=result.all_openers and named, named=named)

    path = path or default_name(stem, tree.start, tree.objective, bounded=bounded)
    return save_with_care(path, TREE, lambda name: write_bytes(name, data), judge)


def _weigh(old: Tree, new: Tree, *, any_opener: bool, named: bool) -> Occupant:
    """Two trees for the same lists and mode. An unproven `new` one comes from a search for the least depth."""
    for_depth = new.status == "unproven"
    old_cost, new_cost = ((tree.max_depth,) if for_depth else (tree.misses, tree.total) for tree in (old, new))
    same_rules = for_depth or (old.game.plays_like(new.game) and old.objective == new.objective)
    if not (same_rules and (any_opener or old.start == new.start)):
        precious = not named or old.status == "optimal" or old_cost <= new_cost
        return Occupant("stays", "holds the tree of another search") if precious else REPLACE
    if new.status == "optimal":
        wider = old.all_openers and not new.all_openers
        return Occupant("serves", "holds this tree, proven best among all openers") if wider else REPLACE
    if old_cost <= new_cost:
        kind = "a proven tree" if old.status == "optimal" else "a tree that is at least as good"
        return Occupant("serves", f"already holds {kind}")
    return Occupant("stays", "holds a proven tree") if old.status == "optimal" else REPLACE


def save_ranking(ranking: Ranking, path: str) -> Saved:
    """A CSV table does not name its game, so one that may be worth more than an unfinished ranking always stays."""

    def judge(name: str) -> Occupant:
        if ranking.complete or not (old := _columns(name)).get("opener"):
            return REPLACE
        if "ranking" not in old:
            return Occupant("stays", "holds a finished ranking")
        new = [(getattr(row, "misses", 0), row.total) for row in ranking.openers]
        rows = zip(old.get("misses") or repeat("0"), old["total"], strict=False)
        costs = [(float(misses or 0), float(total)) for misses, total in rows if total]
        no_worse = len(new) >= len(costs) and all(mine <= theirs for mine, theirs in zip(new, costs, strict=False))
        return REPLACE if no_worse else Occupant("stays", "holds a ranking that got further")

    return save_with_care(path, TABLE, ranking.save, judge)


def _columns(path: str) -> dict[str, list[str]]:
    """Those of a ranking's file. Another file has none."""
    import pyarrow as pa
    from pyarrow import csv, parquet

    try:
        file = Path(path).expanduser()
        table = csv.read_csv(file) if file.suffix.lower() == ".csv" else parquet.ParquetFile(file).read()
        for name in {"total"} | {"misses"}.intersection(table.column_names):
            table.column(name).cast(pa.float64(), safe=False)
    except (pa.ArrowException, OSError, KeyError):
        return {}
    return table.to_pydict()
