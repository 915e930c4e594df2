"""A switch for each technique, and the constants that tune it. None changes a result.

Most techniques wait for a set that is large enough to repay them, and a switch multiplies that size. So ALWAYS runs
one on games that a naive solver can check. `scripts/ablation.py` measures what each is worth.
"""

import os

from optimal.base.errors import InputError
from optimal.base.files import quote

ALWAYS, ON, OFF = 0, 1, 1 << 30
SETTINGS = {"always": ALWAYS, "on": ON, "off": OFF}
TECHNIQUES = (
    "caps",
    "compaction",
    "deepening",
    "dominance",
    "families",
    "feasibility",
    "heavy",
    "supersets",
    "killers",
    "members",
    "memo",
    "rough",
    "scouts",
    "shares",
    "sieve",
    "subsets",
    "ties",
    "traps",
)

# Sizes are in answers. Work is in the units of `Worker.work`: one row of one block scanned.

# search/best_move.py
TIES_ABOVE = 100  # In a larger set, the cost and its ties are found sooner together than one after the other.

# search/bounds.py
MEMBERS_UP_TO = 12  # In so small a set, trying each member as the guess is cheaper than asking the memo.
ROUGH_ABOVE = 64  # In a smaller set, weighing guesses one by one costs little beside the scan.

# search/search.py
FEASIBILITY_UP_TO = 1000  # In a larger set, the cutoff refutes a guess sooner than its groups are won.

# search/scan.py
SCOUTS = 6  # Blocks that are scanned first.

# search/pairs.py
CELLS_SCANNED_FROM = 6  # Some guess nearly always tells a smaller cell apart.

# prune/compaction.py
COPY_A_ROW, COPY_A_BLOCK, COPY_A_TABLE = 4, 300, 2000  # The work of compacting.
EAGER, PATIENT = 0.35, 5.0  # In times that: when to compact if the sieve is waiting for it, and if few guesses are.

# prune/families.py
MOST_FAMILIES = 64  # In one set.

# prune/heavy.py
MILD_WEIGHTS = 1.5  # The mean over the median. Below this, a rough bound needs no scan of the heavy members.
HEAVY_RATIO = 1.5  # A heavy member weighs more than this many times the median of the lighter ones.
MOST_HEAVY = 4.5  # Times the root of the size, with mild weights. More would only make that scan longer.
WEIGHED_UNSCANNED = 2  # Up to this many guesses of a block are weighed without counting its groups first.

# prune/sieve/
SIEVE_FROM = 60
SIEVE_GUESSES = 800  # Fewer are refuted one by one sooner than their groups are laid out.
SIEVE_ROUND = 0.25  # Of one pass. Fewer groups are scanned sooner than they are counted together.
SIEVE_GROUP, SIEVE_GROUP_SHARE = 14, 100  # A group smaller than 14 + size // 100 is scanned sooner too.
SIEVE_TIERS = 3  # The subsets for each group, where weights differ.
LIKELY_SCORE = 4.4  # Times the root of a group's size.

# prune/slack.py, fitted to five-letter words
DEEPENING_ABOVE = 100
FIRST_STEP = 3  # In guesses of the mean weight.
SHARES_FROM = 100  # For a group.
LEAST_RISE = 0.2  # Of a group's room. A smaller one does not repay the visit.
HIGHEST_LEVEL = 4.0

# prune/subsets.py
SUBSETS_ABOVE = 200  # A smaller group is solved about as soon as its subsets are looked up.

# prune/supersets.py
SUPERSETS_FROM = 16
GUESSES_A_SUPERSET = 4  # More supersets would cost more to count than they save.

# prune/traps.py
TRAPS_FROM = 6
LARGEST_TRAP = 24
NEWEST_TRAPS = 32  # For each member. An older one is learnt again sooner than all of them are looked through.


def read_switches() -> dict[str, int]:
    """By technique, from a variable such as OPTIMAL_SWITCHES=all=off,memo=on."""
    switches = dict.fromkeys(TECHNIQUES, ON)
    for entry in os.environ.get("OPTIMAL_SWITCHES", "").replace(",", " ").split():
        name, _, setting = entry.lower().partition("=")
        if name not in (*TECHNIQUES, "all") or setting not in SETTINGS:
            raise InputError(
                f"OPTIMAL_SWITCHES holds {quote(entry)}. Write NAME=on, NAME=off or NAME=always, where NAME is "
                f"all or one of {', '.join(TECHNIQUES)}."
            )
        switches |= dict.fromkeys(TECHNIQUES if name == "all" else [name], SETTINGS[setting])
    return switches
