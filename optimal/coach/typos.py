"""Find the rows that could be mistyped, in a history that no word fits."""

from collections.abc import Callable, Mapping

from optimal.base.errors import NoFitError
from optimal.game.feedback import fitting, score
from optimal.game.rules import History

# Each further tile that must be wrong makes an explanation this much less likely.
TYPO = 0.02


def no_fit(
    priors: Mapping[str, float], history: History, show_word: Callable[[str], str], show: Callable[[str], str] = str
) -> NoFitError:
    """The error that names every suspect row. `priors` has each word's chance, and `show` spells colours."""
    rows = [f"{show_word(guess)}:{show(colours)}" for guess, colours in history]
    match found := suspects(priors, history):
        case []:
            row = next(row for row in range(len(history)) if not fitting(priors, history[: row + 1]))
            return NoFitError(row, f"no word fits {rows[row]}, and more than one row is wrong. Check them all.")
        case [(row, colours)]:
            problem = f"no word fits these colours, and {rows[row]} is most likely mistyped. Was it {show(colours)}?"
        case _:
            each = (f"Row {row + 1}, {rows[row]}, may be {show(colours)}." for row, colours in sorted(found))
            problem = "\n".join(["no word fits these colours. Any one of these rows could be mistyped:", *each])
    return NoFitError(found[0][0], problem, found)


def suspects(priors: Mapping[str, float], history: History) -> tuple[tuple[int, str], ...]:
    """Each row that would let a word fit if its colours were changed, and the colours that it most likely had.

    The likeliest row is first: a row is suspect in proportion to the words that fit all the other rows, each counted
    by its prior and by how few tiles it would change. A yellow on the wrong copy of a letter is certainly a typo.
    """
    for row, (guess, typed) in enumerate(history):
        if (meant := _yellows_first(guess, typed)) != typed and fitting(priors, [(guess, meant)]):
            return ((row, meant),)
    found: list[tuple[float, int, str]] = []
    for row, (guess, typed) in enumerate(history):
        evidence: dict[str, float] = {}
        for word in fitting(priors, [*history[:row], *history[row + 1 :]]):
            colours = score(guess, word)
            wrong = sum(map(str.__ne__, colours, typed))
            evidence[colours] = evidence.get(colours, 0) + priors[word] * TYPO**wrong
        if evidence:
            found.append((sum(evidence.values()), row, max(evidence, key=evidence.__getitem__)))
    return tuple((row, colours) for _, row, colours in sorted(found, reverse=True))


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
