"""`optimal serve`: the web board."""

import os
import sys
import threading
import webbrowser
from pathlib import Path
from typing import Any

import click

from optimal.base.errors import InputError, notice
from optimal.base.extras import require_extra
from optimal.base.files import file_name
from optimal.cli.game_options import GameChoice, GameCommand, game_options
from optimal.cli.options import TREE_FORMS, search_options
from optimal.game.bundled import DAILY


@click.command("serve", cls=GameCommand)
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", default=7920, help="Default: 7920. 0 is any.")
@click.option("--host", metavar="ADDRESS", default="127.0.0.1", help="Default: 127.0.0.1, this machine only.")
@click.option("--no-browser", is_flag=True, help="Print the address without opening it.")
@click.option("--tree", metavar="TREE", help=f"Follow and explore this tree: {TREE_FORMS}.")
@game_options(DAILY)
@search_options
def command(port: int, host: str, no_browser: bool, tree: str | None, choice: GameChoice, **limits: Any) -> None:
    """Open the web board: advice as you play, a tree explorer and game reviews.

    The game options choose the game that the page starts with. --time-limit caps every search (default 300
    seconds), and --memory is for each one (default 1G).
    """
    require_extra("web", "fastapi", "uvicorn")
    from optimal.web.guard import is_loopback
    from optimal.web.library import Library
    from optimal.web.server import Server
    from optimal.web.service import Service

    if not host.strip():
        raise InputError("--host is empty. Give an address, or leave it out.")
    game, followed = choice.with_tree(tree)
    source = tree or choice.answers
    label = f"{choice.words}, changed" if source is None else file_name(Path(source).name)
    server = Server(Service(Library(game, followed, label), **limits), host, port)
    if not is_loopback(host):
        notice("Anyone who can reach this address can use the board: it has no log-in.")
    click.echo(f"The board is at {server.url} (Ctrl-C stops it)")
    if not no_browser and _has_desktop():
        threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
    server.serve_forever()


def _has_desktop() -> bool:
    """Whether a person is there with a screen. Without one, a text browser would take over the terminal."""
    screen = sys.platform in ("darwin", "win32") or any(map(os.environ.get, ["DISPLAY", "WAYLAND_DISPLAY"]))
    return screen and sys.stdout.isatty()
