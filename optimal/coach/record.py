"""The base of every result that front ends pass on."""

from dataclasses import dataclass, fields


def _plain(value: object) -> object:
    if isinstance(value, Record):
        return value.to_dict()
    if isinstance(value, tuple):  # Its items are all of one type, and there may be ten thousand.
        return list(map(_plain, value) if value and isinstance(value[0], Record) else value)
    return dict(value) if isinstance(value, dict) else value


@dataclass(frozen=True)
class Record:
    """A result whose fields are its JSON keys."""

    def to_dict(self) -> dict[str, object]:
        """The fields as dicts, lists, strings and numbers."""
        return {field.name: _plain(getattr(self, field.name)) for field in fields(self)}
