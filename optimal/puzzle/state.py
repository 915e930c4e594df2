"""What is saved between games, and its JSON form. docs/game.md describes the file."""

from dataclasses import asdict, dataclass, field
from datetime import date
from typing import Any, TypeVar

from optimal.puzzle.answers import LISTS, TURNS, Language
from optimal.puzzle.board import Board

FORMAT = "optimal-game"
VERSION = 1

Value = TypeVar("Value")


class NewerError(Exception):
    """The data is a saved game from a later release."""


@dataclass(frozen=True)
class Settings:
    language: Language = "en"
    hard: bool = False
    ascii: bool = False
    colour: bool = True
    contrast: bool = False


@dataclass
class State:
    """The statistics are worked out from the daily boards, so no result can be counted twice."""

    settings: Settings = field(default_factory=Settings)
    daily: dict[Language, dict[date, Board]] = field(default_factory=lambda: {language: {} for language in LISTS})
    practice: dict[Language, Board] = field(default_factory=dict)

    def put(self, board: Board) -> None:
        if board.day is None:
            self.practice[board.language] = board
        elif board.guesses:
            self.daily[board.language][board.day] = board
        else:
            self.daily[board.language].pop(board.day, None)

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "version": VERSION,
            "settings": asdict(self.settings),
            "daily": {
                language: {day.isoformat(): _moves(boards[day]) for day in sorted(boards)}
                for language, boards in self.daily.items()
            },
            "practice": {language: {"seed": board.puzzle} | _moves(board) for language, board in self.practice.items()},
        }

    @classmethod
    def from_json(cls, data: object) -> "State":
        """Nothing in the data is trusted. Raises ValueError or NewerError."""
        version = _get(data, "version", int)
        if _get(data, "format", str) != FORMAT or version < 1:
            raise ValueError("it is another kind of file")
        if version > VERSION:
            raise NewerError(version)
        given = _get(data, "settings", dict)
        values = {name: _get(given, name, type(default)) for name, default in asdict(Settings()).items()}
        state = cls(Settings(_language(values.pop("language")), **values))
        daily = _get(data, "daily", dict)
        for language in daily:
            for day, moves in _get(daily, language, dict).items():
                state.put(_board(language, date.fromisoformat(day), moves))
        for language, moves in _get(data, "practice", dict).items():
            state.put(_board(language, _get(moves, "seed", int), moves))
        return state


def _moves(board: Board) -> dict[str, object]:
    return {"hard": board.hard, "guesses": " ".join(board.guesses)}


def _get(data: object, key: str, kind: type[Value]) -> Value:
    value = data.get(key) if isinstance(data, dict) else None
    if type(value) is not kind:
        raise ValueError(f"it has no valid '{key}'")
    return value


def _language(code: str) -> Language:
    if code not in LISTS:
        raise ValueError("it names an unknown language")
    return code


def _board(language: str, puzzle: date | int, moves: object) -> Board:
    guesses = tuple(_get(moves, "guesses", str).split())
    if len(guesses) > TURNS:
        raise ValueError("a board has too many guesses")
    board = Board(_language(language), puzzle, _get(moves, "hard", bool), guesses)
    if not all(map(board.game.is_guess, guesses)) or (board.hard and not board.obeys_hard_mode):
        raise ValueError("a board has a guess that is not allowed")
    if board.answer in guesses[:-1]:
        raise ValueError("a board goes on after its win")
    return board
