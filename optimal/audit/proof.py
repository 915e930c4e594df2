"""Rules 1 to 8 of docs/certificates.md, as plain loops: which guesses a claim must refute, and whether it does."""

from typing import NamedTuple

import numpy as np

from optimal.audit.certificate import NONE
from optimal.audit.positions import (
    IMPOSSIBLE,
    Array,
    Claims,
    Rules,
    Traps,
    add_clues,
    answers_in,
    claimed,
    clues_in,
    position_of,
    step,
    weight_of,
)


class Scratch(NamedTuple):
    """One thread's working space."""

    marks: Array  # By answer or clue: the claim whose position holds it.
    seen: Array  # By colours: the stamp under which they were last met.
    stamp: Array
    head: Array  # By colours: the first answer of that group; `after` links the rest.
    after: Array
    child: Array


def new_scratch(rules: Rules) -> Scratch:
    longest = len(rules.weights) + len(rules.keeping)
    marks, seen, stamp, head, after = np.full((5, longest), NONE)
    return Scratch(marks, seen, stamp, head, after, child=np.zeros(longest, np.uint32))


@step
def open_guesses(rules: Rules, claims: Claims, traps: Traps, scratch: Scratch, claim: int, left: Array) -> None:
    """Of the bits in `left`, one for each guess, clear those of the guesses that the claim need not refute."""
    size, turns, fixed = claims.size[claim], claims.turns[claim], claims.fixed[claim]
    if claims.bound[claim] == 0:  # No cost is negative.
        left.fill(0)
    elif size == 0:  # It costs nothing, and `refutes` says so for any guess.
        return
    elif rules.misses and turns <= 0:  # Rule 8.
        if claims.bound[claim] <= claims.weight[claim]:
            left.fill(0)
    elif not rules.misses and turns < min(size, 2):  # Rule 2.
        left.fill(0)
    else:
        for clue in clues_in(claims, claim):
            keep_only(left, rules.keeping[clue - len(rules.weights)])
        if fixed:  # Rule 7.
            byte, bit = rules.opening[-fixed] // 8, 1 << rules.opening[-fixed] % 8
            if left[byte] & bit:
                left.fill(0)
                left[byte] = bit
        drop_trapped(claims, traps, scratch, claim, left)


@step
def keep_only(left: Array, kept: Array) -> None:
    for byte in range(len(left)):
        left[byte] &= kept[byte]


@step
def drop_trapped(claims: Claims, traps: Traps, scratch: Scratch, claim: int, left: Array) -> None:
    """Rule 6: drop the guesses that some trap inside the position refutes."""
    for number in position_of(claims, claim):
        scratch.marks[number] = claim
    for first in answers_in(claims, claim):
        for row in range(traps.start[first], traps.start[first + 1]):
            trap = traps.claim[row]
            inside = claims.size[trap] < claims.size[claim] and claims.turns[trap] >= claims.turns[claim] - 1
            index = claims.start[trap]
            while inside and index < claims.start[trap + 1]:
                inside = scratch.marks[claims.pool[index]] == claim
                index += 1
            if inside and claims.turns[trap] >= claims.turns[claim]:
                left.fill(0)
            elif inside:
                keep_only(left, traps.parting[row])


@step
def shortfall_of(rules: Rules, claims: Claims, claim: int, won: int) -> int:
    """Rules 1 and 8: what the claim needs of a guess that wins `won` at once, beyond what any such guess costs."""
    return int(claims.bound[claim] - (0 if rules.misses else 2 * claims.weight[claim] - won))


@step
def spill_needed(rules: Rules, claims: Claims, claim: int, won: int) -> int:
    """Rules 1, 2 and 8: the spill that refutes such a guess, or IMPOSSIBLE if its spill does not count."""
    turns, shortfall = claims.turns[claim], shortfall_of(rules, claims, claim, won)
    if rules.misses and turns > 2:
        return IMPOSSIBLE
    return min(shortfall, 1) if turns == 2 and not rules.misses else shortfall


@step
def refutes(rules: Rules, claims: Claims, scratch: Scratch, claim: int, guess: int, won: int) -> bool:
    """Whether the guess is shown to cost what is claimed. `won` is its weight if it is in the position, else 0."""
    members, turns, fixed = answers_in(claims, claim), claims.turns[claim], claims.fixed[claim]
    if len(members) == 0 or turns <= 0:  # `open_guesses` has passed the true claims of this kind.
        return False
    if turns == 1:  # Rules 2 and 8.
        weight = claims.weight[claim]
        return bool(claims.bound[claim] <= (weight - won if rules.misses else weight if won else IMPOSSIBLE))
    shortfall, needed = shortfall_of(rules, claims, claim, won), spill_needed(rules, claims, claim, won)
    if turns == 2 or not rules.misses:  # Rules 1, 2 and 8.
        spill = spill_of(rules, scratch, members, guess, needed)
        if spill >= needed:
            return True
        shortfall -= spill
    skippable = fixed == 0 or (fixed == 1 and guess != rules.opening[-1])  # Rule 7.
    if skippable and not won and is_one_group(rules.colours[guess], members):  # Rule 5.
        return True
    return groups_make_up(rules, claims, scratch, claim, guess, shortfall)


@step
def spill_of(rules: Rules, scratch: Scratch, members: Array, guess: int, enough: int) -> int:
    """The weight of the answers that share their colours with an earlier one, adding no further than `enough`."""
    colours, weights, seen = rules.colours[guess], rules.weights, scratch.seen
    scratch.stamp[0] += 1
    now, spill = scratch.stamp[0], 0
    for member in members:
        code = colours[member]
        spill += weights[member] * (seen[code] == now)
        seen[code] = now
        if spill >= enough:
            break
    return spill


@step
def is_one_group(colours: Array, members: Array) -> bool:
    alike = 0
    while alike < len(members) and colours[members[alike]] == colours[members[0]]:
        alike += 1
    return alike == len(members)


@step
def groups_make_up(rules: Rules, claims: Claims, scratch: Scratch, claim: int, guess: int, shortfall: int) -> bool:
    """Rule 3: whether the gains of the guess's groups add up to `shortfall`."""
    members, colours = answers_in(claims, claim), rules.colours[guess]
    turns, fixed = claims.turns[claim] - 1, max(claims.fixed[claim] - 1, 0)  # Rule 7.
    head, after, child = scratch.head, scratch.after, scratch.child
    for member in members[::-1]:
        after[member], head[colours[member]] = head[colours[member]], member
    for first in members:
        member, head[colours[first]], count = head[colours[first]], NONE, 0
        while member != NONE:
            child[count], member = member, after[member]
            count += 1
        # Only a fixed word can make a group of one or two cost more than its charge.
        if count > (0 if fixed else 2) and rules.guess_of[first] != guess and shortfall > 0:
            end = add_clues(rules, clues_in(claims, claim), guess, first, child, count)
            shortfall -= group_gain(rules, scratch, child[:count], turns, claimed(claims, child[:end], turns, fixed))
    return shortfall <= 0


@step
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
