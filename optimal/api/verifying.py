"""`verify`: replay a tree, check a certificate, or both."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal

from optimal.api.loading import Source, Stated, find_tree
from optimal.api.options import SearchOptions, open_budget
from optimal.api.replaying import held_tree, other_game, replay_stated
from optimal.audit.optimality import Checking, Judgement, judge_alone, judge_tree
from optimal.base.errors import InputError
from optimal.base.files import StrPath
from optimal.base.limits import MAX_DEPTH
from optimal.coach.record import Record
from optimal.formats.trees.listing import Listing
from optimal.formats.trees.matching import as_branch, bundled_game
from optimal.game.aim import Objective, require_objective
from optimal.game.game import Game
from optimal.game.paste import Rows, parse_history
from optimal.game.rules import Mode
from optimal.game.words import fingerprint
from optimal.solver.run.budget import Progress
from optimal.tree.strategy import Tree

if TYPE_CHECKING:
    from optimal.audit.certificate import Certificate


@dataclass(frozen=True)
class Verification(Record):
    """What holds. The tree's figures are None if there is no tree, or if it misses an answer."""

    _NOT_JSON = ("checked",)
    _DERIVED = ("valid", "game")

    problems: list[str]
    opener: str | None
    checked: Game = field(repr=False)
    """The game in which all this was checked."""
    total: int | float | None = None
    average: float | None = None
    max_depth: int | None = None
    distribution: tuple[int, ...] | None = None
    optimality: Literal["proven", "unchecked"] = "unchecked"
    """proven: the certificate holds, and its bound is the replayed total. A file's own claim counts for nothing."""
    all_openers: bool = False
    """Whether the certificate holds, and covers every opener."""
    lower_bound: int | float | None = None
    min_depth: int | None = None
    claim: str | None = None
    format: str | None = None
    mismatch: str | None = None
    """If the problems come from a tree for other lists, a deeper limit or one branch, that, with the option to pass."""
    objective: Objective = "total"
    """For "wins" the tree may overrun the depth limit, and `optimality` and `lower_bound` are about `misses`."""
    misses: int | float | None = None
    missed: tuple[str, ...] = ()

    @property
    def valid(self) -> bool:
        return not self.problems

    @property
    def game(self) -> dict[str, Any]:
        """The game for a report. Its lists get a name from their words, never from what a file calls them."""
        game, pair = self.checked, bundled_game(self.checked.answers)
        return {
            "words": pair.name if pair and (pair.answers, pair.guesses) == (game.answers, game.guesses) else None,
            "answers": len(game.answers),
            "guesses": len(game.guesses),
            "answers_sha256": fingerprint(game.answers),
            "guesses_sha256": fingerprint(game.guesses),
            "weighted": game.weights is not None,
            "mode": game.mode,
            "depth_limit": game.max_depth,
        }


def verify(
    tree: Tree | StrPath | None = None,
    certificate: StrPath | None = None,
    *,
    game: Game | None = None,
    mode: Mode | None = None,
    max_depth: int | None = None,
    answers_only: bool = False,
    after: Rows = (),
    objective: Objective | None = None,
    misses: float | None = None,
    threads: int | None = None,
    progress: bool | Callable[[Progress], object] | None = None,
) -> Verification:
    """Check a tree, a certificate or both, trusting nothing in them. The tree's file may be in any format.

    `game`, `mode`, `max_depth` and `answers_only` say what is claimed. The files supply what is left out.
    A text tree of one branch is checked for the answers that fit the rows that it comes `after`.

    With the `objective` "wins", or a claimed number of `misses`, the tree may overrun the depth limit. A file that
    plays for wins says so itself, unless the limit is given here: that alone claims that every game is won in it.
    """
    if game is not None:
        mode, max_depth = mode or game.mode, game.max_depth if max_depth is None else max_depth
    stated, options = Stated(game, mode, max_depth, answers_only), SearchOptions(threads=threads, progress=progress)
    return verify_stated(tree, certificate, stated, options, after, objective, misses)


