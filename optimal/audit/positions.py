"""The checker's picture of a game and of a certificate's claims, worked out from the words alone.

A *fact* is "this letter in this place" or "at least this many of this letter", and a *clue* says that later guesses
must have a fact (odd) or lack it (even). A *position* is one ascending run of numbers: its answers, then its clues.
A *claim* says that a position, with some turns left, costs at least some amount.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from optimal.audit.certificate import NONE, Certificate
from optimal.base.errors import InputError
from optimal.base.native.kernels import Kernel, Step

IMPOSSIBLE = 1 << 60  # The bound of a claim that no tree exists.
MAX_BYTES = 4 * 2**30  # For the table of colours, again for the positions, and again for the traps.
_AT_ONCE = 1024  # Guesses or claims for one compiled call, which Ctrl-C cannot end.

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    return cast(Function, Kernel(function))


def step(function: Function) -> Function:
    return cast(Function, Step(function))


def inlined(function: Function) -> Function:
    """For a function that returns a slice, which a plain step cannot."""
    pasted = Step(function)
    vars(pasted)["targetoptions"] = {"inline": "always"}
    return cast(Function, pasted)


class Rules(NamedTuple):
    """A game. Answers are numbered heaviest first, and clue numbers start where answer numbers end."""

    colours: Array  # [guess, answer]: equal within a row exactly when the colours are.
    colourings: int  # No guess has more.
    weights: Array  # By answer.
    guess_of: Array  # By answer.
    answer_of: Array  # By guess, or NONE.
    facts: Array  # [guess, 2 * length]
    has: Array  # [fact, answer]
    keeping: Array  # By clue, counted from 0: a bit for each guess that keeps to it.
    hard: bool  # Guesses must have the facts that were revealed.
    strict: bool  # They must also lack those that were ruled out.
    misses: bool  # A cost is the weight not won in time, rather than the total of guesses.
    opening: Array  # The fixed guesses.


class Claims(NamedTuple):
    """Claim i is about the position `pool[start[i]:start[i + 1]]`, of which `size[i]` numbers are answers."""

    pool: Array
    start: Array
    size: Array
    weight: Array
    turns: Array
    fixed: Array  # How many words of the opening are still to come.
    bound: Array
    first_alike: Array  # By hash: the first of a chain of claims, or NONE.
    next_alike: Array


class Traps(NamedTuple):
    """Rule 6. The traps whose first answer is a are those from `start[a]` up to `start[a + 1]`."""

    start: Array
    claim: Array
    parting: Array  # A bit for each guess that gives the trap's answers more than one colouring.


def require_room(size: int, what: str) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"The certificate's {what} need over {MAX_BYTES >> 20:,} MB, the limit. Certify one opener at a time, "
            "or use shorter lists."
        )


def rules_of(certificate: Certificate) -> Rules:
    game, answers = certificate.game, certificate.answers
    colourings = min(len(answers), 3**game.length)
    cell = np.min_scalar_type(colourings)  # It also holds a count of groups.
    require_room(cell.itemsize * len(answers) * len(game.guesses), "word lists")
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
    guess_number = {word: number for number, word in enumerate(game.guesses)}
    guess_of = np.array([guess_number[answer] for answer in answers])
    answer_of = np.full(len(facts), NONE)
    answer_of[guess_of] = np.arange(len(answers))
    has = np.zeros((len(numbers), len(facts)), np.bool_)
    has[facts, np.arange(len(facts))[:, None]] = True
    keeping = np.packbits(np.stack([~has, has], axis=1).reshape(-1, len(facts)), axis=1, bitorder="little")
    has = np.ascontiguousarray(has[:, guess_of])

    colours = np.empty((len(facts), len(answers)), cell)
    shown, names = np.empty(len(answers), np.uint32), np.zeros(4**game.length, np.uint32)
    for first in range(0, len(facts), _AT_ONCE):
        score(facts[first : first + _AT_ONCE], has, colours[first : first + _AT_ONCE], shown, names)
    return Rules(
        colours,
        colourings,
        np.array([game.units[answer] for answer in answers]),
        guess_of,
        answer_of,
        facts,
        has,
        keeping,
        game.mode != "normal",
        game.mode == "strict",
        certificate.objective == "wins",
        np.array([guess_number[word] for word in certificate.opening], np.int64),
    )


@kernel
def score(facts: Array, has: Array, colours: Array, shown: Array, names: Array) -> None:
    """A guess's colours are which of its facts the answer has. Number them from 0, as they turn up."""
    for guess in range(len(facts)):
        shown.fill(0)
        for fact in facts[guess]:
            for answer in range(len(shown)):
                shown[answer] = 2 * shown[answer] + has[fact, answer]
        distinct = 0
        for answer in range(len(shown)):
            if not names[shown[answer]]:
                distinct += 1
                names[shown[answer]] = distinct
            colours[guess, answer] = names[shown[answer]] - 1
        for colouring in shown:
            names[colouring] = 0


