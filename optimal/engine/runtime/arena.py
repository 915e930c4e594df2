"""An arena: a block of zeros that kernels hand out in pieces, so that they can set up their own arrays and structs.

Each piece starts on a cache line, and the word before it holds its size.
"""

from __future__ import annotations

from typing import Any, TypeVar

import numpy as np

from optimal.engine.runtime.jit import step
from optimal.engine.runtime.pointers import item_size, point_at
from optimal.engine.runtime.structs import Bytes, Cells, Ints, Longs, Masks, Shorts, Struct

_LINE = 64
Piece = TypeVar("Piece")


class Arena(Struct):
    free: int  # An address.
    end: int

    # These only lend their types.
    bytes: Bytes
    shorts: Shorts
    ints: Ints
    longs: Longs
    masks: Masks
    cells: Cells


def open_arena(cell: np.dtype[Any], size: int) -> Arena:
    """The system commits its pages only as they are written. They last as long as any struct that `keep`s it."""
    memory = np.zeros(size, np.uint8)
    return Arena(cell, free=memory.ctypes.data, end=memory.ctypes.data + size, bytes=memory)


@step
def _take(arena: Arena, size: int) -> int:
    address = (arena.free + 8 + _LINE - 1) & -_LINE
    if address + size > arena.end:
        raise MemoryError("The arena is full.")
    point_at(arena.longs, address - 8, 8)[0] = size
    arena.free = address + size
    return address


@step
def new(arena: Arena, like: Piece, count: int) -> Piece:
    """`count` zeros of the same kind as `like`, which may be an empty field. For a struct, give 1."""
    size = count * item_size(like)
    piece: Piece = point_at(like, _take(arena, size), size)
    return piece


@step
def new_bytes(arena: Arena, count: int) -> Bytes:
    return new(arena, arena.bytes, count)


@step
def new_shorts(arena: Arena, count: int) -> Shorts:
    return new(arena, arena.shorts, count)


@step
def new_ints(arena: Arena, count: int) -> Ints:
    return new(arena, arena.ints, count)


@step
def new_longs(arena: Arena, count: int) -> Longs:
    return new(arena, arena.longs, count)


@step
def new_masks(arena: Arena, count: int) -> Masks:
    return new(arena, arena.masks, count)


@step
def new_cells(arena: Arena, count: int) -> Cells:
    return new(arena, arena.cells, count)
