"""Typed or pasted text as a run of words and colours, less the header, links and chatter around them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from optimal.base.errors import BadRowError, InputError
from optimal.game.colours import SQUARES, is_colours, parse_colours, plain
from optimal.game.rules import MODES, Mode
from optimal.game.vocabulary import Vocabulary

_LINK = r"(?i)https?://|www\.|[?&](?:rows|game|path)=|\w\.(?:com|org|net|io|app|ooo|co|dev)\b"
_SCORE = r"(?<![\w/=+-])\*?(?P<score>\d{1,2}|[Xx])/\d{1,2}(?P<hard>\\?\*)?(?![\w/=+*-])"
_PUZZLE = r"(?P<number>\d{1,3}(?:[,.'’\s]\d{3})+|\d{1,4}|\d{4}-\d\d-\d\d)"
_HEADER = rf"(?:optimal \w\w \S+ +|(?<!\S)(?P<game>[^\W\d]\S{{0,30}})\s+#?{_PUZZLE}\s+(?:🎉\s*)?)?(?:{_SCORE})"
_RATING = r"\b[^\W\d]{1,20}:? *\d{1,3}/(?:99|100)\b"  # As in Skill 90/99. SKILL is a word too.
_ROW_NUMBER = r"(?i)^\s*(?:(?:guess|row) *)?\d{1,2}(?:[.):]\s|\s+(?=[^\W\d]{2}))"
_GRID_ROW = rf"[{SQUARES}] ?[{SQUARES}]"
_PICTURES = "[\u25a0-\u27bf\u2b00-\u2bff\U0001f300-\U0001faff]+"
_TIED_ROW = rf": *(?:[{SQUARES}] ?)+"  # Squares after a colon were typed, and make no share.
_WRAPPING = "\"'`“”‘’«»*_~()[]{}<>!?.•"
_EMBLEMS = "🖤🤍💛💙💚🧡⚫⚪🟡🔵🟢🟠"  # These make a grid too, but a few of them are only decoration.


class Token(NamedTuple):
    """A word, a row of colours, or both if they were joined by a colon."""

    word: str | None
    colours: str | None
    line: int
    doubtful: bool = False
    """A word among chatter, which may be only chatter itself."""


class Scanner:
    """Reads lines one by one, and keeps all that they say.

    With `coloured`, colours are expected after each word, which settles text such as 10211 that could be either.
    """

    def __init__(self, game: Vocabulary, coloured: bool) -> None:
        self.game, self.coloured = game, coloured
        self.tokens: list[Token] = []
        self.skipped: list[str] = []
        self.mode: Mode | None = None
        self.link: dict[str, str] | None = None
        """The settings in a link to the web board."""
        self.header_line: int | None = None
        self.number: int | None = None
        self.score: str | None = None
        self.has_squares = False

    @property
    def is_share(self) -> bool:
        """Whether the text was made by a game, and so may hold chatter. Typed rows may not."""
        return self.has_squares or self.header_line is not None

    def scan(self, lines: list[str | tuple[str, str]]) -> None:
        texts = {at: self._unframed(plain(line), at) for at, line in enumerate(lines) if isinstance(line, str)}
        self.has_squares = any(re.search(_GRID_ROW, re.sub(_TIED_ROW, "", text)) for text in texts.values())
        for at, line in enumerate(lines):
            try:
                if isinstance(line, str):
                    self._line(texts[at], at)
                else:
                    colours = parse_colours(line[1], self.game.length)
                    self.tokens.append(Token(self.game.require_word(line[0]), colours, at))
            except InputError as error:
                raise BadRowError(self._row_at_fault(error), str(error)) from None

    def _row_at_fault(self, error: InputError) -> int:
        words = sum(token.word is not None for token in self.tokens)
        colours = sum(token.colours is not None for token in self.tokens)
        if not isinstance(error, _LooseColoursError):
            return words
        return colours if self.has_squares or not words else max(words - 1, colours)

    def _unframed(self, line: str, at: int) -> str:
        """The line without its links and its header. The rows in a link to the board take the link's place."""
        if "." in line or "=" in line:
            line = re.sub(r"\S+", lambda part: self._link(part[0]) if re.search(_LINK, part[0]) else part[0], line)
        if "/" in line:
            line = re.sub(_RATING, lambda rating: self._skip(rating[0]), line)
            line = re.sub(_HEADER, lambda header: self._header(header, at), line)
        if ties := "".join(mark for mark in "=/-" if mark in line and mark not in self.game.symbols):
            size = self.game.length
            line = re.sub(rf"(?i)\b(\w{{{size},}})[{ties}](?=[byg012]{{{size}}}\b)", r"\1:", line)
        return re.sub(_ROW_NUMBER, "", line) if self.game.length > 2 else line

    def _skip(self, text: str) -> str:
        self.skipped.append(text)
        return " "

    def _link(self, text: str) -> str:
        from urllib.parse import parse_qsl

        query = dict(parse_qsl(text.rstrip(".,)>]\"'").partition("?")[2].partition("#")[0]))
        views = {"review": "game", "tree": "path"}
        keys = [key for key in (views.get(query.get("view", ""), "rows"), "rows", "game", "path") if key in query]
        if not keys:
            return self._skip(text)
        self.link = query
        self.mode = next((mode for mode in MODES if mode == query.get("mode")), self.mode)
        return plain(query[keys[0]])

    def _header(self, header: re.Match[str], at: int) -> str:
        if self._listed(header[0]):
            return header[0]
        if header["game"] and self._listed(header["game"]):
            self._skip(header["game"])
        if self.header_line is None:
            self.header_line, self.score = at, header["score"].upper()
            if (header["game"] or "").strip(_WRAPPING + "#").lower() == "wordle" and "-" not in header["number"]:
                self.number = int(re.sub(r"\D", "", header["number"])[:9])
        self.mode = "hard" if header["hard"] else self.mode
        return " "

    def _listed(self, text: str) -> bool:
        return self.game.is_guess(self.game.normalise(text))

    def _line(self, line: str, at: int) -> None:
        for run in re.findall(_PICTURES, line):  # A row with a square of another colour is no chatter.
            squares = set(run).intersection(SQUARES + "🟥🟫").difference(_EMBLEMS, self.game.symbols)
            if squares and len(run) == self.game.length and not is_colours(run):
                self._rows(run)
        gaps = "".join(set(",;|").difference(self.game.symbols))
        parts = list(self._joined(re.findall(rf"[{SQUARES}]+|:|[^\s:{gaps}{SQUARES}]+", line)))
        first, chatter = len(self.tokens), []
        while parts:
            part = parts.pop(0)
            waiting = len(self.tokens) > first and self.tokens[-1].colours is None
            if parts[:1] == [":"] and (not self.is_share or (len(parts) > 1 and self._is_row(parts[1]))):
                word, colours = self.game.require_word(self._bare(part)), "".join(parts[1:2])
                self.tokens.append(Token(word, parse_colours(self._bare(colours, "._"), self.game.length), at))
                del parts[:2]
            elif self._means_colours(part, waiting, parts):
                self.tokens += [Token(None, colours, at) for colours in self._rows(part)]
            elif self._is_word(self._bare(part)) or (not self.is_share and self._says_something(part)):
                self.tokens.append(Token(self.game.require_word(self._bare(part)), None, at))
            elif self._says_something(part):
                chatter.append(part)
        if chatter:
            self.skipped.append(" ".join(chatter))
        if any(letter.isalpha() for letter in "".join(chatter)):
            self.tokens[first:] = [token._replace(doubtful=token.colours is None) for token in self.tokens[first:]]

    def _joined(self, parts: list[str]) -> Iterator[str]:
        """The parts, with colours that were spaced out put together again."""
        run = ""
        for part in parts:
            piece = len(part) < self.game.length and is_colours(part)
            if run and not (piece and run[-1].isascii() == part[0].isascii()):
                yield run
                run = ""
            if not piece:
                yield part
            elif len(run := run + part) == self.game.length:
                yield run
                run = ""
        yield from [run] * bool(run)

    def _bare(self, part: str, keep: str = "") -> str:
        return part.strip("".join(set(_WRAPPING).difference(self.game.symbols, keep))) or part

    def _is_row(self, part: str) -> bool:
        return is_colours(part) and (len(part) == self.game.length or part[0] in SQUARES)

    def _is_word(self, part: str) -> bool:
        try:
            self.game.require_word(part)
        except InputError:
            return False
        return True

    def _says_something(self, part: str) -> bool:
        """Whether it is more than a dash, an arrow or a bullet."""
        return any(mark.isalnum() or mark in self.game.symbols or mark > "\u2600" for mark in part) and part != "-"

    def _means_colours(self, part: str, after_word: bool, rest: list[str]) -> bool:
        """Whether the part is colours, or is meant to be and has a mistake in it."""
        length, part = self.game.length, self._bare(part, "._")
        if part[0] in SQUARES:
            return len(part) == length or (len(part) > 1 and bool(part.strip(_EMBLEMS)))
        if self._listed(part):
            return self.coloured and after_word and is_colours(part)
        if self.is_share:  # A number or a ruled line beside squares is no row.
            return is_colours(part) and len(part) == length and (part.isalpha() or not self.has_squares)
        if is_colours(part):
            return len(part) > 1 or part.isalnum()
        mostly = sum(map(is_colours, part)) >= max(len(part) - 1, 3)
        return mostly and self.coloured and after_word and not (rest and is_colours(rest[0]))

    def _rows(self, part: str) -> list[str]:
        """The rows in a run of colours: several if a paste lost its line ends."""
        length, part = self.game.length, self._bare(part, "._")
        several = part[0] in SQUARES and len(part) % length == 0
        try:
            rows = [part[at : at + length] for at in range(0, len(part), length)] if several else [part]
            return [parse_colours(row, length) for row in rows]
        except InputError as error:
            raise _LooseColoursError(error) from None


class _LooseColoursError(InputError):
    """Colours with a mistake, that stand apart from their word."""
