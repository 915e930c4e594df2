"""The certificate checker's rules, as plain loops. docs/certificates.md numbers and argues each one.

A *position* is one ascending run of numbers: its answers, then its clues. A *fact* is "this letter in this
place" or "at least this many of this letter", and a *clue* says that later guesses must have a fact (odd) or
lack it (even). A *claim* says that a position, with some turns left, costs at least some amount.

Nothing here is shared with the search, but the way that machine code is kept on disk.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from optimal.system.kernel_cache import keep_compiled

IMPOSSIBLE = 1 << 60  # The bound of a claim that no tree exists.
HOLDS = -1

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    return cast(Function, keep_compiled(numba.njit(nogil=True, _nrt=False)(function)))


class Rules(NamedTuple):
    """A game. Answers are numbered heaviest first, and clue numbers start where answer numbers end."""

    colours: Array  # [answer, guess]: equal within a column exactly when the colours are.
    groups: Array  # By guess: how many colourings it has over all the answers.
    guess_of: Array  # By answer.
    answer_of: Array  # By guess, for those that are answers.
    weights: Array  # By answer.
    facts: Array  # [guess, 2 * length]
    has: Array  # [fact, guess]
    hard: bool  # Guesses must have the facts that were revealed.
    strict: bool  # They must also lack those that were ruled out.
    misses: bool  # A cost is the weight not won in time, rather than the total of guesses.
    opening: Array  # The fixed guesses.


class Claims(NamedTuple):
    """Claim i is about the position `pool[start[i]:start[i + 1]]`, of which `size[i]` numbers are answers."""

    pool: Array
    start: Array
    size: Array
    turns: Array
    fixed: Array  # How many words of the opening are still to come.
    bound: Array
    first_alike: Array  # By hash: the first of a chain of claims, or -1.
    next_alike: Array
    first_trap: Array  # By answer: the first of a chain of traps that start with it, or -1.
    next_trap: Array


class Scratch(NamedTuple):
    """One thread's working space."""

    guesses: Array  # The guesses still to refute.
    flags: Array  # By guess.
    marks: Array  # By answer or clue: the claim whose position holds it.
    seen: Array  # By colours: the stamp under which they were last met.
    stamp: Array
    head: Array  # By colours: the first answer of that group; `after` links the rest.
    after: Array
    child: Array


@compiled
def score_all(answers: Array, guesses: Array, colours: Array, spare: Array, owner: Array, number: Array) -> None:
    """Fill `colours`, numbering each guess's colourings as they turn up. `spare` counts letters not yet used."""
    length = answers.shape[1]
    for guess in range(len(guesses)):
        distinct = 0
        for answer in range(len(answers)):
            for place in range(length):
                spare[answers[answer, place]] += answers[answer, place] != guesses[guess, place]
            code = 0
            for place in range(length):
                letter = guesses[guess, place]
                green = letter == answers[answer, place]
                yellow = (not green) & (spare[letter] > 0)
                spare[letter] -= yellow
                code = 3 * code + 2 * green + yellow
            for place in range(length):
                spare[answers[answer, place]] = 0
            if owner[code] != guess:
                owner[code], number[code] = guess, distinct
                distinct += 1
            colours[answer, guess] = number[code]


@compiled
def add_clues(rules: Rules, known: Array, guess: int, answer: int, out: Array, end: int) -> int:
    """Write the `known` clues to `out` from `end` on, with what `guess` reveals of `answer`. Returns the new end."""
    first = end
    for clue in known:
        out[end] = clue
        end += 1
    for fact in rules.facts[guess]:
        present = rules.has[fact, rules.guess_of[answer]]
        if rules.strict or (rules.hard and present):
            clue, place = len(rules.guess_of) + 2 * fact + int(present), end
            while place > first and out[place - 1] > clue:
                place -= 1
            if place == first or out[place - 1] != clue:
                for later in range(end, place, -1):
                    out[later] = out[later - 1]
                out[place] = clue
                end += 1
    return end


@compiled
def chain_of(claims: Claims, position: Array) -> int:
    """Where to look for claims about a position. It is only a hint: a match is always compared in full."""
    mixed = 0
    for number in position:
        mixed = (mixed + int(number) + 1) * 0x2545F491 % (1 << 32)
        mixed ^= mixed >> 15
    return mixed & (len(claims.first_alike) - 1)


