"""The arrays and objects written out in JavaScript, TypeScript or Python. The code is parsed, never run.

These languages write data almost alike, so one scanner serves them all. It needs only strings, comments and
brackets, and passes over the code around a literal, whatever that is.
"""

import re
from typing import Any

from optimal.base.limits import MAX_CELLS
from optimal.formats.words.nested import Members
from optimal.formats.words.sheet import CellGrid, Line
from optimal.formats.words.text import pieces

MAX_NESTING = 100

_DECLARATION = r"(?:export +(?:default|const|let|var)\b|module\.exports\b|(?:const|let|var) +[\w$]+ *[=:])"
_ASSIGNMENT = r"\$?[^\W\d][\w$.<>\[\] ]{0,80}+(?::[^=\n]{0,80}+)?="
_SIGNS = rf"(?m)\b{_DECLARATION}|^[ \t]*+(?:{_ASSIGNMENT}|return +[\[({{]|\(\s*+[\"'`]|[\w$.]++\(\s*+[\[{{])"
# A string that is never closed still matches, so that no text is scanned twice.
_TOKEN = r"""(?x) \s++ | (?://|\#).* | /\*[\s\S]*?(?:\*/|\Z) | (
      (?i:[rubf]{0,2}) (?: "{3}[\s\S]*?(?:"{3}|\Z) | '{3}[\s\S]*?(?:'{3}|\Z)
        | "(?:[^"\\\n]|\\[\s\S])*+"? | '(?:[^'\\\n]|\\[\s\S])*+'? | `(?:[^`\\]|\\[\s\S])*+`? | [“‘][^”’\n]*+[”’]? )
    | (?: (?<=[(,=:!&|?]) | (?<=[(,=:!&|?][ ]) ) /(?:[^/\\\n\[]|\\.|\[[^\]\n]{0,99}+\]){1,200}+/  # A regex literal.
    | -?\.?\d[\w.]*+(?:(?<=[eE])[+-]\d+)? | [\w$]++ | \S )"""
_STRING = re.compile(r"(?is)([rubf]{0,2})(?:(\"{3}|'{3}|[\"'`])(.*)\2|[“‘](.*)[”’])")
_ESCAPE = re.compile(r"(?s)\\(?:u\{(\w{1,6})\}|u(\w{4})|U(\w{8})|x(\w\w)|(.))")
_NAME = re.compile(r"""([\w$]+)["']? *(?::(?:[\w .|]|\[[^\]]*\]|<[^>]*>)*)?\s*:?[:=][^=:;,"']*$""")
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_CONSTANTS = {"true": True, "false": False, "null": None, "none": None, "undefined": None}
_KEYWORDS = {"default", "return", "yield", "await", "in", "of", "else", "or"}
_LIST_MAKERS = {"Array", "array", "asList", "listOf", "arrayOf", "setOf"}
_PARSERS = (["parse", "("], ["loads", "("])  # Of JSON in a string.
_CODE = "[code]"  # What stands for an item that only running the program would give.


def looks_like_source(text: str) -> bool:
    return ("=" in text or "[" in text or "(" in text or "{" in text) and re.search(_SIGNS, text) is not None


def is_code(name: str, text: str) -> bool:
    """Whether it is surely code, by a declaration or by the file's name."""
    named = name.lower().endswith((".js", ".mjs", ".cjs", ".jsx", ".ts", ".tsx", ".py"))
    return ("=" in text or "(" in text) and (named or re.search(rf"(?m)^{_DECLARATION}", text) is not None)


def literals(sheet: CellGrid, text: str, quoted: bool = False) -> Members:
    """Each outermost array or object that holds data, with the name that the code gives it."""
    code, found, at = _Code(sheet, text), Members(), 0
    while at < len(code.tokens):
        value, end = code.literal(at)
        if isinstance(value, str) and value[:1] in "[{" and code.tokens[at - 2 : at] in _PARSERS and not quoted:
            value = next((inner for _, inner in literals(sheet, value, quoted=True)), None)
        if isinstance(value, list) and value:
            named = _NAME.search(text[max(0, code.starts[at] - 100) : code.starts[at]])
            if not (named and named[1].startswith("__")):
                found.append((named[1] if named else f"array {len(found) + 1}", value))
            at = end
        else:
            at += 1
    return found


