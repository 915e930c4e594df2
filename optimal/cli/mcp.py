"""`optimal mcp`: the solver and the game as MCP tools."""

import json
import sys

import click

from optimal.base.extras import require_extra
from optimal.base.state import state_folder


@click.command("mcp")
@click.option("--config", is_flag=True, help="Print the entry for your client's configuration, and stop.")
def command(config: bool) -> None:
    """Serve the solver and the game to an MCP client, over standard input and output.

    The client starts this command itself. Its tools are next_guess, review, look_up_openers, start_game,
    get_state, submit_guess, switch_language and get_tips. It shares its boards with `optimal game`, and
    knows the answers that you recorded.
    """
    require_extra("mcp", "mcp")
    if config:
        # A client passes on little of the environment, so the entry names the interpreter and the folder outright.
        environment = {"OPTIMAL_STATE_DIR": str(state_folder().absolute())}
        server = {"command": sys.executable, "args": ["-P", "-m", "optimal", "mcp"], "env": environment}
        click.echo(json.dumps({"mcpServers": {"optimal": server}}, indent=2))
        return
    from optimal.mcp.server import create_server
    from optimal.puzzle.session import Session
    from optimal.puzzle.store import Store

    if sys.stdin.isatty():
        click.echo("Waiting for an MCP client on standard input. Press Ctrl-D to stop.", err=True)
    create_server(lambda: Session(Store())).run("stdio")
