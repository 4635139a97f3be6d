"""The state spaces of the hexagram and the sliding puzzle, with their symmetries."""

from collections import Counter
from collections.abc import Iterable
from itertools import product
from math import factorial
from operator import itemgetter

from .hexagram import POINTS, Hexagram
from .search import Census, Watch, census
from .sliding import Sliding
from .star_layers import StarSearch

Tiles = tuple[int, ...]


def star_symmetries() -> list[list[int]]:
    """List the star's 6 rotations and their mirror images, each as the source cell of every cell."""
    points, found = [(x, y - 2) for x, y in POINTS], []
    rotated = points
    for _ in range(6):
        rotated = [((x - 3 * y) // 2, (x + y) // 2) for x, y in rotated]  # by 60 degrees
        found += [[points.index((sign * x, y)) for x, y in rotated] for sign in (1, -1)]
    return found


class StarSpace:
    def __init__(self, board: str) -> None:
        self._problem = Hexagram(board)
        self._search = StarSearch(board)
        self._images = [itemgetter(*cells) for cells in star_symmetries()]
        counts = Counter(board.replace("0", ""))
        same_count = ([kind for kind in counts if counts[kind] == n] for n in set(counts.values()))
        self._interchangeable = ["".join(sorted(kinds)) for kinds in same_count if len(kinds) > 1]

    def neighbours(self, state: str) -> Iterable[str]:
        return self._problem.neighbours(state)

    def census(self, state: str, watch: Watch) -> Census[str]:
        return self._search.census(state, watch)

    def representative(self, state: str) -> str:
        images = ["".join(image(state)) for image in self._images]
        blank = min(image.index("0") for image in images)
        return min(self._rename_kinds(image) for image in images if image[blank] == "0")

    def _rename_kinds(self, board: str) -> str:
        """Rename kinds that have the same number of pieces, in the order of their first appearance."""
        for kinds in self._interchangeable:
            board = board.translate(str.maketrans("".join(sorted(kinds, key=board.index)), kinds))
        return board


def tile_space_size(cells: int) -> int | str:
    """Count the solvable sliding boards. A number that is too long to read is given as a formula."""
    return factorial(cells) // 2 if cells <= 25 else f"{cells}!/2"


class TileSpace:
    """Tiles can be renumbered freely, so a board's class depends only on where the blank is."""

    def __init__(self, height: int, width: int) -> None:
        self._height, self._width = height, width

    def neighbours(self, state: Tiles) -> Iterable[Tiles]:
        return Sliding(state, self._width).neighbours(state)

    def representative(self, state: Tiles) -> Tiles:
        row, column = divmod(state.index(0), self._width)
        places = [*product((row, self._height - 1 - row), (column, self._width - 1 - column))]
        if self._height == self._width:
            places += [(c, r) for r, c in places]
        blank = max(r * self._width + c for r, c in places)
        return (*range(1, blank + 1), 0, *range(blank + 1, len(state)))

    def census(self, state: Tiles, watch: Watch) -> Census[Tiles]:
        return census(Sliding(state, self._width), watch)
