"""Put a game together from a bundled pair and the user's own files."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from optimal.base.errors import InputError, notice
from optimal.base.files import counted, file_name, printable, some
from optimal.base.reading import read_bytes
from optimal.base.tables.hunspell import declared_encoding
from optimal.base.tables.names import Role
from optimal.formats.words.columns import Reading
from optimal.formats.words.reader import WordList, parse_list
from optimal.game.alphabet import Alphabet
from optimal.game.game import Game

Say = Callable[[str], object]
Files = Mapping[Role, "ListFile"]
_NOUNS = {"answers": ("answer", "answers"), "guesses": ("guess", "guesses"), "exclude": ("word", "words")}


class ListFile(NamedTuple):
    name: str
    data: bytes
    encoding: str | None = None
    """As another file declares it."""


def game_from_files(pair: Game | None, paths: Mapping[Role, str | None], reading: Reading) -> Game:
    """The game of a bundled `pair`, of files of answers, guesses and words to exclude, or of both."""
    files = {
        role: ListFile(file_name(path), read_bytes(path), declared_encoding(path))
        for role, path in paths.items()
        if path is not None
    }
    return game_from_lists(pair, files, reading, notice)


def game_from_lists(pair: Game | None, files: Files, reading: Reading, say: Say) -> Game:
    """As `game_from_files`, from their contents. `say` is told what was read, skipped, merged or assumed."""
    alphabet = _alphabet(pair, reading)
    lists = _read(files, pair, reading, alphabet)
    if len({found.alphabet.turkish for found in lists.values()}) > 1:  # One Turkish list settles what I means in all.
        lists = _read(files, pair, reading, alphabet._replace(turkish=True))
    for message in dict.fromkeys(line for role in lists for line in _report(files[role].name, role, lists[role])):
        say(message)
    symbols = alphabet.symbols + "".join(found.alphabet.symbols for found in lists.values())
    rules = alphabet._replace(symbols=symbols).arguments
    own_guesses = lists["guesses"].words if "guesses" in lists else ()
    if "answers" in lists:
        bundled = tuple(map(pair.display, pair.guesses)) if pair else ()
        game = Game(lists["answers"].words, bundled + own_guesses, weights=lists["answers"].weights, **rules)
    elif pair is None:
        raise InputError("The game has no answers. Give --words or --answers.")
    elif own_guesses:
        game = pair.replace(guesses=own_guesses, **rules)
    else:
        game = pair.replace(**rules) if reading.keep_letters or reading.symbols else pair
    return _without(game, lists["exclude"], files["exclude"].name, say) if "exclude" in lists else game


def _alphabet(pair: Game | None, reading: Reading) -> Alphabet:
    fold_accents = reading.fold_accents or (pair is not None and pair.fold_accents)
    if reading.keep_letters and not fold_accents:
        raise InputError("--keep-letters names letters that --fold-accents leaves alone. Give that option too.")
    if pair and reading.tiles and not pair.tiles:
        raise InputError("--tiles is for your own lists. Give them with --answers and --guesses, and no --words.")
    if pair and reading.length not in (None, pair.length):
        raise InputError(
            f"--length is {reading.length}, but the words of the {pair.name or 'other'} lists have {pair.length} "
            "letters. For another length, give your own list with --answers alone."
        )
    symbols = (reading.symbols or "") + (pair.symbols if pair else "")
    letters = pair.letters if pair and reading.letters == "nfc" else reading.letters
    keep_letters = reading.keep_letters or (pair.keep_letters if pair else "")
    return Alphabet.checked(letters, symbols, fold_accents, keep_letters, reading.tiles or (pair.tiles if pair else ()))


def _read(files: Files, pair: Game | None, reading: Reading, alphabet: Alphabet) -> dict[Role, WordList]:
    lists: dict[Role, WordList] = {}
    length = pair.length if pair else None
    for role, (name, data, encoding) in files.items():
        own = reading._replace(encoding=reading.encoding or encoding)
        found = lists[role] = parse_list(data, name, own, role, alphabet, length)
        length, alphabet = len(found.words[0]), alphabet._replace(symbols=found.alphabet.symbols)
    return lists


def _report(name: str, role: Role, found: WordList) -> list[str]:
    """What was read, so that the wrong cells are seen at once, and then how."""
    count = counted(len(found.words), *_NOUNS[role])
    lines = [f"{name}: read {count}: {some(found.words, printable)}.", *found.notices]
    first: dict[str, str] = {}
    merged = [
        f"{word} = {first[plain]}"
        for word, plain in zip(found.words, found.alphabet.fold("\n".join(found.words)).split("\n"), strict=True)
        if first.setdefault(plain, word) != word
    ]
    if merged:
        lines.append(f"{name}: folding accents merged {counted(len(merged), 'word')}: {some(merged)}.")
    return lines


def _without(game: Game, excluded: WordList, name: str, say: Say) -> Game:
    gone = set(map(game.normalise, excluded.words))
    kept = [word for word in game.answers if word not in gone]
    if not kept:
        raise InputError(f"{name} excludes every answer. Leave at least one.")
    message = f"{name}: excluded {counted(len(game.answers) - len(kept), 'answer')}, leaving {len(kept):,}."
    if strangers := sorted(gone.difference(game.answers)):
        message += f" Not among the answers: {some(strangers)}."
    say(message)
    return game.replace(answers=kept)
