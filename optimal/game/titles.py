"""Word lists and sets of strategies in plain words, as every front end names them."""

from optimal.base.files import counted
from optimal.game.bundled import DAILY
from optimal.game.game import Game

TITLES = {
    DAILY: "today's game",
    "original": "the original list of 2021",
    "nyt-2022": "the list as revised in 2022",
    "extended": "the extended list",
    "all": "every valid word",
    "termo": "Termo-style Portuguese",
}


def list_title(game: Game) -> str:
    """What a game's answers are, to follow words such as "Advice for"."""
    if game.past and game.past.as_of:
        return f"the daily game of {game.past.as_of}"
    name = DAILY if game.past else game.unrestricted.name
    return TITLES[name] if name else "your own list"


def scope_text(game: Game, opener: str | None) -> str:
    """The strategies that a result is about."""
    return "with any opener" if opener is None else f"that opens with {game.capitals(opener)}"


def no_strategy(game: Game, opener: str | None) -> str:
    """The clause which says that there is no tree."""
    within = counted(game.max_depth, "guess", "guesses")
    return f"no strategy {scope_text(game, opener)} wins every game within {within}"
