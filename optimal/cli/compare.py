"""`optimal compare`: the greedy strategies beside the optimum."""

from typing import Any

import click

from optimal.api import STRATEGIES, Comparison, Evaluation, Greedy, greedy_tree
from optimal.api.judging import compare, evaluate
from optimal.api.loading import open_player
from optimal.base.errors import InputError
from optimal.cli.advice_text import notify, table
from optimal.cli.advisor import TREE_FORMS, all_guesses_option
from optimal.cli.aim import opener_option
from optimal.cli.options import GameChoice, GameCommand, game_options, json_option, search_options
from optimal.cli.output import amount, emit_json, histogram, output_option, watched
from optimal.cli.running import game_and_opener, say
from optimal.game.game import Game
from optimal.game.nodes import spell


@click.command("compare", cls=GameCommand)
@click.option(
    "--strategy",
    "names",
    type=click.Choice(STRATEGIES, case_sensitive=False),
    multiple=True,
    help="Only this strategy; may be repeated. Default: all four.",
)
@all_guesses_option
@opener_option("Default: each strategy's own choice.")
@output_option("the tree", "TREE", "Save the one --strategy as a Parquet tree.")
@click.option("--tree", metavar="TREE", help=f"Judge this tree instead: {TREE_FORMS}.")
@game_options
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
        choice.require_one_stdin(tree)
        game, player = open_player(tree, choice.stated())
        result = evaluate(game, player, progress=watched(), **options)
    else:
        if output is not None and len(set(names)) != 1:
            raise InputError("-o saves one strategy. Name it with --strategy.")
        game, opener = game_and_opener(choice, opener)
        if output is not None:
            _save(game, Greedy(names[0], all_guesses), opener, output)
        result = compare(game, names or STRATEGIES, opener=opener, all_guesses=all_guesses, **options)
    notify(result.notices)
    if as_json:
        emit_json(result.to_dict())
    else:
        say(_text(game, result), _mistakes_text(game, result) if isinstance(result, Evaluation) else "")


def _save(game: Game, strategy: Greedy, opener: str | None, path: str) -> None:
    tree = greedy_tree(game, strategy, opener)
    tree.save(path)
    notify([f"Saved the {strategy.name} tree to {path}."])
    if tree.game.max_depth > game.max_depth:
        notify([f"It needs {tree.max_depth} guesses, so its depth limit is that, not {game.max_depth}."])


def _text(game: Game, result: Comparison | Evaluation) -> str:
    rows = [("Strategy", "Opener", "Total", "Average", "Worst", f"Over {game.max_depth}")]
    rows += [
        (
            row.name,
            game.capitals(row.opener),
            amount(row.total),
            f"{row.average:.4f}",
            str(row.max_depth),
            str(row.failures),
        )
        for row in result.strategies
    ]
    charts = [f"{row.name}\n{histogram(row.distribution)}" for row in result.strategies]
    return "\n\n".join([table(rows, "<<>>>>"), *charts])


def _mistakes_text(game: Game, result: Evaluation) -> str:
    gap = "" if result.gap is None else f"Gap to the optimum: {amount(result.gap)}. "
    if not result.mistakes:
        return gap + "No guess could be bettered." * result.complete
    rows = [("Loss", "Guess", "Best", "Answers", "After")]
    rows += [
        (
            amount(mistake.loss),
            game.capitals(mistake.guess),
            game.capitals(mistake.best),
            f"{mistake.remaining:,}",
            (spell(mistake.history) or "the start") + " (gives up a guaranteed win)" * mistake.forfeits,
        )
        for mistake in result.mistakes
    ]
    return f"{gap}The guesses that add most to the total:\n{table(rows, '><<><')}"
