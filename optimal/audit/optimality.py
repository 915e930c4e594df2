"""The verdict: what a replayed tree and a certificate show between them. Nothing else decides what is proven."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from optimal.audit.replay import Replay, differences
from optimal.game.game import Game

if TYPE_CHECKING:
    from optimal.audit.certificate import Certificate

_DIGITS_SHOWN = 1e-9  # Fractional weights are printed to ten digits, so a claim need match no more.


class Checking(NamedTuple):
    """How to run the checker. It has no say in the verdict."""

    threads: int | None = None
    on_progress: Callable[[int, int], None] | None = None


class Judgement(NamedTuple):
    """All but `problems` and `opener` are set only if there are no problems, and the certificate holds."""

    problems: list[str]
    opener: str | None
    """The opener, or the fixed opening, that the rest is about."""
    all_openers: bool = False
    lower_bound: int | None = None
    proven: bool = False
    """The tree meets the lower bound."""
    min_depth: int | None = None
    """No tree has a smaller worst case than this one."""


def judge_tree(
    tree: Replay,
    certificate: Certificate | None,
    checking: Checking,
    *,
    opening: str | None = None,
    misses: float | None = None,
    stored_game: Game | None = None,
) -> Judgement:
    """Weigh a replay, the `opening` and the `misses` that are claimed for it, and a certificate if there is one.

    The replay's game may be the tree's `stored_game` with a lower depth limit. A certificate for the stored game then
    serves too: the tree is valid there as well, and a lower limit only takes rivals away. So does a proof that no tree
    exists within one guess fewer than this tree's worst case, which is then the least.
    """
    opener = opening if opening and not tree.departure(opening) else tree.opener
    problems = tree.problems + _false_misses(tree, misses)
    if not problems and not tree.complete:
        problems = ["the tree does not find every answer"]
    if problems or certificate is None:
        return Judgement(problems, opener)
    worst, bound, limit = len(tree.distribution), certificate.bound, certificate.game.max_depth
    shallowest = bound is None and limit + 1 == worst
    deeper = certificate.game.plays_like(stored_game) and tree.game.max_depth < limit
    game = tree.game.replace(max_depth=limit) if shallowest or deeper else tree.game
    problems = _other_game(certificate, game) or _other_aim(certificate, tree)
    if not problems and not shallowest:
        problems = _beaten(certificate, tree)
    if problems := problems or [f"the certificate fails: {problem}" for problem in _check(certificate, checking)]:
        return Judgement(problems, opener)
    if len(certificate.opening) > 1:  # The proof is only among the trees that keep to it, whatever else is claimed.
        opener = ",".join(certificate.opening)
    return Judgement([], opener, not certificate.opening, bound, bound == tree.cost, worst if shallowest else None)


def judge_alone(certificate: Certificate, game: Game, objective: str | None, checking: Checking) -> Judgement:
    """Weigh a certificate that is claimed to be for this game and objective."""
    problems = _other_game(certificate, game)
    if not problems and objective not in (None, certificate.objective):
        problems = [f"the certificate is for the objective {certificate.objective}, not {objective}"]
    if problems := problems or _check(certificate, checking):
        return Judgement(problems, certificate.opener)
    return Judgement([], certificate.opener, not certificate.opening, certificate.bound)


def _check(certificate: Certificate, checking: Checking) -> list[str]:
    from optimal.audit.checker import check  # A replay alone loads no compiler.

    return check(certificate, checking.threads, checking.on_progress)


def _false_misses(tree: Replay, claimed: float | None) -> list[str]:
    found = tree.game.amount(tree.units_missed)
    if claimed is None or not tree.complete:
        return []
    if claimed == found or (isinstance(found, float) and math.isclose(claimed, found, rel_tol=_DIGITS_SHOWN)):
        return []
    return [f"the claim is {claimed:.10g} missed within {tree.game.max_depth}, and the replay gives {found:.10g}"]


def _other_game(certificate: Certificate, game: Game) -> list[str]:
    found = differences(certificate.game, game)
    return [f"the certificate is for another game: {'; '.join(found)}"] if found else []


def _other_aim(certificate: Certificate, tree: Replay) -> list[str]:
    if certificate.opener and (where := tree.departure(certificate.opener)):
        if len(certificate.opening) > 1:
            return [f"the certificate covers only the opening {certificate.opener}, and {where}"]
        return [f"the certificate covers only the opener {certificate.opener}, not {tree.opener}"]
    if (certificate.objective == "wins") != tree.overtime:
        about, aim = ("totals", "the most wins") if tree.overtime else ("misses", "the least total")
        return [f"the certificate is about {about}, and this tree plays for {aim}"]
    return []


def _beaten(certificate: Certificate, tree: Replay) -> list[str]:
    """The tree itself may show the certificate to be false, and that saves checking it."""
    bound, amount = certificate.bound, tree.game.amount
    if bound is not None and bound <= tree.cost:
        return []
    least, verb = ("no tree misses less than", "misses") if tree.overtime else ("no total is below", "totals")
    claim = "no tree exists" if bound is None else f"{least} {amount(bound)}"
    return [f"the certificate says that {claim}, and this tree {verb} {amount(tree.cost)}"]
