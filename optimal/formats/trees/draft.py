"""From a listing of games to a tree, noting each place where the listing contradicts itself or the game."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache

from optimal.base.errors import InputError
from optimal.base.files import quote
from optimal.formats.trees.listing import Listing, Play
from optimal.game.feedback import score
from optimal.game.game import Game
from optimal.game.nodes import Node, spell


@dataclass
class Draft:
    """A tree that may be wrong, and where in its file each part stands."""

    root: Node
    node_places: dict[int, str] = field(default_factory=dict)  # by id(node)
    answer_places: dict[str, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    lost: set[str] = field(default_factory=set)  # answers whose game is missing; `problems` says why

    def at(self, part: Node | str) -> str:
        """The start of a message about a node or an answer, such as 'line 12: '."""
        place = self.node_places.get(id(part)) if isinstance(part, Node) else self.answer_places.get(part)
        return f"{place}: " if place else ""


def assemble(listing: Listing, game: Game) -> Draft:
    """Merge the games into one tree. Branches follow the true colours, whatever the file says they are."""
    plays = _normalised(listing, game)
    draft = Draft(Node(plays[0].guesses[0]))
    draft.node_places[id(draft.root)] = plays[0].place
    clashes: set[tuple[int, str]] = set()
    for play in plays:
        answer = play.guesses[-1]
        if not (play.sure or (answer in game.units and play.could_win)):
            continue
        if answer not in game.units:
            draft.problems.append(f"{play.place}: the game ends in {answer}, which is not a listed answer")
        elif _add(draft, play, clashes):
            draft.answer_places.setdefault(answer, play.place)
        else:
            draft.lost.add(answer)
    for answer in game.answers:
        if answer not in draft.answer_places and answer not in draft.lost:
            draft.lost.add(answer)
            draft.problems.append(f"the answer {answer} is missing: no game in the file ends in it")
    return draft


def _normalised(listing: Listing, game: Game) -> list[Play]:
    word = cache(game.require_word)
    plays = []
    for play in listing.plays:
        try:
            plays.append(play._replace(guesses=tuple(map(word, play.guesses))))
        except InputError as error:
            if not plays and game.alphabet.problem(game.normalise(play.guesses[0]), game.length):
                raise InputError(
                    f"{listing.name} is a tree for other lists: pass them with --answers FILE, and any other guesses "
                    f"with --guesses FILE. In {play.place}, {str(error).removesuffix(' Check the spelling.')}"
                ) from None
            raise InputError(f"{listing.name}, {play.place}: {error}") from None
    return plays


def _add(draft: Draft, play: Play, clashes: set[tuple[int, str]]) -> bool:
    """Add one game to the tree. False if it cannot be part of the same strategy."""
    answer = play.guesses[-1]
    rows = [(guess, score(guess, answer)) for guess in play.guesses]
    for (guess, true), stated in zip(rows, play.colours or (), strict=False):
        if stated != true:
            draft.problems.append(
                f"{play.place}: wrong colours: {guess} against {answer} is {true}, not {quote(stated)}"
            )
            break
    if answer in play.guesses[:-1]:
        draft.problems.append(f"{play.place}: the game goes on after {answer} has won it")
        return False

    node = draft.root
    for turn, guess in enumerate(play.guesses):
        if turn:
            node = node.children.setdefault(rows[turn - 1][1], Node(guess))
        first = draft.node_places.setdefault(id(node), play.place)
        if node.guess != guess:
            if (id(node), guess) not in clashes:
                clashes.add((id(node), guess))
                when = f"after {spell(rows[:turn])}"
                draft.problems.append(
                    f"{play.place}: two guesses for one history: {when if turn else 'as the opener'} "
                    f"it plays {guess}, but {first} plays {node.guess}"
                )
            return False
    return True
