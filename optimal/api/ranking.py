"""`rank`: the best openers with their exact totals, or a greedy strategy's favourites."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import starmap
from typing import Any, Unpack

from optimal.api.comparing import measure
from optimal.api.options import JobOptions, check_call, open_budget
from optimal.api.shortlists import checked_openers, units_below
from optimal.api.solving import open_job
from optimal.base.errors import InputError
from optimal.base.files import StrPath
from optimal.coach.greedy import Greedy, greedy_strategy
from optimal.coach.position import locate, require_count
from optimal.coach.record import Record
from optimal.coach.search import Planner
from optimal.formats.rankings import write_table
from optimal.game.aim import Objective, require_objective
from optimal.game.game import Game
from optimal.game.nodes import tally
from optimal.solver.run.budget import Budget
from optimal.tree import notebook

DEFAULT_TOP = 10


@dataclass(frozen=True)
class RankedOpener(Record):
    opener: str
    total: int | float
    average: float


@dataclass(frozen=True)
class WinningOpener(RankedOpener):
    """The figures are those of playing for the most wins, and then on past the depth limit."""

    misses: int | float


@dataclass(frozen=True)
class GreedyOpener(RankedOpener):
    """The figures are those of opening with this word and then following the strategy."""

    score: float
    """In the strategy's own measure: expected greens, bits, or a group size."""
    max_depth: int
    failures: int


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
    below: int | float | None = None
    """Only totals below this were sought."""
    among: int | None = None
    """How many openers were named, if any were. The ranking then says nothing of the others."""
    no_tree: tuple[str, ...] = ()
    """Openers that cannot win every game in time. They are listed only if there was no total to beat."""
    open: int | None = None
    """How many openers might still belong here. Like the bounds, it is None for pairs and for a greedy strategy."""
    lower_bound: int | float | None = None
    upper_bound: int | float | None = None
    """The best opener's total, or for "wins" its misses, lies between the two. None if no tree is known."""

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
        """Write the table to a .csv or .parquet file. Unless it is exact and complete, every row says so.

        Openers with no tree come last, and have no total.
        """
        rows = self.openers
        columns: dict[str, list[Any]] = {
            "opener": [*(row.opener for row in rows), *self.no_tree],
            "total": [*(row.total for row in rows), *[None] * len(self.no_tree)],
        }
        if scores := [row.score for row in rows if isinstance(row, GreedyOpener)]:
            columns |= {"strategy": [self.strategy] * len(rows), "score": scores}
        if misses := self._misses:
            columns["misses"] = misses
        if not self.complete:
            columns["ranking"] = ["incomplete"] * len(columns["opener"])
        write_table(path, self.game, self.status, columns, below=self.below, among=self.among)

    def cells(self) -> list[list[str | float]]:
        """The table for people, headings first."""
        wins, greedy = self.objective == "wins", self.strategy != "optimal"
        extras = ["Score", "Worst", f"Over {self.game.max_depth}"] * greedy
        lines: list[list[str | float]] = [["Rank", "Opener", *["Misses"] * wins, "Total", "Average", *extras]]
        for place, row in zip(self.places, self.openers, strict=True):
            misses = [row.misses] if isinstance(row, WinningOpener) else []
            lines.append([place, self.game.capitals(row.opener), *misses, row.total, f"{row.average:.4f}"])
            if isinstance(row, GreedyOpener):
                lines[-1] += [f"{row.score:.4f}", row.max_depth, row.failures]
        return lines

    def _repr_html_(self) -> str:
        (headings, *rows), costs = self.cells(), self._misses or [row.total for row in self.openers]
        least, most = min(costs, default=0), max(costs, default=0)
        barred = [(*row, notebook.bar(cost - least, most - least)) for row, cost in zip(rows, costs, strict=True)]
        return notebook.card(
            "The best openers" if self.strategy == "optimal" else f"The openers that {self.strategy} prefers",
            f"Status: {self.status}." + " The time ran out, so others may belong here." * (not self.complete),
            notebook.table([*map(str, headings), "Above the least"], barred),
        )


