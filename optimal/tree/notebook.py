"""Results as a notebook shows them: tables and bars in plain HTML, with no script, in the notebook's own theme."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from optimal.base.files import amount
from optimal.game.nodes import BareTree, figures_text, some_words

GREEN, YELLOW, GREY, RED = "#3f7d3a", "#8a7314", "#6b6f72", "#c2483d"
_BAR_PIXELS = 160
_BRANCHES_SHOWN = 10
_MISSED_SHOWN = 30


class Markup(NamedTuple):
    """HTML that is safe as it is. Any other cell of a table is escaped."""

    html: str


def _html(cell: object) -> str:
    return cell.html if isinstance(cell, Markup) else escape(amount(cell) if isinstance(cell, float) else str(cell))


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Markup:
    def line(tag: str, cells: Sequence[object]) -> str:
        return "<tr>" + "".join(f'<{tag} style="text-align:left">{_html(cell)}</{tag}>' for cell in cells) + "</tr>"

    body = "".join(line("td", row) for row in rows)
    return Markup(f"<table><thead>{line('th', headings)}</thead><tbody>{body}</tbody></table>" * bool(body))


def bar(value: float, most: float, colour: str = GREEN) -> Markup:
    width = max(round(_BAR_PIXELS * value / (most or 1)), int(value > 0))
    return Markup(f'<div style="width:{width}px;height:0.9em;background:{colour}"></div>')


def tiles(capitals: str, colours: str) -> Markup:
    style = "display:inline-block;width:1.5em;margin:1px;text-align:center;font-weight:bold;color:#fff;background:"
    shades = {"G": GREEN, "Y": YELLOW, "B": GREY}
    letters = (
        f'<span style="{style}{shades[colour]}">{escape(letter)}</span>'
        for letter, colour in zip(capitals, colours, strict=False)
    )
    return Markup(f'<span title="{colours}" style="white-space:nowrap">{"".join(letters)}</span>')


def histogram(distribution: Sequence[int]) -> Markup:
    rows = [(turn, count, bar(count, max(distribution))) for turn, count in enumerate(distribution, 1)]
    return table(["Guesses", "Answers", ""], rows)


def card(title: str, *parts: str | Markup) -> str:
    """A heading, then paragraphs and tables."""
    body = "".join(part.html if isinstance(part, Markup) else f"<p>{escape(part)}</p>" for part in parts)
    return f"<div><p><b>{escape(title)}</b></p>{body}</div>"


def tree_html(tree: BareTree) -> str:
    game, opener = tree.game, tree.game.capitals(tree.opener)
    own = f" for this {'opening' if tree.opening else 'opener'}" * (tree.status == "optimal")
    scope = " in wins" * (tree.objective == "wins") + (" among all openers" if tree.all_openers else own)
    missed = f"Missed within {game.max_depth} guesses: {some_words(game, tree.missed, _MISSED_SHOWN)}."
    seconds = sorted((visit for visit in tree.visits if len(visit.history) == 1), key=lambda visit: -len(visit.answers))
    rows = [
        (tiles(opener, visit.history[0][1]), len(visit.answers), game.capitals(visit.node.guess))
        for visit in seconds[:_BRANCHES_SHOWN]
    ]
    return card(
        f"{game.capitals(tree.start)}: {figures_text(tree.total, tree.average, tree.max_depth)}",
        f"{len(game.answers):,} answers, {game.mode} mode. Status: {tree.status}{scope}.",
        *[missed] * bool(tree.missed),
        histogram(tree.distribution),
        table(["Largest groups", "Answers", "Then"], rows),
    )
