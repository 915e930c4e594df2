"""The plain data that describes a game in a file: what it may leave out, and the checks on reading it."""

from typing import Any

from optimal.base.errors import InputError
from optimal.base.files import quote
from optimal.game.alphabet import Alphabet
from optimal.game.letters import HEBREW_FINALS
from optimal.game.words import joined, respelled

_JSON_TYPES: dict[str, type | tuple[type, ...]] = {
    "answers": list,
    "guesses": list,
    "mode": str,
    "max_depth": int,
    "weights": (dict, type(None)),
    "fold_accents": bool,
    "keep_letters": str,
    "letters": str,
    "symbols": str,
    "tiles": list,
    "spellings": dict,
    "origin": (str, type(None)),
}


def shortened(data: dict[str, Any]) -> dict[str, Any]:
    """The description without the keys that a reader would assume."""
    implied = _implied_letters(data)
    return {key: value for key, value in data.items() if key not in implied or value != implied[key]}


def described_arguments(data: Any) -> dict[str, Any]:
    """The arguments with which to build the game that is described. Nothing in the data is trusted."""
    if not isinstance(data, dict):
        raise InputError("The description of the game is not a JSON object.")
    defaults: dict[str, Any] = {"weights": None, "fold_accents": False, "spellings": {}, "origin": None}
    data = defaults | _implied_letters(data) | data
    for key, kind in _JSON_TYPES.items():
        if key not in data or not isinstance(data[key], kind):
            raise InputError(f"The description of the game has no valid '{key}'.")
    spellings = data["spellings"]
    letters = {key: data[key] for key in ("letters", "symbols", "fold_accents", "keep_letters", "tiles")}
    alphabet = Alphabet.checked(**letters)
    for word, shown in spellings.items():
        if not (data["fold_accents"] and isinstance(shown, str) and alphabet.fold(shown) == word):
            raise InputError(f"The description of the game spells {quote(word)} as {quote(shown)}.")
    lists = [data["answers"], data["guesses"]]
    if spellings:
        lists = [respelled(joined(words, "words").splitlines(), spellings) for words in lists]
    rules = {key: data[key] for key in ("mode", "max_depth", "weights")}
    return {"answers": lists[0], "guesses": lists[1]} | rules | letters


def _implied_letters(data: dict[str, Any]) -> dict[str, Any]:
    """The rules of a stored game that does not name them. Such a game never folded Hebrew's final forms."""
    hebrew = data.get("fold_accents") and any("א" <= each <= "ת" for each in set(str(data.get("guesses"))))
    return {"keep_letters": HEBREW_FINALS if hebrew else "", "letters": "nfc", "symbols": "", "tiles": []}
