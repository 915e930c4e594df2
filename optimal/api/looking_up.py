"""`openers`: any opener's total, and its place if a table of them all is shipped."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Unpack

from optimal.api.options import SearchOptions, check_call, open_budget, resources
from optimal.base.errors import InputError, NoAnswerError
from optimal.base.files import quote
from optimal.coach.position import locate, require_count
from optimal.coach.record import Record
from optimal.coach.search import Planner
from optimal.coach.standings import BORROWED, Ladder, OpenerPlace, Spread
from optimal.formats.opener_tables import shipped_totals
from optimal.game.game import Game
from optimal.solver.run.budget import Budget

OPENER_SECONDS = 60.0
"""The usual time limit for openers that must be searched."""


@dataclass(frozen=True)
class OpenerLookup(Record):
    openers: tuple[OpenerPlace, ...]
    """The words asked for, in their order; or else the best."""
    count: int
    """How many openers there are: every legal guess."""
    best: OpenerPlace | None = None
    without_tree: int | None = None
    """How many of them cannot win every game in time. `spread` leaves them out. With no table, these are None."""
    spread: Spread | None = None
    notices: tuple[str, ...] = ()


def openers(
    game: Game, words: str | Iterable[str] = (), *, top: int | None = None, **options: Unpack[SearchOptions]
) -> OpenerLookup:
    """The exact total and the rank of each of these openers, or with none, of the `top` best: 10 unless given.

    Where no table is shipped for the game, the words are searched, within 60 seconds unless told, and have no rank.
    """
    check_call(game, options)
    asked = [_one_word(game, text) for text in (words.split() if isinstance(words, str) else words)]
    if top is not None:
        require_count(top)
        if asked:
            raise InputError("--top lists the best openers, so it takes no words. Leave out one or the other.")
    ladder = Ladder(game)
    if not (ladder or asked):
        raise InputError(_no_table(game))
    places = [ladder.place(word) for word in asked or ladder.words[: top or 10]] if ladder else []
    if asked and (not ladder or ladder.borrowed):
        planner = Planner(locate(game), **resources(options))
        with open_budget(game, options, OPENER_SECONDS) as budget:
            places = [_search(planner, word, ladder, budget) for word in asked]
    if not ladder:
        return OpenerLookup(tuple(places), len(game.guesses), notices=(_no_table(game),))
    best, notices = ladder.place(ladder.words[0]), (BORROWED,) * ladder.borrowed
    return OpenerLookup(tuple(places), len(game.guesses), best, ladder.no_tree, ladder.spread(), notices)


def has_opener_table(game: Game) -> bool:
    """Whether `openers` answers with no search."""
    return bool(shipped_totals(game))


def _search(planner: Planner, word: str, ladder: Ladder, budget: Budget) -> OpenerPlace:
    game, plan = planner.position.game, planner.after(word, budget)
    if plan.status == "bounded":
        raise NoAnswerError(f"The time ran out before {game.capitals(word)} was solved. Raise the time limit.")
    place = ladder.place(word) if ladder else OpenerPlace(word, None, None, None, 0)
    if plan.total is None:
        return replace(place, total=None, average=None)
    return replace(place, total=game.amount(plan.total), average=plan.total / planner.position.mass)


def _one_word(game: Game, text: str) -> str:
    if isinstance(text, str) and "," in (text := text.strip(", ")):
        raise InputError(
            f"{quote(text)} is a fixed opening, and the table has single words. Look them up one by one, "
            "or solve the opening with `optimal solve --opener`."
        )
    return game.require_guess(text)


def _no_table(game: Game) -> str:
    if game.name is None:
        which, options, same = "these lists", "", ", with the same options,"
    else:
        which, same = f"{game.name} in {game.mode} mode with depth limit {game.max_depth}", ""
        options = f" --words {game.name}" * (game.name != "original") + f" --mode {game.mode}" * (game.mode != "normal")
        options += f" --max-depth {game.max_depth}" * (game.max_depth != 6)
    return f"No ranking of openers is shipped for {which}. `optimal rank --all{options}`{same} computes it."
