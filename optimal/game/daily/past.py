"""What one daily game knows of the past: the shipped answers and the user's, up to a day."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property
from typing import TYPE_CHECKING, Any

from optimal.base.errors import notice
from optimal.base.files import counted
from optimal.game.daily import model, record
from optimal.game.daily.answers import (
    FIRST_DAY,
    PastAnswer,
    clash,
    in_order,
    last_shipped_day,
    shipped,
    stored,
    unknown,
)

if TYPE_CHECKING:
    from optimal.base.dates import DateOrder
    from optimal.game.daily.reader import PastSource

# A stored game that does not say how far the shipped history went was made when it ended here.
_FIRST_SHIPPED_THROUGH = "2026-05-31"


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
    shipped_through: date = field(default_factory=last_shipped_day)
    """The end of the shipped history. It is earlier in a game that an earlier release stored."""

    @classmethod
    def gather(
        cls, more: PastSource | None = None, as_of: date | str | None = None, order: DateOrder | None = None
    ) -> Past:
        """The user's record and `more`, as far as they are from before `as_of`."""
        day, added = None, []
        if as_of is not None:
            from optimal.base.dates import parse_date

            day = parse_date(as_of, order)
        if more is not None:
            from optimal.game.daily.reader import read_past

            known = shipped() + record.recorded()
            added = unknown(read_past(more, order), known)
            if warning := clash(added, known):
                notice(f"{warning} All count as played; check the dates.")
        past = cls(as_of=day, unrecorded=tuple(added))
        if day and (undated := sum(answer.day is None for answer in (*record.recorded(), *added))):
            verb = "counted as before" if past._counts(None) else "taken to be later than"
            notice(f"Past answers without a date ({undated:,}) are {verb} {day}.")
        return past.refreshed()

    def refreshed(self) -> Past:
        """This past with the shipped history and the user's record as they are now."""
        own = [*record.recorded(), *self.unrecorded]
        own = unknown(own, shipped()) if own else own
        now = replace(self, shipped_through=last_shipped_day())
        return replace(now, own=tuple(answer for answer in own if now._counts(answer.day)))

    def on(self, day: date) -> Past:
        """This past as a player knew it on that day."""
        then = replace(self, as_of=day)
        return replace(then, own=tuple(answer for answer in self.own if then._counts(answer.day)))

    def _counts(self, day: date | None) -> bool:
        """The shipped history has every day, so an answer that it lacks, and that has no date, came after it."""
        return self.as_of is None or (day or self.shipped_through + timedelta(1)) < self.as_of

    @cached_property
    def answers(self) -> tuple[PastAnswer, ...]:
        """All that count, in order."""
        known = shipped()[: (self.shipped_through - FIRST_DAY).days + 1] + self.own
        answers = in_order(answer for answer in known if self._counts(answer.day))
        if places := [place for place, answer in enumerate(answers) if answer.word == self.hidden]:
            del answers[places[-1]]
        return tuple(answers)

    @cached_property
    def weights(self) -> dict[str, int]:
        return model.weigh(self.answers)

    @property
    def is_cut_short(self) -> bool:
        """Whether `as_of` leaves out some of the shipped history."""
        return not self._counts(self.shipped_through)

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
        days = {day for day, _ in self.answers if day and day > self.shipped_through}
        if days and (missing := (self.through - self.shipped_through).days - len(days)):
            text += f", with {counted(missing, 'day')} missing since {self.shipped_through}"
        if undated := sum(day is None for day, _ in self.answers):
            text += f". {counted(undated, 'more has', 'more have')} no date"
        return f"{text}."

    def before_game(self, answer: str) -> Past:
        """This past without the user's record of the game that had this answer.

        A word that is in the shipped history, or was recorded over a year ago, has come round again.
        """
        days, now = [day for day, word in self.own if word == answer], self.as_of or self.through
        if self.hidden or not days or (now and days[-1] and (now - days[-1]).days > 365):
            return self
        return replace(self, hidden=answer)

    def note_on(self, answer: str | None) -> str | None:
        """Which game a review takes this answer's to be, if the word is a past answer too."""
        known = replace(self, hidden=None).answers if self.hidden else self.answers
        entry = next((entry for entry in reversed(known) if entry.word == (self.hidden or answer)), None)
        if entry and self.hidden:
            return f"{entry} is taken to be this game, so it does not count as past."
        if entry and entry.day and not self.as_of:
            return (
                f"{entry.word.upper()} was the answer on {entry.day}, and is taken here for a repeat. "
                f"To review that day's game, give its share or --as-of {entry.day}."
            )
        return None

    def to_json(self) -> dict[str, Any]:
        days = {"as_of": self.as_of and self.as_of.isoformat(), "shipped_through": self.shipped_through.isoformat()}
        return {"own": [answer.to_dict() for answer in self.own], "hidden": self.hidden} | days

    @classmethod
    def from_json(cls, data: Any) -> Past | None:
        """The past that `to_json` described, or None if this is not one."""
        try:
            return cls(
                own=stored(data["own"]),
                as_of=None if data["as_of"] is None else date.fromisoformat(data["as_of"]),
                hidden=None if data["hidden"] is None else str(data["hidden"]),
                shipped_through=date.fromisoformat(data.get("shipped_through", _FIRST_SHIPPED_THROUGH)),
            )
        except (KeyError, TypeError, ValueError):
            return None
