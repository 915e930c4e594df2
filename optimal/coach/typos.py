"""Find the mistyped row of a history that no word fits."""

from collections.abc import Mapping

from optimal.game.feedback import fitting, score
from optimal.game.rules import History

# Each further tile that must be wrong makes an explanation this much less likely.
TYPO = 0.02


def likeliest_typo(priors: Mapping[str, float], history: History) -> tuple[int, str | None]:
    """The row most likely to be mistyped when no word fits, and the colours it most likely had.

    A yellow on the wrong copy of a letter is certainly a typo. Otherwise
    a row is suspect in proportion to the words that fit all the other rows, each counted by its prior and
    by how few of the row's tiles it would change. If no one row is to blame, this is the first row that
    leaves no word, without colours.
    """
    words = list(priors)
    for index, (guess, typed) in enumerate(history):
        if (meant := _yellows_first(guess, typed)) != typed and fitting(words, [(guess, meant)]):
            return index, meant
    suspects: list[tuple[float, int, str]] = []
    for index, (guess, typed) in enumerate(history):
        evidence: dict[str, float] = {}
        for word in fitting(words, [*history[:index], *history[index + 1 :]]):
            colours = score(guess, word)
            wrong = sum(map(str.__ne__, colours, typed))
            evidence[colours] = evidence.get(colours, 0) + priors[word] * TYPO**wrong
        if evidence:
            suspects.append((sum(evidence.values()), index, max(evidence, key=evidence.__getitem__)))
    if suspects:
        return max(suspects)[1:]
    return next(index for index in range(len(history)) if not fitting(words, history[: index + 1])), None


def _yellows_first(guess: str, colours: str) -> str:
    """The colours with each letter's yellows on its first copies that are not green, where the game puts them."""
    spare = [letter for letter, colour in zip(guess, colours, strict=True) if colour == "Y"]
    moved = ""
    for letter, colour in zip(guess, colours, strict=True):
        if colour != "G" and letter in spare:
            spare.remove(letter)
            moved += "Y"
        else:
            moved += colour.replace("Y", "B")
    return moved
