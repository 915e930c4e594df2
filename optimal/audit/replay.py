"""Play every answer through a tree, with the audit's own rules, and report what breaks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from optimal.audit.rules import broken_rule, colours_of
from optimal.formats.trees.draft import Draft
from optimal.game.game import Game
from optimal.game.nodes import Node, spell

if TYPE_CHECKING:
    from optimal.formats.trees.parquet import Stored


@dataclass
class Replay:
    """What playing a tree showed. The counts by node are keyed by id(node)."""

    game: Game
    opener: str
    overtime: bool  # It plays for wins, and may overrun the depth limit.
    problems: list[str] = field(default_factory=list)
    turns: dict[str, int] = field(default_factory=dict)  # for each answer that is found
    depth: dict[int, int] = field(default_factory=dict)
    remaining: Counter[int] = field(default_factory=Counter)
    units_left: Counter[int] = field(default_factory=Counter)
    winners: set[int] = field(default_factory=set)
    units_onward: Counter[int] = field(default_factory=Counter)
    histories: list[list[tuple[str, str]]] = field(default_factory=list)  # for each answer that is found

    @property
    def complete(self) -> bool:
        """Whether every answer is found. If not, the tree has no total."""
        return len(self.turns) == len(self.game.answers)

    @property
    def units(self) -> int:
        """The total over the answers that are found."""
        return sum(self.game.units[answer] * turn for answer, turn in self.turns.items())

    @property
    def missed(self) -> list[str]:
        """The answers that are not found within the depth limit."""
        limit = self.game.max_depth
        return [answer for answer in self.game.answers if self.turns.get(answer, limit + 1) > limit]

    @property
    def units_missed(self) -> int:
        return sum(self.game.units[answer] for answer in self.missed)

    @property
    def cost(self) -> int:
        """What the tree plays to keep low, in units."""
        return self.units_missed if self.overtime else self.units

    @property
    def distribution(self) -> list[int]:
        """How many answers are won in 1, 2, ... guesses."""
        counts = Counter(self.turns.values())
        return [counts[turn] for turn in range(1, max(counts, default=0) + 1)]

    def departure(self, opening: str) -> str | None:
        """A place where the tree does not play a word of the opening, though its turn has come and it is legal."""
        for history in self.histories:
            for turn, (word, (guess, _)) in enumerate(zip(opening.split(","), history, strict=False)):
                if guess != word and not broken_rule(self.game.require_word(word), history[:turn], self.game.mode):
                    return f"this tree plays {guess} {f'after {spell(history[:turn])}' if turn else 'first'}"
        return None


def replay(draft: Draft, game: Game, *, overtime: bool = False) -> Replay:
    """Check that the tree finds each answer with guesses that are listed and legal: in time, unless `overtime`."""
    result = Replay(game, draft.root.guess, overtime, list(draft.problems))
    listed, checked = set(game.guesses), set()
    for answer in game.answers:
        if answer in draft.lost:
            continue
        path, history = _play(draft.root, answer)
        for turn, node in enumerate(path):
            if (rows := tuple(history[:turn])) not in checked:  # Not by node: two histories may share one.
                checked.add(rows)
                result.depth[id(node)] = turn + 1
                if node.guess not in listed:
                    result.problems.append(f"{draft.at(node)}{node.guess} is not on the list of guesses")
                elif rule := broken_rule(node.guess, rows, game.mode):
                    result.problems.append(f"{draft.at(node)}{node.guess} is illegal in {game.mode} mode: {rule}")
            result.remaining[id(node)] += 1
            result.units_left[id(node)] += game.units[answer]
            result.units_onward[id(node)] += game.units[answer] * (len(path) - turn)

        if path[-1].guess != answer:
            result.problems.append(
                f"{draft.at(path[-1])}the answer {answer} is missing: the tree stops at {spell(history)}"
            )
            continue
        result.turns[answer] = len(path)
        result.winners.add(id(path[-1]))
        result.histories.append([*history, (answer, "G" * game.length)])
        if len(path) > game.max_depth and not overtime:
            result.problems.append(
                f"{draft.at(answer) or draft.at(path[-1])}{answer} takes {len(path)} guesses, "
                f"over the limit of {game.max_depth}: {' '.join(node.guess for node in path)}"
            )
    return result


def _play(root: Node, answer: str) -> tuple[list[Node], list[tuple[str, str]]]:
    """The nodes that this answer passes and their rows, up to the win or to a missing branch."""
    path, history = [root], []
    while (guess := path[-1].guess) != answer:
        colours = colours_of(guess, answer)
        history.append((guess, colours))
        if colours not in path[-1].children:
            break
        path.append(path[-1].children[colours])
    return path, history


def replay_stored(stored: Stored, claimed: Game, *, overtime: bool = False) -> Replay:
    """Replay a tree file in the claimed game, and check the file's own figures as well.

    The guesses, mode and depth limit may differ from the file's. The answers, their weights and the tiles may not.
    """
    own = stored.tree.game
    places = {id(node): f"node {number}" for node, number in zip(stored.nodes, stored.columns["node"], strict=True)}
    draft = Draft(stored.tree.root, places)
    if not stored.intact:
        draft.problems.append("the file was edited after it was written: its digest does not match")
    if (claimed.answers, claimed.weights, claimed.alphabet.cutting) != (own.answers, own.weights, own.alphabet.cutting):
        found = own.replace(mode=claimed.mode, max_depth=claimed.max_depth)
        draft.problems.append(f"the tree is for another game: {'; '.join(differences(found, claimed))}")
        claimed = found
    result = replay(draft, claimed, overtime=overtime)
    result.problems += _false_figures(stored, result)
    if (opening := stored.tree.aim.opener) and claimed.mode == own.mode and (where := result.departure(opening)):
        result.problems.append(f"the file gives the opening {opening}, and {where}")
    return result


def _false_figures(stored: Stored, result: Replay) -> Iterator[str]:
    """Where a tree file's own figures differ from the replay's."""
    misses = result.game.amount(result.units_missed)
    if result.game.max_depth == stored.tree.game.max_depth and stored.misses not in (None, misses):
        yield f"the file gives {stored.misses} as its misses, and the replay gives {misses}"
    for row, node in enumerate(stored.nodes):
        place = f"node {stored.columns['node'][row]} ({node.guess})"
        if id(node) not in result.depth:
            yield f"{place}: no answer leads here"
            continue
        true = {
            "depth": result.depth[id(node)],
            "remaining": result.remaining[id(node)],
            "weight": result.game.amount(result.units_left[id(node)]),
            "can_win": id(node) in result.winners,
            "total": result.game.amount(result.units_onward[id(node)]),
        }
        for column, figure in true.items():
            stated = stored.columns[column][row] if column in stored.columns else figure  # Version 1 has fewer.
            if stated != (float(figure) if isinstance(stated, float) else figure):
                yield f"{place}: the file gives {column} {stated}, and the replay gives {figure}"


def differences(found: Game, wanted: Game) -> list[str]:
    """Each way in which the game that a file is for is not the one wanted. Empty if they are the same."""
    notes = [
        list_difference("answers", found.answers, wanted.answers),
        list_difference("guesses", found.guesses, wanted.guesses),
    ]
    if (tiles := found.alphabet.cutting) != (other := wanted.alphabet.cutting):
        notes.append(f"tiles {tiles or 'of one letter'}, not {other or 'of one letter'}")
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
