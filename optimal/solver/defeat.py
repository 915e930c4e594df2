"""Why an opener has no tree: a small set of answers that it leaves together and that cannot be won in time."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from optimal.engine.questions import DEPTH, NO_TREE, StoppedError, Subproblem
from optimal.solver.budget import Budget
from optimal.solver.findings import Ledger
from optimal.solver.runner import Runner

if TYPE_CHECKING:
    from optimal.engine.searcher import Searcher

_EFFORT = 200_000_000  # A second or two, for finding a smaller group and again for shrinking it.


class Defeat(NamedTuple):
    """After the opener gets these colours, no play wins all of these answers in the turns left."""

    colours: str
    answers: tuple[str, ...]


def find_defeat(runner: Runner, opener: str, ledger: Ledger, budget: Budget) -> Defeat:
    """`ledger` holds the refutation of one of the opener's groups. Anything smaller is a bonus."""
    engine = runner.engine
    groups = engine.groups(runner.start, engine.guess_number[opener])
    found = [next(item for item in groups.items() if ledger.get(f"{opener}:{item[0]}").bound == NO_TREE)]

    def refutes(searcher: Searcher, colours: str, position: Subproblem) -> bool:
        if hopeless := searcher.cost(position, 1, DEPTH) == NO_TREE:
            found.append((colours, position))
        return hopeless

    def work(searcher: Searcher, _: None) -> None:
        families = [(colours, engine.largest_family(group)) for colours, group in groups.items()]
        with suppress(StoppedError), searcher.limited(effort=_EFFORT):
            for colours, position in sorted([*families, *groups.items()], key=lambda item: len(item[1].members)):
                if refutes(searcher, colours, position):
                    break
        with suppress(StoppedError), searcher.limited(effort=_EFFORT):
            colours, position = found[-1]
            stride = len(position.members)
            while stride := stride // 2:  # Drop ever shorter runs of answers for as long as the rest still fail.
                for start in reversed(range(0, len(found[-1][1].members), stride)):
                    members = found[-1][1].members
                    if fewer := members[:start] + members[start + stride :]:
                        refutes(searcher, colours, position._replace(members=fewer))

    runner.run([None], work, budget)
    colours, position = found[-1]
    return Defeat(colours, tuple(sorted(engine.answers[answer] for answer in position.members)))
