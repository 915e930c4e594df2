"""Each guard in the checker's rules, with a forgery that gets through without it and no other guard stops.

A guard is taken out of the source, which then runs as plain Python, with every position on one hash chain, 32 claims
to a batch, and two levels of weight.
"""

import re
import sys
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

import numpy as np
import pytest

from optimal import Game, audit
from optimal.audit import checker
from optimal.audit.certificate import NONE, Certificate
from tests import naive

FOUR = ["ba", "ca", "da", "ea"]  # Each guess among them rules out only itself: a total of 10, in 4 turns.
B, C, D, E = FOUR
PARTS = "cd"  # Tells ca, da and ea apart.
BLANK = "zz"  # Tells nothing.


class Claim(NamedTuple):
    """`path` is the guesses that lead to it, each with an answer whose colours it got."""

    path: str
    bound: int
    members: tuple = ()


def forge(game, opener, bound, *claims, objective="total"):
    certificate = Certificate(game, opener, {}, np.zeros(0), np.zeros(0))
    rows, listed, place = [(NONE, NONE, NONE, bound)], [[]], {(): 0}
    for claim in claims:
        steps, last = tuple(claim.path.split()), (NONE, NONE, NONE)
        for end, step in enumerate(steps, 1):
            guess, answer = step.split(":")
            last = place[steps[: end - 1]], game.guesses.index(guess), certificate.answers.index(answer)
            if end < len(steps) and steps[:end] not in place:
                place[steps[:end]] = len(rows)
                rows.append((*last, 0))
                listed.append([])
        rows.append((*last, claim.bound))
        listed.append(sorted(map(certificate.answers.index, claim.members)))
    columns = dict(zip(("parent", "guess", "answer", "bound"), np.array(rows).T.copy(), strict=True))
    offsets = np.cumsum([0, *map(len, listed)])
    return Certificate(
        game, opener, columns, offsets, np.array([n for row in listed for n in row], np.int64), objective
    )


def game_of(answers=FOUR, extra=(), depth=6, mode="normal", weights=None):
    return Game(answers, extra, mode, depth, weights and dict(zip(answers, weights, strict=True)))


def misses(*args):
    return forge(*args, objective="wins")


THREE = (C, D, E)
# True and idle claims, enough of them to make a tally worth its time.
CROWD = [Claim("", 1, THREE)] * 3
# Any three of the four are lost, but only because the opening wastes their turn.
WASTED = [
    Claim(f"{guess}:{other}{more}", NONE)
    for guess, other in zip(FOUR, [C, B, B, B], strict=True)
    for more in ("", f" zz:{other}")
]
# After za, the clues bar zz for ca and da, which are then won in time. After bz they do not.
BARRING = game_of([C, D, "bb"], ["za", "bz", BLANK], 3, "hard")
# qra tells nothing, but bars two later words of the opening, and so saves a turn.
LONG = game_of(["bba", "cca", "dda"], ["zza", "zzz", "qqa", "rra", "qra"], 7, "strict")
PAIRS = [
    Claim(f"zza:bba {guess}:{other}{more}", bound)
    for guess, other in (("bba", "cca"), ("cca", "bba"), ("dda", "bba"))
    for more, bound in (("", 7), (f" qqa:{other}", 5))
]

