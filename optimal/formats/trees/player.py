"""The web board as one file, and its advice as one JavaScript module. Both hold a tree, its game and the engine."""

import base64
import gzip
import json
import posixpath
import re
from collections.abc import Iterable
from html import escape
from pathlib import Path
from urllib.parse import quote

from optimal.base.tables import names
from optimal.formats.opener_tables import shipped_totals
from optimal.formats.trees import cheatsheet
from optimal.game import bundled, familiarity
from optimal.game.daily import answers, model
from optimal.game.familiarity import newer_words, runners_up, unlisted_weight
from optimal.game.game import Game
from optimal.game.nodes import BareTree
from optimal.game.offensive import is_offensive
from optimal.game.rules import MODES
from optimal.game.summary import list_info, list_label

_STATIC = Path(__file__).parents[2] / "web" / "static"
_IMPORT = re.compile(r'^import (\{[^}]*\}|\* as \w+) from "([./\w]+)\.js";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|(?:async )?function\*?) (\w+))", re.MULTILINE)
_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; "
    "img-src data:"
)
_RANKED = 30


def player(tree: BareTree, levels: int) -> str:
    """The board's page, with all that it links to inside it."""
    head = (
        '<meta name="generator" content="optimal export">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        f"<title>{escape(cheatsheet.title(tree))}</title>\n<style>\n{_read('css/sheet.css')}</style>"
    )
    body = (
        f'<article id="cheatsheet">\n{cheatsheet.as_html(tree, levels)}\n</article>\n'
        f'<script id="exported" type="application/json">{_data(tree)}</script>\n'
        f'<script id="worker" type="text/plain">"use strict";\n{_bundle("local/worker")}</script>\n'
        f'<script type="module">\n{_bundle("local/connect", "main")}</script>\n</body>'
    )
    page = re.sub(r' *<script type="module" src=.*\n', "", _read("index.html"))
    page = re.sub(r'<link rel="stylesheet" href="static/(.*)">', lambda tag: f"<style>\n{_read(tag[1])}</style>", page)
    page = page.replace("static/icon.svg", "data:image/svg+xml," + quote(_read("icon.svg").strip()))
    return re.sub("<title>.*</title>|</body>", lambda tag: body if tag[0] == "</body>" else head, page)


def module(tree: BareTree) -> str:
    return f'{_bundle("local/module")}export const advise = modules["local/module"].adviser({_data(tree)});\n'


def _read(name: str) -> str:
    return (_STATIC / name).read_text(encoding="utf-8")


def _data(tree: BareTree) -> str:
    """What js/local/library.js reads, as JSON."""
    game, name = tree.game, tree.game.name or tree.game.fingerprint[:12]
    is_daily = name == bundled.DAILY and game.past is not None and not (game.past.as_of or game.past.hidden)
    label = list_label(game) if game.name else f"A list of {len(game.answers):,} words"
    # An opener that the user chose is a fixed opening: a review must not take it for the best.
    is_chosen = tree.status == "optimal" and not tree.all_openers and tree.opener != game.default_opener
    opening = tree.opening or (tree.opener,) * is_chosen
    opener = None if opening else tree.opener
    ranking = [(word, total) for word, total in shipped_totals(game).items() if total is not None]
    data = {
        "list": {"id": name, "label": label, "past": None, **list_info(game)},
        "start": {"words": name, "mode": game.mode, "max_depth": game.max_depth}
        | {"opener": ",".join(opening), "objective": tree.objective},
        "answers": " ".join(game.answers),
        "units": game.weights and [game.units[word] for word in game.answers],
        "unit": game.amount(1),
        "guesses": " ".join(game.guesses),
        "spellings": {word: shown for word in game.guesses if (shown := game.display(word)) != word},
        "familiarity": _figures(familiarity.levels().get(word, familiarity.UNKNOWN) for word in game.guesses),
        "offensive": " ".join(filter(is_offensive, game.guesses)),
        "bundled": game.name is not None,
        **_other_words(game),
        # In the order of `walk`, so the page finds the tree's shape by colouring the answers.
        "tree": {"guesses": " ".join(visit.node.guess for visit in tree.visits), "status": tree.status}
        | {"all_openers": tree.all_openers, "opening": opening, "objective": tree.objective},
        "openers": {mode: game.replace(mode=mode).default_opener or opener for mode in MODES},
        "ranking": ranking[:_RANKED] or None,
        "headers": sorted(names.WORDS),
        "past_summary": game.past and game.past.summary,
        "daily": _daily(game) if is_daily else None,
        "engine": base64.b64encode(gzip.compress((_STATIC / "engine.wasm").read_bytes(), mtime=0)).decode(),
    }
    # With no < in it, no word can end its element.
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _figures(numbers: Iterable[int]) -> str:
    """Small numbers, a character each."""
    return "".join(chr(ord("=") + number) for number in numbers)


def _other_words(game: Game) -> dict[str, object]:
    """For the daily game's vocabulary, the words to fall back on where the lists lack an answer or a guess."""
    if not (likely := runners_up(game)):
        return {}
    return {
        "likely": " ".join(sorted(likely.difference(game.answers))),
        "newer": " ".join(sorted(newer_words(game).difference(game.guesses))),
        "unlisted_weights": _figures(map(unlisted_weight, game.guesses)),
    }


def _daily(game: Game) -> dict[str, object]:
    """The history and the constants from which the page weighs the answers afresh."""
    assert game.past
    unplayed = bundled.words(bundled.pair("nyt-2022").answers)
    admitted = sorted(set(bundled.words(bundled.pair("extended").answers)).difference(unplayed))
    return {
        "first_day": answers.FIRST_DAY.isoformat(),
        "same_puzzle_days": answers.SAME_PUZZLE_DAYS,
        "shipped": " ".join(word for _, word in answers.shipped()),
        "own": [answer.to_dict() for answer in game.past.own],
        "tiers": {"admitted": " ".join(admitted), "unplayed": " ".join(unplayed)},
        "prior": model.PRIOR,
        "decay": model.DECAY,
        "heaviest": model.HEAVIEST,
        "early_until": model.EARLY_UNTIL.isoformat(),
    }


def _bundle(*names: str) -> str:
    """These scripts, each after its imports. A page from disk cannot load modules, so each becomes a closure."""
    done: dict[str, str] = {}

    def add(name: str) -> str:
        if name not in done:
            text = _IMPORT.sub(lambda line: taken(line, posixpath.dirname(name)), _read(f"js/{name}.js"))
            exported = ", ".join(each for _, each in _EXPORT.findall(text))
            text = _EXPORT.sub(r"\1", text)
            done[name] = f'modules["{name}"] = (() => {{\n{text}return {{ {exported} }};\n}})();\n'
        return name

    def taken(line: re.Match[str], folder: str) -> str:
        other = add(posixpath.normpath(posixpath.join(folder, line[2])))
        return f'const {line[1].removeprefix("* as ").replace(" as ", ": ")} = modules["{other}"];\n'

    for name in names:
        add(name)
    return "const modules = {};\n" + "".join(done.values())
