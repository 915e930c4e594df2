"""`rank`: the best openers with their exact totals, or a greedy strategy's favourites."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import starmap
from typing import Any, Unpack

from optimal.api.options import JobOptions, check_call, open_budget
from optimal.api.solving import open_job
from optimal.coach.compare import GreedyOpener, RankedOpener, WinningOpener, rank_openers
from optimal.coach.greedy import greedy_strategy
from optimal.coach.position import require_count
from optimal.coach.record import Record
from optimal.game.aim import Objective, require_objective
from optimal.game.errors import InputError
from optimal.game.files import StrPath
from optimal.game.game import Game
from optimal.tree import notebook
from optimal.tree.rankings import write_table


@dataclass(frozen=True)
class Ranking(Record):
    _NOT_JSON = ("game",)

    status: str
    """optimal, bounded, infeasible, or for a greedy strategy unproven."""
    strategy: str
    openers: tuple[RankedOpener, ...]
    """Best first. Ties are in alphabetical order."""
    complete: bool
    """If not, the time ran out, and other openers may belong here."""
    also_tied: tuple[str, ...]
    """The openers that tie with the last, and that only the count cut off."""
    game: Game = field(repr=False)
    objective: Objective = "total"
    """For "wins", each opener has `misses`. The fewest come first, and then the least total."""
    opening_length: int = 1

    @property
    def places(self) -> list[int]:
        """Each opener's rank. Ties share one."""
        merits = [
            round(row.score, 9) if isinstance(row, GreedyOpener) else (getattr(row, "misses", 0), row.total)
            for row in self.openers
        ]
        first: dict[object, int] = {}
        return [first.setdefault(merit, place) for place, merit in enumerate(merits, 1)]

    @property
    def _misses(self) -> list[int | float]:
        return [row.misses for row in self.openers if isinstance(row, WinningOpener)]

    def save(self, path: StrPath) -> None:
        """Write the table to a .csv or .parquet file. Unless it is exact and complete, every row says so."""
        rows = self.openers
        columns: dict[str, list[Any]] = {"opener": [row.opener for row in rows], "total": [row.total for row in rows]}
        if scores := [row.score for row in rows if isinstance(row, GreedyOpener)]:
            columns |= {"strategy": [self.strategy] * len(rows), "score": scores}
        if misses := self._misses:
            columns["misses"] = misses
        if not self.complete:
            columns["ranking"] = ["incomplete"] * len(rows)
        write_table(path, self.game, self.status, columns)

    def _repr_html_(self) -> str:
        misses = self._misses
        costs = misses or [row.total for row in self.openers]
        least, most = min(costs, default=0), max(costs, default=0)
        rows = [
            (
                place,
                self.game.capitals(row.opener),
                row.total,
                f"{row.average:.4f}",
                *[cost] * bool(misses),
                notebook.bar(cost - least, most - least),
            )
            for place, row, cost in zip(self.places, self.openers, costs, strict=True)
        ]
        return notebook.card(
            "The best openers" if self.strategy == "optimal" else f"The openers that {self.strategy} prefers",
            f"Status: {self.status}." + " The time ran out, so others may belong here." * (not self.complete),
            notebook.table(["Rank", "Opener", "Total", "Average", *["Misses"] * bool(misses), "Above the least"], rows),
        )


def rank(
    game: Game,
    top: int = 10,
    *,
    opening_length: int = 1,
    objective: Objective = "total",
    strategy: str = "optimal",
    all_guesses: bool = False,
    **options: Unpack[JobOptions],
) -> Ranking:
    """Find the `top` best openers, with their exact totals. It takes `solve`'s options.

    With an `opening_length` of 2 they are fixed pairs, such as "parse,clint". With a greedy `strategy` they are that
    strategy's favourites, with the totals of greedy play.
    """
    check_call(game, options, JobOptions)
    require_count(top)
    require_objective(objective)
    _require_length(game, opening_length)
    if greedy := greedy_strategy(strategy, all_guesses):
        if options.get("checkpoint") is not None or options.get("scheduler") is not None:
            raise InputError("A greedy ranking takes no --checkpoint or --scheduler. Leave them out, or --strategy.")
        if (opening_length, objective) != (1, "total"):
            raise InputError(
                "A greedy ranking takes no --opening-length or --objective. Leave them out, or --strategy."
            )
        with open_budget(game, options) as budget:
            liked = rank_openers(game, greedy, top, budget=budget)
            return Ranking("unproven", strategy, tuple(liked), len(liked) == top or not budget.expired, (), game)
    pairs, wins = opening_length == 2, objective == "wins"
    with open_job(game, f"rank the top {top}{' pairs' * pairs}{' by wins' * wins}", options) as (analysis, budget):
        leaders = (analysis.top_pairs if pairs else analysis.top)(top, budget, objective)
    weight = sum(game.units.values())

    def row(opener: str, units: int) -> RankedOpener:
        figures = opener, game.amount(units), units / weight
        return WinningOpener(*figures, game.amount(leaders.missed.get(opener, 0))) if wins else RankedOpener(*figures)

    rows, tied = tuple(starmap(row, leaders.guesses[:top])), tuple(word for word, _ in leaders.guesses[top:])
    status = "bounded" if not leaders.complete else "optimal" if rows else "infeasible"
    return Ranking(status, strategy, rows, leaders.complete, tied, game, objective, opening_length)


def _require_length(game: Game, length: int) -> None:
    if length not in (1, 2):
        raise InputError(
            f"Openings of 1 or 2 words can be ranked, not of {length!r}. `optimal solve --opener` takes any length."
        )
    if length > min(game.max_depth, len(game.guesses)):
        raise InputError("A pair needs a depth limit of 2 or more, and two guesses. Rank single openers instead.")
