"""A sweep of the openers that the caller names, and how far any sweep of openers has got."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from optimal.engine.objective import NO_TREE
from optimal.solver.execute.runner import Runner
from optimal.solver.tasks.costs import Sweep, list_candidates, sum_groups
from optimal.solver.tasks.policy import Policy, Steps
from optimal.solver.tasks.task import Candidates, Question


class Shortlist(NamedTuple):
    """Only these openers count, and only with a cost below this."""

    words: Sequence[str]
    below: int = NO_TREE


class ShortlistSweep(Sweep):
    """Decides each word of a shortlist, even one that is dominated or splits nothing."""

    def __init__(self, runner: Runner, question: Question, shortlist: Shortlist, keep: int) -> None:
        super().__init__(runner, question, shortlist.below, keep)
        self._words, self._idle = set(shortlist.words), set[str]()
        if keep >= len(self._words):  # The cutoff will not fall, so nothing is gained by the order of promise.
            self._singly = 1

    def _list(self, cutoff: int) -> Steps[Candidates]:
        every = yield from list_candidates(self.question)
        bounds = {word: bound for word, bound in every.bounds.items() if word in self._words}
        self._idle = self._words - bounds.keys()
        # No guess costs less than its position does.
        bounds |= dict.fromkeys(sorted(self._idle), self.runner.workspace.floor(self.question))
        return Candidates(bounds)

    def _find_cost(self, question: Question) -> Policy:
        """The engine tries only guesses that split the answers."""
        if question.guess in self._idle:
            return sum_groups(self.runner, question, self.cutoff)
        return super()._find_cost(question)

    def _note(self) -> None:
        if len(self._words) == len(self.runner.workspace.guesses):  # Else a better opener may have been left out.
            super()._note()


class Standing(NamedTuple):
    """What a sweep knows of its openers, besides its leaders."""

    open: int
    """How many might still join the leaders."""
    lower: int | None
    """No opener costs less. None if none has a tree."""
    upper: int | None
    """Some opener costs no more. None if no tree is known."""
    no_tree: list[str]
    """Those that cannot win. Empty under a cutoff, which refutes most of them before that is known."""


def standing(sweep: Sweep) -> Standing:
    found, findings, start = sweep.found, sweep.runner.findings, sweep.question
    if sweep.candidates is None:
        return Standing(len(sweep.runner.workspace.guesses), sweep.runner.workspace.floor(start), None, [])
    lower = max(findings.get(start).bound, min((finding.bound for finding in found.values()), default=NO_TREE))
    upper = min((findings.tree_cost(start.with_guess(word)) for word in found), default=NO_TREE)
    return Standing(
        sweep.undecided,
        lower if lower < NO_TREE else None,
        upper if upper < NO_TREE else None,
        sorted(word for word, finding in found.items() if finding.bound == sweep.cutoff == NO_TREE),
    )
