"""Advice, rankings and reviews agree with each other, in lost positions and with unlisted words too."""

import re

import pytest
from hypothesis import given, settings

from optimal import Game, InputError, advise, least_depth, review, solve
from optimal.base.errors import NoFitError
from tests import naive
from tests.cli.test_play import play
from tests.coach.plays import plays, seeded
from tests.solver.jobs import report, run, write

ORIGINAL = Game.named("original")
OUND = Game(["bound", "found", "hound", "mound", "pound", "wound"], ["bumph"], max_depth=3)


@pytest.mark.parametrize("secrets", ["answers", "guesses"])
def test_review_and_next_name_the_same_best_guess_in_every_position(secrets):
    statuses = set()

    @settings(seeded, max_examples=60)
    @given(plays(least=1, secrets=secrets))
    def check(play):
        game, rows = play
        for turn, move in enumerate(review(game, rows, time_limit=60).moves):
            advice = advise(game, rows[:turn], time_limit=60)
            assert move.best == advice.guess
            assert move.best_win_chance in (advice.win_chance, None)
            statuses.add(advice.status)

    check()
    assert statuses == {"optimal", "infeasible"}


def wins_after(game, history, guess):
    answers, _, turns = naive.position(game, history)
    others = {naive.colours(guess, answer) for answer in answers if answer != guess}
    later = sum(naive.most_wins(game, [*history, (guess, colours)]) for colours in others) if turns > 1 else 0
    return later + (game.units[guess] if guess in answers else 0)


@settings(seeded, max_examples=60)
@given(plays(least=1))
def test_where_no_win_is_certain_the_loss_is_the_chance_given_up(play):
    game, rows = play
    for turn, move in enumerate(review(game, rows, time_limit=60).moves):
        mass = sum(game.units[word] for word in naive.position(game, rows[:turn])[0])
        most, kept = naive.most_wins(game, rows[:turn]), wins_after(game, rows[:turn], move.guess)
        assert (move.best_win_chance, move.win_chance) == (most / mass, kept / mass)
        assert move.loss >= (most - kept) / mass
        if not move.guaranteed:
            assert move.loss == (most - kept) / mass


def test_throwing_the_last_turn_is_a_loss():
    last = review(OUND, ["found", "mound", "bumph"], answer="wound").moves[-1]
    assert last.best in OUND.remaining(["found:BGGGG", "mound:BGGGG"])
    assert (last.loss, last.win_chance, last.as_good) == (1 / 4, 0, False)


def test_a_lost_game_is_blamed_on_the_guess_that_gave_up_the_win():
    game = ["review", "salet", "crony", "round", "found", "mound", "pound", "--answer", "wound", "--words", "original"]
    found = report(*game)
    assert (found["blamed"], [move["luck"] for move in found["moves"][4:]]) == (5, [0, 0])
    assert found["loss"] + found["luck"] == pytest.approx(found["score"] - found["par"])
    assert "Guess 5, MOUND, gave up the win" in run(*game).stderr


def test_winning_with_an_unlisted_answer_is_no_blunder():
    found = review(ORIGINAL, ["salet", "brond", "guano"])
    assert (found.loss, found.moves[-1].as_good, found.notices) == (0, True, ("GUANO is not a listed answer.",))
    assert advise(ORIGINAL, ["guano:GGGGG"]).notices == found.notices
    assert review(ORIGINAL, ["salet", "brond", "piano"], answer="guano").notices == found.notices


@pytest.mark.parametrize("answer", ["wtach", "zzzzz"])
def test_an_answer_must_be_a_word(answer):
    for game in ORIGINAL, OUND:
        with pytest.raises(InputError, match=f"{answer.upper()} is not in the word list"):
            review(game, ["bound"], answer=answer)


def test_a_borrowed_opener_says_so_and_gives_way_to_the_ranking(tmp_path):
    lists = ["--exclude", write(tmp_path / "gone.txt", set(ORIGINAL.answers) - set(ORIGINAL.answers[::30]))]
    plain, ranked = report("next", *lists), report("next", *lists, "--top", 3, "--explain", "--time-limit", 60)
    assert (plain["guess"], plain["proven"], ranked["proven"]) == ("salet", False, True)
    assert ranked["guess"] == ranked["alternatives"]["guesses"][0]["guess"] == ranked["explanation"]["guess"]
    assert ranked["total"] < plain["total"]
    assert "a better one may exist" in run("solve", *lists, "-o", tmp_path / "tree").stdout
    assert "a better one may exist" in play(options=lists)


def test_answers_only_widens_as_the_whole_game_does():
    rows = ["adieu:BBYYB", "rente:BYBBB", "sheik:BBYYB"]
    assert advise(ORIGINAL.answers_only(), rows).guess == advise(ORIGINAL, rows).guess == "emoji"


def test_answers_only_on_any_list_still_knows_the_other_words():
    game = Game(["bumpy", "dumpy"], ["jumpy", "lumpy"]).answers_only()
    assert advise(game, ["bumpy:BGGGG"]).also_fit == ("jumpy", "lumpy")
    assert advise(game, ["bumpy:BGGGG", "dumpy:BGGGG"]).candidates == ("jumpy", "lumpy")


@pytest.mark.parametrize(
    ("row", "meant"), [("speed:BBBYB", "BBYBB"), ("eerie:BYBBB", "YBBBB"), ("eerie:BYBBG", "YBBBG")]
)
def test_a_yellow_on_the_wrong_copy_is_moved(row, meant):
    with pytest.raises(NoFitError, match=f"Was it {meant}"):
        advise(ORIGINAL, [row])


def test_a_word_of_a_newer_list_is_treated_alike_everywhere(caplog):
    game = ORIGINAL.replace(answers=ORIGINAL.answers[::30])
    said = advise(game, ["tarse:BBBBB"]).notices[0]
    assert "nyt-2022" in said
    assert solve(game, "TARSE").opener == least_depth(game, "tarse").opener == "tarse"
    assert caplog.messages.count(said) == 2
    opening = review(ORIGINAL, ["tarse", "colin", "gizmo"], time_limit=60)
    assert said in opening.notices
    assert (opening.moves[0].best, opening.moves[0].loss) == ("salet", (7914 - 7920) / 2315)
    with pytest.raises(InputError, match="not on the list"):
        solve(game, "tarsx")


def test_two_answers_left_are_the_only_alternatives():
    advice = advise(ORIGINAL, ["audio:BYBBB", "shrub:BBYYG"], top=10)
    assert {row.guess for row in advice.alternatives.guesses} == set(advice.candidates)
    assert (advice.remaining, advice.alternatives.more_tied) == (2, 0)


def test_advice_counts_guesses_one_way():
    text = run("next", "salet:BYBBB").stdout
    assert re.search(r"worst case 3\)\n  Guesses to win  2: \S+  3: \S+\n", text)


def test_play_lists_reviews_and_gives_a_reason():
    output = play("BYBBB", "list", "why", "review")
    listed = output.partition("Answers left (102):")[2].partition("Valid")[0]
    assert listed.split() == ORIGINAL.remaining(["salet:BYBBB"])
    assert "It splits the 102 answers into" in output
    assert "No guess takes fewer." in " ".join(output.split())
    assert len(re.findall(r"\n[A-Z]{5} [BYG]{5} ", output)) == 8
    assert "Unfinished after 1" in output
