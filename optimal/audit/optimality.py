"""When a certificate's lower bound and a tree's replayed total prove the tree optimal."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, Protocol

from optimal.game.game import Game


class Bound(Protocol):
    """What a certificate says: no tree for `game` with `opener` (None: any) totals less than `bound`, or
    for the objective "wins", misses less."""

    @property
    def game(self) -> Game: ...
    @property
    def opener(self) -> str | None: ...
    @property
    def bound(self) -> int | None: ...
    @property
    def objective(self) -> str: ...


class Judgement(NamedTuple):
    """`lower_bound` is set if the certificate holds and covers the tree; `proven`, if the tree meets it.

    `min_depth` is set instead if the certificate shows that no tree has a smaller worst case.
    """

    problems: list[str]
    lower_bound: int | None = None
    proven: bool = False
    min_depth: int | None = None


def judge(
    certificate: Bound,
    check: Callable[[], list[str]],
    game: Game,
    opener: str,
    total: int,
    stored_game: Game | None = None,
    worst: int | None = None,
    *,
    misses: int | None = None,
    departure: Callable[[str], str | None] = lambda opening: "it was not replayed against that",
) -> Judgement:
    """Weigh a certificate against a tree that is valid in `game`. `check` can take minutes, so it comes last.

    `game` may be the tree's `stored_game` with a lower depth limit. A certificate for the stored game then
    serves too: the tree is valid there as well, and a lower limit only takes rivals away. So does a proof
    that no tree exists within one guess fewer than this tree's `worst` case, which is then the least.

    A tree that plays for wins gives its `misses`, in units, and is judged on those alone. `departure` says where
    the tree leaves a fixed opening of several words, if it does.
    """
    shallowest = certificate.bound is None and certificate.game.max_depth + 1 == worst
    if shallowest or (certificate.game == stored_game and game.max_depth < certificate.game.max_depth):
        game = game.replace(max_depth=certificate.game.max_depth)
    if found := differences(certificate.game, game):
        return Judgement([f"the certificate is for another game: {'; '.join(found)}"])
    if certificate.opener and "," in certificate.opener:
        if where := departure(certificate.opener):
            return Judgement([f"the certificate covers only the opening {certificate.opener}, and {where}"])
    elif certificate.opener not in (None, opener.split(",")[0]):
        return Judgement([f"the certificate covers only the opener {certificate.opener}, not {opener}"])
    if (certificate.objective == "wins") != (misses is not None):
        about, aim = ("misses", "the least total") if misses is None else ("totals", "the most wins")
        return Judgement([f"the certificate is about {about}, and this tree plays for {aim}"])
    bound, cost = certificate.bound, total if misses is None else misses
    if not shallowest and (bound is None or bound > cost):
        least, verb = ("no total is below", "totals") if misses is None else ("no tree misses less than", "misses")
        claim = "no tree exists" if bound is None else f"{least} {game.amount(bound)}"
        return Judgement([f"the certificate says that {claim}, and this tree {verb} {game.amount(cost)}"])
    if problems := check():
        return Judgement([f"the certificate fails: {problem}" for problem in problems])
    return Judgement([], bound, bound == cost, worst if shallowest else None)


def differences(found: Game, wanted: Game) -> list[str]:
    """Each way in which the game that a file is for is not the one wanted. Empty if they are the same."""
    notes = [
        list_difference("answers", found.answers, wanted.answers),
        list_difference("guesses", found.guesses, wanted.guesses),
    ]
    if found.letters != wanted.letters and "graphemes" in (found.letters, wanted.letters):
        notes.append(f"--letters {found.letters}, not {wanted.letters}")
    if found.mode != wanted.mode:
        notes.append(f"{found.mode} mode, not {wanted.mode}")
    if found.max_depth != wanted.max_depth:
        notes.append(f"depth limit {found.max_depth}, not {wanted.max_depth}")
    if found.weights != wanted.weights:
        notes.append("no weights" if found.weights is None else "other weights")
    return [note for note in notes if note]


def list_difference(name: str, found: tuple[str, ...], wanted: tuple[str, ...]) -> str | None:
    """Name some of the words that are in only one of two lists."""
    sides = {"lack": sorted(set(wanted) - set(found)), "add": sorted(set(found) - set(wanted))}
    parts = [
        f"{verb} {', '.join(words[:6])}{f' and {len(words) - 6:,} more' if len(words) > 6 else ''}"
        for verb, words in sides.items()
        if words
    ]
    return f"its {name} {', and '.join(parts)}" if parts else None
