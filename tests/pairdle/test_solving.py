"""Pairdle's results against a naive solver that is given every guess."""

import math
import random
from functools import cache
from itertools import combinations, permutations

import pytest

from optimal.base.limits import MAX_WORDS
from optimal.game.game import Game
from optimal.pairdle.arrangements import ArrangementGame, distinct_guesses
from optimal.pairdle.board import PairBoard, pairs
from optimal.pairdle.deal import deal
from optimal.pairdle.rows import NAMES
from optimal.pairdle.solving import solve_board
from optimal.solver.analysis import Analysis
from tests import naive


def colours(guess, answer):
    return naive.colours(tuple(pairs(guess)), tuple(pairs(answer)))


def naive_game(board, any_arrangement):
    guesses = map("".join, permutations(board.tiles, board.boxes)) if any_arrangement else ()
    return Game(map(board.encode, board.words), map(board.encode, guesses))


def encoded(board, history):
    return tuple((board.encode(guess), marks) for guess, marks in history)


def check_tree(board, solution):
    """Replay the tree on pairs, with no stand-ins."""
    assert sorted(line.answer for line in solution.tree) == list(solution.candidates)
    assert sum(len(line.rows) + 1 for line in solution.tree) == solution.total
    choices = {}
    for line in solution.tree:
        for turn, guess in enumerate([*(row.guess for row in line.rows), line.answer]):
            assert board.lacks(guess) is None
            assert choices.setdefault(line.rows[:turn], guess) == guess
        for row in line.rows:
            assert row.colours.split(",") == [NAMES[mark] for mark in colours(row.guess, line.answer)]


@pytest.mark.parametrize("length", [6, 8, 10])
def test_guessing_words_matches_the_naive_solver(length):
    for seed in range(12):
        board = deal(length, seed).board
        solution = solve_board(board)
        assert (solution.total, solution.max_depth) == naive.cheapest(naive_game(board, False))
        assert (solution.status, solution.lower_bound) == ("optimal", solution.total)
        assert {row.guess for line in solution.tree for row in line.rows} <= set(board.words)
        check_tree(board, solution)


def least_total(answers, guesses, turns):
    """Every guess at every position. `naive` also carries the legal guesses, too slowly for this many."""

    ways = {
        frozenset(frozenset(group) for group, _ in naive.outcomes(guess, answers, (), "normal")) for guess in guesses
    }

    @cache
    def parts(left):
        return {frozenset(left & group for group in groups) - {frozenset()} for groups in ways}

    @cache
    def best(left, turns):
        if turns == 0:
            return math.inf
        return len(left) + min(sum(best(part, turns - 1) for part in way) for way in parts(left))

    return best(frozenset(answers), turns)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("rows", [0, 3])
def test_any_arrangement_matches_a_naive_search(seed, rows):
    dealt = deal(6, seed)
    board = dealt.board
    guess = "".join(random.Random(seed).sample(board.tiles, 3))
    history = [(guess, colours(guess, dealt.answer))] * rows
    solution = solve_board(board, history, any_arrangement=True)
    assert solution.total == least_total(*naive.position(naive_game(board, True), encoded(board, history)))
    check_tree(board, solution)


def test_every_split_keeps_a_guess():
    def split(guess, answers):
        marks = [naive.colours(guess, answer) for answer in answers]
        return tuple(map(marks.index, marks))

    for seed in range(40):
        draw = random.Random(seed)
        tiles = "".join(draw.choices("abcdefghij", k=8))
        everything = sorted(set(map("".join, permutations(tiles, draw.choice([3, 4])))))
        answers = draw.sample(everything, draw.randint(1, 6))
        kept = distinct_guesses(tiles, answers, answers)
        splits = [split(guess, answers) for guess in kept]
        assert set(kept) <= set(everything)
        assert len(splits) == len(set(splits))
        assert {split(guess, answers) for guess in everything} - set(splits) <= {(0,) * len(answers)}


def test_twenty_tiles_in_any_arrangement():
    board = PairBoard(pairs("paraphrasesucceedingtechniquesunworkable"))
    assert len(board.words) == 4
    # The four words share no tile: one by one they take 1 + 2 + 3 + 4, and after a mixture 2 each.
    assert solve_board(board).total == 10
    solution = solve_board(board, any_arrangement=True)
    assert (solution.status, solution.total, solution.distribution) == ("optimal", 8, (0, 4))
    check_tree(board, solution)


def test_the_last_guess_is_a_gamble():
    board = PairBoard(pairs("bananacastleremotesinger"))
    history = [("resist", "BBB")] * 4
    solution = solve_board(board, history)
    wins = naive.most_wins(naive_game(board, False), encoded(board, history))
    assert naive.cheapest(naive_game(board, False), history=encoded(board, history)) == (solution.total, 2)
    assert wins == len(solution.candidates)
    solution = solve_board(board, [*history, history[0]])
    assert (solution.status, solution.total, solution.win_chance) == ("infeasible", None, 1 / wins)
    assert solution.guess in solution.candidates


@pytest.mark.slow
def test_the_reduction_matches_a_search_of_every_arrangement():
    board = PairBoard(pairs("abalatcadiedinlelimengntorperesttatiunve"))
    guesses = list(map("".join, permutations(board.encode("".join(board.tiles)), 5)))
    assert len(guesses) > MAX_WORDS
    plan = Analysis(ArrangementGame([board.encode(word) for word in board.words], guesses, 6)).best()
    solution = solve_board(board, any_arrangement=True)
    assert (solution.status, solution.total) == (plan.status, plan.total)
    check_tree(board, solution)


def test_the_whole_words_rule_leaves_only_words_of_a_split():
    for seed in range(8):
        dealt = deal(6, seed)
        board = dealt.board
        splits = [
            four
            for four in combinations(board.words, 4)
            if tuple(sorted(pairs("".join(four)))) == board.tiles
            and sum(len(set(pairs(word))) for word in four) == len(set(board.tiles))
        ]
        assert dealt.sources in splits
        assert set(board.sources) == {word for four in splits for word in four}
    informed = solve_board(board, whole_words=True)
    assert (informed.candidates, informed.max_depth) == (dealt.sources, 2)
    assert informed.average < solve_board(board).average


def test_a_lost_position_keeps_to_the_time_limit(monkeypatch):
    limits, real = [], Analysis.best
    monkeypatch.setattr(Analysis, "best", lambda self, budget, aim: limits.append(budget) or real(self, budget, aim))
    board = PairBoard(pairs("bananacastlewindowsinger"))
    found = solve_board(board, [("banger", "BBG")] * 5, time_limit=30)
    assert (found.status, found.proven, found.win_chance) == ("infeasible", True, 0.25)
    assert 0 < limits[0].seconds_left < limits[1].seconds_left < 30
