"""The base of every result that front ends pass on."""

from dataclasses import dataclass, fields
from typing import Any, ClassVar


def _plain(value: Any) -> Any:
    if isinstance(value, Record):
        return value.to_dict()
    if hasattr(value, "_asdict"):
        return {key: _plain(item) for key, item in value._asdict().items()}
    if isinstance(value, tuple):  # Its items are all of one type, and there may be ten thousand.
        return list(map(_plain, value) if value and isinstance(value[0], Record | tuple) else value)
    return dict(value) if isinstance(value, dict) else value


@dataclass(frozen=True)
class Record:
    """A result whose fields are its JSON keys, but for those in `_NOT_JSON`, and with the properties in `_DERIVED`."""

    _NOT_JSON: ClassVar[tuple[str, ...]] = ()
    _DERIVED: ClassVar[tuple[str, ...]] = ()

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with --json, as dicts, lists, strings and numbers."""
        names = [field.name for field in fields(self) if field.name not in self._NOT_JSON]
        return {name: _plain(getattr(self, name)) for name in (*names, *self._DERIVED)}
