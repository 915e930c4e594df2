"""A game: its two word lists, its mode, its depth limit and how likely each answer is."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NoReturn

from optimal.base.errors import InputError
from optimal.base.files import quote
from optimal.base.limits import MAX_DEPTH
from optimal.game import bundled
from optimal.game.aim import Opening, opening_words
from optimal.game.alphabet import Alphabet, Letters
from optimal.game.description import described_arguments, shortened
from optimal.game.feedback import fitting
from optimal.game.paste import parse_history
from optimal.game.rules import MODES, Mode, Row
from optimal.game.vocabulary import Vocabulary
from optimal.game.words import fingerprint, joined, respelled

if TYPE_CHECKING:
    from datetime import date

    from optimal.base.dates import DateOrder
    from optimal.game.daily.past import Past
    from optimal.game.daily.reader import PastSource


class Game(Vocabulary):
    """An immutable game. Answers are always legal guesses; case, order and duplicates do not matter.

    `weights` gives every answer a positive number in proportion to its chance. With `fold_accents`,
    words are played without their accents, but for `keep_letters`, and `display` puts them back.
    `letters` says what one tile is. `symbols` are tiles too: by default, the lists' own if most words hold one.
    `tiles`, such as "ij,ll", are groups of letters that are one tile each.
    """

    mode: Mode
    max_depth: int
    depth_stated: bool
    """If not, `max_depth` is the usual 6, and play on several boards may set its own limit."""
    weights: Mapping[str, int | float] | None
    past: Past | None = None
    """The past answers that the weights come from, in a game made from "daily"."""

    _unrestricted: Game | None = None
    _origin: str | None  # The bundled pair that lends its opener.
    _unit: tuple[int, int]

    def __init__(
        self,
        answers: Iterable[str],
        guesses: Iterable[str] = (),
        mode: Mode = "normal",
        max_depth: int | None = None,
        weights: Mapping[str, float] | None = None,
        *,
        fold_accents: bool = False,
        keep_letters: str = "",
        letters: Letters = "nfc",
        symbols: str | None = None,
        tiles: str | Iterable[str] = (),
    ) -> None:
        vars(self).update(_rules(mode, max_depth), weights=None, name=None, _origin=None, _unit=(1, 1))
        alphabet = Alphabet.checked(letters, "" if symbols is None else symbols, fold_accents, keep_letters, tiles)
        turkish = self._take_words(answers, guesses, alphabet, finds_symbols=symbols is None)
        if weights is not None:
            self._weigh(weights, turkish)

    def _weigh(self, weights: Mapping[str, float], turkish: bool) -> None:
        from optimal.game.weights import checked_weight, to_units

        if not hasattr(weights, "items"):
            raise InputError("The weights must map each answer to a number, as in {'crane': 2}.")
        merged: dict[str, int | float] = dict.fromkeys(self.answers, 0)
        alphabet = self.alphabet._replace(turkish=turkish)
        for text, value in weights.items():
            word = text if text in merged else self.normalise(alphabet.lower(str(text)))
            if word in merged:  # Spellings that become one word pool their chances.
                weight = checked_weight(word, value)
                merged[word] = checked_weight(word, merged[word] + weight) if merged[word] else weight
        for word, weight in merged.items():
            if not weight:
                raise InputError(f"The answer {quote(word)} has no weight. Give every answer one.")
        units, unit = to_units(merged)
        vars(self).update(weights=MappingProxyType(merged), units=MappingProxyType(units), _unit=unit)

    @classmethod
    def named(
        cls,
        name: str = "original",
        mode: Mode = "normal",
        max_depth: int | None = None,
        *,
        past: PastSource | None = None,
        as_of: date | str | None = None,
        date_order: DateOrder | None = None,
    ) -> Game:
        """A game on bundled lists: original, nyt-2022, extended, all, termo or daily.

        "daily" knows the shipped past answers, the user's record and `past`, as far as they are from before `as_of`.
        """
        if name == bundled.DAILY:
            from optimal.game.daily.past import Past

            return cls.following(Past.gather(past, as_of, date_order), mode, max_depth)
        if (past, as_of, date_order) != (None, None, None):
            raise InputError(f"Past answers and dates are for the lists named 'daily', not {quote(name)}.")
        pair = bundled.pair(name)
        answers, guesses = bundled.words(pair.answers), bundled.words(pair.guesses)
        game = cls(answers, guesses, mode, max_depth, fold_accents=pair.fold_accents)
        vars(game).update(name=name, _origin=name)
        return game

    @classmethod
    def following(cls, past: Past, mode: Mode = "normal", max_depth: int | None = None) -> Game:
        """The daily game after these past answers."""
        game = cls(past.weights, bundled.words(bundled.DAILY_GUESSES), mode, max_depth, past.weights)
        vars(game).update(name=bundled.DAILY, _origin=bundled.DAILY, past=past)
        return game

    def with_past(self, past: Past) -> Game:
        """This daily game after other past answers. What was excluded from it stays out."""
        excluded = self.past.weights.keys() - set(self.answers) if self.past else set()
        answers = [word for word in past.weights if word not in excluded]
        game = Game.following(past, self.mode, self._stated_depth).replace(answers=answers, guesses=self.guesses)
        vars(game).update(_unrestricted=self._unrestricted and self._unrestricted.with_past(past))
        return game

    def before_game(self, answer: str) -> Game:
        """This game as a player met it on a day when this was the answer, and so not yet a past one."""
        if self.past is None or (past := self.past.before_game(answer)) is self.past:
            return self
        return self.with_past(past)

    @cached_property
    def units(self) -> Mapping[str, int]:
        """Each answer's weight as a whole number: 1 when the game is unweighted."""
        return MappingProxyType(dict.fromkeys(self.answers, 1))

    @cached_property
    def mass(self) -> int:
        """The weight of all the answers, in units."""
        return sum(self.units.values())

    def amount(self, units: int) -> int | float:
        """A total in units as users see it: an int if the weights are whole."""
        numerator, denominator = self._unit
        return int(units) * numerator if denominator == 1 else int(units) * numerator / denominator

    @cached_property
    def fingerprint(self) -> str:
        """A digest of all that decides a result: both lists, the weights, the mode and the depth limit."""
        parts = [f"answers {fingerprint(self.answers)}", f"guesses {fingerprint(self.guesses)}"]
        parts += [f"mode {self.mode}", f"depth {self.max_depth}"]
        parts += [f"weight {word} {weight!r}" for word, weight in (self.weights or {}).items()]
        cutting = self.alphabet.cutting  # Under "code-points" the words themselves differ.
        return fingerprint([*parts, f"tiles {cutting}"] if cutting else parts)

    @property
    def default_opener(self) -> str | None:
        """The best known opener of the bundled pair that this game was made from."""
        # The daily game's was chosen on the whole shipped history, which an earlier day must not look ahead to.
        origin = "extended" if self._origin and self.past and self.past.is_cut_short else self._origin
        return bundled.opener(origin, self.mode, self.max_depth) if origin else None

    @property
    def _stated_depth(self) -> int | None:
        return self.max_depth if self.depth_stated else None

    def replace(self, **changes: Any) -> Game:
        """A game like this one, with some of the constructor's arguments changed."""
        changes = {"mode": self.mode, "max_depth": self._stated_depth} | changes
        if changes.keys() == {"mode", "max_depth"}:
            game = object.__new__(Game)
            vars(game).update(vars(self), **_rules(**changes))
            vars(game).pop("fingerprint", None)
            return game
        arguments = self._arguments() | changes
        if arguments["fold_accents"]:  # New lists may name this game's words without their accents.
            for role in changes.keys() & {"answers", "guesses"}:
                arguments[role] = respelled(joined(arguments[role], role).splitlines(), self._spellings)
        game = Game(**arguments)
        if game.guesses == self.guesses and set(game.answers) <= set(self.answers):
            same = game.answers == self.answers and game.weights == self.weights
            vars(game).update(_origin=self._origin, name=self.name if same else None)
        game._claim_past(self.past)
        return game

    def answers_only(self, opener: Opening | None = None) -> Game:
        """This game with no guesses but the answers, and the words of the opening if one is named."""
        game = self.replace(guesses=list(map(self.require_guess, opening_words(opener))))
        vars(game).update(_unrestricted=self.unrestricted)
        return game

    @property
    def unrestricted(self) -> Game:
        """The game before `answers_only`. That limits what is played, not which words there are."""
        return self._unrestricted or self

    def remaining(self, history: Iterable[str | Row]) -> list[str]:
        """The answers that fit every row, sorted. Rows may be in any case and any spelling of the colours."""
        return fitting(self.answers, parse_history(history, self))

    def _arguments(self) -> dict[str, Any]:
        return {
            "answers": list(respelled(self.answers, self._spellings)),
            "guesses": list(respelled(self.guesses, self._spellings)),
            "mode": self.mode,
            "max_depth": self.max_depth,
            "weights": None if self.weights is None else dict(self.weights),
            **self.alphabet.arguments,
        }

    def to_json(self) -> dict[str, Any]:
        """Plain data from which `from_json` rebuilds this game. The lists hold the words as played."""
        lists = {"answers": list(self.answers), "guesses": list(self.guesses), "tiles": list(self.tiles)}
        past = {"past": self.past.to_json()} if self.past else {}
        known = {"spellings": dict(self._spellings), "origin": self._origin}
        return shortened(self._arguments() | lists | known | past)

    @classmethod
    def from_json(cls, data: Any) -> Game:
        """The game that `to_json` described. Nothing in the data is trusted."""
        game = cls(**described_arguments(data))
        if data.get("origin") in bundled.PAIRS:
            game._claim_origin(data["origin"])
        elif "past" in data:
            from optimal.game.daily.past import Past

            game._claim_past(Past.from_json(data["past"]))
        return game

    def _claim_past(self, past: Past | None) -> None:
        """Take these past answers, and the daily game's name and opener, as far as the weights bear the claim out."""
        if past and self.weights and self.weights.items() <= past.weights.items():
            vars(self).update(past=past)
            if list(self.guesses) == bundled.words(bundled.DAILY_GUESSES):
                vars(self).update(_origin=bundled.DAILY, name=bundled.DAILY if self.weights == past.weights else None)

    def _claim_origin(self, name: str) -> None:
        """Take a bundled pair's name and opener, as far as the lists bear the claim out."""
        pair = bundled.pair(name)
        answers = bundled.words(pair.answers)
        own = self._arguments()
        if own["guesses"] == bundled.words(pair.guesses) and set(own["answers"]) <= set(answers):
            same = len(self.answers) == len(answers) and self.weights is None
            vars(self).update(_origin=name, name=name if same else None)

    def plays_like(self, other: Game | None) -> bool:
        """Whether a tree for one serves the other: they have the same words, weights, mode and depth limit."""
        return other is not None and self._play_key() == other._play_key()

    def _play_key(self) -> tuple[object, ...]:
        spelling = self.fold_accents, self.keep_letters, self.letters, self.tiles, self._spellings
        return self.mode, self.max_depth, self.answers, self.guesses, self.weights, spelling

    def _key(self) -> tuple[object, ...]:
        lists = self.unrestricted
        return self.name, self._origin, self.past, self.symbols, lists.name, lists.guesses, self._play_key()

    def __eq__(self, other: object) -> bool:
        """Equal games get the same advice, in the same words, so a game may be the key of a cache."""
        return self is other or (isinstance(other, Game) and self._key() == other._key())

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    def __reduce__(self) -> tuple[object, ...]:
        unstored = {"depth_stated": self.depth_stated, "_unrestricted": self._unrestricted}
        return Game.from_json, (self.to_json(),), unstored

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A Game cannot be changed. Use replace().")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("A Game cannot be changed. Use replace().")

    def __repr__(self) -> str:
        kind = "weighted answers" if self.weights else "answers"
        lists = f"{len(self.answers)} {kind}, {len(self.guesses)} guesses"
        return f"<Game {self.name + ': ' if self.name else ''}{lists}, {self.mode}, depth {self.max_depth}>"


def _rules(mode: object, max_depth: Any) -> dict[str, Any]:
    stated, max_depth = max_depth is not None, 6 if max_depth is None else max_depth
    if mode not in MODES:
        raise InputError(f"There is no mode {quote(mode)}. Choose from {', '.join(MODES)}.")
    whole = hasattr(max_depth, "__index__") and not isinstance(max_depth, bool)
    if not whole or max_depth not in range(1, MAX_DEPTH + 1):
        raise InputError(f"The depth limit is {quote(max_depth)}. Use a whole number from 1 to {MAX_DEPTH}.")
    return {"mode": mode, "max_depth": int(max_depth), "depth_stated": stated}
