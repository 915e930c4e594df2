"""The word lists and trees that requests may name. They are named by id, never by path."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

from optimal.api import Tree, locate, read_aim, shipped_tree, stored_tree
from optimal.api.loading import load
from optimal.base.artifacts import artifact_path
from optimal.base.errors import InputError
from optimal.base.files import quote
from optimal.base.limits import MAX_DEPTH
from optimal.base.state import state_folder
from optimal.game.aim import FREE, Aim, Objective
from optimal.game.bundled import DAILY, NAMES
from optimal.game.cached import cached_game, with_rules
from optimal.game.daily.past import Past
from optimal.game.game import Game
from optimal.game.rules import MODES, Mode
from optimal.game.words import fingerprint
from optimal.web import shelf
from optimal.web.guard import RefusalError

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


class Kept(NamedTuple):
    """A tree in the state folder."""

    choice: GameKey
    status: str
    opener: str


def _read_list(file: Path) -> Words:
    content = shelf.content(file)
    return Words(str(content["label"]), Game.from_json(content["game"]))


def _read_kept(file: Path) -> Kept:
    content = shelf.content(file)
    return Kept(GameKey(**content["game"]), str(content["status"]), str(content["opener"]))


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
    root: Path = field(default_factory=lambda: state_folder() / "board")

    def __post_init__(self) -> None:
        self.followed = self.followed and _believed(self.followed)
        shelf.purge(self.root)

    @property
    def first(self) -> GameKey:
        name = self.start.name if self.followed is None else None
        aim = self.followed.aim if self.followed else FREE
        return GameKey(name or GIVEN, self.start.mode, self.start.max_depth, aim.opener, aim.objective)

    def ids(self) -> list[str]:
        return list(dict.fromkeys([DAILY, *NAMES, self.first.words, *self.added()]))

    def added(self, *, removed: bool = False) -> dict[str, Words]:
        """The lists that were added and are kept, or else those that were removed, oldest first."""
        files = self._files("own-*/list.json", removed)
        return {file.parent.name: words for file in files if (words := shelf.read(file, _read_list))}

    def _files(self, pattern: str, removed: bool) -> list[Path]:
        files = (file for file in self.root.glob(pattern) if shelf.is_removed(file.parent) == removed)
        return sorted(files, key=lambda file: (file.stat().st_mtime_ns, file))

    def past(self) -> Past:
        """The user's record as it is now, with the --past and --as-of of the start."""
        return (self.start.past or Past()).refreshed()

    def words(self, name: str) -> Words:
        if name in NAMES:
            return Words(name, cached_game(name, past=self.past() if name == DAILY else None))
        if name == self.first.words:
            return Words(self.label, self.start)
        if found := self.added().get(name):
            return found
        raise RefusalError(404, f"This server has no list {quote(name)}. Add it again, or choose another.")

    def listed(self, name: str) -> Words:
        """The words for the catalog. A damaged record must not keep the other lists from the page."""
        try:
            return self.words(name)
        except InputError:
            return Words(name, cached_game(name, past=Past()))

    def game(self, choice: GameKey) -> Game:
        return with_rules(self.words(choice.words).game, mode=choice.mode, max_depth=choice.max_depth)

    def aim(self, choice: GameKey) -> Aim:
        return read_aim(self.game(choice), choice.opener, choice.objective)

    def add(self, words: Words) -> str:
        """Keep a list. The same words get the same id on any server."""
        game = words.game
        spelling = [f"fold {game.fold_accents}", *map(game.display, game.guesses)]
        name = "own-" + fingerprint([game.fingerprint, *spelling])[:12]
        taken = {*NAMES, self.label} | {other.label for key, other in self.added().items() if key != name}
        labels = (words.label if number == 1 else f"{words.label} {number}" for number in count(1))
        label = next(label for label in labels if label not in taken)
        shelf.write(self.root / name / "list.json", {"label": label, "game": game.to_json()})
        return name

    def remove(self, name: str) -> None:
        """Put an added list away, and its trees with it."""
        self.words(name)
        if name not in self.added():
            raise InputError(f"The list {quote(name)} was not uploaded, so it cannot be removed.")
        shelf.remove(self.root / name)

    def restore(self, name: str) -> None:
        if name in self.added(removed=True):
            shelf.restore(self.root / name)
        self.words(name)

    def spelled(self, choice: GameKey) -> GameKey:
        """The same game, with its opening as the game spells it."""
        return choice._replace(opener=self.aim(choice).opener)

    def folder(self, choice: GameKey) -> Path:
        """Where this game's tree is kept. Each history of the daily game has its own."""
        game = [self.game(choice).fingerprint, f"opener {self.aim(choice).opener}", f"objective {choice.objective}"]
        return self.root / choice.words / fingerprint(game)[:16]

    def add_tree(self, choice: GameKey, tree: Tree) -> None:
        """Keep a tree, unless an earlier search did better."""
        known, folder = self._kept_tree(choice), self.folder(choice)
        if known is None or _cost(tree) <= _cost(known):
            tree.save(folder / "tree.parquet")
            about = {"game": self.spelled(choice)._asdict(), "status": tree.status, "opener": tree.opener}
            shelf.write(folder / "game.json", about)

    def _kept_tree(self, choice: GameKey) -> Tree | None:
        folder = self.folder(choice)
        return None if shelf.is_removed(folder) else shelf.read(folder / "tree.parquet", load)

    def solved(self, choice: GameKey) -> Tree | None:
        """The tree that was solved for this game, or with no opening if its first word is the one asked for."""
        if tree := self._kept_tree(choice):
            return tree
        free = self._kept_tree(choice._replace(opener=None)) if choice.opener else None
        return free if free and free.opener == self.aim(choice).opener else None

    def given_tree(self, choice: GameKey) -> Tree | None:
        return self.followed if self.followed and self.spelled(choice) == self.first else None

    def tree(self, choice: GameKey) -> Tree:
        """The tree of --tree, or else the shipped one, or else one that was solved here."""
        stored = stored_tree(locate(self.game(choice), aim=self.aim(choice)))
        usable = stored and stored.objective in ("total", choice.objective)
        tree = self.given_tree(choice) or (stored if usable else self.solved(choice))
        if not tree:
            raise RefusalError(404, "There is no tree for this game yet. Solve it first.")
        return tree

    def kept(self, *, removed: bool = False) -> list[Kept]:
        """The trees that were solved here and are kept, or else removed, for the games as they are now."""
        found = []
        for file in self._files("*/*/game.json", removed):
            with suppress(InputError, RefusalError, TypeError):
                if (tree := shelf.read(file, _read_kept)) and self.folder(tree.choice) == file.parent:
                    found.append(tree)
        return found

    def stored(self) -> list[GameKey]:
        """The games that have a tree without a solve."""
        current = False
        with suppress(InputError):
            current = self.past().is_shipped
        usual = [choice for choice in shipped("{}.parquet") if current or choice.words != DAILY]
        return list(dict.fromkeys([*[self.first] * bool(self.followed), *usual, *shipped("wins/{}.parquet", "wins")]))
