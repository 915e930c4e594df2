"""Syntax of the selby, paths and json formats. Each comes down to a listing: a game for each answer."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from optimal.game.errors import InputError
from optimal.game.files import quote
from optimal.tree.nodes import MAX_TREE_DEPTH

MAX_GUESSES = 2_000_000
MAX_LINE = 10_000

_FIELD = re.compile(r"""[^\s,;|"']+""")
_LINE_WITH_FIELDS = re.compile(r"""^(?:[^\S\n]|[,;|"'])*+[^\s#].*""", re.MULTILINE)
_COLOURS_AND_TURN = re.compile(r"([BYG]+)([0-9]{1,3})", re.IGNORECASE)
# What Markdown and spreadsheets put around the content.
_WRAPPING = re.compile(r"^(```\w*|sep=.)$", re.MULTILINE)
_JSON_START = re.compile(r"\s*+(export\s+default\s*)?(?=[{\[])")
_DIGITS_TO_COLOURS = str.maketrans("012", "BYG")


class Play(NamedTuple):
    """One game as the file spells it. The last guess is the answer; `paths` gives no colours."""

    place: str
    guesses: tuple[str, ...]
    colours: tuple[str, ...] | None


class Listing(NamedTuple):
    """A text tree before any of its claims is checked."""

    name: str
    format: str
    plays: list[Play]

    @property
    def answers(self) -> list[str]:
        """The words that the games end in, as the file spells them."""
        return [play.guesses[-1] for play in self.plays]


def parse(text: str, name: str) -> Listing:
    """Tell the format from the content, and parse it. Raises InputError where the syntax is wrong."""
    if re.match(r"\s*+digraph\b[^\n]*\{", text):
        raise InputError(f"{name} is a Graphviz drawing. Give the tree as Parquet, selby, paths or json.")
    try:
        kind, plays = _detect(_WRAPPING.sub("", text))
        listing, guesses = Listing(name, kind, []), 0
        for play in plays:
            if len(play.guesses) > MAX_TREE_DEPTH:
                raise InputError(f"{play.place}: more than {MAX_TREE_DEPTH} guesses, the limit for a game.")
            guesses += len(play.guesses)
            if guesses > MAX_GUESSES:
                raise InputError(f"{play.place}: more than {MAX_GUESSES:,} guesses in all, the limit.")
            listing.plays.append(play)
    except InputError as error:
        raise InputError(f"{name}, {error}") from None
    if not listing.plays:
        raise InputError(f"{name} is empty. A tree is a Parquet, selby, paths or json file.")
    if kind == "paths" and len(listing.plays) > 1 and all(len(play.guesses) == 1 for play in listing.plays):
        raise InputError(
            f"{name} has one word on each line, so it is a word list and not a tree. "
            "`optimal solve --answers FILE` makes a tree from it."
        )
    return listing


def _detect(text: str) -> tuple[str, Iterator[Play]]:
    if start := _JSON_START.match(text):
        # Blank out the prefix, so that the lines and columns of an error are the file's.
        return "json", _json(re.sub(r"\S", " ", start[0]) + text[start.end() :].rstrip().removesuffix(";"))
    _, fields = next(_lines(text), ("", []))
    if any(map(_COLOURS_AND_TURN.fullmatch, fields)) and len({len(field) for field in fields}) > 1:
        return "selby", _selby(text)
    return "paths", (Play(place, tuple(fields), None) for place, fields in _lines(text))


def _lines(text: str) -> Iterator[tuple[str, list[str]]]:
    """The fields of each line that has any, whichever separator and quotes a spreadsheet gave them."""
    number, counted = 1, 0
    for line in _LINE_WITH_FIELDS.finditer(text):
        number, counted = number + text.count("\n", counted, line.start()), line.start()
        if len(line[0]) > MAX_LINE:
            raise InputError(f"line {number}: more than {MAX_LINE:,} characters. Write one game on a line.")
        yield f"line {number}", _FIELD.findall(line[0].partition("#")[0])


def _selby(text: str) -> Iterator[Play]:
    """The turn numbers say how much a hollow line shares with the one above, so indentation is free."""
    above: list[str] = []
    for place, fields in _lines(text):
        # A line ends in colours, so one with an odd number of fields starts with colours too.
        first = 1 - len(fields) % 2
        marks = [_COLOURS_AND_TURN.fullmatch(field) for field in fields[first::2]]
        found = [mark for mark in marks if mark]
        if len(found) < len(marks):
            raise InputError(
                f"{place}: cannot read {quote(' '.join(fields[-4:]))}. Write each guess and then its "
                "colours and turn, as in 'salet BBBBG1 mount GGGGG2'."
            )
        start = int(found[0][2])
        shared = 2 * start - 1 - first
        if not 0 <= shared <= len(above):
            raise InputError(f"{place}: it starts at turn {start}, and no line above gives the turns before.")
        for turn, mark in enumerate(found, start):
            if int(mark[2]) != turn:
                raise InputError(f"{place}: {quote(mark[0])} stands at turn {turn}. Correct its number.")
        fields[first::2] = [mark[1].upper() for mark in found]
        above = above[:shared] + fields
        if set(above[-1]) != {"G"}:
            raise InputError(f"{place}: it stops at {quote(above[-1])}. Every line must end in all greens.")
        yield Play(place, tuple(above[::2]), tuple(above[1::2]))


def _json(text: str) -> Iterator[Play]:
    too_deep = InputError(f"the JSON is nested more than {MAX_TREE_DEPTH} guesses deep, the limit.")
    try:
        # Objects come as tuples of pairs: a repeated key is two guesses for one history, not one.
        root = json.loads(text, object_pairs_hook=tuple, parse_int=float)
    except json.JSONDecodeError as error:
        hint = "Correct it there." if text.endswith("}") and error.pos < len(text) else "Is it cut short?"
        raise InputError(f"line {error.lineno}, column {error.colno}: not valid JSON ({error.msg}). {hint}") from None
    except RecursionError:
        raise too_deep from None

    def plays(node: object, guesses: tuple[str, ...], keys: tuple[str, ...]) -> Iterator[Play]:
        place = f"branch {'/'.join(keys)}" if keys else "the root"
        if len(keys) > MAX_TREE_DEPTH:
            raise too_deep
        guess, branches = _json_node(node, place)
        if not branches:
            colours = tuple(key.translate(_DIGITS_TO_COLOURS) for key in keys)
            if keys and set(keys[-1]) == {"2"} and guess.casefold() == guesses[-1].casefold():
                yield Play(place, guesses, colours)
            else:
                yield Play(place, (*guesses, guess), colours)
        for key, child in branches:
            if not re.fullmatch("[012]{1,20}", key):
                raise InputError(f"{place}: the key {quote(key)} is not made of 0, 1 and 2 (grey to green).")
            yield from plays(child, (*guesses, guess), (*keys, key))

    return plays(root, (), ())


def _json_node(node: object, place: str) -> tuple[str, tuple[tuple[str, object], ...]]:
    if isinstance(node, str):
        return node.strip(), ()
    if isinstance(node, tuple):
        fields = dict(node)
        if len(fields) < len(node):
            raise InputError(f'{place}: a field stands twice. A node has one "guess" and one "map".')
        guess, branches = fields.get("guess"), fields.get("map", ())
        if isinstance(guess, str) and isinstance(branches, tuple):
            return guess.strip(), branches
    raise InputError(f'{place}: not a node of a tree. Write a word, or {{"guess": WORD, "map": {{...}}}}.')
