"""Lists whose slot 0 is unused, a dataclass, and snake_case methods."""

from __future__ import annotations

import copy
import random
from dataclasses import dataclass


@dataclass
class BoardState:
    prev: BoardState | None = None

    def __post_init__(self):
        if self.prev:
            self.board, self.space = copy.deepcopy((self.prev.board, self.prev.space))


class Queue(list):
    add = list.append

    def is_empty(self):
        return not self

    def poll(self):
        return self.pop(0)

    def peek(self):
        return self[0]


class List(Queue):
    pass


def fold(tiles, size):
    return [None] + [[0, *tiles[first : first + size]] for first in range(0, len(tiles), size)]


def create_goal(size):
    return fold(range(1, size * size + 1), size)


def create_start(size):
    board = fold(random.sample(range(1, size * size + 1), size * size), size)
    print(board)
    return create_start(size) if board == create_goal(size) else board


def get_space(b):
    blank = (len(b) - 1) ** 2
    return next([None, r, b[r].index(blank)] for r in range(1, len(b)) if blank in b[r])


def check_goal(b, g):
    return b == g


def check_same_board(b, boards):
    return b in boards


def print_result(st, moves=0):
    if st.prev:
        print_result(st.prev, moves + 1)
    print("\n".join("".join(map(str, row[1:])) for row in st.board[1:]))
    st.depth = st.prev.depth + 1 if st.prev else 0
    if moves == 0:
        print("移動回数", st.depth)


def solve_n_puzzle(size, verbose=True):
    first, queue, seen = BoardState(), Queue(), List()
    first.board = create_start(size)
    first.space = get_space(first.board)
    queue.add(first)
    seen.add(first.board)
    while not queue.is_empty():
        state = queue.poll()
        if verbose:
            print("polled", state.board)
        _, r, c = state.space
        for row, column in ((r + 1, c), (r, c - 1), (r - 1, c), (r, c + 1)):
            if 1 <= row <= size and 1 <= column <= size:
                new = BoardState(state)
                new.space = [None, row, column]
                new.board[r][c], new.board[row][column] = new.board[row][column], size * size
                if check_goal(create_goal(size), new.board):
                    return print_result(new)
                if not check_same_board(new.board, seen):
                    queue.add(new)
                    seen.add(new.board)
    return print("no solution")


def main():
    solve_n_puzzle(3)


main()
