"""The data that kernels share, and the words used for it.

A *set* is the answers still possible, and its *cost* is the least weighted total of guesses that wins them
all, under the guesses that are legal and the turns that are left. A guess splits a set into *groups*, one for
each pattern of colours. Answers are numbered by falling weight and sets keep that order, so a set's first
member is its heaviest.
"""

from __future__ import annotations

from optimal.engine.runtime.structs import Bytes, Cells, Ints, Longs, Masks, Shorts, Struct
from optimal.engine.tuning import TECHNIQUES

NORMAL, HARD, STRICT = 0, 1, 2

# What is known about a bound. A loose one may still be raised by a scan.
LOOSE, SCANNED, EXACT = 0, 1, 2

# What shows that a guess has no tree: the group in its frame's child, or the family in that one's child.
GROUP, FAMILY = 1, 2


class Hints(Struct):
    """Every guess's groups in broad subsets of the answers. See `hints.py`."""

    shapes: int  # How many topics each guess has; 0 until there are hints.
    topic_of: Ints  # [guess, shape]
    facts: Ints  # [topic, place]
    row_of: Longs  # [topic, a bit for each fact held]: where that subset's row starts, or -1.
    rows: Cells


class GameData(Struct):
    """One game, read by every thread.

    A *fact* is something a word has or lacks: "E in place 3", or "a second E". A word of L letters has 2L of
    them, and the colours of a guess tell exactly which of its facts the answer has too.
    """

    mode: int
    length: int
    most_groups: int  # No guess has more groups than this.
    weights: Longs  # By answer.
    no_weights: Longs  # Zeros: the weights of a search for depth alone.
    answer_keys: Longs  # Two random words for each answer.
    guess_of: Ints  # By answer.
    answer_of: Ints  # By guess; -1 for a guess that is not an answer.
    families: Ints  # [answer, place]: equal for answers that differ in that place alone.
    signatures: Longs  # By answer: its facts folded into one word, to estimate likeness.
    fact_count: int
    facts: Ints  # [guess, 2L]: first the letters in place, then the occurrences.
    clue_keys: Longs  # Two random words for each clue.
    no_caps: Cells  # By guess: `most_groups`.
    answers: int
    hints: Hints
    memo: Longs
    buckets: int


class PatternTable(Struct):
    """Patterns, with a row for each answer and a column for each guess.

    The first table is the whole game's, where a column is a guess. A node that is searched for long copies the
    rows and columns that it still needs to the next table.
    """

    blocks: int  # The width, in blocks of LANES columns.
    width: int  # And in columns.
    cells: Cells
    row_of: Longs  # By answer: where its row starts in `cells`.
    column_of: Ints  # By answer.
    guesses: Ints  # By column.
    sources: Ints  # By column: where it is in the table before.
    columns: Masks  # The columns in use.
    has: Masks  # [fact, has_stride]: the columns whose guess has the fact.
    has_stride: int
    caps: Cells  # By column: its groups in the set that the table was made for.
    capacity: int  # How many cells fit.
    next: PatternTable