def claims_of(certificate: Certificate, rules: Rules) -> Claims:
    rows, answers = {name: np.ascontiguousarray(row) for name, row in certificate.rows.items()}, len(rules.weights)
    count = len(rows["parent"])
    # The first claim is about every answer.
    offsets = np.concatenate([[0], certificate.offsets[1:] + answers])
    listed = np.concatenate([np.arange(answers), certificate.listed])
    claims = Claims(
        pool=np.zeros(0, np.uint32),
        start=np.zeros(count + 1, np.int64),
        size=np.zeros(count, np.int64),
        weight=np.zeros(count, np.int64),
        turns=np.full(count, certificate.game.max_depth),
        fixed=np.zeros(count, np.int64),
        bound=np.where(rows["bound"] == NONE, IMPOSSIBLE, rows["bound"]),
        first_alike=np.full(2 << count.bit_length(), NONE),
        next_alike=np.full(count, NONE),
    )
    claims.fixed[0] = len(certificate.opening)  # Rule 7.
    done, longest = 0, answers + len(rules.keeping)
    while done < count:
        if len(claims.pool) - claims.start[done] < longest:
            more = len(claims.pool) + longest
            require_room((len(claims.pool) + more) * claims.pool.itemsize, "positions")
            claims = claims._replace(pool=np.pad(claims.pool, (0, more)))
        last = min(done + _AT_ONCE, count)
        done = rebuild(rules, claims, done, rows["parent"][:last], rows["guess"], rows["answer"], offsets, listed)
    return claims


@kernel
def rebuild(
    rules: Rules, claims: Claims, first: int, parent: Array, guess: Array, answer: Array, offsets: Array, listed: Array
) -> int:
    """Work out and index the claims' positions from `first` on, until the pool is full. Returns how many are done.

    A claim's position is its parent's after `guess` met `answer`. If it lists answers, it has those instead.
    """
    pool, start, size = claims.pool, claims.start, claims.size
    for claim in range(first, len(parent)):
        above, end = parent[claim], start[claim]
        if len(pool) - end < len(rules.weights) + len(rules.keeping):
            return claim
        for member in listed[offsets[claim] : offsets[claim + 1]]:
            pool[end] = member
            end += 1
        if end == start[claim] and above != NONE:
            claims.fixed[claim] = max(claims.fixed[above] - 1, 0)  # Rule 7.
            colours = rules.colours[guess[claim]]
            wanted = colours[answer[claim]]
            for member in answers_in(claims, above):
                pool[end] = member
                end += int(colours[member] == wanted)
        size[claim] = end - start[claim]
        claims.weight[claim] = weight_of(rules, answers_in(claims, claim))
        if above != NONE:
            claims.turns[claim] = claims.turns[above] - 1
            end = add_clues(rules, clues_in(claims, above), guess[claim], answer[claim], pool, end)
        start[claim + 1] = end
        chain = chain_of(claims, position_of(claims, claim))
        claims.next_alike[claim], claims.first_alike[chain] = claims.first_alike[chain], claim
    return len(parent)


def traps_of(certificate: Certificate, rules: Rules, claims: Claims) -> Traps:
    """Rule 6. A guess parts some answers when one of its facts holds for some of them and not for all."""
    traps = np.flatnonzero((np.diff(certificate.offsets) > 0) & (claims.bound == IMPOSSIBLE))
    traps = traps[np.argsort(claims.pool[claims.start[traps]])]
    having = rules.keeping[1::2]
    require_room(len(traps) * having.shape[1], "traps")
    parting = np.empty((len(traps), having.shape[1]), np.uint8)
    for row, trap in enumerate(traps):
        has = rules.has[:, claims.pool[claims.start[trap] :][: claims.size[trap]]]
        parting[row] = np.bitwise_or.reduce(having[has.any(axis=1) & ~has.all(axis=1)])
    return Traps(np.searchsorted(claims.pool[claims.start[traps]], np.arange(len(rules.weights) + 1)), traps, parting)


@inlined
def position_of(claims: Claims, claim: int) -> Array:
    return claims.pool[claims.start[claim] : claims.start[claim + 1]]


@inlined
def answers_in(claims: Claims, claim: int) -> Array:
    return claims.pool[claims.start[claim] : claims.start[claim] + claims.size[claim]]


@inlined
def clues_in(claims: Claims, claim: int) -> Array:
    return claims.pool[claims.start[claim] + claims.size[claim] : claims.start[claim + 1]]


@step
def weight_of(rules: Rules, members: Array) -> int:
    weight = 0
    for member in members:
        weight += rules.weights[member]
    return weight


@step
def add_clues(rules: Rules, known: Array, guess: int, answer: int, out: Array, end: int) -> int:
    """Write the `known` clues to `out` from `end` on, with what `guess` reveals of `answer`. Returns the new end."""
    first = end
    for clue in known:
        out[end] = clue
        end += 1
    for fact in rules.facts[guess]:
        present = rules.has[fact, answer]
        if rules.strict or (rules.hard and present):
            clue, place = len(rules.weights) + 2 * fact + int(present), end
            while place > first and out[place - 1] > clue:
                place -= 1
            if place == first or out[place - 1] != clue:
                for later in range(end, place, -1):
                    out[later] = out[later - 1]
                out[place] = clue
                end += 1
    return end


@step
def chain_of(claims: Claims, position: Array) -> int:
    """Where to look for claims about a position. It is only a hint: a match is always compared in full."""
    mixed = 0
    for number in position:
        mixed = (mixed + int(number) + 1) * 0x2545F491 % (1 << 32)
        mixed ^= mixed >> 15
    return mixed & (len(claims.first_alike) - 1)


@step
def claimed(claims: Claims, position: Array, turns: int, fixed: int) -> int:
    """The highest bound that is claimed for a position, or 0."""
    claim, bound = claims.first_alike[chain_of(claims, position)], 0
    while claim != NONE:
        other = position_of(claims, claim)
        same = claims.turns[claim] == turns and claims.fixed[claim] <= fixed and len(other) == len(position)
        for index in range(len(position)):
            same = same and other[index] == position[index]
        if same:
            bound = max(bound, claims.bound[claim])
        claim = claims.next_alike[claim]
    return bound
