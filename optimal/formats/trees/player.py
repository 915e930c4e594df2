"""The one-file player: the web board's own styles and scripts, a tree and its cheat sheet, in one page."""

import json
import re
from html import escape
from pathlib import Path
from urllib.parse import quote

from optimal.formats.trees import cheatsheet
from optimal.game.nodes import BareTree
from optimal.game.tiles import tiles_in

_STATIC = Path(__file__).parents[2] / "web" / "static"
_STYLES = "theme", "page", "board", "charts", "player"
_IMPORT = re.compile(r'^import (\{[^}]*\}|\* as \w+) from "\./(\w+)\.js";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|function) (\w+))", re.MULTILINE)


def player(tree: BareTree, levels: int) -> str:
    parts = {
        "title": escape(cheatsheet.title(tree)),
        "icon": "data:image/svg+xml," + quote(_read("icon.svg").strip()),
        "about": escape(" ".join(cheatsheet.about(tree))),
        "styles": "".join(_read(f"css/{name}.css") for name in _STYLES),
        "cheatsheet": cheatsheet.as_html(tree, levels),
        # With no < in it, no word can end its element.
        "tree": json.dumps(_data(tree), ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        "scripts": "const modules = {};\n" + "".join(_with_imports("player", {}).values()),
    }
    return re.sub(r"\{\{(\w+)\}\}", lambda field: parts[field[1]], _read("player.html"))


def _read(name: str) -> str:
    return (_STATIC / name).read_text(encoding="utf-8")


def _data(tree: BareTree) -> dict[str, object]:
    """The guesses come in the order of `walk`, so the page finds the tree's shape by colouring the answers."""
    game = tree.game
    letters = tiles_in(game.guesses)
    return {
        "list": {
            "id": game.fingerprint[:12],
            "label": game.name or f"{len(game.answers):,}-word list",
            "length": game.length,
            "fold_accents": game.fold_accents,
            "past": game.past and {"summary": game.past.summary},
            "tile_rule": game.letters,
            "letters": [(letter, game.capitals(letter)) for letter in letters],
        },
        "mode": game.mode,
        "max_depth": game.max_depth,
        "status": tree.status,
        "all_openers": tree.all_openers,
        "opening": tree.opening,
        "objective": tree.objective,
        "answers": " ".join(game.answers),
        "weights": game.weights and [game.units[word] for word in game.answers],
        "others": " ".join(word for word in game.guesses if word not in game.units),
        "accented": {word: shown for word in game.guesses if (shown := game.display(word)) != word},
        "guesses": " ".join(visit.node.guess for visit in tree.visits),
    }


def _with_imports(name: str, done: dict[str, str]) -> dict[str, str]:
    """Add a script to `done` after its imports. A page from disk cannot load modules, so each is a closure."""
    if name not in done:
        text = _read(f"js/{name}.js")
        for _, other in _IMPORT.findall(text):
            _with_imports(other, done)
        names = ", ".join(exported for _, exported in _EXPORT.findall(text))
        text = _IMPORT.sub(lambda line: f"const {line[1].removeprefix('* as ')} = modules.{line[2]};\n", text)
        text = _EXPORT.sub(r"\1", text)
        done[name] = f"modules.{name} = (() => {{\n{text}return {{ {names} }};\n}})();\n"
    return done
