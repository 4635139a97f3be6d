"""Choose the patterns for each board size, in stages from the quickest to build to the strongest."""

from collections.abc import Sequence
from typing import NamedTuple

from .patterns import Pattern

MAX_CELLS = 49  # On larger boards, even small tables cost more time than they save.

# The tiles of each letter form a pattern. Of the splits tried, these visit the fewest boards.
_FOUR_BY_FOUR = {5: "abbb aabb aacc ccc.", 6: "accc aabb aabb abb."}


class BoardView(NamedTuple):
    """Divides all the tiles into patterns. Each cell is mapped to `cells[cell]` for the lookup."""

    cells: Sequence[int]
    patterns: list[Pattern]


class Stage(NamedTuple):
    views: tuple[BoardView, BoardView]
    memory: int  # the longest sequence that the move automaton compares
    patience: float  # boards to visit before the next stage's tables are worth building

    @property
    def patterns(self) -> list[Pattern]:
        return list(dict.fromkeys(pattern for view in self.views for pattern in view.patterns))


def stages(width: int, height: int, blank: int) -> list[Stage]:
    """List the stages for a board that is at least as wide as it is high."""
    cells, forever = width * height, float("inf")
    if cells <= 9:
        plan = [(4, 2, forever)]
    elif cells <= 16:
        # Other shapes need twice as many of the largest tables, and each is slower to build.
        plan = [
            (3, 2, 30_000),
            (5, 8, 5_000_000 if width == height else 30_000_000),
            (6, 10, forever),
        ]
    elif cells <= MAX_CELLS:
        plan = [(2, 2, 100_000), (4 if cells <= 25 else 3, 8, forever)]
    else:
        plan = []
    reach = 2 if height == 2 else 1  # a narrow board has few walks, so longer ones are cheap
    return [
        Stage(_views(width, height, blank, size), memory * reach, patience)
        for size, memory, patience in plan
    ]


def _views(width: int, height: int, blank: int, size: int) -> tuple[BoardView, BoardView]:
    cells = range(width * height)
    tiles = [cell for cell in cells if cell != blank]
    mirror = [cell % width * width + cell // width for cell in cells]

    def view(groups: list[list[int]]) -> BoardView:
        patterns = [Pattern(width, height, blank, tuple(sorted(group))) for group in groups]
        return BoardView(cells, patterns)

    def chunks(order: list[int]) -> list[list[int]]:
        return [order[first : first + size] for first in range(0, len(order), size)]

    if width == height == 4 and size in _FOUR_BY_FOUR:
        letters = _FOUR_BY_FOUR[size].replace(" ", "")
        letters = letters.replace(".", letters[blank])  # The corner takes the blank's letter.
        first = view([[tile for tile in tiles if letters[tile] == letter] for letter in "abc"])
    else:
        # Tiles that lie together get in each other's way most, so take them in vertical strips.
        strip = 1 if height <= 3 else 2
        first = view(chunks(sorted(tiles, key=lambda tile: tile % width // strip)))
    if width == height and mirror[blank] == blank:
        # A board's mirror image in the diagonal is as far from the goal, and needs no more tables.
        return first, BoardView(mirror, first.patterns)
    # Otherwise, split from the other end, to group tiles that the first split separates.
    return first, view(chunks(sorted(tiles, key=lambda tile: -(tile % width))))
