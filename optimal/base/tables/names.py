"""The names that people give their columns."""

import re
import unicodedata
from typing import Literal

Role = Literal["answers", "guesses", "exclude"]

ANSWERS = frozenset({"answer", "answers", "solution", "solutions", "target", "targets"})
GUESSES = frozenset({"guess", "guesses", "allowed"})
# "Word" and "words" in more languages. In a list of that language, they are everyday words.
_TRANSLATED = frozenset(
    """słowo słowa wyraz wyrazy slovo slova rijec beseda szo szavak cuvant cuvinte ord orð sana sanat sona zodis vards
    woorden paraula paraules hitza gair geiriau vorto kata salita neno sozcuk λεξη λεξεις дума думи מילה מילים كلمة
    کلمه 単語 单词 단어""".split()  # noqa: SIM905
)
WORDS = (
    ANSWERS
    | GUESSES
    | _TRANSLATED
    | {"word", "words", "wordlist", "palavra", "palavras", "palabra", "palabras", "wort", "worter"}
    | {"mot", "mots", "parola", "parole", "woord", "kelime", "kelimeler", "term", "слово", "слова"}
    | {"equation", "equations", "opener", "openers"}
)
# Headers that are everyday words too, so that a list may well begin with one.
EVERYDAY = _TRANSLATED | {"answer", "guess", "target", "term", "allowed", "parole", "solution", "opener"}
DATES = frozenset({"date", "dates", "day", "data", "datum", "fecha"})
WEIGHTS = frozenset(
    {"weight", "weights", "frequency", "frequencies", "freq", "probability", "prob", "prior", "likelihood"}
    | {"count", "counts", "chance", "peso", "frequencia", "frecuencia", "gewicht", "haufigkeit", "poids"}
    | {"frequence", "agirlik"}
)
# Names that say what a list is for, though a lone header or a title would not be known by them.
_SECRET = ANSWERS | {"secrets", "hidden", "respostas", "respuestas", "soluciones", "losungen", "reponses"}
_LEGAL = frozenset({"herrings", "valid", "legal", "accepted", "acceptable", "guessable", "allowable", "dictionary"})
_MORE = frozenset({"all", "extra", "other", "additional"})
_PAST = frozenset({"past", "used", "previous", "old", "excluded", "exclude", "played"})
_NEITHER = frozenset({"non", "not", "no", "bad", "banned", "blocked", "stop", "invalid", "wrong"})
_CONTAINERS = frozenset({"list", "lists", "set", "array", "bank", "pool"})
COUNTS = frozenset({"count", "counts", "occurrences", "hits", "anzahl", "contagem"})
# "Frequency rank" and "letter count" are not weights.
_NOT_WEIGHTS = frozenset({"rank", "order", "log", "letter", "letters", "vowel", "vowels", "guess", "date"})


def key(cell: str) -> str:
    """A header cell as it is compared: no case, accents or punctuation."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", cell[:200].lower().replace("ı", "i")))
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", plain))) or cell


def role(name: str) -> Role | Literal["words"] | None:
    """What a name such as `validGuesses`, `WORD_LIST` or `data.solutions` says that its list is for."""
    roles = [_role(part) for part in name[:200].split(".")]
    return next((found for found in roles[::-1] if found and found != "words"), roles[-1] and "words")


def _role(name: str) -> Role | Literal["words"] | None:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?i:(?<=[a-z]{4})(?=list))|\d", " ", name)
    parts = [part for part in key(spaced).split() if part not in _CONTAINERS]
    if not parts or parts[-1] not in WORDS | _SECRET | _LEGAL | _PAST or _NEITHER.intersection(parts):
        return None
    if _PAST.intersection(parts):
        return "exclude"
    if _SECRET.intersection(parts):
        return "answers"
    return "guesses" if (GUESSES | _LEGAL | _MORE).intersection(parts) else "words"


def names_weights(cell: str) -> bool:
    """Whether a header such as `Weight` or `word_frequency (%)` announces weights."""
    parts = set(key(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell[:200])).split())
    return parts in ({"w"}, {"p"}, {"wt"}) or (bool(parts & WEIGHTS) and not parts & _NOT_WEIGHTS)


def mentions_words(cell: str) -> bool:
    """Whether a title or header such as `My answers` announces words."""
    return not WORDS.isdisjoint(key(cell).split())
