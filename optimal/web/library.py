"""The word lists and trees that requests may name. They are named by id, never by path."""

import threading
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import count
from typing import NamedTuple, TypeVar

from optimal.api import Tree, locate, read_aim, shipped_tree, stored_tree
from optimal.base.artifacts import artifact_path
from optimal.base.errors import InputError
from optimal.base.files import quote
from optimal.base.limits import MAX_DEPTH
from optimal.game.aim import FREE, Aim, Objective
from optimal.game.bundled import DAILY, NAMES
from optimal.game.cached import cached_game
from optimal.game.daily.past import Past
from optimal.game.game import Game
from optimal.game.rules import MODES, Mode
from optimal.game.words import fingerprint
from optimal.web.guard import RefusalError

Key = TypeVar("Key")
Value = TypeVar("Value")

MAX_KEPT = 8
"""How many uploaded lists, and how many solved trees, are kept. The oldest make way."""

GIVEN = "given"
"""The id of the lists that `optimal serve` was started with, unless they are a bundled pair with no --tree."""


class GameKey(NamedTuple):
    """Names a game, and its tree if it has one."""

    words: str
    mode: Mode
    max_depth: int
    opener: str | None = None
    objective: Objective = "total"


class Words(NamedTuple):
    label: str
    game: Game


@lru_cache(maxsize=16)
def _with_rules(words: Game, name: str | None, past: Past | None, mode: Mode, max_depth: int) -> Game:
    """One object a game, so that its digest is worked out once. `name` and `past` tell equal games apart."""
    return words.replace(mode=mode, max_depth=max_depth)


@cache
def shipped(pattern: str, objective: Objective = "total") -> list[GameKey]:
    """The bundled games that have an artifact, such as "{}.parquet"."""
    depths = sorted(range(1, MAX_DEPTH + 1), key=lambda depth: depth != 6)
    choices = (GameKey(name, mode, depth, None, objective) for name in NAMES for mode in MODES for depth in depths)
    return [choice for choice in choices if artifact_path(pattern.format("{}-{}-d{}".format(*choice))).is_file()]


def _believed(tree: Tree) -> Tree:
    """A file can say that it is optimal, but the board repeats that only of a tree that was proven here or shipped."""
    if tree.status != "optimal":
        return tree
    proven = shipped_tree(tree.game)
    if proven and (proven.root, proven.aim) == (tree.root, tree.aim):
        return proven
    return Tree(tree.game, tree.root, "unproven", opening=tree.opening, objective=tree.objective)


def _cost(tree: Tree) -> tuple[float, bool, float, bool]:
    return tree.misses, tree.objective == "wins" and tree.status != "optimal", tree.total, not tree.all_openers


@dataclass
class Library:
    """`start` is the game that the page opens with, and `followed` the tree of --tree."""

    start: Game
    followed: Tree | None = None
    label: str = "your lists"
    _uploads: dict[str, Words] = field(default_factory=dict)
    _solved: dict[GameKey, Tree] = field(default_factory=dict)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def __post_init__(self) -> None:
        self.followed = self.followed and _believed(self.followed)

    @property
    def first(self) -> GameKey:
        name = self.start.name if self.followed is None else None
        aim = self.followed.aim if self.followed else FREE
        return GameKey(name or GIVEN, self.start.mode, self.start.max_depth, aim.opener, aim.objective)

    def ids(self) -> list[str]:
        return list(dict.fromkeys([*NAMES, self.first.words, *self._uploads.copy()]))

    def past(self) -> Past:
        """The user's record as it is now, with the --past and --as-of of the start."""
        return (self.start.past or Past()).refreshed()

    def words(self, name: str) -> Words:
        if name in NAMES:
            return Words(name, cached_game(name, past=self.past() if name == DAILY else None))
        if name == self.first.words:
            return Words(self.label, self.start)
        if found := self._uploads.get(name):
            return found
        raise RefusalError(404, f"This server has no list {quote(name)}. Add it again, or choose another.")

    def listed(self, name: str) -> Words:
        """The words for the catalog. A damaged record must not keep the other lists from the page."""
        try:
            return self.words(name)
        except InputError:
            return Words(name, cached_game(name, past=Past()))

    def game(self, choice: GameKey) -> Game:
        words = self.words(choice.words).game
        return _with_rules(words, words.name, words.past, choice.mode, choice.max_depth)

    def aim(self, choice: GameKey) -> Aim:
        return read_aim(self.game(choice), choice.opener, choice.objective)

    def add(self, words: Words) -> str:
        """Keep a list. The same words get the same id on any server, so links to it outlive a restart."""
        game = words.game
        name = (
            "own-" + fingerprint([game.fingerprint, f"fold {game.fold_accents}", *map(game.display, game.guesses)])[:12]
        )
        taken = {*NAMES, self.label} | {other.label for key, other in self._uploads.copy().items() if key != name}
        labels = (words.label if number == 1 else f"{words.label} {number}" for number in count(1))
        self._keep(self._uploads, name, Words(next(label for label in labels if label not in taken), game))
        return name

    def remove(self, name: str) -> None:
        """Forget an uploaded list and its trees."""
        self.words(name)
        with self._lock:
            if self._uploads.pop(name, None) is None:
                raise InputError(f"The list {quote(name)} was not uploaded, so it cannot be removed.")
            self._solved = {choice: tree for choice, tree in self._solved.items() if choice.words != name}

    def add_tree(self, choice: GameKey, tree: Tree) -> None:
        """Keep a tree, unless an earlier search did better."""
        known = self.solved(choice)
        if known is None or _cost(tree) <= _cost(known):
            self._keep(self._solved, choice, tree)

    def solved(self, choice: GameKey) -> Tree | None:
        tree = self._solved.get(choice)
        if tree and choice.words == DAILY:  # It is out of date once another answer is recorded.
            return tree if tree.game.past == self.listed(DAILY).game.past else None
        return tree

    def given_tree(self, choice: GameKey) -> Tree | None:
        return self.followed if choice == self.first else None

    def tree(self, choice: GameKey) -> Tree:
        """The tree of --tree, or else the shipped one, or else one that was solved here."""
        stored = stored_tree(locate(self.game(choice), aim=self.aim(choice)))
        usable = stored and stored.objective in ("total", choice.objective)
        tree = self.given_tree(choice) or (stored if usable else self.solved(choice))
        if not tree:
            raise RefusalError(404, "There is no tree for this game yet. Solve it first.")
        return tree

    def trees(self) -> list[GameKey]:
        given = [self.first] if self.followed else []
        solved = [choice for choice in self._solved.copy() if choice.words in self.ids() and self.solved(choice)]
        current = False
        with suppress(InputError):
            current = self.past().is_shipped
        stored = [choice for choice in shipped("{}.parquet") if current or choice.words != DAILY]
        return list(dict.fromkeys([*given, *stored, *shipped("wins/{}.parquet", "wins"), *solved]))

    def unfinished(self) -> list[GameKey]:
        """The games whose tree is the best that a solve had found when its time ran out."""
        trees = ((choice, self.solved(choice)) for choice in self._solved.copy())
        return [choice for choice, tree in trees if tree and tree.status == "bounded"]

    def _keep(self, shelf: dict[Key, Value], key: Key, value: Value) -> None:
        with self._lock:
            shelf.pop(key, None)
            shelf[key] = value
            if len(shelf) > MAX_KEPT:
                del shelf[next(iter(shelf))]
