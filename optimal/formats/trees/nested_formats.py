"""Trees in JSON. A node's parts are known by what they hold, so their keys may be called anything."""

import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from optimal.base.errors import InputError
from optimal.base.files import quote
from optimal.base.limits import MAX_LENGTH
from optimal.formats.trees.line_formats import line_plays
from optimal.formats.trees.listing import Play, UnknownFormatError
from optimal.game.colours import is_colours, parse_colours, plain
from optimal.game.feedback import is_win, score
from optimal.game.nodes import MAX_TREE_DEPTH

# Names settle only what the content leaves open.
_GUESS_KEYS = ("guess", "nextguess", "bestguess", "word", "bestword", "best", "move", "play", "opener", "g", "w")
_BRANCH_KEYS = {"map", "children", "branches", "next", "edges", "subtrees", "responses", "outcomes"}
_COLOUR_KEYS = {"pattern", "feedback", "colours", "colors", "result", "response", "hint", "clue", "key"}
_TOO_DEEP = f"the JSON is nested more than {MAX_TREE_DEPTH} guesses deep, the limit."

Branches = list[tuple[str, Any]]
Texts = tuple[str, ...]
Spell = Callable[[str], str | None]


class _Object(tuple[tuple[str, Any], ...]):
    """An object as its pairs: a repeated key is two guesses for one history, not one."""


class _Number(str):
    """A number, as it was written."""


class _Parts(NamedTuple):
    guess: str
    branches: Branches


def json_plays(text: str, symbols: str) -> Iterator[Play]:
    """The games of nested nodes, of a map from histories to guesses, or of a list of paths."""
    try:
        value = json.loads(text, object_pairs_hook=_Object, parse_int=_Number)
    except json.JSONDecodeError as error:
        hint = "Correct it there." if text.endswith("}") and error.pos < len(text) else "Is it cut short?"
        raise InputError(f"line {error.lineno}, column {error.colno}: not valid JSON ({error.msg}). {hint}") from None
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    roots = list(islice(_roots(value, "the root", 3), 6))
    if len(roots) > 1:
        raise InputError(f"it holds several trees, at {', '.join(quote(at) for at, _ in roots)}. Save one by itself.")
    if roots:
        return _plays(roots[0][1], _speller(roots[0][1]))
    items = [item for _, item in value] if isinstance(value, _Object) else value
    if items and all(isinstance(item, list) and item for item in items):
        return _paths(items, symbols)
    if isinstance(value, _Object) and value and all(isinstance(item, str) for item in items):
        return _histories(value)
    raise UnknownFormatError


def _roots(value: Any, place: str, depth: int) -> Iterator[tuple[str, _Parts]]:
    """The outermost nodes. A file may wrap its tree in an object with other facts."""
    if not isinstance(value, list | _Object):
        return
    named = depth == 3 and isinstance(value, _Object) and any(key == "guess" for key, _ in value)
    parts = _parts(value, place)
    if parts and (named or _are_colours([key for key, _ in parts.branches])):
        yield place, parts
    elif depth:
        for key, item in value if isinstance(value, _Object) else enumerate(value[:10]):
            yield from _roots(item, str(key), depth - 1)


def _marks(key: str) -> str | None:
    """B, Y and G from any spelling, (0, 2, 1) included."""
    marks = re.sub(r"[\s,()\[\]']", "", plain(key[:400]))
    return parse_colours(marks, len(marks)) if is_colours(marks) else None


def _are_colours(keys: list[str]) -> bool:
    return 2 * sum(key.isdecimal() or len(_marks(key) or "") > 1 for key in keys) > len(keys)


def _bare(key: str) -> str:
    return re.sub(r"[\W_]", "", key.lower())


def _parts(value: Any, place: str) -> _Parts | None:
    """A node's guess and branches, or None if the value is no node."""
    if isinstance(value, str):
        return None if isinstance(value, _Number) and len(value) > MAX_LENGTH else _Parts(value.strip(), [])
    if isinstance(value, list):  # [guess, branches], or a last guess alone.
        value = _Object(zip(("guess", "map"), value, strict=False)) if len(value) in (1, 2) else None
    if not isinstance(value, _Object):
        return None
    direct = [(key, item) for key, item in value if key.isdecimal() or len(_marks(key) or "") > 2]
    branched = {key for key, _ in direct}
    fields = [(key, item) for key, item in value if key not in branched]
    if len(dict(fields)) < len(fields):
        raise InputError(f"{place}: a field stands twice. A node has one guess and one set of branches.")
    guess = _guess(fields)
    if guess is None and len(value) == 1 and _bare(value[0][0]) not in _BRANCH_KEYS:  # {"salet": {"00000": ...}}
        guess, inner = value[0]
        return _Parts(guess.strip(), list(inner) if isinstance(inner, _Object) else [])
    if guess is None:
        return None
    return _Parts(guess.strip(), direct or next(filter(None, (_branches(*field) for field in fields)), []))


def _guess(fields: Branches) -> str | None:
    texts = {_bare(key): item for key, item in fields if isinstance(item, str)}
    if named := next((texts[key] for key in _GUESS_KEYS if key in texts), None):
        return named
    words = [text for text in texts.values() if not (isinstance(text, _Number) or " " in text or _marks(text))]
    for _, item in fields:
        if len(set(words)) > 1 and isinstance(item, _Object) and item and (colours := _marks(item[0][0])):
            words = [word for word in words if len(word) == len(colours)]
    return words[0] if len(set(words)) == 1 else None


