"""A list as the web board shows it, whether a server or an exported file stands behind the page."""

from typing import Any

from optimal.game.game import Game
from optimal.game.tiles import tiles_in
from optimal.game.titles import list_title


def list_info(game: Game) -> dict[str, Any]:
    """What the page needs to know of a list, to show it and to type its words."""
    return {
        "answers": len(game.answers),
        "guesses": len(game.guesses),
        "length": game.length,
        "weighted": game.weights is not None,
        "fold_accents": game.fold_accents,
        "keep_letters": game.keep_letters,
        "symbols": game.symbols,
        "tile_rule": game.letters,
        "letters": [(letter, game.capitals(letter)) for letter in tiles_in(game.guesses)],
    }


def list_label(game: Game) -> str:
    """A bundled list's title, to stand alone in a menu."""
    title = list_title(game).removeprefix("the ")
    return title[0].upper() + title[1:]
