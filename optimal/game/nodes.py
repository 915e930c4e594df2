"""The nodes of a tree, and the figures that come from playing every answer down them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from optimal.base.errors import InputError
from optimal.base.files import amount, some
from optimal.game.aim import Aim, Objective
from optimal.game.feedback import split
from optimal.game.game import Game
from optimal.game.rules import Row

TreeStatus = Literal["optimal", "bounded", "unproven"]

# Far past any game's depth limit, so that a tree which is too deep can still be read and reported.
MAX_TREE_DEPTH = 100


@dataclass(slots=True)
class Node:
    """A guess, and what follows each of its colours. All green ends the game, so it has no child."""

    guess: str
    children: dict[str, Node] = field(default_factory=dict)


class Tally(NamedTuple):
    """The total in units, the most guesses any answer takes, and the answers won in 1, 2, ... guesses."""

    total: int
    worst: int
    distribution: tuple[int, ...]


class Visit(NamedTuple):
    """A node, the rows that lead to it, and the answers that are still possible there."""

    node: Node
    history: tuple[Row, ...]
    answers: Sequence[str]

    @property
    def wins(self) -> bool:
        """Whether the guess made here can be the answer."""
        return self.node.guess in self.answers


class Replacement(NamedTuple):
    """After `history`, with `remaining` answers left, `guess` takes the turn of the opening's `word`."""

    history: tuple[Row, ...]
    word: str
    guess: str
    remaining: int


def walk(node: Node, answers: Sequence[str]) -> Iterator[Visit]:
    """Visit each node that an answer reaches: parents first, siblings in the order of their colours."""
    stack = [Visit(node, (), answers)]
    while stack:
        visit = stack.pop()
        yield visit
        guess = visit.node.guess
        if len(visit.answers) == 1 and visit.answers[0] == guess:  # As at two nodes in three.
            continue
        groups = split(guess, [answer for answer in visit.answers if answer != guess])
        for colours in sorted(groups, reverse=True):
            history = (*visit.history, (guess, colours))
            if colours not in visit.node.children:
                raise InputError(
                    f"The tree has no guess after {spell(history)}, so it never finds {groups[colours][0]}. "
                    "Check that it was made for these word lists."
                )
            stack.append(Visit(visit.node.children[colours], history, groups[colours]))


def spell(history: Iterable[Row]) -> str:
    """Write a history as the command line takes it."""
    return " ".join(f"{guess}:{colours}" for guess, colours in history)


def some_words(game: Game, words: Sequence[str], most: int) -> str:
    return some(words, game.display, most)


def figures_text(total: float | None, average: float | None, worst: int | None) -> str:
    return f"total {amount(total)}, average {average:.4f}, worst case {worst}"


def tally(node: Node, answers: Sequence[str], units: Mapping[str, int]) -> Tally:
    """Play each of the answers from this node on, this node's guess included."""
    return _tally(walk(node, answers), units)


def missed(node: Node, answers: Sequence[str], turns: int) -> list[str]:
    """The answers that take more than `turns` guesses from this node on, in order."""
    return sorted(visit.node.guess for visit in walk(node, answers) if visit.wins and len(visit.history) >= turns)


def _tally(visits: Iterable[Visit], units: Mapping[str, int]) -> Tally:
    turns = {visit.node.guess: len(visit.history) + 1 for visit in visits if visit.wins}
    counts = Counter(turns.values())
    worst = max(counts, default=0)
    total = sum(units[answer] * turn for answer, turn in turns.items())
    return Tally(total, worst, tuple(counts[turn] for turn in range(1, worst + 1)))


class BareTree:
    """All that a writer needs of a tree. `Tree` adds the methods that call the writers."""

    def __init__(
        self,
        game: Game,
        root: Node,
        status: TreeStatus,
        *,
        all_openers: bool = False,
        opening: Sequence[str] = (),
        objective: Objective = "total",
    ) -> None:
        self.game = game
        self.root = root
        self.status = status
        self.all_openers = all_openers
        self.opening = tuple(opening) if len(opening) > 1 else ()
        self.objective = objective

    def __repr__(self) -> str:
        goal = ", most wins" * (self.objective == "wins")
        return f"<Tree: {self.start}, {len(self.game.answers)} answers{goal}, {self.status}>"

    @property
    def aim(self) -> Aim:
        return Aim(self.opening, self.objective)

    @property
    def start(self) -> str:
        """The fixed opening, as in "parse,clint", or else the first guess."""
        return self.aim.opener or self.opener

    @cached_property
    def visits(self) -> list[Visit]:
        """Every node with its history and its answers, as `walk` gives them."""
        return list(walk(self.root, self.game.answers))

    @cached_property
    def _figures(self) -> Tally:
        return _tally(self.visits, self.game.units)

    @property
    def opener(self) -> str:
        """The first guess."""
        return self.root.guess

    @property
    def total(self) -> int | float:
        """The guesses made, winning ones included, summed over the answers and weighted as they are."""
        return self.game.amount(self._figures.total)

    @property
    def average(self) -> float:
        """The expected number of guesses in a game."""
        return self._figures.total / self.game.mass

    @property
    def max_depth(self) -> int:
        """The most guesses that any answer takes."""
        return self._figures.worst

    @property
    def distribution(self) -> tuple[int, ...]:
        """How many answers are won in 1, 2, ... guesses."""
        return self._figures.distribution

    @cached_property
    def missed(self) -> tuple[str, ...]:
        """The answers that take more guesses than the depth limit."""
        limit = self.game.max_depth
        return tuple(sorted(visit.node.guess for visit in self.visits if len(visit.history) >= limit and visit.wins))

    @property
    def misses(self) -> int | float:
        """Their number, or in a weighted game their weight."""
        return self.game.amount(sum(self.game.units[word] for word in self.missed))

    @property
    def replaced(self) -> tuple[Replacement, ...]:
        """Each place where the clues forbid a word of the opening, those with the most answers first."""
        found = [
            Replacement(history, self.opening[len(history)], node.guess, len(answers))
            for node, history, answers in self.visits
            if len(history) < len(self.opening) and node.guess != self.opening[len(history)]
        ]
        return tuple(sorted(found, key=lambda place: -place.remaining))
