"""A merge sort for setting up, since kernels cannot call NumPy's."""

from optimal.engine.runtime.arena import Arena, new_ints
from optimal.engine.runtime.jit import step
from optimal.engine.runtime.structs import Ints, Longs


@step
def in_order(arena: Arena, keys: Longs, count: int) -> Ints:
    """The numbers below `count`, by rising key. Equals keep their order."""
    order, merged, width = new_ints(arena, count), new_ints(arena, count), 1
    for index in range(count):
        order[index] = index
    while width < count:
        for start in range(0, count, 2 * width):
            middle, end = min(start + width, count), min(start + 2 * width, count)
            left, right = start, middle
            for place in range(start, end):
                from_left = right == end or (left < middle and keys[order[left]] <= keys[order[right]])
                merged[place] = order[left if from_left else right]
                left, right = left + from_left, right + 1 - from_left
        order, merged, width = merged, order, 2 * width
    return order
