"""`rank`: the best openers with their exact totals, or a greedy strategy's favourites."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Unpack

from optimal.api.options import JobOptions, check_call, open_budget
from optimal.api.solving import open_job
from optimal.coach.compare import GreedyOpener, RankedOpener, rank_openers
from optimal.coach.greedy import greedy_strategy
from optimal.coach.position import require_count
from optimal.coach.record import Record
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

    @property
    def places(self) -> list[int]:
        """Each opener's rank. Ties share one."""
        merits = [round(row.score, 9) if isinstance(row, GreedyOpener) else row.total for row in self.openers]
        first: dict[float, int] = {}
        return [first.setdefault(merit, place) for place, merit in enumerate(merits, 1)]

    def save(self, path: StrPath) -> None:
        """Write the table to a .csv or .parquet file. Unless it is exact and complete, every row says so."""
        rows = self.openers
        columns: dict[str, list[Any]] = {"opener": [row.opener for row in rows], "total": [row.total for row in rows]}
        if scores := [row.score for row in rows if isinstance(row, GreedyOpener)]:
            columns |= {"strategy": [self.strategy] * len(rows), "score": scores}
        if not self.complete:
            columns["ranking"] = ["incomplete"] * len(rows)
        write_table(path, self.game, self.status, columns)

    def _repr_html_(self) -> str:
        totals = [row.total for row in self.openers] or [0]
        least, spread = min(totals), max(totals) - min(totals)
        rows = [
            (
                place,
                self.game.capitals(row.opener),
                row.total,
                f"{row.average:.4f}",
                notebook.bar(row.total - least, spread),
            )
            for place, row in zip(self.places, self.openers, strict=True)
        ]
        return notebook.card(
            "The best openers" if self.strategy == "optimal" else f"The openers that {self.strategy} prefers",
            f"Status: {self.status}." + " The time ran out, so others may belong here." * (not self.complete),
            notebook.table(["Rank", "Opener", "Total", "Average", "Above the least"], rows),
        )


def rank(
    game: Game, top: int = 10, *, strategy: str = "optimal", all_guesses: bool = False, **options: Unpack[JobOptions]
) -> Ranking:
    """Find the `top` best openers, with their exact totals. It takes `solve`'s options.

    With a greedy `strategy` they are that strategy's favourites, with the totals of greedy play.
    """
    check_call(game, options, JobOptions)
    require_count(top)
    if greedy := greedy_strategy(strategy, all_guesses):
        if options.get("checkpoint") is not None or options.get("scheduler") is not None:
            raise InputError("A greedy ranking takes no --checkpoint or --scheduler. Leave them out, or --strategy.")
        with open_budget(game, options) as budget:
            liked = rank_openers(game, greedy, top, budget=budget)
            return Ranking("unproven", strategy, tuple(liked), len(liked) == top or not budget.expired, (), game)
    with open_job(game, f"rank the top {top}", options) as (analysis, budget):
        leaders = analysis.top(top, budget)
    weight = sum(game.units.values())
    rows = tuple(RankedOpener(word, game.amount(units), units / weight) for word, units in leaders.guesses[:top])
    status = "bounded" if not leaders.complete else "optimal" if rows else "infeasible"
    return Ranking(status, strategy, rows, leaders.complete, tuple(word for word, _ in leaders.guesses[top:]), game)
