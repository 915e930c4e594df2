"""What a letter is, and how its case and accents are changed.

The functions take any text, so a whole list joined by newlines is converted in one call.
"""

import unicodedata

# Variants of a letter that Unicode does not decompose into a base and a mark.
_PLAIN = {"ı": "i", "ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ς": "σ"}
HEBREW_FINALS = "ךםןףץ"
_PLAIN |= zip(HEBREW_FINALS, "כמנפצ", strict=True)
_HALF_WIDTH = {0xFEE0 + code: code for code in range(0x21, 0x7F)}
_ACCENTS = range(0x300, 0x370)


def looks_turkish(text: str) -> bool:
    """Whether the text has letters that mark an alphabet in which I is the capital of ı."""
    if text.isascii():
        return False
    text = unicodedata.normalize("NFC", text)
    return any(letter in text for letter in "ıİğĞ")


def lower(text: str, *, turkish: bool = False, compose: bool = True) -> str:
    """Lower-case text, in NFC if it may `compose`. İ always becomes i; I becomes ı when `turkish` is set."""
    text = unicodedata.normalize("NFC", text) if compose else text
    text = (text.replace("I", "ı") if turkish else text).replace("İ", "i").lower()
    # The form with a loose dot is what tools that ignore the language make of İ.
    return unicodedata.normalize("NFC", text.replace("i\u0307", "i")) if compose else text


def upper(text: str, *, turkish: bool = False) -> str:
    """Capitals, letter for letter: ß stays ß, where `str.upper` would give SS."""
    if turkish:
        text = text.replace("i", "İ")
    return "".join(letter.upper() if len(letter.upper()) == 1 else letter for letter in text)


def fold(text: str, keep: str = "", *, compose: bool = True) -> str:
    """Take the accents off lower-case text, but for the letters to `keep`."""
    if text.isascii():
        return text
    if compose:
        text = unicodedata.normalize("NFC", text)
    for letter in set(text).difference(keep):
        if not letter.isascii() and is_letter(letter):
            text = text.replace(letter, _folded(letter, keep))
    return unicodedata.normalize("NFC", text) if compose else text


def _folded(letter: str, keep: str) -> str:
    parts = unicodedata.normalize("NFD", letter)
    for kept in keep:  # With ê kept, ế loses only its tone.
        if len(wanted := unicodedata.normalize("NFD", kept)) > 1 and set(wanted) <= set(parts):
            return kept
    plain = "".join(part if part in keep else _PLAIN.get(part, part) for part in parts if ord(part) not in _ACCENTS)
    return letter if plain == parts else plain


def half_width(text: str) -> str:
    """The text with the full-width letters, digits and signs of East Asian keyboards as ordinary ones."""
    return text if text.isascii() else text.translate(_HALF_WIDTH)


def has_loose_jamo(text: str) -> bool:
    """Whether Korean is written letter by letter here, so that NFC would join the letters into syllables."""
    return not text.isascii() and any("\u1161" <= character <= "\u1175" for character in set(text))


def has_marks(text: str) -> bool:
    """Whether the text has vowel signs or accents that are code points of their own."""
    return not text.isascii() and any(unicodedata.category(character) in ("Mn", "Mc") for character in set(text))


def non_letter(text: str, symbols: str = "") -> str | None:
    """The first character that is neither a letter nor one of the symbols."""
    if text.isalnum():
        return None
    return next((each for each in dict.fromkeys(text) if not (is_letter(each) or each in symbols)), None)


def is_letter(character: str) -> bool:
    """Whether it is a letter, a digit, a script's vowel mark or a private-use code."""
    return character.isalnum() or unicodedata.category(character) in ("Mn", "Mc", "Co")
