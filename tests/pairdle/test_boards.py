"""The dictionary, the words that a board spells, and new boards."""

from collections import Counter
from itertools import permutations
from statistics import fmean

import pytest

from optimal.base.errors import InputError
from optimal.game.bundled import FOLDER
from optimal.game.offensive import is_offensive
from optimal.game.words import fingerprint
from optimal.pairdle import dictionary
from optimal.pairdle.board import PairBoard, pairs
from optimal.pairdle.deal import deal
from scripts.fetch_lists import SCOWL_FINGERPRINTS


def test_the_dictionary_has_its_fingerprints_and_its_notice():
    assert {tier: fingerprint(words) for tier, words in dictionary.tiers().items()} == SCOWL_FINGERPRINTS
    notice = (FOLDER / "NOTICE").read_text(encoding="utf-8")
    assert all(name in notice for name in ("Kevin Atkinson", "WordNet", "UKACD", "Geoff Kuenning"))


@pytest.mark.parametrize(("length", "mean"), [(6, 9.68), (8, 8.38), (10, 7.19)])
def test_a_thousand_boards_follow_the_rules(length, mean):
    common = set(dictionary.words(length, dictionary.COMMON))
    deals = [deal(length, seed) for seed in range(1000)]
    for dealt in deals:
        cut = [[word[i : i + 2] for i in range(0, length, 2)] for word in dealt.sources]
        assert len(set(dealt.sources)) == 4
        assert set(dealt.sources) <= common & set(dealt.board.words)
        assert dealt.answer in dealt.sources
        assert list(dealt.board.tiles) == sorted(tile for word in cut for tile in word)
        assert not any(set(one) & set(other) for one, other in permutations(cut, 2))
        assert not any(map(is_offensive, dealt.board.words))
    assert any(len(set(dealt.board.tiles)) < 2 * length for dealt in deals)
    assert min(Counter(dealt.sources.index(dealt.answer) for dealt in deals)[place] for place in range(4)) > 200
    assert fmean(len(dealt.board.words) for dealt in deals) == pytest.approx(mean, abs=0.0051)  # As in the docs.


def test_seeds_keep_their_boards():
    assert deal(10, 1).sources == ("paraphrase", "succeeding", "techniques", "unworkable")
    answers = (deal(length, seed).answer for length in (6, 8, 10) for seed in (*range(100), -1, 10**30))
    assert fingerprint(answers)[:16] == "451dcd4f431f2b94"


@pytest.mark.parametrize(("length", "seeds"), [(6, 30), (8, 2)])
def test_a_board_spells_exactly_the_arrangements_that_are_words(length, seeds):
    listed = set(dictionary.words(length))
    for seed in range(seeds):
        board = deal(length, seed).board
        assert list(board.words) == sorted(listed.intersection(map("".join, permutations(board.tiles, board.boxes))))


def test_a_tile_is_used_only_as_often_as_the_board_has_it():
    assert "banana" in PairBoard(pairs("bananacastleremotesinger")).words
    board = PairBoard(pairs("banaxxcastleremotesinger"))
    assert "banana" not in board.words
    assert "cabana" in board.words
    with pytest.raises(InputError, match="only 1 NA tile"):
        board.require_guess("BA-NA-NA")


def test_unwelcome_words_are_told_from_their_neighbours():
    assert all(map(is_offensive, ["bastards", "bugger", "faggot", "bullshit", "retarded", "wetbacks"]))
    assert not any(map(is_offensive, ["debugger", "cocktail", "scrapped", "farthest", "squawked", "cooled"]))
