"""The one parser for rows, however they were typed or pasted. Every front end reads them here.

`tokens` finds the words and the colours, and this module pairs them. Whatever is not understood is an error in
typed rows. In a share, which comes with chatter, it is skipped and named in a notice.
"""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from optimal.base.errors import BadRowError, InputError, notice
from optimal.base.files import counted, quote, some
from optimal.base.limits import MAX_PASTE
from optimal.game.feedback import is_win
from optimal.game.rules import Mode, Row
from optimal.game.tokens import Scanner, Token
from optimal.game.vocabulary import Vocabulary

Rows = Iterable[str | tuple[str, str]]
"""A history as typed: a text, or items such as "salet:BYBBB" and ("salet", "BYBBB"), in any spelling."""
PartRow = tuple[str | None, str | None]
"""A guess and its colours, of which one may be missing."""


class Paste(NamedTuple):
    """What a text says of a game."""

    rows: tuple[PartRow, ...]
    mode: Mode | None = None
    """From a header marked *, or a link."""
    answer: str | None = None
    """From a link to a review."""
    whole: bool = False
    """The rows are a link's, and so a game from its start."""
    notices: tuple[str, ...] = ()
    number: int | None = None
    """The puzzle's, from a header that names Wordle."""
    score: str | None = None
    """From the header: "4", or "X" for a lost game."""

    def history(self) -> tuple[Row, ...]:
        """The rows, which must each have both parts."""
        rows = []
        for index, (guess, colours) in enumerate(self.rows):
            if guess is None or colours is None:
                example = f"{guess or 'WORD'}:{colours or 'BY'.ljust(len(guess or ''), 'B')}"
                lack = f"{quote(guess)} has no colours" if guess else f"the colours {colours} have no guess"
                raise BadRowError(index, " ".join([f"{lack}. Write GUESS:COLOURS, as in {example}.", *self.notices]))
            rows.append((guess, colours))
        return tuple(rows)


def parse_history(items: Rows, game: Vocabulary) -> tuple[Row, ...]:
    """Whole rows. Legality is not checked."""
    paste = parse_paste(items, game, coloured=True)
    rows = paste.history()
    for message in paste.notices:
        notice(message)
    return rows


def parse_paste(items: Rows, game: Vocabulary, *, coloured: bool = False, guessed: bool = False) -> Paste:
    """Rows from a text, or from the items of a command line or a list.

    See `Scanner` for `coloured`. With `guessed`, the guesses are known already, so a loose word may be chatter.
    """
    items = [items] if isinstance(items, str) else list(items)
    if (ready := _as_written(items, game)) is not None:
        return Paste(ready)
    scanner = Scanner(game, coloured)
    scanner.scan(_lines(items))
    rows, unused = _paired(scanner, guessed)
    notices = _skipped([*scanner.skipped, *(token.word or "" for token in unused)])
    link = scanner.link or {}
    if link and game.name not in (None, link.get("words", "original")):
        notices.append(f"The link is for the lists {quote(link.get('words', 'original'))}, not '{game.name}'.")
    answer = game.require_word(link["answer"]) if "answer" in link else None
    return Paste(tuple(rows), scanner.mode, answer, bool(link), tuple(notices), scanner.number, scanner.score)


def _as_written(items: Rows, game: Vocabulary) -> tuple[Row, ...] | None:
    """The rows, if all are as the game itself writes them. Bots and lookups come this way, and need no scanning."""
    rows = []
    for item in items:
        match item.split(":") if isinstance(item, str) else item:
            case str(guess), str(colours) if len(colours) == game.length and not colours.strip("BYG"):
                rows.append((game.normalise(guess), colours))
            case _:
                return None
    return tuple(rows) if all(game.is_guess(guess) for guess, _ in rows) else None


def _skipped(texts: list[str]) -> list[str]:
    return [f"Skipped {some(texts, quote, 8)}, as no guess or colours."] * bool(texts)


def _lines(items: Rows) -> list[str | tuple[str, str]]:
    """A shell cuts a line at its spaces, so items with none are one line again."""
    lines: list[str | tuple[str, str]] = []
    loose, size = False, 0
    for index, item in enumerate(items):
        if isinstance(item, str):
            if (size := size + len(item) + 1) > MAX_PASTE:
                raise InputError(f"The text has more than {MAX_PASTE:,} characters, the limit. Paste one game.")
            was_loose, loose = loose, len(item.split()) == 1
            lines += [f"{lines.pop()} {item.strip()}"] if loose and was_loose else item.splitlines()
        elif isinstance(item, tuple | list) and len(item) == 2 and all(isinstance(half, str) for half in item):
            lines.append((item[0], item[1]))
            loose = False
        else:
            raise BadRowError(index, f"{quote(item)} is not a guess with its colours. Write GUESS:COLOURS.")
    return lines


