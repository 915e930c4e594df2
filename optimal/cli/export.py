"""`optimal export`: a tree in another format."""

import sys

import click

from optimal.api import FORMATS, USUAL_LEVELS
from optimal.api.exporting import tree_to_export
from optimal.base.errors import InputError
from optimal.base.files import file_name, write_bytes
from optimal.cli.game_options import GameChoice, GameCommand, game_options
from optimal.cli.options import one_of, opener_option, output_option
from optimal.cli.output import watched


@click.command("export", cls=GameCommand)
@click.argument("tree", required=False)
@click.option(
    "--format",
    "kind",
    type=one_of((*FORMATS, "lean")),
    required=True,
    help="html is the board as one file, with the solver inside; js is that solver as an ES module; "
    "csv and markdown are cheat sheets; selby is the hollow style; dot is for Graphviz; "
    "lean is for the checker in formal/.",
)
@click.option(
    "--levels",
    type=click.IntRange(1),
    metavar="N",
    help=f"The guesses that a cheat sheet covers, in csv, markdown or printed html. Default: {USUAL_LEVELS}.",
)
@opener_option("The game is then solved again. Default: the tree's own.")
@click.option("--certificate", metavar="FILE", help="For lean: a certificate to export, with its tree or alone.")
@output_option("the export", "FILE", "Default: standard output.", stdout=True)
@game_options()
def command(
    tree: str | None,
    kind: str,
    levels: int | None,
    opener: str | None,
    certificate: str | None,
    output: str | None,
    choice: GameChoice,
) -> None:
    """Write a tree in another format.

    TREE is a file in any format that verify reads, or a shipped tree's name. It needs no game options; any that
    you give are checked first, as `optimal verify` checks them.

    \b
      optimal export daily --format html --opener adieu -o wordle.html
      optimal export tree.parquet --format paths -o tree.txt
      optimal export tree.parquet --format dot | dot -Tsvg > tree.svg
    """
    choice.require_one_stdin(tree, certificate)
    if kind == "lean":
        if levels or opener:
            raise InputError("lean holds the whole tree as it is. Leave out --levels and --opener.")
        from optimal.api.formal import export_lean

        text = export_lean(tree, certificate, choice.stated())
    elif certificate is not None:
        raise InputError("Only --format lean takes a certificate. Leave it out.")
    elif tree is None:
        raise click.UsageError("Missing argument 'TREE'.")
    else:
        text = tree_to_export(tree, choice.stated(), kind, opener, progress=watched()).export(kind, levels=levels)
    if output is None:
        click.echo(text.encode(), nl=sys.stdout.isatty() and not text.endswith("\n"))
        return
    write_bytes(output, text.encode())
    click.echo(f"Wrote {file_name(output)}", err=True)
