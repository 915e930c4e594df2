"""What one daily game knows of the past: the shipped answers and the user's, up to a day."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, Any

from optimal.game.daily import model, record
from optimal.game.daily.answers import PastAnswer, clashes, in_order, last_shipped_day, shipped, stored, unknown
from optimal.game.errors import notice

if TYPE_CHECKING:
    from optimal.game.daily.dates import DateOrder
    from optimal.game.daily.reader import PastSource


@dataclass(frozen=True)
class Past:
    """It never looks at the clock, so the same answers always give the same game."""

    own: tuple[PastAnswer, ...] = ()
    """What the shipped history lacks."""
    as_of: date | None = None
    hidden: str | None = None
    """The answer of a game under review, whose latest entry does not count."""

    @classmethod
    def gather(
        cls, more: PastSource | None = None, as_of: date | str | None = None, order: DateOrder | None = None
    ) -> Past:
        """The user's record and `more`, as far as they are from before `as_of`."""
        own, day = list(record.recorded()), None
        if as_of is not None:
            from optimal.game.daily.dates import parse_date

            day = parse_date(as_of, order)
        if more is not None:
            from optimal.game.daily.reader import read_past

            known = (*shipped(), *own)
            added = unknown(read_past(more, order), known)
            if warning := clashes(added, known):
                notice(warning)
            own += added
        own = unknown(own, shipped()) if own else own
        if day and (undated := sum(answer.day is None for answer in own)):
            # The shipped history has every day, so what it lacks came after it.
            verb = "counted as before" if (day - last_shipped_day()).days > 1 else "taken to be later than"
            notice(f"Past answers without a date ({undated:,}) are {verb} {day}.")
        return cls(tuple(answer for answer in own if _before(answer, day)), day)

    @cached_property
    def answers(self) -> tuple[PastAnswer, ...]:
        """All that count, in order."""
        answers = in_order(answer for answer in shipped() + self.own if _before(answer, self.as_of))
        if places := [place for place, answer in enumerate(answers) if answer.word == self.hidden]:
            del answers[places[-1]]
        return tuple(answers)

    @cached_property
    def weights(self) -> dict[str, int]:
        return model.weigh(self.answers)

    @property
    def through(self) -> date | None:
        """The day of the latest dated answer."""
        return next((day for day, _ in reversed(self.answers) if day), None)

    @property
    def summary(self) -> str:
        """How far the history goes, for people."""
        if self.through is None:
            return "No past answers are known."
        text = f"Past answers are known up to {self.through}"
        days = {day for day, _ in self.answers if day and day > last_shipped_day()}
        if days and (missing := (self.through - last_shipped_day()).days - len(days)):
            text += f", but for {missing:,} day{'s' * (missing > 1)} after {last_shipped_day()}"
        if undated := sum(day is None for day, _ in self.answers):
            text += f", with {undated:,} more that {'has' if undated == 1 else 'have'} no date"
        return f"{text}."

    def before_game(self, answer: str) -> Past:
        """This past without the game that had this answer. With `as_of`, a dated entry is an earlier game's."""
        entries = [entry for entry in self.answers if entry.word == answer]
        if self.hidden or not entries or (self.as_of and entries[-1].day):
            return self
        return replace(self, hidden=answer)

    def to_json(self) -> dict[str, Any]:
        as_of = self.as_of.isoformat() if self.as_of else None
        return {"own": [answer.to_dict() for answer in self.own], "as_of": as_of, "hidden": self.hidden}

    @classmethod
    def from_json(cls, data: Any) -> Past | None:
        """The past that `to_json` described, or None if this is not one."""
        try:
            as_of = None if data["as_of"] is None else date.fromisoformat(data["as_of"])
            return cls(stored(data["own"]), as_of, None if data["hidden"] is None else str(data["hidden"]))
        except (KeyError, TypeError, ValueError):
            return None


def _before(answer: PastAnswer, day: date | None) -> bool:
    return day is None or (answer.day < day if answer.day else (day - last_shipped_day()).days > 1)
