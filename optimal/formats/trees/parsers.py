"""The one place that tells a text tree's format from its content."""

import re
from collections.abc import Iterator

from optimal.base.errors import InputError
from optimal.base.tables.nested import JSON_START
from optimal.formats.trees.line_formats import line_plays
from optimal.formats.trees.listing import KNOWN_FORMATS, Listing, Play, UnknownFormatError, with_implied_wins
from optimal.formats.trees.nested_formats import json_plays
from optimal.game.nodes import MAX_TREE_DEPTH

MAX_GUESSES = 2_000_000


def parse(text: str, name: str, symbols: str = "") -> Listing:
    """The games in a text. `symbols` are tiles, and separate nothing. Raises InputError for wrong syntax."""
    if re.match(r"\s*+digraph\b[^\n]*\{", text):
        raise InputError(f"{name} is a Graphviz drawing, which cannot be read back. {KNOWN_FORMATS}")
    try:
        kind, found = _detect(text, symbols)
        plays = list(_within_limits(found))
    except UnknownFormatError:
        raise InputError(f"{name} is not a tree in a known format. {KNOWN_FORMATS}") from None
    except InputError as error:
        raise InputError(f"{name}, {error}") from None
    if not plays:
        raise InputError(f"{name} is empty. {KNOWN_FORMATS}")
    if kind == "paths" and len(plays) > 1 and all(len(play.guesses) == 1 for play in plays):
        raise InputError(
            f"{name} has one word on each line, so it is a word list and not a tree. "
            "`optimal solve --answers FILE` makes a tree from it."
        )
    return Listing(name, kind, plays if all(play.sure for play in plays) else with_implied_wins(plays))


def _detect(text: str, symbols: str) -> tuple[str, Iterator[Play]]:
    if (start := JSON_START.match(text)) and text[start.end()] not in symbols:
        blanked = re.sub(r"\S", " ", start[0])  # So that the lines and columns of an error are the file's.
        return "json", json_plays(blanked + text[start.end() :].rstrip().removesuffix(";"), symbols)
    return line_plays(re.sub(r"(?m)^sep=.$", "", text), symbols)  # A spreadsheet may put this on top.


def _within_limits(plays: Iterator[Play]) -> Iterator[Play]:
    guesses = 0
    for play in plays:
        if len(play.guesses) > MAX_TREE_DEPTH:
            raise InputError(f"{play.place}: more than {MAX_TREE_DEPTH} guesses, the limit for a game.")
        guesses += len(play.guesses)
        if guesses > MAX_GUESSES:
            raise InputError(f"{play.place}: more than {MAX_GUESSES:,} guesses in all, the limit.")
        yield play
