"""The one unit of work. It is a plain value, so a thread and a cluster's worker take it alike."""

from __future__ import annotations

import hashlib
from typing import Literal, NamedTuple, TypeAlias

from optimal.engine.objective import DEPTH, NO_TREE, TOTAL, Objective
from optimal.game.nodes import Node
from optimal.game.rules import Row
from optimal.solver.tasks.claims import ProofPiece


class Question(NamedTuple):
    """What a position costs, with this guess or with the best. Rows and turns count from the search's start."""

    limit: int
    """The most guesses in all, those of `history` included."""
    objective: Objective = TOTAL
    history: tuple[Row, ...] = ()
    guess: str | None = None
    only: tuple[str, ...] = ()
    """If not empty, no other answer is possible."""
    opening: tuple[str, ...] = ()
    """The fixed words of the turns after this one. Where the clues forbid one, any legal guess takes its turn."""

    @property
    def turns(self) -> int:
        return self.limit - len(self.history)

    @property
    def key(self) -> str:
        """Its name among the findings, such as "total@6 salet:BYBBB brond". What lies below it extends the name."""
        key = f"{self.objective.name.lower()}@{self.limit}"
        if self.only:
            key += "#" + hashlib.sha256(" ".join(self.only).encode()).hexdigest()[:32]
        if self.opening:  # So what lies below it has other names, once fewer fixed words are left.
            key += "+" + ",".join(self.opening)
        for guess, colours in self.history:
            key += f" {guess}:{colours}"
        return key if self.guess is None else f"{key} {self.guess}"

    def with_guess(self, guess: str | None) -> Question:
        return Question(*self[:3], guess, *self[4:])


class Task(NamedTuple):
    """Answer a question, unless the cost is `cutoff` or more."""

    question: Question
    cutoff: int = NO_TREE
    wants: Literal["cost", "move", "tree", "guesses", "bounds", "proof", "pairs"] = "cost"
    """Besides the cost: the best move; a tree; the guesses that might have it; bounds for those `among` them; the proof
    that it is `cutoff` or more; or the `keep` best words to fix after the guess."""
    effort: int | None = None
    """Give up after this much work, some 100 million units a second."""
    width: int = 0
    """If not 0, any tree will do, from a search that tries only this many guesses a node."""
    keep: int = 1
    among: tuple[str, ...] = ()

    @property
    def refutes(self) -> bool:
        """Whether it is about a guess that need only be shown to be no better than another."""
        return self.question.guess is not None and (self.cutoff < NO_TREE or self.question.objective == DEPTH)

    @property
    def key(self) -> str:
        """Proofs, pairs and narrow searches prove nothing new about the cost, so they have names of their own."""
        kind = f"{self.wants} " if self.wants in ("proof", "pairs") else f"width{self.width} " if self.width else ""
        return kind + self.question.key


class Finding(NamedTuple):
    """A lower bound on a cost, in units, and whether it is the cost itself. The greater of two says more."""

    bound: int = 0
    exact: bool = False

    def decides(self, cutoff: int) -> bool:
        """Whether there is nothing left to search under this cutoff."""
        return self.exact or self.bound >= cutoff


class Subtree(NamedTuple):
    """A tree for a question, and its cost. A `final` one is the one that an unhurried search returns."""

    root: Node
    cost: int
    final: bool


class Candidates(NamedTuple):
    """The guesses that could cost less than the cutoff, most promising first, each with a lower bound.

    Each of the `dominated` costs at least as much as some guess that is not.
    """

    bounds: dict[str, int]
    dominated: frozenset[str] = frozenset()


class Pairings(NamedTuple):
    """Second words with the exact costs of their pairs. Every other costs `others` or more."""

    costs: dict[str, int]
    others: int


Product: TypeAlias = Node | Subtree | Candidates | Pairings | ProofPiece


class Outcome(NamedTuple):
    """A task that is not `finished` may still have found something out."""

    finished: bool
    work: int
    finding: Finding
    made: Product | None
