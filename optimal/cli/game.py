"""`optimal game`: Wordle in the terminal."""

import os
import sys

import click

from optimal.base.errors import InputError
from optimal.base.extras import require_extra
from optimal.cli.output import can_unicode, coloured
from optimal.puzzle.answers import LISTS, Language


@click.command("game")
@click.option("--lang", type=click.Choice(list(LISTS), case_sensitive=False), help="English or Portuguese.")
@click.option("--practice", is_flag=True, help="Open the practice board instead of the daily puzzle.")
@click.option("--hard/--no-hard", default=None, help="Every guess must reuse the greens and yellows.")
@click.option("--ascii/--no-ascii", "plain", default=None, help="Draw with ASCII characters only.")
@click.option(
    "--colour/--no-colour",
    "--color/--no-color",
    "colour",
    default=None,
    help="Without colour, brackets mark the tiles.",
)
def command(lang: Language | None, practice: bool, hard: bool | None, plain: bool | None, colour: bool | None) -> None:
    """Play Wordle in the terminal, with the optimal strategy as your coach.

    There is a daily puzzle in each language, and unlimited practice. Press Tab for tips and ? for the keys.
    The language, hard mode and the display options are remembered.
    """
    require_extra("tui", "textual")
    if not (sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        raise InputError("The game needs an interactive terminal. Run it in one, with no pipe or redirection.")
    from optimal.puzzle.session import Session
    from optimal.puzzle.store import Store
    from optimal.tui.app import GameApp

    session = Session(Store())
    if lang is not None:
        session.switch_language(lang)
    if practice:
        session.start_practice()
    if hard is not None:
        session.set_hard(hard)
    session.set_display(**{name: on for name, on in (("ascii", plain), ("colour", colour)) if on is not None})
    app = GameApp(session, can_unicode=can_unicode(), can_colour=colour or coloured())
    app.run()
    if app.failure is not None:
        raise app.failure
    if session.board.over:  # Not every terminal lets a program copy, but any lets its user.
        click.echo(session.board.share(app.look.squares))
