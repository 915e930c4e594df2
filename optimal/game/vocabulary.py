"""A game's two word lists, and how typed text is read against them and shown."""

from bisect import bisect_left
from collections.abc import Iterable

from optimal.base.errors import InputError, notice
from optimal.base.files import quote
from optimal.game.alphabet import Alphabet, Letters
from optimal.game.letters import looks_turkish, lower, upper
from optimal.game.symbols import symbols_notice, usual_symbols
from optimal.game.tiles import Clustered
from optimal.game.words import joined, normalised


class Vocabulary:
    """The part of a `Game` that knows nothing of rules or weights."""

    name: str | None
    """The bundled pair, while the lists are exactly that pair's and unweighted; or "daily"."""
    answers: tuple[str, ...]
    guesses: tuple[str, ...]
    length: int
    fold_accents: bool
    keep_letters: str
    letters: Letters
    symbols: str
    tiles: tuple[str, ...]
    alphabet: Alphabet

    _spellings: dict[str, str]

    def _take_words(
        self, answers: Iterable[str], guesses: Iterable[str], alphabet: Alphabet, finds_symbols: bool
    ) -> bool:
        """Check the lists and keep them. Says whether they were read as Turkish."""
        texts = joined(answers, "answers"), joined(() if guesses is None else guesses, "guesses")
        turkish = any(map(looks_turkish, texts))
        spellings: dict[str, str] = {}
        secret, others = (normalised(text, alphabet._replace(turkish=turkish), spellings) for text in texts)
        if not secret:
            raise InputError("The game has no answers. Give at least one word.")
        everything = others + secret
        if not alphabet.all_fit(everything, len(secret[0])):
            if finds_symbols:
                alphabet = alphabet._replace(symbols=usual_symbols(everything))
            alphabet.check(everything, len(secret[0]))
            notice(f"The game {symbols_notice(alphabet.symbols)}")
        # Judged on the words as stored, so that a game rebuilt from them reads I alike.
        stays_turkish = turkish and any(looks_turkish(lower(text, turkish=True)) for text in texts)
        vars(self).update(
            alphabet.arguments,
            answers=tuple(sorted(dict.fromkeys(secret))),
            guesses=tuple(sorted(dict.fromkeys(everything))),
            length=len(secret[0]),
            alphabet=alphabet._replace(turkish=stays_turkish),
            _spellings={word: shown for word, shown in spellings.items() if word != shown},
        )
        return turkish

    def normalise(self, text: str) -> str:
        """Typed text as this game spells its words."""
        readings = self.alphabet.readings(text.strip())
        if len(readings) == 1:
            return readings[0]
        return max(readings, key=lambda word: (self.is_guess(word), len(word) == self.length))

    def display(self, word: str) -> str:
        """The word with the accents that folding took off."""
        return str(self._spellings.get(word, word))

    def capitals(self, word: str) -> str:
        """The displayed word in capitals, tile for tile. An opening's words get spaces between them."""
        shown = self.alphabet.tiled(" ".join(map(self.display, word.split(","))))
        if isinstance(shown, Clustered):
            return Clustered(upper(tile, turkish=self.alphabet.turkish) for tile in shown)
        return upper(shown, turkish=self.alphabet.turkish)

    def is_guess(self, word: str) -> bool:
        """Whether a normalised word is on the list of guesses."""
        place = bisect_left(self.guesses, word)
        return self.guesses[place : place + 1] == (word,)

    def require_word(self, text: str) -> str:
        """The text as a word of the right length, listed or not."""
        if not isinstance(text, str):
            raise InputError(f"{quote(text)} is not text. Give the word as a str.")
        word = self.normalise(text)
        if problem := self.alphabet.problem(word, self.length):
            raise InputError(f"{problem}. Check the spelling.")
        return word

    def require_guess(self, text: str) -> str:
        """The text as a word on the list of guesses."""
        word = self.require_word(text)
        if not self.is_guess(word):
            raise InputError(
                f"{quote(word)} is not on the list of guesses. Check the spelling, or use a list that has it."
            )
        return word
