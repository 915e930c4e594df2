"""The best fixed pairs: a task for each first word, which decides every second word after it."""

from __future__ import annotations

from optimal.engine.objective import NO_TREE
from optimal.solver.execute.runner import Runner
from optimal.solver.run.budget import Progress
from optimal.solver.tasks.costs import Leaderboard, Sweep
from optimal.solver.tasks.policy import Policy, ask, together
from optimal.solver.tasks.task import Pairings, Question, Task


class PairSweep(Leaderboard):
    """Its leaders are written as "parse,clint"."""

    def __init__(self, runner: Runner, question: Question, keep: int) -> None:
        super().__init__(NO_TREE, keep)
        self.runner, self.question, self._firsts = runner, question, Sweep(runner, question)
        self._done = 0
        self._seen: set[str] = set()

    def progress(self) -> Progress:
        return self._progress("First words", self.question, self._done, len(self._firsts.found))

    def run(self) -> Policy:
        yield from self._firsts.start()
        try:
            self._take_in_findings()
            yield from together(map(self._try, self._firsts.found), lambda: self.cutoff == 0)
        finally:
            self._take_in_findings()

    def _try(self, first: str) -> Policy:
        task = Task(self.question.with_guess(first), self.cutoff, "pairs", keep=self.keep)
        if self.runner.findings.get(task).bound < self.cutoff:
            pairings = (yield from ask(task)).made
            assert isinstance(pairings, Pairings)
            for second, cost in pairings.costs.items():
                self._take_in(first, second, cost)
        self._done += 1

    def _take_in_findings(self) -> None:
        prefix = self.question.key + "+"
        for key, finding in self.runner.findings.bounds.items():
            if finding.exact and key.startswith(prefix) and len(words := key.removeprefix(prefix).split(" ")) == 2:
                self._take_in(words[1], words[0], finding.bound)

    def _take_in(self, first: str, second: str, cost: int) -> None:
        game = self.runner.workspace.game
        if game.mode == "normal" and game.units.get(first) == game.units.get(second):  # Either order costs the same.
            first, second = sorted([first, second])
        if (pair := f"{first},{second}") not in self._seen:
            self._seen.add(pair)
            self.admit(pair, cost)
