"""`openers`: any opener's total and place, from the shipped table. It never searches."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from optimal.api.options import check_call
from optimal.base.errors import InputError
from optimal.base.files import quote
from optimal.coach.position import require_count
from optimal.coach.record import Record
from optimal.coach.standings import Ladder, OpenerPlace, Spread
from optimal.game.game import Game


@dataclass(frozen=True)
class OpenerLookup(Record):
    openers: tuple[OpenerPlace, ...]
    """The words asked for, in their order; or else the best."""
    best: OpenerPlace
    count: int
    """How many openers the table has: every legal guess."""
    without_tree: int
    """How many of them cannot win every game in time. `spread` leaves them out."""
    spread: Spread


def openers(game: Game, words: str | Iterable[str] = (), *, top: int | None = None) -> OpenerLookup:
    """The exact total and the rank of each of these openers, or with none, of the `top` best: 10 unless given.

    Raises InputError if no table is shipped for exactly this game.
    """
    check_call(game, {})
    asked = [_one_word(game, text) for text in (words.split() if isinstance(words, str) else words)]
    if top is not None:
        require_count(top)
        if asked:
            raise InputError("--top lists the best openers, so it takes no words. Leave out one or the other.")
    if not (ladder := Ladder(game)):
        raise InputError(_no_table(game, asked))
    ranked = ladder.words
    places = ladder.places(asked or ranked[: top or 10])
    return OpenerLookup(places, ladder.place(ranked[0]), len(ranked), ladder.no_tree, ladder.spread())


def _one_word(game: Game, text: str) -> str:
    if isinstance(text, str) and "," in (text := text.strip(", ")):
        raise InputError(
            f"{quote(text)} is a fixed opening, and the table has single words. Look them up one by one, "
            "or solve the opening with `optimal solve --opener`."
        )
    return game.require_guess(text)


def _no_table(game: Game, asked: list[str]) -> str:
    if game.name is None:
        which, options, same = "these lists", "", ", with the same options,"
    else:
        which, same = f"{game.name} in {game.mode} mode with depth limit {game.max_depth}", ""
        options = f" --words {game.name}" * (game.name != "original") + f" --mode {game.mode}" * (game.mode != "normal")
        options += f" --max-depth {game.max_depth}" * (game.max_depth != 6)
    quicker = ", and `optimal solve --opener WORD` gives one total sooner" * bool(asked)
    return f"No table of openers is shipped for {which}. `optimal rank --all{options}`{same} computes it{quicker}."
