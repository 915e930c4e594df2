"""How a job's memory is shared out between the pattern table, the threads and the memo."""

from typing import NamedTuple

from optimal.base.errors import InputError
from optimal.base.machine import machine_bytes

MB = 2**20
MAX_ANSWERS = 65_535  # A cell holds a count of groups in 16 bits.
_PADDING = 128  # A row of the table is longer than the list of guesses by less than this.
_SMALLEST_MEMO = 64 * 2**10
_LARGEST_DEFAULT_MEMO = 1024 * MB
_LARGEST_SPARE = 1024 * MB  # Enough to sift the largest groups when every word is an answer.
_LARGEST_SUPERSETS = 128 * MB


class Shares(NamedTuple):
    """In bytes: the memo, each thread's room for tables, traps and the sieve, a sweep's supersets, and a proof."""

    memo: int
    spare: int
    supersets: int
    proof: int


def ample_scratch(answers: int, guesses: int, length: int, depth: int) -> int:
    """More than one thread's scratch space comes to in a usual alphabet. The engine knows the exact size later."""
    return (2 * depth + 2) * (32 * answers + 18 * guesses) + 576 * answers + (166 + 64 * length) * guesses


def widest_table(answers: int, guesses: int, length: int) -> int:
    """The most that the pattern table can take. Whether a cell needs two bytes shows only while it is built."""
    return answers * (guesses + _PADDING) * (2 if min(answers, 3**length) > 255 else 1)


def limit(memory: int | None) -> int:
    return machine_bytes() // 2 if memory is None else min(memory, machine_bytes())


def require_answers(answers: int, guesses: int) -> None:
    if answers > MAX_ANSWERS:
        raise InputError(
            f"A search takes at most {MAX_ANSWERS:,} answers, and this one has {answers:,}, "
            f"with a pattern table of {answers * guesses // MB:,} MB. Use a shorter list."
        )


def require(needed: int, memory: int | None, *, to_come: int = 0) -> int:
    """Refuse a job that needs more than it may have, and otherwise return what is left over.

    A refusal counts the bytes `to_come` as well, so that the size which it names is enough for the next try.
    """
    machine, allowed = machine_bytes(), limit(memory)
    needed += _SMALLEST_MEMO
    if needed <= allowed:
        return allowed - needed
    if needed > machine:
        reason, fix = f"this machine has {machine // MB:,} MB", "Use shorter lists"
    else:
        source = "half of this machine's memory is" if memory is None else "--memory allows"
        reason, fix = f"{source} {_size(allowed)}", "Raise --memory, or use shorter lists"
    size = -(-(needed + to_come) // MB)
    raise InputError(f"This job needs up to {size:,} MB for its pattern table and scratch space, and {reason}. {fix}.")


def _size(size: int) -> str:
    return f"{size // MB:,} MB" if size >= MB else f"only {size:,} bytes"


def share_out(left: int, answers: int, threads: int, *, sweeps: bool, granted: bool) -> Shares:
    """Divide what the table leaves. A memo larger than the job can fill only costs page faults, so it grows
    with the number of answers: further for a job that `sweeps`, and furthest if the user `granted` the memory."""
    spare, supersets = min(_LARGEST_SPARE, left // (4 * threads)), min(_LARGEST_SUPERSETS, left // 4)
    proof = left // 4
    wanted = answers**2 * 256 if granted else min(answers**2 * (32 if sweeps else 4), _LARGEST_DEFAULT_MEMO)
    wanted = max(wanted, min(answers * 64 * 2**10, 16 * MB))
    return Shares(min(wanted, left - spare * threads - supersets - proof) + _SMALLEST_MEMO, spare, supersets, proof)
