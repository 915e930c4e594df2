"""From a column of cells to checked words. An entry that is no word is refused, or skipped on request."""

import re
import shlex
from collections import Counter

from optimal.base.errors import InputError
from optimal.base.files import counted, quote, some
from optimal.base.limits import MAX_LENGTH, MAX_WORDS, MIN_LENGTH
from optimal.formats.words.columns import WordTable
from optimal.game.alphabet import Alphabet, Letters
from optimal.game.letters import half_width, has_loose_jamo, has_marks, looks_turkish
from optimal.game.symbols import can_be_symbol, symbols_notice, usual_symbols


def read_words(table: WordTable, column: int, alphabet: Alphabet, length: int | None) -> list[str]:
    """The word in each row. The table is left with the rows that have one, and with their alphabet.

    `length` is that of the game's other lists.
    """
    if len(table.rows) > MAX_WORDS:
        raise table.error(f"{len(table.rows):,} words, but the limit is {MAX_WORDS:,}. Use a shorter list.")
    text = "\n".join(row.cells[column].replace("\n", " ") for row in table.rows)
    if table.doubt and not text.isascii():
        raise table.doubt
    if (ordinary := half_width(text)) != text and re.search("[0-9A-Za-z]", text):
        table.say("read full-width letters as the ordinary ones beside them.")
        text = ordinary
    table.alphabet = alphabet = alphabet._replace(turkish=alphabet.turkish or looks_turkish(text))
    if alphabet.turkish and "I" in text:
        table.say("read I as the capital of ı, as in Turkish.")
    words = _words(alphabet, text)
    if not alphabet.all_fit(words, table.reading.length or length or len(words[0])):
        _find_symbols(table, words)
        if not table.reading.length:
            _refuse_non_words(table, words, text, length)
        else:
            words = _skip_non_words(table, column, words, text, table.reading.length)
    if alphabet.letters == "nfc" and has_loose_jamo(text):
        table.say(
            f"NFC joined its Korean letters into syllables, so a word has {counted(len(words[0]), 'tile')}. "
            "For a tile a letter, use --letters code-points."
        )
    elif alphabet.letters == "nfc" and has_marks("".join(words)):
        table.say("each vowel sign or mark is a tile of its own. To keep it with its letter, use --letters graphemes.")
    return words


def _words(alphabet: Alphabet, text: str) -> list[str]:
    return alphabet.all_tiled(alphabet.lower(text).split("\n"))


def _find_symbols(table: WordTable, words: list[str]) -> None:
    known = table.alphabet.symbols
    symbols = usual_symbols(words)
    if symbols and table.reading.length:
        symbols = usual_symbols([word for word in words if len(word) == table.reading.length])
    if table.reading.symbols is None and set(symbols) - set(known):
        table.alphabet = table.alphabet._replace(symbols="".join(sorted({*known, *symbols})))
        table.say(symbols_notice(symbols))


def _sizes(alphabet: Alphabet, words: list[str]) -> Counter[int]:
    return Counter(len(word) for word in words if alphabet.bad_character(word) is None)


def _size_counts(sizes: Counter[int]) -> str:
    """How many words have each length."""
    first, *rest = sorted(sizes.most_common(20))
    return ", ".join(
        [f"{counted(first[1], 'word')} of {counted(first[0], 'letter')}", *(f"{n:,} of {s}" for s, n in rest)]
    )


def _other_tiles(alphabet: Alphabet, text: str, length: int | None) -> str:
    """Advice, if the words would be of one length under another idea of a tile."""
    if len(text.splitlines()) == 1:
        return ""
    if text.isascii() or "ij" in text.lower():
        option, other = "--tiles ij", alphabet._replace(tiles=("ij",))
    else:
        kind: Letters = "code-points" if has_loose_jamo(text) else "graphemes"
        option, other = f"--letters {kind}", alphabet._replace(letters=kind)
    before, sizes = (Counter(map(len, _words(each, text[:20_000]))) for each in (alphabet, other))
    usual, count = sizes.most_common(1)[0]
    plain = alphabet.letters == "nfc" and not alphabet.tiles
    if not plain or count < 0.9 * sizes.total() or count <= before[usual] or length not in (None, usual):
        return ""
    return f"With {option}, the words have {usual} tiles."


def _refuse_non_words(table: WordTable, words: list[str], text: str, length: int | None) -> None:
    alphabet = table.alphabet
    sizes = _sizes(alphabet, words)
    playable = [size for size, _ in sizes.most_common() if MIN_LENGTH <= size <= MAX_LENGTH]
    usual = length or (playable or [len(words[0])])[0]
    others = "the words of this game" if length else "the other words"
    for row, word in zip(table.rows, words, strict=True):
        if not (problem := alphabet.problem(word, usual, others)):
            continue
        if advice := _other_tiles(alphabet, text, length):
            raise table.error(f"{problem.partition(', but ')[0]}, unlike others. {advice}", row.number)
        if sizes.total() - sizes[usual] > 1 and len(sizes) > 1:
            problem = f"{problem if length else problem.partition(', but ')[0]}. The list has {_size_counts(sizes)}"
            fixes = [f"Keep one length, as with --length {length or (5 if 5 in sizes else usual)}."]
        else:
            fixes = [_correction(table, word, at_top=row is table.rows[0] and len(words) > 1)]
            if sizes[usual] and playable:
                fixes.append(f"To skip every entry that is not a word of {usual} letters, use --length {usual}.")
        if not word.isascii() and any("--encoding" in said for said in table.notices):
            fixes.append("The file is not UTF-8: if its letters look wrong, name its --encoding.")
        bad = alphabet.bad_character(word)
        if bad and can_be_symbol(bad) and len(word) == usual and not word.startswith("["):
            fixes.append(f"To make it a tile, use --symbols {shlex.quote(alphabet.symbols + bad)}.")
        raise table.error(f"{problem}. {' '.join(fixes)}", row.number)


def _correction(table: WordTable, word: str, at_top: bool) -> str:
    if "\ufffd" in word or "?" in word:
        return "If a letter was lost when the file was saved, save the original as UTF-8."
    if at_top and table.titled and not table.header:
        return "Correct it or, if it is a title, put # before it."
    return "Correct or remove it."


def _skip_non_words(table: WordTable, column: int, words: list[str], text: str, length: int) -> list[str]:
    alphabet = table.alphabet
    kept = [index for index, word in enumerate(words) if len(word) == length and not alphabet.bad_character(word)]
    odd = [word for word in words if len(word) == length and alphabet.bad_character(word)]
    if not kept:
        found = f" It has {_size_counts(sizes)}." if (sizes := _sizes(alphabet, words)) else ""
        advice = _other_tiles(alphabet, text, length) or "Choose another --length."
        raise InputError(f"{table.name} holds no words of {length} letters.{found} {advice}")
    if skipped := len(words) - len(kept):
        reasons = [f"{skipped - len(odd):,} of other lengths" if odd else "all of other lengths"] * (skipped > len(odd))
        reasons += [f"{len(odd):,} with something other than letters ({some(odd, quote)})"] * bool(odd)
        table.say(f"skipped {counted(skipped, 'entry', 'entries')}: {', and '.join(reasons)}.")
        table.pooled = True
    table.rows = [table.rows[index] for index in kept]
    names = [row.cells[column] for row in table.rows if row.cells[column][0].isupper()]
    if 0 < len(names) < len(kept):
        table.say(f"kept {counted(len(names), 'word')} with a capital, which may be names: {some(names)}.")
    return [words[index] for index in kept]
