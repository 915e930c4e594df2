"""Mutation-test optimal/audit with mutmut, and hold the survivors to tests/audit/survivors.toml.

It works on a copy, run as plain Python. mutmut skips decorated functions, so the copy has none.
"""

import ast
import json
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from operator import eq
from pathlib import Path
from typing import NamedTuple

import click

ROOT = Path(__file__).resolve().parents[1]
SURVIVORS = Path("tests/audit/survivors.toml")
AUDIT = Path("optimal/audit")
JIT = ("kernel", "step", "inlined")
# So that tiny certificates fill several batches, stints and pools, and a runaway mutant fills no memory.
SMALLER = {"BYTES": 3, "STINT": 64, "_AT_ONCE": 7, "MAX_BYTES": 2**24}
# By mutmut's exit code for a mutant. Any other code means that it is still alive.
DEATHS = {1: "failed a test", 3: "failed a test", 24: "never ended", -24: "never ended"}


class Plain(ast.NodeTransformer):
    """Drops the compiler's decorators, spells the others as calls, and shrinks the sizes."""

    def visit_FunctionDef(self, node: ast.FunctionDef) -> list[ast.stmt]:
        names, node.decorator_list = [ast.unparse(decorator) for decorator in node.decorator_list], []
        calls = [ast.parse(f"{node.name} = {name}({node.name})").body[0] for name in names[::-1] if name not in JIT]
        return [*ast.parse(f"{node.name} = None").body] if node.name in JIT else [node, *calls]

    def visit_Assign(self, node: ast.Assign) -> ast.Assign:
        if (name := ast.unparse(node.targets[0])) in SMALLER:
            node.value = ast.Constant(SMALLER[name])
        return node


class Mutant(NamedTuple):
    change: str  # The function, and the words that changed. Unlike mutmut's number, it outlasts edits nearby.
    fate: str | None


def prepare(folder: Path) -> None:
    for part in "optimal", "tests":
        shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("__pycache__"), dirs_exist_ok=True)
    shutil.copy2(ROOT / "pyproject.toml", folder)
    for source in (ROOT / AUDIT).glob("*.py"):
        plain = ast.unparse(Plain().visit(ast.parse(source.read_bytes())))
        (folder / AUDIT / source.name).write_text(plain + "\n", encoding="utf-8")


def run_mutmut(folder: Path, workers: int) -> None:
    settings = {
        "NUMBA_DISABLE_JIT": "1",
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        "PYTHONPATH": "",
        "PYTHONHASHSEED": "0",
    }
    command = [sys.executable, "-m", "mutmut", "run", "--max-children", str(workers)]
    if subprocess.run(command, cwd=folder, env=os.environ | settings, stdout=sys.stderr, check=False).returncode:
        raise click.ClickException("mutmut did not finish. Fix what it reports above.")


def snippet(old: str, new: str) -> str:
    """The words that differ, and their neighbours."""
    before, after = old.split(), new.split()
    same = [len(list(takewhile(bool, map(eq, before[::way], after[::way])))) for way in (1, -1)]
    first, last = (max(count - 2, 0) for count in same)
    return " => ".join(" ".join(words[first : len(words) - last]) for words in (before, after))


def mutants_in(folder: Path) -> Iterator[Mutant]:
    for results in sorted((folder / "mutants" / AUDIT).glob("*.py.meta")):
        source = results.with_suffix("")
        functions = [node for node in ast.walk(ast.parse(source.read_bytes())) if isinstance(node, ast.FunctionDef)]
        lines = {
            function.name: ast.unparse(function).replace(function.name, "", 1).splitlines() for function in functions
        }
        for name, code in json.loads(results.read_bytes())["exit_code_by_key"].items():
            function = name.rpartition(".")[2]
            stem = function.partition("__mutmut_")[0]
            pairs = zip(lines[f"{stem}__mutmut_orig"], lines[function], strict=False)
            line = next((snippet(old, new) for old, new in pairs if old != new), "no change")
            yield Mutant(f"{source.stem}.{stem[2:].replace('ǁ', '.')}: {line}", DEATHS.get(code))


def report(mutants: list[Mutant]) -> bool:
    """Print the counts and whatever is amiss, and return whether all is well."""
    groups = tomllib.loads((ROOT / SURVIVORS).read_text(encoding="utf-8"))["group"]
    explained = Counter(change for group in groups if group["reason"] for change in group["mutants"])
    alive = Counter(mutant.change for mutant in mutants if not mutant.fate)
    for change in (alive - explained).elements():
        click.echo(f"Survived: {change}")
    for change in (explained - alive).elements():
        click.echo(f"Stale: {change}")
    fates = Counter(mutant.fate or "survived" for mutant in mutants)
    click.echo(f"{len(mutants):,} mutants: {', '.join(f'{count:,} {fate}' for fate, count in fates.most_common())}.")
    if alive != explained:
        click.echo(f"Kill each survivor with a test or explain it in {SURVIVORS}, and remove what is stale there.")
    return bool(mutants) and alive == explained


@click.command(help=__doc__)
@click.option("--workers", type=click.IntRange(1), default=os.cpu_count() or 1, help="Default: one for each core.")
@click.option(
    "--keep",
    type=click.Path(file_okay=False, path_type=Path),
    help="Work in this folder. A later run there skips the mutants whose function and tests have not changed.",
)
def main(workers: int, keep: Path | None) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = (keep or Path(temporary)) / "mutation"
        prepare(folder)
        run_mutmut(folder, workers)
        sys.exit(0 if report(list(mutants_in(folder))) else 1)


if __name__ == "__main__":
    main()