def _paired(scanner: Scanner, guessed: bool) -> tuple[list[PartRow], list[Token]]:
    """The rows, and the words that were chatter after all. The first way to pair them that works is taken."""
    tokens = scanner.tokens
    sure, doubtful = [token for token in tokens if not token.doubtful], [token for token in tokens if token.doubtful]
    grid = [token.colours for token in tokens if token.word is None]
    if not grid:
        return [(token.word, token.colours) for token in sure], doubtful
    if paired := _in_order(sure):
        return paired, doubtful
    rows, unused = _beside(tokens, scanner.header_line)
    if all(word for word, _ in rows):
        return rows, unused
    if paired := _in_order(tokens):
        return paired, []
    if paired := _one_after_another(sure, scanner.has_squares):
        return paired, doubtful
    rows, unused = _beside(sure, scanner.header_line)
    if all(colours for _, colours in rows) and (guessed or not unused or any(word for word, _ in rows)):
        return rows, doubtful + unused
    words = [token for token in sure if token.word]
    if len(words) + 1 == len(grid) and is_win(grid[-1]):  # The answer may be given apart.
        rows = _in_order([*words, *(Token(None, colours, 0) for colours in grid[:-1])]) or []
        return [*rows, (None, grid[-1])], doubtful
    raise mismatch([token.word for token in words], len(grid), _skipped(scanner.skipped))


def mismatch(words: list[str | None], rows: int, notices: Iterable[str]) -> InputError:
    """The error for a grid with too many guesses, or too few."""
    named = f" ({some(words, quote, 8)})" * bool(words)
    found = f"The grid has {counted(rows, 'row')}, but the number of guesses is {len(words)}{named}."
    return InputError(" ".join([found, "Give one guess for each row.", *notices]))


def _in_order(tokens: list[Token]) -> list[PartRow] | None:
    """As many words as rows of colours, wherever they stand. Colours typed with a word must agree with the grid's."""
    words = [token for token in tokens if token.word]
    grid = [token.colours for token in tokens if token.word is None]
    if len(grid) == len(words):
        for index, (token, colours) in enumerate(zip(words, grid, strict=True)):
            if token.colours not in (None, colours):
                raise BadRowError(index, f"the grid shows {colours}, not the colours typed. Leave them out.")
        return [(token.word, colours) for token, colours in zip(words, grid, strict=True)]
    if len(grid) == sum(token.colours is None for token in words):
        return [(token.word, token.colours or grid.pop(0)) for token in words]
    return None


def _one_after_another(tokens: list[Token], has_squares: bool) -> list[PartRow] | None:
    """Colours straight after their word, and some words with none. Beside squares, only the last may have none."""
    kinds = "".join("C" if token.word is None else "W" if token.colours is None else "R" for token in tokens)
    if not re.fullmatch("(?:R|WC)*+W*" if has_squares else "(?:R|WC?)*+", kinds):
        return None
    rows: list[PartRow] = []
    for token in tokens:
        rows.append((token.word or rows.pop()[0], token.colours))
    return rows


def _beside(tokens: list[Token], header_line: int | None) -> tuple[list[PartRow], list[Token]]:
    """Each row of colours with the word on its line, if any. Words above the header or below a win are chatter."""
    rows: list[PartRow] = []
    unused: list[Token] = []
    for line, group in groupby(tokens, lambda token: token.line):
        here = list(group)
        grid = [token for token in here if token.word is None]
        words = [token for token in here if token.word]
        outside = (header_line is not None and line <= header_line) or (bool(rows) and is_win(rows[-1][1]))
        if len(grid) == 1 and words and words[0].doubtful:
            words, unused = words[:1], unused + words[1:]
        if len(words) == len(grid):
            rows += _in_order(words + grid) or []
        elif not grid and not words[0].colours and (words[0].doubtful or outside):
            unused += words
        else:
            rows += [(token.word, token.colours) for token in here if token not in unused]
    return rows, unused