class Frame(Struct):
    """One level of the search: a position, its scan, and the guess being tried."""

    # The position.
    members: Ints
    size: int
    depth: int  # Turns left.
    goal: int  # DEPTH, TOTAL or LOSSES.
    weights: Longs
    weight: int
    clues: Ints  # What hard or strict mode holds guesses to: 2 * fact, plus 1 if they must have it.
    clue_count: int
    old_clues: int  # How many of them `legal` already accounts for.
    clue_key_a: int
    clue_key_b: int
    key_a: int  # With `key_b`, 128 bits that stand for the members and the clues.
    key_b: int
    table: PatternTable
    legal: Masks
    own_legal: Masks
    caps: Cells  # By column: no guess has more groups than this.
    own_caps: Cells

    # What has been found out.
    known: int  # LOOSE, SCANNED or EXACT, for the bound last returned.
    best: int  # When EXACT: a guess that achieves it.
    counts: Cells
    counted: int  # 1 if every count that matters is exact, and not only a cap.
    most: int
    tail: Longs  # tail[k]: the weight of all but the k heaviest members.
    uneven: int  # 1 if the members' weights differ and matter. See `spill.py`.
    heavy: Frame  # If so: the heavy members, and their scan.

    # The guesses still to try.
    alive: Masks
    legal_count: int
    level: int  # The groups of the guesses in the queue. If uneven: a bound for those not yet queued.
    reach: int  # If uneven: how far above `level` the next lot may go.
    queue: Ints
    queue_bounds: Longs  # If sifted. Before the set is searched, it lists its families.
    sifted: int  # 1 once the sieve has put every guess that is left in the queue; -1 while it might.
    queue_next: int
    queue_inside: int
    queue_end: int
    untried: int  # A bound for every guess that was passed over.
    narrow_at: int  # The value of `Worker.work` at which to make a narrower table.

    # What children inherit.
    inner: PatternTable
    inner_legal: Masks
    inner_caps: Cells
    hinted: int  # 1 for the position with every answer, whose children use `GameData.hints`.

    # The groups of three or more under the guess being tried, largest first.
    guess: int
    culprit: int  # GROUP, FAMILY or 0.
    groups: int
    grouped: Ints
    group_start: Ints
    group_size: Ints
    group_bound: Longs
    group_known: Bytes

    child: Frame


class Sieve(Struct):
    """Room for `sieve.py`. Members go by their place in the set, and costs are in units of the one weight."""

    goal: int  # The bound that refutes a guess.
    top: int  # No guess scores more than this.

    # The guesses, by column of the narrower table.
    scores: Ints
    order: Longs  # The columns, best score first, in the lower halves.
    bounds: Longs
    lots_of: Longs  # Where its lots start in `lists`.
    groups_of: Ints  # Where its groups start in `group_start` and `group_size`.
    asked: Ints  # Where those start that it has not asked for.

    # Their groups. See `lots.py`.
    lists: Shorts
    capacity: int
    group_start: Ints
    group_size: Ints
    room: int
    patterns: int  # More than any pattern. The last stands for the guess itself.
    tallies: Ints  # [column, pattern], for a few columns.
    cursors: Ints  # The same.
    classes: Ints
    sorted: Ints

    # The groups that are asked for in this round.
    requests: Longs  # In the order of counting. The lower half is a number for `columns`, `groups` and `subset_of`.
    request_keys: Longs  # Two words for each, in the same order.
    spare: Longs
    most_requests: int
    columns: Ints
    groups: Ints
    subset_of: Ints

    # The subsets being counted. See `subsets.py`.
    subsets: int
    keys: Longs
    subset_size: Ints
    recent: Ints  # By the low bits of a key: a subset that may have it.
    floors: Ints  # No lower score is of any use.
    best: Ints
    lacking: Bytes  # By member.
    start: Bytes
    sums: Bytes


class Switches(Struct):
    """See `switches.py`."""

    __annotations__ = dict.fromkeys(TECHNIQUES, "int")


class Worker(Struct):
    """One thread's scratch space."""

    data: GameData
    stop: Longs  # Another thread sets this to 1 to stop the search.
    effort: int  # The search also stops when `work` passes this.
    width: int  # If not 0, try only this many guesses a node: results are then upper bounds only.
    switches: Switches

    scans: int
    tries: int
    work: int  # Roughly time, in units of one row of one block scanned.

    rows: Longs
    blocks: Ints
    runs: Cells
    merges: Longs
    stamp: int  # Raised before each use of `seen`, which so never needs clearing.
    seen: Longs
    tally: Ints  # All zero between uses.
    patterns: Ints
    order: Longs
    holders: Ints  # By fact: how many members have it.
    sieve: Sieve
    twins: Longs
    splitters: Masks
    picked: Masks
    checks: int  # With `checked`: `stamp` and `seen` again, for `contract.py` alone.
    checked: Longs

    trap_heads: Ints
    traps: Ints
    traps_used: int
    traps_room: int