def verify_stated(
    tree: Tree | StrPath | None,
    certificate: StrPath | None,
    stated: Stated,
    options: SearchOptions,
    after: Rows = (),
    objective: Objective | None = None,
    misses: float | None = None,
) -> Verification:
    if misses is not None:
        _require_misses(misses, objective, has_tree=tree is not None)
        objective = "wins"
    require_objective(objective or "total")
    source = tree if tree is None or isinstance(tree, Tree) else find_tree(tree, stated)
    if after:
        source, stated = _one_branch(source, stated, after)
    proof = None
    if certificate is not None:
        from optimal.audit.certificate import read_certificate

        proof = read_certificate(certificate)
    proven: Objective = "wins" if proof and proof.objective == "wins" else "total"
    if source is not None:
        if objective is None and stated.max_depth is None:
            objective = held.objective if (held := held_tree(source)) else proven
        return _verify_tree(source, proof, stated, objective or "total", misses, options)
    if proof is None:
        raise InputError("There is nothing to verify. Give a tree, a certificate, or both.")
    with _checking(proof.game, options) as checking:
        judgement = judge_alone(proof, stated.over(proof.game, proof.opener), objective, checking)
    return _reported(judgement, proof.game, proof, proven)


def _require_misses(misses: object, objective: Objective | None, *, has_tree: bool) -> None:
    if isinstance(misses, bool) or not isinstance(misses, int | float) or not 0 <= misses < math.inf:
        raise InputError(f"The misses are given as {misses!r}. Give a number, 0 or more.")
    if objective == "total" or not has_tree:
        raise InputError("--misses is a claim about a tree that plays for wins. Give the tree, and no other objective.")


def _one_branch(source: Source | None, stated: Stated, after: Rows) -> tuple[Listing, Stated]:
    if not isinstance(source, Listing):
        raise InputError("--after is for a text tree that holds one branch. Leave it out.")
    game = stated.lists or Game.named()
    rows = parse_history(after, game)
    if not (answers := game.remaining(rows)):
        raise InputError("No answer fits the rows of --after. Check the colours.")
    return as_branch(source, rows, game), stated._replace(lists=game.replace(answers=answers))


def _game_for_a_tree(proof: Certificate) -> Game:
    """The certificate's game. If that has no tree, the one with a guess more."""
    return proof.game.replace(max_depth=min(proof.game.max_depth + (proof.bound is None), MAX_DEPTH))


def _verify_tree(
    source: Source,
    proof: Certificate | None,
    stated: Stated,
    objective: Objective,
    misses: float | None,
    options: SearchOptions,
) -> Verification:
    tree = held_tree(source)
    own = tree.game if tree else _game_for_a_tree(proof) if proof else None
    result = replay_stated(source, stated, objective, own)
    game, opening = result.game, tree.aim.opener if tree else None
    with _checking(game, options) as checking:
        judgement = judge_tree(result, proof, checking, opening=opening, misses=misses, stored_game=own)
    found = replace(
        _reported(judgement, game, proof, objective),
        format=source.format if isinstance(source, Listing) else "tree" if isinstance(source, Tree) else "parquet",
        mismatch=other_game(source, result, objective, named=bool(stated.lists or own)),
    )
    if not result.complete:
        return found
    return replace(
        found,
        total=game.amount(result.units),
        average=result.units / game.mass,
        max_depth=len(result.distribution),
        distribution=tuple(result.distribution),
        misses=game.amount(result.units_missed),
        missed=tuple(result.missed),
    )


def _reported(judgement: Judgement, game: Game, proof: Certificate | None, objective: Objective) -> Verification:
    """The audit's verdict, copied. Nothing is decided here."""
    return Verification(
        judgement.problems,
        judgement.opener,
        game,
        optimality="proven" if judgement.proven else "unchecked",
        all_openers=judgement.all_openers,
        lower_bound=None if judgement.lower_bound is None else game.amount(judgement.lower_bound),
        min_depth=judgement.min_depth,
        claim=proof.claim if proof else None,
        objective=objective,
    )


@contextmanager
def _checking(game: Game, options: SearchOptions) -> Iterator[Checking]:
    with open_budget(game, options) as budget:
        stage = "Checking the certificate"
        yield Checking(options.get("threads"), lambda done, size: budget.report(Progress(stage, done, size)))
