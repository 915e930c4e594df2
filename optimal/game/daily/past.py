"""What one daily game knows of the past: the shipped answers and the user's, up to a day."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property
from typing import TYPE_CHECKING, Any

from optimal.base.errors import notice
from optimal.game.daily import model, record
from optimal.game.daily.answers import PastAnswer, clashes, in_order, last_shipped_day, shipped, stored, unknown

if TYPE_CHECKING:
    from optimal.formats.dates import DateOrder
    from optimal.formats.past_answers import PastSource


@dataclass(frozen=True)
class Past:
    """It never looks at the clock, so the same answers always give the same game."""

    own: tuple[PastAnswer, ...] = ()
    """What the shipped history lacks."""
    as_of: date | None = None
    hidden: str | None = None
    """The answer of a game under review, whose latest entry does not count."""
    unrecorded: tuple[PastAnswer, ...] = field(default=(), compare=False)
    """What was given besides the record."""

    @classmethod
    def gather(
        cls, more: PastSource | None = None, as_of: date | str | None = None, order: DateOrder | None = None
    ) -> Past:
        """The user's record and `more`, as far as they are from before `as_of`."""
        day, added = None, []
        if as_of is not None:
            from optimal.formats.dates import parse_date

            day = parse_date(as_of, order)
        if more is not None:
            from optimal.formats.past_answers import read_past

            known = shipped() + record.recorded()
            added = unknown(read_past(more, order), known)
            if warning := clashes(added, known):
                notice(warning)
        if day and (undated := sum(answer.day is None for answer in (*record.recorded(), *added))):
            verb = "counted as before" if _before(None, day) else "taken to be later than"
            notice(f"Past answers without a date ({undated:,}) are {verb} {day}.")
        return cls(as_of=day, unrecorded=tuple(added)).refreshed()

    def refreshed(self) -> Past:
        """This past with the user's record as it is now."""
        own = [*record.recorded(), *self.unrecorded]
        own = unknown(own, shipped()) if own else own
        return replace(self, own=tuple(answer for answer in own if _before(answer.day, self.as_of)))

    @cached_property
    def answers(self) -> tuple[PastAnswer, ...]:
        """All that count, in order."""
        answers = in_order(answer for answer in shipped() + self.own if _before(answer.day, self.as_of))
        if places := [place for place, answer in enumerate(answers) if answer.word == self.hidden]:
            del answers[places[-1]]
        return tuple(answers)

    @cached_property
    def weights(self) -> dict[str, int]:
        return model.weigh(self.answers)

    @property
    def is_cut_short(self) -> bool:
        """Whether `as_of` leaves out some of the shipped history."""
        return not _before(last_shipped_day(), self.as_of)

    @cached_property
    def is_shipped(self) -> bool:
        """Whether the weights are those of the shipped history alone, for which the shipped trees were made."""
        return not self.is_cut_short and (self.answers == shipped() or self.weights == model.weigh(shipped()))

    @property
    def through(self) -> date | None:
        """The day of the latest dated answer."""
        return next((day for day, _ in reversed(self.answers) if day), None)

    @cached_property
    def summary(self) -> str:
        """How far the history goes, for people."""
        if self.through is None:
            return "No dated answers are known."
        text = f"Past answers are known up to {self.through}"
        days = {day for day, _ in self.answers if day and day > last_shipped_day()}
        if days and (missing := (self.through - last_shipped_day()).days - len(days)):
            text += f", but for {missing:,} day{'s' * (missing > 1)} after {last_shipped_day()}"
        if undated := sum(day is None for day, _ in self.answers):
            text += f", with {undated:,} more that {'has' if undated == 1 else 'have'} no date"
        return f"{text}."

    def before_game(self, answer: str) -> Past:
        """This past without the game that had this answer. One over a year before `as_of` was another game."""
        days = [day for day, word in self.answers if word == answer]
        if self.hidden or not days or (self.as_of and days[-1] and (self.as_of - days[-1]).days > 365):
            return self
        return replace(self, hidden=answer)

    @property
    def left_out(self) -> str | None:
        """What `before_game` took out, for people."""
        if self.hidden is None:
            return None
        entry = [answer for answer in replace(self, hidden=None).answers if answer.word == self.hidden][-1]
        doubt = " If this game was a repeat, give its day as --as-of." * (entry in shipped() and not self.as_of)
        return f"{entry} is taken to be this game, so it does not count as past.{doubt}"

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


def _before(day: date | None, as_of: date | None) -> bool:
    """The shipped history has every day, so an answer that it lacks, and that has no date, came after it."""
    return as_of is None or (day or last_shipped_day() + timedelta(1)) < as_of
