"""Lists from 0, a space from 1, the board as a parameter, a deque and a scanned list."""

from collections import deque


class BoardState:
    def __init__(self, st=None):
        self.board = st and [row[:] for row in st.board]
        self.space = st and list(st.space)
        self.prev = st


def create_goal(size):
    return [[row * size + column + 1 for column in range(size)] for row in range(size)]


def get_space(b):
    return next(
        [r + 1, row.index(len(b) ** 2) + 1] for r, row in enumerate(b) if len(b) ** 2 in row
    )


def check_goal(b, g):
    return b == g


def check_same_board(b, boards):
    return any(b == each for each in boards)


def print_result(st):
    boards = []
    while st:
        boards.append(st.board)
        st = st.prev
    print(*reversed(boards), f"{len(boards) - 1} moves", sep="\n")


def solve_n_puzzle(size, board):
    first = BoardState()
    first.board, first.space = board, get_space(board)
    queue, seen = deque([first]), [board]
    while queue:
        state = queue.popleft()
        for down, across in ((1, 0), (0, -1), (-1, 0), (0, 1)):
            row, column = state.space[0] + down, state.space[1] + across
            if 1 <= row <= size and 1 <= column <= size:
                new = BoardState(state)
                new.space = [row, column]
                new.board[state.space[0] - 1][state.space[1] - 1] = new.board[row - 1][column - 1]
                new.board[row - 1][column - 1] = size * size
                if check_goal(new.board, create_goal(size)):
                    print_result(new)
                    return
                if not check_same_board(new.board, seen):
                    queue.append(new)
                    seen.append(new.board)
    print("解なし")


solve_n_puzzle(3, [[1, 2, 3], [4, 5, 6], [8, 7, 9]])  # this would take hours
