"""Where an opener stands among all of them, from the shipped table."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import pairwise

from optimal.coach.record import Record
from optimal.formats.opener_tables import shipped_totals
from optimal.game.cached import cached_game
from optimal.game.daily.past import Past
from optimal.game.game import Game

_BANDS = 60
BORROWED = "Openers are ranked on the shipped past answers, without your own."


@dataclass(frozen=True)
class OpenerPlace(Record):
    """The total and the average are None if no tree from this opener wins every game in time."""

    opener: str
    total: int | float | None
    rank: int | None
    """1 plus the number of better openers. One with a tree is better than one without. None with no table."""
    average: float | None
    ties: int
    """How many other openers share the rank."""


@dataclass(frozen=True)
class Spread(Record):
    """How many openers have an average in each band. The first starts at `start`, and each is `step` wide."""

    start: float
    step: float
    counts: tuple[int, ...]


def table_game(game: Game) -> Game:
    """The game whose table ranks this one's openers. A user's own past answers borrow the shipped history's."""
    if game.name and game.past and not (game.past.is_cut_short or game.past.is_shipped):
        lender = cached_game(game.name, game.mode, game.max_depth, Past())
        return lender if shipped_totals(lender) else game
    return game


class Ladder:
    """The shipped table that ranks a game's openers. It is false if there is none."""

    def __init__(self, asked: Game) -> None:
        game = table_game(asked)
        self.borrowed = game is not asked
        self._game, self._totals = game, shipped_totals(game)
        self._rungs = [total for total in self._totals.values() if total is not None]

    def __bool__(self) -> bool:
        return bool(self._rungs)

    @property
    def words(self) -> list[str]:
        """Best first."""
        return list(self._totals)

    @property
    def no_tree(self) -> int:
        return len(self._totals) - len(self._rungs)

    def place(self, word: str) -> OpenerPlace:
        if (total := self._totals[word]) is None:
            return OpenerPlace(word, None, len(self._rungs) + 1, None, self.no_tree - 1)
        better = bisect_left(self._rungs, total)
        ties = bisect_right(self._rungs, total) - better - 1
        return OpenerPlace(word, self._game.amount(total), better + 1, total / self._game.mass, ties)

    def spread(self) -> Spread:
        least, most, mass = self._rungs[0], self._rungs[-1], self._game.mass
        step = (most - least) // _BANDS + 1
        below = [bisect_left(self._rungs, edge) for edge in range(least, most + step + 1, step)]
        return Spread(least / mass, step / mass, tuple(high - low for low, high in pairwise(below)))
