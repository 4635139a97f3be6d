"""The fast path for the hexagram: a breadth-first search that moves thousands of boards at once.

The kinds of piece are paired off. A board's *outline* says which pair is on each cell, and a binary
number says which cells hold the second kind of their pair. The boards with one outline are kept as
one integer, whose bit n is set if the board with number n is among them. A move changes the outline,
and either leaves the number alone or adds a constant to it: a mask and a shift. With two kinds there
are just 13 outlines, one for each cell of the blank.
"""

from collections import Counter
from collections.abc import Iterator
from functools import reduce
from math import factorial, prod
from operator import xor

from .hexagram import ADJACENT, Hexagram
from .search import Census, Watch, unwatched

_CELLS = len(ADJACENT)
# The last cell needs no bit, which halves every set: it holds a second kind if the others are one short.
_WEIGHTS = [*(1 << cell for cell in range(_CELLS - 1)), 0]
_NUMBERS = 1 << (_CELLS - 1)
_ALL = (1 << _NUMBERS) - 1
# For each of the other cells, the set of the numbers in which its bit is set.
_SECOND_ON = [_ALL // ((1 << weight) + 1) << weight for weight in _WEIGHTS[:-1]]
_ODD = reduce(xor, _SECOND_ON)  # the numbers with an odd count of bits

Layer = dict[str, int]  # for each outline, a set of numbers


def space_size(board: str) -> int:
    """The number of ways to arrange the pieces. The star's triangles let every one be reached."""
    return factorial(_CELLS) // prod(map(factorial, Counter(board).values()))


def star_census(problem: Hexagram, watch: Watch = unwatched) -> Census[str]:
    pairs = _Pairs(problem.start)
    sizes = []
    for layer, size in _layers(pairs, problem.start, watch):  # noqa: B007 (the last is used)
        sizes.append(size)
    return Census(
        sizes, [board for outline, bits in layer.items() for board in pairs.boards(outline, bits)]
    )


def star_path(problem: Hexagram, watch: Watch = unwatched) -> list[str] | None:
    if sorted(problem.start) != sorted(problem.goal):
        return None
    pairs = _Pairs(problem.start)
    # Neighbours differ in distance by at most 1, so distances mod 3 are enough to find the way back.
    thirds: list[Layer] = [{}, {}, {}]

    def is_at(distance: int, board: str) -> bool:
        outline, bit = pairs.split(board)
        return bool(thirds[distance % 3].get(outline, 0) & bit)

    for distance, (layer, _) in enumerate(_layers(pairs, problem.goal, watch)):
        third = thirds[distance % 3]
        for outline, bits in layer.items():
            third[outline] = third.get(outline, 0) | bits
        if is_at(distance, problem.start):
            break
    path = [problem.start]
    for left in reversed(range(distance)):
        path.append(next(board for board in problem.neighbours(path[-1]) if is_at(left, board)))
    return path


def _layers(pairs: "_Pairs", start: str, watch: Watch) -> Iterator[tuple[Layer, int]]:
    layer: Layer = dict([pairs.split(start)])
    seen = dict(layer)
    moves: dict[str, list[tuple[str, int, int]]] = {}
    total = size = 1
    while layer:
        yield layer, size
        watch(total)
        reached: Layer = {}
        for outline, bits in layer.items():
            if outline not in moves:
                moves[outline] = list(pairs.moves(outline))
            for after, mask, shift in moves[outline]:
                second = bits & mask
                moved = bits ^ second | (second << shift if shift > 0 else second >> -shift)
                reached[after] = reached[after] | moved if after in reached else moved
        layer, size = {}, 0
        for outline, bits in reached.items():
            before = seen.get(outline, 0)
            seen[outline] = now = before | bits
            if fresh := now ^ before:
                layer[outline] = fresh
                size += fresh.bit_count()
        total += size


class _Pairs:
    def __init__(self, board: str) -> None:
        # Pairing the commonest kinds gives the fewest outlines.
        kinds = [kind for kind, _ in Counter(board.replace("0", "")).most_common()]
        self._second = dict(zip(kinds[::2], kinds[1::2], strict=False))
        self._first = str.maketrans({second: first for first, second in self._second.items()})
        seconds = sum(map(board.count, self._second.values()))
        self._second_on = [*_SECOND_ON, _ALL ^ _ODD if seconds % 2 else _ODD]

    def split(self, board: str) -> tuple[str, int]:
        """The board's outline, and the set that holds only its number."""
        outline = board.translate(self._first)
        return outline, 1 << sum(_WEIGHTS[c] for c in range(_CELLS) if board[c] != outline[c])

    def moves(self, outline: str) -> Iterator[tuple[str, int, int]]:
        """The outline after each move, the numbers that it changes, and by how much."""
        blank = outline.index("0")
        for cell in ADJACENT[blank]:
            filled = outline.replace("0", outline[cell])
            after = f"{filled[:cell]}0{filled[cell + 1 :]}"
            yield after, self._second_on[cell], _WEIGHTS[blank] - _WEIGHTS[cell]

    def boards(self, outline: str, bits: int) -> Iterator[str]:
        while bits:
            bit = 1 << bits.bit_length() - 1
            bits ^= bit
            cells = zip(outline, self._second_on, strict=True)
            yield "".join(self._second[kind] if bit & mask else kind for kind, mask in cells)
