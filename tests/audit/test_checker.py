"""The checker against the rules as written, claim by claim. No search runs here, so `scripts/mutate` can use it."""

import itertools
import math
import threading

import numpy as np
import pytest

from optimal import Game, InputError
from optimal.audit import batch, checker, pace, positions
from optimal.audit.certificate import NONE
from optimal.audit.pace import LANES, LEVELS
from optimal.audit.proof import new_scratch
from tests import naive
from tests.audit.by_the_book import Book, random_certificate
from tests.audit.test_guards import FOUR, Claim, forge, game_of, misses


def parts_of(certificate):
    rules = positions.rules_of(certificate)
    claims = positions.claims_of(certificate, rules)
    return rules, claims, positions.traps_of(certificate, rules, claims)


@pytest.mark.parametrize("first", range(0, 200, 20))
def test_each_claim_fails_at_the_guess_that_the_written_rules_leave_open(first):
    for seed in range(first, first + 20):
        certificate, failed = random_certificate(seed)
        assert batch.check_batch(*parts_of(certificate), np.arange(len(failed)), bool).tolist() == failed, seed


@pytest.mark.parametrize("seed", range(12))
def test_a_tally_is_the_spill_under_the_rounded_weights(seed):
    certificate, failed = random_certificate(seed)
    (rules, claims, traps), game, answers = parts_of(certificate), certificate.game, certificate.answers
    chosen = np.arange(LANES) % len(failed) if seed % 2 else np.arange(1, 4)
    holding = batch.new_batch(rules, claims, traps, new_scratch(rules), chosen).holding
    tally, book = batch.new_tally(rules, holding), Book(game, wins=False)
    assert len(set(game.units.values())) <= LEVELS
    for number, guess in enumerate(game.guesses):
        batch.tally_spills(rules.colours[number], holding, tally)
        spills = [
            book.spill([answers[a] for a in claims.pool[start:][:size]], guess)
            for start, size in zip(claims.start, claims.size, strict=False)
        ]
        assert tally.spill[: len(chosen)].tolist() == [spills[claim] for claim in chosen]
        assert not tally.used.any()


def test_many_weights_are_rounded_down_to_a_few():
    words = ["".join(word) for word in itertools.product("abc", repeat=3)][: 2 * LEVELS + 1]
    rules, claims, traps = parts_of(forge(game_of(words, weights=range(2, len(words) + 2)), None, 1))
    lanes = batch.new_batch(rules, claims, traps, new_scratch(rules), np.arange(1))
    tally = batch.new_tally(rules, lanes.holding)
    assert {array.dtype.kind for array in (*lanes, *tally)} == {"i", "u"}
    assert tally.drops.tolist() == [3, 3, 3, 3, 3, 2]
    assert tally.weight[0] == sum(weight - (weight - 2) % 3 for weight in rules.weights)