def _branches(name: str, value: Any) -> Branches:
    """The branches in a node's field, if that is what it holds: a map by colours, or a list of edges."""
    if isinstance(value, _Object):
        nodes = [item for _, item in value if isinstance(item, str | list | _Object) and not isinstance(item, _Number)]
        coloured = _are_colours([key for key, _ in value]) and (nodes or len(value) == 1)
        return list(value) if coloured or _bare(name) in _BRANCH_KEYS else []
    edges = list(map(_edge, value)) if isinstance(value, list) else []
    return [edge for edge in edges if edge] if all(edges) else []


def _edge(value: Any) -> tuple[str, Any] | None:
    """The colours and the child in [colours, child], {colours, child}, or a child that holds its own colours."""
    if isinstance(value, list):
        is_edge = len(value) == 2 and isinstance(value[0], str) and _are_colours(value[:1])
        return (value[0], value[1]) if is_edge else None
    if not isinstance(value, _Object):
        return None
    texts = {key: "".join(item) if _are_texts(item) else item for key, item in value}
    coloured = [key for key, text in texts.items() if isinstance(text, str) and _are_colours([text])]
    chosen = [key for key in coloured if _bare(key) in _COLOUR_KEYS] or [
        key for key in coloured if not isinstance(dict(value)[key], _Number) and _bare(key) not in _GUESS_KEYS
    ]
    if not chosen:
        return None
    rest = [pair for pair in value if pair[0] != chosen[0]]
    inner = [item for _, item in rest if isinstance(item, _Object)]
    return texts[chosen[0]], inner[0] if inner and _guess(rest) is None else _Object(rest)


def _are_texts(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _speller(root: _Parts) -> Spell:
    """How the keys spell colours. A number in base 3 may start from either end, so the games decide."""
    keys, length = [key for key, _ in root.branches], len(root.guess)
    if not all(map(str.isdecimal, keys)) or any(len(key) > 1 and key[0] == "0" for key in keys):
        return _marks
    if not keys or length > MAX_LENGTH or all(len(key) >= min(length, 4) and _marks(key) for key in keys):
        return _marks

    def from_number(step: int, key: str) -> str | None:
        if not (key.isdecimal() and len(key) < 9 and int(key) < 3**length):
            return None
        return "".join("BYG"[int(key) // 3**place % 3] for place in range(length))[::step]

    def agreement(spell: Spell) -> int:
        opener = root.guess.lower()
        games = [(play.guesses[-1].lower(), play.colours) for play in islice(_plays(root, spell), 200)]
        return sum(rows[0] == score(opener, answer) for answer, rows in games if rows and len(answer) == len(opener))

    return max(partial(from_number, -1), partial(from_number, 1), key=agreement)


def _plays(node: _Parts, spell: Spell, guesses: Texts = (), colours: Texts = (), keys: Texts = ()) -> Iterator[Play]:
    place, guesses = _place(keys), (*guesses, node.guess)
    if len(keys) > MAX_TREE_DEPTH:
        raise InputError(_TOO_DEEP)
    if not node.branches:
        yield Play(place, guesses, colours, sure=False)
    for key, child in node.branches:
        row, path = spell(key), (*keys, key)
        if row is None:
            raise InputError(f"{place}: the key {quote(key)} is not colours. Use 0, 1 and 2, or B, Y and G.")
        parts = _parts(child, _place(path))
        other = parts and len(parts.guess) == len(node.guess) and parts.guess.casefold() != node.guess.casefold()
        if is_win(row) and not other:  # Files put the guess again here, or null, or a word such as "win".
            yield Play(_place(path), guesses, (*colours, row))
        elif parts:
            yield from _plays(parts, spell, guesses, (*colours, row), path)
        elif child is not None:
            raise InputError(
                f'{_place(path)}: not a node of a tree. Write a word, or {{"guess": WORD, "map": {{...}}}}.'
            )


def _place(keys: Texts) -> str:
    return f"branch {'/'.join(quote(key)[1:-1] for key in keys)}" if keys else "the root"


def _paths(games: list[list[Any]], symbols: str) -> Iterator[Play]:
    """Each game as an array of its guesses, with or without their colours."""
    lines = [[part for item in game for part in (item if isinstance(item, list) else [item])] for game in games]
    if not all(map(_are_texts, lines)):
        raise UnknownFormatError
    return line_plays("\n".join(" ".join(" ".join(line).split()) for line in lines), symbols, "item")[1]


def _histories(entries: _Object) -> Iterator[Play]:
    """A map from each history, as in "salet00000courd00100", to the guess that follows."""
    for key, guess in entries:
        text, size = re.sub(r"[\s,:;|]", "", plain(key)), len(guess)
        parts = [text[at : at + size] for at in range(0, len(text), size or 1)]
        colours = [_marks(part) or "" for part in parts[1::2]]
        if not size or len(text) % (2 * size) or not all(colours):
            raise UnknownFormatError
        won = bool(colours) and is_win(colours[-1])
        yield Play(f"key {quote(key)}", (*parts[::2], *[guess] * (not won)), tuple(colours), sure=won)
