"""The joint search against the naive one, and what it says when it cannot finish."""

import itertools
import random

import pytest

from optimal import Game
from optimal.boards import solving
from optimal.boards.advice import advise_boards
from optimal.game.ties import tie_key
from optimal.solver.run.budget import Budget
from tests.boards.naive_boards import NaiveBoards, played

AMPLE = 10**12


def small_game(seed):
    """A game, its rows and its number of boards. Most answers end alike, so that they are hard to tell apart."""
    draw = random.Random(seed)
    boards = draw.choice([2, 2, 2, 2, 3, 3, 4])
    words = ["".join(letters) for letters in itertools.product("abcdefg", repeat=3)]
    families = [word for word in words if word[1:] in ("ab", "cd")]
    size = draw.randint(4, {2: 13, 3: 7, 4: 5}[boards])
    answers = sorted({draw.choice(draw.choice([families, families, words])) for _ in range(size)})
    weights = {word: draw.choice([1, 1, 2, 7, 1000]) for word in answers} if draw.random() < 0.4 else None
    turns, before = boards + draw.randint(-1, 3), draw.choice([0, 1, 1, 1])
    game = Game(answers, draw.sample(words, draw.randint(0, 8)), max_depth=turns + before, weights=weights)
    return game, played(draw.sample(game.guesses, before), draw.choices(answers, k=boards)), boards


def check(game, rows, boards):
    """Exact with ample effort, and never wrong with less."""
    naive, turns = NaiveBoards(game), game.max_depth - len(rows)
    for effort in (0, 300, 3000, AMPLE):
        advice = advise_boards(game, rows, boards, Budget(), effort)
        if advice.guess is None:
            return
        position = tuple(sorted(tuple(sorted(words)) for words in advice.candidates if words))
        loss, guesses = map(float, naive.value(position, turns))
        own_loss, own_guesses = map(float, naive.after(position, turns, advice.guess))
        if effort == AMPLE:
            assert (advice.status, advice.proven) == ("infeasible" if loss else "optimal", True)
            assert advice.win_chance == pytest.approx(1 - loss, abs=1e-9)
        if advice.status == "optimal":
            assert advice.expected == pytest.approx(guesses, abs=1e-9) == advice.lower_bound
        if advice.status == "optimal" and len(position) > 1 and min(map(len, position)) > 1:
            tied = [word for word in game.guesses if naive.after(position, turns, word) == naive.value(position, turns)]
            assert advice.guess == min(tied, key=tie_key(game, sum(position, ())))
        if advice.status == "infeasible":
            assert (loss > 0, advice.expected) == (True, None)
        if advice.proven:
            assert (own_loss, own_guesses) == pytest.approx((loss, guesses), abs=1e-9)
        if advice.lower_bound is not None:
            assert advice.lower_bound <= guesses + 1e-9
        if not advice.samples:  # The figures are those of some play from this guess.
            assert advice.win_chance <= 1 - own_loss + 1e-9
            assert advice.expected is None or advice.expected >= own_guesses - 1e-9


@pytest.mark.parametrize("seed", range(100))
def test_small_games(seed, monkeypatch):
    if seed % 2:  # Otherwise the shortlists of so small a game hold every guess, and the scan's bound decides nothing.
        monkeypatch.setattr(solving, "SHORTLIST", 1)
        monkeypatch.setattr(solving, "ROOT_SHORTLIST", 1)
    check(*small_game(seed))
