"""Write the lists of Nerdle, Mini Nerdle and Primel. In each, every answer is a guess and there are no others.

python scripts/make_variants.py FOLDER
"""

import argparse
from collections.abc import Callable, Iterator
from fractions import Fraction
from math import isqrt
from pathlib import Path

from optimal.base.files import atomic_write


def equations(length: int) -> list[str]:
    """Each true equation of + - * / whose right side is a whole number of 0 or more.

    No number on the left is 0 or starts with it. A quotient on the way may be a fraction.
    """
    found = []
    for left, value in _expressions("", Fraction(0), Fraction(1), "*", length - 2):
        equation = f"{left}={value}"
        if len(equation) == length and value >= 0 and value.denominator == 1 and not left.isdigit():
            found.append(equation)
    return sorted(found)


def _expressions(text: str, total: Fraction, term: Fraction, sign: str, room: int) -> Iterator[tuple[str, Fraction]]:
    """The ways to go on from `text`, which is worth `total` plus an open `term` that `sign` applies to."""
    # A number that fills the whole left side makes no equation.
    for number in range(1, 10 ** (room if text else room - 2)):
        written, left = f"{text}{number}", room - len(str(number))
        closed = term / number if sign == "/" else term * number
        yield written, total + closed
        if left >= 2:
            for operator in "*/":
                yield from _expressions(written + operator, total, closed, operator, left - 1)
            for operator, one in ("+", 1), ("-", -1):
                yield from _expressions(written + operator, total + closed, Fraction(one), "*", left - 1)


def primes(length: int) -> list[str]:
    """The primes of this many digits."""
    numbers = range(10 ** (length - 1) + 1, 10**length, 2)
    return [str(number) for number in numbers if all(number % odd for odd in range(3, isqrt(number) + 1, 2))]


LISTS: dict[str, Callable[[], list[str]]] = {
    "nerdle": lambda: equations(8),
    "mini-nerdle": lambda: equations(6),
    "primel": lambda: primes(5),
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the lists of Nerdle, Mini Nerdle and Primel.")
    parser.add_argument("folder", type=Path, nargs="?", default=Path(), help="default: the current one")
    folder = parser.parse_args().folder
    for name, make in LISTS.items():
        words, path = make(), folder / f"{name}.txt"
        content = "".join(f"{word}\n" for word in words).encode()
        if path.exists() and path.read_bytes() != content:
            parser.error(f"{path} holds another list. Name another folder.")
        with atomic_write(path) as file:
            file.write(content)
        print(f"{path}: {len(words):,}")


if __name__ == "__main__":
    main()