class _Code:
    """Source text as tokens, with each bracket's partner."""

    def __init__(self, sheet: CellGrid, text: str) -> None:
        self.tokens: list[str] = []
        self.starts: list[int] = []
        self.partner: dict[int, int] = {}
        self._known: dict[int, Any] = {}
        unclosed: list[int] = []
        for match in re.finditer(_TOKEN, text):
            if not (token := match[1]):
                continue
            if token in _CLOSERS:
                unclosed.append(len(self.tokens))
                if len(unclosed) > MAX_NESTING:
                    raise sheet.error(f"the code is nested too deeply. The limit is {MAX_NESTING} brackets.")
            elif unclosed and token == _CLOSERS[self.tokens[unclosed[-1]]]:
                self.partner[unclosed.pop()] = len(self.tokens)
            self.tokens.append(token)
            self.starts.append(match.start())
            if len(self.tokens) > MAX_CELLS:
                sheet.check_size(0, len(self.tokens))
        for at in unclosed:
            if self.tokens[at] == "[" or (at + 1 < len(self.tokens) and _STRING.fullmatch(self.tokens[at + 1])):
                line = Line(text.count("\n", 0, self.starts[at]) + 1, [])
                raise sheet.error("a bracket opens here and is never closed. Is the file cut short?", line)

    def literal(self, at: int) -> tuple[Any, int]:
        """The value that starts at this token, and where it ends."""
        token = self.tokens[at]
        if at in self.partner:
            if at not in self._known:
                self._known[at] = _CODE if self._is_call_or_index(at) else self._collection(at)
            return self._known[at], self.partner[at] + 1
        if string := _STRING.fullmatch(token):
            if self.tokens[at - 1] == "=" and (end := self._bare_tuple_end(at)) > at + 1:
                return [_unquoted(string), *(self.literal(item)[0] for item in range(at + 2, end, 2))], end
            return self._split(_unquoted(string), at + 1)
        if token.lstrip("-.")[:1].isdigit():
            return token.replace("_", ""), at + 1
        return _CONSTANTS.get(token.lower(), _CODE), at + 1

    def _bare_tuple_end(self, at: int) -> int:
        """Where a run of strings with commas between them ends."""
        while at + 2 < len(self.tokens) and self.tokens[at + 1] == "," and _STRING.fullmatch(self.tokens[at + 2]):
            at += 2
        return at + 1

    def _split(self, text: str, end: int) -> tuple[Any, int]:
        """A string, or its words if it is followed by a call such as .trim().split(" ")."""
        at = end
        while self.tokens[at : at + 1] == ["."] and at + 2 in self.partner:
            method, at = self.tokens[at + 1], self.partner[at + 2] + 1
            if method.lower().startswith("split"):
                return pieces(text), at
        return text, end

    def _is_call_or_index(self, at: int) -> bool:
        before = self.tokens[at - 1] if at else ""
        if self.tokens[at] == "{" or before.lower() in _KEYWORDS or before in _LIST_MAKERS:
            return False
        return before[-1:].isalnum() or (before in (")", "]") and len(self._spans(at)) < 2)

    def _spans(self, opener: int) -> list[tuple[int, int]]:
        """Where each item between two brackets starts and ends."""
        spans, start, at, end = [], opener + 1, opener + 1, self.partner[opener]
        while at <= end:
            if at == end or self.tokens[at] == ",":
                spans.append((start, at))
                start = at + 1
            at = self.partner.get(at, at) + 1
        return [(start, end) for start, end in spans if start < end]

    def _value(self, start: int, end: int) -> Any:
        value, after = self.literal(start) if start < end else (_CODE, end)
        return value if after == end or self.tokens[after] == "as" else _CODE

    def _collection(self, opener: int) -> Any:
        spans, bracket = self._spans(opener), self.tokens[opener]
        if bracket == "{" and any(self.tokens[start + 1] == ":" for start, _ in spans):
            return self._object(spans)
        items = [item for span in spans for item in self._items(*span)]
        if 2 * items.count(_CODE) > len(items) or (bracket != "[" and len(items) < 2):
            return _CODE
        return items

    def _items(self, start: int, end: int) -> list[Any]:
        """One item, or several strings with their commas forgotten."""
        if end - start > 1 and all(_STRING.fullmatch(self.tokens[at]) for at in range(start, end)):
            return [self._value(at, at + 1) for at in range(start, end)]
        return [self._value(start, end)]

    def _object(self, spans: list[tuple[int, int]]) -> Any:
        members = Members()
        for start, end in spans:
            value, key = self._value(start + 2, end), _STRING.fullmatch(self.tokens[start])
            if self.tokens[start + 1] != ":" or (value is _CODE and {"[", "{"} & set(self.tokens[start:end])):
                return _CODE  # Not plain data, so the literals inside it are looked for one by one.
            members.append((_unquoted(key) if key else self.tokens[start], value))
        return members if any(value is not _CODE for _, value in members) else _CODE


def _unquoted(string: re.Match[str]) -> str:
    text = string[3] or string[4] or ""
    if "\\" not in text or "r" in string[1].lower():
        return text
    # JavaScript writes a letter beyond U+FFFF as two escapes.
    return _ESCAPE.sub(_unescaped, text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _unescaped(escape: re.Match[str]) -> str:
    if escape[5]:
        return {"n": "\n", "r": "\n", "t": "\t", "\n": ""}.get(escape[5], escape[5])
    try:
        return chr(int(escape[escape.lastindex or 0], 16))
    except (ValueError, OverflowError):
        return escape[0]
