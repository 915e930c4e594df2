"""What every text format of a tree comes down to: a game for each answer."""

from typing import NamedTuple

from optimal.base.errors import InputError
from optimal.game.feedback import score

KNOWN_FORMATS = (
    "The known formats are Parquet; selby (salet BBBBG1 mount GGGGG2); paths (salet,mount); "
    'lines (salet BBBBG mount GGGGG); and json ({"guess": "salet", "map": {"00002": "mount"}}, under any key names).'
)


class UnknownFormatError(InputError):
    """The text is no tree that we can read, as opposed to a tree with a mistake in it."""


class Play(NamedTuple):
    """One game as the file spells it. The last guess is the answer; `paths` gives no colours."""

    place: str
    guesses: tuple[str, ...]
    colours: tuple[str, ...] | None
    sure: bool = True
    """If not, the file only says that the last guess is made. It wins if it is an answer that fits the colours."""

    @property
    def could_win(self) -> bool:
        """Whether the last guess wins, if it is an answer. The words must be spelled as a game plays them."""
        rows = zip(self.guesses, self.colours or (), strict=False)
        return self.sure or all(score(guess, self.guesses[-1]) == colours for guess, colours in rows)


class Listing(NamedTuple):
    """A text tree before any of its claims is checked."""

    name: str
    format: str
    plays: list[Play]

    @property
    def answers(self) -> list[str]:
        """The words that games surely end in, as the file spells them."""
        return [play.guesses[-1] for play in self.plays if play.sure]

    @property
    def possible_answers(self) -> list[str]:
        """The guesses that would win as well, if they were answers."""
        return [play.guesses[-1] for play in self.plays if not play.sure]


def with_implied_wins(plays: list[Play]) -> list[Play]:
    """The games of a file that may leave its winning rows out.

    A guess that nothing follows is a win. If no row is all green, any guess on the way may be one too.
    """

    def position(play: Play, turns: int) -> tuple[str, ...]:
        return *map(str.lower, play.guesses[:turns]), *(play.colours or ())[: turns - 1]

    passed = {position(play, turns): (play, turns) for play in plays[::-1] for turns in range(1, len(play.guesses))}
    games = [play._replace(sure=play.sure or position(play, len(play.guesses)) not in passed) for play in plays]
    if any(len(play.colours or ()) == len(play.guesses) for play in plays):
        return games
    on_the_way = (
        Play(p.place, p.guesses[:turns], (p.colours or ())[: turns - 1], False) for p, turns in passed.values()
    )
    return [*games, *on_the_way]