def rank(
    game: Game,
    top: int | None = None,
    *,
    all_openers: bool = False,
    openers: Iterable[str] | None = None,
    below: float | None = None,
    opening_length: int = 1,
    objective: Objective = "total",
    strategy: str = "optimal",
    all_guesses: bool = False,
    **options: Unpack[JobOptions],
) -> Ranking:
    """Find the `top` best openers, with their exact totals. It takes `solve`'s options.

    all_openers  Give every opener's total.
    openers      Rank only these words.
    below        List only totals below this. It is much quicker to refute an opener than to find its total.

    With any of the three, `top` is by default no limit, and otherwise 10.
    With an `opening_length` of 2 they are fixed pairs, such as "parse,clint". With a greedy `strategy` they are that
    strategy's favourites, with the totals of greedy play.
    """
    from optimal.solver.jobs.shortlist import Shortlist

    check_call(game, options, JobOptions)
    require_objective(objective)
    _require_length(game, opening_length)
    if all_openers and top is not None:
        raise InputError("--all lists every opener, and --top only some. Leave one of them out.")
    shortlist = None
    if all_openers or openers is not None or below is not None:
        if opening_length != 1 or strategy != "optimal":
            raise InputError("--all, --openers and --below take no --opening-length or --strategy. Leave those out.")
        if below is not None and objective == "wins":
            raise InputError("--below is a total, and --objective wins ranks by misses. Leave one of them out.")
        shortlist = Shortlist(game.guesses if openers is None else checked_openers(game, openers))
        shortlist = shortlist if below is None else shortlist._replace(below=units_below(game, below))
    if top is None:
        top = len(shortlist.words) if shortlist else DEFAULT_TOP
    require_count(top)
    if greedy := greedy_strategy(strategy, all_guesses):
        if options.get("checkpoint") is not None or options.get("scheduler") is not None:
            raise InputError("A greedy ranking takes no --checkpoint or --scheduler. Leave them out, or --strategy.")
        if (opening_length, objective) != (1, "total"):
            raise InputError(
                "A greedy ranking takes no --opening-length or --objective. Leave them out, or --strategy."
            )
        with open_budget(game, options) as budget:
            liked = tuple(_favourites(game, greedy, top, budget))
            return Ranking("unproven", strategy, liked, len(liked) == top or not budget.expired, (), game)
    pairs, wins = opening_length == 2, objective == "wins"
    with open_job(game, f"rank the top {top}{' pairs' * pairs}{' by wins' * wins}", options) as (analysis, budget):
        if pairs:
            leaders, standing = analysis.top_pairs(top, budget, objective), None
        else:
            leaders, standing = analysis.standings(top, budget, objective, shortlist)

    def row(opener: str, units: int) -> RankedOpener:
        figures = opener, game.amount(units), units / game.mass
        return WinningOpener(*figures, game.amount(leaders.missed.get(opener, 0))) if wins else RankedOpener(*figures)

    rows, tied = tuple(starmap(row, leaders.guesses[:top])), tuple(word for word, _ in leaders.guesses[top:])
    status = "bounded" if not leaders.complete else "optimal" if rows or below is not None else "infeasible"
    among = len(shortlist.words) if shortlist and openers is not None else None
    below = None if below is None else int(below) if below == int(below) else float(below)
    ranking = Ranking(status, strategy, rows, leaders.complete, tied, game, objective, opening_length, below, among)
    if standing is None:
        return ranking
    lower, upper = (None if units is None else game.amount(units) for units in (standing.lower, standing.upper))
    if leaders.complete and not rows:  # How far past `below` each was refuted depends on the run.
        lower, upper = below, None
    no_tree = tuple(standing.no_tree) if shortlist else ()
    return replace(ranking, no_tree=no_tree, open=standing.open, lower_bound=lower, upper_bound=upper)


def _favourites(game: Game, strategy: Greedy, count: int, budget: Budget) -> Iterator[GreedyOpener]:
    """The openers that a greedy strategy scores best, in its order; fewer if the budget runs out."""
    player = Planner(locate(game)).player(strategy)
    for opener, score in player.ranked(count, budget):
        if (root := player.play(opener, budget)) is None:
            return
        row = measure(game, strategy.name, opener, tally(root, game.answers, game.units))
        yield GreedyOpener(opener, row.total, row.average, score, row.max_depth, row.failures)


def _require_length(game: Game, length: int) -> None:
    if length not in (1, 2):
        raise InputError(
            f"Openings of 1 or 2 words can be ranked, not of {length!r}. `optimal solve --opener` takes any length."
        )
    if length > min(game.max_depth, len(game.guesses)):
        raise InputError("A pair needs a depth limit of 2 or more, and two guesses. Rank single openers instead.")