@compiled
def rebuild(
    rules: Rules, claims: Claims, first: int, parent: Array, guess: Array, answer: Array, offsets: Array, listed: Array
) -> int:
    """Work out and index the claims' positions from `first` on, until the pool is full. Returns how many are done.

    A claim's position is its parent's after `guess` met `answer`. If it lists answers, it has those instead.
    """
    pool, start, size = claims.pool, claims.start, claims.size
    for claim in range(first, len(parent)):
        above, end = parent[claim], start[claim]
        if len(pool) - end < len(rules.guess_of) + 2 * len(rules.has):
            return claim
        for member in listed[offsets[claim] : offsets[claim + 1]]:
            pool[end] = member
            end += 1
        if end == start[claim] and above >= 0:
            claims.fixed[claim] = max(claims.fixed[above] - 1, 0)  # Rule 7.
            wanted = rules.colours[answer[claim], guess[claim]]
            for member in pool[start[above] : start[above] + size[above]]:
                pool[end] = member
                end += rules.colours[member, guess[claim]] == wanted
        size[claim] = end - start[claim]
        if above >= 0:
            claims.turns[claim] = claims.turns[above] - 1
            known = pool[start[above] + size[above] : start[above + 1]]
            end = add_clues(rules, known, guess[claim], answer[claim], pool, end)
        start[claim + 1] = end
        chain = chain_of(claims, pool[start[claim] : end])
        claims.next_alike[claim], claims.first_alike[chain] = claims.first_alike[chain], claim
        if offsets[claim] < offsets[claim + 1] and claims.bound[claim] == IMPOSSIBLE:  # Rule 6.
            member = pool[start[claim]]
            claims.next_trap[claim], claims.first_trap[member] = claims.first_trap[member], claim
    return len(parent)


@compiled
def spill_of(rules: Rules, scratch: Scratch, members: Array, guess: int, enough: int) -> int:
    """The weight of the answers that share their colours with an earlier one, adding no further than `enough`."""
    colours, weights, seen = rules.colours[:, guess], rules.weights, scratch.seen
    scratch.stamp[0] += 1
    now, spill = scratch.stamp[0], 0
    for member in members:
        code = colours[member]
        spill += weights[member] * (seen[code] == now)
        seen[code] = now
        if spill >= enough:
            break
    return spill


@compiled
def weight_of(rules: Rules, members: Array) -> int:
    weight = 0
    for member in members:
        weight += rules.weights[member]
    return weight


@compiled
def claimed(claims: Claims, position: Array, turns: int, fixed: int) -> int:
    """The highest bound that is claimed for a position, or 0."""
    claim, bound = claims.first_alike[chain_of(claims, position)], 0
    while claim >= 0:
        other = claims.pool[claims.start[claim] : claims.start[claim + 1]]
        same = claims.turns[claim] == turns and claims.fixed[claim] <= fixed and len(other) == len(position)
        for index in range(len(position)):
            same = same and other[index] == position[index]
        if same:
            bound = max(bound, claims.bound[claim])
        claim = claims.next_alike[claim]
    return bound


@compiled
def group_gain(rules: Rules, scratch: Scratch, members: Array, turns: int, bound: int) -> int:
    """How far a group's cost is known to exceed what it has been charged, given the bound that is claimed for it."""
    weight, heaviest = weight_of(rules, members), rules.weights[members[0]]
    if rules.misses:  # Rules 3 and 8.
        return max(0, bound - (weight - heaviest if turns == 1 else 0))
    by_claim, gain = bound - (2 * weight - heaviest), heaviest  # Rules 3 and 4.
    for member in members:
        lighter = heaviest - rules.weights[member]
        if max(lighter, by_claim) < gain:
            gain = min(gain, lighter + spill_of(rules, scratch, members, rules.guess_of[member], gain - lighter))
    return int(max(by_claim, gain))


@compiled
def groups_make_up(rules: Rules, claims: Claims, scratch: Scratch, claim: int, guess: int, shortfall: int) -> bool:
    """Rule 3: whether the gains of the guess's groups add up to `shortfall`."""
    position, size = claims.pool[claims.start[claim] : claims.start[claim + 1]], claims.size[claim]
    turns, fixed = claims.turns[claim] - 1, max(claims.fixed[claim] - 1, 0)
    head, after, child = scratch.head, scratch.after, scratch.child
    for index in range(size - 1, -1, -1):
        code = rules.colours[position[index], guess]
        after[position[index]], head[code] = head[code], position[index]
    for first in position[:size]:
        code, count = rules.colours[first, guess], 0
        member, head[code] = head[code], -1
        while member >= 0:
            child[count], member = member, after[member]
            count += 1
        # Only a fixed word can make a group of one or two cost more than its charge.
        if count > (0 if fixed else 2) and rules.guess_of[first] != guess and shortfall > 0:
            end = add_clues(rules, position[size:], guess, first, child, count)
            shortfall -= group_gain(rules, scratch, child[:count], turns, claimed(claims, child[:end], turns, fixed))
    return shortfall <= 0


