"""Turning costs into trees. The memo is warm by now, so each step is mostly a lookup."""

from __future__ import annotations

import heapq
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from optimal.engine.questions import LOSSES, NO_TREE, TOTAL, Subproblem
from optimal.game.feedback import score
from optimal.game.game import Game
from optimal.game.nodes import Node
from optimal.game.ties import TieKey, tie_key

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from optimal.engine.engine import Engine
    from optimal.engine.searcher import Searcher

_LARGE = 100  # Answers, from which thousands of guesses may have to be tried.
_FIRST_FEW = 8  # Guesses that are tried to bring the cutoff down, before the rest are sifted.
_FEWEST_TO_NARROW = 500
_FEWEST_TO_RANK = 30


class TieOrder:
    """`tie_key` for an engine's guesses. Thousands can tie, so those that cannot win are ranked only once."""

    def __init__(self, game: Game, engine: Engine) -> None:
        self._game, self._engine = game, engine

    @cached_property
    def _ranks(self) -> NDArray[np.intp]:
        keys = list(map(tie_key(self._game, ()), self._engine.guesses))
        return np.argsort(sorted(range(len(keys)), key=keys.__getitem__))

    def answers(self, position: Subproblem) -> list[str]:
        """The position's answers: the heaviest first, and equals as they are preferred."""
        words = [self._engine.answers[answer] for answer in position.members]
        key = tie_key(self._game, words)
        return sorted(words, key=lambda word: (-self._game.units[word], key(word)))

    def guesses(self, position: Subproblem, guesses: list[int]) -> Iterator[int]:
        """These guesses, the preferred first."""
        engine = self._engine
        words = [engine.answers[answer] for answer in position.members]
        members, word_key = {engine.guess_number[word] for word in words}, tie_key(self._game, words)

        def key(guess: int) -> TieKey:
            return word_key(engine.guesses[guess])

        inside = sorted(members.intersection(guesses), key=key)
        if len(inside) == len(guesses):
            return iter(inside)
        if len(guesses) < _FEWEST_TO_RANK:
            return iter(sorted(guesses, key=key))
        ranked = np.array(guesses)[self._ranks[guesses].argsort()].tolist()
        return heapq.merge(inside, (guess for guess in ranked if guess not in members), key=key)


def canonical_tree(
    searcher: Searcher, ties: TieOrder, position: Subproblem, cutoff: int = NO_TREE
) -> tuple[int, Node | None]:
    """The position's cost and the one tree that this package calls its optimum; or a bound of `cutoff` or more.

    Of the cheapest trees it has the smallest worst case, at every node. Remaining ties go by `tie_key`, so neither
    the threads nor the state of the memo can change it.
    """
    engine = searcher.engine
    # With three turns or fewer, the engine's traps refute most guesses untried.
    large = engine.applies("ties", len(position.members), _LARGE) and position.depth > 3
    cost, tied = _cheapest_guesses(searcher, position, cutoff) if large else (searcher.cost(position, cutoff), [])
    if cost >= cutoff:
        return cost, None
    if len(position.members) <= 2:
        return cost, _in_turn(ties.answers(position))
    for within in [*_shallower(engine, position, cost), position]:
        if large or within is position or searcher.cost(within, cost + 1) == cost:
            guesses = ties.guesses(within, tied or searcher.candidates(within, cost + 1)[0])
            if (guess := _first_to_reach(searcher, within, cost, guesses)) is not None:
                break
    assert guess is not None
    root = Node(engine.guesses[guess])
    for colours, group in engine.groups(within, guess).items():
        child = _in_turn(ties.answers(group)) if len(group.members) <= 2 else canonical_tree(searcher, ties, group)[1]
        assert child is not None
        root.children[colours] = child
    return cost, root


def _cheapest_guesses(searcher: Searcher, position: Subproblem, cutoff: int) -> tuple[int, list[int]]:
    """The cost, and guesses among which are all that have it. Trying each once, with room for a tie, takes half the
    time of finding the cost first."""
    from optimal.engine.prune.dominance import covered, dominated

    guesses, bounds = searcher.candidates(position, cutoff)
    cost, tied, lesser, sifted = cutoff, list[int](), set[int](), dict[int, int]()
    engine = searcher.engine
    first_few = 1 + _FIRST_FEW * min(1, engine.switches["ties"])
    for tried, guess in enumerate(guesses):
        if bounds[tried] >= cutoff:
            break
        if tried == first_few and (waiting := guesses[tried : bisect_left(bounds, cutoff)]):
            if engine.applies("dominance", len(waiting), _FEWEST_TO_NARROW):
                lesser = set(dominated(searcher, position, waiting))
            if engine.applies("sieve", len(waiting), _FEWEST_TO_NARROW) and cutoff < NO_TREE:
                sifted = dict(zip(waiting, searcher.sift(position, waiting, cutoff), strict=True))
        if guess in lesser or sifted.get(guess, 0) >= cutoff:
            continue
        if (found := searcher.guess_cost(position, guess, cutoff)) < cutoff:
            tied = [*tied, guess] if found == cost else [guess]
            cost, cutoff = found, found + 1
    return cost, tied + sorted(lesser.intersection(covered(searcher.engine, position, tied)) if lesser else ())


def _shallower(engine: Engine, position: Subproblem, cost: int) -> list[Subproblem]:
    """The position with fewer turns, fewest first, as far as a tree of this cost could fit in them."""
    return [position._replace(depth=depth) for depth in range(-(-cost // engine.weight(position)), position.depth)]


def _first_to_reach(searcher: Searcher, position: Subproblem, cost: int, guesses: Iterable[int]) -> int | None:
    return next((guess for guess in guesses if searcher.guess_cost(position, guess, cost + 1) == cost), None)


def any_tree(searcher: Searcher, position: Subproblem, goal: int = TOTAL) -> Node | None:
    """The first tree that the search comes to, under whatever limits the searcher has, or None."""
    engine = searcher.engine
    if len(position.members) <= min(2, position.depth):
        return _in_turn([engine.answers[answer] for answer in position.members])
    if searcher.cost(position, NO_TREE if goal == TOTAL else 1, goal) == NO_TREE:
        return None
    guess = searcher.best
    root = Node(engine.guesses[guess])
    for colours, group in engine.groups(position, guess).items():
        # A search that is not exhaustive may fail where it once succeeded, if the memo has lost the way.
        child = any_tree(searcher, group, goal)
        if child is None:
            return None
        root.children[colours] = child
    return root


def played_on(searcher: Searcher, position: Subproblem, turns: int) -> Node:
    """The first tree that a search for the fewest misses comes to. It plays on for those, within `turns` if it can."""
    engine = searcher.engine
    guess, in_time = engine.guess_number[engine.answers[position.members[0]]], position.depth > 0
    loses = in_time and searcher.cost(position, NO_TREE, LOSSES) > 0
    if in_time:
        guess = searcher.best
    if not loses and (tree := any_tree(searcher, position if in_time else position._replace(depth=max(0, turns)))):
        return tree
    groups = engine.groups(position, guess)
    return Node(engine.guesses[guess], {key: played_on(searcher, group, turns - 1) for key, group in groups.items()})


def _in_turn(answers: list[str]) -> Node:
    first, *others = answers
    return Node(first, {score(first, other): Node(other) for other in others})
