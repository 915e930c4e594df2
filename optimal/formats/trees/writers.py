"""A tree as text, in other people's formats and as a Graphviz graph."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from typing import Any

from optimal.game.colours import AS_DIGITS
from optimal.game.nodes import BareTree, Node
from optimal.game.rules import Row

_DOT_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def _games(tree: BareTree) -> list[tuple[Row, ...]]:
    """Each answer's game, its winning row included, in the order of the colours."""
    won = "G" * tree.game.length
    return sorted((*visit.history, (visit.node.guess, won)) for visit in tree.visits if visit.wins)


def _selby_lines(tree: BareTree) -> Iterator[list[str]]:
    for rows in _games(tree):
        yield [field for turn, (guess, colours) in enumerate(rows, 1) for field in (guess, f"{colours}{turn}")]


def selby(tree: BareTree) -> str:
    """The hollow style: what a line shares with the one above is blank."""
    lines: list[str] = []
    above: list[str] = []
    for fields in _selby_lines(tree):
        shared = next((i for i, (old, new) in enumerate(zip(above, fields, strict=False)) if old != new), 0)
        lines.append(" ".join(" " * len(str(field)) if i < shared else field for i, field in enumerate(fields)))
        above = fields
    return "\n".join(lines) + "\n"


def selby_full(tree: BareTree) -> str:
    """Every line whole."""
    return "".join(" ".join(fields) + "\n" for fields in _selby_lines(tree))


def paths(tree: BareTree) -> str:
    """Each answer's guesses. There is no newline at the end, which some readers take for an empty game."""
    games = sorted(_games(tree), key=lambda rows: rows[-1][0])
    return "\n".join(",".join(guess for guess, _ in rows) for rows in games)


def nested_json(tree: BareTree) -> str:
    """Nodes of a guess and a map by colours; a last guess is a bare word."""
    winners = {id(visit.node) for visit in tree.visits if visit.wins}

    def nest(node: Node) -> dict[str, Any]:
        branches = {
            colours.translate(AS_DIGITS): nest(child) if child.children else child.guess
            for colours, child in node.children.items()
        }
        if id(node) in winners:
            branches["2" * tree.game.length] = node.guess
        return {"guess": node.guess, "map": dict(sorted(branches.items()))}

    return json.dumps(nest(tree.root), ensure_ascii=False, separators=(",", ":")) + "\n"


def dot(tree: BareTree) -> str:
    """A box for each guess, with the answers left if there are several, filled if the guess can win."""
    lines = ["digraph strategy {", "  rankdir=LR;", '  node [shape=box, fillcolor="#c9e7c4"];']
    numbers: dict[tuple[Row, ...], int] = {}
    for number, visit in enumerate(tree.visits):
        numbers[visit.history] = number
        label = tree.game.display(visit.node.guess).translate(_DOT_ESCAPES)
        if len(visit.answers) > 1:
            label += f"\\n{len(visit.answers)} answers"
        lines.append(f'  n{number} [label="{label}"{", style=filled" if visit.wins else ""}];')
        if visit.history:
            lines.append(f'  n{numbers[visit.history[:-1]]} -> n{number} [label="{visit.history[-1][1]}"];')
    return "\n".join([*lines, "}", ""])


WRITERS: dict[str, Callable[[BareTree], str]] = {
    "selby": selby,
    "selby-full": selby_full,
    "paths": paths,
    "json": nested_json,
    "dot": dot,
}
