"""The memo: bounds and exact costs, in a table of fixed size that all threads share.

    bucket   four entries, two cache lines; chosen by the key alone, so all depths of a set meet in it
    entry    key_a | key_b | cost | details
    details  guess (31 bits) | size (22) | depth (7) | known (2) | lock (1, first entry of a bucket only)

Only finished work is written, and each entry is true by itself, so losing one costs time and nothing else. So
no thread waits: one that finds a bucket locked goes on without it.
"""

from optimal.engine.data.costs import must_win
from optimal.engine.data.state import EXACT, SCANNED, Frame, Worker
from optimal.engine.objective import NO_TREE
from optimal.engine.runtime.jit import step
from optimal.engine.runtime.pointers import at, prefetch, try_lock, unlock
from optimal.engine.runtime.structs import Longs
from optimal.engine.tuning import OFF

_KEY_A, _KEY_B, _COST, _DETAILS, _ENTRY = range(5)
BUCKET = 4 * _ENTRY
_LOCK = 1
_KNOWN_SHIFT, _DEPTH_SHIFT, _SIZE_SHIFT, _GUESS_SHIFT = 1, 3, 10, 32
_KNOWN_MASK, _DEPTH_MASK, _SIZE_MASK = 3, (1 << 7) - 1, (1 << 22) - 1


@step
def _bucket(worker: Worker, key_a: int) -> Longs:
    data = worker.data
    bucket: Longs = at(data.memo, ((key_a & 0x7FFFFFFF) * data.buckets >> 31) * BUCKET)
    return bucket


@step
def _question(worker: Worker, node: Frame) -> int:
    """Half of the key. It keeps apart the objectives, and each width of beam."""
    return node.key_b ^ (4 * worker.beam + 2 * must_win(node) + node.turn_cost)


@step
def fetch(worker: Worker, key_a: int) -> None:
    """Start loading a key's bucket."""
    prefetch(_bucket(worker, key_a), 0)
    prefetch(_bucket(worker, key_a), BUCKET // 2)


@step
def look_up(worker: Worker, node: Frame, bound: int) -> int:
    """Raise `bound` by what the memo holds, and set `node.known` and `node.best` to match.

    Fewer turns never make a set cheaper, so an entry for more turns is a lower bound here, and no more.
    """
    bucket, key_b = _bucket(worker, node.key_a), _question(worker, node)
    if not try_lock(at(bucket, _DETAILS)):
        return bound
    for start in range(0, BUCKET, _ENTRY):
        entry = at(bucket, start)
        if entry[_KEY_A] != node.key_a or entry[_KEY_B] != key_b:
            continue
        cost, details = entry[_COST], entry[_DETAILS]
        known, depth = details >> _KNOWN_SHIFT & _KNOWN_MASK, details >> _DEPTH_SHIFT & _DEPTH_MASK
        if depth < node.depth:
            continue
        bound = max(bound, cost)
        if cost == NO_TREE or (known == EXACT and depth == node.depth):
            node.known, node.best = EXACT, details >> _GUESS_SHIFT
            break
        if node.depth > 2 or depth == 2:  # With two turns left, a scan finds more.
            node.known = max(node.known, min(known, SCANNED))
    unlock(at(bucket, _DETAILS))
    return bound


@step
def record(worker: Worker, node: Frame, cost: int) -> None:
    """Record `cost` as `node.known` describes it. A full bucket loses its smallest set."""
    bucket, key_b = _bucket(worker, node.key_a), _question(worker, node)
    if worker.switches.memo == OFF or not try_lock(at(bucket, _DETAILS)):
        return
    place, smallest, keep = 0, _SIZE_MASK + 1, False
    for start in range(0, BUCKET, _ENTRY):
        entry = at(bucket, start)
        details = entry[_DETAILS]
        same = entry[_KEY_A] == node.key_a and entry[_KEY_B] == key_b
        if same and details >> _DEPTH_SHIFT & _DEPTH_MASK == node.depth:
            # Another thread may have got further with this set in the meantime.
            keep = node.known != EXACT and (details >> _KNOWN_SHIFT & _KNOWN_MASK == EXACT or entry[_COST] > cost)
            place = start
            break
        if details >> _SIZE_SHIFT & _SIZE_MASK < smallest:
            place, smallest = start, details >> _SIZE_SHIFT & _SIZE_MASK
    if not keep:
        entry = at(bucket, place)
        entry[_KEY_A], entry[_KEY_B], entry[_COST] = node.key_a, key_b, cost
        entry[_DETAILS] = (
            node.best << _GUESS_SHIFT
            | node.size << _SIZE_SHIFT
            | node.depth << _DEPTH_SHIFT
            | node.known << _KNOWN_SHIFT
            | (_LOCK if place == 0 else 0)
        )
    unlock(at(bucket, _DETAILS))
