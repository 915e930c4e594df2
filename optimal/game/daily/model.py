"""How likely each word is to be the next answer. docs/daily.md gives the reasons.

Every word is in one of four tiers. A tier's share is its share of the dated answers, the latest counting most, and
its words divide that share equally.
"""

from collections import Counter
from collections.abc import Iterable
from datetime import date, timedelta
from functools import cache
from typing import Literal

from optimal.game import bundled
from optimal.game.daily.answers import FIRST_DAY, PastAnswer

Tier = Literal["unplayed", "admitted", "early", "played"]

# Each answer counts this much less than the next. Age is counted in answers and not in days, so that months with
# no record do not leave the shares to the few answers after them.
DECAY = 0.99
# Imaginary answers, which keep a tier from being ruled out because it has not been seen lately.
PRIOR: dict[Tier, float] = {"unplayed": 5, "admitted": 0.5, "early": 0.25, "played": 0.25}
EARLY_UNTIL = FIRST_DAY + timedelta(365)
# The weight of the likeliest tier. The others are whole numbers from 1, so that the search meets many ties.
HEAVIEST = 40


@cache
def _unplayed_tiers() -> dict[str, Tier]:
    tiers: dict[str, Tier] = dict.fromkeys(bundled.words(bundled.pair("extended").answers), "admitted")
    tiers.update(dict.fromkeys(bundled.words(bundled.pair("nyt-2022").answers), "unplayed"))
    return tiers


def _tier_after(day: date | None) -> Tier:
    return "early" if day and day < EARLY_UNTIL else "played"


def weigh(answers: Iterable[PastAnswer]) -> dict[str, int]:
    """The weight of every possible answer, after these past ones in order."""
    tiers, seen = dict(_unplayed_tiers()), dict.fromkeys(PRIOR, 0.0)
    for day, word in answers:
        if day is not None:
            seen = {tier: count * DECAY for tier, count in seen.items()}
            seen[tiers.get(word, "admitted")] += 1
        tiers[word] = _tier_after(day)
    chances = {tier: (seen[tier] + PRIOR[tier]) / size for tier, size in Counter(tiers.values()).items()}
    # A played word is never likelier than an unplayed one, however few have been played.
    ceiling = max(chances.get("unplayed", 0), chances.get("admitted", 0)) or max(chances.values())
    weights = {tier: max(1, round(HEAVIEST * min(1, chance / ceiling))) for tier, chance in chances.items()}
    return {word: weights[tier] for word, tier in tiers.items()}
