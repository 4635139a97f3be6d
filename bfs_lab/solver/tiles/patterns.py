"""Build a pattern database: how many moves a few tiles need to get from any placement to the goal.

Only moves of those tiles count, so the databases of disjoint patterns can be added together. The
index of a placement has one digit for each tile, in base `cells`. The digit is the tile's cell.

The search stores a set of placements as the bits of an integer. Moving a tile adds a constant to
the index, so one mask and one shift move it in every placement at once. Only the first four tiles
are packed like this. The other tiles' cells form a dictionary key, so that each integer is small
enough for the processor's cache.
"""

from collections import defaultdict
from collections.abc import Callable
from math import perm
from typing import NamedTuple

from ..sliding import adjacent_cells

_PACKED = 4

Key = tuple[int, ...]
Sets = list[int]  # a set of placements for each cell of the blank


class Pattern(NamedTuple):
    width: int
    height: int
    blank: int  # the goal cell of the blank
    homes: tuple[int, ...]  # the goal cells of the tiles

    @property
    def size(self) -> int:
        return int((self.width * self.height) ** len(self.homes))


def build_table(pattern: Pattern, progress: Callable[[float], None]) -> bytes:
    cells, packed = pattern.width * pattern.height, pattern.homes[:_PACKED]
    search = _TableBuilder(pattern.width, pattern.height, len(packed))
    home = [0] * cells
    home[pattern.blank] = 1 << sum(cell * cells**digit for digit, cell in enumerate(packed))
    layer = {pattern.homes[_PACKED:]: home}
    # For each key, the placements found so far, and then those whose distance has bit 0, 1, … set.
    found: dict[Key, int] = defaultdict(int)
    planes: dict[Key, list[int]] = defaultdict(lambda: [0] * 8)
    distance = count = 0
    while layer:
        following: dict[Key, Sets] = defaultdict(lambda: [0] * cells)
        for key, arrivals in layer.items():
            fresh, placements = search.spread_blank(key, arrivals), 0
            search.move_tiles(key, fresh, following)
            for bits in fresh:
                placements |= bits
            placements ^= placements & found[key]  # Keep only each placement's first distance.
            found[key] |= placements
            count += placements.bit_count()
            for plane in range(distance.bit_length()):
                if distance >> plane & 1:
                    planes[key][plane] |= placements
        layer, distance = following, distance + 1
        progress(count / perm(cells, len(pattern.homes)))
    table, chunk = bytearray(pattern.size), cells ** len(packed)
    for key in found:
        first = chunk * sum(cell * cells**digit for digit, cell in enumerate(key))
        table[first : first + chunk] = _planes_to_bytes(planes[key], chunk)
    return bytes(table)


class _TableBuilder:
    def __init__(self, width: int, height: int, packed: int) -> None:
        cells = width * height
        self._adjacent = adjacent_cells(width, height)
        strides = [cells**digit for digit in range(packed)]
        everything = (1 << cells**packed) - 1
        # For each cell and tile: the placements with that tile on that cell, and its digit's stride.
        self._on: list[list[tuple[int, int]]] = [[] for _ in range(cells)]
        self._vacant = [everything] * cells
        for stride in strides:
            period = "0" * (cells - 1) * stride + "1" * stride
            on_first_cell = int(period * (cells**packed // len(period)), 2)
            for cell in range(cells):
                self._on[cell].append((on_first_cell << cell * stride, stride))
                self._vacant[cell] &= ~(on_first_cell << cell * stride)
        self._unseen: dict[Key, Sets] = {}

    def spread_blank(self, key: Key, arrivals: Sets) -> Sets:
        """Return the new `arrivals`, with the blank on every cell it can reach at no cost."""
        if key not in self._unseen:
            self._unseen[key] = [0 if c in key else bits for c, bits in enumerate(self._vacant)]
        unseen = self._unseen[key]
        fresh, waiting = [0] * len(unseen), {c: bits for c, bits in enumerate(arrivals) if bits}
        while waiting:
            cell = next(iter(waiting))
            if bits := waiting.pop(cell) & unseen[cell]:
                unseen[cell] ^= bits
                fresh[cell] = fresh[cell] | bits if fresh[cell] else bits
                for other in self._adjacent[cell]:
                    waiting[other] = waiting[other] | bits if other in waiting else bits
        return fresh

    def move_tiles(self, key: Key, sets: Sets, into: dict[Key, Sets]) -> None:
        for blank, bits in enumerate(sets):
            for cell in self._adjacent[blank] if bits else ():
                if cell in key:
                    into[tuple(blank if c == cell else c for c in key)][cell] |= bits
                    continue
                for mask, stride in self._on[cell]:
                    if moving := bits & mask:
                        shift = (blank - cell) * stride
                        into[key][cell] |= moving << shift if shift > 0 else moving >> -shift


def _planes_to_bytes(planes: list[int], size: int) -> bytes:
    """Combine bit planes into bytes: bit i of plane p becomes bit p of byte i."""
    total = 0
    for number, plane in enumerate(planes):
        if plane:
            digit_to_byte = bytes.maketrans(b"01", bytes([0, 1 << number]))
            total |= int.from_bytes(f"{plane:b}".encode().translate(digit_to_byte), "big")
    return total.to_bytes(size, "little")
