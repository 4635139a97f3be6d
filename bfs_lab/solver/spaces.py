"""The two sliding puzzles as whole spaces, with their symmetries."""

from collections import Counter
from collections.abc import Iterable
from itertools import product
from operator import itemgetter

from .hexagram import POINTS, Hexagram
from .search import Census, Watch, census
from .sliding import Sliding
from .star_layers import StarSearch

Tiles = tuple[int, ...]


def star_symmetries() -> list[list[int]]:
    """The six turns of the star, each also mirrored. Each says where every cell's piece comes from."""
    points, found = [(x, y - 2) for x, y in POINTS], []
    turned = points
    for _ in range(6):
        turned = [((x - 3 * y) // 2, (x + y) // 2) for x, y in turned]  # by 60 degrees
        found += [[points.index((sign * x, y)) for x, y in turned] for sign in (1, -1)]
    return found


class StarSpace:
    def __init__(self, board: str) -> None:
        self._problem = Hexagram(board)
        self._search = StarSearch(board)
        self._images = [itemgetter(*cells) for cells in star_symmetries()]
        counts = Counter(board.replace("0", ""))
        alike = ("".join(sorted(k for k in counts if counts[k] == n)) for n in set(counts.values()))
        self._alike = [kinds for kinds in alike if len(kinds) > 1]

    def neighbours(self, state: str) -> Iterable[str]:
        return self._problem.neighbours(state)

    def census(self, state: str, watch: Watch) -> Census[str]:
        return self._search.census(state, watch)

    def representative(self, state: str) -> str:
        images = ["".join(image(state)) for image in self._images]
        blank = min(image.index("0") for image in images)
        return min(self._renamed(image) for image in images if image[blank] == "0")

    def _renamed(self, board: str) -> str:
        """Kinds with equal counts are named in the order in which they first appear."""
        for kinds in self._alike:
            board = board.translate(str.maketrans("".join(sorted(kinds, key=board.index)), kinds))
        return board


class TileSpace:
    """Every tile is a kind of its own, so only the blank's place tells classes apart."""

    def __init__(self, height: int, width: int) -> None:
        self._height, self._width = height, width

    def neighbours(self, state: Tiles) -> Iterable[Tiles]:
        return Sliding(state, self._width).neighbours(state)

    def representative(self, state: Tiles) -> Tiles:
        row, column = divmod(state.index(0), self._width)
        places = [*product((row, self._height - 1 - row), (column, self._width - 1 - column))]
        places += [(c, r) for r, c in places] * (self._height == self._width)
        blank = max(r * self._width + c for r, c in places)
        return (*range(1, blank + 1), 0, *range(blank + 1, len(state)))

    def census(self, state: Tiles, watch: Watch) -> Census[Tiles]:
        return census(Sliding(state, self._width), watch)
