"""What all the threads of a search share: the words by number, the pattern table and the memo."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from optimal.engine.data import memo
from optimal.engine.data.encoding import arena_sizes, open_game
from optimal.engine.data.patterns import padded
from optimal.engine.data.state import HARD, NORMAL, STRICT, GameData
from optimal.engine.objective import TOTAL
from optimal.engine.prune.heavy import are_mild
from optimal.engine.prune.supersets import PASS, count_supersets, plan_supersets
from optimal.engine.questions import Subproblem
from optimal.engine.runtime.arena import open_arena
from optimal.engine.runtime.structs import aligned_zeros
from optimal.engine.tuning import OFF, read_switches
from optimal.game.feedback import score
from optimal.game.tiles import stand_ins

_MODES = {"normal": NORMAL, "hard": HARD, "strict": STRICT}


class Engine:
    """The pattern table and the memo of one game. Answers and guesses are numbered as the kernels want them."""

    def __init__(
        self,
        answers: Sequence[str],
        weights: Sequence[int],
        guesses: Sequence[str],
        mode: str,
        reserve: Callable[[int], object],
    ) -> None:
        """`guesses` are sorted and include the answers. `reserve` may refuse the table's size by raising."""
        self.switches = read_switches()
        tiles = np.frombuffer("".join(stand_ins(guesses)).encode("utf-32-le"), np.int32)
        place_of, length = dict(zip(guesses, range(len(guesses)), strict=True)), len(tiles) // len(guesses)
        given = tiles, np.array([place_of[answer] for answer in answers], np.int32), np.array(weights, np.int64)
        for self.cell in np.dtype(np.uint8), np.dtype(np.uint16):
            table = len(answers) * padded(len(guesses)) * self.cell.itemsize
            reserve(table)
            self.data = data = GameData(self.cell)
            kept, spent = arena_sizes(tiles, len(guesses), len(answers))
            data.keep(arena := open_arena(self.cell, table + kept))
            shape = length, len(guesses), len(answers), _MODES[mode]
            if open_game(data, arena, open_arena(self.cell, spent), *given, *shape):
                break
        data.facts, data.families = data.facts.reshape(len(guesses), -1), data.families.reshape(len(answers), -1)
        self.stride, self.patterns = data.stride, data.table.cells.reshape(len(answers), -1)
        self.alphabetical = data.given_as  # By guess: its place among the sorted words.
        self.guesses = [guesses[place] for place in self.alphabetical.tolist()]
        self.guess_number = dict(zip(self.guesses, range(len(guesses)), strict=True))
        self.answers = [self.guesses[guess] for guess in data.guess_of.tolist()]
        self.weights: list[int] = data.weights.tolist()

    def applies(self, technique: str, size: int, smallest: int) -> bool:
        """Whether to use a technique that usually waits for a size of `smallest`."""
        return self.switches[technique] != OFF and size >= smallest * self.switches[technique]

    def may_sift(self, problem: Subproblem, objective: int) -> bool:
        """Whether the position is of a kind that the sieve takes."""
        members = problem.members
        mild = are_mild(self.weight(problem), len(members), self.weights[members[len(members) // 2]])
        return objective == TOTAL and problem.depth > 3 and mild and self.data.most_groups < 256

    def make_memo(self, size: int) -> None:
        """Give the engine an empty memo of about `size` bytes, before any search."""
        self.data.buckets = max(1, size // (8 * memo.BUCKET))
        self.data.memo = aligned_zeros(self.data.buckets * memo.BUCKET, np.int64)

    @property
    def has_supersets(self) -> bool:
        return bool(self.data.supersets.choices)

    def make_supersets(self, size: int, run_all: Callable[[list[Callable[[], None]]], bool]) -> None:
        """Spend up to `size` bytes on supersets for a sweep. `run_all` does a list of jobs, or says that it has not."""
        supersets, sets = plan_supersets(self.data, self.stride, size, self.switches["supersets"])
        count = partial(count_supersets, self.data, self.data.table, supersets, sets)
        if run_all([partial(count, first) for first in range(0, len(sets), PASS)]):
            self.data.supersets = supersets

    def start(self, depth: int) -> Subproblem:
        """The position with every answer still possible."""
        return Subproblem(tuple(range(len(self.answers))), (), depth)

    def groups(self, problem: Subproblem, guess: int) -> dict[str, Subproblem]:
        """The position after each of a guess's colours, all green aside, largest first."""
        by_pattern: dict[int, list[int]] = {}
        for answer, pattern in zip(problem.members, self.patterns[problem.members, guess].tolist(), strict=True):
            by_pattern.setdefault(pattern, []).append(answer)
        word, groups = self.guesses[guess], {}
        for members in sorted(by_pattern.values(), key=len, reverse=True):
            if self.answers[members[0]] != word:
                clues = tuple(dict.fromkeys([*problem.clues, *self._clues(guess, members[0])]))
                groups[score(word, self.answers[members[0]])] = Subproblem(tuple(members), clues, problem.depth - 1)
        return groups

    def largest_family(self, problem: Subproblem) -> Subproblem:
        """The position with only its largest family of answers that differ in one place, such as _IGHT."""
        members = np.array(problem.members)
        families = self.data.families[members]
        numbers, sizes = np.unique(families, return_counts=True)
        return problem._replace(members=tuple(members[(families == numbers[sizes.argmax()]).any(axis=1)].tolist()))

    def covered(self, problem: Subproblem, leaders: list[int]) -> list[int]:
        """Every guess that one of the leaders could dominate: the leader has each fact of it that varies in the set."""
        data = self.data
        holders = np.bincount(data.facts[data.guess_of[list(problem.members)]].ravel(), minlength=data.fact_count)
        fixed = (holders == 0) | (holders == len(problem.members))
        found = np.zeros(len(self.guesses), bool)
        for leader in leaders:
            allowed = fixed.copy()
            allowed[data.facts[leader]] = True
            found |= allowed[data.facts].all(axis=1)
        return np.flatnonzero(found).tolist()

    def weight(self, problem: Subproblem) -> int:
        return sum(self.weights[answer] for answer in problem.members)

    def _clues(self, guess: int, answer: int) -> list[int]:
        """What the mode holds later guesses to, once `guess` has been scored against `answer`."""
        data = self.data
        if data.mode == NORMAL:
            return []
        present = set(data.facts[data.guess_of[answer]].tolist())
        clues = [2 * fact + (fact in present) for fact in data.facts[guess].tolist()]
        return clues if data.mode == STRICT else [clue for clue in clues if clue & 1]
