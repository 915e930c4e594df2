"""The coach's view of a game in play. It is given the rows and never the board, so it cannot leak the answer."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, replace

from optimal.api.advising import advise, alternatives, explain, look_up
from optimal.api.reviewing import REVIEW_SECONDS, Review, review
from optimal.background.process import ask
from optimal.coach.advice import Advice
from optimal.coach.alternatives import Alternatives
from optimal.coach.branches import Explanation
from optimal.coach.position import entropy
from optimal.coach.record import Record
from optimal.coach.search import ADVICE_SECONDS
from optimal.game.game import Game
from optimal.game.paste import Rows
from optimal.game.rules import History


@dataclass(frozen=True)
class Step(Record):
    """A row, the answers that it left, and the information that it gave."""

    guess: str
    colours: str
    remaining: int
    bits_gained: float


@dataclass(frozen=True)
class Tips:
    """The parts that take a search are None until it ends, and stay None once the game is over."""

    candidates: tuple[str, ...]
    bits: float
    path: tuple[Step, ...]
    advice: Advice | None = None
    explanation: Explanation | None = None
    alternatives: Alternatives | None = None


async def tips(game: Game, rows: History, count: int, seconds: float = ADVICE_SECONDS) -> AsyncIterator[Tips]:
    """Ever fuller tips, the quick parts first, with `count` alternatives. Each search gets `seconds`."""
    found = _counts(game, rows)
    yield found
    advice = await best_guess(game, rows, seconds)
    if advice.guess is None:
        return
    found = replace(found, advice=advice)
    yield found
    branches = await ask(explain, game, rows, advice.guess, seconds=None if advice.source == "tree" else seconds)
    found = replace(found, explanation=branches)
    yield found
    yield replace(found, alternatives=await ask(alternatives, game, rows, count, first=advice.guess, seconds=seconds))


async def best_guess(game: Game, rows: Rows, seconds: float) -> Advice:
    """A position in a shipped tree waits for no kernel and no other search."""
    return await ask(look_up, game, rows) or await ask(advise, game, rows, seconds=seconds)


async def reviewed(game: Game, rows: Rows, seconds: float = REVIEW_SECONDS) -> Review:
    return await ask(review, game, rows, seconds=seconds)


def _counts(game: Game, rows: History) -> Tips:
    left = [game.remaining(rows[:turn]) for turn in range(len(rows) + 1)]
    bits = [entropy(game.units[word] for word in words) for words in left]
    path = tuple(Step(*row, len(left[turn + 1]), bits[turn] - bits[turn + 1]) for turn, row in enumerate(rows))
    return Tips(tuple(left[-1]), bits[-1], path)
