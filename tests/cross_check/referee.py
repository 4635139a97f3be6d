"""Replay paths by the puzzles' rules. It imports neither a translation nor the solver."""

from itertools import pairwise

# The hexagram's nine straight lines: three long ones in each of the two triangles, and three
# through the centre. Pieces slide between consecutive cells of a line.
STAR_LINES = [
    (1, 2, 3, 4),
    (1, 5, 9, 12),
    (4, 7, 10, 12),
    (8, 9, 10, 11),
    (0, 2, 5, 8),
    (0, 3, 7, 11),
    (5, 6, 7),
    (2, 6, 10),
    (3, 6, 9),
]
STAR_EDGES = {frozenset(pair) for line in STAR_LINES for pair in pairwise(line)}


def _slides(path, start, goal, blank):
    assert (path[0], path[-1]) == (start, goal)
    for before, after in pairwise(path):
        first, second = (n for n, (a, b) in enumerate(zip(before, after, strict=True)) if a != b)
        assert (before[first], before[second]) == (after[second], after[first])
        assert blank in (before[first], before[second])
        yield first, second


def replay_sliding(path, start, width, goal=None):
    """Check and count the moves. Boards are flat, with 0 for the blank."""
    goal = tuple(goal or (*range(1, len(start)), 0))
    for first, second in _slides([tuple(board) for board in path], tuple(start), goal, 0):
        assert second - first == width or (second - first == 1 and second % width != 0)
    return len(path) - 1


def replay_hexagram(path, start, goal):
    for cells in _slides(path, start, goal, "0"):
        assert frozenset(cells) in STAR_EDGES
    return len(path) - 1


def replay_knight(path, start, goal, width=8, height=8):
    assert (path[0], path[-1]) == (start, goal)
    squares = [(ord(name[0]) - 96, int(name[1:])) for name in path]
    assert all(1 <= x <= width and 1 <= y <= height for x, y in squares)
    for (x, y), (next_x, next_y) in pairwise(squares):
        assert abs((x - next_x) * (y - next_y)) == 2
    return len(path) - 1


def scramble(width, height, moves, random):
    """Make a board by a random walk from the goal that never steps straight back."""
    board, before = [*range(1, width * height), 0], None
    for _ in range(moves):
        blank = board.index(0)
        cell = random.choice(
            [
                cell
                for cell in range(len(board))
                if abs(cell // width - blank // width) + abs(cell % width - blank % width) == 1
                and cell != before
            ]
        )
        board[blank], board[cell], before = board[cell], 0, blank
    return tuple(board)
