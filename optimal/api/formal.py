"""A tree and a certificate as the plain text that the checker in formal/ reads. That checker trusts none of it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from optimal.api.loading import Stated
from optimal.api.replaying import checked_tree
from optimal.audit.replay import differences
from optimal.base.errors import InputError
from optimal.base.files import StrPath
from optimal.game.tiles import stand_ins
from optimal.tree.strategy import Tree

if TYPE_CHECKING:
    from optimal.audit.certificate import Certificate


def export_lean(tree: StrPath | None, certificate: StrPath | None, stated: Stated) -> str:
    """`optimal export --format lean`, for a tree, a certificate or both."""
    from optimal.audit.certificate import read_certificate

    proof = None if certificate is None else read_certificate(certificate)
    if tree is not None:
        return lean_text(checked_tree(tree, stated), proof)
    if proof is not None and (found := differences(proof.game, stated.over(proof.game, proof.opener))):
        raise InputError(f"The certificate is for another game: {'; '.join(found)}. Leave out the game's options.")
    return lean_text(None, proof)


def lean_text(tree: Tree | None, certificate: Certificate | None) -> str:
    """The form is described in docs/formal.md. The game and the opener are the certificate's, if there is one."""
    if certificate is not None:
        _require_covered(certificate, tree)
        game, answers, opener = certificate.game, certificate.answers, certificate.opener
    elif tree is not None:
        if tree.missed:
            raise InputError("The Lean checker does not cover a tree that misses answers. Use `optimal verify`.")
        game, answers, opener = tree.game, list(tree.game.answers), tree.opener
    else:
        raise InputError("There is nothing to export. Name a tree, a --certificate or both.")
    plain = dict(zip(game.guesses, stand_ins(game.guesses), strict=True))  # In Lean a tile is one character.
    tiles = {pair for word in plain if plain[word] != word for pair in zip(plain[word], word, strict=True)}
    lines = [
        "optimal-lean 1",
        f"mode {game.mode}",
        f"limit {game.max_depth}",
        *(f"tile {stand_in} {tile}" for stand_in, tile in sorted(tiles)),
        *([f"opener {plain[opener]}"] if opener else []),
        *(f"answer {plain[answer]} {game.units[answer]}" for answer in answers),
        *(f"guess {plain[guess]}" for guess in game.guesses),
        *(() if tree is None else _paths(tree, plain)),
        *(() if certificate is None else _claims(certificate)),
        "end\n",
    ]
    return "\n".join(lines)


def _require_covered(certificate: Certificate, tree: Tree | None) -> None:
    if certificate.objective != "total" or len(certificate.opening) > 1:
        what = "misses" if certificate.objective != "total" else "a fixed opening of several words"
        raise InputError(f"The Lean checker does not cover certificates about {what}. Use `optimal verify`.")
    if tree is None:
        return
    found = differences(certificate.game, tree.game.replace(max_depth=certificate.game.max_depth))
    if certificate.opener not in (None, tree.opener):
        found.append(f"the opener {certificate.opener}, not {tree.opener}")
    if certificate.bound is not None and tree.max_depth > certificate.game.max_depth:
        found.append(f"depth limit {certificate.game.max_depth}, and the tree takes {tree.max_depth}")
    if found:
        raise InputError(f"The certificate is not for this tree: {'; '.join(found)}. Export each by itself.")


def _paths(tree: Tree, plain: dict[str, str]) -> Iterator[str]:
    for visit in tree.visits:
        if visit.wins:
            yield " ".join(["path", *(plain[guess] for guess, _ in visit.history), plain[visit.node.guess]])


def _claims(certificate: Certificate) -> Iterator[str]:
    from optimal.audit.certificate import NONE

    offsets, listed = certificate.offsets.tolist(), certificate.listed.tolist()
    columns = (certificate.rows[name].tolist() for name in ("bound", "parent", "guess", "answer"))
    for row, (bound, parent, guess, answer) in enumerate(zip(*columns, strict=True)):
        after = ["start"] if parent == NONE else [parent, guess, answer]
        members = listed[offsets[row] : offsets[row + 1]]
        yield " ".join(map(str, ["claim", "impossible" if bound == NONE else bound, *after, *members]))