@compiled
def keep_parting(colours: Array, members: Array, guesses: Array) -> int:
    """Move the guesses that do not give all of `members` the same colours to the front, and count them."""
    first, left = colours[members[0]], 0
    for guess in guesses:
        for member in members[1:]:
            if colours[member, guess] != first[guess]:
                guesses[left] = guess
                left += 1
                break
    return left


@compiled
def drop_trapped(rules: Rules, claims: Claims, scratch: Scratch, claim: int, count: int) -> int:
    """Rule 6: drop the guesses that some trap inside the position refutes, and return how many are left."""
    position, guesses = claims.pool[claims.start[claim] : claims.start[claim + 1]], scratch.guesses
    for number in position:
        scratch.marks[number] = claim
    for first in position[: claims.size[claim]]:
        trap = claims.first_trap[first]
        while trap >= 0:
            members = claims.pool[claims.start[trap] : claims.start[trap] + claims.size[trap]]
            inside = len(members) < claims.size[claim] and claims.turns[trap] >= claims.turns[claim] - 1
            index = claims.start[trap]
            while inside and index < claims.start[trap + 1]:
                inside = scratch.marks[claims.pool[index]] == claim
                index += 1
            if inside and claims.turns[trap] >= claims.turns[claim]:
                return 0
            if inside:
                count = keep_parting(rules.colours, members, guesses[:count])
                if count == 0:
                    return 0
            trap = claims.next_trap[trap]
    return count


@compiled
def list_legal(rules: Rules, scratch: Scratch, clues: Array) -> int:
    """Put the guesses that keep to the clues in `scratch.guesses`, flag them, and return how many they are."""
    flags, count = scratch.flags, 0
    for guess in range(len(flags)):
        flags[guess] = 1
    for clue in clues:
        number = clue - len(rules.guess_of)
        has, wanted = rules.has[number // 2], np.uint8(number % 2)
        for guess in range(len(flags)):
            flags[guess] &= has[guess] == wanted
    for guess in range(len(flags)):
        scratch.guesses[count] = guess
        count += int(flags[guess])
    return count


@compiled
def check_claim(rules: Rules, claims: Claims, scratch: Scratch, claim: int) -> int:
    """HOLDS, or a guess for which the claim is not shown."""
    position, fixed = claims.pool[claims.start[claim] : claims.start[claim + 1]], claims.fixed[claim]
    size, turns, bound = claims.size[claim], claims.turns[claim], claims.bound[claim]
    members, wins, guesses = position[:size], scratch.flags, scratch.guesses
    weight = weight_of(rules, members)
    if size == 0:
        return HOLDS if bound <= 0 else 0
    if rules.misses and turns <= 0:  # Rule 8.
        return HOLDS if bound <= weight else 0
    if not rules.misses and turns < min(size, 2):  # Rule 2.
        return HOLDS

    count = list_legal(rules, scratch, position[size:])
    forced = fixed > 0 and scratch.flags[rules.opening[-fixed]] == 1  # Rule 7.
    if forced:
        guesses[0], count = rules.opening[-fixed], 1
    count = drop_trapped(rules, claims, scratch, claim, count)

    for guess in range(len(wins)):
        wins[guess] = 0
    for member in members:
        wins[rules.guess_of[member]] = 1
    for index in range(count):
        guess = guesses[index]
        won = rules.weights[rules.answer_of[guess]] if wins[guess] else 0
        if turns == 1:  # Rules 2 and 8.
            if bound > (weight - won if rules.misses else weight if won else IMPOSSIBLE):
                return int(guess)
            continue
        shortfall = bound if rules.misses else bound - (2 * weight - won)  # Rules 1 and 8.
        if shortfall <= 0:
            continue
        if turns == 2 or not rules.misses:
            enough = 1 if turns == 2 and not rules.misses else shortfall  # Rule 2.
            if (size - rules.groups[guess]) * rules.weights[members[-1]] >= enough:
                continue
            spill = spill_of(rules, scratch, members, guess, enough)
            if spill >= enough:
                continue
            shortfall -= spill
        skippable = not won and not forced and fixed <= 1  # Rule 5.
        if skippable and keep_parting(rules.colours, members, guesses[index : index + 1]) == 0:
            continue
        if not groups_make_up(rules, claims, scratch, claim, guess, shortfall):
            return int(guess)
    return HOLDS
