"""The one runner: it hands a policy's tasks to threads or to a cluster, and records what they find."""

from __future__ import annotations

import threading
from collections import defaultdict, deque
from collections.abc import Callable
from functools import partial
from typing import Protocol

from optimal.solver.execute.executor import Executor
from optimal.solver.execute.workspace import Workspace
from optimal.solver.run.budget import Budget, Progress
from optimal.solver.tasks.findings import Findings
from optimal.solver.tasks.policy import Policy, Ticket
from optimal.solver.tasks.task import Outcome, Task

_POLL_SECONDS = 0.01
_POLLS_A_TICK = 10
_BRIEF_WORK = 1_000_000
_LARGEST_BATCH = 16


class Schedule:
    """A policy under way. Only one thread is ever inside it."""

    def __init__(self, policy: Policy, findings: Findings, budget: Budget) -> None:
        self._policy, self._findings, self._budget = policy, findings, budget
        self._changed = threading.Condition(threading.Lock())
        self._returned = deque[Ticket]()
        self.finished = False
        self.over = threading.Event()

    def take(self, *, wait: bool) -> Ticket | None:
        """The next ticket. None once it is over, or if there is none yet and the caller will not wait."""
        with self._changed:
            while not self.over.is_set():
                try:
                    ticket = self._returned.popleft() if self._returned else next(self._policy)
                except StopIteration:
                    self.finished = True
                    break
                if self._budget.expired:
                    break
                if ticket is not None or not wait:
                    return ticket
                self._changed.wait()
            self.over.set()
            self._changed.notify_all()
        return None

    def finish(self, tickets: list[Ticket], outcomes: list[Outcome]) -> None:
        """Record the first few of these tickets. The others are handed out again."""
        with self._changed:
            self._returned.extend(tickets[len(outcomes) :])
            for ticket, outcome in zip(tickets, outcomes, strict=False):
                self._findings.record(ticket.task, outcome)
                ticket.finish(outcome)
            self._changed.notify_all()

    def end(self) -> None:
        with self._changed:
            self.over.set()
            self._changed.notify_all()


class Remote(Protocol):
    def work(self, schedule: Schedule, workspace: Workspace, is_sweep: bool, tick: Callable[[], None]) -> None:
        """Have the schedule's tasks done elsewhere, calling `tick` often, until it is over."""


class Runner:
    """Runs one policy at a time. Policies read `workspace` and `findings` through it."""

    def __init__(self, workspace: Workspace, findings: Findings | None = None, cluster: Remote | None = None) -> None:
        self.workspace, self.findings, self.cluster = workspace, findings or Findings(), cluster
        self.executors = defaultdict[int, Executor](partial(Executor, workspace))
        self._is_sweep = False
        if not workspace.shared.is_loaded:
            self.load(Task(workspace.start, wants="tree"))
            workspace.shared.is_loaded = True

    def load(self, task: Task) -> None:
        """Load or compile the kernels for tasks like this one, here, where Ctrl-C is heard."""
        self.do(task._replace(question=task.question._replace(limit=0, only=(self.workspace.answers[0],))))

    def do(self, task: Task) -> Outcome:
        """Do one brief task on this thread. Nothing is recorded."""
        outcome = self.executors[0].run(task)
        self._release()
        return outcome

    def _release(self) -> None:
        """Between runs, a warm engine's searchers are free for its other callers."""
        if self.workspace.warm:
            self.executors.clear()

    def prepare_sweep(self, budget: Budget) -> None:
        """Call this before trying every first guess."""
        self._is_sweep = True
        if self.cluster is None:
            self.workspace.make_supersets(budget)

    def run(
        self, policy: Policy, budget: Budget, progress: Callable[[], Progress] | None = None, *, here: bool = False
    ) -> bool:
        """Say whether the policy finished before the budget ran out. With `here`, a cluster is not used.

        The calling thread only watches: it reports progress, saves the checkpoint, and hears Ctrl-C.
        """
        schedule = Schedule(policy, self.findings, budget)

        def tick() -> None:
            if budget.expired:
                schedule.end()
            if progress is not None:
                budget.report(progress())
            self.findings.save_if_due()

        try:
            if budget.expired:
                return False
            if self.cluster is None or here:
                self._on_threads(schedule, budget, tick)
            else:
                self.cluster.work(schedule, self.workspace, self._is_sweep, tick)
        finally:
            policy.close()  # Each policy notes what its parts add up to.
            self._release()
        tick()
        return schedule.finished

    def _on_threads(self, schedule: Schedule, budget: Budget, tick: Callable[[], None]) -> None:
        errors: list[BaseException] = []

        def serve(index: int, done: threading.Event) -> None:
            try:
                size = 1
                while ticket := schedule.take(wait=True):
                    size = _do_batch(schedule, self.executors[index], ticket, size)
            except BaseException as error:
                errors.append(error)
                schedule.end()
            finally:
                done.set()

        running: list[threading.Event] = []
        try:
            for index in range(self.workspace.threads):
                threading.Thread(target=serve, args=(index, done := threading.Event()), daemon=True).start()
                running.append(done)
            polls = 0
            while not (schedule.over.wait(_POLL_SECONDS) or budget.expired):
                if polls % _POLLS_A_TICK == 0:
                    tick()
                polls += 1
        finally:
            schedule.end()
            self._signal(1)
            for done in running:
                done.wait()
            self._signal(0)
        if errors:
            raise errors[0]

    def _signal(self, stop: int) -> None:
        for executor in list(self.executors.values()):
            executor.stop[0] = stop


def _do_batch(schedule: Schedule, executor: Executor, first: Ticket, size: int) -> int:
    """Do up to `size` tasks, and return the next size. Between two searches the interpreter's own code has left the
    caches, so guesses that are refuted at once are cheaper to take, and to record, several at a time."""
    tickets, outcomes = [first], list[Outcome]()
    while len(tickets) < size and tickets[-1].task.refutes and (ticket := schedule.take(wait=False)):
        tickets.append(ticket)
    for ticket in tickets:
        if schedule.over.is_set():  # The signal to stop may have passed this executor by.
            break
        outcomes.append(executor.run(ticket.task))
        if not ticket.task.refutes or outcomes[-1].work > _BRIEF_WORK or outcomes[-1].finding.exact:
            size = 0
            break
    schedule.finish(tickets, outcomes)
    return min(2 * size, _LARGEST_BATCH) or 1
