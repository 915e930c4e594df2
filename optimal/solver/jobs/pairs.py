"""The best fixed pairs: a task for each first word, which decides every second word after it."""

from __future__ import annotations

from optimal.solver.execute.runner import Runner
from optimal.solver.tasks.costs import Sweep, list_candidates
from optimal.solver.tasks.policy import Policy, Steps, ask
from optimal.solver.tasks.task import Candidates, Finding, Pairings, Question, Task


class PairSweep(Sweep):
    """Its leaders are written as "parse,clint". A fixed second word only takes choices away, so a bound on a first
    word holds for all of its pairs."""

    stage = "First words"

    def __init__(self, runner: Runner, question: Question, keep: int) -> None:
        super().__init__(runner, question, keep=keep)
        self._seen: set[str] = set()

    def run(self, *, ties: bool = True) -> Policy:
        try:
            self._admit_findings()
            yield from super().run()
        finally:
            self._admit_findings()

    def _list(self, cutoff: int) -> Steps[Candidates]:
        """Even a dominated first word is tried, since its pairs may tie."""
        return Candidates((yield from list_candidates(self.question)).bounds)

    def _find_cost(self, question: Question) -> Policy:
        task = Task(question, self.cutoff, "pairs", keep=self.keep)
        if self.runner.findings.get(task).bound < self.cutoff:
            pairings = (yield from ask(task)).made
            assert isinstance(pairings, Pairings)
            for second, cost in pairings.costs.items():
                self._admit_pair(str(question.guess), second, cost)

    def _take_in(self, word: str, finding: Finding) -> None:
        super()._take_in(word, Finding(finding.bound))

    def _note(self) -> None:
        """Pairs say nothing of what the position costs."""

    def _admit_findings(self) -> None:
        prefix = self.question.key + "+"
        for key, finding in self.runner.findings.bounds.items():
            if finding.exact and key.startswith(prefix) and len(words := key.removeprefix(prefix).split(" ")) == 2:
                self._admit_pair(words[1], words[0], finding.bound)

    def _admit_pair(self, first: str, second: str, cost: int) -> None:
        game = self.runner.workspace.game
        if game.mode == "normal" and game.units.get(first) == game.units.get(second):  # Either order costs the same.
            first, second = sorted([first, second])
        if (pair := f"{first},{second}") not in self._seen:
            self._seen.add(pair)
            self._admit(pair, cost)
