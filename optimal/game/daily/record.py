"""The user's own past answers: `past.json` in the state folder.

A change locks the file, reads it afresh and replaces it whole, so reading needs no lock.
"""

import json
import os
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from optimal.base.errors import InputError
from optimal.base.files import file_name, quote
from optimal.base.reading import read_bytes
from optimal.base.state import locked, state_folder, too_new, write_locked
from optimal.game.daily.answers import PastAnswer, clash, in_order, shipped, stored, unknown

VERSION = 1
_WHAT = "the past answers"


class Change(NamedTuple):
    """The answers that were added or removed, and what to tell the user."""

    answers: tuple[PastAnswer, ...]
    message: str


def path() -> Path:
    return state_folder() / "past.json"


def recorded() -> tuple[PastAnswer, ...]:
    """The user's answers, oldest first. A file that cannot be read is refused, and so is never written over."""
    if not os.path.lexists(path()):
        return ()
    name, data = file_name(path()), read_bytes(path())
    try:
        content = json.loads(data)
        version = content["format_version"]
        if version == VERSION:
            return stored(content["answers"])
        if not (isinstance(version, int) and version > VERSION):
            raise ValueError("its format version is unknown")
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        cause = f" ({str(error).partition('. ')[0]})" if isinstance(error, ValueError) else ""
        raise InputError(f"{name} is damaged{cause}. Correct it, or move it away to start a new record.") from None
    raise too_new(path(), version, VERSION)


def add(answers: Sequence[PastAnswer]) -> Change:
    """Record those of these answers that are not known. A date replaces the word's entry without one.

    Nothing is recorded if any is for a day to come, or for a day that had another word.
    """
    if ahead := in_order(answer for answer in answers if answer.day and answer.day > date.today()):
        more = f", and so are {len(ahead) - 1:,} more" * (len(ahead) > 1)
        raise InputError(f"{ahead[0]} is still to come{more}. Nothing was recorded: give only days that were played.")
    with locked(path(), _WHAT):
        own = recorded()
        added = unknown(answers, shipped() + own)
        if problem := clash(added, shipped() + own):
            mine = not clash(added, shipped())
            fix = "Check the date" + ", or take the wrong one out with `optimal past remove --date DATE`" * mine
            raise InputError(f"{problem} Nothing was recorded. {fix}.")
        dated = {word for day, word in added if day}
        if added:
            _write([answer for answer in own if answer.day or answer.word not in dated] + added)
    if len(answers) != 1:
        message = f"{len(added):,} recorded, {len(answers) - len(added):,} already known."
    elif added:
        message = f"Recorded {added[0]}."
    else:
        known = next(answer for answer in reversed(shipped() + own) if not unknown(answers, [answer]))
        message = f"Already known: {known}."
    return Change(tuple(added), message)


def remove(word: str | None, day: date | None = None, after: date | None = None) -> Change:
    """Forget the answers that match all that is given: the word, the day, and a day that they come after."""
    if (word, day, after) == (None, None, None):
        raise InputError("Say what to remove: a word, a --date, or all --after a date.")
    word = None if word is None else word.strip().lower()

    def matches(answer: PastAnswer) -> bool:
        late = after is None or (answer.day is not None and answer.day > after)
        return late and word in (None, answer.word) and day in (None, answer.day)

    with locked(path(), _WHAT):
        own = recorded()
        if removed := tuple(filter(matches, own)):
            _write([answer for answer in own if not matches(answer)])
            what = " and ".join(map(str, removed)) if len(removed) <= 2 else f"{len(removed):,} answers"
            return Change(removed, f"Removed {what}.")
    if not after and (known := list(filter(matches, shipped()))):
        raise InputError(
            f"{known[-1]} is in the shipped history, and not in your record. `--as-of {known[-1].day}` leaves it out."
        )
    what = "No such answer is" if word is None else f"{quote(word)} is not"
    raise InputError(f"{what} in your record{f' for {day}' * bool(day)}. `optimal past list` shows it.")


def _write(answers: list[PastAnswer]) -> None:
    lines = ",".join(f"\n {json.dumps(answer.to_dict())}" for answer in in_order(answers))
    write_locked(path(), f'{{"format_version": {VERSION}, "answers": [{lines}\n]}}\n'.encode())
