"""Feedback and legality, written again and another way, so that a replay does not rest on `game`."""

from collections.abc import Sequence


def colours_of(guess: str, answer: str) -> str:
    """Off its place, the k-th copy of a letter is yellow if the answer has k copies that are not green."""
    loose = [i for i in range(len(guess)) if guess[i] != answer[i]]
    spare = [answer[i] for i in loose]
    marks = ["G"] * len(guess)
    seen = []  # Not a text, in which the tile ij would count as an i.
    for i in loose:
        seen.append(guess[i])
        marks[i] = "Y" if seen.count(guess[i]) <= spare.count(guess[i]) else "B"
    return "".join(marks)


def broken_rule(word: str, history: Sequence[tuple[str, str]], mode: str) -> str | None:
    """Why the mode forbids this word after this history, or None if it is legal."""
    if mode == "normal":
        return None
    for guess, colours in history:
        clue = f"{guess}:{colours}"
        shown = [letter for letter, mark in zip(guess, colours, strict=True) if mark != "B"]
        for i, letter in enumerate(guess):
            if colours[i] == "G" and word[i] != letter:
                return f"letter {i + 1} must stay '{letter}' after {clue}"
            if word.count(letter) < (needed := shown.count(letter)):
                return f"it must hold '{letter}'{f' {needed} times' if needed > 1 else ''} after {clue}"
        if mode == "strict" and (got := colours_of(guess, word)) != colours:
            return f"it does not fit {clue}: as the answer it would give {got}"
    return None
