"""The board, the keyboard and the bars, as rich text."""

from collections.abc import Iterable, Mapping, Sequence

from rich.style import Style
from rich.text import Text

from optimal.puzzle.answers import LENGTH, TURNS
from optimal.puzzle.board import Board
from optimal.tui.look import ACCENT, ALERT, INK, KEY, LINE, MUTED, PAPER, Look, clickable
from optimal.tui.texts import Texts
from optimal.tui.typed_row import GAP, TypedRow

Block = list[Text]
"""Lines of equal width."""

_LIGHT, _HEAVY = "╭─╮│╰╯", "┏━┓┃┗┛"


def grid(board: Board, draft: TypedRow, look: Look, *, tall: bool, hidden: int = 0, alert: bool = False) -> Text:
    """Six rows of tiles. The last `hidden` tiles that were played do not show their colours yet."""
    lines: Block = []
    for turn in range(TURNS):
        if turn < len(board.rows):
            guess, colours = board.rows[turn]
            shown = LENGTH - hidden if turn == len(board.rows) - 1 else LENGTH
            tiles = [
                _played(letter, colour, look, tall) if place < shown else _open(guess[place], INK, tall)
                for place, (letter, colour) in enumerate(zip(board.game.display(guess), colours, strict=True))
            ]
        elif turn == len(board.rows) and not board.over:
            tiles = [_typed(draft, place, tall, alert) for place in range(LENGTH)]
        else:
            tiles = [_open(GAP, LINE, tall)] * LENGTH
        lines += _beside(tiles, "  " if tall else " ")
    return Text("\n").join(lines)


def _played(letter: str, colour: str, look: Look, tall: bool) -> Block:
    face = look.tile(letter, colour)
    if not tall:
        return [face]
    if not look.colour:
        return _framed(face, _LIGHT, Style())
    if look.ascii:
        return _framed(face, _LIGHT, Style(color=KEY if colour == "B" else look.fill(colour)))
    return _filled(Text.assemble((" ", look.style(colour)), face, (" ", look.style(colour))), look.fill(colour))


def _typed(draft: TypedRow, place: int, tall: bool, alert: bool) -> Block:
    letter, cursor = draft.letters[place], place == draft.cursor
    edge = ALERT if alert else ACCENT if cursor else MUTED if letter == GAP else INK
    block = _open(letter, edge, tall, cursor=cursor)
    for line in block:
        line.stylize(clickable(f"cursor({place})"))
    return block


def _open(letter: str, edge: str, tall: bool, *, cursor: bool = False) -> Block:
    """A tile that has no colour yet."""
    if tall:
        return _framed(Text.styled(f" {letter.upper()} ", "bold"), _HEAVY if cursor else _LIGHT, Style(color=edge))
    face = "·" if letter == GAP else letter.upper()
    return [Text.styled(f">{face}<" if cursor else f" {face} ", Style(color=edge, bold=True))]


def _framed(face: Text, box: str, style: Style) -> Block:
    top_left, across, top_right, side, bottom_left, bottom_right = list(box)
    return [
        Text.styled(top_left + across * len(face) + top_right, style),
        Text.assemble((side, style), face, (side, style)),
        Text.styled(bottom_left + across * len(face) + bottom_right, style),
    ]


def _filled(face: Text, fill: str) -> Block:
    return [Text.styled("▄" * len(face), fill), face, Text.styled("▀" * len(face), fill)]


def _beside(blocks: Sequence[Block], gap: str) -> Block:
    return [Text(gap).join(parts) for parts in zip(*blocks, strict=True)]


def keyboard(letters: Mapping[str, str], look: Look, say: Texts, *, tall: bool) -> Text:
    """Three rows of keys, each letter in the best colour that it has had."""

    def key(label: str, action: str) -> Block:
        colour = letters.get(label)
        if colour == "B":
            face, fill = Text.styled(f" {label.upper()} " if look.colour else " . ", f"{KEY} on #1c1c1c"), "#1c1c1c"
        elif colour:
            face, fill = look.tile(label, colour), look.fill(colour)
        else:
            face, fill = Text.styled(label.upper().center(3 if len(label) == 1 else 5), f"bold {INK} on {LINE}"), LINE
        block = [face]
        if tall:
            block = _filled(face, fill) if look.colour and not look.ascii else [Text(" " * len(face)), face]
        for line in block:
            line.stylize(clickable(action))
        return block

    rows = [[key(letter, f"type('{letter}')") for letter in row] for row in ("qwertyuiop", "asdfghjkl", "zxcvbnm")]
    rows[2] = [key("enter", "submit"), *rows[2], key(say("delete"), "backspace")]
    return Text("\n").join(line for row in rows for line in _beside(row, " "))


def button(key: str, label: str, action: str, *, on: bool = False) -> Text:
    """A key and what it does, for a bar."""
    name = (f" {label} ", f"bold reverse {INK} on {PAPER}") if on else (label, MUTED)
    text = Text.assemble((key, f"bold {ACCENT}"), " ", name)
    text.stylize(clickable(action))
    return text


def bar(left: Iterable[Text], right: Iterable[Text], width: int) -> Text:
    """Buttons at both ends of a line. If it is too short, the last ones on the left make way."""
    first, last = list(left), Text("  ").join(right)
    while len(first) > 1 and len(Text("  ").join(first)) + len(last) + 4 > width:
        first.pop()
    start = Text("  ").join(first)
    return Text.assemble(" ", start, " " * max(1, width - len(start) - len(last) - 2), last, no_wrap=True)
