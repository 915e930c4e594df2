"""Finding a cost. A task that takes too long is split: a position into its guesses, and a guess into its groups.

That is what lets one large position use every thread, and a checkpoint keep a part of it.
"""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Iterable, Iterator
from operator import itemgetter

from optimal.engine.objective import DEPTH, NO_TREE, TOTAL
from optimal.solver.execute.runner import Runner
from optimal.solver.run.budget import Progress
from optimal.solver.tasks.policy import Policy, Steps, ask, together
from optimal.solver.tasks.sweep_order import interleave, tiers
from optimal.solver.tasks.task import Candidates, Finding, Question, Task

SPLIT_WORK = 80_000_000  # The work after which a task is split: most of a second.
_LONG = 75  # Times that. A guess that is only to be refuted has thousands like it to keep the other threads busy.
_MANY_TO_SOLVE = 30
_FEWEST_TO_SIFT = 300
_PIECE = 1500  # Guesses that one task sifts.
_WHOLE_TURNS = 3  # With this few, a position's guesses refute each other through traps, so it stays in one piece.


def attempt(runner: Runner, task: Task, *, patient: bool = False) -> Steps[bool]:
    """Do the task, or say that it must be split. Work that earlier runs spent on it counts."""
    question = task.question
    if question.opening:  # The engine knows nothing of fixed words.
        return False
    if question.turns > _WHOLE_TURNS:
        if runner.findings.spent.get(task.key, 0) >= SPLIT_WORK or (
            question.guess is None and _is_vast(runner, question)
        ):
            return False
        # A family's guesses rest on the same few claims, which pieces of proof in flight would each prove again.
        patient = patient or task.refutes or (task.wants == "proof" and bool(question.only))
        task = Task(question, task.cutoff, task.wants, SPLIT_WORK * _LONG if patient else SPLIT_WORK)
    return (yield from ask(task)).finished


def _is_vast(runner: Runner, position: Question) -> bool:
    """Whether a total would take more than SPLIT_WORK anyway: it takes a few units for each cell of the table."""
    cells = runner.workspace.size(position) * len(runner.workspace.guesses)
    return position.objective == TOTAL and 5 * cells > SPLIT_WORK


def find_cost(runner: Runner, question: Question, cutoff: int, *, patient: bool = False) -> Policy:
    """Find the cost, or that it is `cutoff` or more. If `patient`, the other threads have enough to do meanwhile."""
    findings = runner.findings
    if question.opening and cutoff < NO_TREE:  # Fixed words only take choices away, and the engine is far quicker.
        yield from find_cost(runner, free := question._replace(opening=()), cutoff)
        findings.note(question, Finding(findings.get(free).bound))
    if findings.get(question).decides(cutoff) or (yield from attempt(runner, Task(question, cutoff), patient=patient)):
        return
    if question.guess is None:
        yield from Sweep(runner, question, cutoff).run(ties=False)
    else:
        yield from sum_groups(runner, question, cutoff)
        if not findings.get(question).exact and not question.opening:
            findings.forget_below(question)


def list_candidates(question: Question, cutoff: int = NO_TREE) -> Steps[Candidates]:
    candidates = (yield from ask(Task(question, cutoff, "guesses"))).made
    assert isinstance(candidates, Candidates)
    return candidates


def known(runner: Runner, question: Question) -> Finding:
    """What is known of a position, with no search at all."""
    return max(runner.findings.get(question), Finding(runner.workspace.floor(question)))


def add_up(runner: Runner, question: Question, groups: Iterable[Question]) -> Finding:
    """Note what the findings about its groups say of a guess."""
    findings = [known(runner, group) for group in groups]
    bound = min(NO_TREE, runner.workspace.price(question) + sum(finding.bound for finding in findings))
    total = Finding(bound, bound < NO_TREE and all(finding.exact for finding in findings))
    runner.findings.note(question, total)
    return total


