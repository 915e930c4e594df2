"""`optimal export`: a tree in another format."""

import sys

import click

from optimal.api.replaying import checked_tree
from optimal.base.files import atomic_write, file_name
from optimal.cli.options import GameChoice, game_options
from optimal.cli.output import output_option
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
@output_option("the export", "FILE", "Default: standard output.", stdout=True)
@game_options
def command(tree: str, kind: str, levels: int | None, output: str | None, choice: GameChoice) -> None:
    """Write a tree in another format.

    TREE is a file in any format that verify reads, or a shipped tree's name. It needs no game options; any that
    you give are checked first, as `optimal verify` checks them.

    \b
      optimal export original --format html -o wordle.html
      optimal export tree.parquet --format paths -o tree.txt
      optimal export tree.parquet --format dot | dot -Tsvg > tree.svg
    """
    choice.require_one_stdin(tree)
    text = checked_tree(tree, choice.stated()).export(kind, levels=levels)
    if output is None:
        click.echo(text.encode(), nl=sys.stdout.isatty() and not text.endswith("\n"))
        return
    with atomic_write(output) as file:
        file.write(text.encode())
    click.echo(f"Wrote {file_name(output)}", err=True)
