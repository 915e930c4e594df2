"""`tradeoff`: what each depth limit costs, in guesses or in games lost."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Unpack

from optimal.api.options import JobOptions, check_call, open_budget, resources
from optimal.api.solving import Result, solve
from optimal.base.files import amount
from optimal.coach.opening import with_aim
from optimal.coach.record import Record
from optimal.game.aim import Aim, Objective, Opening
from optimal.game.game import Game
from optimal.solver.plan import SearchStatus
from optimal.solver.run.budget import Budget
from optimal.tree import notebook
from optimal.tree.strategy import Tree


@dataclass(frozen=True)
class Limit(Record):
    """The best tree found under one depth limit. `status` and `lower_bound` are about its `total`, or for the
    objective "wins" about its `misses`."""

    _NOT_JSON = ("tree",)

    max_depth: int
    objective: Objective
    status: SearchStatus
    opener: str
    total: int | float
    average: float
    misses: int | float
    lower_bound: int | float
    tree: Tree = field(repr=False)

    def figure(self, objective: Objective) -> str:
        """The least total or the fewest misses, or the bracket around it, for people."""
        cost = self.total if objective == "total" else self.misses
        if objective != self.objective:
            return "-" if cost else "0"
        return amount(cost) if self.status == "optimal" else f"{amount(self.lower_bound)} to {amount(cost)}"


@dataclass(frozen=True)
class Tradeoff(Record):
    _NOT_JSON = ("game",)
    _DERIVED = ("status", "all_openers")

    opener: str | None
    limits: tuple[Limit, ...]
    """The shallowest first. If the last is optimal, no deeper limit up to the game's does better."""
    game: Game = field(repr=False)

    @property
    def status(self) -> SearchStatus:
        return "optimal" if all(limit.status == "optimal" for limit in self.limits) else "bounded"

    @property
    def all_openers(self) -> bool:
        return self.opener is None

    def cells(self) -> list[list[str]]:
        """The table as text, headings first."""
        rows = [["Limit", "Opener", "Fewest misses", "Least total", "Average"]]
        for limit in self.limits:
            figures = limit.figure("wins"), limit.figure("total"), "-" if limit.misses else f"{limit.average:.4f}"
            rows.append([str(limit.max_depth), self.game.capitals(limit.opener), *figures])
        return rows

    def _repr_html_(self) -> str:
        headings, *rows = self.cells()
        return notebook.card("What each depth limit costs", f"Status: {self.status}.", notebook.table(headings, rows))


def tradeoff(game: Game, opener: Opening | None = None, **options: Unpack[JobOptions]) -> Tradeoff:
    """Find each depth limit's least total, or its fewest misses if no tree wins every game: from `opener`, or any.

    The limits go up to the game's, and stop where a deeper one no longer helps. It takes `solve`'s options; each
    limit may use half of the time that is left.
    """
    check_call(game, options, JobOptions)
    game, aim = with_aim(game, opener)
    folder, shallowest = options.get("checkpoint"), max(1, len(aim.opening))

    def search(depth: int, objective: Objective, budget: Budget) -> Result:
        return solve(
            game.replace(max_depth=depth),
            aim.opening,
            objective=objective,
            budget=budget,
            checkpoint=None if folder is None else Path(folder, f"depth-{depth}-{objective}"),
            scheduler=options.get("scheduler"),
            **resources(options),
        )

    # Deepest first: the cheapest tree of all shows which limits cost nothing, and one refutation serves all below it.
    limits: list[Limit] = []
    depth, refuted = game.max_depth, False
    with open_budget(game, options) as budget:
        while depth >= shallowest:
            share = budget.share(0.5) if depth > shallowest else budget
            found = None if refuted else search(depth, "total", share.share(0.8))
            if found is None or found.tree is None:
                refuted = found is None or found.status == "infeasible"
                found = search(depth, "wins", share)
            assert found.tree is not None
            assert found.lower_bound is not None
            if not limits:  # A bound holds under every lower limit too.
                depth = max(shallowest, min(depth, found.tree.max_depth))
            bound = max(found.lower_bound, game.amount(min(game.units.values())) if refuted else 0)
            limits.insert(0, _limit(found.tree, depth, found.objective, bound, aim))
            depth -= 1
    return Tradeoff(aim.opener, tuple(_as_far_as_they_help(limits, aim)), game)


def _limit(found: Tree, depth: int, objective: Objective, bound: int | float, aim: Aim) -> Limit:
    game = found.game.replace(max_depth=depth)
    tree = Tree(game, found.root, "bounded", opening=aim.opening, objective=objective)
    if objective == "wins" and not tree.missed:  # Of its total, only this is known: every answer takes a guess.
        return _limit(found, depth, "total", game.amount(game.mass), aim)
    status: SearchStatus = "bounded"
    if bound == (tree.total if objective == "total" else tree.misses):
        status = tree.status = "optimal"
        tree.all_openers = not aim.opening
    return Limit(depth, objective, status, tree.start, tree.total, tree.average, tree.misses, bound, tree)


def _as_far_as_they_help(limits: list[Limit], aim: Aim) -> Iterator[Limit]:
    """A search that was cut short may have done worse than one with a lower limit, whose tree then serves both."""
    last, deepest = limits[0], limits[-1]
    yield last
    for limit in limits[1:]:
        if last.objective == deepest.objective == "total" and last.total == last.lower_bound == deepest.lower_bound:
            return
        rival = _limit(last.tree, limit.max_depth, limit.objective, limit.lower_bound, aim)
        yield (last := min(limit, rival, key=lambda each: (each.misses, each.total)))
