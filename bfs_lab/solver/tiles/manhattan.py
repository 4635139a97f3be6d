"""IDA* for boards that are too large for tables. It needs no preparation and no recursion."""

from collections.abc import Callable, Sequence

from ..sliding import adjacent_cells, cell_distance
from .ida import REPORT_EVERY


class ManhattanSearch:
    """The estimate is the sum of the tiles' distances from their goal cells."""

    def __init__(self, width: int, height: int, blank: int) -> None:
        self._width, self._blank = width, blank
        self._adjacent = adjacent_cells(width, height)

    def estimate(self, board: Sequence[int]) -> int:
        tiles = ((cell, home) for cell, home in enumerate(board) if home != self._blank)
        return sum(cell_distance(cell, home, self._width) for cell, home in tiles)

    def solve_within(
        self, start: Sequence[int], bound: int, report: Callable[[int], None]
    ) -> list[int] | None:
        board, width = list(start), self._width
        walk = [board.index(self._blank)]
        # For each cell of the walk: the estimate there, and the moves not yet tried.
        stack = [(self.estimate(board), iter(self._adjacent[walk[0]]))]
        visited = 0
        while stack and stack[-1][0]:
            (estimate, untried), blank = stack[-1], walk[-1]
            for cell in untried:
                estimate_without_tile = estimate - cell_distance(cell, board[cell], width)
                estimate_after = estimate_without_tile + cell_distance(blank, board[cell], width)
                if len(walk) + estimate_after <= bound and walk[-2:-1] != [cell]:
                    board[blank] = board[cell]
                    walk.append(cell)
                    stack.append((estimate_after, iter(self._adjacent[cell])))
                    if (visited := visited + 1) == REPORT_EVERY:
                        report(visited)
                        visited = 0
                    break
            else:
                stack.pop()
                walk.pop()
                if walk:
                    board[blank] = board[walk[-1]]
        report(visited)
        return walk[1:] if stack else None
