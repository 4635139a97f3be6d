"""Table 2: the six functions that Figure 7 calls. The blank is the number N × N."""

import random

from .array import Array, Board
from .classes import BoardState, List
from .display import print_move, print_start


def createGoal(board_size: int) -> Board:
    g: Board = Array(*[Array(*[None] * board_size) for _ in range(board_size)])
    for row in range(1, board_size + 1):
        for column in range(1, board_size + 1):
            g[row][column] = (row - 1) * board_size + column
    return g


def createStart(board_size: int) -> Board:
    """Make a random board other than the goal, print it and return it."""
    if board_size < 2:  # the only 1×1 board is the goal, so the loop below would never end
        raise ValueError(f"board_size は 2 以上にしてください: {board_size}")
    b = createGoal(board_size)
    while checkGoal(b, createGoal(board_size)):
        numbers = list(range(1, board_size * board_size + 1))
        random.shuffle(numbers)
        for row in range(1, board_size + 1):
            for column in range(1, board_size + 1):
                b[row][column] = numbers.pop()
    print_start(b)
    return b


def getSpace(b: Board) -> Array[int]:
    for row in range(1, len(b) + 1):
        for column in range(1, len(b) + 1):
            if b[row][column] == len(b) * len(b):
                return Array(row, column)
    raise ValueError(f"空白マス（{len(b) * len(b)}）がありません: {b}")


def checkGoal(b: Board, g: Board) -> bool:
    return b == g


def printResult(st: BoardState) -> None:
    """Print each board after the start, the tiles moved and the number of moves."""
    states = []
    while hasattr(st, "prev"):  # only the start's prev is 未定義
        states.append(st)
        st = st.prev
    tiles = []
    for state in reversed(states):
        # The tile that moved now stands where the blank was.
        tiles.append(state.board[state.prev.space[1]][state.prev.space[2]])
        print_move(len(tiles), tiles[-1], state.board)
    print("動かした駒:", *tiles)
    print("移動回数:", len(tiles))


def checkSameBoard(b: Board, l: List) -> bool:
    return b in l
