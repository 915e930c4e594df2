"""Checking a certificate: rebuild its game and its positions, then put every claim to the rules in `proof.py`."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

import numpy as np

from optimal.audit.certificate import NONE, Certificate
from optimal.audit.proof import HOLDS, IMPOSSIBLE, Claims, Rules, Scratch, check_claim, rebuild, score_all
from optimal.game.errors import InputError
from optimal.system.machine import machine_threads

_PROBLEMS_LISTED = 5
MAX_BYTES = 4 * 2**30  # For the table of colours, and again for the positions.


def check(
    certificate: Certificate, threads: int | None = None, on_progress: Callable[[int, int], None] | None = None
) -> list[str]:
    """Check every claim, and return the problems: none if the certificate proves what it says."""
    game, rules = certificate.game, _rules(certificate)
    claims = _claims(certificate, rules)
    count, numbers = len(claims.size), len(game.answers) + 2 * len(rules.has)
    failures: dict[int, int] = {}
    threads, stop = threads or machine_threads(), threading.Event()
    done = [0] * threads

    def work(thread: int) -> None:
        guesses, marks, seen, head, after = (np.full(max(numbers, len(game.guesses)), NONE) for _ in range(5))
        flags, stamp, child = np.zeros(len(game.guesses), np.uint8), np.zeros(1, np.int64), np.zeros(numbers, np.uint32)
        scratch = Scratch(guesses, flags, marks, seen, stamp, head, after, child)
        for claim in range(thread, count, threads):
            if stop.is_set() or len(failures) >= _PROBLEMS_LISTED:
                return
            if (guess := check_claim(rules, claims, scratch, claim)) != HOLDS:
                failures[claim] = guess
            done[thread] += 1

    with ThreadPoolExecutor(threads) as pool:
        tasks = [pool.submit(work, thread) for thread in range(threads)]
        try:
            while wait(tasks, 0.1).not_done:
                if on_progress is not None:
                    on_progress(sum(done), count)
        finally:
            stop.set()
    for task in tasks:
        task.result()
    return [_problem(certificate, claims, *failure) for failure in sorted(failures.items())]


def _require_room(size: int, what: str) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"The certificate's {what} need over {MAX_BYTES >> 20:,} MB, the limit. Certify one opener at a time, "
            "or use shorter lists."
        )


def _rules(certificate: Certificate) -> Rules:
    game = certificate.game
    letters = {letter: number for number, letter in enumerate({tile for word in game.guesses for tile in word})}
    guesses = np.array([[letters[letter] for letter in word] for word in game.guesses], np.int32)
    guess_of = np.searchsorted(game.guesses, certificate.answers)
    _require_room(2 * len(guess_of) * len(guesses), "word lists")
    colours = np.empty((len(guess_of), len(guesses)), np.uint16 if len(guess_of) <= 1 << 16 else np.uint32)
    by_code = (np.full(3**game.length, NONE, np.int32) for _ in range(2))
    score_all(guesses[guess_of], guesses, colours, np.zeros(len(letters), np.int32), *by_code)

    numbers: dict[tuple[str, int], int] = {}  # (letter, place), or (letter, -count) for "at least this many".
    facts = np.array(
        [
            [
                numbers.setdefault(fact, len(numbers))
                for place, letter in enumerate(word)
                for fact in ((letter, place), (letter, -word[: place + 1].count(letter)))
            ]
            for word in game.guesses
        ]
    )
    has = np.zeros((len(numbers), len(guesses)), np.uint8)
    has[facts, np.arange(len(guesses))[:, None]] = 1
    answer_of = np.zeros(len(guesses), np.int64)
    answer_of[guess_of] = np.arange(len(guess_of))
    return Rules(
        colours,
        colours.max(axis=0).astype(np.int64) + 1,
        guess_of,
        answer_of,
        np.array([game.units[answer] for answer in certificate.answers], np.int64),
        facts,
        has,
        game.mode != "normal",
        game.mode == "strict",
        certificate.objective == "wins",
        np.array([game.guesses.index(word) for word in certificate.opening], np.int64),
    )


def _claims(certificate: Certificate, rules: Rules) -> Claims:
    rows, answers = certificate.rows, len(rules.guess_of)
    count = len(rows["parent"])
    # The first claim is about every answer.
    offsets = np.concatenate([[0], certificate.offsets[1:] + answers])
    listed = np.concatenate([np.arange(answers), certificate.listed])
    claims = Claims(
        np.zeros(0, np.uint32),
        np.zeros(count + 1, np.int64),
        np.zeros(count, np.int64),
        np.full(count, certificate.game.max_depth, np.int64),
        np.array([len(certificate.opening)] + [0] * (count - 1), np.int64),
        np.where(rows["bound"] == NONE, IMPOSSIBLE, rows["bound"]),
        *(np.full(length, NONE, np.int64) for length in (2 << count.bit_length(), count, answers, count)),
    )
    done = 0
    while done < count:
        _require_room(2 * claims.pool.nbytes, "positions")
        claims = claims._replace(pool=np.pad(claims.pool, (0, len(claims.pool) + (1 << 20))))
        done = rebuild(rules, claims, done, rows["parent"], rows["guess"], rows["answer"], offsets, listed)
    return claims


def _problem(certificate: Certificate, claims: Claims, claim: int, guess: int) -> str:
    game, size, bound = certificate.game, claims.size[claim], certificate.rows["bound"][claim]
    words = [certificate.answers[answer] for answer in claims.pool[claims.start[claim] :][: min(size, 4)]]
    verb = "miss" if certificate.objective == "wins" else "cost"
    says = "have no tree" if bound == NONE else f"{verb} at least {game.amount(bound)}"
    return (
        f"claim {claim} says that {size} answers ({', '.join(words)}{', ...' * int(size > 4)}) {says} "
        f"in {claims.turns[claim]} turns, and nothing shows that for the guess {game.guesses[guess]}"
    )
