"""The hexagram puzzle. A board is 13 digits, row by row from the top, with 0 for the blank."""

from collections.abc import Iterator

START = "1111110222222"
GOAL = START[::-1]
ROW_LENGTHS = (1, 4, 3, 4, 1)

# The cells lie on a lattice of triangles. Each row is centred, and x is in half sides of a triangle.
POINTS = [(x, y) for y, length in enumerate(ROW_LENGTHS) for x in range(1 - length, length, 2)]
ADJACENT = [
    [
        cell
        for cell, (other_x, other_y) in enumerate(POINTS)
        if (other_x - x) ** 2 + 3 * (other_y - y) ** 2 == 4  # exactly one side apart
    ]
    for x, y in POINTS
]


class Hexagram:
    def __init__(self, start: str = START, goal: str | None = None) -> None:
        """The default goal is the article's. For other pieces, it is the start rotated by 180°."""
        if goal is None:
            goal = GOAL if sorted(start) == sorted(GOAL) else start[::-1]
        self.start, self.goal = start, goal
        for board in (self.start, self.goal):
            if len(board) != len(POINTS) or board.count("0") != 1:
                raise ValueError(f"a board has {len(POINTS)} cells, one of them 0: {board!r}")

    def neighbours(self, state: str) -> Iterator[str]:
        blank = state.index("0")
        for cell in ADJACENT[blank]:
            board = list(state)
            board[blank], board[cell] = board[cell], "0"
            yield "".join(board)
