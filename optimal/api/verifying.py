"""`verify`: replay a tree, check a certificate, or both."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from optimal.api.loading import Stated, find_tree
from optimal.api.options import SearchOptions, open_budget
from optimal.audit.optimality import Judgement, differences, judge
from optimal.audit.replay import Replay, replay, replay_stored
from optimal.coach.record import Record
from optimal.game.errors import InputError, NoAnswerError
from optimal.game.files import StrPath
from optimal.game.game import Game, fingerprint
from optimal.game.limits import MAX_DEPTH
from optimal.game.paste import Rows, parse_history
from optimal.game.rules import Mode
from optimal.solver.budget import Progress
from optimal.tree.draft import Draft, assemble
from optimal.tree.formats import refusal, tree_from
from optimal.tree.listing import Listing
from optimal.tree.matching import as_branch, bundled_game, depth_mismatch, mismatch
from optimal.tree.strategy import Tree

if TYPE_CHECKING:
    from optimal.audit.certificate import Certificate
    from optimal.tree.parquet import Stored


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
    threads: int | None = None,
    progress: bool | Callable[[Progress], object] | None = None,
) -> Verification:
    """Check a tree, a certificate or both, trusting nothing in them. The tree's file may be in any format.

    `game`, `mode`, `max_depth` and `answers_only` say what is claimed. The files supply what is left out.
    A text tree of one branch is checked for the answers that fit the rows that it comes `after`.
    """
    if game is not None:
        mode, max_depth = mode or game.mode, game.max_depth if max_depth is None else max_depth
    stated = Stated(game, mode, max_depth, answers_only)
    return verify_stated(tree, certificate, stated, {"threads": threads, "progress": progress}, after)


def verify_stated(
    tree: Tree | StrPath | None, certificate: StrPath | None, stated: Stated, options: SearchOptions, after: Rows = ()
) -> Verification:
    source = tree if tree is None or isinstance(tree, Tree) else find_tree(tree, stated)
    if after:
        source, stated = _one_branch(source, stated, after)
    proof = None
    if certificate is not None:
        from optimal.audit.certificate import read_certificate

        proof = read_certificate(certificate)
    if source is not None:
        found = _verify_tree(source, proof, stated, options)
    elif proof is not None:
        found = _verify_certificate(proof, stated, options)
    else:
        raise InputError("There is nothing to verify. Give a tree, a certificate, or both.")
    if proof is None:
        return found
    return replace(found, claim=proof.claim, all_openers=found.valid and proof.opener is None)


def _one_branch(source: Tree | Stored | Listing | None, stated: Stated, after: Rows) -> tuple[Listing, Stated]:
    if not isinstance(source, Listing):
        raise InputError("--after is for a text tree that holds one branch. Leave it out.")
    game = stated.lists or Game.named()
    rows = parse_history(after, game)
    if not (answers := game.remaining(rows)):
        raise InputError("No answer fits the rows of --after. Check the colours.")
    return as_branch(source, rows, game), stated._replace(lists=game.replace(answers=answers))


def checked_tree(path: StrPath, stated: Stated) -> Tree:
    """A tree in any format. Whatever was stated of its game is checked first, as `verify` checks it."""
    source, game = find_tree(path, stated), None
    if stated != Stated():
        result = _replay(source, stated)
        if result.problems:
            hint = _mismatch(source, result, named=stated.lists is not None)
            raise NoAnswerError(refusal(str(getattr(source, "name", path)), result.problems[0], hint))
        game = result.game
    if isinstance(source, Listing):
        return tree_from(source, game)
    return source if isinstance(source, Tree) else source.trusted()


def _replay(source: Tree | Stored | Listing, stated: Stated, own: Game | None = None) -> Replay:
    """Replay a tree in the game that it and its user describe between them. A text tree's `own` may be given."""
    if isinstance(source, Listing):
        own = own or bundled_game(source.answers, source.possible_answers) or Game.named()
        game = stated.over(own, source.plays[0].guesses[0])
        return replay(assemble(source, game), game)
    if isinstance(source, Tree):
        return replay(Draft(source.root), stated.over(source.game, source.opener))
    return replay_stored(source, stated.over(source.tree.game, source.tree.opener))


def _mismatch(source: Tree | Stored | Listing, result: Replay, *, named: bool) -> str | None:
    if not result.problems:
        return None
    if isinstance(source, Listing):
        return mismatch(source, result.game, named=named)
    if result.problems[0].startswith("the tree is for another game"):
        return "This tree is for other lists, which its file holds: leave out the options that name lists."
    return depth_mismatch(len(result.distribution), result.game)


def _game_for_a_tree(proof: Certificate) -> Game:
    """The certificate's game. If that has no tree, the one with a guess more."""
    return proof.game.replace(max_depth=min(proof.game.max_depth + (proof.bound is None), MAX_DEPTH))


def _verify_tree(
    source: Tree | Stored | Listing, proof: Certificate | None, stated: Stated, options: SearchOptions
) -> Verification:
    if isinstance(source, Listing):
        own = _game_for_a_tree(proof) if proof else None
    else:
        own = source.game if isinstance(source, Tree) else source.tree.game
    result = _replay(source, stated, own)
    game, judgement, worst = result.game, Judgement([]), len(result.distribution)
    if proof is not None and not result.problems:
        check = partial(_check, proof, options)
        judgement = judge(proof, check, game, result.opener, result.units, own, worst, departure=result.departure)
    found = Verification(
        result.problems + judgement.problems,
        result.opener,
        game,
        optimality="proven" if judgement.proven else "unchecked",
        lower_bound=None if judgement.lower_bound is None else game.amount(judgement.lower_bound),
        min_depth=judgement.min_depth,
        format=source.format if isinstance(source, Listing) else "tree" if isinstance(source, Tree) else "parquet",
        mismatch=_mismatch(source, result, named=bool(stated.lists or own)),
    )
    if not result.complete:
        return found
    total, average = game.amount(result.units), result.units / sum(game.units.values())
    return replace(found, total=total, average=average, max_depth=worst, distribution=tuple(result.distribution))


def _verify_certificate(proof: Certificate, stated: Stated, options: SearchOptions) -> Verification:
    if found := differences(proof.game, stated.over(proof.game, proof.opener)):
        problems = [f"the certificate is for another game: {'; '.join(found)}"]
    else:
        problems = _check(proof, options)
    bound = None if proof.bound is None else proof.game.amount(proof.bound)
    return Verification(problems, proof.opener, proof.game, lower_bound=bound)


def _check(proof: Certificate, options: SearchOptions) -> list[str]:
    from optimal.audit.checker import check

    with open_budget(proof.game, options) as budget:
        stage = "Checking the certificate"
        return check(proof, options.get("threads"), lambda done, size: budget.report(Progress(stage, done, size)))