def sum_groups(runner: Runner, question: Question, cutoff: int) -> Policy:
    """Raise the groups' bounds until they refute the guess, or all are exact. As in the engine's step 5, each
    takes the slack that the others leave, but no more than a step in each round."""
    workspace = runner.workspace
    groups = workspace.groups(question)
    total = add_up(runner, question, groups).bound
    step = NO_TREE
    if question.objective == TOTAL and cutoff < NO_TREE:
        step = 4 * workspace.price(question) // workspace.size(question)

    def raise_bound(group: Question) -> Policy:
        nonlocal total
        before = known(runner, group).bound
        rise = min(step, cutoff - total) if cutoff < NO_TREE else NO_TREE
        yield from find_cost(runner, group, min(NO_TREE, before + rise))
        total += known(runner, group).bound - before

    try:
        while total < cutoff and (undecided := [group for group in groups if not known(runner, group).exact]):
            # For depth alone, a small group is as likely to fail as a large one, and far cheaper.
            in_order = undecided[:: -1 if question.objective == DEPTH else 1]
            yield from together(map(raise_bound, in_order), lambda: total >= cutoff)
            step *= 2
    finally:
        add_up(runner, question, groups)


class Sweep:
    """Tries a position's guesses, for the `keep` cheapest and all that tie with them.

    Whatever costs `cutoff` or more cannot join those. It only ever falls, so a guess that was refuted stays refuted.
    """

    stage = "Openers"

    def __init__(self, runner: Runner, question: Question, cutoff: int = NO_TREE, keep: int = 1) -> None:
        self.runner, self.question, self.keep = runner, question, keep
        self.cutoff = self._ceiling = 1 if question.objective == DEPTH else cutoff
        self._leaders: list[tuple[int, str]] = []
        self.candidates: Candidates | None = None
        self.found: dict[str, Finding] = {}  # Once it has started: every guess, most promising first.
        self._done, self.screened = 0, False
        self._singly = 16 * keep  # How many guesses are tried in the order of their promise.

    @property
    def leaders(self) -> list[tuple[str, int]]:
        """Each with its exact cost, the best first."""
        return [(word, cost) for cost, word in self._leaders]

    @property
    def undecided(self) -> int:
        return sum(not finding.decides(self.cutoff) for finding in self.found.values())

    @property
    def is_complete(self) -> bool:
        return self.candidates is not None and not self.undecided

    def progress(self) -> Progress:
        if self.question.objective == DEPTH:
            return Progress(f"Openers at depth {self.question.limit}", self._done, len(self.found))
        total, best = self._leaders[0] if self._leaders else (None, None)
        return Progress(
            self.stage, self._done, len(self.found), best, total if self.question.objective == TOTAL else None
        )

    def start(self) -> Policy:
        """List the guesses, and take in what earlier runs found out about them."""
        if self.candidates is None:
            cutoff = NO_TREE if self.question.objective == DEPTH else self._ceiling
            self.candidates = candidates = yield from self._list(cutoff)
            self.found = {word: Finding(bound) for word, bound in candidates.bounds.items()}
            key, earlier = self.question.key, self.runner.findings.bounds
            for word in candidates.bounds:
                if finding := earlier.get(f"{key} {word}"):
                    self._take_in(word, finding)
            self._note()

    def _list(self, cutoff: int) -> Steps[Candidates]:
        return list_candidates(self.question, cutoff)

    def screen(self) -> Policy:
        """Where the sieve can help: try the most promising guesses for a cutoff, then bound the rest together."""
        yield from self.start()
        workspace, question = self.runner.workspace, self.question
        words, engine = self._in_first_round(), workspace.engine
        if self.screened or question.opening or not engine.may_sift(workspace.problem(question), question.objective):
            return
        # The sieve ignores clues. Nearly every group of a first guess has some, which make its own scan cheaper.
        if workspace.game.mode != "normal" and not question.history and engine.switches["sieve"]:
            return
        first = self._singly if engine.switches["sieve"] else self.keep
        if engine.applies("sieve", len(words) - first, _FEWEST_TO_SIFT):
            try:
                yield from self._try_all(words[:first])
                yield from self._sift(words[first:])
            finally:
                self._note()
            self.found, self.screened = dict(sorted(self.found.items(), key=itemgetter(1))), True

    def _in_first_round(self) -> list[str]:
        """A dominated guess can at best tie with another, so where only the best count it waits."""
        assert self.candidates is not None
        later = self.candidates.dominated if self.keep == 1 else frozenset()
        return [word for word in self.found if word not in later]

    def run(self, *, ties: bool = True) -> Policy:
        """Without `ties`, some guesses that tie with the best may be missed."""
        yield from self.screen()
        words = self._in_first_round()
        later = self.found.keys() - words
        words = [word for word in words if not self.found[word].decides(self.cutoff)]
        self._done = len(self.found) - len(words)
        try:
            yield from self._try_all(words)
            if later and ties and self.cutoff:
                rivals = self.runner.workspace.covered(self.question, [word for word, _ in self.leaders])
                self._done -= len(words := sorted(later.intersection(rivals)))
                yield from self._try_all(words)
        finally:
            self._note()

    def _beyond_scans(self) -> int:
        """Scans add less than the weight to a guess's bound, so they cannot refute one whose bound is this or less."""
        return self.cutoff - self.runner.workspace.weight(self.question)

    def _sift(self, words: list[str]) -> Policy:
        workspace, key, earlier = self.runner.workspace, self.question.key, self.runner.findings.bounds
        hopeless = self._beyond_scans()
        fresh = [
            word for word in words if hopeless < self.found[word].bound < self.cutoff and f"{key} {word}" not in earlier
        ]
        fresh.sort(key=workspace.engine.guess_number.__getitem__)
        pieces = -(-len(fresh) // (_PIECE * workspace.threads)) * workspace.threads

        def piece(number: int) -> Policy:
            among = tuple(fresh[number * len(fresh) // pieces : (number + 1) * len(fresh) // pieces])
            candidates = (yield from ask(Task(self.question, self.cutoff, "bounds", among=among))).made
            for word, bound in candidates.bounds.items() if isinstance(candidates, Candidates) else ():
                self._take_in(word, Finding(bound))
                self._done += bound >= self.cutoff

        if workspace.engine.applies("sieve", len(fresh), _FEWEST_TO_SIFT):
            yield from together(map(piece, range(pieces)))

    def _try_all(self, words: list[str]) -> Policy:
        return together(map(self._try, self._in_working_order(words)), lambda: self.cutoff == 0)

    def _in_working_order(self, words: list[str]) -> Iterator[str]:
        """Each tier goes in the engine's order, where neighbours share letters and so find each other's work."""
        workspace = self.runner.workspace
        for tier in tiers(words, self._singly):
            tier.sort(key=workspace.engine.guess_number.__getitem__)
            is_long = self.found[tier[0]].bound <= self._beyond_scans()
            for word in interleave(tier, workspace.threads) if is_long else tier:
                if self.found[word].decides(self.cutoff):
                    self._done += 1
                else:
                    yield word

    def _try(self, word: str) -> Policy:
        question = self.question.with_guess(word)
        try:
            yield from self._find_cost(question)
            self._done += 1
        finally:
            self._take_in(word, self.runner.findings.get(question))

    def _find_cost(self, question: Question) -> Policy:
        return find_cost(self.runner, question, self.cutoff, patient=self.keep - self._done > _MANY_TO_SOLVE)

    def _take_in(self, word: str, finding: Finding) -> None:
        self.found[word] = max(self.found[word], finding)
        if finding.exact:
            self._admit(word, finding.bound)

    def _admit(self, word: str, cost: int) -> None:
        if cost < self.cutoff:
            insort(self._leaders, (cost, word))
            if len(self._leaders) >= self.keep:
                last = self._leaders[self.keep - 1][0]
                self.cutoff = last and last + 1  # Enough leaders that cost nothing end the sweep.
                del self._leaders[bisect_left(self._leaders, (last + 1, "")) :]

    def _note(self) -> None:
        """The position costs what its cheapest guess does. Those that are no candidates cost the cutoff."""
        assert self.candidates is not None
        bounds = (finding.bound for word, finding in self.found.items() if word not in self.candidates.dominated)
        bound = min(bounds, default=NO_TREE)
        if self.question.objective != DEPTH:
            bound = min(bound, self._ceiling)
        if self._leaders and self._leaders[0][0] <= bound:
            self.runner.findings.note(self.question, Finding(self._leaders[0][0], True))
        else:
            self.runner.findings.note(self.question, Finding(bound))
