"""What `next` and `play` share: the options that say where advice comes from."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import click

from optimal.api import STRATEGIES, Tree
from optimal.cli.aim import game_for, objective_option, opener_option
from optimal.cli.options import GameChoice
from optimal.game.game import Game

TREE_FORMS = "a Parquet, selby, paths or json file, or a shipped tree by its list's name"

all_guesses_option = click.option(
    "--all-guesses",
    is_flag=True,
    help="Let a greedy strategy use every legal guess, not only answers that fit.",
)


def advisor_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add `opener`, `objective`, `tree`, `strategy`, `all_guesses` and `boards`."""
    tree = click.option("--tree", metavar="TREE", help=f"Follow this tree: {TREE_FORMS}.")
    strategy = click.option(
        "--strategy",
        type=click.Choice(["optimal", *STRATEGIES], case_sensitive=False),
        default="optimal",
        show_default=True,
        help="Exact play, or a greedy baseline.",
    )
    boards = click.option(
        "--boards",
        type=int,
        default=1,
        metavar="N",
        help="Play 2 to 16 boards at once, within N + 5 guesses. A row is salet:BYBBB/GBBBY, with - for a board won.",
    )
    asked: Callable[..., Any] = opener_option()(objective_option(tree(strategy(all_guesses_option(boards(command))))))
    return asked


def game_and_tree(choice: GameChoice, path: str | None, opener: str | None = None) -> tuple[Game, Tree | None]:
    """The game of the options, or the tree of --tree with its game."""
    if path is None:
        return game_for(choice, opener), None
    from optimal.api.loading import open_tree

    choice.require_one_stdin(path)
    tree = open_tree(path, choice.stated())
    return tree.game, tree
