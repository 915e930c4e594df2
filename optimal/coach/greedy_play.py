"""Play a greedy strategy from a position, scoring all its guesses at once on the pattern table."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from optimal.coach.greedy import Greedy
from optimal.coach.position import Position
from optimal.game.feedback import split
from optimal.game.nodes import Node
from optimal.game.rules import History, legal_guesses, violation
from optimal.game.tiles import stand_ins
from optimal.solver.patterns import pattern_table
from optimal.solver.run.budget import Budget

Floats = NDArray[np.float64]

# The table is scored in slices of about this many cells, which bounds the memory in use.
SLICE_CELLS = 1 << 20
# Up to this many answers, comparing each pair is quicker than counting into a bin for every colouring.
FEW_ANSWERS = 12
# Sums of the same terms in another order differ in their last bits; this many decimals makes them tie.
DECIMALS = 10


class Player:
    """A greedy strategy at one position."""

    def __init__(self, position: Position, strategy: Greedy) -> None:
        self.position = position
        self.strategy = strategy
        game = position.game
        everything = strategy.all_guesses
        self._guesses = legal_guesses(game.guesses, position.history, game.mode) if everything else position.answers

    def ranked(self, count: int, budget: Budget | None = None) -> list[tuple[str, float]]:
        """The strategy's favourite guesses here, each with its score in the strategy's own measure.

        If the budget runs out, they are the best of those scored so far, and there is always at least one.
        """
        return self._rank(self.position.answers, self._guesses, count, budget)

    def play(self, first: str | None = None, budget: Budget | None = None) -> Node | None:
        """The tree that keeps to the opening and plays every answer to its end, or None if the budget runs out."""
        position, mode = self.position, self.position.game.mode
        root = Node(first or position.forced or self._choose(position.answers, self._guesses, budget))
        fixed = dict(enumerate(position.fixed_after(root.guess), len(position.history) + 1))
        stack: list[tuple[Node, History, Sequence[str], Sequence[str]]]
        stack = [(root, position.history, position.answers, self._guesses)]
        while stack:
            node, history, answers, guesses = stack.pop()
            for colours, group in split(node.guess, [word for word in answers if word != node.guess]).items():
                if budget is not None and budget.expired:
                    return None
                rows, word = [*history, (node.guess, colours)], fixed.get(len(history) + 1)
                forced = word if word and not violation(word, rows, mode) else None
                options: Sequence[str] = group
                guess = forced or self._choose(group, options, budget)
                if self.strategy.all_guesses and (forced or not self._unbeatable(guess, group)):
                    options = legal_guesses(guesses, rows[-1:], mode)
                    guess = forced or self._choose(group, options, budget)
                child = node.children[colours] = Node(guess)
                stack.append((child, rows, group, options))
        return root

    def _unbeatable(self, answer: str, answers: Sequence[str]) -> bool:
        """No guess splits better than one that tells all the answers apart, and ties go to an answer."""
        if self.strategy.name == "frequency":
            return len(answers) <= 2
        return len(split(answer, answers)) == len(answers)

    def _choose(self, answers: Sequence[str], guesses: Sequence[str], budget: Budget | None) -> str:
        if len(answers) <= 2:
            # Either answer tells the two apart, so no score can beat the likelier one.
            return self.position.likeliest_first(answers)[0]
        return self._rank(answers, guesses, 1, budget)[0][0]

    def _rank(
        self, answers: Sequence[str], guesses: Sequence[str], count: int, budget: Budget | None
    ) -> list[tuple[str, float]]:
        units = self.position.game.units
        weights = np.array([units[word] for word in answers], dtype=np.float64)
        chances = weights / weights.sum()
        step = max(1, SLICE_CELLS // max(len(answers), 64))
        if budget is not None and len(guesses) > step:
            guesses = _promising_first(guesses, answers)
        costs = np.full(len(guesses), np.inf)
        for start in range(0, len(guesses), step):
            if budget is not None and budget.expired and np.isfinite(costs).any():
                break
            costs[start : start + step] = self._costs(answers, guesses[start : start + step], chances)
        rounded = costs.round(DECIMALS)
        last = min(count, len(guesses)) - 1
        near = np.flatnonzero(np.isfinite(costs) & (rounded <= np.partition(rounded, last)[last]))
        live = {word: units[word] for word in answers}
        order = sorted(near.tolist(), key=lambda at: (rounded[at], -live.get(guesses[at], -1), guesses[at]))
        scale = {"frequency": -1, "entropy": -1}.get(self.strategy.name, len(answers))
        return [(guesses[at], float(costs[at]) * scale + 0.0) for at in order[:count]]

    def _costs(self, answers: Sequence[str], guesses: Sequence[str], chances: Floats) -> Floats:
        """Each guess's score, lower being better. A guess that splits nothing would never end the game."""
        table = pattern_table(answers, guesses)
        if self.strategy.name == "frequency":
            costs = -_letter_matches(answers, guesses, chances)
        else:
            own = _own_group(table, chances)
            if self.strategy.name == "minimax":
                costs = own.max(axis=0)
            else:
                costs = np.einsum("a,ag->g", chances, np.log2(own) if self.strategy.name == "entropy" else own)
        if len(answers) > 1:
            costs[(table == table[0]).all(axis=0)] = np.inf
        return costs


def _promising_first(guesses: Sequence[str], answers: Sequence[str]) -> list[str]:
    """Guesses whose letters come nearest to halving the answers lead, in case there is no time for the rest."""
    holding = Counter(letter for word in answers for letter in set(word))
    worth = Counter({letter: min(count, len(answers) - count) for letter, count in holding.items()})
    return sorted(guesses, key=lambda word: -sum(worth[letter] for letter in set(word)))


def _own_group(table: NDArray[np.integer], chances: Floats) -> Floats:
    """For each answer and guess, the chance of the colours that the answer gives the guess."""
    if len(table) <= FEW_ANSWERS:
        own = np.zeros(table.shape)
        for row, chance in zip(table, chances, strict=True):
            own += (table == row) * chance
        return own
    cells = table.astype(np.intp) + np.arange(table.shape[1]) * (int(table.max()) + 1)
    groups = np.bincount(cells.ravel(), weights=np.repeat(chances, table.shape[1]))
    return np.asarray(groups[cells], dtype=np.float64)


def _letter_matches(answers: Sequence[str], guesses: Sequence[str], chances: Floats) -> Floats:
    """For each guess, the expected number of greens."""
    words = [*answers, *guesses]
    letters = np.frombuffer("".join(stand_ins(words)).encode("utf-32-le"), dtype="<u4").reshape(len(words), -1)
    matches = np.zeros(len(guesses))
    for column in letters.T:
        shares = np.bincount(column[: len(answers)], weights=chances, minlength=int(column.max()) + 1)
        matches += shares[column[len(answers) :]]
    return matches
