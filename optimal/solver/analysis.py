"""Exact search from one position."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from optimal.engine.questions import NO_TREE
from optimal.game.errors import InputError
from optimal.game.files import StrPath, quote
from optimal.game.game import Game
from optimal.game.rules import History
from optimal.solver.budget import Budget
from optimal.solver.certify import certify
from optimal.solver.defeat import Defeat, find_defeat
from optimal.solver.depth import DepthSearch
from optimal.solver.findings import Ledger, open_ledger
from optimal.solver.parts import Parts
from optimal.solver.plan import INFEASIBLE, DepthBracket, Gamble, Leaders, Plan
from optimal.solver.runner import Runner
from optimal.solver.sweep import Sweep
from optimal.solver.trees import canonical_opener

if TYPE_CHECKING:
    from optimal.audit.certificate import Certificate
    from optimal.engine.searcher import Searcher


class Analysis:
    """The position after `history`, under the game's mode and with the turns that are left.

    Its calls share one memo, and take one caller at a time. A search that runs out of budget returns the best
    that it has, marked as such.
    """

    def __init__(
        self,
        game: Game,
        history: History = (),
        *,
        threads: int | None = None,
        memory: int | None = None,
        ledger: Ledger | None = None,
        scheduler: str | None = None,
        long_job: bool = False,
    ) -> None:
        self.runner = Runner(game, history, threads=threads, memory=memory, long_job=long_job)
        self.answers, self.guesses = self.runner.answers, self.runner.guesses
        self._at_start, self._ledger, self._scheduler = not history, ledger or Ledger(), scheduler

    def best(self, budget: Budget | None = None) -> Plan:
        """The best guess and its tree."""
        budget = budget or Budget()
        if self._at_start:
            return self._best_opener(budget)
        parts = Parts(self.runner, {"": self.runner.start}, self._ledger, None)
        parts.solve(budget)
        return _plan(parts, parts.lower_bound)

    def after(self, guess: str, budget: Budget | None = None) -> Plan:
        """This guess, and the best play from there on."""
        parts = self._parts(guess)
        parts.solve(budget or Budget())
        return _plan(parts, parts.lower_bound)

    def top(self, count: int, budget: Budget | None = None) -> Leaders:
        """The `count` best guesses and those tied with the last. Guesses that lose or split nothing are left out."""
        sweep = Sweep(self.runner, self.runner.start, self._ledger, count)
        complete = sweep.run(budget or Budget(), self._scheduler)
        return Leaders(sweep.leaders, complete)

    def most_wins(self, budget: Budget | None = None) -> Gamble:
        """The guess that wins the most weight in the turns left."""
        engine, start, budget = self.runner.engine, self.runner.start, budget or Budget()
        found = [Gamble(engine.answers[0], engine.weights[0], False)]

        def work(searcher: Searcher, width: int) -> None:
            with searcher.limited(width=width):
                loss, finished = searcher.least_loss(start)
            found.append(Gamble(engine.guesses[searcher.best], engine.weight(start) - loss, finished and not width))

        self.runner.searcher().least_loss(engine.start(1))  # Compiles, if need be, where Ctrl-C is heard.
        if budget.is_limited:  # Something to return, should the exhaustive search not get far.
            self.runner.run([1], work, budget.unhurried())
            self.runner.run([8], work, budget.share(1 / 4))
        self.runner.run([0], work, budget)
        return max(found, key=lambda gamble: (gamble.exact, gamble.wins))

    def least_depth(self, guess: str | None, budget: Budget | None = None) -> DepthBracket:
        """The least worst case with this guess, or with any."""
        search = DepthSearch(self.runner, guess, self._ledger, self._scheduler)
        search.run(budget or Budget())
        return DepthBracket(search.lower, search.upper, search.root)

    def defeat(self, guess: str, budget: Budget | None = None) -> Defeat:
        """Why `after` found no tree for this guess."""
        return find_defeat(self.runner, guess, self._ledger, budget or Budget())

    def certify(
        self, opener: str | None, bound: int | None, budget: Budget | None = None, *, max_depth: int | None = None
    ) -> Certificate | None:
        """The proof that no tree from `opener` (None: any) totals less than `bound` units (None: that there is no
        tree), under the game's depth limit or a lower one. None if the budget runs out first."""
        game = self.runner.game.replace(max_depth=max_depth or self.runner.game.max_depth)
        return certify(game, opener, bound, memory=self.runner.memory, on_progress=(budget or Budget()).report)

    def _parts(self, guess: str) -> Parts:
        engine = self.runner.engine
        if guess not in engine.guess_number:
            raise InputError(f"{quote(guess)} is not a legal guess here. Choose another word.")
        return Parts(self.runner, engine.groups(self.runner.start, engine.guess_number[guess]), self._ledger, guess)

    def _best_opener(self, budget: Budget) -> Plan:
        runner = self.runner
        sweep = Sweep(runner, runner.start, self._ledger)
        found: list[Parts] = []
        if budget.is_limited:  # Something to return, should the sweep not get as far.
            found.append(self._parts(sweep.guesses[0]))
            found[0].solve(budget.share(1 / 4))
        complete = sweep.run(budget.share(0.9), self._scheduler)
        if sweep.leaders:
            opener, cost = sweep.leaders[0]
            tied = [runner.engine.guess_number[word] for word, _ in sweep.leaders]
            chosen = [opener]

            def choose(searcher: Searcher, _: None) -> None:
                chosen.append(runner.engine.guesses[canonical_opener(searcher, runner.ties, runner.start, cost, tied)])

            if len(tied) > 1:
                runner.run([None], choose, budget.share(1 / 2))
            found.insert(0, self._parts(chosen[-1]))
            found[0].solve(budget)
        elif complete:
            return INFEASIBLE
        elif found:
            found[0].solve(budget)
        if not found:
            return Plan("bounded", None, None, sweep.lower_bound)
        return _plan(min(found, key=lambda parts: parts.total), sweep.lower_bound)


@contextmanager
def open_analysis(
    game: Game,
    job: str,
    *,
    threads: int | None = None,
    memory: int | None = None,
    checkpoint: StrPath | None = None,
    scheduler: str | None = None,
    long_job: bool = False,
) -> Iterator[Analysis]:
    """The start of a game, for the `job` that a checkpoint names. Whatever can refuse the job does so here."""
    with ExitStack() as stack:
        ledger = stack.enter_context(open_ledger(checkpoint, game, job))
        if scheduler is not None:
            from optimal.solver.cluster import connect

            stack.enter_context(connect(scheduler))
        yield Analysis(game, threads=threads, memory=memory, ledger=ledger, scheduler=scheduler, long_job=long_job)


def _plan(parts: Parts, lower_bound: int) -> Plan:
    if lower_bound == NO_TREE:
        return INFEASIBLE
    total = parts.total
    if total == NO_TREE:
        return Plan("bounded", None, None, lower_bound)
    return Plan("optimal" if total == lower_bound else "bounded", parts.root, total, lower_bound)
