"""The data that kernels share, and the words used for it.

A *set* is the answers still possible, and its *cost* is the least that the objective charges for them, under the
guesses that are legal and the turns that are left. A guess splits a set into *groups*, one for each pattern of
colours. Answers are numbered by falling weight and sets keep that order, so a set's first member is its heaviest.
"""

from __future__ import annotations

from typing import Any, TypeAlias

from optimal.engine.runtime.structs import Bytes, Cells, Ints, Longs, Masks, Struct
from optimal.engine.tuning import TECHNIQUES

NORMAL, HARD, STRICT = 0, 1, 2

# What is known about a bound. A scan may still raise a loose one. A rough one has counted groups, but not weighed them.
LOOSE, ROUGH, SCANNED, EXACT = range(4)

# A technique declares its own struct in its own file, which imports this one. Kernels find it by its name.
Dominance: TypeAlias = Any
Moves: TypeAlias = Any
Queue: TypeAlias = Any
Sieve: TypeAlias = Any
Supersets: TypeAlias = Any
Traps: TypeAlias = Any


class GameData(Struct):
    """One game, read by every thread.

    A *fact* is something a word has or lacks: "E in place 3", or "a second E". A word of L letters has 2L of
    them, and the colours of a guess tell exactly which of its facts the answer has too.
    """

    mode: int
    length: int
    answers: int
    guesses: int
    stride: int  # The cells in a row of the first table.
    most_groups: int  # No guess has more groups than this.
    table: PatternTable
    given_as: Ints  # By guess: its place in the list that was given.
    weights: Longs  # By answer.
    answer_keys: Longs  # Two random words for each answer.
    guess_of: Ints  # By answer.
    answer_of: Ints  # By guess; -1 for a guess that is not an answer.
    families: Ints  # [answer, place]: equal for answers that differ in that place alone.
    signatures: Longs  # By answer: its facts folded into one word, to estimate likeness.
    fact_count: int
    facts: Ints  # [guess, 2L]: first the letters in place, then the occurrences.
    clue_keys: Longs  # Two random words for each clue.
    no_caps: Cells  # By guess: `most_groups`.
    supersets: Supersets
    memo: Longs
    buckets: int


class PatternTable(Struct):
    """Patterns, with a row for each answer and a column for each guess.

    The first table is the whole game's, where a column is a guess. A node that is searched for long copies the
    rows and columns that it still needs to the next table. See `prune/compaction.py`.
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
    weights: Longs  # By answer.
    weight: int
    depth: int  # Turns left.
    turn_cost: int  # With `miss_cost`, the objective.
    miss_cost: int
    margin: int  # 1 if the search must list every guess that ties for best. See `search/best_move.py`.
    clues: Ints  # What hard or strict mode holds guesses to: 2 * fact, plus 1 if they must have it.
    clue_count: int
    old_clues: int  # How many of them `legal` already accounts for.
    clue_key_a: int
    clue_key_b: int
    key_a: int  # With `key_b`, 128 bits that stand for the members and the clues.
    key_b: int

    # Its guesses.
    table: PatternTable
    legal: Masks
    own_legal: Masks
    caps: Cells  # By column: no guess has more groups than this.
    own_caps: Cells
    alive: Masks  # Those that are neither tried nor ruled out.
    queue: Queue

    # What has been found out.
    known: int  # LOOSE to EXACT, for the bound last returned.
    best: int  # When EXACT: a guess that achieves it.
    counts: Cells  # By column: its groups, or a cap on them.
    counted: int  # 1 if none of those that are alive is only a cap.
    most: int
    tail: Longs  # tail[k]: the weight of all but the k heaviest members.
    weighted: int  # 1 if the members' weights differ and matter.
    heavy: Frame  # If so: the heavy members, and their scan. See `prune/heavy.py`.

    # What children inherit.
    inner: PatternTable
    inner_legal: Masks
    inner_caps: Cells
    compact_at: int  # The value of `Worker.work` at which to compact them.
    uses_supersets: int

    # The groups of three or more under the guess being tried, largest first.
    guess: int
    groups: int
    grouped: Ints
    group_start: Ints
    group_size: Ints
    group_bound: Longs
    group_known: Bytes
    refuted_by: int  # How many frames below this one holds a set that shows the guess to have no tree, or 0.

    child: Frame


class Switches(Struct):
    """See `tuning.py`."""

    __annotations__ = dict.fromkeys(TECHNIQUES, "int")


class Worker(Struct):
    """One thread's scratch space."""

    data: GameData
    stop: Longs  # Another thread sets this to 1 to stop the search.
    effort: int  # The search also stops when `work` passes this.
    beam: int  # If not 0, try only this many guesses a node: results are then upper bounds only.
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
    holders: Ints
    patterns: Ints
    order: Longs
    picked: Masks
    marked: Masks
    checks: int  # With `checked`: `stamp` and `seen` again, for the assertions alone.
    checked: Longs

    dominance: Dominance
    moves: Moves
    sieve: Sieve
    traps: Traps
