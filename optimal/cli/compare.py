"""`optimal compare`: the greedy strategies beside the optimum."""

from typing import Any

import click

from optimal.api import STRATEGIES, Greedy, with_aim
from optimal.api.comparing import Comparison, compare, greedy_tree
from optimal.api.evaluating import Evaluation, evaluate
from optimal.api.loading import open_player
from optimal.base.errors import InputError, notice
from optimal.base.files import amount, file_name
from optimal.cli.game_options import GameChoice, GameCommand, game_options
from optimal.cli.options import (
    TREE_FORMS,
    all_guesses_option,
    json_option,
    one_of,
    opener_option,
    output_option,
    search_options,
)
from optimal.cli.output import Cell, histogram, notify, report, table, watched
from optimal.game.game import Game
from optimal.game.nodes import spell


@click.command("compare", cls=GameCommand)
@click.option(
    "--strategy",
    "names",
    type=one_of(STRATEGIES),
    multiple=True,
    help="Only this strategy; may be repeated. Default: all four.",
)
@all_guesses_option
@opener_option("Default: each strategy's own choice.")
@output_option("the tree", "TREE", "Save the one --strategy as a Parquet tree.")
@click.option("--tree", metavar="TREE", help=f"Judge this tree instead: {TREE_FORMS}.")
@game_options()
@search_options
@json_option
def command(
    names: tuple[str, ...],
    all_guesses: bool,
    opener: str | None,
    output: str | None,
    tree: str | None,
    choice: GameChoice,
    as_json: bool,
    **options: Any,
) -> None:
    """Play every answer with greedy strategies or your own tree, beside the optimum.

    Every game is played to its end; one that passes the depth limit counts as a failure.
    It runs for 60 seconds at most unless --time-limit is given.

    \b
      optimal compare
      optimal compare --all-guesses --opener salet
      optimal compare --strategy entropy -o entropy.parquet
      optimal compare --tree my-bot.txt
    """
    result: Comparison | Evaluation
    if tree is not None:
        if names or all_guesses or opener is not None or output is not None:
            raise InputError("--tree is judged as it is. Leave out --strategy, --all-guesses, --opener and -o.")
        game, player = open_player(tree, choice.stated(tree))
        result = evaluate(game, player, progress=watched(), **options)
    else:
        if output is not None and len(set(names)) != 1:
            raise InputError("-o saves one strategy. Name it with --strategy.")
        game, _ = with_aim(choice.build(opener), opener)
        if output is not None:
            _save(game, Greedy(names[0], all_guesses), opener, output)
        result = compare(game, names or STRATEGIES, opener=opener, all_guesses=all_guesses, **options)
    notify(result.notices)
    mistakes = _mistakes_text(game, result) if isinstance(result, Evaluation) else ""
    report(as_json, result.to_dict(), _text(game, result), mistakes)


def _save(game: Game, strategy: Greedy, opener: str | None, path: str) -> None:
    tree = greedy_tree(game, strategy, opener)
    tree.save(path)
    notice(f"Saved the {strategy.name} tree to {file_name(path)}.")
    if tree.game.max_depth > game.max_depth:
        notice(f"It needs {tree.max_depth} guesses, so its depth limit is that, not {game.max_depth}.")


def _text(game: Game, result: Comparison | Evaluation) -> str:
    rows: list[tuple[Cell, ...]] = [("Strategy", "Opener", "Total", "Average", "Worst", f"Over {game.max_depth}")]
    for row in result.strategies:
        rows.append((row.name, game.capitals(row.opener), row.total, f"{row.average:.4f}", row.max_depth, row.failures))
    charts = [f"{row.name}\n{histogram(row.distribution)}" for row in result.strategies]
    return "\n\n".join([table(rows, "<<>>>>"), *charts])


def _mistakes_text(game: Game, result: Evaluation) -> str:
    gap = "" if result.gap is None else f"Gap to the optimum: {amount(result.gap)}. "
    if not result.mistakes:
        return gap + "No guess could be bettered." * result.complete
    rows: list[tuple[Cell, ...]] = [("Loss", "Guess", "Best", "Answers", "After")]
    for row in result.mistakes:
        after = (spell(row.history) or "the start") + " (gives up a guaranteed win)" * row.forfeits
        rows.append((row.loss, game.capitals(row.guess), game.capitals(row.best), f"{row.remaining:,}", after))
    return f"{gap}The guesses that add most to the total:\n{table(rows, '><<><')}"
