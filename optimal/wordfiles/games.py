"""Put a game together from a bundled pair and the user's own files."""

from optimal.game.errors import InputError, notice
from optimal.game.files import file_name, read_bytes
from optimal.game.game import Game
from optimal.game.letters import fold
from optimal.wordfiles.reader import Role, WordList, parse_list
from optimal.wordfiles.sheet import counted, some


def game_from_files(
    *,
    pair: Game | None,
    answers: str | None = None,
    guesses: str | None = None,
    exclude: str | None = None,
    column: str | None = None,
    weights: str | None = None,
    fold_accents: bool = False,
) -> Game:
    """The game that these command-line options describe. A bundled `pair` or `answers` is needed."""
    given: dict[Role, str | None] = {"answers": answers, "guesses": guesses, "exclude": exclude}
    paths = {role: path for role, path in given.items() if path is not None}
    lists = _read(paths, pair, column, weights)
    fold_accents = fold_accents or (pair is not None and pair.fold_accents)
    if fold_accents:
        for role, found in lists.items():
            _report_folding(file_name(paths[role]), found)
    own_guesses = lists["guesses"].words if "guesses" in lists else ()
    if "answers" in lists:
        bundled = tuple(map(pair.display, pair.guesses)) if pair else ()
        found = lists["answers"]
        game = Game(found.words, bundled + own_guesses, weights=found.weights, fold_accents=fold_accents)
    elif pair is None:
        raise InputError("The game has no answers. Give --words or --answers.")
    else:
        game = pair.replace(guesses=own_guesses, fold_accents=fold_accents) if own_guesses else pair
    return _without(game, lists["exclude"], file_name(paths["exclude"])) if "exclude" in lists else game


def _read(paths: dict[Role, str], pair: Game | None, column: str | None, weights: str | None) -> dict[Role, WordList]:
    if list(paths.values()).count("-") > 1:
        raise InputError("Only one list can come from standard input. Put the other in a file.")
    contents = {role: read_bytes(path) for role, path in paths.items()}

    def parse(turkish: bool) -> dict[Role, WordList]:
        lists: dict[Role, WordList] = {}
        length = pair.length if pair else None
        for role, data in contents.items():
            name = file_name(paths[role])
            lists[role] = parse_list(
                data,
                name,
                column=column,
                weights=weights,
                role=role,
                length=length,
                turkish=turkish,
                quiet=True,
            )
            length = len(lists[role].words[0])
        return lists

    lists = parse(turkish=False)
    if len({found.turkish for found in lists.values()}) > 1:  # One Turkish list settles what I means in all.
        lists = parse(turkish=True)
    for message in dict.fromkeys(message for found in lists.values() for message in found.notices):
        notice(message)
    return lists


def _report_folding(name: str, found: WordList) -> None:
    first: dict[str, str] = {}
    merged = [
        f"{word} = {first[plain]}"
        for word, plain in zip(found.words, fold("\n".join(found.words)).split("\n"), strict=True)
        if first.setdefault(plain, word) != word
    ]
    if merged:
        notice(f"{name}: folding accents merged {counted(len(merged), 'word')}: {some(merged)}.")


def _without(game: Game, excluded: WordList, name: str) -> Game:
    gone = set(map(game.normalise, excluded.words))
    kept = [word for word in game.answers if word not in gone]
    if not kept:
        raise InputError(f"{name} excludes every answer. Leave at least one.")
    message = f"{name}: excluded {counted(len(game.answers) - len(kept), 'answer')}, leaving {len(kept):,}."
    if strangers := sorted(gone.difference(game.answers)):
        message += f" Not among the answers: {some(strangers)}."
    notice(message)
    return game.replace(answers=kept)
