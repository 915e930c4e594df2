"""`optimal compare`: the greedy strategies beside the optimum."""

import click

from optimal.cli.advice_text import notify, table
from optimal.cli.advisor import all_guesses_option
from optimal.cli.options import GameChoice, game_options, json_option, search_options
from optimal.cli.output import amount, emit_json, histogram
from optimal.cli.running import require_outputs
from optimal.coach.compare import COMPARE_SECONDS, Comparison, compare, greedy_tree
from optimal.coach.greedy import STRATEGIES, Greedy
from optimal.game.errors import InputError
from optimal.game.game import Game
from optimal.solver.budget import Budget


@click.command("compare")
@click.option(
    "--strategy",
    "names",
    type=click.Choice(STRATEGIES, case_sensitive=False),
    multiple=True,
    help="Only this strategy; may be repeated. Default: all four.",
)
@all_guesses_option
@click.option("--opener", metavar="WORD", help="Open with this word. Default: each strategy's own choice.")
@click.option("-o", "--output", metavar="TREE", help="Save the one --strategy as a Parquet tree.")
@game_options
@search_options
@json_option
def command(
    names: tuple[str, ...],
    all_guesses: bool,
    opener: str | None,
    output: str | None,
    choice: GameChoice,
    threads: int | None,
    time_limit: float | None,
    memory: int | None,
    as_json: bool,
) -> None:
    """Play every answer with greedy strategies, beside the optimum.

    Every game is played to its end; one that passes the depth limit counts as a failure.
    It runs for 60 seconds at most unless --time-limit is given.

    \b
      optimal compare
      optimal compare --all-guesses --opener salet
      optimal compare --strategy entropy -o entropy.parquet
    """
    strategies = [Greedy(name, all_guesses) for name in dict.fromkeys(names or STRATEGIES)]
    if output is not None and len(strategies) != 1:
        raise InputError("-o saves one strategy. Name it with --strategy.")
    require_outputs(choice, output)
    game = choice.build(opener)
    if output is not None:
        _save(game, strategies[0], opener, output)
    budget = Budget(time_limit or COMPARE_SECONDS)
    result = compare(game, strategies, opener=opener, budget=budget, threads=threads, memory=memory)
    notify(result.notices)
    if as_json:
        emit_json(result.to_dict())
    else:
        click.echo(_text(game, result))


def _save(game: Game, strategy: Greedy, opener: str | None, path: str) -> None:
    tree = greedy_tree(game, strategy, opener)
    tree.save(path)
    notify([f"Saved the {strategy.name} tree to {path}."])
    if tree.game.max_depth > game.max_depth:
        notify([f"It needs {tree.max_depth} guesses, so its depth limit is that, not {game.max_depth}."])


def _text(game: Game, result: Comparison) -> str:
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
