"""The arrays and objects written out in JavaScript, TypeScript or Python. The code is parsed, never run."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from optimal.base.errors import InputError
from optimal.base.tables.nested import Members
from optimal.base.tables.table import Table
from optimal.base.tables.text import pieces

if TYPE_CHECKING:
    from tree_sitter import Node

_DECLARATION = r"(?:export +(?:default|const|let|var)\b|module\.exports\b|(?:const|let|var) +[\w$]+ *[=:])"
_ASSIGNMENT = r"(?!sep=)\$?[^\W\d][\w$.<>\[\] ]{0,80}+(?::[^=\n]{0,80}+)?="
_SIGNS = rf"(?m)\b{_DECLARATION}|^[ \t]*+(?:{_ASSIGNMENT}|return +[\[({{]|\(\s*+[\"'`]|[\w$.]++\(\s*+[\[{{])"
# The kinds of node in the two grammars.
_ARRAYS = {"array", "list", "tuple", "set", "expression_list"}
_OBJECTS = {"object", "dictionary"}
_CALLS = {"call", "call_expression", "new_expression"}
_STRINGS = {"string", "template_string"}
_NUMBERS = {"number", "integer", "float", "unary_expression", "unary_operator"}
_CONSTANTS = {"true": True, "false": False, "null": None, "none": None, "undefined": None}
_LIST_MAKERS = {"Array", "array", "asList", "listOf", "arrayOf", "setOf"}
_CODE = "[code]"  # What stands for an item that only running the program would give.


def looks_like_source(text: str) -> bool:
    return ("=" in text or "[" in text or "(" in text or "{" in text) and re.search(_SIGNS, text) is not None


def is_code(name: str, text: str) -> bool:
    """Whether it is surely code, by a declaration or by the file's name."""
    named = name.lower().endswith((".js", ".mjs", ".cjs", ".jsx", ".ts", ".tsx", ".py"))
    return ("=" in text or "(" in text) and (named or re.search(rf"(?m)^{_DECLARATION}", text) is not None)


def literals(table: Table, text: str) -> Members:
    """Each outermost array or object that holds data, with its name, in whichever language fits the text better."""
    import tree_sitter_python
    import tree_sitter_typescript
    from tree_sitter import Language, Parser

    table.check_size(sum(map(text.count, ",[{(")) // 2, 0)
    source = (text if '"' in text else re.sub("[“”]", '"', text)).replace("vec![", "[").encode()
    grammars = tree_sitter_typescript.language_typescript(), tree_sitter_python.language()
    roots = [Parser(Language(grammar)).parse(source).root_node for grammar in grammars]
    readings, failures = [], []
    for root in [root for root in roots if not root.has_error] or roots:
        try:
            readings.append(Members(_outermost(table, root, "")))
        except InputError as error:
            failures.append(error)
    if failures and not any(readings):
        raise failures[0]
    return max(readings, key=lambda found: sum(len(value) for _, value in found))


def _text(node: Node | None) -> str:
    return (node.text or b"").decode() if node else ""


def _outermost(table: Table, root: Node, name: str) -> Iterator[tuple[str, Any]]:
    stack = [(root, name)]
    while stack:
        node, name = stack.pop()
        _require_closed(table, node)
        if isinstance(value := _value(table, node), list) and value and (name or node.type != "expression_list"):
            if not name.startswith("__"):
                yield name or f"line {node.start_point[0] + 1}", value
        else:
            named = next(filter(None, map(node.child_by_field_name, ("name", "left", "key"))), None)
            if named and not node.type.startswith("binary"):
                name = "".join(re.findall(r"[\w$]+", _text(named)[-100:])[-1:])
            stack += [(child, name) for child in reversed(node.named_children)]


def _require_closed(table: Table, node: Node) -> None:
    """The parser makes the best of a file that is cut short, and that would be part of a list."""
    parts = [part for part in node.children if part.type != "comment"] if node.has_error else []
    data = _STRINGS | _ARRAYS | _OBJECTS | _NUMBERS | {"pair", "string_start", '"', "'", "`"}
    opened = [first for first, second in pairwise(parts) if first.type in ("[", "{", "(") and second.type in data]
    if opened and (parts[-1].type not in ("]", "}", ")") or parts[-1].is_missing):
        line = opened[0].start_point[0] + 1
        raise table.error("a bracket opens here and is never closed. Is the file cut short?", line)


def _value(table: Table, node: Node | None) -> Any:
    if node is None:
        return _CODE
    if node.type in _STRINGS:
        return _unquoted(_text(node))
    if node.type in _NUMBERS:
        return _text(node).replace("_", "") if re.fullmatch(r"[-+]?\.?\d[\w.+-]*", _text(node)) else _CODE
    if node.type in ("as_expression", "satisfies_expression"):
        return _value(table, node.named_children[0])
    if node.type in _ARRAYS:
        return _array(table, node)
    if node.type in _OBJECTS:
        return _object(table, node)
    return _call(table, node) if node.type in _CALLS else _CONSTANTS.get(node.type, _CODE)


def _items(node: Node) -> Iterator[Node]:
    """The parts between its commas. Where a comma was forgotten, there are still two."""
    for child in node.named_children:
        if child.type in ("ERROR", "concatenated_string"):
            yield from _items(child)
        elif child.type != "comment":
            yield child


def _array(table: Table, node: Node) -> Any:
    _require_closed(table, node)
    items = [_value(table, item) for item in _items(node)]
    return _CODE if 2 * items.count(_CODE) >= max(len(items), 1) else items


def _object(table: Table, node: Node) -> Any:
    members = Members()
    for pair in _items(node):
        key, value = pair.child_by_field_name("key"), _value(table, pair.child_by_field_name("value"))
        if key is None or (value is _CODE and re.search(r"[\[{]", _text(pair))):
            return _CODE  # Not plain data, so the literals inside it are looked for one by one.
        members.append((_unquoted(_text(key)) if key.type in _STRINGS else _text(key), value))
    return members if any(value is not _CODE for _, value in members) else _CODE


def _call(table: Table, node: Node) -> Any:
    """The data in "a b".split(), JSON.parse("...") or Array("a", "b")."""
    callee, arguments = node.named_children[0], node.child_by_field_name("arguments")
    method, owner = _text(callee)[-20:].rpartition(".")[2], callee
    if method.startswith("split"):
        while owner.type in _CALLS | {"attribute", "member_expression", "parenthesized_expression"}:
            owner = owner.named_children[0]
        return pieces(_unquoted(_text(owner))) if owner.type in _STRINGS else _CODE
    if arguments and method in ("parse", "loads"):
        quoted = [_unquoted(_text(item)) for item in _items(arguments) if item.type in _STRINGS]
        return next((value for text in quoted[:1] for _, value in literals(table, text)), _CODE)
    return _array(table, arguments) if arguments and method in _LIST_MAKERS else _CODE


def _unquoted(string: str) -> str:
    if not (parts := re.fullmatch(r"(?s)(\w*)(\"{3}|'{3}|[\"'`])(.*)\2", string)):
        return _CODE
    if "\\" not in parts[3] or "r" in parts[1].lower():
        return parts[3]
    # Python's escapes are JavaScript's but for \u{...}, and for a letter beyond U+FFFF written as two.
    text = re.sub(r"\\u\{(\w{1,6})\}", lambda escape: f"\\U{escape[1]:0>8}", parts[3])
    text = re.sub(r"(\\[\\'\"bfnrtuUx\n])|\\", r"\1", text)
    with suppress(UnicodeError):
        text = text.encode("latin-1", "backslashreplace").decode("unicode_escape")
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
