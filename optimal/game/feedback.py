"""Colours: B is grey, Y is yellow and G is green."""

from collections.abc import Iterable, Sequence


def score(guess: str, answer: str) -> str:
    """Colour a guess: greens first, then yellows from the left while the answer has the letter to spare."""
    spare = [wanted for letter, wanted in zip(guess, answer, strict=True) if letter != wanted]
    colours = ""
    for letter, wanted in zip(guess, answer, strict=True):
        if letter == wanted:
            colours += "G"
        elif letter in spare:
            spare.remove(letter)
            colours += "Y"
        else:
            colours += "B"
    return colours


def is_win(colours: str | None) -> bool:
    return set(colours or "") == {"G"}


def split(guess: str, answers: Iterable[str]) -> dict[str, list[str]]:
    """Group the answers by the colours they give the guess, the all-green group included."""
    answers = list(answers)
    if len(answers) > 2 and len(set(guess)) == len(guess):  # No tile can use up another's letter.
        columns = [
            ["G" if answer[place] == letter else "Y" if letter in answer else "B" for answer in answers]
            for place, letter in enumerate(guess)
        ]
        rows = list(map("".join, zip(*columns, strict=True)))
    else:
        rows = [score(guess, answer) for answer in answers]
    groups: dict[str, list[str]] = {}
    for colours, answer in zip(rows, answers, strict=True):
        groups.setdefault(colours, []).append(answer)
    return groups


def fitting(words: Iterable[str], history: Sequence[tuple[str, str]]) -> list[str]:
    """The words that, as the answer, would have given every row its colours."""
    left = list(words)
    for guess, colours in history:
        # Each tile implies a cheap test, and these tests are the whole rule unless the guess repeats a letter.
        shown = {letter for letter, colour in zip(guess, colours, strict=True) if colour != "B"}
        for place, (letter, colour) in enumerate(zip(guess, colours, strict=True)):
            if colour == "G":
                left = [word for word in left if word[place] == letter]
            elif letter in shown:
                left = [word for word in left if letter in word and word[place] != letter]
            else:
                left = [word for word in left if letter not in word]
        if len(set(guess)) < len(guess):
            left = [word for word in left if score(guess, word) == colours]
    return left