#: By name: the guard's text, what is left without it, and the forgery.
GUARDS = {
    "a claim is for the same turns": (
        "claims.turns[claim] == turns and ",
        "",
        forge(game_of(), B, NONE, Claim("ba:ca ba:ca ba:ca ba:ca", NONE)),
    ),
    "a claim has no clue more": (
        "len(other) == len(position)",
        "len(other) >= len(position)",
        forge(game_of(THREE, [PARTS, BLANK, "za"], 3, "hard"), BLANK, NONE, Claim("za:ca", NONE)),
    ),
    "a claim has the same answers": (
        "same and other[index] == position[index]",
        "same",
        forge(game_of([*FOUR, "fg", "gh", "hi", "if"], ["za"]), "za", 26, Claim("za:ca", 10)),
    ),
    "a free position takes no claim from under the opening": (
        "claims.fixed[claim] <= fixed and ",
        "",
        forge(game_of(extra=[BLANK], depth=4), "ba,zz", 0, Claim("", NONE, FOUR), *WASTED),
    ),
    "the answer that is guessed pays no more": (
        " and rules.guess_of[first] != guess",
        "",
        forge(game_of([B], [BLANK]), f"{B},{BLANK}", 2, Claim("ba:ba", 2)),
    ),
    "a member that leaves no clash gains nothing": (
        "gain = min(gain, lighter + spill_of(",
        "gain = min(gain, 1 + lighter + spill_of(",
        forge(game_of(["ab", "ba", "bb"], [BLANK]), BLANK, 9),
    ),
    "a lighter member may be the best guess": (
        "if max(lighter, by_claim) < gain:",
        "if lighter == 0:",
        forge(game_of(["aa", "bc", "cb"], [BLANK], weights=[5, 4, 4]), BLANK, 36),
    ),
    "the last turn's misses are charged once": (
        "(weight - heaviest if turns == 1 else 0)",
        "0",
        misses(game_of(depth=2), B, 3, Claim("ba:ca", 2)),
    ),
    "a trap claims that there is no tree": (
        " & (claims.bound == IMPOSSIBLE)",
        "",
        forge(game_of(), None, NONE, Claim("", 0, THREE)),
    ),
    "a trap is not under the opening": (
        "(np.diff(certificate.offsets) > 0) & ",
        "",
        forge(BARRING, "za,zz", NONE, Claim("bz:ca", NONE)),
    ),
    "a trap is smaller": (
        "claims.size[trap] < claims.size[claim] and ",
        "",
        forge(game_of(), None, NONE, Claim("", NONE, FOUR)),
    ),
    "a trap has the turns of a group": (
        " and claims.turns[trap] >= claims.turns[claim] - 1",
        "",
        forge(game_of(), B, NONE, Claim("ba:ca ba:ca ba:ca ba:ca ba:ca", NONE, (C, D))),
    ),
    "a trap's answers are all there": (
        "index = claims.start[trap]\n",
        "index = claims.start[trap] + claims.size[trap]\n",
        forge(
            game_of([*THREE, "cg"], ["za", PARTS], 3),
            "za",
            NONE,
            Claim("za:ca", NONE),
            Claim("za:ca za:ca", NONE, (C, "cg")),
        ),
    ),
    "a trap's clues are all there": (
        "index < claims.start[trap + 1]",
        "index < claims.start[trap] + claims.size[trap]",
        forge(game_of([*THREE, "dc"], [PARTS, BLANK], 3, "hard"), BLANK, NONE, Claim("ca:da", NONE, THREE)),
    ),
    "a trap that settles a claim has all its turns": (
        "if inside and claims.turns[trap] >= claims.turns[claim]:",
        "if inside:",
        forge(game_of(THREE, [PARTS], 2), None, NONE, Claim("ca:da", NONE, (C, D))),
    ),
    "no answers cost nothing": (
        "claims.bound[claim] == 0:",
        "claims.bound[claim] == 0 or size == 0:",
        forge(game_of(), None, 0, Claim("ba:ca ba:ba", 1)),
    ),
    "with no turn left, no more is missed than there is": (
        "if claims.bound[claim] <= claims.weight[claim]:",
        "if True:",
        misses(game_of(depth=1), None, 0, Claim("ba:ca", 4)),
    ),
    "one turn and two answers miss only one": (
        "if not rules.misses and turns < min(size, 2):",
        "if turns < min(size, 2):",
        misses(game_of(depth=1), None, 4),
    ),
    "one answer needs only one turn": (
        "turns < min(size, 2)",
        "turns < 2",
        forge(game_of([B], depth=1), None, NONE),
    ),
    "the last guess wins its own weight": (
        "weight - won if rules.misses",
        "weight if rules.misses",
        misses(game_of(depth=1, weights=[1, 2, 3, 4]), None, 7),
    ),
    "a guess that wins pays for no second": (
        "2 * claims.weight[claim] - won",
        "2 * claims.weight[claim]",
        forge(game_of([B, C], weights=[3, 2]), None, 8),
    ),
    "a clash is a miss only with two turns left": (
        "if turns == 2 or not rules.misses:",
        "if True:",
        misses(game_of(depth=4), None, 1),
    ),
    "a clash with two turns left is only one miss": (
        "if turns == 2 and not rules.misses else",
        "if turns == 2 else",
        misses(game_of(depth=2), None, 3),
    ),
    "a clash is fatal only with two turns left": (
        "if turns == 2 and not rules.misses else",
        "if not rules.misses else",
        forge(game_of(), None, NONE),
    ),
    "a tally is no count of misses with three turns left": (
        "rules.misses and turns > 2",
        "False",
        misses(game_of(depth=4), B, 1, *[Claim("ba:ca ba:ca", 1)] * 3),
    ),
    "a tally rounds weights down": (
        'side="right") - 1',
        'side="left")',
        forge(game_of(THREE, weights=[5, 2, 1]), E, 18, *CROWD),
    ),
    "a tally leaves the heaviest of each group out": (
        "spill[lane] -= drop * tally.groups[lane]",
        "spill[lane] -= drop * tally.groups[lane] * (level == len(tally.drops) - 1)",
        forge(game_of(THREE, weights=[9, 1, 1]), C, 15, *CROWD),
    ),
    "a tally serves one guess": (
        "spill.fill(0)",
        "pass",
        forge(game_of(["baa", "caa", "daa", "eaa"], ["cde"], mode="hard"), None, 9, Claim("baa:caa", 5)),
    ),
    "a guess that may win is not passed on an outsider's spill": (
        "needed[lane] + prize",
        "needed[lane]",
        forge(game_of([B, C]), None, 4),
    ),
    "a guess that wins needs its weight more in spill": (
        "needed[lane] + won",
        "needed[lane]",
        forge(game_of([B, C]), None, 4),
    ),
    "a guess that parts a trap is not trapped": (
        "keep_only(left, traps.parting[row])",
        "left.fill(0)",
        forge(game_of(THREE, [PARTS], 2), None, NONE, Claim("ca:da", NONE, (C, D))),
    ),
    "a fixed word that the clues forbid is not played": (
        "if left[byte] & bit:",
        "if True:",
        forge(game_of([B, C], [BLANK], mode="hard"), f"{B},{BLANK}", 4, Claim("ba:ca", 2)),
    ),
    "a listed claim is free of the opening": (
        "        if end == start[claim] and above != NONE:\n",
        "        claims.fixed[claim] += max(claims.fixed[above] - 1, 0) * (above != NONE)\n"
        "        if end == start[claim] and above != NONE:\n",
        forge(BARRING, "za,zz", NONE, Claim("bz:ca", NONE, (C, D))),
    ),
    "the only answer is no useless guess": (
        " and not won",
        "",
        forge(game_of([B]), None, NONE),
    ),
    "a fixed word is never skipped": (
        " and guess != rules.opening[-1]",
        "",
        forge(game_of(extra=[BLANK]), BLANK, NONE),
    ),
    "no guess is skipped before a fixed word": (
        "fixed == 1 and guess != rules.opening[-1]",
        "guess != rules.opening[-fixed]",
        forge(LONG, "zza,zzz,qqa,rra", 13, Claim("zza:bba", 10), *PAIRS),
    ),
    "normal mode has no clues": (
        "(rules.hard and present)",
        "present",
        forge(game_of(extra=[PARTS], depth=3), B, NONE, Claim("ba:ca", NONE)),
    ),
    "hard mode bars no letter": (
        "if rules.strict or",
        "if rules.hard or",
        forge(game_of(["caa", "daa", "eaa"], ["cdz", "zzz"], 3, "hard"), "zzz", NONE, Claim("zzz:caa", NONE)),
    ),
}


