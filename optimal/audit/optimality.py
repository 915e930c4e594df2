"""When a certificate's lower bound and a tree's replayed total prove the tree optimal."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, Protocol

from optimal.game.game import Game


class Bound(Protocol):
    """What a certificate says: no tree for `game` with `opener` (None: any) totals less than `bound`."""

    @property
    def game(self) -> Game: ...
    @property
    def opener(self) -> str | None: ...
    @property
    def bound(self) -> int | None: ...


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
) -> Judgement:
    """Weigh a certificate against a tree that is valid in `game`. `check` can take minutes, so it comes last.

    `game` may be the tree's `stored_game` with a lower depth limit. A certificate for the stored game then
    serves too: the tree is valid there as well, and a lower limit only takes rivals away. So does a proof
    that no tree exists within one guess fewer than this tree's `worst` case, which is then the least.
    """
    shallowest = certificate.bound is None and certificate.game.max_depth + 1 == worst
    if shallowest or (certificate.game == stored_game and game.max_depth < certificate.game.max_depth):
        game = game.replace(max_depth=certificate.game.max_depth)
    if found := differences(certificate.game, game):
        return Judgement([f"the certificate is for another game: {'; '.join(found)}"])
    if game.weights is not None:
        return Judgement(["certificates do not cover weighted answers"])
    if certificate.opener not in (None, opener):
        return Judgement([f"the certificate covers only the opener {certificate.opener}, not {opener}"])
    if not shallowest and (certificate.bound is None or certificate.bound > total):
        claim = "no tree exists" if certificate.bound is None else f"no total is below {certificate.bound}"
        return Judgement([f"the certificate says that {claim}, and this tree totals {total}"])
    if problems := check():
        return Judgement([f"the certificate fails: {problem}" for problem in problems])
    return Judgement([], certificate.bound, certificate.bound == total, worst if shallowest else None)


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
