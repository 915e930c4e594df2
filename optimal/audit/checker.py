"""Checking a certificate: rebuild its game and its positions, then put every guess to every claim, in batches."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

import numpy as np

from optimal.audit.batch import check_batch
from optimal.audit.certificate import NONE, Certificate
from optimal.audit.pace import LANES, sorting_key
from optimal.audit.positions import Array, Claims, claims_of, rules_of, traps_of
from optimal.base.machine import machine_threads

_PROBLEMS_LISTED = 5
_WORDS_LISTED = 4
_SECONDS_BETWEEN_REPORTS = 0.1


def check(
    certificate: Certificate, threads: int | None = None, on_progress: Callable[[int, int], None] | None = None
) -> list[str]:
    """Check every claim, and return the problems: none if the certificate proves what it says."""
    rules = rules_of(certificate)
    claims = claims_of(certificate, rules)
    traps, count = traps_of(certificate, rules, claims), len(claims.size)
    order = np.lexsort([np.arange(count), sorting_key(rules, claims)])  # Each claim once, whatever the key.
    failures: dict[int, int] = {}
    done: list[int] = []
    stop = threading.Event()

    def work(chosen: Array) -> None:
        failed = check_batch(rules, claims, traps, chosen, stop.is_set)
        failures.update({int(chosen[lane]): int(failed[lane]) for lane in np.flatnonzero(failed != NONE)})
        done.append(len(failed))

    work(order[:0])  # Any compiling is done on this thread, where Ctrl-C reaches it.
    with ThreadPoolExecutor(threads or machine_threads()) as pool:
        try:
            tasks = [pool.submit(work, order[first : first + LANES]) for first in range(0, count, LANES)]
            while wait(tasks, _SECONDS_BETWEEN_REPORTS).not_done and len(failures) < _PROBLEMS_LISTED:
                if on_progress is not None:
                    on_progress(sum(done), count)
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
    if not failures:  # Then nothing was stopped, and only an error can have left a claim unchecked.
        for task in tasks:
            task.result()
    return [_problem(certificate, claims, *failure) for failure in sorted(failures.items())[:_PROBLEMS_LISTED]]


def _problem(certificate: Certificate, claims: Claims, claim: int, guess: int) -> str:
    game, size, bound = certificate.game, claims.size[claim], certificate.rows["bound"][claim]
    first = claims.pool[claims.start[claim] :][: min(size, _WORDS_LISTED)]
    words = [certificate.answers[answer] for answer in first] + ["..."] * int(size > _WORDS_LISTED)
    verb = "miss" if certificate.objective == "wins" else "cost"
    says = "have no tree" if bound == NONE else f"{verb} at least {game.amount(bound)}"
    return (
        f"claim {claim} says that {size} answers ({', '.join(words)}) {says} "
        f"in {claims.turns[claim]} turns, and nothing shows that for the guess {game.guesses[guess]}"
    )
