"""The file that keeps the saved game, shared by every window.

A change locks the file, reads it afresh and replaces it whole, so no window can write over another's move.
"""

import itertools
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from optimal.base.errors import InputError
from optimal.base.reading import read_bytes
from optimal.base.state import locked, state_folder, too_new, write_locked
from optimal.puzzle.state import VERSION, NewerError, State


class Store:
    """`game.json` in the given folder, or else in the user's state directory."""

    def __init__(self, folder: Path | None = None) -> None:
        self.path = (folder or state_folder()).expanduser() / "game.json"
        self._set_aside: list[Path] = []
        self._good: tuple[bytes | None, State] = None, State()

    def read(self) -> State:
        """The state as it is now, to look at only. Files are replaced whole, so this needs no lock."""
        try:
            return self._load()
        except (_UnreadableError, InputError):  # Under the lock, it is set aside or fails for good.
            with self.edit() as state:
                return state

    @contextmanager
    def edit(self) -> Iterator[State]:
        """The state to change, which is saved unless the block raises."""
        with locked(self.path, "the game"):
            try:
                saved = self._load()
            except _UnreadableError:
                saved = self._recover()
            state = State(saved.settings, {key: dict(days) for key, days in saved.daily.items()}, dict(saved.practice))
            yield state
            if state != saved:
                self._write(state)

    def take_damaged(self) -> list[Path]:
        """Where damaged files were moved to since the last call."""
        paths, self._set_aside = self._set_aside, []
        return paths

    def _load(self) -> State:
        data = read_bytes(self.path) if os.path.lexists(self.path) else None
        if data != self._good[0]:
            try:
                self._good = data, State() if data is None else State.from_json(json.loads(data))
            except (ValueError, RecursionError) as error:
                raise _UnreadableError from error
            except NewerError as error:
                raise too_new(self.path, error, VERSION) from None
        return self._good[1]

    def _recover(self) -> State:
        """Move a damaged file to a name that is free, and go on from the last good state that was seen."""
        names = (self.path.with_name(f"game.damaged-{number}.json") for number in itertools.count(1))
        aside = next(name for name in names if not os.path.lexists(name))
        self.path.rename(aside)
        self._set_aside.append(aside)
        self._write(self._good[1])
        return self._good[1]

    def _write(self, state: State) -> None:
        data = json.dumps(state.to_json(), indent=1).encode() + b"\n"
        write_locked(self.path, data)
        self._good = data, state


class _UnreadableError(Exception):
    """The file is there, but damaged."""
