"""A fast breadth-first search for the hexagram, which moves thousands of boards at once.

The kinds of piece are put in groups: pairs, or one group of three. A board is then stored in two
parts. Its *outline* says which group is on each cell. Its *number* has one digit for each cell,
which says which kind in that group it is. All boards with the same outline are kept in one integer,
in which bit n is set if the board with number n is present.

A move changes the outline and moves one digit to the blank's cell. One mask and one shift move one
unit of that digit in every board. With two or three kinds there are only 13 outlines.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from math import factorial, prod
from operator import mul

from .hexagram import ADJACENT, Hexagram
from .search import Census, Watch, unwatched

_CELLS = len(ADJACENT)

Layer = dict[str, int]  # for each outline, a set of numbers


def space_size(board: str) -> int:
    """Count the arrangements of the pieces. All are reachable, because the star has triangles."""
    return factorial(_CELLS) // prod(map(factorial, Counter(board).values()))


def star_path(problem: Hexagram, watch: Watch = unwatched) -> list[str] | None:
    if sorted(problem.start) != sorted(problem.goal):
        return None
    search = StarSearch(problem.start)
    # Neighbours differ in distance by at most 1, so distances modulo 3 are enough to find a path.
    by_remainder: list[Layer] = [{}, {}, {}]

    def is_at(distance: int, board: str) -> bool:
        outline, bit = search.split(board)
        return bool(by_remainder[distance % 3].get(outline, 0) & bit)

    for distance, (layer, _) in enumerate(search.layers(problem.goal, watch)):
        stored = by_remainder[distance % 3]
        for outline, bits in layer.items():
            stored[outline] = stored.get(outline, 0) | bits
        if is_at(distance, problem.start):
            break
    path = [problem.start]
    for moves_left in reversed(range(distance)):
        nearer = (board for board in problem.neighbours(path[-1]) if is_at(moves_left, board))
        path.append(next(nearer))
    return path


class StarSearch:
    """Runs many searches with the same pieces, and works out their moves only once."""

    def __init__(self, board: str) -> None:
        # Grouping the commonest kinds gives the fewest outlines.
        kinds = [kind for kind, _ in Counter(board.replace("0", "")).most_common()]
        self._base = base = 3 if len(kinds) == 3 else 2
        self._kinds = {kinds[n]: kinds[n : n + base] for n in range(0, len(kinds), base)}
        self._kinds["0"] = ["0"]
        self._digit = {kind: n for group in self._kinds.values() for n, kind in enumerate(group)}
        group_of = {kind: name for name, group in self._kinds.items() for kind in group}
        self._outline = str.maketrans(group_of)
        self._total = sum(map(self._digit.__getitem__, board))
        # The last cell's digit follows from the total. Leaving it out makes every set smaller.
        self._weights = [*(base**cell for cell in range(_CELLS - 1)), 0]
        self._not_zero = _not_zero(base, self._total % base)
        self._known_moves: dict[str, list[tuple[str, int, int]]] = {}

    def census(self, start: str, watch: Watch = unwatched) -> Census[str]:
        sizes = []
        for layer, size in self.layers(start, watch):  # noqa: B007 (the last is used)
            sizes.append(size)
        return Census(sizes, [board for item in layer.items() for board in self._boards(*item)])

    def layers(self, start: str, watch: Watch) -> Iterator[tuple[Layer, int]]:
        layer: Layer = dict([self.split(start)])
        seen = dict(layer)
        moves, units = self._known_moves, (None,) * (self._base - 1)
        total = size = 1
        while layer:
            yield layer, size
            watch(total)
            reached: Layer = {}
            for outline, bits in layer.items():
                if outline not in moves:
                    moves[outline] = list(self._moves(outline))
                for after, mask, shift in moves[outline]:
                    moved = bits
                    for _ in units:
                        carried = moved & mask
                        shifted = carried << shift if shift > 0 else carried >> -shift
                        moved = moved ^ carried | shifted
                    reached[after] = reached[after] | moved if after in reached else moved
            layer, size = {}, 0
            for outline, bits in reached.items():
                before = seen.get(outline, 0)
                seen[outline] = now = before | bits
                if fresh := now ^ before:
                    layer[outline] = fresh
                    size += fresh.bit_count()
            total += size

    def split(self, board: str) -> tuple[str, int]:
        """Return the board's outline, and a set that contains only the board's number."""
        number = sum(map(mul, map(self._digit.__getitem__, board), self._weights))
        return board.translate(self._outline), 1 << number

    def _moves(self, outline: str) -> Iterator[tuple[str, int, int]]:
        """Yield for each move the new outline, a mask of the numbers it changes, and the shift."""
        blank = outline.index("0")
        for cell in ADJACENT[blank]:
            filled = outline.replace("0", outline[cell])
            after = f"{filled[:cell]}0{filled[cell + 1 :]}"
            yield after, self._not_zero[cell], self._weights[blank] - self._weights[cell]

    def _boards(self, outline: str, bits: int) -> Iterator[str]:
        while bits:
            number = bits.bit_length() - 1
            bits ^= 1 << number
            digits = [number // weight % self._base for weight in self._weights[:-1]]
            digits.append(self._total - sum(digits))
            yield "".join(self._kinds[name][n] for name, n in zip(outline, digits, strict=True))


@cache
def _not_zero(base: int, total: int) -> list[int]:
    """Return for each cell the set of numbers in which that cell's digit is not 0."""
    sets: list[int] = []
    by_sum = [1] + [0] * (base - 1)  # the numbers so far, by their digits' sum mod base
    for cell in range(_CELLS - 1):
        size, digits = base**cell, range(base)
        sets = [sum(earlier << digit * size for digit in digits) for earlier in sets]
        sets.append((1 << base * size) - (1 << size))
        by_sum = [sum(by_sum[n - digit] << digit * size for digit in digits) for n in digits]
    return [*sets, sum(by_sum) - by_sum[total]]
