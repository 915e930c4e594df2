"""The options --opener and --objective."""

import click

from optimal.api import with_aim
from optimal.base.errors import notice
from optimal.base.files import printable
from optimal.cli.options import Decorator, GameChoice
from optimal.game.aim import OBJECTIVES
from optimal.game.game import Game


def game_for(choice: GameChoice, opener: str | None) -> Game:
    """The game to advise on. Under --answers-only, the opening's words stay guesses."""
    game = choice._replace(answers_only=False).build()
    return with_aim(game, opener)[0].answers_only(opener) if choice.answers_only else game


def _last(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> str | None:
    if len(set(given)) > 1:
        both = printable(",".join(dict.fromkeys(given)))
        notice(f"Only the last --opener counts. To play the words in turn, write --opener {both}")
    return given[-1] if given else None


def opener_option(rest: str = "", *, several: bool = True) -> Decorator:
    """Add `opener`, whose help ends in `rest`."""
    if not several:
        return click.option("--opener", metavar="WORD", multiple=True, callback=_last, help=rest)
    text = f"Open with this word, or with several in turn, as in parse,clint. {rest}".strip()
    return click.option("--opener", metavar="WORDS", multiple=True, callback=_last, help=text)


objective_option = click.option(
    "--objective",
    type=click.Choice(OBJECTIVES, case_sensitive=False),
    default="total",
    show_default=True,
    help="total: the fewest guesses, winning every game. wins: the most wins within --max-depth.",
)
