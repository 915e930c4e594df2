"""The user's record of the daily game's answers. Dates may be written in any way that `parse_date` reads."""

from datetime import date

from optimal.base.dates import DateOrder, parse_date
from optimal.game.bundled import DAILY
from optimal.game.daily import record
from optimal.game.daily.answers import checked
from optimal.game.daily.reader import PastSource, read_past
from optimal.game.game import Game

Day = date | str


def add_past(word: str, day: Day = "today", order: DateOrder | None = None) -> record.Change:
    return record.add([checked(parse_date(day, order), word)])


def import_past(source: PastSource, order: DateOrder | None = None) -> record.Change:
    return record.add(read_past(source, order))


def remove_past(
    word: str | None = None, day: Day | None = None, after: Day | None = None, order: DateOrder | None = None
) -> record.Change:
    """Forget the answers that match all that is given."""
    return record.remove(word, *(None if text is None else parse_date(text, order) for text in (day, after)))


def solve_ahead() -> None:
    """Solve and keep the openers for the record as it is now, so that the next game's first advice is a lookup."""
    from optimal.api.advising import advise

    game = Game.named(DAILY)
    for mode in "normal", "hard":
        advise(game.replace(mode=mode))
