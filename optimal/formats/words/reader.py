"""From bytes to a checked list of words, with a notice for all that was skipped, merged or assumed."""

from typing import NamedTuple

from optimal.base.errors import InputError
from optimal.base.files import counted, printable, quote, some
from optimal.base.tables.names import Role
from optimal.base.tables.reader import read_table
from optimal.formats.words.columns import Reading, WordTable
from optimal.formats.words.entries import read_words
from optimal.formats.words.layout import find_words
from optimal.formats.words.weighting import find_weights, raise_zeros, read_weights, skip_total
from optimal.game.alphabet import Alphabet


class WordList(NamedTuple):
    """Distinct lower-case words of one length, in the file's order and with their accents."""

    words: tuple[str, ...]
    weights: dict[str, int | float] | None
    notices: tuple[str, ...]
    alphabet: Alphabet
    """The one asked for, with what the words showed: their symbols, and whether I is the capital of ı."""


def parse_list(
    data: bytes, name: str, reading: Reading, role: Role, alphabet: Alphabet, length: int | None = None
) -> WordList:
    """The list in a file's content, whatever its format. `length` is that of the game's other lists."""
    column = (role == "guesses" and reading.guesses_column) or reading.column
    table = WordTable(printable(name), role, column, alphabet.symbols, reading=reading, alphabet=alphabet)
    read_table(table, data, reading.encoding)
    if table.rows:
        place = find_words(table)
        _skip_wordless(table, place)
    if not table.rows:
        raise InputError(f"{table.name} holds no words. Put one word on each line.")
    skip_total(table, place)
    weighted = find_weights(table, place) if role == "answers" else None
    words = read_words(table, place, alphabet, length)
    merged = _merge(table, words, None if weighted is None else read_weights(table, place, weighted))
    weights = None if weighted is None else raise_zeros(table, merged)
    return WordList(tuple(merged), weights, tuple(table.notices), table.alphabet)


def _skip_wordless(table: WordTable, column: int) -> None:
    kept = [row for row in table.rows if row.cell(column)]
    last = kept[-1].number if kept else 0
    # Below the end of a short array there is only the rest of a longer one.
    empty = [row.number for row in table.rows if not row.cell(column) and not (table.ragged and row.number > last)]
    if empty:
        table.say(f"skipped {counted(len(empty), table.unit)} with nothing in {table.label(column)}: {some(empty)}.")
    table.rows = kept


def _merge(table: WordTable, words: list[str], numbers: list[int | float] | None) -> dict[str, int | float]:
    """Each distinct word and its weight."""
    first: dict[str, int] = {}
    merged: dict[str, int | float] = {}
    repeated, added = [], False
    for index, word in enumerate(words):
        earlier = first.setdefault(word, index)
        if earlier == index:
            merged[word] = 1 if numbers is None else numbers[index]
            continue
        if numbers is not None and table.pooled:
            merged[word], added = float(f"{merged[word] + numbers[index]:.15g}"), True
        elif numbers is not None and numbers[earlier] != numbers[index]:
            raise table.error(
                f"{quote(word)} has the weight {numbers[index]}, but {numbers[earlier]} in "
                f"{table.unit} {table.rows[earlier].number}. Keep one of the two.",
                table.rows[index].number,
            )
        repeated.append(f"{word} ({table.unit} {table.rows[index].number})")
    if repeated:
        table.say(f"merged {counted(len(repeated), 'duplicate')}{', adding the weights' * added}: {some(repeated)}.")
    return merged