def test_a_tally_counts_more_groups_than_a_byte_holds():
    words = ["".join(word) for word in itertools.product("ab", repeat=8)]
    rules = positions.rules_of(forge(game_of(words), None, 1))
    holding = np.ones((len(words), LANES // 8), np.uint8)
    batch.tally_spills(rules.colours[0], holding, tally := batch.new_tally(rules, holding))
    assert (tally.groups[0], tally.spill[0]) == (256, 0)


def test_a_colouring_takes_one_byte_where_it_can():
    words = ["".join(word) for word in itertools.product("abcdefgh", repeat=3)][:300]
    rules = positions.rules_of(forge(game_of(words), None, 1))
    assert (rules.colourings, rules.colours.dtype, rules.opening.dtype) == (27, np.uint8, np.int64)


def test_colours_are_told_apart_exactly_as_the_game_does():
    words = ["".join(word) for word in itertools.product("abc", repeat=3)] + ["dde"]
    game = Game(words[::2], words)
    for guess, row in zip(game.guesses, positions.rules_of(forge(game, None, 1)).colours, strict=True):
        shown = [naive.colours(guess, answer) for answer in game.answers]
        assert row.tolist() == [list(dict.fromkeys(shown)).index(colours) for colours in shown]


@pytest.mark.parametrize("liar", [1, LANES - 1, LANES, LANES + 1, 2 * LANES])
def test_one_false_claim_is_found_wherever_it_stands(liar):
    claims = [Claim("", 4 if claim == liar else 3, FOUR[:2]) for claim in range(1, 2 * LANES + 1)]
    assert checker.check(forge(game_of(), None, 10, *claims), threads=2) == [
        f"claim {liar} says that 2 answers (ba, ca) cost at least 4 in 6 turns, and nothing shows that for the guess ba"
    ]


def test_a_problem_says_what_was_claimed():
    five, tail = game_of([*FOUR, "fa"], depth=1, weights=[0.5] * 5), "and nothing shows that for the guess ba"
    assert checker.check(misses(five, None, 5)) == [
        f"claim 0 says that 5 answers (ba, ca, da, ea, ...) miss at least 2.5 in 1 turns, {tail}"
    ]
    assert checker.check(forge(game_of(), None, NONE)) == [
        f"claim 0 says that 4 answers (ba, ca, da, ea) have no tree in 6 turns, {tail}"
    ]


def test_a_few_problems_are_listed():
    problems = checker.check(forge(game_of(), None, 10, *[Claim("", 4, FOUR[:2])] * 9), threads=1)
    assert [problem.split()[1] for problem in problems] == ["1", "2", "3", "4", "5"]


def test_an_error_in_a_thread_is_not_taken_for_a_proof(monkeypatch):
    def check_batch(rules, claims, traps, chosen, stopped):
        if len(chosen):
            raise MemoryError
        return chosen

    monkeypatch.setattr(checker, "check_batch", check_batch)
    with pytest.raises(MemoryError):
        checker.check(forge(game_of(), None, 10))


@pytest.mark.parametrize("ending", ["Ctrl-C", "five problems"])
def test_a_check_that_is_over_stops_its_threads(monkeypatch, ending):
    """The first batch is done at once, and the second runs until it is told to stop."""
    batches, reports, threads = [], [], set()

    def check_batch(rules, claims, traps, chosen, stopped):
        batches.append(len(chosen))
        threads.add(threading.current_thread())
        if len(batches) < 3:
            return np.where(np.arange(len(chosen)) < 5 * (ending != "Ctrl-C"), 0, NONE)
        batches.append(any(stopped() or threading.Event().wait(0.01) for _ in range(200)))
        return chosen[:0]

    def on_progress(done, count):
        reports.append((done, count))
        if done and ending == "Ctrl-C":
            raise KeyboardInterrupt

    monkeypatch.setattr(checker, "check_batch", check_batch)
    certificate = forge(game_of(), None, 10, *[Claim("", 3, FOUR[:2])] * 3 * LANES)
    if ending == "Ctrl-C":
        with pytest.raises(KeyboardInterrupt):
            checker.check(certificate, 1, on_progress)
        assert reports[-1] == (LANES, 3 * LANES + 1)
    else:
        assert len(checker.check(certificate, 1, on_progress)) == 5
    assert (batches, len(threads)) == ([0, LANES, LANES, True], 2)


def test_a_batch_can_be_stopped_between_stints():
    words = ["".join(word) for word in itertools.product("abcdefg", repeat=4)][: 2 * batch.STINT // LANES]
    parts, asked = parts_of(forge(game_of(words[:1], words), None, 1)), iter([False, True])
    assert len(batch.check_batch(*parts, np.arange(1), asked.__next__)) == 0


@pytest.mark.parametrize("what", ["word lists", "positions", "traps"])
def test_each_table_has_a_limit(monkeypatch, what):
    certificate = forge(game_of(extra=["az", "bz", "cz", "dz", "ez"]), None, 10, *[Claim("", NONE, FOUR)] * 300)
    rules, claims, traps = parts_of(certificate)
    build, size = {
        "word lists": (lambda: positions.rules_of(certificate), rules.colours.nbytes),
        "positions": (lambda: positions.claims_of(certificate, rules), claims.pool.nbytes),
        "traps": (lambda: positions.traps_of(certificate, rules, claims), traps.parting.nbytes),
    }[what]
    monkeypatch.setattr(positions, "MAX_BYTES", size)
    build()
    monkeypatch.setattr(positions, "MAX_BYTES", size - 1)
    with pytest.raises(InputError, match=f"^The certificate's {what} need over 0 MB, the limit. Certify one opener"):
        build()


def test_the_limit_is_named_in_megabytes(monkeypatch):
    monkeypatch.setattr(positions, "MAX_BYTES", 2**32)
    with pytest.raises(InputError, match="need over 4,096 MB"):
        positions.require_room(2**32 + 1, "traps")


def test_words_and_claims_are_worked_out_a_few_at_a_time_and_each_claim_is_checked_once(monkeypatch):
    def record(module, name, size):
        def recorded(*args):
            sizes.setdefault(name, []).append(size(*args))
            return function(*args)

        function = getattr(module, name)
        monkeypatch.setattr(module, name, recorded)

    sizes = {}
    monkeypatch.setattr(positions, "_AT_ONCE", 3)
    record(positions, "score", lambda facts, *rest: len(facts))
    record(positions, "rebuild", lambda rules, claims, first, parent, *rest: len(parent) - first)
    record(checker, "check_batch", lambda rules, claims, traps, chosen, stopped: len(chosen))
    assert checker.check(forge(game_of(), None, 10, *[Claim("", 1, FOUR)] * LANES), threads=1) == []
    assert (sizes["score"], max(sizes["rebuild"]), sizes["check_batch"]) == ([3, 1], 3, [0, LANES, 1])


def put_guesses(monkeypatch, certificate):
    """One stint of `check_guesses` as plain Python, always with a tally: the next guess, and what reached `refutes`."""
    asked = set()
    monkeypatch.setattr(batch, "worth_a_tally", lambda *args: True)
    monkeypatch.setattr(batch, "refutes", lambda *args: asked.add(args[3:5]) or True)
    rules, claims, traps = parts_of(certificate)
    lanes = batch.new_batch(rules, claims, traps, new_scratch(rules), np.arange(len(claims.size)))
    plain = getattr(batch.check_guesses, "py_func", batch.check_guesses)
    return plain(rules, claims, None, lanes, batch.new_tally(rules, lanes.holding), 0), asked, lanes, claims


@pytest.mark.parametrize("seed", range(30))
def test_a_tally_passes_exactly_the_guesses_that_rule_9_says(monkeypatch, seed):
    monkeypatch.setattr(batch, "STINT", 2**20)
    certificate, _ = random_certificate(seed)
    _, asked, lanes, claims = put_guesses(monkeypatch, certificate)
    book, expected = Book(certificate.game, wins=False), set()
    for claim, (start, size, turns, bound) in enumerate(
        zip(claims.start, claims.size, claims.turns, claims.bound, strict=False)
    ):
        answers = [certificate.answers[answer] for answer in claims.pool[start:][:size]]
        if certificate.objective == "wins":
            needed = bound if turns <= 2 else math.inf
        else:
            needed = min(bound - 2 * book.weight(answers), 1 if turns == 2 else math.inf)
        for number, guess in enumerate(certificate.game.guesses):
            is_left = lanes.left[number // 8, claim] >> number % 8 & 1
            if is_left and book.spill(answers, guess) < needed + book.weight({guess} & set(answers)):
                expected.add((claim, number))
    assert asked == expected


@pytest.mark.parametrize(("extra", "guesses"), [(0, 2), (1, 3)])
def test_a_stint_counts_the_lanes_and_the_answers_looked_at(monkeypatch, extra, guesses):
    monkeypatch.setattr(batch, "STINT", 2 * (LANES + len(FOUR)) + extra)
    assert put_guesses(monkeypatch, forge(game_of(), None, NONE))[0] == guesses


def test_claims_are_sorted_by_turns_and_then_by_the_facts_that_split_the_answers_most_evenly():
    """A claim has a digit for each fact: none, some or all of its answers have it."""
    sets = [("ax", "ay"), ("ax", "bx"), ("bx",), ("ay", "ac"), ("ax", "ay", "az"), ("ac", "bx", "ab")]
    game = game_of(["ax", "ay", "az", "ac", "bx", "ab"], mode="hard")
    certificate = forge(game, None, 0, *(Claim("", 0, members) for members in sets), Claim("ax:ay", 0))
    rules, claims, _ = parts_of(certificate)
    facts = np.argsort(-np.minimum(rules.has.sum(axis=1), 6 - rules.has.sum(axis=1)))
    for claim, key in enumerate(pace.sorting_key(rules, claims)):
        has = rules.has[facts][:, claims.pool[claims.start[claim] :][: claims.size[claim]]]
        digits = "".join(str(int(row.any()) + int(row.all())) for row in has)
        assert key == int(digits, 3) - claims.turns[claim] * 3 ** len(facts)


def test_a_tally_is_made_when_it_saves_more_than_it_costs():
    _, claims, _ = parts_of(forge(game_of(), None, 10))
    assert [pace.effort_of(claims, 0, needed) for needed in (3, 4)] == [12, 0]
    effort, left = np.full(LANES, 3, np.int32), np.full(LANES, 1, np.uint8)
    left[:7] = 2
    assert [pace.worth_a_tally(effort, left, np.uint8(2), answers) for answers in (5, 6)] == [True, False]
    left[7] = 3
    assert not pace.worth_a_tally(effort, left, np.uint8(2), 6)


@pytest.mark.parametrize("kind", [np.uint8, np.int64])
def test_working_space_starts_on_a_cache_line(kind):
    for array in [pace.aligned(kind, rows, 3) for rows in range(1, 20)]:
        assert (array.ctypes.data % 64, array.dtype, array.any()) == (0, kind, False)
