"""A sweep's order loses no guess, starts with the most promising, and keeps threads apart."""

from itertools import pairwise

import pytest

from optimal.solver.tasks.sweep_order import interleave, tiers


def words(count):
    return [f"{number:04}" for number in range(count)]


@pytest.mark.parametrize(
    ("count", "sizes"), [(0, []), (1, [1]), (2, [1, 1]), (3, [1, 1, 1]), (32, [1, 1, 30]), (100, [1, 1, 30, 68])]
)
def test_the_first_guesses_go_singly_and_the_rest_in_two_tiers(count, sizes):
    found = list(tiers(words(count), 2))
    assert [len(tier) for tier in found] == sizes
    assert [word for tier in found for word in tier] == words(count)


@pytest.mark.parametrize("threads", [1, 2, 3, 64])
@pytest.mark.parametrize("count", [1, 2, 7, 100, 101])
def test_an_interleaved_tier_keeps_every_guess(count, threads):
    assert sorted(interleave(words(count), threads)) == words(count)


def test_one_thread_keeps_neighbours_together_and_two_take_them_a_round_apart():
    assert interleave(words(100), 1) == words(100)
    order = [int(word) for word in interleave(words(100), 2)]
    assert min(abs(first - second) for first, second in pairwise(order)) == 20
    assert order[::5] == list(range(20))
