"""`optimal mcp`: the solver and the game as MCP tools."""

import sys

import click

from optimal.base.extras import require_extra


@click.command("mcp")
def command() -> None:
    """Serve the solver and the game to an MCP client, over standard input and output.

    The client starts this command itself. Its tools are next_guess, review, start_game, get_state,
    submit_guess, switch_language and get_tips. It shares its boards with `optimal game`.
    """
    require_extra("mcp", "mcp")
    from optimal.mcp.server import create_server
    from optimal.puzzle.session import Session
    from optimal.puzzle.store import Store

    if sys.stdin.isatty():
        click.echo("Waiting for an MCP client on standard input. Press Ctrl-D to stop.", err=True)
    create_server(lambda: Session(Store())).run("stdio")
