"""`optimal export`: a tree in another format."""

import sys
from pathlib import Path

import click

from optimal.cli.options import GameChoice, game_options
from optimal.cli.running import require_outputs
from optimal.cli.verify import replay_source
from optimal.game.errors import InputError, NoAnswerError
from optimal.game.files import atomic_write, file_name
from optimal.tree.formats import read_source, tree_from
from optimal.tree.parsers import Listing
from optimal.tree.writers import WRITERS


@click.command("export")
@click.argument("tree")
@click.option(
    "--format",
    "kind",
    type=click.Choice(list(WRITERS), case_sensitive=False),
    required=True,
    help="selby is the hollow style; dot is for Graphviz.",
)
@click.option("-o", "--output", metavar="FILE", default="-", help="Default: standard output.")
@game_options
def command(tree: str, kind: str, output: str, choice: GameChoice) -> None:
    """Write a tree in another format.

    TREE is a Parquet, selby, paths or json file. It needs no game options; any that you give are checked
    first, as `optimal verify` checks them.

    \b
      optimal export tree.parquet --format paths -o tree.txt
      optimal export tree.parquet --format dot | dot -Tsvg > tree.svg
    """
    choice.require_one_stdin(tree)
    require_outputs(choice, None if output == "-" else output)
    source = read_source(tree)
    if "-" not in (tree, output) and Path(tree).expanduser().resolve() == Path(output).expanduser().resolve():
        raise InputError(f"The export would replace {file_name(tree)} itself. Give -o another name.")
    game = None
    if choice.given:
        result = replay_source(source, choice)
        if result.problems:
            raise NoAnswerError(
                f"{source.name} is not a strategy for this game: {result.problems[0]}. "
                "`optimal verify` lists every problem."
            )
        game = result.game
    strategy = tree_from(source, game) if isinstance(source, Listing) else source.trusted()
    text = WRITERS[kind](strategy)
    if output == "-":
        click.echo(text.encode(), nl=sys.stdout.isatty() and not text.endswith("\n"))
        return
    with atomic_write(output) as file:
        file.write(text.encode())
    click.echo(f"Wrote {file_name(output)}", err=True)
