"""Build a pattern database: for each placing of a few tiles, how often they must move to get home.

Only moves of those tiles count, so the databases of disjoint patterns can be added together. A
placing's index has one digit for each tile, in base `cells`: the cell that the tile is on.

The search holds a set of placings as the bits of an integer. Moving a tile adds a constant to the
index, so one mask and one shift move it in every placing at once. Only the first four tiles are
packed so; the others' cells are a dictionary key, which keeps each integer in the processor's cache.
"""

from collections import defaultdict
from collections.abc import Callable
from math import perm
from typing import NamedTuple

from ..sliding import adjacent_cells

_PACKED = 4

Key = tuple[int, ...]
Sets = list[int]  # a set of placings for each cell of the blank


class Pattern(NamedTuple):
    width: int
    height: int
    blank: int  # its home
    homes: tuple[int, ...]

    @property
    def size(self) -> int:
        return int((self.width * self.height) ** len(self.homes))


def build_table(pattern: Pattern, progress: Callable[[float], None]) -> bytes:
    cells, packed = pattern.width * pattern.height, pattern.homes[:_PACKED]
    search = _Search(pattern.width, pattern.height, len(packed))
    home = [0] * cells
    home[pattern.blank] = 1 << sum(cell * cells**digit for digit, cell in enumerate(packed))
    layer = {pattern.homes[_PACKED:]: home}
    # For each key, the placings found so far, and then those whose distance has bit 0, 1, … set.
    found: dict[Key, int] = defaultdict(int)
    planes: dict[Key, list[int]] = defaultdict(lambda: [0] * 8)
    distance = count = 0
    while layer:
        following: dict[Key, Sets] = defaultdict(lambda: [0] * cells)
        for key, arrivals in layer.items():
            fresh, placings = search.settle(key, arrivals), 0
            search.move_tiles(key, fresh, following)
            for bits in fresh:
                placings |= bits
            placings ^= placings & found[key]  # the nearest place of the blank decides
            found[key] |= placings
            count += placings.bit_count()
            for plane in range(distance.bit_length()):
                if distance >> plane & 1:
                    planes[key][plane] |= placings
        layer, distance = following, distance + 1
        progress(count / perm(cells, len(pattern.homes)))
    table, chunk = bytearray(pattern.size), cells ** len(packed)
    for key in found:
        first = chunk * sum(cell * cells**digit for digit, cell in enumerate(key))
        table[first : first + chunk] = _bytes_of(planes[key], chunk)
    return bytes(table)


class _Search:
    def __init__(self, width: int, height: int, packed: int) -> None:
        cells = width * height
        self._adjacent = adjacent_cells(width, height)
        strides = [cells**digit for digit in range(packed)]
        everything = (1 << cells**packed) - 1
        # For each cell and tile: the placings with that tile on that cell, and its digit's stride.
        self._on: list[list[tuple[int, int]]] = [[] for _ in range(cells)]
        self._vacant = [everything] * cells
        for stride in strides:
            period = "0" * (cells - 1) * stride + "1" * stride
            on_first_cell = int(period * (cells**packed // len(period)), 2)
            for cell in range(cells):
                self._on[cell].append((on_first_cell << cell * stride, stride))
                self._vacant[cell] &= ~(on_first_cell << cell * stride)
        self._unseen: dict[Key, Sets] = {}

    def settle(self, key: Key, arrivals: Sets) -> Sets:
        """The new ones among `arrivals`, with the blank wherever it can go for nothing."""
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


def _bytes_of(planes: list[int], size: int) -> bytes:
    """Byte i has bit p set if bit i of plane p is."""
    total = 0
    for number, plane in enumerate(planes):
        if plane:
            digits = (
                format(plane, "b")
                .encode()
                .translate(bytes.maketrans(b"01", bytes([0, 1 << number])))
            )
            total |= int.from_bytes(digits, "big")
    return total.to_bytes(size, "little")
