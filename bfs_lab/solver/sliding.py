"""The sliding puzzle on a rectangle. A board is a flat tuple, row by row, with 0 for the blank."""

from collections.abc import Iterator, Sequence

Board = tuple[int, ...]


class Sliding:
    def __init__(self, start: Sequence[int], width: int, goal: Sequence[int] | None = None) -> None:
        """The default goal has the tiles in order and the blank last."""
        cells = len(start)
        if width < 2 or cells % width or cells // width < 2:
            raise ValueError(f"{cells} cells do not make a board {width} wide and at least 2×2")
        self.width, self.height = width, cells // width
        self.start: Board = tuple(start)
        self.goal: Board = ordered_board(cells) if goal is None else tuple(goal)
        for board in (self.start, self.goal):
            if sorted(board) != list(range(cells)):
                raise ValueError(f"a board must hold each of 0 to {cells - 1} once: {board}")
        self._adjacent = adjacent_cells(self.width, self.height)

    def neighbours(self, state: Board) -> Iterator[Board]:
        blank = state.index(0)
        for cell in self._adjacent[blank]:
            board = list(state)
            board[blank], board[cell] = board[cell], 0
            yield tuple(board)

    def is_solvable(self) -> bool:
        """Check that the two parities match, as they must: a move is one swap and one step."""
        swaps, steps = self.parities()
        return swaps == steps

    def parities(self) -> tuple[int, int]:
        """Return, modulo 2, the swaps needed to reach the goal and the blank's distance from home."""
        home = {tile: cell for cell, tile in enumerate(self.goal)}
        homes = [home[tile] for tile in self.start]
        swaps = 0
        for cell in range(len(homes)):
            while (target := homes[cell]) != cell:
                homes[cell], homes[target] = homes[target], target
                swaps += 1
        return swaps % 2, cell_distance(self.start.index(0), home[0], self.width) % 2


def ordered_board(cells: int) -> Board:
    return (*range(1, cells), 0)


def cell_distance(first: int, second: int, width: int) -> int:
    return abs(first // width - second // width) + abs(first % width - second % width)


def adjacent_cells(width: int, height: int) -> list[list[int]]:
    return [
        [
            r * width + c
            for r, c in ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
            if 0 <= r < height and 0 <= c < width
        ]
        for row in range(height)
        for column in range(width)
    ]
