"""The user's own past answers: `past.json` in the state folder.

A change locks the file, reads it afresh and replaces it whole, so reading needs no lock.
"""

import json
import os
from collections.abc import Sequence
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from optimal.base.errors import InputError
from optimal.base.files import atomic_write, file_name, quote
from optimal.base.reading import decode, read_bytes
from optimal.base.state import locked, state_folder
from optimal.game.daily.answers import PastAnswer, clashes, in_order, shipped, stored, unknown

VERSION = 1
_WHAT = "the past answers"


class Change(NamedTuple):
    """The answers that were added or removed, and what to tell the user."""

    answers: tuple[PastAnswer, ...]
    message: str
    notices: tuple[str, ...] = ()


def path() -> Path:
    return state_folder() / "past.json"


def recorded() -> tuple[PastAnswer, ...]:
    """The user's answers, oldest first. A file that cannot be read is refused, and so is never written over."""
    if not os.path.lexists(path()):
        return ()
    name, data = file_name(path()), read_bytes(path())
    try:
        content = json.loads(decode(data))
        version = content["format_version"]
        if version == VERSION:
            return stored(content["answers"])
        if not (isinstance(version, int) and version > VERSION):
            raise ValueError("its format version is unknown")
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        cause = f" ({str(error).partition('. ')[0]})" if isinstance(error, ValueError) else ""
        raise InputError(f"{name} is damaged{cause}. Correct it, or move it away to start a new record.") from None
    raise InputError(
        f"{name} has format version {version}, and this release reads up to {VERSION}. "
        "Upgrade optimal, or set OPTIMAL_STATE_DIR to another folder."
    )


def add(answers: Sequence[PastAnswer]) -> Change:
    """Record those of these answers that are not known. A date replaces the word's entry without one."""
    with locked(path(), _WHAT):
        own = recorded()
        added = unknown(answers, shipped() + own)
        dated = {word for day, word in added if day}
        if added:
            _write([answer for answer in own if answer.day or answer.word not in dated] + added)
    notices = list(filter(None, [clashes(added, shipped() + own)]))
    if ahead := [day for day, _ in added if day and day > date.today() + timedelta(1)]:
        notices.append(f"{ahead[0]} is still to come. If it is a slip, remove that answer and add it again.")
    if len(answers) != 1:
        message = f"{len(added):,} recorded, {len(answers) - len(added):,} already known."
    elif added:
        message = f"Recorded {added[0]}."
    else:
        known = next(answer for answer in reversed(shipped() + own) if not unknown(answers, [answer]))
        message = f"Already known: {known}."
    return Change(tuple(added), message, tuple(notices))


def remove(word: str, day: date | None = None) -> Change:
    """Forget the word, on this day or on any."""
    word = word.strip().lower()
    with locked(path(), _WHAT):
        own = recorded()
        removed = [answer for answer in own if answer.word == word and day in (None, answer.day)]
        if removed:
            _write([answer for answer in own if answer not in removed])
            return Change(tuple(removed), f"Removed {' and '.join(map(str, removed))}.")
    if days := [answer.day for answer in shipped() if answer.word == word and day in (None, answer.day)]:
        raise InputError(
            f"{word.upper()} is in the shipped history, on {days[-1]}, and not in your record. "
            f"`--as-of {days[-1]}` leaves it out."
        )
    raise InputError(f"{quote(word)} is not in your record{f' for {day}' * bool(day)}. `optimal past list` shows it.")


def _write(answers: list[PastAnswer]) -> None:
    lines = ",".join(f"\n {json.dumps(answer.to_dict())}" for answer in in_order(answers))
    try:
        with atomic_write(path()) as file:
            file.write(f'{{"format_version": {VERSION}, "answers": [{lines}\n]}}\n'.encode())
    except InputError as error:
        raise error.__cause__ or error from None  # `locked` words it for this file.
