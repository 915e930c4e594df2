"""Dates as people spell them. Where day and month could be either way round, nothing is guessed."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from optimal.base.errors import InputError
from optimal.base.files import quote

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

DateOrder = Literal["dmy", "mdy", "ymd"]
ORDERS: tuple[DateOrder, ...] = get_args(DateOrder)
MARK = "\0"
"""Stands where a date was. Decoded text never holds it."""

_LANGUAGES = ["en", "fr", "de", "pt", "es", "it", "nl", "pl", "ru", "tr", "sv", "da"]
_FIRST_YEAR = 2021  # Of the puzzles. A year of two digits is no earlier.
_WEEKDAY = r"(?:\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?,? +)?"
_ZONE = r"(?: ?(?:z|utc|gmt)\b)?(?: ?[+-]\d\d:?\d\d)?"
_TIME = rf"(?:(?:t|,? +(?:at )?)\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m\b)?{_ZONE})?"
_DAY, _NAME, _GAP = r"\d\d?(?:st|nd|rd|th|er)?", r"[^\W\d_]{3,12}", r"(?:\.? (?:of|de) |[-/., ]{0,3})"
# Where a date may stand in a line, the surest first: MARCH is an answer too, and a puzzle's number may be beside it.
_SHAPES = [
    rf"(?i){_WEEKDAY}(?<!\d)(?P<date>{shape})(?!\d){_TIME}"
    for shape in (
        r"\d{4}(?P<gap>[-/._ ])\d\d?(?P=gap)\d\d?(?![/.-]\d)",
        r"\d{4} ?[年년.] ?\d\d? ?[月월.] ?\d\d?[日일]?",
        r"\d\d?(?P<gap>[-/]|\. ?)\d\d?(?P=gap)(?:\d{4}|\d\d?)",
        r"20\d\d[01]\d[0-3]\d",
        rf"{_DAY}{_GAP}{_NAME}{_GAP}20\d\d",
        rf"\b{_NAME}{_GAP}{_DAY}[-/., ]{{1,3}}20\d\d",
        rf"20\d\d[-/. ]{_NAME}[-/. ]{_DAY}",
        r"\d\d? \d\d? 20\d\d",
        rf"{_DAY}[-/ ]?{_NAME}[-/ ]?'?[2-9]\d",
        rf"\b{_NAME}\.?[-/ ]{_DAY}(?:[-/]|,? '?)[2-9]\d",
    )
]
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_LONGEST_LINE = 5000
_ADVICE = "Write it as 2026-06-30."


class AmbiguousDateError(InputError):
    """A date that could be read either way round."""

    def __init__(self, doubt: str) -> None:
        super().__init__(doubt)
        self.doubt = doubt

    def __str__(self) -> str:
        return f"{self.doubt} Say which with --date-order dmy or --date-order mdy."


class WrittenDate(NamedTuple):
    """A date as it was written, and the day that it is under each order that makes it one."""

    text: str
    readings: dict[DateOrder, date]


@cache
def _parser() -> DateDataParser:
    from dateparser.date import DateDataParser  # Slow to import, and dates in figures do without it.

    return DateDataParser(_LANGUAGES, settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]})


def _readings(text: str) -> dict[DateOrder, date] | None:
    """None if it only has the shape of a date."""
    if re.search(_NAME, text):
        found = _parser().get_date_data(text).date_obj
        return dict.fromkeys(ORDERS, found.date()) if found else None
    figures = [text[:4], text[4:6], text[6:]] if text.isdigit() else re.findall(r"\d+", text)
    readings = {}
    for order in ORDERS:
        parts = dict(zip("ymd" if len(figures[0]) == 4 else order, map(int, figures), strict=True))
        if parts["y"] >= 100 or 2000 + parts["y"] >= _FIRST_YEAR:
            with suppress(ValueError):
                readings[order] = date(parts["y"] + 2000 * (parts["y"] < 100), parts["m"], parts["d"])
    return readings


def take_dates(line: str) -> tuple[str, list[WrittenDate]]:
    """The line with MARK in place of each date, and those dates in order."""
    if len(line) > _LONGEST_LINE:
        return line, []
    found: list[WrittenDate] = []
    for shape in _SHAPES:
        start = 0
        while re.search(r"\d", line) and (match := re.compile(shape).search(line, start)):
            start = match.start() + 1
            if (readings := _readings(match["date"])) is not None:
                found.insert(line.count(MARK, 0, match.start()), WrittenDate(match[0], readings))
                line = line[: match.start()] + MARK + line[match.end() :]
    return line, found


def from_number(text: str) -> WrittenDate | None:
    """The day that a spreadsheet's serial number or a Unix time stands for, if the text is one of this era."""
    if re.fullmatch(r"[45]\d{4}(\.\d+)?", text):
        day = _SPREADSHEET_EPOCH + timedelta(int(text[:5]))
    elif re.fullmatch(r"[12]\d{9}(\d{3})?", text):
        day = date(1970, 1, 1) + timedelta(seconds=int(text[:10]))
    else:
        return None
    return WrittenDate(text, dict.fromkeys(ORDERS, day))


def to_days(dates: Iterable[tuple[str, WrittenDate]], order: DateOrder | None) -> list[date]:
    """The days of dates that were written together, and so in one order. Each comes with its place, for messages."""
    if order not in (None, *ORDERS):
        raise InputError(f"There is no date order {quote(order)}. Choose from {', '.join(ORDERS)}.")
    dates, orders = list(dates), [order] if order else list(ORDERS)
    for place, (text, readings) in dates:
        if not readings:
            raise InputError(f"{place}{quote(text)} is not a day of the calendar. Correct it.")
        if not (orders := [each for each in orders if each in readings]):
            other = f"the order {order}" if order else "the order of the dates before it"
            raise InputError(f"{place}{quote(text)} is not a date in {other}. {_ADVICE}")
    orders = [each for each in orders if each != "ymd"] or orders  # 25/06/26 is hardly ever in 2025.
    for place, (text, readings) in dates:
        if len({readings[each] for each in orders}) > 1:
            dmy, mdy = readings["dmy"], readings["mdy"]
            raise AmbiguousDateError(f"{place}{quote(text)} could be {dmy.day} {dmy:%B} or {mdy:%B} {mdy.day}.")
    return [readings[orders[0]] for _, (_, readings) in dates]


def one_date(value: object) -> WrittenDate:
    """A value that must be one date and nothing else. Only `today` and `yesterday` depend on the clock."""
    text = " ".join(str(value).split())
    if text.lower() in ("today", "yesterday"):
        value = date.today() - timedelta(text.lower() == "yesterday")
    if isinstance(value, date):
        return WrittenDate(text, dict.fromkeys(ORDERS, value.date() if isinstance(value, datetime) else value))
    rest, found = take_dates(text[:200].replace(MARK, "?"))
    if rest.strip(".") != MARK:
        raise InputError(f"{quote(text)} is not a date with a day, a month and a year. {_ADVICE}")
    return found[0]


def parse_date(value: object, order: DateOrder | None = None) -> date:
    return to_days([("", one_date(value))], order)[0]