MODULES = "positions", "pace", "proof", "batch", "checker"
SOURCES = {name: Path(audit.__file__).with_name(f"{name}.py").read_text(encoding="utf-8") for name in MODULES}


@cache
def plain(source):
    return compile(re.sub(r"@(kernel|step|inlined)\n", "", source), "<audit>", "exec")


def problems(monkeypatch, certificate, guard="", without=""):
    with monkeypatch.context() as patch:
        for name, source in SOURCES.items():
            module = ModuleType(f"optimal.audit.{name}")
            patch.setitem(sys.modules, module.__name__, module)
            exec(plain(source.replace(guard, without)), vars(module))
            vars(module).update(chain_of=lambda claims, position: 0, BYTES=4, LANES=32, LEVELS=2)
        return module.check(certificate, threads=1)


@pytest.mark.parametrize("forgery", [forgery for _, _, forgery in GUARDS.values()], ids=GUARDS)
def test_a_forgery_is_false_and_is_stopped(forgery):
    assert checker.check(forgery, threads=1)
    if forgery.bound != 0:  # Otherwise the lie is in a later claim.
        wins = forgery.objective == "wins"
        missed, total = naive.best_with(forgery.game, forgery.opening, wins=wins)
        assert forgery.bound is None or (missed if wins else total) < forgery.bound


@pytest.mark.parametrize(("guard", "without", "forgery"), GUARDS.values(), ids=GUARDS)
def test_only_its_guard_stops_a_forgery(monkeypatch, guard, without, forgery):
    assert sum(source.count(guard) for source in SOURCES.values()) == 1
    assert problems(monkeypatch, forgery)
    assert problems(monkeypatch, forgery, guard, without) == []
