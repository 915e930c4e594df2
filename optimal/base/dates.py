"""Dates as people spell them. Where day and month could be either way round, nothing is guessed."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import Literal, NamedTuple, get_args

from optimal.base.errors import InputError
from optimal.base.files import quote
from optimal.game.daily.answers import FIRST_DAY
from optimal.game.letters import fold

DateOrder = Literal["dmy", "mdy", "ymd"]
ORDERS: tuple[DateOrder, ...] = get_args(DateOrder)
MARK = "\0"
"""Stands where a date was. Decoded text never holds it."""

# English, French, German, Portuguese and Spanish. Any start of three letters or more that fits one month will do.
_MONTHS = (
    "january janvier januar janeiro enero",
    "february fevrier februar fevereiro febrero",
    "march mars marz mrz marco marzo",
    "april avril abril",
    "may mai maio mayo",
    "june juin juni junho junio",
    "july juillet juli julho julio",
    "august aout agosto",
    "september septembre setembro septiembre",
    "october octobre oktober outubro octubre",
    "november novembre novembro noviembre",
    "december decembre dezember dezembro diciembre",
)
_WEEKDAY = r"(?:\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?,? +)?"
_ZONE = r"(?: ?(?:z|utc|gmt)\b)?(?: ?[+-]\d\d:?\d\d)?"
_TIME = rf"(?:(?:t|,? +(?:at )?)\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m\b)?{_ZONE})?"
_DAY, _NAME, _GAP = r"(?P<d>\d\d?)(?:st|nd|rd|th|er)?", r"(?P<name>[^\W\d_]{3,9})", r"(?:\.? (?:of|de) |[-/., ]{0,3})"
# The surest first: MARCH is an answer too, and a puzzle's number may stand beside a date.
_SHAPES = [
    rf"(?i){_WEEKDAY}(?<!\d){shape}(?!\d){_TIME}"
    for shape in (
        r"(?P<y>\d{4})(?P<gap>[-/._ ])(?P<m>\d\d?)(?P=gap)(?P<d>\d\d?)(?![/.-]\d)",
        r"(?P<y>\d{4}) ?[年년.] ?(?P<m>\d\d?) ?[月월.] ?(?P<d>\d\d?)[日일]?",
        r"(?P<a>\d\d?)(?P<gap>[-/]|\. ?)(?P<b>\d\d?)(?P=gap)(?P<c>\d{4}|\d\d?)",
        r"(?P<y>20\d\d)(?P<m>[01]\d)(?P<d>[0-3]\d)",
        rf"{_DAY}{_GAP}{_NAME}{_GAP}(?P<y>20\d\d)",
        rf"\b{_NAME}{_GAP}{_DAY}[-/., ]{{1,3}}(?P<y>20\d\d)",
        rf"(?P<y>20\d\d)[-/. ]{_NAME}[-/. ]{_DAY}",
        r"(?P<a>\d\d?) (?P<b>\d\d?) (?P<c>20\d\d)",
        rf"{_DAY}[-/ ]?{_NAME}[-/ ]?'?(?P<y>[2-9]\d)",
        rf"\b{_NAME}\.?[-/ ]{_DAY}(?:[-/]|,? '?)(?P<y>[2-9]\d)",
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


class Spelled(NamedTuple):
    """A date as it was written, and the day that it is under each order that makes it one."""

    text: str
    readings: dict[DateOrder, date]


def _month(name: str) -> int | None:
    start = fold(name.lower())
    found = [number for number, names in enumerate(_MONTHS, 1) if f" {start}" in f" {names}"]
    return found[0] if len(found) == 1 else None


def _spelled(match: re.Match[str]) -> Spelled | None:
    parts = match.groupdict()
    if "a" in parts:
        a, b, c = parts["a"], parts["b"], parts["c"]
        orders = {"dmy": (c, b, a), "mdy": (c, a, b), "ymd": (a, b, c)}
    elif month := parts.get("m") or _month(parts["name"]):
        orders = dict.fromkeys(ORDERS, (parts["y"], month, parts["d"]))
    else:
        return None
    readings = {}
    for order in ORDERS:
        year, month, day = map(int, orders[order])
        if year >= 100 or 2000 + year >= FIRST_DAY.year:
            with suppress(ValueError):
                readings[order] = date(year if year >= 100 else 2000 + year, month, day)
    return Spelled(match[0], readings)


def take_dates(line: str) -> tuple[str, list[Spelled]]:
    """The line with MARK in place of each date, and those dates in order."""
    if len(line) > _LONGEST_LINE:
        return line, []
    found: list[Spelled] = []
    for shape in _SHAPES:
        start = 0
        while re.search(r"\d", line) and (match := re.compile(shape).search(line, start)):
            start = match.start() + 1
            if spelled := _spelled(match):
                found.insert(line.count(MARK, 0, match.start()), spelled)
                line = line[: match.start()] + MARK + line[match.end() :]
    return line, found


def from_number(text: str) -> Spelled | None:
    """The day that a spreadsheet's serial number or a Unix time stands for, if the text is one of this era."""
    if re.fullmatch(r"[45]\d{4}(\.\d+)?", text):
        day = _SPREADSHEET_EPOCH + timedelta(int(text[:5]))
    elif re.fullmatch(r"[12]\d{9}(\d{3})?", text):
        day = date(1970, 1, 1) + timedelta(seconds=int(text[:10]))
    else:
        return None
    return Spelled(text, dict.fromkeys(ORDERS, day))


def settle(dates: Iterable[tuple[str, Spelled]], order: DateOrder | None) -> list[date]:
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


def spell_one(value: object) -> Spelled:
    """A value that must be one date and nothing else. Only `today` and `yesterday` depend on the clock."""
    text = " ".join(str(value).split())
    if text.lower() in ("today", "yesterday"):
        value = date.today() - timedelta(text.lower() == "yesterday")
    if isinstance(value, date):
        return Spelled(text, dict.fromkeys(ORDERS, value.date() if isinstance(value, datetime) else value))
    rest, found = take_dates(text[:200].replace(MARK, "?"))
    if rest.strip(".") != MARK:
        raise InputError(f"{quote(text)} is not a date with a day, a month and a year. {_ADVICE}")
    return found[0]


def parse_date(value: object, order: DateOrder | None = None) -> date:
    return settle([("", spell_one(value))], order)[0]
