"""A tree's first guesses as a table to look things up in: CSV, Markdown, or HTML to print."""

import re
from html import escape
from itertools import groupby

from optimal.base.files import counted, csv_text
from optimal.game.colours import AS_DIGITS, AS_SQUARES
from optimal.game.nodes import BareTree, Visit, tally
from optimal.game.titles import list_title

# Words that a spreadsheet would turn into other numbers or into dates: 007, 1E5, 1-2-3.
_ALTERED = re.compile(r"0\d+|\d+([-./E]\d+)+|\d{12}")
_TAGS = {"B": "i", "Y": "u", "G": "b"}
_GROUP_LINES = 12  # A longer group is printed in parts, each under the heading again.


def _entries(tree: BareTree, levels: int) -> list[Visit]:
    """Each position of the first `levels` guesses, after the one that it follows."""
    found = (visit for visit in tree.visits if len(visit.history) < levels)
    return sorted(found, key=lambda visit: [colours.translate(AS_DIGITS) for _, colours in visit.history])


def _expected(tree: BareTree, visit: Visit) -> str:
    units = tree.game.units
    return f"{tally(visit.node, visit.answers, units).total / sum(units[word] for word in visit.answers):.3f}"


def title(tree: BareTree) -> str:
    return f"Start with {tree.game.capitals(tree.start).replace(',', ' ')}"


def about(tree: BareTree) -> list[str]:
    """The sentences that say which game the tree is for, and how well it plays."""
    game = tree.game
    answers = counted(len(game.answers), "weighted answer" if game.weights else "answer")
    return [
        f"For {f'{list_title(game)}, with' if game.name else 'a list of'} {answers}, in {game.mode} mode.",
        f"Guesses a game: {tree.average:.4f} on average, and {tree.max_depth} at most.",
        *[f"It does not win {len(tree.missed):,} of the answers within {game.max_depth}."] * bool(tree.missed),
        *([f"The chances are a model's. {game.past.summary}"] if game.past else []),
    ]


def _columns(tree: BareTree, levels: int) -> list[str]:
    turns = range(1, min(levels, tree.max_depth) + 1)
    return [f"{name} {turn}" for turn in turns for name in ("guess", "colours")][:-1]


def _cells(tree: BareTree, visit: Visit, width: int) -> list[str]:
    """A guess and its colours by turns, then the guess to make, then blanks."""
    played = [cell for guess, colours in visit.history for cell in (tree.game.capitals(guess), colours)]
    return [*played, tree.game.capitals(visit.node.guess), *[""] * width][:width]


def as_csv(tree: BareTree, levels: int) -> str:
    columns = _columns(tree, levels)
    rows = [[*(name.replace(" ", "_") for name in columns), "answers_left", "expected_guesses"]]
    for visit in _entries(tree, levels):
        cells = [f"'{cell}" if _ALTERED.fullmatch(cell) else cell for cell in _cells(tree, visit, len(columns))]
        rows.append([*cells, str(len(visit.answers)), _expected(tree, visit)])
    return csv_text(rows)


def as_markdown(tree: BareTree, levels: int) -> str:
    columns = _columns(tree, levels)
    rows = [[*map(str.capitalize, columns), "Answers left", "Expected guesses"], ["---"] * len(columns) + ["--:"] * 2]
    for visit in _entries(tree, levels):
        cells = _cells(tree, visit, len(columns))
        cells[::2] = map(_literal, cells[::2])
        cells[1::2] = [colours and f"{colours.translate(AS_SQUARES)} {colours}" for colours in cells[1::2]]
        cells[2 * len(visit.history)] = f"**{cells[2 * len(visit.history)]}**"
        rows.append([*cells, f"{len(visit.answers):,}", _expected(tree, visit)])
    table = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    advice = "Find your colours, and play the word in bold."
    return "\n\n".join([f"# {_literal(title(tree))}", " ".join(about(tree)), advice, table])


def _literal(text: str) -> str:
    """Markdown for exactly this text. A backslash would not hide a bar, nor let the bold end, in every renderer."""
    return re.sub(r"[\\`*_\[\]<>|&~$#!^]", lambda mark: f"&#{ord(mark[0])};", text)


def as_html(tree: BareTree, levels: int) -> str:
    """One line a position, in groups by the first row where they go deeper. There are thousands, so it is terse."""
    visits = {visit.history: visit for visit in _entries(tree, levels)[1:]}
    lines = {history: _line(tree, visit) for history, visit in visits.items()}
    if all(len(history) == 1 for history in visits):
        groups = ["<ol>\n" + "\n".join(f"<li>{line}" for line in lines.values()) + "\n</ol>"]
    else:
        groups = []
        for _, (head, *rest) in groupby(visits, key=lambda history: history[0]):
            for start in range(0, max(1, len(rest)), _GROUP_LINES):
                part = rest[start : start + _GROUP_LINES]
                above = [part[0][:turn] for turn in range(2, len(part[0]))] if part else []
                items = "".join(f"\n<li>{lines[history]}" for history in [*above, *part])
                heading = f'<h3 class="again">{lines[head]}' if start else f"<h3>{lines[head]}"
                groups.append(f"<section>{heading}</h3><ol>{items}</ol></section>")
    key = "<i>A</i> grey, <u>A</u> yellow, <b>A</b> green. Small numbers are the answers left."
    order = "Colours are in that order, from the left."
    return (
        f"<h2>{escape(title(tree))}</h2>\n<p>{escape(' '.join(about(tree)))}</p>\n"
        f"<p>Find your colours, and play the word beside them. {key} {order}</p>\n"
        f'<div data-length="{tree.game.length}">\n' + "\n".join(groups) + "\n</div>"
    )


def _line(tree: BareTree, visit: Visit) -> str:
    """The last row's tiles, and the word to play."""
    game, (guess, colours) = tree.game, visit.history[-1]
    letters = game.capitals(guess)
    tiles = "".join(f"<{_TAGS[c]}>{escape(t)}</{_TAGS[c]}>" for t, c in zip(letters, colours, strict=True))
    left = f"<small>{len(visit.answers):,}</small>" * (len(visit.answers) > 1)
    return f"{'<s></s>' * (len(visit.history) - 1)}{tiles} {escape(game.capitals(visit.node.guess))}{left}"
