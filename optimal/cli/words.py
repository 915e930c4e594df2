"""`optimal words`: print a list."""

import click

from optimal.cli.game_options import GameChoice, game_options
from optimal.cli.options import json_option
from optimal.cli.output import emit_json


@click.command("words")
@game_options()
@json_option
def command(choice: GameChoice, as_json: bool) -> None:
    """Print the answers, or with --guesses the guesses: one a line, in alphabetical order.

    With --answers FILE, it shows how your file is read.

    \b
      optimal words --words nyt-2022
      optimal words --guesses > guesses.txt
    """
    every_guess = choice.guesses is not None
    game = choice._replace(guesses=choice.guesses or None).build()
    words = [game.display(word) for word in (game.guesses if every_guess else game.answers)]
    if as_json:
        weights = None if every_guess or not game.weights else [game.weights[word] for word in game.answers]
        emit_json({"words": words, "weights": weights})
    else:
        click.echo("\n".join(words).encode())


# Here alone --guesses may stand without its file.
command.params[[option.name for option in command.params].index("guesses")] = click.Option(
    ["--guesses"], is_flag=False, flag_value="", metavar="[FILE]", help="Print the guesses: these, if a file is given."
)
