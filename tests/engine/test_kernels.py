"""Each vector kernel against a twin that counts in plain Python."""

import itertools
import random

import numpy as np
import pytest

from optimal import Game
from optimal.engine import tuning
from optimal.engine.objective import TOTAL
from optimal.engine.prune import supersets
from optimal.engine.questions import Subproblem
from optimal.engine.runtime import networks
from optimal.solver.execute.workspace import Workspace
from optimal.solver.patterns import pattern_table
from optimal.solver.run.budget import Budget
from tests import naive


def random_words(count, length, alphabet, seed=0):
    rng = random.Random(seed)
    return sorted({"".join(rng.choices(alphabet, k=length)) for _ in range(count)})


def groups(guess, answers):
    return len({naive.colours(guess, answer) for answer in answers})


@pytest.mark.parametrize("size", range(2, 13))
def test_networks_sort_every_row_of_zeros_and_ones(size):
    comparators = list(networks.sorting(list(range(size))))
    for row in map(list, itertools.product((0, 1), repeat=size)):
        for low, high in comparators:
            row[low], row[high] = sorted((row[low], row[high]))
        assert row == sorted(row)


@pytest.mark.parametrize("length", range(2, 13))
@pytest.mark.parametrize("alphabet", ["ab", "abcñß7", "".join(map(chr, range(0x4E00, 0x4F90)))], ids=len)
def test_patterns_are_equal_exactly_when_the_colours_are(length, alphabet):
    answers, guesses = random_words(30, length, alphabet, 1), random_words(40, length, alphabet, 2)
    table = pattern_table(answers, guesses)
    for column, guess in enumerate(guesses):
        pairs = {(table[row, column], naive.colours(guess, answer)) for row, answer in enumerate(answers)}
        assert len(pairs) == len(set(table[:, column])) == groups(guess, answers)


@pytest.fixture(scope="module", params=[(5, np.uint8), (8, np.uint16)], ids=["bytes", "wide"])
def workspace(request):
    length, cell = request.param
    workspace = Workspace(Game(random_words(600, length, "abcdefgh")), threads=1)
    assert workspace.engine.cell == cell
    return workspace


@pytest.mark.parametrize("size", [*range(2, 42), 63, 64, 65, 100, 129, 257, 500])
def test_the_scan_counts_groups_at_every_size(workspace, size):
    engine, searcher, rng = workspace.engine, workspace.searcher(6, np.zeros(1, np.int64)), random.Random(size)
    members = sorted(rng.sample(range(len(engine.answers)), size))
    searcher.open(Subproblem(tuple(members), (), 5), TOTAL, survey=True)
    expected = [len(set(column)) for column in engine.patterns[members].T[: len(engine.guesses)].tolist()]
    assert searcher.root.counts[: len(expected)].tolist() == expected
    assert searcher.root.most == max(expected)
    guess = rng.randrange(len(expected))
    assert expected[guess] == groups(engine.guesses[guess], [engine.answers[member] for member in members])


def test_supersets_hold_the_counts_of_their_sets(workspace, monkeypatch):
    monkeypatch.setattr(tuning, "GUESSES_A_SUPERSET", 1)
    engine = workspace.engine
    _, subsets = supersets.plan_supersets(engine.data, engine.stride, 2**27, engine.switches["supersets"])
    workspace.make_supersets(Budget())
    rows = engine.data.supersets.rows.reshape(-1, engine.stride)
    assert len(rows) == len(subsets) > supersets.PASS
    for row, subset in list(zip(rows, subsets, strict=True))[::7]:
        expected = [len(set(column)) for column in engine.patterns[subset].T[: len(engine.guesses)].tolist()]
        assert row[: len(expected)].tolist() == expected
