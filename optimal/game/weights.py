"""Weights as whole numbers of a common unit, so that the search adds and compares them exactly."""

import math
from collections.abc import Mapping
from fractions import Fraction
from numbers import Integral

from optimal.base.errors import InputError, notice
from optimal.base.files import quote
from optimal.base.limits import MAX_UNITS, MAX_WEIGHT


def checked_weight(word: str, value: object) -> int | float:
    """The value as a plain positive number: an int if it is whole."""
    if type(value) is int and 0 < value <= MAX_WEIGHT:
        return value
    try:
        number = float(value) if hasattr(value, "__float__") and not isinstance(value, bool) else math.nan
    except (OverflowError, TypeError, ValueError):
        number = math.nan
    if not 0 < number <= MAX_WEIGHT:
        raise InputError(
            f"The weight of {quote(word)} is {quote(value)}. "
            f"Use a number above 0 and at most {MAX_WEIGHT:g}, or leave the word out."
        )
    if not isinstance(value, float) and isinstance(value, Integral):
        return int(value)
    return int(number) if number.is_integer() and number < 2**53 else number


def to_units(weights: Mapping[str, int | float]) -> tuple[dict[str, int], tuple[int, int]]:
    """Each word's units, and the weight of one unit as a numerator and a denominator.

    A float stands for the decimal that it prints as, so 0.1 is exactly a tenth.
    """
    exact = {value: Fraction(repr(value)) for value in set(weights.values())}
    scale = math.lcm(*(value.denominator for value in exact.values()))
    whole = {key: value.numerator * (scale // value.denominator) for key, value in exact.items()}
    step = Fraction(math.gcd(*whole.values()))
    total = sum(whole[value] for value in weights.values())
    if total > MAX_UNITS * step:
        # Rounding adds at most one unit a word, so leave room for that.
        step = Fraction(total, MAX_UNITS - len(weights))
        notice(
            "The weights have more digits than the search holds, so each is rounded to a multiple of "
            f"{float(step / scale):.3g}. Results are exact for the rounded weights."
        )
    units = {key: max(1, round(value / step)) for key, value in whole.items()}
    return {word: units[value] for word, value in weights.items()}, (step / scale).as_integer_ratio()
