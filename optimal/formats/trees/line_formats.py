"""Trees with a game on each line: selby, paths, and lines of guesses and colours in any spelling."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from string import digits
from typing import NamedTuple

from optimal.base.errors import InputError, notice
from optimal.base.files import quote
from optimal.base.reading import lines_of
from optimal.formats.trees.listing import Play, UnknownFormatError
from optimal.game.colours import SQUARES, is_colours, parse_colours, plain
from optimal.game.feedback import is_win

MAX_LINE = 10_000
_SAMPLE = 60  # The lines from which the format is told.

_COLOURS_AND_TURN = re.compile(r"([BYG]+)([0-9]{1,3})", re.IGNORECASE)
_COUNT = re.compile(r"\d+(?:\.\d+)?")
_ARROW = re.compile(r"[-=]+>|[→➜⇒│├└─]")
_HEADING = re.compile(r"(?i)(?:guess|word|answer|solution|turn|path|colou?rs?|pattern|feedback|result)s?_?\d*")


class _TextLine(NamedTuple):
    """A line that has fields, and how far in each of them starts."""

    place: str
    fields: list[str]
    indents: list[int]


def line_plays(text: str, symbols: str, unit: str = "line") -> tuple[str, Iterator[Play]]:
    """The format of the lines, and their games."""
    top = list(islice(_lines(text, symbols, unit), _SAMPLE))
    skipped = int(len(top) > 1 and _is_title(top[0].fields, top[1].fields[0]))
    if skipped:
        notice(f"Skipped {top[0].place} of the tree, {quote(' '.join(top.pop(0).fields))}, as a title or header.")

    def body(marks: str = "") -> Iterator[_TextLine]:
        return islice(_lines(text, symbols, unit, marks), skipped, None)

    first = top[0].fields if top else []
    if any(map(_COLOURS_AND_TURN.fullmatch, first)) and len(set(map(len, first))) > 1:
        return "selby", _selby(body())
    # Brackets set colours off, unless they are tiles of the first word.
    marks = ":()[]" if first and re.split(r"[:(\[]", first[0])[0].isalnum() else ":"
    if length := _colour_length(list(islice(body(marks), _SAMPLE))):
        return "lines", _coloured(body(marks), length)
    if not _looks_like_paths([_path(line.fields) for line in top]):
        raise UnknownFormatError
    return "paths", (Play(line.place, _path(line.fields), None) for line in body())


def _lines(text: str, symbols: str, unit: str, marks: str = "") -> Iterator[_TextLine]:
    """The lines, whichever separators and quotes a spreadsheet gave them. `marks` separate fields too."""
    gaps = re.escape("".join(set(",;|\"'" + marks).difference(symbols)))
    field = re.compile(rf"[{SQUARES}]+\d*|[^\s{gaps}{SQUARES}]+")
    for number, line in enumerate(lines_of(text), 1):
        if line.isspace():
            continue
        if len(line.rstrip("\n")) > MAX_LINE:
            raise InputError(f"{unit} {number}: more than {MAX_LINE:,} characters. Write one game on a line.")
        line = plain(line if "#" in symbols else line.partition("#")[0])
        if ">" not in symbols and (">" in line or not line.isascii()):
            line = _ARROW.sub(lambda arrow: " " * len(arrow[0]), re.sub(f"(?<=[{SQUARES}]) (?=[{SQUARES}])", "", line))
        if not marks:
            fields, indents = field.findall(line), []
        else:
            parts = [part for part in field.finditer(line) if len(part[0]) > 1 or part[0].isalnum()]
            fields, cells = [part[0] for part in parts], re.search("[,;\t]", line)
            indents = [len(re.findall("[,;\t]", line[: part.start()])) if cells else part.start() for part in parts]
        if fields:
            yield _TextLine(f"{unit} {number}", fields, indents)


def _is_title(fields: list[str], below: str) -> bool:
    if len(fields) < 2 or fields[0].lower() == below.lower():
        return False
    uneven = len(fields[0]) != len(below) and len(set(map(len, fields))) > 1 and all(map(str.isalpha, fields[:2]))
    prose = uneven and "".join(fields).isascii() and not any(is_colours(field.rstrip(digits)) for field in fields)
    return prose or all(map(_HEADING.fullmatch, fields[:2]))


def _path(fields: list[str]) -> tuple[str, ...]:
    """The guesses, less a label such as `aback:` that only repeats the last."""
    labelled = len(fields) > 1 and fields[0].lower() == f"{fields[-1].lower()}:"
    return tuple(fields[labelled:])


def _looks_like_paths(games: list[tuple[str, ...]]) -> bool:
    """Whether most lines have one opener and words of its length, or else are a list of single words."""
    if all(len(game) == 1 and game[0].isalnum() for game in games):
        return True
    opener, count = Counter(game[0].lower() for game in games).most_common(1)[0]
    words = [word for game in games for word in game]
    alike = sum(len(word) == len(opener) or not (word + opener).isascii() for word in words)
    return 2 * count >= len(games) and 2 * alike > len(words) and ":" not in opener


def _colour_length(lines: list[_TextLine]) -> int | None:
    """How many colours a row has, if colours follow the guesses. Words of digits can look like them."""
    opener = lines[0].fields[0] if lines else ""
    following = [line.fields[line.fields[0].lower() == opener.lower() :] for line in lines]
    seconds = [next((f for f in fields if not _is_count(f, len(opener))), "") for fields in following if fields]
    rows = [re.sub(r"(?<=[^\d])\d+$", "", field) for field in seconds if field]
    lengths = Counter(len(row) for row in rows if is_colours(row))
    if not lengths:
        return None
    length = lengths.most_common(1)[0][0]
    if any(is_colours(row) and (row[0] in SQUARES or (opener.isdigit() and row.isalpha())) for row in rows):
        return length
    if is_colours(opener) or (length > len(opener) and opener.isascii()):
        return None
    if (opener.isdigit() and all(map(str.isdigit, rows))) or length < 4:
        won = any(set(field) <= set("Gg2") and len(field) == length for line in lines for field in line.fields)
        return length if won and lengths.total() == len(rows) else None
    return length if 2 * lengths.total() >= len(rows) else None


def _is_count(field: str, length: int) -> bool:
    return bool(_COUNT.fullmatch(field)) and len(field) != length


def _coloured(lines: Iterator[_TextLine], length: int) -> Iterator[Play]:
    """Guesses and colours in turn. Counts between them are passed over, and an indent repeats the line above."""
    above: list[tuple[str, int]] = []
    stopped: InputError | None = None

    def colours(field: str) -> str | None:
        fits = len(field) >= length and is_colours(field[:length]) and (field[length:] or "0").isdigit()
        return parse_colours(field[:length], length) if fits and not _is_count(field, length) else None

    for place, fields, indents in lines:
        opener = above[0][0] if above else fields[0]
        further_out = [count for count, (_, at) in enumerate(above, 1) if at < indents[0]]
        shared = further_out[-1] if further_out and fields[0].lower() != opener.lower() else 0
        if shared and bool(colours(fields[0])) != bool(shared % 2):  # In an outline, a line holds colours and a guess.
            shared += 1 if shared < len(above) else -1
        if stopped and shared < len(above):
            raise stopped
        above = above[:shared]
        for field, at in zip(fields, indents, strict=True):
            if len(above) % 2 and (row := colours(field)):
                above.append((row, at))
            elif _COUNT.fullmatch(field) and (len(field) != length or not (opener.isdigit() or len(above) % 2)):
                continue
            elif len(above) % 2:
                raise InputError(
                    f"{place}: {quote(field)} is not {length} colours, for {quote(above[-1][0])}. Correct it."
                )
            else:
                above.append((field, at))
        texts = [text for text, _ in above]
        stopped = None
        if len(texts) % 2 or (texts and is_win(texts[-1])):
            yield Play(place, tuple(texts[::2]), tuple(texts[1::2]), sure=len(texts) % 2 == 0)
        elif texts:
            stopped = InputError(f"{place}: it stops at {quote(texts[-1])}. End a line in a guess, or in all greens.")
    if stopped:
        raise stopped


def _selby(lines: Iterator[_TextLine]) -> Iterator[Play]:
    """The turn numbers say how much a hollow line shares with the one above, so indentation is free."""
    above: list[str] = []
    before = 0  # The turns that come before a file of one branch.
    for place, fields, _ in lines:
        # A line ends in colours, so one with an odd number of fields starts with colours too.
        first = 1 - len(fields) % 2
        marks = [_COLOURS_AND_TURN.fullmatch(field) for field in fields[first::2]]
        found = [mark for mark in marks if mark]
        if len(found) < len(marks):
            raise InputError(
                f"{place}: cannot read {quote(' '.join(fields[-4:]))}. Write each guess and then its "
                "colours and turn, as in 'salet BBBBG1 mount GGGGG2'."
            )
        start = int(found[0][2])
        if first and not above:
            before = max(start - 1, 0)
        shared = 2 * (start - before) - 1 - first
        if not 0 <= shared <= len(above):
            raise InputError(f"{place}: it starts at turn {start}, and no line above gives the turns before.")
        for turn, mark in enumerate(found, start):
            if int(mark[2]) != turn:
                raise InputError(f"{place}: {quote(mark[0])} stands at turn {turn}. Correct its number.")
        fields[first::2] = [mark[1].upper() for mark in found]
        above = above[:shared] + fields
        if not is_win(above[-1]):
            raise InputError(f"{place}: it stops at {quote(above[-1])}. Every line must end in all greens.")
        yield Play(place, tuple(above[::2]), tuple(above[1::2]))
