"""`optimal export`: a tree in another format."""

import sys
from pathlib import Path

import click

from optimal.api.replaying import checked_tree
from optimal.base.errors import InputError
from optimal.base.files import atomic_write, file_name
from optimal.cli.options import GameChoice, game_options
from optimal.cli.running import require_outputs
from optimal.formats.trees.exports import FORMATS, USUAL_LEVELS


@click.command("export")
@click.argument("tree")
@click.option(
    "--format",
    "kind",
    type=click.Choice(FORMATS, case_sensitive=False),
    required=True,
    help="html is a player that needs no server; csv and markdown are cheat sheets; selby is the hollow style; "
    "dot is for Graphviz.",
)
@click.option(
    "--levels",
    type=click.IntRange(1),
    metavar="N",
    help=f"The guesses that a cheat sheet covers, in csv, markdown or printed html. Default: {USUAL_LEVELS}.",
)
@click.option("-o", "--output", metavar="FILE", default="-", help="Default: standard output.")
@game_options
def command(tree: str, kind: str, levels: int | None, output: str, choice: GameChoice) -> None:
    """Write a tree in another format.

    TREE is a file in any format that verify reads, or a shipped tree's name. It needs no game options; any that
    you give are checked first, as `optimal verify` checks them.

    \b
      optimal export original --format html -o wordle.html
      optimal export tree.parquet --format paths -o tree.txt
      optimal export tree.parquet --format dot | dot -Tsvg > tree.svg
    """
    choice.require_one_stdin(tree)
    require_outputs(choice, None if output == "-" else output)
    if "-" not in (tree, output) and Path(tree).expanduser().resolve() == Path(output).expanduser().resolve():
        raise InputError(f"The export would replace {file_name(tree)} itself. Give -o another name.")
    text = checked_tree(tree, choice.stated()).export(kind, levels=levels)
    if output == "-":
        click.echo(text.encode(), nl=sys.stdout.isatty() and not text.endswith("\n"))
        return
    with atomic_write(output) as file:
        file.write(text.encode())
    click.echo(f"Wrote {file_name(output)}", err=True)
