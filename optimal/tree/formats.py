"""Read a tree in any format, told from the content of the file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from optimal.game import bundled
from optimal.game.alphabet import Alphabet
from optimal.game.daily.past import Past
from optimal.game.errors import InputError, notice
from optimal.game.files import StrPath, decode, file_name, read_bytes
from optimal.game.game import Game
from optimal.game.letters import fold, looks_turkish, lower
from optimal.game.limits import MAX_DEPTH
from optimal.game.rules import violation
from optimal.tree.draft import Draft, assemble
from optimal.tree.nodes import walk
from optimal.tree.parsers import Listing, parse
from optimal.tree.strategy import Tree

if TYPE_CHECKING:
    from optimal.tree.parquet import Stored


def read_source(path: StrPath) -> Stored | Listing:
    """The content of a tree file, or of standard input for "-", with only its syntax checked."""
    data, name = read_bytes(path), file_name(path)
    # PAR1 could be a word, but in Parquet a page header follows it, never a letter or a separator.
    if data.startswith(b"PAR1") and data[4:5] in (b"\x15", b"\x00", b""):
        from optimal.tree.parquet import read_stored

        return read_stored(data, name)
    try:
        text = decode(data, name)
    except InputError:
        raise InputError(f"{name} is neither Parquet nor text. Give a tree as Parquet, selby, paths or json.") from None
    return parse(text, name)


def tree_from(listing: Listing, game: Game | None) -> Tree:
    """The tree of a listing. Its first fault, if it has one, is raised."""
    game = game or suggested_game(listing)
    draft = assemble(listing, game)
    if fault := next(_faults(draft, game), None):
        raise InputError(
            f"{listing.name} is not a strategy for this game: {fault}. "
            "Check the game options; `optimal verify` lists every problem."
        )
    return Tree(game, draft.root, "unproven")


def _faults(draft: Draft, game: Game) -> Iterator[str]:
    yield from draft.problems
    for node, history, _ in walk(draft.root, game.answers):
        if not game.is_guess(node.guess):
            yield f"{draft.at(node)}{node.guess} is not on the list of guesses"
        if rule := violation(node.guess, history, game.mode):
            yield f"{draft.at(node)}{node.guess} is illegal: {rule}"
        if len(history) >= game.max_depth:
            yield f"{draft.at(node)}{node.guess} comes after the {game.max_depth} guesses allowed"


def bundled_game(answers: Iterable[str]) -> Game | None:
    """The bundled game with exactly these answers: a pair, the shipped daily game, or a pair's guesses."""
    wanted = {fold(lower(answer)) for answer in answers}

    def matches(file: str) -> bool:
        words = bundled.words(file)
        return len(words) == len(wanted) and set(map(fold, words)) == wanted

    for name, pair in bundled.PAIRS.items():
        if matches(pair.answers):
            return Game.named(name)
    if wanted == Past().weights.keys():
        return Game.following(Past())
    for pair in bundled.PAIRS.values():
        if matches(pair.guesses):
            return Game(bundled.words(pair.guesses), fold_accents=pair.fold_accents)
    return None


def suggested_game(listing: Listing) -> Game:
    """A normal-mode game that the listing fits: a bundled one if it has the words, else just its own."""
    depth = min(max(6, *(len(play.guesses) for play in listing.plays)), MAX_DEPTH)
    places = {guess: play.place for play in reversed(listing.plays) for guess in reversed(play.guesses)}
    game = bundled_game(listing.answers)
    if game and all(game.is_guess(game.normalise(guess)) for guess in places):
        return game.replace(max_depth=depth)
    turkish = looks_turkish("".join(places))
    length = Counter(len(lower(guess, turkish=turkish)) for guess in places).most_common(1)[0][0]
    for guess, place in reversed(places.items()):
        if problem := Alphabet().problem(lower(guess, turkish=turkish), length):
            raise InputError(f"{listing.name}, {place}: {problem}. Check that the file is a tree.")
    game = Game(listing.answers, places, max_depth=depth)
    notice(
        f"{listing.name} fits no bundled pair of lists, so its own {len(game.answers):,} answers are "
        "taken as all there are."
    )
    return game
