"""Read a tree in any format, told from the content of the file."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from optimal.base.errors import InputError
from optimal.base.files import StrPath, file_name
from optimal.base.reading import decode, is_parquet, read_bytes
from optimal.formats.trees.draft import Draft, assemble
from optimal.formats.trees.listing import KNOWN_FORMATS, Listing
from optimal.formats.trees.matching import mismatch, suggested_game
from optimal.formats.trees.parsers import parse
from optimal.game.game import Game
from optimal.game.nodes import BareTree, walk
from optimal.game.rules import violation

if TYPE_CHECKING:
    from optimal.formats.trees.parquet import Stored


def read_source(path: StrPath, symbols: str = "") -> Stored | Listing:
    """The content of a tree file, or of standard input for "-", with only its syntax checked."""
    data, name = read_bytes(path), file_name(path)
    if is_parquet(data):
        from optimal.formats.trees.parquet import read_stored

        return read_stored(data, name)
    try:
        text = decode(data, name)
    except InputError as error:
        raise InputError(f"{error} {KNOWN_FORMATS}") from None
    return parse(text, name, symbols)


def tree_from(listing: Listing, game: Game | None) -> BareTree:
    """The tree of a listing. Its first fault, if it has one, is raised."""
    game = game or suggested_game(listing)
    draft = assemble(listing, game)
    if fault := next(_faults(draft, game), None):
        raise InputError(refusal(listing.name, fault, mismatch(listing, game, named=True)))
    return BareTree(game, draft.root, "unproven")


def refusal(name: str, fault: str, hint: str | None) -> str:
    """Why a tree cannot be used. That it is for another game comes first."""
    found = f"{name} is not a strategy for this game: {fault}. `optimal verify` lists every problem."
    return f"{hint} {found}" if hint else found


def _faults(draft: Draft, game: Game) -> Iterator[str]:
    yield from draft.problems
    for node, history, _ in walk(draft.root, game.answers):
        if not game.is_guess(node.guess):
            yield f"{draft.at(node)}{node.guess} is not on the list of guesses"
        if rule := violation(node.guess, history, game.mode):
            yield f"{draft.at(node)}{node.guess} is illegal: {rule}"
        if len(history) >= game.max_depth:
            yield f"{draft.at(node)}{node.guess} comes after the {game.max_depth} guesses allowed"
