"""Imports point only down the layers and form no circle, and the light paths stay light."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

import pytest

import optimal.api

PACKAGE = Path(optimal.__file__).parent
# Top first. Layers in one set stand side by side.
LAYERS = [
    {"__init__", "__main__"},
    {"cli"},
    {"web", "tui", "mcp"},
    {"pairdle", "puzzle", "background"},
    {"api"},
    {"boards"},
    {"coach"},
    {"solver"},
    {"engine"},
    {"audit"},
    {"tree"},
    {"formats"},
    {"game"},
    {"base"},
]
LEVEL = {layer: level for level, layers in enumerate(LAYERS) for layer in layers}


def imported_by(path):
    """Every module that a file imports, at any nesting, by its full name."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            parents = path.relative_to(PACKAGE.parent).parts[: -node.level] if node.level else ()
            module = ".".join(filter(None, [*parents, node.module]))
            yield from (f"{module}.{alias.name}" for alias in node.names)


def layer_of(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


FILES = sorted(PACKAGE.rglob("*.py"))
IMPORTS = [(path, module) for path in FILES for module in imported_by(path)]
INNER = [
    (str(path.relative_to(PACKAGE)), layer_of(path), module.partition(".")[2].partition(".")[0])
    for path, module in IMPORTS
    if module.partition(".")[0] == "optimal" and module != "optimal.__version__"
]


def test_every_file_is_in_a_layer():
    assert {layer_of(path) for path in FILES} <= LEVEL.keys()


def test_imports_point_down():
    upward = [
        (file, target) for file, layer, target in INNER if target != layer and LEVEL.get(target, -1) <= LEVEL[layer]
    ]
    assert INNER
    assert upward == []


def module_of(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")


def test_no_imports_form_a_circle():
    """Late imports and those for type checkers count too. Reading `__version__` loads nothing, and does not."""
    modules = {module_of(path) for path in FILES}
    graph = {module: set() for module in modules}
    for path, name in IMPORTS:
        target = name if name in modules else name.rpartition(".")[0]
        if target in modules and name != "optimal.__version__":
            graph[module_of(path)].add(target)
    assert "optimal.formats.trees.parquet_writer" in graph["optimal.tree.strategy"]  # A late import.
    TopologicalSorter(graph).prepare()  # Its error lists the circle.


FRONT_ENDS = {"cli", "web", "tui", "mcp"}


def test_front_ends_import_only_the_library():
    """And `game` and `base`, of which its arguments and errors are made."""
    hidden = {layer for layer in LEVEL if LEVEL["api"] < LEVEL[layer] < LEVEL["game"]}
    assert [(file, target) for file, layer, target in INNER if layer in FRONT_ENDS and target in hidden] == []


def test_the_library_passes_on_only_what_a_front_end_uses_and_no_search():
    used = {name for path, name in IMPORTS if layer_of(path) in FRONT_ENDS}
    for name in imported_by(PACKAGE / "api" / "__init__.pyi"):
        home, _, short = name.rpartition(".")
        assert f"optimal.api.{short}" in used
        assert getattr(optimal.api, short) is getattr(import_module(home), short)
        assert not home.startswith(("optimal.solver", "optimal.audit")) or home.startswith("optimal.solver.run")


def modules_after(code):
    """Those that a new interpreter has loaded once it has run this."""
    command = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    return set(subprocess.run(command, check=True, capture_output=True, text=True).stdout.split())


def test_a_lookup_from_python_loads_no_solver():
    code = (
        "import optimal; optimal.feedback('salet', 'aback'); optimal.load('original').next();"
        "optimal.advise(optimal.Game.named(), ['salet:BYBBB'])"
    )
    loaded = modules_after(code)
    assert "optimal.coach.advice" in loaded
    assert not {"numba", "tqdm", "optimal.solver.analysis", "optimal.coach.standings"} & loaded


def test_only_the_solvers_call_the_engine():
    callers = "boards", "solver", "engine"
    assert [file for file, layer, target in INNER if target == "engine" and layer not in callers] == []


def test_the_game_needs_only_the_standard_library_but_for_the_state_folder():
    used = {module.partition(".")[0] for path, module in IMPORTS if layer_of(path) == "game" and path.stem != "state"}
    assert used - sys.stdlib_module_names == {"optimal", "regex"}  # Loaded only for graphemes.


def test_the_package_exports_only_its_public_names():
    names = {"Game", "load", "solve", "Result", "Tree", "OptimalError", "InputError", "NoAnswerError", "PlayerError"}
    names |= {"feedback", "advise", "review", "rank", "least_depth", "verify", "evaluate", "compare", "Progress"}
    names |= {"Advice", "Review", "Ranking", "DepthResult", "Verification", "Evaluation", "Comparison"}
    names |= {"tradeoff", "Tradeoff", "openers", "OpenerLookup", "hint", "Hint", "BoardsAdvice", "review_games"}
    assert set(optimal.__all__) == names
    assert all(getattr(optimal, name).__name__ == name for name in names)
    with pytest.raises(AttributeError, match="Analysis"):
        _ = optimal.Analysis


def test_building_a_game_on_the_command_line_imports_nothing_heavy():
    code = (
        "import optimal.cli.main, optimal.cli.output, optimal.cli.game_options as options;options.GameChoice().build()"
    )
    loaded = modules_after(code)
    assert "optimal.game.game" in loaded
    assert (
        not {
            "numba",
            "numpy",
            "pyarrow",
            "regex",
            "rich",
            "tqdm",
            "importlib.metadata",
            "importlib.resources",
        }
        & loaded
    )


def test_no_command_loads_the_solver_for_its_help():
    code = (
        "from optimal.cli.main import COMMANDS, main;"
        "[main([name, '--help'], standalone_mode=False) for name in COMMANDS]"
    )
    loaded = modules_after(code)
    assert "optimal.cli.tradeoff" in loaded
    assert not {"numba", "numpy", "pyarrow", "optimal.solver.analysis"} & loaded
