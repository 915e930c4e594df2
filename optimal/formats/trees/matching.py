"""Which game a text tree is for, since it does not say, and what to tell a user who has named another."""

from collections import Counter
from collections.abc import Iterable, Iterator

from optimal.base.errors import InputError, notice
from optimal.base.files import counted
from optimal.base.limits import MAX_DEPTH
from optimal.formats.trees.listing import Listing
from optimal.game import bundled
from optimal.game.alphabet import LETTERS, Alphabet
from optimal.game.daily.past import Past
from optimal.game.feedback import fitting, score
from optimal.game.game import Game
from optimal.game.letters import fold, has_loose_jamo, looks_turkish, lower
from optimal.game.nodes import some_words, spell
from optimal.game.rules import Row
from optimal.game.symbols import usual_symbols


def bundled_game(answers: Iterable[str], possible: Iterable[str] = ()) -> Game | None:
    """The bundled game with these answers, and no others but `possible` ones. A pair's guesses may be its answers."""
    wanted = {fold(lower(answer)) for answer in answers}
    allowed = wanted | {fold(lower(answer)) for answer in possible}

    def matches(words: list[str]) -> bool:
        return len(wanted) <= len(words) <= len(allowed) and wanted <= set(map(fold, words)) <= allowed

    for name, pair in bundled.PAIRS.items():
        if matches(bundled.words(pair.answers)):
            return Game.named(name)
    if matches(list(Past().weights)):
        return Game.following(Past())
    for pair in bundled.PAIRS.values():
        if matches(bundled.words(pair.guesses)):
            return Game(bundled.words(pair.guesses), fold_accents=pair.fold_accents)
    return None


def suggested_game(listing: Listing) -> Game:
    """A normal-mode game that the listing fits: a bundled one if it has the words, else just its own."""
    depth = min(max(6, _depth(listing)), MAX_DEPTH)
    places = {guess: play.place for play in reversed(listing.plays) for guess in reversed(play.guesses)}
    game = bundled_game(listing.answers, listing.possible_answers)
    if game and all(game.is_guess(game.normalise(guess)) for guess in places):
        return game.replace(max_depth=depth)
    alphabet = _alphabet(list(places))
    words = {guess: alphabet.readings(guess)[0] for guess in places}
    length = Counter(map(len, words.values())).most_common(1)[0][0]
    for guess, place in reversed(places.items()):
        if problem := alphabet.problem(words[guess], length):
            raise InputError(f"{listing.name}, {place}: {problem}. Check that the file is a tree, or name its lists.")
    played = (play._replace(guesses=tuple(map(words.__getitem__, play.guesses))) for play in listing.plays)
    answers = [play.guesses[-1] for play in played if play.could_win]
    game = Game(answers, places, max_depth=depth, letters=alphabet.letters, symbols=alphabet.symbols)
    notice(
        f"{listing.name} fits no bundled pair of lists, so its own {len(game.answers):,} answers are "
        "taken as all there are."
    )
    return game


def _alphabet(words: list[str]) -> Alphabet:
    """The first kind of tile under which the words are of one length. Loose jamo are there to stay apart."""
    text = "".join(words)
    usual = Alphabet(symbols=usual_symbols(words), turkish=looks_turkish(text))
    kinds = [usual._replace(letters=letters) for letters in LETTERS[:: -1 if has_loose_jamo(text) else 1]]
    even = (kind for kind in kinds if len({len(kind.readings(word)[0]) for word in words}) == 1)
    return usual if text.isascii() else next(even, usual)


def _depth(listing: Listing) -> int:
    return max(len(play.guesses) for play in listing.plays)


def as_branch(listing: Listing, rows: tuple[Row, ...], game: Game) -> Listing:
    """The games of one branch from their start, if the file begins only after these rows."""
    if not rows or game.normalise(listing.plays[0].guesses[0]) == rows[0][0]:
        return listing
    guesses, colours = zip(*rows, strict=True)
    plays = [
        play._replace(guesses=guesses + play.guesses, colours=None if play.colours is None else colours + play.colours)
        for play in listing.plays
    ]
    return listing._replace(plays=plays)


def depth_mismatch(worst: int, game: Game) -> str | None:
    """The line for a tree that is deeper than the game allows."""
    if not game.max_depth < worst <= MAX_DEPTH:
        return None
    return f"This tree needs up to {worst} guesses, and the limit is {game.max_depth}: pass --max-depth {worst}."


def mismatch(listing: Listing, game: Game, *, named: bool) -> str | None:
    """One line on why the tree seems to be for another game, and what to pass. The user has `named` the lists."""
    lines = _other_answers(listing, game, named) or _other_guesses(listing, game), depth_mismatch(_depth(listing), game)
    return " ".join(filter(None, lines)) or None


def _other_answers(listing: Listing, game: Game, named: bool) -> str | None:
    sure = set(map(game.normalise, listing.answers))
    allowed, listed = sure.union(map(game.normalise, listing.possible_answers)), set(game.answers)
    if sure <= listed <= allowed:
        return None
    if pair := bundled_game(sure, allowed):
        option = f"pass --words {pair.name}" if pair.name else "leave out the options that name lists"
        return f"This tree is for other lists, with {len(pair.answers):,} answers: {option}."
    for lists in [game] if named else map(Game.named, bundled.PAIRS):
        if sure <= lists.units.keys():
            for rows in _openings(listing, lists):
                if sure <= set(left := fitting(lists.answers, rows)) <= allowed:
                    words = f"--words {lists.name} " * (lists.name != game.name)
                    return (
                        f"This tree is one branch, for the {len(left):,} of {len(lists.answers):,} answers that fit "
                        f"{spell(rows)}: pass {words}--after {','.join(map(':'.join, rows))} to `optimal verify`."
                    )
    lacks, adds = len(listed - allowed), len(sure - listed)
    size = len(sure | (allowed & listed))
    if named and lacks + adds <= max(2, len(listed) // 10):
        return None  # A tree for these lists, with a few faults.
    whose, those = ("is not for the lists given", "theirs") if named else ("fits no bundled list", f"{game.name}'s")
    return (
        f"This tree {whose} (it has {counted(size, 'answer')}, lacks {lacks:,} of {those} and adds {adds:,}): "
        "pass its own with --answers FILE, and any other guesses with --guesses FILE."
    )


def _openings(listing: Listing, game: Game) -> Iterator[tuple[Row, ...]]:
    """The histories that a branch may start from: its first game's own, or the usual opener's."""
    *guesses, answer = map(game.normalise, next(play for play in listing.plays if play.sure).guesses)
    rows = [(guess, score(guess, answer)) for guess in guesses if len(guess) == len(answer)]
    yield from (tuple(rows[:turns]) for turns in range(1, len(rows) + 1))
    if opener := game.default_opener:
        yield ((opener, score(opener, answer)),)


def _other_guesses(listing: Listing, game: Game) -> str | None:
    played = map(game.normalise, {guess for play in listing.plays for guess in play.guesses})
    unlisted = sorted(word for word in set(played) if not game.is_guess(word))
    if not unlisted or not game.alphabet.all_fit(unlisted, game.length):
        return None
    having = (name for name, pair in bundled.PAIRS.items() if set(unlisted) <= set(bundled.words(pair.guesses)))
    option = "pass its guesses with --guesses FILE"
    if name := next(having, None):
        option = f"{option} (`optimal words --words {name} --guesses` prints a list that has them)"
    return f"This tree plays {some_words(game, unlisted, 3)}, which this game's guesses lack: {option}."
