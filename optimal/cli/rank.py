"""`optimal rank`: the best openers with their exact totals, or a greedy strategy's favourites."""

from __future__ import annotations

import csv
import io
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from optimal.cli.advice_text import table
from optimal.cli.advisor import all_guesses_option, greedy_strategy
from optimal.cli.options import GameChoice, game_options, json_option
from optimal.cli.output import amount, emit_json
from optimal.cli.running import RunOptions, count, files_text, game_text, guesses, job_options, require_outputs, say
from optimal.coach.greedy import STRATEGIES, Greedy
from optimal.game.errors import InputError, notice
from optimal.game.files import atomic_write, file_name
from optimal.game.game import Game
from optimal.game.limits import MAX_WORDS
from optimal.solver.budget import Budget

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Standings:
    """Rows that hold at least `opener` and `total`, best first, and the openers that only the count cut off."""

    status: str
    strategy: str
    openers: list[dict[str, Any]]
    complete: bool
    also_tied: list[str]


@click.command("rank")
@click.option(
    "--top", type=click.IntRange(1, MAX_WORDS), default=10, show_default=True, metavar="K", help="How many openers."
)
@click.option("-o", "--output", metavar="TABLE", help="Also write the table to a .csv or .parquet file.")
@click.option(
    "--strategy",
    type=click.Choice(["optimal", *STRATEGIES], case_sensitive=False),
    default="optimal",
    show_default=True,
    help="Rank by exact total, or by a greedy strategy's own measure.",
)
@all_guesses_option
@game_options
@job_options
@json_option
def command(
    top: int, output: str | None, strategy: str, all_guesses: bool, choice: GameChoice, job: RunOptions, as_json: bool
) -> None:
    """List the best openers with their exact totals.

    Every opener is searched until it is shown not to be among the best. Ties are in alphabetical order.

    \b
      optimal rank --top 20 -o top.csv --checkpoint run
      optimal rank --strategy entropy --all-guesses
    """
    require_outputs(choice, output)
    if output is not None and Path(output).suffix.lower() not in _WRITERS:
        raise InputError(
            f"The name {file_name(output)} does not say which format to write. End it in .csv or .parquet."
        )
    greedy = greedy_strategy(strategy, all_guesses)
    if greedy and (job.checkpoint is not None or job.scheduler is not None):
        raise InputError("A greedy ranking takes no --checkpoint or --scheduler. Leave them out, or --strategy.")
    game = choice.build()
    standings = _greedy(game, top, job, greedy) if greedy else _exact(game, top, job)
    if output is not None and standings.openers:
        _WRITERS[Path(output).suffix.lower()](output, game, standings)
    elif output is not None:
        notice("No opener was ranked, so no table was written.")
        output = None
    if as_json:
        emit_json(vars(standings) | {"table": output})
    else:
        say(
            game_text(game), _table_text(game, standings), _verdict(game, standings, top, job), files_text(table=output)
        )
    if standings.status == "infeasible":
        click.get_current_context().exit(1)


def _exact(game: Game, top: int, job: RunOptions) -> Standings:
    from optimal.api.solving import rank

    with job.running(game) as options:
        ranking = rank(game, top, **options)
    weight = sum(game.units.values())
    rows = [
        {"opener": word, "total": game.amount(units), "average": units / weight}
        for word, units in ranking.guesses[:top]
    ]
    status = "bounded" if not ranking.complete else "optimal" if rows else "infeasible"
    return Standings(status, "optimal", rows, ranking.complete, [word for word, _ in ranking.guesses[top:]])


def _greedy(game: Game, top: int, job: RunOptions, strategy: Greedy) -> Standings:
    from optimal.coach.compare import rank_openers

    budget = Budget(job.time_limit)
    rows = [row.to_dict() for row in rank_openers(game, strategy, top, budget=budget)]
    return Standings("unproven", strategy.name, rows, len(rows) == top or not budget.expired, [])


def _table_text(game: Game, standings: Standings) -> str:
    if not standings.openers:
        return ""
    greedy = standings.strategy != "optimal"
    lines = [["Rank", "Opener", "Total", "Average", *["Score", "Worst", f"Over {game.max_depth}"] * greedy]]
    places: dict[float, int] = {}
    for number, row in enumerate(standings.openers, 1):
        place = places.setdefault(round(row["score"], 9) if greedy else row["total"], number)
        lines.append([str(place), game.capitals(row["opener"]), amount(row["total"]), f"{row['average']:.4f}"])
        if greedy:
            lines[-1] += [f"{row['score']:.4f}", str(row["max_depth"]), str(row["failures"])]
    return table(lines, "><>>" + ">>>" * greedy)


def _verdict(game: Game, standings: Standings, top: int, job: RunOptions) -> str:
    within = f"every game within {guesses(game.max_depth)}"
    if standings.status == "infeasible":
        return f"Infeasible: no strategy with any opener wins {within}."
    if standings.status == "unproven":
        cut = "" if standings.complete else "\nIncomplete: the time ran out. Raise --time-limit."
        return f"In order of {standings.strategy}. The totals are those of greedy play, not the least possible.{cut}"
    if not standings.complete:
        found = (
            "Each total is exact, but other openers may belong here" if standings.openers else "No total is known yet"
        )
        return f"Incomplete: the time ran out. {found}.\n{job.how_to_finish}"
    if len(standings.openers) < top:
        return f"Proven: these totals are exact, and no other opener splits the answers and wins {within}."
    verdict = "Proven: these totals are exact, and no other opener does better."
    if tied := standings.also_tied:
        shown = ", ".join(map(game.capitals, tied[:8])) + ", ..." * (len(tied) > 8)
        verdict += f"\n{count(len(tied), 'more opener ties', 'more openers tie')} with the last: {shown}"
    return verdict


def _columns(standings: Standings) -> dict[str, list[Any]]:
    """A table that is not a finished exact ranking says so in every row, so that no reader can miss it."""
    columns = {name: [row[name] for row in standings.openers] for name in ("opener", "total")}
    if standings.strategy != "optimal":
        columns["strategy"] = [standings.strategy] * len(standings.openers)
        columns["score"] = [row["score"] for row in standings.openers]
    if not standings.complete:
        columns["ranking"] = ["incomplete"] * len(standings.openers)
    return columns


def _write_csv(path: str, game: Game, standings: Standings) -> None:
    """A word holds only letters and digits and no figure is negative, so no cell can start a formula."""
    columns, text = _columns(standings), io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([columns, *zip(*columns.values(), strict=True)])
    with atomic_write(path) as file:
        # Without the mark, spreadsheets misread letters outside ASCII.
        file.write(text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig"))


def _write_parquet(path: str, game: Game, standings: Standings) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    columns = _columns(standings)
    if max(columns["total"]) >= 2**63:
        columns["total"] = [float(total) for total in columns["total"]]
    metadata = {
        "optimal.ranking": str(FORMAT_VERSION),
        "optimal.status": standings.status,
        "optimal.game": json.dumps(game.to_json(), ensure_ascii=False, separators=(",", ":")),
    }
    with atomic_write(path) as file:
        pq.write_table(pa.table(columns).replace_schema_metadata(metadata), file, store_schema=True, compression="zstd")


_WRITERS = {".csv": _write_csv, ".parquet": _write_parquet}
