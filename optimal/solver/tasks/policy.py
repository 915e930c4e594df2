"""A policy is a generator that decides what to search: it yields a ticket for each task, or None while it waits.

A thread that is free takes the next ticket, so a task always has the cutoff of the moment. What a task finds goes
to the findings, whoever asked. So a policy that is stopped loses nothing, and a new one goes on from there.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable
from typing import TypeAlias, TypeVar

from optimal.solver.tasks.task import Outcome, Task

Value = TypeVar("Value")


class Ticket:
    """A task that has been asked for."""

    __slots__ = ("outcome", "task", "waiting")

    def __init__(self, task: Task) -> None:
        self.task = task
        self.outcome: Outcome | None = None
        self.waiting: list[tuple[set[int], int]] = []  # For each `together` above it: the policy to wake.

    def finish(self, outcome: Outcome) -> None:
        self.outcome = outcome
        for awake, number in self.waiting:
            awake.add(number)


Steps: TypeAlias = Generator[Ticket | None, None, Value]
Policy: TypeAlias = Steps[None]


def ask(task: Task) -> Steps[Outcome]:
    """Have one task done."""
    yield (ticket := Ticket(task))
    while ticket.outcome is None:
        yield None
    return ticket.outcome


def together(policies: Iterable[Steps[object]], until: Callable[[], object] = lambda: False) -> Policy:
    """Run policies side by side. Earlier ones go first, and one starts only when all before it are waiting."""
    fresh = enumerate(policies)
    started: dict[int, Steps[object]] = {}
    awake: set[int] = set()
    try:
        while not until():
            if awake:
                number = min(awake)
            elif following := next(fresh, None):
                number, started[following[0]] = following
            elif started:
                yield None
                continue
            else:
                break
            awake.discard(number)
            try:
                ticket = next(started[number]) if number in started else None
            except StopIteration:
                del started[number]
                continue
            if ticket is not None:
                awake.add(number)
                ticket.waiting.append((awake, number))
                yield ticket
    finally:
        for policy in started.values():
            policy.close()
